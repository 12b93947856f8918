"""Turns a finished game into whole numbers.

Every measure is a ratio of two sums over games, such as wins over seats. A game's *sample* has its
part of each. The game is the unit of chance, as its seats' results depend on each other.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import rulec
from rulec.common import limits
from rulec.lab.recipes import MOST_SIDES, Dealer
from rulec.lab.seating import Seats
from rulec.lab.vocabulary import CARD_MEASURES

# A win, in parts that any number of winners can share.
WIN = math.lcm(*range(1, limits.PLAYERS + 1))

# The table, the measure, and what it is of: ("cards", "win_share", "Storm Drake", "play").
Key: TypeAlias = tuple[str, ...]
Parts: TypeAlias = dict[Key, tuple[int, int]]
Use: TypeAlias = tuple[str, str]  # a card, and an action that names it
# A use, and the roles, wins and points of the players who made it most often in a game.
Lead: TypeAlias = tuple[Use, tuple[str, ...], int, int]

# These are left out of a sample where they are 0, but every game counts for them.
FOR_EVERY_GAME = frozenset(["times", "points", "offered", "taken"])
_MOST_MOVES_KEPT = 100_000
_MOST_PARTS_KEPT = 256


class Sample(NamedTuple):
    parts: Parts
    leads: list[Lead]
    roles: tuple[str, ...]
    scores: tuple[int, ...]
    moves: int
    margin: int


class Measurer(dict[rulec.Move, tuple[Use, ...]]):
    """Remembers the cards that each move names. To aim at a card is not to take it."""

    def __init__(self, described: Mapping[str, Any]) -> None:
        self._kinds = {card["name"]: card["kind"] for card in described["cards"]}
        self._targets = {
            (one["action"], one["argument"], kind)
            for one in described["targets"]
            for kind in one["kinds"]
        }
        self._is_cooperative = described["cooperative"]
        # Many games have the same result, or the same moves on offer.
        self._results = lru_cache(_MOST_PARTS_KEPT)(self._of_result)
        self._offers = lru_cache(_MOST_PARTS_KEPT)(self._of_offers)

    def __missing__(self, move: rulec.Move) -> tuple[Use, ...]:
        named = dict.fromkeys(
            name
            for index, argument in enumerate(move.args)
            for name in (argument if isinstance(argument, tuple) else (argument,))
            if name in self._kinds and (move.action, index, self._kinds[name]) not in self._targets
        )
        if len(self) > _MOST_MOVES_KEPT:
            self.clear()
        return self.setdefault(move, tuple((name, move.action) for name in named))

    def wins(self, winners: Sequence[int], players: int) -> list[int]:
        """By seat. Rivals split a shared win, and in a co-operative game each has all of it."""
        share = WIN if self._is_cooperative or not winners else WIN // len(winners)
        return [share if seat in winners else 0 for seat in range(players)]

    def sample(self, played: rulec.Record, seats: Seats) -> Sample:
        scores, moves = tuple(played.scores), played.moves
        of_result, wins, roles, margin = self._results(seats, scores, tuple(played.winners))
        of_offers, offers = self._offers(tuple(map(frozenset, played.offered)))
        parts = of_offers | of_result
        parts["game", "moves"] = (moves, 1)
        parts["game", "choices"] = (played.choices, moves)
        parts["game", "forced"] = (played.forced, moves)
        for rule, total in played.points.items():
            parts["points", "points", rule] = (total, 1)
        for rule, times in played.rule_counts.items():
            parts["rules", "times", rule] = (times, 1)
        leads = self._add_takers(played, wins, roles, offers, parts)
        return Sample(parts, leads, roles, scores, moves, margin)

    def _of_result(
        self, seats: Seats, scores: tuple[int, ...], winners: tuple[int, ...]
    ) -> tuple[Parts, list[int], tuple[str, ...], int]:
        """With each seat's win and role, and the winner's margin."""
        players = len(scores)
        wins = self.wins(winners, players)
        losing = [score for score, win in zip(scores, wins, strict=True) if not win]
        margin = min([abs(scores[seat] - low) for seat in winners for low in losing], default=0)
        parts: Parts = {
            ("game", "score"): (sum(scores), players),
            ("game", "shared_wins"): (int(len(winners) > 1), 1),
            ("game", "no_winner"): (int(not winners), 1),
        }
        if winners:
            parts["game", "winning_score"] = (sum(scores[seat] for seat in winners), len(winners))
            parts["game", "margin"] = (margin, 1)
        roles, groups = _groups(seats)
        for (table, name), own in groups:
            won = min(sum([wins[seat] for seat in own]), WIN)
            fair = won * players if self._is_cooperative else sum(wins) * len(own)
            parts[table, "win_share", name] = (won, WIN)
            parts[table, "fair_share", name] = (fair, WIN * players)
            parts[table, "mean_score", name] = (sum([scores[seat] for seat in own]), len(own))
        for seat, role in enumerate(roles):
            for measure, amount, unit in (("wins", wins[seat], WIN), ("score", scores[seat], 1)):
                total, count = parts.get(("roles", measure, role), (0, 0))
                parts["roles", measure, role] = (total + amount, count + unit)
        return parts, wins, roles, margin

    def _of_offers(self, offered: tuple[frozenset[rulec.Move], ...]) -> tuple[Parts, Counter[Use]]:
        """As if nothing was taken. With how many seats could make each use."""
        offers: Counter[Use] = Counter()
        for moves in offered:
            offers.update(set(chain.from_iterable(map(self.__getitem__, moves))))
        parts: Parts = {}
        for use, count in offers.items():
            offered_key, _, rate_key, _, _ = _card_keys(use)
            parts[offered_key] = (count, 1)
            parts[rate_key] = (0, count)
        return parts, offers

    def _add_takers(
        self,
        played: rulec.Record,
        wins: list[int],
        roles: tuple[str, ...],
        offers: Counter[Use],
        parts: Parts,
    ) -> list[Lead]:
        scores = played.scores
        takers: dict[Use, dict[int, int]] = {}
        for seat, made in enumerate(played.made):
            for move, count in made.items():
                for use in self[move]:
                    times = takers.setdefault(use, {})
                    times[seat] = times.get(seat, 0) + count
        leads: list[Lead] = []
        lead: Lead
        for use, times in takers.items():
            _, taken_key, rate_key, won_key, score_key = _card_keys(use)
            won = scored = most = 0
            for seat, count in times.items():
                won += wins[seat]
                scored += scores[seat]
                if count > most:
                    most, lead = count, (use, (roles[seat],), wins[seat], scores[seat])
                elif count == most and not self._is_cooperative:
                    keenest = tuple(sorted((*lead[1], roles[seat])))
                    lead = (use, keenest, lead[2] + wins[seat], lead[3] + scores[seat])
            count = len(times)
            parts[taken_key] = (count, 1)
            parts[rate_key] = (count, offers[use])
            parts[won_key] = (won, WIN * count)
            parts[score_key] = (scored, count)
            leads.append(lead)
        return leads


@lru_cache(MOST_SIDES)
def measurer_for(table: Dealer) -> Measurer:
    return Measurer(table.described)


@cache
def _card_keys(use: Use) -> tuple[Key, ...]:
    return tuple(("cards", one, *use) for one in CARD_MEASURES)


@lru_cache(1024)
def _groups(seats: Seats) -> tuple[tuple[str, ...], list[tuple[tuple[str, str], list[int]]]]:
    """Each seat's role, and the seats of each seat, bot and deck.

    A role is a bot with a deck against certain others. It says what to expect of a player.
    """
    bots = [bot.spec for bot in seats.bots]
    players = list(zip(bots, seats.decks or [""] * len(bots), strict=True))
    groups: dict[tuple[str, str], list[int]] = {}
    for seat, (bot, deck) in enumerate(players):
        for group in [("seats", str(seat)), ("bots", bot), *[("decks", deck)] * bool(deck)]:
            groups.setdefault(group, []).append(seat)
    return tuple(repr((player, sorted(players))) for player in players), list(groups.items())
