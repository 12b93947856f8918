"""What the rest of a move does. Each answer is worked out once, as a move may have many notes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.knowledge.wording import MOVING, Note
from rulec_interpreter.layout.cards import Layout


class Lookahead:
    """Notes go by their number in the move."""

    def __init__(self, notes: list[Note], layout: Layout) -> None:
        self._notes = notes
        self._layout = layout

    def _of(self, *types: str) -> Iterator[tuple[int, Any]]:
        return ((at, note[1]) for at, note in enumerate(self._notes) if note[0]["type"] in types)

    @cached_property
    def last_of_card(self) -> dict[int, int]:
        """The last note that takes it anywhere."""
        return {card: at for at, (cards, _, _) in self._of("cards") for card in cards}

    @cached_property
    def last_of_pile(self) -> dict[int, int]:
        """The last note in which any card comes, goes or is turned there."""
        opened = self._layout.opened
        return {opened(spot)[0]: at for at, (_, *spots) in self._of(*MOVING) for spot in spots}

    @cached_property
    def last_sets(self) -> dict[int, dict[tuple[m.Field, int], int]]:
        """By card, and then by field and entry."""
        found: dict[int, dict[tuple[m.Field, int], int]] = {}
        for at, (field, _, scope, holder, entry, _) in self._of("set"):
            if scope == "card":
                found.setdefault(holder, {})[field, entry] = at
        return found

    @cached_property
    def _places(self) -> dict[int, list[tuple[int, int]]]:
        found: dict[int, list[tuple[int, int]]] = {}
        for at, (card, place) in reversed(list(self._of("space"))):
            found.setdefault(card, []).append((at, place))
        return found

    def next_place(self, card: int, at: int) -> int | None:
        """Where on a grid the card is next laid. `at` must not go down from call to call."""
        places = self._places.get(card, [])
        while places and places[-1][0] < at:
            places.pop()
        return places[-1][1] if places else None

    def overtaken(self) -> set[tuple[int, int]]:
        """A card that is sent to two places at one instant goes to the last. As (note, card)s."""
        last: dict[int, tuple[int, int]] = {}
        found = set()
        for at, (cards, source, target) in self._of(*MOVING):
            for card in cards:
                if card in last and last[card][1] != source:
                    found.add((last[card][0], card))
                last[card] = at, target
        return found
