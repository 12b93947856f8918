"""`greedy`: the move that does best in a few short playouts."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from random import Random

import rulec
from rulec.bots.rollouts import Imagination, MoveResults, wander, worth_trying

_MOST_MOVES_TRIED = 50
_MOST_AMOUNTS_TRIED = 20
_MOVES_AHEAD_A_PLAYER = 4


class Greedy:
    """Looks a few moves ahead, and on to the end if nobody has scored by then."""

    def __init__(self, playouts: int, seed: int) -> None:
        self._playouts = playouts
        self._mind = Imagination(seed)

    def choose(self, game: rulec.Game, seat: int, among: Sequence[rulec.Move] = ()) -> rulec.Move:
        moves, mind = among or worth_trying(game, seat, _MOST_AMOUNTS_TRIED), self._mind
        if len(moves) == 1:
            return moves[0]
        records = {move: MoveResults() for move in mind.shuffled(moves)[:_MOST_MOVES_TRIED]}
        for _ in range(self._playouts):
            world = mind.world(game, seat)
            for move, record in records.items():
                trial = world.game.clone()
                end: rulec.Game | rulec.Finish = trial
                with suppress(rulec.RuleFailure):
                    trial.play(seat, move)
                    wander(trial, _MOVES_AHEAD_A_PLAYER * game.players, Random(world.seed).random)
                    if trial.scores == world.game.scores:
                        end = mind.finish(trial, world.seed)
                mind.credit(end, [(seat, record)])
        worth = mind.judge()
        return max(records, key=lambda move: worth(records[move]))
