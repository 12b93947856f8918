"""What a card causes, from the sums of its trials."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from rulec.lab.measures import WIN
from rulec.lab.statistics import Paired, Sums, paired_share
from rulec.lab.tally import Tally


class Effect(NamedTuple):
    """A difference in win share, from trials in so many games."""

    value: float
    variance: float
    games: int
    trials: int

    @classmethod
    def of(cls, sums: Sums) -> Effect:
        if not sums.n:
            return UNKNOWN
        return cls(float(sums.ratio), float(sums.variance), sums.games, sums.n // WIN)

    @classmethod
    def between(cls, paired: Paired) -> Effect:
        """The later side's, less the earlier's if that was tried."""
        before, after = paired.before, paired.after
        if not (before.n and after.n):
            return cls.of(after)
        return cls(*paired.spread(), min(before.games, after.games), after.n // WIN)

    def interval(self, risk: float, widest: float = 1) -> tuple[float, float]:
        if not self.trials:
            return -widest, widest
        low, high = paired_share(self.value, self.variance, self.games, risk, widest).interval or (
            0,
            0,
        )
        return min(low, self.value), max(high, self.value)

    def as_json(self, risk: float, widest: float = 1) -> dict[str, Any]:
        interval = list(self.interval(risk, widest))
        return {"effect": self.value, "effect_interval": interval, "trials": self.trials}


NOTHING_SHOWS = (
    "No experiment changed who won. Either the cards make no difference, or the bots win every "
    "game or none, and then nothing can show: try other --bots."
)
UNKNOWN = Effect(0.0, 0.0, 0, 0)


def results_differed(tallies: Sequence[Tally]) -> bool:
    return any(
        tally.of("trials", "effect", *subject).xx
        for tally in tallies
        for subject in tally.subjects("trials", "effect")
    )


def spoilt(tallies: Sequence[Tally]) -> list[dict[str, Any]]:
    """The experiments that failed or never ended, by their place."""
    return [
        {"times": cause.games, "seed": cause.first.seed, "message": cause.first.message}
        for tally in tallies
        for cause in tally.spoilt.values()
    ]
