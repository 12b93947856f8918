"""`expert`: tries the moves that `learned` likes in imagined games, until one is plainly best."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

import rulec
from rulec.bots.learned import Schooled
from rulec.bots.learning.foresight import trials
from rulec.bots.learning.policy import Mind
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.program.runner import Runner
from rulec_interpreter.runtime.driver import next_luck
from rulec_interpreter.runtime.state import State

# See `Eye.work`. The first is for one choice, at the usual effort.
_WORK, _WORK_A_WORLD = 250_000, 20_000
# Only the last few choices of a game can see its end, so they can have this many times more.
_AT_THE_END = 10
_WORLDS_A_ROUND = 4
# A move is tried unless its score is this far below the best, and it is among so many.
_WIDEST_GAP, _MOST_RIVALS = 3.0, 8
# In standard errors: what a point of score counts for, and how far behind a move is dropped.
_TRUST, _HOPELESS = 0.4, 2.0
# A move is also dropped if it could gain no more than this much of a win.
_TRIFLE = 0.02


class Expert(Schooled):
    def __init__(self, ruleset: rulec.Ruleset, effort: int, seed: int) -> None:
        super().__init__(ruleset, min(effort, 100), seed)
        self._work = _WORK * effort // 100

    def _best(
        self, game: rulec.Game, seat: int, moves: Sequence[rulec.Move], mind: Mind
    ) -> rulec.Move:
        scores = self._scores(game, seat, moves, mind)
        ranked = sorted(range(len(moves)), key=lambda index: -scores[index])[:_MOST_RIVALS]
        rivals = [one for one in ranked if scores[one] >= scores[ranked[0]] - _WIDEST_GAP]
        results: dict[int, list[float]] = {one: [] for one in rivals}
        left = float(self._work)
        while len(rivals) > 1 and left > 0:
            worlds = [self._world(game, seat) for _ in range(_WORLDS_A_ROUND)]
            setup = game._setup.components.setup(Tracing.OFF)
            runner = setup.runner((trials, self._effort), partial(Runner, setup, [trials], [mind]))
            found = runner.run_thriftily(trials, worlds, seat, [moves[i] for i in rivals], mind)
            work = found.work + _WORK_A_WORLD * len(worlds)
            left -= work / _AT_THE_END if 2 * found.ended > len(found.results) else work
            for place, one in enumerate(rivals):
                results[one] += found.results[place :: len(rivals)]
            rivals = _still_in(rivals, results, scores)
        return moves[rivals[0]]

    def _world(self, game: rulec.Game, seat: int) -> State:
        self._luck = next_luck(self._luck)
        return game.resample(seat, self._luck, trace=False)


def _still_in(rivals: list[int], results: dict[int, list[float]], scores: list[float]) -> list[int]:
    """Best first. All have met the same worlds, so only the differences in each are in doubt."""
    count = len(results[rivals[0]])
    means = {one: math.fsum(results[one]) / count for one in rivals}

    def error(one: int, other: int) -> float:
        gap = means[one] - means[other]
        strays = [a - b - gap for a, b in zip(results[one], results[other], strict=True)]
        return math.sqrt(math.fsum(stray * stray for stray in strays) / (count - 1) / count)

    usual = math.fsum(error(rivals[0], one) for one in rivals[1:]) / (len(rivals) - 1)
    worth = {one: means[one] + _TRUST * usual * scores[one] for one in rivals}
    best, *others = sorted(rivals, key=lambda one: -worth[one])
    # Few worlds tell the error badly.
    margin = _HOPELESS * (1 + _WORLDS_A_ROUND / count)
    return [best] + [
        one for one in others if worth[best] - worth[one] < margin * error(best, one) - _TRIFLE
    ]
