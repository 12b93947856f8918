"""Where each field and pile lives in a game's flat lists, for one number of players."""

from __future__ import annotations

from typing import Any

from attrs import frozen

from rulec_dsl import model as m

CHANCE = -1

# The first values of every game: who moved last, how often chance was drawn, whose stretch of
# `at once` is running (its seat + 1, or 0), and for each such stretch the state of `cancel`.
ACTOR, DRAWS, STRETCH, CANCEL = range(4)


@frozen(eq=False)
class Pile:
    """One pile of a game. It has a seat if a player owns it, and a host if a card does."""

    field: m.Field
    kinds: frozenset[str]
    seat: int | None = None
    host: int | None = None


def is_pile(field: m.Field) -> bool:
    return isinstance(field.type, m.PileType)


def pile_of(field: m.Field, seat: int | None = None, host: int | None = None) -> Pile:
    assert isinstance(field.type, m.PileType)
    return Pile(field, field.type.kinds, seat, host)


class Slots:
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
        # Examples put the cards that they push aside here.
        self.outside = len(self.piles)
        anything = m.PileType(frozenset(model.kinds))
        self.piles.append(pile_of(m.Field("outside", anything, None, model.span, seen_by="nobody")))

    def _place(self, scope: m.Scope, field: m.Field, seats: list[int | None]) -> None:
        if is_pile(field):
            self.offsets[scope, field.name] = len(self.piles)
            self.piles += [pile_of(field, seat) for seat in seats]
        else:
            self.offsets[scope, field.name] = len(self.values)
            self.values += [field.default] * (self.width(field) * len(seats))

    def width(self, field: m.Field) -> int:
        return len(self.model.enums[field.index].members) if field.index else 1

    def field(self, scope: m.Scope, name: str) -> m.Field:
        if scope == "card":
            return self.card_fields[name]
        return (self.model.table if scope == "table" else self.model.player)[name]
