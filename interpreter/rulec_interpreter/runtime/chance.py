"""Chance: a hash of the seed and a counter."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK, WRITES
from rulec_interpreter.layout.fields import DRAWS
from rulec_interpreter.runtime.budgets import spend
from rulec_interpreter.runtime.kept_chance import keep_order, rolled
from rulec_interpreter.runtime.primitives import shuffled
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State

T = TypeVar("T")

_TICKS_TO_SHUFFLE_A_CARD = 20


@routine(WRITES | SPENDS_WORK | FAILS, ticks=40)
def shuffle(game: State, pile: int) -> None:
    cards = game._P[pile]
    if len(cards) > 1:
        spend(game, _TICKS_TO_SHUFFLE_A_CARD * len(cards))
        game._s[DRAWS] += 1
        cards[:] = shuffled(game._key, game._s[DRAWS], cards)
        keep_order(game, pile)


@routine(WRITES, ticks=40)
def roll(game: State, items: Sequence[T]) -> T:
    game._s[DRAWS] += 1
    return items[rolled(game._key, game._s[DRAWS], len(items))]


@routine(WRITES, ticks=24)
def place_at(game: State, card: int, position: int) -> None:
    cards = game._P[game._w[card]]
    cards.remove(card)
    cards.insert(position, card)
