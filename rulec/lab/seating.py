"""Which bot and which deck sit where in each game of a run."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple, TypeVar

from rulec.bots.entrants import Entrant

_T = TypeVar("_T")

# A game's seed is the run's times this, plus its number. So runs share no games, and the seed
# alone says who sat where.
MOST_GAMES = 10**9


def seed_of(run: int, number: int) -> int:
    return run * MOST_GAMES + number


class Seats(NamedTuple):
    bots: tuple[Entrant, ...]
    decks: tuple[str, ...]


class Seating:
    """Fewer bots or decks than seats are repeated. More decks than seats meet in every line-up.

    In each `players` games, every bot and deck takes every seat. In each `players` such rounds,
    every bot holds every deck. Then the line-up changes, and then who sits next to whom.
    """

    def __init__(self, players: int, bots: Sequence[Entrant], decks: Sequence[str]) -> None:
        self._players = players
        self._bots = list(islice(cycle(bots), players))
        self._decks = list(islice(cycle(decks), max(players, len(decks))))
        self._line_ups = math.comb(len(self._decks), players) or 1
        self._orders = math.factorial(players - 1)
        # Stepping through the line-ups by about 0.62 of them keeps a short run even.
        self._stride = self._line_ups * 62 // 100 or 1
        while math.gcd(self._stride, self._line_ups) > 1:
            self._stride += 1

    def of(self, seed: int) -> Seats:
        players = self._players
        rest, shift = divmod(seed % MOST_GAMES, players)
        if not self._decks:
            return Seats(_arranged(self._bots, rest, shift), ())
        rest, swap = divmod(rest, players)
        order, line_up = divmod(rest, self._line_ups)
        decks = _combination(self._decks, players, line_up * self._stride % self._line_ups)
        return Seats(
            _arranged(self._bots, order, shift),
            _arranged(decks, order + order // self._orders, (shift + swap) % players),
        )


def _arranged(items: list[_T], order: int, shift: int) -> tuple[_T, ...]:
    """One of the ways to sit round the table, turned by `shift` seats."""
    ring, left = items[:1], items[1:]
    while left:
        order, place = divmod(order, len(left))
        ring.append(left.pop(place))
    return (*ring[-shift:], *ring[:-shift])


def _combination(items: list[_T], size: int, number: int) -> list[_T]:
    """The one that `itertools.combinations` gives at this place."""
    chosen: list[_T] = []
    for place, item in enumerate(items):
        if len(chosen) == size:
            break
        with_it = math.comb(len(items) - place - 1, size - len(chosen) - 1)
        if number < with_it:
            chosen.append(item)
        else:
            number -= with_it
    return chosen
