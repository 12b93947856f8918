"""Keeps from a strategy the hidden cards that the checker cannot follow: those held in names."""

from __future__ import annotations

from typing import Any

from rulec_dsl import model as m
from rulec_dsl.model.walking import innermost
from rulec_interpreter.layout.cards import AS_PILE, Layout
from rulec_interpreter.layout.fields import is_pile
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State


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
            layout = setup.layout
            facings = {AS_PILE, *(layout.facing(card, game._s) for card in game._P[value])}
            return value if all(layout.sees(seat, value, where, one) for one in facings) else None
    cards = setup.words.cards_in(value, held)
    return value if all(setup.layout.sees_card(seat, c, where, game._s) for c in cards) else None


@routine()
def in_sight(game: Any, seat: int, value: Any, held: Any) -> bool:
    return bool(veiled(game, seat, value, held) == value)


def as_seen(game: State, seat: int, slots: list[tuple[int, m.Field]]) -> State:
    """Enough of the game to work out values in, with its fields as the seat sees them."""
    seen = State()
    seen._setup, seen._P, seen._w = game._setup, game._P, game._w
    seen._marks, seen._lasting, seen._work = game._marks, game._lasting, game._work
    seen._s = values = game._s[:]
    for slot, field in slots:
        if values[slot] is not None:
            values[slot] = veiled(game, seat, values[slot], field.type)
    return seen
