"""The cards and piles of a game with given settings, and how they lie at the start."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.model.kept_picks import kinds_held_in_secret
from rulec_interpreter.layout.fields import UNUSED, Pile, Slots, is_pile, pile_of
from rulec_interpreter.layout.living import Living

SIGHTS = ("all", "nobody", "owner", "others")
BY_ALL, BY_NOBODY, BY_OWNER, BY_OTHERS = range(4)
# How a card lies: as its pile's cards do, or turned.
FACINGS = (None, "down", "up")
AS_PILE, DOWN, UP = range(3)


class Layout:
    """Cards are numbers from 0. `faces` holds only the rows that this game can have a card of.

    Where cards come into being, the tables by pile have room for the piles of all that ever can.
    """

    # What the runtime reads. The native back end takes its types from here.
    blanks: list[list[Any]]
    copies: list[list[int]]
    face_of: list[int]
    forgets: list[bool]
    grids: list[m.Grid | None]
    hosts: list[int | None]
    kind_numbers: list[int]
    has_secrets: list[bool]
    living: Living
    numbers: dict[str, int]
    other_sides: list[int | None]
    pile_columns: list[Sequence[int | None]]
    pile_names: list[int]
    players: int
    samples: list[int]
    seats: list[int | None]
    sights: list[int]
    sights_down: list[int | None]
    slots: Slots
    takes: list[list[bool]]

    def __init__(
        self,
        slots: Slots,
        options: Mapping[str, m.Constant],
        cards: Iterable[tuple[m.Face, int]],
    ) -> None:
        self.slots = slots
        self.model = model = slots.model
        self.living = slots.living
        self.players = slots.players
        self.options = options
        numbers: dict[m.Face, int] = {}
        # At the start. `faces_in` gives them for a game.
        self.face_of = []
        self.where: list[int] = []
        for face, pile in cards:
            self.face_of.append(numbers.setdefault(face, len(numbers)))
            self.where.append(pile)
        for name, face in model.faces.items() if model.makeable else ():
            if name in model.makeable:
                numbers.setdefault(face, len(numbers))
        self.faces = list(numbers)
        # Whether two cards can ever have one face.
        self.has_copies = self.living.faces or len(set(self.face_of)) < len(self.face_of)
        self._describe_faces()
        self.piles = list(slots.piles)
        # By pile: the card that it lies on.
        self.hosts = [None] * len(self.piles)
        # For each pile that a card can have, its number by card.
        self.pile_columns = []
        # By field: where faces are fixed, the pile of each card; otherwise each face's column.
        self.card_piles: dict[str, list[int | None]] = {}
        if self.living.faces:
            self._add_piles_for_any_face()
        else:
            self._add_piles_for_these_cards()
        self._describe_piles()
        self.contents: list[list[int]] = [[] for _ in range(self.count_piles(len(self.where)))]
        self.values = list(slots.values)
        tokens = set(model.tokens) if self.living.tokens else set()
        for card, (number, pile) in enumerate(zip(self.face_of, self.where, strict=True)):
            self.contents[pile].append(card)
            self.values += self.blanks[number]
            at = card * slots.card_width
            if slots.first_owner != UNUSED:
                self.values[slots.first_owner + at] = self.seats[pile]
            if slots.token != UNUSED:
                self.values[slots.token + at] = self.names[number] in tokens

    def _describe_faces(self) -> None:
        """The lists go by face."""
        faces, slots = self.faces, self.slots
        self.names = [face.name for face in faces]
        self.kinds = [face.kind for face in faces]
        # Whether its copies may differ in secret.
        kinds_with_secrets = kinds_held_in_secret(self.model).union(
            name
            for name, kind in self.model.kinds.items()
            if any(field.is_secret for field in kind.fields.values())
        )
        self.has_secrets = [kind in kinds_with_secrets for kind in self.kinds]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.other_sides = [self.numbers.get(face.other_side or "") for face in faces]
        kinds = {kind: number for number, kind in enumerate(self.model.kinds)}
        self.kind_numbers = [kinds[kind] for kind in self.kinds]
        self.copies = [[] for _ in faces]
        for card, number in enumerate(self.face_of):
            self.copies[number].append(card)
        # For each card, the first copy in the game. Of no use where faces change.
        self.samples = [self.copies[number][0] for number in self.face_of]
        # The values of a new card.
        self.blanks = [[] for _ in faces]
        for number, (face, blank) in enumerate(zip(faces, self.blanks, strict=True)):
            for name in slots.card_offsets:
                field, value = slots.card_fields[name], face.fields.get(name)
                is_counter = field.index and isinstance(value, tuple)
                blank += value if is_counter else [value] * slots.width(field)  # type: ignore[arg-type]
            own = (
                slots.facing,
                slots.first_owner,
                slots.token,
                slots.place,
                slots.face,
                slots.altered,
            )
            starts = (AS_PILE, None, False, None, number, False)
            blank += [start for slot, start in zip(own, starts, strict=True) if slot != UNUSED]

    def _add_piles_for_these_cards(self) -> None:
        for name in [name for name, field in self.slots.card_fields.items() if is_pile(field)]:
            owned: list[int | None] = []
            for card, face in enumerate(self.face_of):
                field = self.model.kinds[self.kinds[face]].fields.get(name)
                owned.append(len(self.piles) if field else None)
                if field:
                    self.piles.append(pile_of(field))
                    self.hosts.append(card)
            self.card_piles[name] = owned
            self.pile_columns.append(owned)

    def _add_piles_for_any_face(self) -> None:
        """Each card has every kind's piles, one card's after another's."""
        kinds = self.model.kinds
        own = [field for kind in kinds.values() for field in kind.fields.values() if is_pile(field)]
        columns = {field: column for column, field in enumerate(own)}
        room = limits.CARDS_IN_GAME if self.living.creates else len(self.where)
        first, end = len(self.piles), len(self.piles) + room * len(own)
        self.piles += list(map(pile_of, own)) * room
        self.hosts += [card for card in range(room if own else 0) for _ in own]
        self.pile_columns += [range(first + column, end, len(own)) for column in range(len(own))]
        for name in {field.name for field in own}:
            fields = (kinds[kind].fields.get(name) for kind in self.kinds)
            self.card_piles[name] = [columns[field] if field else None for field in fields]

    def _describe_piles(self) -> None:
        # The player who has it.
        self.seats = self.by_pile(lambda pile: pile.seat)
        self.sights = self.by_pile(lambda pile: SIGHTS.index(pile.field.seen_by))
        self.sights_down = self.by_pile(
            lambda pile: pile.field.face_down and SIGHTS.index(pile.field.face_down)
        )
        self.grids = self.by_pile(lambda pile: pile.field.grid)
        self.forgets = self.by_pile(lambda pile: pile.field.forgets)
        names: dict[str, int] = {}
        self.pile_names = self.by_pile(lambda pile: names.setdefault(pile.field.name, len(names)))
        # A truth for each kind's number.
        takes = cache(lambda kinds: [kind in kinds for kind in self.model.kinds])
        self.takes = self.by_pile(lambda pile: takes(pile.kinds))

    def by_pile(self, of_pile: Callable[[Pile], Any]) -> list[Any]:
        first, width = len(self.slots.piles), len(self.pile_columns)
        if not self.living.faces or not width:
            return list(map(of_pile, self.piles))
        found = list(map(of_pile, self.piles[: first + width]))
        return found[:first] + found[first:] * ((len(self.piles) - first) // width)

    def count_piles(self, cards: int) -> int:
        """Of a game that has this many cards."""
        if self.living.faces:
            return len(self.slots.piles) + cards * len(self.pile_columns)
        return len(self.piles)

    def pile_on(self, name: str, card: int, face: int) -> int | None:
        if not self.living.faces:
            return self.card_piles[name][card]
        column = self.card_piles[name][face]
        return None if column is None else self.pile_columns[column][card]

    def column(self, of_face: Callable[[m.Face], Any]) -> list[Any]:
        """Something that a face decides: by card, or by face where faces change."""
        by_face = [of_face(face) for face in self.faces]
        return by_face if self.living.faces else [by_face[number] for number in self.face_of]

    def faces_in(self, values: list[Any]) -> list[int]:
        """Each card's face, in a game with these values."""
        slots = self.slots
        return values[slots.face :: slots.card_width] if self.living.faces else self.face_of

    def facing(self, card: int, values: list[Any]) -> int:
        slots = self.slots
        lies: int = (
            values[slots.facing + card * slots.card_width] if self.living.facing else AS_PILE
        )
        return lies

    def spot(self, pile: int, facing: int) -> int:
        """A pile and a facing as one number: see `runtime/events.py`."""
        return 3 * pile + facing if self.living.facing else pile

    def opened(self, spot: int) -> tuple[int, int]:
        return divmod(spot, 3) if self.living.facing else (spot, AS_PILE)

    def spots_of(self, pile: int) -> range:
        return range(self.spot(pile, AS_PILE), self.spot(pile + 1, AS_PILE))

    def owner(self, pile: int, where: list[int]) -> int | None:
        host = self.hosts[pile]
        while host is not None:
            pile = where[host]
            host = self.hosts[pile]
        seat: int | None = self.seats[pile]
        return seat

    def sees(self, seat: int | None, pile: int, where: list[int], facing: int = AS_PILE) -> bool:
        """Whether the seat is declared to see cards that lie so. None is a spectator."""
        sight = self.sights_down[pile] if facing == DOWN else self.sights[pile]
        if sight == BY_ALL or facing == UP:
            return True
        if sight in (BY_NOBODY, None) or seat is None:
            return False
        return (self.owner(pile, where) == seat) is (sight == BY_OWNER)

    def sees_card(self, seat: int | None, card: int, where: list[int], values: list[Any]) -> bool:
        return self.sees(seat, where[card], where, self.facing(card, values))

    def is_hand(self, pile: int) -> bool:
        """Whether others cannot follow the pile's order, as its owner holds it."""
        return bool(self.sights[pile] == BY_OWNER) and not self.grids[pile]

    def is_private(self, pile: int) -> bool:
        """Whether it lies on a card, and who sees it changes with that card's owner."""
        sights = (self.sights[pile], self.sights_down[pile])
        return self.hosts[pile] is not None and (BY_OWNER in sights or BY_OTHERS in sights)

    def is_removed(self, pile: int) -> bool:
        return pile in (self.slots.removed, self.slots.removed_unseen)
