"""Chance: a hash of the seed and a counter, or the host's own picks."""

from hashlib import shake_128

from tests.reference.evaluator.questions import CHANCE, Move, ask
from tests.reference.evaluator.state import Failure


class Seeded:
    """Saves hold only a seed and moves, so this is part of what a ruleset means."""

    def __init__(self, seed):
        self.seed, self.draws = seed, 0

    def _numbers(self, count):
        self.draws += 1
        data = shake_128(f"{self.seed}/{self.draws}".encode()).digest(8 * count)
        return [int.from_bytes(data[at : at + 8], "little") for at in range(0, len(data), 8)]

    def pick(self, items, item_type, place):
        yield from ()
        if not items:
            raise Failure("empty-list")
        return items[self._numbers(1)[0] % len(items)]

    def shuffle(self, pile, place):
        yield from ()
        if len(pile.cards) > 1:
            lots = dict(zip(pile.cards, self._numbers(len(pile.cards)), strict=True))
            pile.cards.sort(key=lots.get)


class Manual:
    def pick(self, items, item_type, place):
        if not items:
            raise Failure("empty-list")
        outcomes = [Move(None, (item,), (item_type,)) for item in items]
        outcome = yield from ask(CHANCE, lambda: outcomes, place)
        return outcome.arguments[0]

    def shuffle(self, pile, place):
        for position in range(len(pile.cards)):
            card = yield from self.pick(pile.cards[position:], pile.declared.type, place)
            pile.cards.remove(card)
            pile.cards.insert(position, card)
