"""The cards and piles of a game with given settings, and how they lie at the start."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.slots import Slots, is_pile, pile_of


class Layout:
    """Cards are numbers from 0. `faces` holds only the rows that this game has a card of."""

    def __init__(
        self,
        slots: Slots,
        options: Mapping[str, m.Constant],
        cards: Iterable[tuple[m.Face, int]],
        arranged: bool = False,
    ) -> None:
        self.slots = slots
        self.model = slots.model
        self.players = slots.players
        self.options = options
        # Whether an example will move the cards before play begins.
        self.arranged = arranged
        numbers: dict[m.Face, int] = {}
        self.face_of: list[int] = []
        self.where: list[int] = []
        for face, pile in cards:
            self.face_of.append(numbers.setdefault(face, len(numbers)))
            self.where.append(pile)
        self.faces = list(numbers)
        self.copies: list[list[int]] = [[] for _ in self.faces]
        for card, number in enumerate(self.face_of):
            self.copies[number].append(card)
        # For each card, the first copy in the game.
        self.samples = [self.copies[number][0] for number in self.face_of]
        self.names = self.column(lambda face: face.name)
        self.kinds = self.column(lambda face: face.kind)

        self.values = list(slots.values)
        self.piles = list(slots.piles)
        self.card_offsets: dict[str, int] = {}
        self.card_piles: dict[str, list[int | None]] = {}
        for field in slots.card_fields.values():
            if is_pile(field):
                self._add_card_piles(field.name)
            elif field.changes:
                self._add_card_values(field)
        self.contents: list[list[int]] = [[] for _ in self.piles]
        for card, pile in enumerate(self.where):
            self.contents[pile].append(card)

    def _add_card_piles(self, name: str) -> None:
        owned: list[int | None] = []
        for card, kind in enumerate(self.kinds):
            field = self.model.kinds[kind].fields.get(name)
            owned.append(len(self.piles) if field else None)
            if field:
                self.piles.append(pile_of(field, host=card))
        self.card_piles[name] = owned

    def _add_card_values(self, field: m.Field) -> None:
        self.card_offsets[field.name] = len(self.values)
        for value in self.column(lambda face: face.fields.get(field.name)):
            if field.index:
                self.values += value or [None] * self.slots.width(field)
            else:
                self.values.append(value)

    def column(self, of_face: Callable[[m.Face], Any]) -> list[Any]:
        """Something about each card that its face decides."""
        by_face = [of_face(face) for face in self.faces]
        return [by_face[number] for number in self.face_of]

    def card_slots(self, card: int) -> list[int]:
        """Where a card's changing fields are kept."""
        found: list[int] = []
        for name, offset in self.card_offsets.items():
            width = self.slots.width(self.slots.card_fields[name])
            found += range(offset + card * width, offset + (card + 1) * width)
        return found

    def owner(self, pile: int, where: list[int]) -> int | None:
        found = self.piles[pile]
        while found.host is not None:
            found = self.piles[where[found.host]]
        return found.seat

    def sees(self, seat: int | None, pile: int, where: list[int]) -> bool:
        """Whether the pile is declared to be seen by the seat. None is a spectator."""
        seen_by = self.piles[pile].field.seen_by
        if seen_by == "all":
            return True
        if seen_by == "nobody" or seat is None:
            return False
        return (self.owner(pile, where) == seat) == (seen_by == "owner")

    def is_hand(self, pile: int) -> bool:
        """Whether others cannot follow the pile's order, as its owner holds it."""
        return self.piles[pile].field.seen_by == "owner"
