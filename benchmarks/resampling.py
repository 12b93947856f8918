"""What it costs a search to draw its worlds by what play has shown."""

from __future__ import annotations

import random
from collections.abc import Iterator

import rulec
from benchmarks.playing import advance
from benchmarks.report import Ratio, microseconds
from benchmarks.timing import Clock, Side, Timer

# The passes take 12 moves, and the tricks 52.
MOVES = (24, 38, 52)
SAMPLES = 100


def _resampling(ruleset: rulec.Ruleset, trace: bool, infer: bool) -> Side:
    """A hundred from each position, as `mcts:100` takes. Preparing the position is timed too."""

    def side(repeats: int, clock: Clock) -> int:
        for seed in range(repeats):
            game, choose = ruleset.start(seed=seed), random.Random(seed).choice
            for moves in MOVES:
                advance(game, moves - len(game.history), choose)
                with clock:
                    for sample in range(SAMPLES):
                        game.resample(0, sample, trace, infer)
        return repeats * len(MOVES) * SAMPLES

    return side


def inference(timer: Timer) -> Iterator[Ratio]:
    """A Hearts resample with `infer=True`, against a plain one."""
    hearts = rulec.load("hearts")
    for trace in (True, False):
        wise, plain = timer.rates(*(_resampling(hearts, trace, infer) for infer in (True, False)))
        work = f"hearts, {'' if trace else 'un'}traced: time with inference / without"
        yield Ratio(work, plain / wise, microseconds(wise, plain, "resample"), at_most=10)
