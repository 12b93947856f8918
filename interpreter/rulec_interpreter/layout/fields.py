"""Where each field and pile lives in a game's flat lists, for one number of players."""

from __future__ import annotations

from enum import IntEnum
from typing import Any

from attrs import frozen

from rulec_dsl import model as m
from rulec_interpreter.layout.living import living_of

CHANCE = -1
# In a history, the seat of an edit.
HOST = -2

# The first values of every game: who moved last, how often chance was drawn, whose stretch of
# `at once` is running (its seat + 1, or 0), and for each such stretch the state of `cancel`.
ACTOR, DRAWS, STRETCH, CANCEL = range(4)
# For a part of a card's values, or a pile, that this game does without.
UNUSED = -1


class ChanceMode(IntEnum):
    """The seed decides, or the host is asked: for every card of a shuffle, or for those drawn."""

    SEEDED = 0
    MANUAL = 1
    LAZY = 2


@frozen(eq=False)
class Pile:
    """One pile of a game. It has a seat if a player owns it."""

    field: m.Field
    kinds: frozenset[str]
    seat: int | None = None
    # Which of a row of piles it is.
    member: str | None = None

    @property
    def label(self) -> str:
        return self.field.name if self.member is None else f"{self.field.name} {self.member}"


def is_pile(field: m.Field) -> bool:
    return isinstance(field.type, m.PileType)


def pile_of(field: m.Field, seat: int | None = None, member: str | None = None) -> Pile:
    assert isinstance(field.type, m.PileType)
    return Pile(field, field.type.kinds, seat, member)


class Slots:
    # What the runtime reads. The native back end takes its types from here.
    altered: int
    card_width: int
    condition_width: int
    face: int
    facing: int
    fields_width: int
    first_card: int
    first_owner: int
    outside: int
    place: int
    players: int
    removed: int
    removed_unseen: int
    scores: int
    token: int

    def __init__(self, model: m.Model, players: int) -> None:
        self.model = model
        self.players = players
        self.scores = CANCEL + players + 1
        self.values: list[Any] = [0] * (self.scores + players)
        self.piles: list[Pile] = []
        self.offsets: dict[tuple[m.Scope, str], int] = {}
        self.card_fields: dict[str, m.Field] = {}
        for field in model.table.values():
            self._place("table", field, [None])
        for field in model.player.values():
            self._place("player", field, list(range(players)))
        for kind in model.kinds.values():
            for field in kind.fields.values():
                self.card_fields.setdefault(field.name, field)
        self.living = living = living_of(model)
        # Examples put the cards that they push aside here.
        self.outside = self._add_pile("outside", "nobody")
        # Cards that leave the game go to the first if all could see them.
        self.removed = self._add_pile("removed", "all") if living.removes else UNUSED
        self.removed_unseen = self._add_pile("removed", "nobody") if living.removes else UNUSED
        self._place_card_values()

    def _add_pile(self, name: str, seen_by: m.Audience) -> int:
        anything = m.PileType(frozenset(self.model.kinds))
        self.piles.append(pile_of(m.Field(name, anything, None, self.model.span, seen_by=seen_by)))
        return len(self.piles) - 1

    def _place_card_values(self) -> None:
        """Each card has `card_width` values, after all the others. These are the first card's."""
        self.first_card, self.card_width = len(self.values), 0

        def slot(width: int) -> int:
            self.card_width += width
            return self.first_card + self.card_width - width if width else UNUSED

        changing = [one for one in self.card_fields.values() if one.changes and not is_pile(one)]
        self.card_offsets = {field.name: slot(self.width(field)) for field in changing}
        self.fields_width = self.card_width
        living = self.living
        self.facing = slot(living.facing)
        self.first_owner = slot(living.first_owners)
        self.token = slot(living.tokens)
        self.place = slot(living.grids)
        self.face = slot(living.faces)
        # Up to here, a difference is one between two cards.
        self.condition_width = self.card_width
        # Whether the card may have gained or lost an ability.
        self.altered = slot(living.grants)

    def _place(self, scope: m.Scope, field: m.Field, seats: list[int | None]) -> None:
        if is_pile(field):
            self.offsets[scope, field.name] = len(self.piles)
            members = self.model.enums[field.index].members if field.index else [None]
            self.piles += [pile_of(field, seat, member) for seat in seats for member in members]
        else:
            self.offsets[scope, field.name] = len(self.values)
            self.values += [field.default] * (self.width(field) * len(seats))

    def width(self, field: m.Field) -> int:
        return len(self.model.enums[field.index].members) if field.index else 1

    def field(self, scope: m.Scope, name: str) -> m.Field:
        if scope == "card":
            return self.card_fields[name]
        return (self.model.table if scope == "table" else self.model.player)[name]
