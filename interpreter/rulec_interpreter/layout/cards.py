"""The cards and piles of a game with given settings, and how they lie at the start."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.layout.fields import Slots, is_pile, pile_of

SIGHTS = ("all", "nobody", "owner", "others")
BY_ALL, BY_NOBODY, BY_OWNER, BY_OTHERS = range(4)


class Layout:
    """Cards are numbers from 0. `faces` holds only the rows that this game has a card of."""

    def __init__(
        self,
        slots: Slots,
        options: Mapping[str, m.Constant],
        cards: Iterable[tuple[m.Face, int]],
    ) -> None:
        self.slots = slots
        self.model = slots.model
        self.players = slots.players
        self.options = options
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
        # By pile: the card that it lies on, and the player who has it.
        self.hosts = [pile.host for pile in self.piles]
        self.seats = [pile.seat for pile in self.piles]
        self.sights = [SIGHTS.index(pile.field.seen_by) for pile in self.piles]
        # Kinds are numbered, and each pile has a truth for each kind.
        numbers_of_kinds = {kind: number for number, kind in enumerate(self.model.kinds)}
        self.kind_numbers = self.column(lambda face: numbers_of_kinds[face.kind])
        takes = cache(lambda kinds: [kind in kinds for kind in self.model.kinds])
        self.takes: list[list[bool]] = [takes(pile.kinds) for pile in self.piles]
        self.pile_columns = list(self.card_piles.values())
        # For each card field that can change: where its values start, and how many a card has.
        self.card_values = [
            (offset, slots.width(slots.card_fields[name]))
            for name, offset in self.card_offsets.items()
        ]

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

    def owner(self, pile: int, where: list[int]) -> int | None:
        host = self.hosts[pile]
        while host is not None:
            pile = where[host]
            host = self.hosts[pile]
        return self.seats[pile]

    def sees(self, seat: int | None, pile: int, where: list[int]) -> bool:
        """Whether the pile is declared to be seen by the seat. None is a spectator."""
        sight = self.sights[pile]
        if sight == BY_ALL:
            return True
        if sight == BY_NOBODY or seat is None:
            return False
        return (self.owner(pile, where) == seat) == (sight == BY_OWNER)

    def is_hand(self, pile: int) -> bool:
        """Whether others cannot follow the pile's order, as its owner holds it."""
        return self.sights[pile] == BY_OWNER
