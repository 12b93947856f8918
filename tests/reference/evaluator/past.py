"""A whole position, kept so that an event can look back at it."""

from contextlib import contextmanager
from copy import copy


class Past:
    def __init__(self, world):
        self.world = world
        self.pile_of = {card: card.pile for card in world.cards}
        self._cards = [(c, c.face, c.facing, c.first_owner, c.space) for c in world.cards]
        holders = [world.table, *world.players, *(card.fields for card in world.cards)]
        self._fields = [(fields, dict(fields)) for fields in holders]
        piles = [pile for one in (None, *world.seats, *world.cards) for pile in world.piles_of(one)]
        self._piles = [(pile, list(pile.cards)) for pile in piles]
        self._rest = {
            name: copy(getattr(world, name)) for name in ("scores", "durations", "grants")
        }
        self._rest["values_read"] = None
        self._rest["used"] = {phase: set(marks) for phase, marks in world.used.items()}

    def _put_back(self):
        for card, face, facing, first_owner, space in self._cards:
            card.face, card.facing, card.first_owner = face, facing, first_owner
            card.pile, card.space = self.pile_of[card], space
        for fields, values in self._fields:
            fields.update(values)
        for pile, cards in self._piles:
            pile.cards = list(cards)
        vars(self.world).update(self._rest)

    @contextmanager
    def visited(self):
        present = Past(self.world)
        self._put_back()
        try:
            yield
        finally:
            present._put_back()
