"""Plays a game on from one point twice, with the same luck: with a card, and without it.

Whether a point is tried is decided by a toss of its own. Picking one of a game's points would
favour the games in which few follow, and those are not typical: a winner often ends the game.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from attrs import frozen

import rulec
from rulec.lab.batches import Batch
from rulec.lab.measures import WIN, measurer_for
from rulec.lab.playing import Mishap, Turn, watched
from rulec.lab.recipes import Dealer, Recipe, table_for
from rulec.lab.survey import Way
from rulec.lab.tally import Tally

# It bounds the work for a card that is on offer far more often than the survey found.
_MOST_TRIALS_A_GAME = 12

CARD, PEERS = "card", "peers"


@frozen
class Experiments:
    """On some `sides`, tries each card about `trials` times a game, if it comes up as often.

    With a `focus`, the other cards are its peers, and share as many trials among them.
    With a `rival`, each game is also played against that recipe's bots.
    """

    ways: Mapping[str, Way]
    trials: float = 1
    focus: str | None = None
    rival: Recipe | None = None
    sides: frozenset[int] = frozenset([0])

    def __call__(self, recipes: tuple[Recipe, ...], seeds: range) -> Batch:
        sides, mishaps = [Tally() for _ in recipes], []
        for seed in seeds:
            for side in sorted(self.sides):
                table, tally = table_for(recipes[side]), sides[side]
                if isinstance(played := watched(table, seed), Mishap):
                    mishaps.append((side, played))
                else:
                    self._add(_Trials(table, seed, *played, tally), tally)
        for tally in sides:
            tally.settle()
        return Batch(sides, [], mishaps)

    def _add(self, trials: _Trials, tally: Tally) -> None:
        tally.finished += 1
        peers = (len(self.ways) - 1 or 1) if self.focus else 1
        chances = {
            card: self.trials / (1 if card == self.focus else peers) / (way.times or 1e-9)
            for card, way in self.ways.items()
        }
        sums: dict[str, tuple[int, int]] = {}
        for card, gain in trials.run(self.ways, chances):
            subject = card if not self.focus else CARD if card == self.focus else PEERS
            gained, tried = sums.get(subject, (0, 0))
            sums[subject] = gained + gain, tried + WIN
        for subject, part in sums.items():
            tally.count(("trials", "effect", subject), *part)
        if self.focus:
            tally.count_pair(sums.get(PEERS, (0, 0)), sums.get(CARD, (0, 0)))
        if self.rival and (lead := trials.lead_over(table_for(self.rival))) is not None:
            tally.count(("trials", "lead"), lead, WIN)


class _Trials:
    """Those of one game."""

    def __init__(
        self, table: Dealer, seed: int, turns: Sequence[Turn], game: rulec.Game, tally: Tally
    ) -> None:
        self._table, self._seed, self._turns, self._game = table, seed, turns, game
        self._tally = tally
        self._entrants = table.seating.of(seed).bots
        self._uses = measurer_for(table)
        self._results: dict[tuple[int, str | None], list[int] | None] = {}

    def run(
        self, ways: Mapping[str, Way], chances: Mapping[str, float]
    ) -> Iterator[tuple[str, int]]:
        """Each trial's card, and what its seat gained by it, in parts of a `WIN`."""
        toss, tried = Random(f"trials {self._seed}").random, Counter[str]()

        def is_tried(card: str, luck: float) -> bool:
            if luck >= chances[card] or tried[card] == _MOST_TRIALS_A_GAME:
                return False
            tried[card] += 1
            return True

        if any(not way.actions for way in ways.values()):
            for draw in self._game.draws:
                way = ways.get(draw.card)
                if way and not way.actions and is_tried(draw.card, toss()):
                    yield from self._gain(draw.card, draw.seat, *self._dealt(draw))
        for point, (before, seat, _) in enumerate(self._turns):
            # One toss for all the cards of a point, which then share their other move's game.
            moves, luck = before.shortlist(seat), toss()
            taking: dict[str, list[rulec.Move]] = {}
            for move in moves:
                for card, action in self._uses[move]:
                    if card in ways and action in ways[card].actions:
                        taking.setdefault(card, []).append(move)
            for card, own in taking.items():
                if len(own) < len(moves) and is_tried(card, luck):
                    others = [move for move in moves if move not in own]
                    yield from self._gain(
                        card, seat, self._best(point, own), self._best(point, others)
                    )

    def lead_over(self, rival: Dealer) -> int | None:
        """What one seat gains by its bot, in a game of the rival's bots."""
        theirs = rival.seating.of(self._seed).bots
        seat = int(Random(f"seat {self._seed}").random() * len(theirs))
        mixed = (*theirs[:seat], self._entrants[seat], *theirs[seat + 1 :])
        ours, usual = (
            self._wins(rival.autoplay(bots).finish(self._position(0), self._seed))
            for bots in (mixed, theirs)
        )
        return ours[seat] - usual[seat] if ours and usual else None

    @staticmethod
    def _gain(
        card: str, seat: int, having: list[int] | None, lacking: list[int] | None
    ) -> list[tuple[str, int]]:
        return [(card, having[seat] - lacking[seat])] if having and lacking else []

    def _position(self, moves: int) -> rulec.Game:
        return self._turns[moves].before if moves < len(self._turns) else self._game

    def _dealt(self, draw: rulec.Draw) -> tuple[list[int] | None, list[int] | None]:
        point = draw.moves
        try:
            other = self._position(max(point - 1, 0)).redrawn(draw)
        except rulec.RuleFailure as failure:
            return None, self._wins(rulec.Record(False, error=failure))
        if other is None:
            return None, None
        if (point, None) not in self._results:
            self._results[point, None] = self._finish(self._position(point), point)
        return self._results[point, None], self._finish(other, point)

    def _best(self, point: int, moves: Sequence[rulec.Move]) -> list[int] | None:
        """The result of the bot's best among some moves."""
        before, seat, move = self._turns[point]
        try:
            if move not in moves:
                bot = self._entrants[seat].make(self._table.ruleset, self._luck(point))
                move = bot.choose(before, seat, moves) if moves[1:] else moves[0]
            if move in moves and (point, move) not in self._results:
                game = before.clone()
                game.play(seat, move)
                self._results[point, move] = self._finish(game, point + 1)
        except rulec.Error as failure:
            return self._wins(rulec.Record(False, error=failure))
        return self._results[point, move] if move in moves else None

    def _luck(self, point: int) -> int:
        return (self._seed * 1_000_003 + point) % 2**53

    def _finish(self, game: rulec.Game, point: int) -> list[int] | None:
        return self._wins(self._table.autoplay(self._entrants).finish(game, self._luck(point)))

    def _wins(self, record: rulec.Record) -> list[int] | None:
        if record.over:
            return self._uses.wins(record.winners, self._game.players)
        self._tally.add_spoilt(Mishap.of(record, self._seed, self._table))
        return None
