"""Finding cards in a pile by name. A name is given as its sample: its first copy in the game.

A pile of many copies, such as a supply, is searched name by name and not card by card.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection
from operator import itemgetter

from rulec_interpreter.layout import Layout
from rulec_interpreter.state import State

_FEWEST_CARDS_TO_GO_BY_NAME = 24


class _Starts(dict[int, dict[int, tuple[int, int]]]):
    """By pile and sample: the first and last copies that start there, or else any copy."""

    def __init__(self, layout: Layout, copies: dict[int, list[int]]) -> None:
        self._where = layout.where
        self._copies = copies

    def __missing__(self, pile: int) -> dict[int, tuple[int, int]]:
        found = {}
        for sample, copies in self._copies.items():
            there = [card for card in copies if self._where[card] == pile] or copies
            found[sample] = there[0], there[-1]
        return self.setdefault(pile, found)


class Samples:
    def __init__(self, layout: Layout, kinds: frozenset[str]) -> None:
        self._samples = layout.samples
        self._copies = {
            copies[0]: copies
            for face, copies in zip(layout.faces, layout.copies, strict=True)
            if face.kind in kinds
        }
        self._all = tuple(self._copies)
        self._many = max(_FEWEST_CARDS_TO_GO_BY_NAME, 3 * len(self._copies))
        self._starts = _Starts(layout, self._copies)
        # By pile: what reads the places of the last copies, and what it gives if all are there.
        self._when_full: dict[int, tuple[Callable[[list[int]], object], object]] = {}
        self._in_order = not layout.arranged

    def of_pile(self, game: State, pile: int) -> Collection[int]:
        cards = game._P[pile]
        if len(cards) < self._many or not self._all:
            return dict.fromkeys(map(self._samples.__getitem__, cards))
        where, copies = game._w, self._copies
        if pile not in self._when_full:
            lasts = [last for _, last in self._starts[pile].values()]
            self._when_full[pile] = itemgetter(lasts[0], *lasts), (pile,) * (len(lasts) + 1)
        places_of, full = self._when_full[pile]
        if places_of(where) == full:
            return self._all
        return [
            sample
            for sample, (_, last) in self._starts[pile].items()
            if where[last] == pile or pile in map(where.__getitem__, copies[sample])
        ]

    def maybe_in(self, game: State, pile: int) -> tuple[int, ...]:
        """Like `of_pile`, but it may give more: see `holds`."""
        cards = game._P[pile]
        if len(cards) < self._many:
            return tuple(dict.fromkeys(map(self._samples.__getitem__, cards)))
        return self._all

    def holds(self, game: State, pile: int, sample: int) -> bool:
        cards = game._P[pile]
        if len(cards) < self._many or sample not in self._copies:
            return sample in map(self._samples.__getitem__, cards)
        where = game._w
        last = self._starts[pile][sample][1]
        return where[last] == pile or pile in map(where.__getitem__, self._copies[sample])

    def first_in_stock(self, game: State, pile: int, sample: int) -> int:
        """For a pile that cards only leave, and whose cards therefore stay in order."""
        cards, samples = game._P[pile], self._samples
        index = bisect_left(cards, self._starts[pile][sample][0]) if self._in_order else 0
        while samples[cards[index]] != sample:
            index += 1
        return cards[index]
