"""Chooses how a twin differs from a played game, so that the two look alike for long."""

from __future__ import annotations

from collections import defaultdict
from random import Random

from rulec_interpreter.game.game import Game
from rulec_interpreter.game.twins import (
    OtherChoice,
    OtherRoll,
    Reshuffle,
    Twist,
    has_secret_pick,
    picked_cards,
)
from rulec_interpreter.knowledge.sight import Sight, cards_of
from rulec_interpreter.runtime import events

_LATEST_SHUFFLES = 20


class Twists:
    """All that one seat missed of a game."""

    def __init__(self, game: Game, seat: int | None) -> None:
        recorded, sight = game._events, Sight(game._setup, seat)
        self._end, self._name = len(recorded), game._setup.words.openly(game._s)
        # For each hidden shuffle: its number, its event and its cards.
        self._shuffles: list[tuple[int, int, list[int]]] = []
        self._choices: list[int] = []
        # The numbers of the secret picks, by family of moves, and by None of the secret rolls.
        self._secrets: dict[int | None, list[int]] = defaultdict(list)
        # The event that began each move.
        self._beginnings: list[int] = []
        # The events at which each card came into sight, each with the event that began its move.
        self._sightings: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._next_seen: dict[int, dict[int, int]] = {}
        # The events at which it moved unseen.
        self._stirrings: dict[int, list[int]] = defaultdict(list)
        self._picks = picks = picked_cards(game)
        shuffles, rolls, moves, began = 0, 0, 0, -1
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
                if event[1] != seat and has_secret_pick(game, event[2]):
                    self._secrets[event[2]._family].append(moves)
                moves, began = moves + 1, index
                self._beginnings.append(index)
            elif kind == events.SECRET_CHANCE:
                self._secrets[None].append(rolls)
                rolls += 1
            elif kind in (events.CARD, events.CARDS, events.SHOW, events.CREATE, events.TRANSFORM):
                sight.facts(recorded, index + 1)
                for card in cards_of(event):
                    if sight.seen.get(card) == index:
                        self._sightings[card].append((index, began))
                    else:
                        self._stirrings[card].append(index)

    @property
    def has_secrets(self) -> bool:
        return bool(self._secrets)

    def choose(self, random: Random) -> Twist | None:
        if self._secrets and (not self._shuffles or random.random() < 0.7):
            family, numbers = random.choice(list(self._secrets.items()))
            twist = OtherRoll if family is None else OtherChoice
            return twist(random.choice(numbers), random.randrange(1000))
        if self._shuffles and (not self._choices or random.random() < 0.85):
            for _ in range(5):
                if reshuffle := self._reshuffle(random):
                    return reshuffle
        if self._choices:
            return OtherChoice(random.choice(self._choices), random.randrange(1000))
        return None

    def lasting_through(self, move: int, random: Random) -> list[Reshuffle]:
        """For each of the latest shuffles, a swap of the cards that are unseen after this move."""
        began, spent, found = self._beginnings[move], set(self._picks[move]), []
        earlier = [one for one in self._shuffles if one[1] < began]
        for number, start, cards in reversed(earlier[-_LATEST_SHUFFLES:]):
            sighted = self._sighted(start, cards)
            unseen = [card for card in cards if sighted[card] > began and card not in spent]
            spent.update(unseen)
            random.shuffle(unseen)
            if pairs := tuple(zip(unseen[::2], unseen[1::2], strict=False)):
                found.append(Reshuffle(number, pairs))
        return found

    def _sighted(self, start: int, cards: list[int]) -> dict[int, int]:
        """For a shuffle: the event that began the move in which each of its cards is next seen."""
        if start not in self._next_seen:
            self._next_seen[start] = {
                card: next((move for at, move in self._sightings[card] if at > start), self._end)
                for card in cards
            }
        return self._next_seen[start]

    def _reshuffle(self, random: Random) -> Reshuffle | None:
        """Swaps one pair, or many, of the cards that the seat does not see for a while."""
        weights = [len(cards) + 1 for _, _, cards in self._shuffles]
        number, start, cards = random.choices(self._shuffles, weights)[0]
        sighted = self._sighted(start, cards)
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
