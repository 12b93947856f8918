"""Events that look back, and the order of their listeners.

A card's listener is a record that ends with the card and its owner.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK
from rulec_interpreter.runtime.budgets import spend
from rulec_interpreter.runtime.primitives import sorted_by
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import Mark, Record, State

_Past: TypeAlias = tuple[list[Any], list[list[int]], list[int], frozenset[Mark], tuple[Record, ...]]
# A position is kept for as long as its reactions run, so it costs by its size.
_TICKS_A_VALUE = 4


@routine(SPENDS_WORK | FAILS, ticks=24)
def remember(game: State) -> Any:
    spend(game, _TICKS_A_VALUE * (len(game._s) + len(game._w) + 4 * len(game._P)))
    return game._s[:], [cards[:] for cards in game._P], game._w[:], game._marks, game._lasting


@routine()
def has_moved(game: State, past: Any, card: int) -> bool:
    return card < len(past[2]) and past[2][card] != game._w[card]


@routine(SPENDS_WORK | FAILS, ticks=48)
def as_it_was(game: State, past: Any, number: int, arguments: Any) -> Any:
    then = State()
    before: _Past = past
    values, piles, where, then._marks, then._lasting = before
    if len(where) < len(game._w):
        # Cards that were created since lie nowhere.
        spend(game, len(game._s) + len(game._P))
        values = values + game._s[len(values) :]
        piles = piles + [[] for _ in range(len(game._P) - len(piles))]
        where = where + [game._setup.layout.slots.outside] * (len(game._w) - len(where))
    then._s, then._P, then._w = values, piles, where
    then._setup, then._work, then._fired = game._setup, game._work, game._fired
    found = game._setup.lookers[number](then, arguments)
    game._work = then._work
    return found


@routine()
def listening_card(listener: Record) -> int:
    card: int = listener[-2]
    return card


@routine()
def listening_owner(listener: Record) -> int | None:
    seat: int | None = listener[-1]
    return seat


@routine(ticks=24)
def round_from(game: State, listeners: Sequence[Record], first: int) -> list[Record]:
    """Those with no owner, and then each player's, clockwise."""
    players = game._setup.layout.players
    turns = [-1 if one[-1] is None else (one[-1] - first) % players for one in listeners]
    return sorted_by(turns, listeners)


@routine(SPENDS_WORK | FAILS, ticks=24)
def in_order_of(game: State, listeners: Sequence[Record], cards: Sequence[int]) -> list[Record]:
    """Those whose cards are not in the list come last."""
    spend(game, len(cards) * (1 + len(listeners)))
    turns = [cards.index(one[-2]) if one[-2] in cards else len(cards) for one in listeners]
    return sorted_by(turns, listeners)
