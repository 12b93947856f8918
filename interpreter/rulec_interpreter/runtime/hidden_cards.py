"""Keeps from a strategy the hidden cards that the checker cannot follow: those held in names."""

from __future__ import annotations

from typing import Any, NamedTuple

from rulec_interpreter.layout.cards import AS_PILE
from rulec_interpreter.layout.holdings import A_PILE, Holding
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State


class Pointer(NamedTuple):
    """A field that keeps cards. If it is a card's own, this is the first card's slot."""

    slot: int
    held: Holding


def _veiled(game: State, seat: int, value: Any, held: Holding, depth: int) -> Any:
    """A hidden card is nothing, and a list is without its hidden cards."""
    if value is None:
        return None
    layout = game._setup.layout
    if depth < len(held.has_gaps):
        items = [_veiled(game, seat, one, held, depth + 1) for one in value]
        return tuple([one for one in items if one is not None or held.has_gaps[depth]])
    if held.stride != A_PILE:
        is_seen = value < 0 or layout.sees_card(seat, value // held.stride, game._w, game._s)
        return value if is_seen else None
    for card in game._P[value]:
        if not layout.sees_card(seat, card, game._w, game._s):
            return None
    return value if layout.sees(seat, value, game._w, AS_PILE) else None


@routine()
def in_sight(game: State, seat: int, value: Any, held: Holding) -> bool:
    return bool(_veiled(game, seat, value, held, 0) == value)


def as_seen(game: State, seat: int, pointers: list[Pointer]) -> State:
    """Enough of the game to work out values in, with its fields as the seat sees them."""
    seen, slots = State(), game._setup.layout.slots
    seen._setup, seen._P, seen._w = game._setup, game._P, game._w
    seen._marks, seen._lasting, seen._work = game._marks, game._lasting, game._work
    seen._s = values = game._s[:]
    for first, held in pointers:
        step = slots.card_width if first >= slots.first_card else len(values)
        for slot in range(first, len(values), step):
            if values[slot] is not None:
                values[slot] = _veiled(game, seat, values[slot], held, 0)
    return seen
