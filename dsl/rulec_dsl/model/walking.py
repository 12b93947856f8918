"""Walks over the model's code and types."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from attrs import evolve, fields, has

from rulec_dsl import model as m

_NO_CODE = ("span", "type", "local", "me", "this", "owner", "parameters", "secret")
# The metadata of a field that refers to code elsewhere, in a node that extends the model.
ELSEWHERE = {"elsewhere": True}


class _Parts(dict[type, tuple[str, ...] | None]):
    """The fields of each class of node that hold code, last first. None for what is no node."""

    def __missing__(self, kind: type) -> tuple[str, ...] | None:
        self[kind] = None
        if has(kind) and kind is not m.Literal:
            parts = (one for one in fields(kind) if one.name not in _NO_CODE and not one.metadata)
            self[kind] = tuple(part.name for part in parts)[::-1]
        return self[kind]


_PARTS = _Parts()


def walk(*roots: object) -> Iterator[Any]:
    """Every node in and under these, but for literals, in source order."""
    waiting = list(reversed(roots))
    while waiting:
        node = waiting.pop()
        if isinstance(node, tuple):
            waiting += reversed(node)
        elif (parts := _PARTS[type(node)]) is not None:
            yield node
            for part in parts:
                waiting.append(getattr(node, part))


def children(node: object) -> list[Any]:
    """What stands directly inside a node, in source order."""
    found: list[Any] = []
    for name in reversed(_PARTS[type(node)] or ()):
        part = getattr(node, name)
        found += part if isinstance(part, tuple) else (part,)
    return found


def rewritten(node: Any, change: Callable[[Any], Any]) -> Any:
    """`change` gives what to put in a node's place, or None to look inside it."""
    if isinstance(node, tuple):
        return tuple(rewritten(one, change) for one in node)
    if (parts := _PARTS[type(node)]) is None or isinstance(node, m.Local):
        return node
    return change(node) or evolve(
        node, **{part: rewritten(getattr(node, part), change) for part in parts}
    )


def conjuncts(test: m.Expr | None) -> Iterator[m.Expr]:
    """The parts that must all hold."""
    if isinstance(test, m.Logic) and test.operator == "and":
        for operand in test.operands:
            yield from conjuncts(operand)
    elif test:
        yield test


def game_code(model: m.Model) -> list[object]:
    """The declarations whose code can run in a game."""
    declared = (model.phases, model.actions, model.events, model.rules, model.values)
    return [*(one for group in declared for one in group.values()), *all_fields(model)]


def free_locals(*roots: object) -> list[m.Local]:
    """The locals that the nodes read but do not bind, in order of first use."""
    read: dict[m.Local, None] = {}
    bound: set[m.Local] = set()
    for node in walk(*roots):
        if isinstance(node, m.LocalRead):
            read[node.local] = None
        elif isinstance(node, m.Let | m.Binder | m.ChooseMany | m.Create | m.Named):
            bound.add(node.local)
        elif isinstance(node, m.Hook):
            bound.update(node.parameters)
        elif isinstance(node, m.Local):
            bound.add(node)
    return [local for local in read if local not in bound]


def all_fields(model: m.Model) -> list[m.Field]:
    """The table's, the players' and every kind of card's."""
    on_cards = (field for kind in model.kinds.values() for field in kind.fields.values())
    return [*model.table.values(), *model.player.values(), *on_cards]


def item_type(list_type: m.Type) -> m.Type:
    return list_type.item if isinstance(list_type, m.ListType) else m.NOTHING


def innermost(value_type: m.Type | None) -> m.Type | None:
    """What is left without `list of` and `maybe`."""
    while isinstance(value_type, m.ListType | m.MaybeType):
        value_type = value_type.item
    return value_type


def kinds_in(value_type: m.Type | None) -> frozenset[str]:
    """The kinds of card that a card, a pile or a list can hold."""
    held = innermost(value_type)
    return held.kinds if isinstance(held, m.CardType | m.PileType | m.TargetType) else frozenset()
