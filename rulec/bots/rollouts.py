"""What the search bots share: imagined games, and what their results are worth."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

import rulec
from rulec_interpreter.game.playouts import playouts
from rulec_interpreter.runtime.shortlists import some_places

_T = TypeVar("_T")

# Less than 1, so that a shared score is worth raising in a co-operative game.
_RIVALRY = 0.8
# A lead of this many standard deviations is worth as much as a win.
_DEVIATIONS_A_WIN = 2
_MOVES_AFTER_A_FAILURE = 200


def pick(items: Sequence[_T], random: Callable[[], float]) -> _T:
    """Unlike `Random.choice`, this is promised to be the same in every version of Python."""
    return items[int(random() * len(items))]


def worth_trying(game: rulec.Game, seat: int, most: int) -> Sequence[rulec.Move]:
    """The legal moves, with at most so many amounts for each action, lest they crowd out a fold."""
    moves = game.shortlist(seat, most)
    if len(moves) <= most:
        return moves
    amounts: dict[str, list[int]] = {}
    for index, move in enumerate(moves):
        if len(move.args) == 1 and type(move.args[0]) is int:
            amounts.setdefault(move.action, []).append(index)
    dropped = {one for run in amounts.values() for one in run}
    dropped -= {run[place] for run in amounts.values() for place in some_places(len(run), most)}
    return [move for index, move in enumerate(moves) if index not in dropped]


def random_move(game: rulec.Game, seat: int, random: Callable[[], float]) -> rulec.Move:
    moves = game.moves(seat)
    if seat == rulec.CHANCE:
        return pick([move for move in moves for _ in range(move.weight)], random)
    return pick(moves, random)


def wander(game: rulec.Game, moves: int, random: Callable[[], float]) -> None:
    for _ in range(moves):
        if game.over:
            return
        seat = pick(game.waiting, random)
        game.play(seat, random_move(game, seat, random))


class World(NamedTuple):
    """One guess at all that is hidden. Moves that are compared are tried in the same worlds."""

    game: rulec.Game
    seed: int


class MoveResults:
    """How a move has turned out for whoever made it."""

    __slots__ = ("lead", "tries", "wins")

    def __init__(self) -> None:
        self.tries = 0
        self.wins = self.lead = 0.0


class Imagination:
    """One bot's luck, and what it has learnt of the game's scores.

    Wins alone tell little in a few playouts, so a lead in points counts too. Its scale, and
    whether high or low scores win, are learnt from the playouts.
    """

    def __init__(self, seed: int) -> None:
        self.random = Random(seed).random
        self._has_failed = False
        self._winners_ahead = 0.0
        self._count = 0
        self._sum = self._squares = 0.0

    def shuffled(self, moves: Sequence[rulec.Move]) -> list[rulec.Move]:
        return sorted(moves, key=lambda _: self.random())

    def world(self, game: rulec.Game, seat: int) -> World:
        seed = int(self.random() * 2**53)
        return World(game.resample(seat, seed, trace=False), seed)

    def finish(self, game: rulec.Game, seed: int) -> rulec.Game | rulec.Finish:
        """How it might end. A game whose rules fail is judged as it stands."""
        try:
            if self._has_failed:
                # It may be one that random moves never end, which takes long to find out.
                wander(game, _MOVES_AFTER_A_FAILURE, self.random)
            elif not game.over:
                return playouts(game, 1, seed, is_thrifty=True)[0]
        except rulec.RuleFailure:
            self._has_failed = True
        return game

    def credit(
        self, game: rulec.Game | rulec.Finish, made: Sequence[tuple[int, MoveResults]]
    ) -> None:
        """Enter the result for each seat and move. The first is the bot's own."""
        scores, winners = game.scores, game.winners
        for seat in winners:
            self._winners_ahead += scores[seat] * len(scores) - sum(scores)
        rivals = len(scores) - 1 or 1
        leads = [own - _RIVALRY * (sum(scores) - own) / rivals for own in scores]
        for seat, record in made:
            record.tries += 1
            record.lead += leads[seat]
            if isinstance(game, rulec.Game) and not game.over:
                record.wins += 1 / len(scores)
            elif seat in winners:
                record.wins += 1 / len(winners)
        own = leads[made[0][0]]
        self._count += 1
        self._sum += own
        self._squares += own * own

    def judge(self) -> Callable[[MoveResults], float]:
        """What a tried move is worth, by all that is known so far."""
        count = self._count or 1
        variance = self._squares / count - (self._sum / count) ** 2
        weight = 1 / (_DEVIATIONS_A_WIN * math.sqrt(variance)) if variance > 1e-9 else 0.0
        if self._winners_ahead < 0:
            weight = -weight
        return lambda record: (record.wins + weight * record.lead) / record.tries
