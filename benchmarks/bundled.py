"""Figures for every bundled ruleset, each with four players or as near as it allows."""

from __future__ import annotations

import gc
import random
import tracemalloc
from collections.abc import Iterator

import rulec
from benchmarks.playing import advance, finish, finish_viewing, moves_alone, whole_games
from benchmarks.report import Ratio, microseconds
from benchmarks.timing import Timer
from rulec.api.folder import bundled
from rulec.testing.inside import without_invariants

GAMES_IN_MEMORY = 20


def rulesets() -> Iterator[tuple[rulec.Ruleset, int]]:
    for name in sorted(bundled()):
        ruleset = without_invariants(rulec.load(name))
        yield ruleset, min(ruleset.players, key=lambda players: abs(players - 4))


def playout(timer: Timer) -> Iterator[Ratio]:
    """`playout` against the Python loop."""
    for ruleset, players in rulesets():
        inside, looped = timer.rates(
            moves_alone(ruleset, players=players, playout=True),
            moves_alone(ruleset, players=players),
        )
        work = f"{ruleset.name}: playout's speed / the loop's"
        yield Ratio(work, inside / looped, microseconds(inside, looped, "move"), at_least=1.3)


def traced(timer: Timer) -> Iterator[Ratio]:
    """Traced against untraced, without invariants."""
    for ruleset, players in rulesets():
        plain, tracing, viewing = timer.rates(
            *(
                whole_games(ruleset, players=players, count_moves=True, trace=trace, loop=loop)
                for trace, loop in [(False, finish), (True, finish), (True, finish_viewing)]
            )
        )
        work = f"{ruleset.name}: time traced / untraced"
        yield Ratio(work, plain / tracing, microseconds(tracing, plain, "move"), at_most=5)
        work = "  with a view read at every move"
        yield Ratio(work, plain / viewing, microseconds(viewing, plain, "move"))


def duel(timer: Timer) -> Iterator[Ratio]:
    """A move among cards that live, against one in the Nightmare TCG."""
    living, plain = timer.rates(
        *(
            moves_alone(without_invariants(rulec.load(name)), players=2)
            for name in ("duel", "nightmare_tcg")
        )
    )
    work = "duel: time for a move / nightmare_tcg's"
    yield Ratio(work, plain / living, microseconds(living, plain, "move"), at_most=2)


def games(timer: Timer) -> Iterator[str]:
    """Games a second and memory a game."""
    yield ""
    yield (
        f"{'Ruleset':<24}{'Players':>8}{'Moves':>8}"
        f"{'Games/s':>10}{'traced':>10}{'kB a game':>11}{'traced':>10}"
    )
    for ruleset, players in rulesets():
        choose = random.Random(0).choice
        lengths = [
            finish(ruleset.start(players=players, seed=seed, trace=False), choose)
            for seed in range(GAMES_IN_MEMORY)
        ]
        plain, tracing = timer.rates(
            whole_games(ruleset, players=players), whole_games(ruleset, players=players, trace=True)
        )
        small, large = (_kilobytes(ruleset, players, lengths, trace) for trace in (False, True))
        yield (
            f"{ruleset.name:<24}{players:>8}{sum(lengths) / len(lengths):>8,.0f}"
            f"{plain:>10,.0f}{tracing:>10,.0f}{small:>11,.1f}{large:>10,.1f}"
        )


def _kilobytes(ruleset: rulec.Ruleset, players: int, lengths: list[int], trace: bool) -> float:
    """What one more game holds half-way through, apart from what all games share."""

    def half_played() -> list[rulec.Game]:
        choose = random.Random(0).choice
        return [
            advance(ruleset.start(players=players, seed=seed, trace=trace), length // 2, choose)
            for seed, length in enumerate(lengths)
        ]

    half_played()  # Fills the shared caches.
    tracemalloc.start()
    try:
        kept = half_played()
        gc.collect()
        return tracemalloc.get_traced_memory()[0] / len(kept) / 1000
    finally:
        tracemalloc.stop()
