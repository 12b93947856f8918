"""Finds the grid that a picked space is on. A space itself is only a column and a row."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.model.walking import walk
from rulec_interpreter.lower.plan import nodes as plan

GridPlace: TypeAlias = tuple[str | int, ...]


class _Mention(NamedTuple):
    """`holder` is the local that has the grid's player, if one of the move's own does."""

    scope: m.Scope
    name: str
    holder: m.Local | None


def grids_of(
    model: m.Model, family: plan.Family, index: int, known: Mapping[m.Local, int], players: int
) -> tuple[GridPlace, ...]:
    """Places in a view. `known` has the seats of the move's player, and of those that it names."""
    places: list[GridPlace] = []
    for scope, name, holder in _mentions(model, family, index):
        if scope == "table":
            places.append(("table", name))
        else:
            seats = [known[holder]] if holder and holder in known else range(players)
            places += [("players", seat, name) for seat in seats]
    return tuple(dict.fromkeys(places))


@lru_cache(maxsize=256)
def _mentions(model: m.Model, family: plan.Family, index: int) -> list[_Mention]:
    """Where the action lays a card at that space; else where the spaces come from; else any."""
    binder = family.parameters[index].binder
    laid_on = [
        node.pile if isinstance(node, m.Create) else node.target
        for node in walk(family.action.body if family.action else ())
        if isinstance(node, m.Move | m.Draw | m.Create)
        if isinstance(node.space, m.LocalRead) and node.space.local == binder.local
    ]
    declared: dict[m.Scope, Mapping[str, m.Field]] = {"table": model.table, "player": model.player}
    every = [
        _Mention(scope, name, None)
        for scope, fields in declared.items()
        for name, field in fields.items()
        if field.grid
    ]
    for code in (tuple(laid_on), (binder, family.parameters[index].source)):
        reads = _reads(model, code, {}, set())
        if found := [read for read in reads if read._replace(holder=None) in every]:
            return found
    return every


def _reads(
    model: m.Model, code: object, passed: Mapping[m.Local, m.Local | None], met: set[object]
) -> Iterator[_Mention]:
    """Through the values that the code uses. `passed` has the callers' names for parameters."""

    def outer(node: m.Expr | None) -> m.Local | None:
        return passed.get(node.local, node.local) if isinstance(node, m.LocalRead) else None

    for node in walk(code):
        if isinstance(node, m.FieldRead):
            yield _Mention(node.scope, node.name, outer(node.holder))
        elif isinstance(node, m.ValueCall) and node.name not in met:
            met.add(node.name)
            value = model.values[node.name]
            given = dict(zip(value.parameters, map(outer, node.arguments), strict=True))
            yield from _reads(model, value.base, given, met)
