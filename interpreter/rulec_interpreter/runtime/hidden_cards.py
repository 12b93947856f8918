"""Keeps from a strategy the hidden cards that the checker cannot follow: those held in names."""

from __future__ import annotations

from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.fields import is_pile
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State


def may_hide(held: m.Type) -> bool:
    while isinstance(held, m.ListType | m.MaybeType):
        held = held.item
    return isinstance(held, m.CardType | m.EffectType | m.PileType)


def pointing_slots(layout: Layout) -> list[tuple[int, m.Type]]:
    """Where fields keep cards or effects, with the fields' types."""
    slots, cards = layout.slots, len(layout.face_of)
    starts = [
        (slots.field(scope, name), start, layout.players if scope == "player" else 1)
        for (scope, name), start in slots.offsets.items()
    ]
    starts += [(slots.card_fields[name], at, cards) for name, at in layout.card_offsets.items()]
    return [
        (slot, field.type)
        for field, start, holders in starts
        if not is_pile(field) and may_hide(field.type)
        for slot in range(start, start + holders * slots.width(field))
    ]


def veiled(game: Any, seat: int, value: Any, held: m.Type) -> Any:
    """A hidden card is nothing, and a list is without its hidden cards."""
    if value is None:
        return None
    setup, where = game._setup, game._w
    match held:
        case m.MaybeType(item=item):
            return veiled(game, seat, value, item)
        case m.ListType(item=item):
            items = (veiled(game, seat, one, item) for one in value)
            return tuple(one for one in items if one is not None or isinstance(item, m.MaybeType))
        case m.PileType():
            pile = value
        case m.EffectType():
            pile = where[value // max(setup.plan.hooks.most_effects, 1)]
        case _:
            pile = where[value]
    return value if setup.layout.sees(seat, pile, where) else None


@routine()
def in_sight(game: Any, seat: int, value: Any, held: Any) -> bool:
    return bool(veiled(game, seat, value, held) == value)


def as_seen(game: State, seat: int, slots: list[tuple[int, m.Type]]) -> State:
    """Enough of the game to work out values in, with its fields as the seat sees them."""
    seen = State()
    seen._setup, seen._P, seen._w = game._setup, game._P, game._w
    seen._marks, seen._lasting, seen._work = game._marks, game._lasting, game._work
    seen._s = values = game._s[:]
    for slot, held in slots:
        if values[slot] is not None:
            values[slot] = veiled(game, seat, values[slot], held)
    return seen
