"""What a front end pays to learn what a move did."""

from __future__ import annotations

import random
from collections.abc import Iterator

import rulec
from benchmarks.bundled import rulesets
from benchmarks.playing import advance
from benchmarks.report import Ratio, microseconds
from benchmarks.timing import Clock, Side, Timer

# So many games go in step, as reading the clock takes longer than reading one game's changes.
GAMES_IN_STEP = 6


def _reading(
    ruleset: rulec.Ruleset, players: int, is_view: bool, first: int = 0, most: int = 300
) -> Side:
    """The first seat reads after every move. Only that is timed, and not its first reading."""

    def side(repeats: int, clock: Clock) -> int:
        choose, reads = random.Random(0).choice, 0
        for batch in range(repeats):
            seeds = range(batch * GAMES_IN_STEP, (batch + 1) * GAMES_IN_STEP)
            games = [advance(ruleset.start(players, seed), first, choose) for seed in seeds]
            read = {game: len(game.view(0) if is_view else game.changes(0)) for game in games}
            for _ in range(most):
                if not (games := [advance(game, 1, choose) for game in games if not game.over]):
                    break
                with clock:
                    if is_view:
                        for game in games:
                            game.view(0)
                    else:
                        for game in games:
                            read[game] += len(game.changes(0, read[game]))
                reads += len(games)
        return reads

    return side


def changes(timer: Timer) -> Iterator[Ratio]:
    """Reading a move's changes, against reading the view."""
    for ruleset, players in rulesets():
        patches, views = timer.rates(*(_reading(ruleset, players, one) for one in (False, True)))
        work = f"{ruleset.name}: time for changes / view"
        yield Ratio(work, views / patches, microseconds(patches, views, "move"), at_most=0.33)
