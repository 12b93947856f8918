"""The different cards in a pile, each given as its sample: the first copy in the game."""

from __future__ import annotations

from collections.abc import Collection

from rulec_interpreter.layout import Layout
from rulec_interpreter.state import State

_FEWEST_CARDS_TO_GO_BY_NAME = 24


class Samples:
    def __init__(self, layout: Layout, kinds: frozenset[str]) -> None:
        self._layout = layout
        self._sample = layout.samples.__getitem__
        self._copies = [
            copies
            for face, copies in zip(layout.faces, layout.copies, strict=True)
            if face.kind in kinds
        ]
        self._many = max(_FEWEST_CARDS_TO_GO_BY_NAME, 3 * len(self._copies))
        self._witnesses: dict[int, list[tuple[int, list[int]]]] = {}

    def of_pile(self, game: State, pile: int) -> Collection[int]:
        cards = game._P[pile]
        if len(cards) < self._many:
            return dict.fromkeys(map(self._sample, cards))
        # A pile of many copies, such as a supply, is searched name by name. The copy that started
        # lowest in it is nearly always still there.
        if pile not in self._witnesses:
            start = self._layout.where
            self._witnesses[pile] = [
                (max(copies, key=lambda card: (start[card] == pile, card)), copies)
                for copies in self._copies
            ]
        where = game._w
        return [
            copies[0]
            for witness, copies in self._witnesses[pile]
            if where[witness] == pile or _any_in(pile, copies, where)
        ]


def _any_in(pile: int, cards: list[int], where: list[int]) -> bool:
    return pile in map(where.__getitem__, cards)
