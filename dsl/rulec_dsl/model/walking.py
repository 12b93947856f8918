"""Walks over the model's code and types."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import fields, has

from rulec_dsl import model as m

_NO_CODE = ("span", "type", "local", "me", "this", "owner", "parameters")


_PARTS = {
    kind: tuple(part.name for part in reversed(fields(kind)) if part.name not in _NO_CODE)
    for kind in vars(m).values()
    if isinstance(kind, type) and has(kind) and kind is not m.Literal
}


def walk(*roots: object) -> Iterator[Any]:
    """Every node in and under these, in source order."""
    waiting = list(reversed(roots))
    while waiting:
        node = waiting.pop()
        kind = type(node)
        if isinstance(node, tuple):
            waiting += reversed(node)
        elif kind in _PARTS:
            yield node
            for part in _PARTS[kind]:
                waiting.append(getattr(node, part))


def parts_of(node: m.Expr) -> Iterator[m.Expr]:
    """The expressions directly inside one that binds no name."""
    for name in _PARTS.get(type(node), ()):
        part = getattr(node, name)
        for inner in part if isinstance(part, tuple) else (part,):
            if isinstance(inner, m.Expr):
                yield inner


def kinds_in(value_type: m.Type | None) -> frozenset[str]:
    """The kinds of card that a card, a pile or a list can hold."""
    while isinstance(value_type, m.ListType | m.MaybeType):
        value_type = value_type.item
    return value_type.kinds if isinstance(value_type, m.CardType | m.PileType) else frozenset()
