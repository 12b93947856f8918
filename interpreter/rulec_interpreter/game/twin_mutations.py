"""Chooses how a twin differs from a played game, so that the two look alike for long."""

from __future__ import annotations

from collections import defaultdict
from random import Random

from rulec_interpreter.game.game import Game
from rulec_interpreter.game.twins import OtherChoice, Reshuffle, Twist, picked_cards
from rulec_interpreter.knowledge.sight import Sight, cards_of
from rulec_interpreter.runtime import events


class Twists:
    """All that one seat missed of a game."""

    def __init__(self, game: Game, seat: int | None) -> None:
        recorded, sight = game._events, Sight(game._setup, seat)
        self._end, self._name = len(recorded), game._setup.words.openly(game._s)
        # For each hidden shuffle: its number, its event and its cards.
        self._shuffles: list[tuple[int, int, list[int]]] = []
        self._choices: list[int] = []
        # The events at which each card came into sight, each with the event that began its move.
        self._sightings: dict[int, list[tuple[int, int]]] = defaultdict(list)
        # The events at which it moved unseen.
        self._stirrings: dict[int, list[int]] = defaultdict(list)
        picks, shuffles, moves, began = picked_cards(game), 0, 0, -1
        for index, event in enumerate(recorded):
            kind = event[0]
            if kind == events.SHUFFLE:
                if unseen := sight.unseen_in(event[1]):
                    self._shuffles.append((shuffles, index, unseen))
                shuffles += 1
            elif kind in (events.MOVE, events.SEAL):
                is_hidden = any(not sight.sees(card) for card in picks[moves])
                if event[1] != seat and (kind == events.SEAL or is_hidden):
                    self._choices.append(moves)
                moves, began = moves + 1, index
            elif kind in (events.CARD, events.CARDS, events.SHOW, events.CREATE, events.TRANSFORM):
                sight.facts(recorded, index + 1)
                for card in cards_of(event):
                    if sight.seen.get(card) == index:
                        self._sightings[card].append((index, began))
                    else:
                        self._stirrings[card].append(index)

    def choose(self, random: Random) -> Twist | None:
        if self._shuffles and (not self._choices or random.random() < 0.85):
            for _ in range(5):
                if twist := self._reshuffle(random):
                    return twist
        if self._choices:
            return OtherChoice(random.choice(self._choices), random.randrange(1000))
        return None

    def _reshuffle(self, random: Random) -> Reshuffle | None:
        """Swaps one pair, or many, of the cards that the seat does not see for a while."""
        weights = [len(cards) + 1 for _, _, cards in self._shuffles]
        number, start, cards = random.choices(self._shuffles, weights)[0]
        sighted = {
            card: next((move for at, move in self._sightings[card] if at > start), self._end)
            for card in cards
        }
        # The twins last until the move that shows one of their cards. Early ends are cheap, and
        # leave the most cards to swap.
        ends = sorted({move for move in sighted.values() if move > start})
        if not ends:
            return None
        share = random.random()
        rank = len(ends) * share if random.random() < 0.3 else (len(ends) + 1) ** share - 1
        end = ends[int(rank)]
        unseen = [card for card in cards if sighted[card] >= end]
        if len(set(map(self._name, unseen))) < 2:
            return None
        if random.random() < 0.75:
            random.shuffle(unseen)
            return Reshuffle(number, tuple(zip(unseen[::2], unseen[1::2], strict=False)))
        dealt = [c for c in unseen if any(start < at < end for at in self._stirrings[c])]
        one = random.choice(dealt or unseen)
        other = random.choice([card for card in unseen if self._name(card) != self._name(one)])
        return Reshuffle(number, ((one, other),))
