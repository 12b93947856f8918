"""`learned`: plays as its practice has taught it, with no search."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

import rulec
from rulec.bots.learning.policy import Mind, by_policy, pick, scores_of, worth_weighing
from rulec.bots.learning.training import mind_for
from rulec.bots.rollouts import random_move
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime.driver import first_luck, next_luck
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.matches import Player


class Schooled:
    """A bot that has practised."""

    def __init__(self, ruleset: rulec.Ruleset, effort: int, seed: int) -> None:
        self._ruleset, self._effort = ruleset, effort
        self._luck = first_luck(seed)

    def choose(self, game: rulec.Game, seat: int, among: Sequence[rulec.Move] = ()) -> rulec.Move:
        mind = self._mind(game._setup)
        self._luck = next_luck(self._luck)
        if seat == rulec.CHANCE:
            return random_move(game, seat, Random(self._luck).random)
        moves = among or worth_weighing(game, game.moves(seat))
        return moves[0] if len(moves) == 1 else self._best(game, seat, moves, mind)

    def _best(
        self, game: rulec.Game, seat: int, moves: Sequence[rulec.Move], mind: Mind
    ) -> rulec.Move:
        return moves[pick(self._scores(game, seat, moves, mind), self._luck)]

    def _scores(
        self, game: rulec.Game, seat: int, moves: Sequence[rulec.Move], mind: Mind
    ) -> list[float]:
        try:
            return scores_of(game, int(seat), game.moves(seat), moves, mind)
        except Fault as fault:
            raise game._setup.explained(fault) from None

    def _mind(self, setup: Setup) -> Mind:
        parts = setup.components
        return parts.setup(Tracing.OFF).runner(
            (Mind, self._effort), lambda: mind_for(self._ruleset, parts, self._effort)
        )


class Learned(Schooled):
    def player(self, setup: Setup) -> Player:
        return Player(by_policy, self._mind(setup))
