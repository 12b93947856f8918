"""Which values hold cards, and how."""

from __future__ import annotations

from typing import NamedTuple

from rulec_dsl import model as m
from rulec_dsl.model.walking import innermost
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.fields import is_pile

A_PILE = 0


class Holding(NamedTuple):
    """`has_gaps` says, for each list that the cards are inside, whether it may hold nothing.

    An effect is its card times `stride`, and more.
    """

    has_gaps: tuple[bool, ...]
    stride: int


def may_hide(held: m.Type) -> bool:
    return isinstance(innermost(held), m.CardType | m.TargetType | m.EffectType | m.PileType)


def pointing_slots(layout: Layout, cards: int) -> list[tuple[int, m.Field]]:
    """Where fields keep cards or effects, in a game with this many cards."""
    slots, width = layout.slots, layout.slots.card_width
    places = [
        (slots.field(scope, name), range(at, at + (layout.players if scope == "player" else 1)))
        for (scope, name), at in slots.offsets.items()
    ]
    for name, at in slots.card_offsets.items():
        places.append((slots.card_fields[name], range(at, at + cards * width, width)))
    return [
        (slot, field)
        for field, own in places
        if not is_pile(field) and may_hide(field.type)
        for slot in own
    ]


def holding_of(held: m.Type, effect_stride: int) -> Holding:
    has_gaps = []
    while isinstance(held, m.ListType | m.MaybeType):
        if isinstance(held, m.ListType):
            has_gaps.append(isinstance(held.item, m.MaybeType))
        held = held.item
    stride = effect_stride if isinstance(held, m.EffectType) else 1
    return Holding(tuple(has_gaps), A_PILE if isinstance(held, m.PileType) else stride)
