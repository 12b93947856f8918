"""Generic walks over the model and its lowered form."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import attrs

from rulec_dsl import model as m

_NOT_CODE = frozenset(["span", "type", "local", "routine", "candidates", "family", "origin"])
_PARTS: dict[type, tuple[str, ...]] = {}


def _parts(kind: type) -> tuple[str, ...]:
    if not attrs.has(kind) or kind in (m.Literal, m.Local):
        return ()
    return tuple(part.name for part in attrs.fields(kind) if part.name not in _NOT_CODE)


def children(node: Any) -> list[Any]:
    found: list[Any] = []
    if (kind := type(node)) not in _PARTS:
        _PARTS[kind] = _parts(kind)
    for name in _PARTS[kind]:
        part = getattr(node, name)
        if type(part) is tuple:
            found += part
        elif part is not None:
            found.append(part)
    return found


def walk(*roots: Any) -> Iterator[Any]:
    """Every node at or under the roots, in source order."""
    stack = list(reversed(roots))
    while stack:
        node = stack.pop()
        yield node
        stack += reversed(children(node))


def free_locals(*roots: Any) -> list[m.Local]:
    """The locals that the nodes read but do not bind, in order of first use."""
    read: dict[m.Local, None] = {}
    bound: set[m.Local] = set()
    for node in walk(*roots):
        if isinstance(node, m.LocalRead):
            read[node.local] = None
        elif isinstance(node, m.Let | m.Binder | m.ChooseMany):
            bound.add(node.local)
        elif isinstance(node, m.Local):
            bound.add(node)
    return [local for local in read if local not in bound]


def all_fields(model: m.Model) -> list[m.Field]:
    """The table's, the players' and every kind of card's."""
    on_cards = (field for kind in model.kinds.values() for field in kind.fields.values())
    return [*model.table.values(), *model.player.values(), *on_cards]


def read(local: m.Local) -> m.LocalRead:
    return m.LocalRead(local.type, local.span, local)


def kinds_in(value_type: Any) -> frozenset[str]:
    """The kinds of card that a card, a pile or a list can hold."""
    while isinstance(value_type, m.ListType | m.MaybeType):
        value_type = value_type.item
    return value_type.kinds if isinstance(value_type, m.CardType | m.PileType) else frozenset()


def item_type(list_type: m.Type) -> m.Type:
    return list_type.item if isinstance(list_type, m.ListType) else m.NOTHING
