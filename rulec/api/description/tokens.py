"""Which cards bring each token into a game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from rulec.api.description.uses import reached
from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, innermost


def made_by(model: m.Model) -> dict[str, list[str]]:
    """For each token that only cards name, those cards. It errs towards too many."""
    if not (tokens := model.tokens):
        return {}
    code = {name: _code(model, [rule]) for name, rule in model.rules.items()}
    common = _in_every_game(model, code)
    named = {name: set(_in_code(model, nodes)) for name, nodes in code.items()}
    makers: dict[str, list[str]] = {token: [] for token in tokens if token not in common}
    for face in model.faces.values():
        own = set(_printed_on(model, face)).union(*(named[use.rule] for use in face.rules))
        for token in own.intersection(makers):
            makers[token].append(face.name)
    return makers


def _in_every_game(model: m.Model, code: dict[str, list[Any]]) -> set[str]:
    """The cards that are named by any code but what only cards lead to."""
    rules = [rule for rule in model.rules.values() if rule.origin == "game"]
    of_cards = [node for name in code if model.rules[name].origin != "game" for node in code[name]]
    phases = {node.phase for node in of_cards if isinstance(node, m.Do)} - {"main"}
    values = {node.name for node in of_cards if isinstance(node, m.ValueCall)}
    roots = [
        *(*rules, *model.actions.values(), *model.events.values(), *all_fields(model)),
        *(phase for name, phase in model.phases.items() if name not in phases),
        *(value for name, value in model.values.items() if name not in values),
    ]
    fields = [*model.table.values(), *model.player.values()]
    defaults = (name for field in fields for name in _names(field.default, field.type))
    return {*_in_code(model, _code(model, roots)), *defaults}


def _code(model: m.Model, roots: Iterable[object]) -> list[Any]:
    """With that of the abilities which it grants."""
    found, granted = [], set[str]()
    while nodes := list(reached(model, roots)):
        found += nodes
        new = {one.ability for one in nodes if isinstance(one, m.Grant) and one.gains} - granted
        roots = [model.rules[name] for name in new if name]
        granted.update(filter(None, new))
    return found


def _in_code(model: m.Model, nodes: Iterable[Any]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, m.CardName):
            yield from _names(node.value, node.type)
        elif isinstance(node, m.Builtin) and node.name == "names":
            kinds = getattr(innermost(node.type), "kinds", ())
            yield from (name for name, face in model.faces.items() if face.kind in kinds)


def _printed_on(model: m.Model, face: m.Face) -> Iterator[str]:
    for name, value in face.fields.items():
        yield from _names(value, model.kinds[face.kind].fields[name].type)
    for use in face.rules:
        for local, value in zip(model.rules[use.rule].parameters, use.arguments, strict=True):
            yield from _names(value, local.type)


def _names(value: object, type_: m.Type) -> Iterator[str]:
    if isinstance(value, tuple):
        yield from (name for one in value for name in _names(one, type_))
    elif isinstance(value, str) and isinstance(innermost(type_), m.NameType):
        yield value
