"""Deals classes of alike things to groups of places that each take only some, evenly.

Where there are few enough ways to go on, it counts them, and so never comes to a dead end.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from math import comb, lgamma, log, prod
from typing import NamedTuple, TypeAlias

Luck: TypeAlias = Callable[[], float]

_MOST_STATES_COUNTED, _MOST_TOKENS_COUNTED = 20_000, 200


class _Step(NamedTuple):
    """`ways` weighs all that can follow. The others have an item for each class to draw from."""

    ways: float
    totals: list[float]
    logs: list[float]


class Table:
    """`fits` has, for each group, how well each class suits it. The last takes what is left."""

    def __init__(
        self, fits: tuple[tuple[float, ...], ...], sizes: tuple[int, ...], counts: tuple[int, ...]
    ) -> None:
        self._last = fits[-1]
        self._fits = [row for row, size in zip(fits[:-1], sizes, strict=False) for _ in range(size)]
        drawn = len(self._fits)
        states = min(prod(count + 1 for count in counts), comb(len(counts) + drawn, drawn))
        self._looks_ahead = states <= _MOST_STATES_COUNTED and drawn <= _MOST_TOKENS_COUNTED
        self._steps: dict[tuple[int, ...], _Step] = {}

    def _ways(self, at: int, counts: tuple[int, ...]) -> float:
        if at == len(self._fits):
            return float(all(fit or not n for fit, n in zip(self._last, counts, strict=True)))
        return self._step(at, counts).ways if self._looks_ahead else 1.0

    def _step(self, at: int, counts: tuple[int, ...]) -> _Step:
        if step := self._steps.get(counts):
            return step
        each = [
            fit * self._ways(at + 1, _less(counts, kind)) if fit and counts[kind] else 0.0
            for kind, fit in enumerate(self._fits[at])
        ]
        totals = list(accumulate(one * count for one, count in zip(each, counts, strict=True)))
        logs = [log(totals[-1] / one) if one else 0.0 for one in each]
        step = _Step(totals[-1] / sum(counts), totals, logs)
        if self._looks_ahead:
            self._steps[counts] = step
        return step

    def deal(self, classes: list[list[int]], luck: Luck) -> tuple[list[int], float] | None:
        """The inputs in the order of the outputs, and the logarithm of this deal's weight."""
        counts, dealt, weight = tuple(map(len, classes)), [], 0.0
        for at in range(len(self._fits)):
            ways, totals, logs = self._step(at, counts)
            if not ways:
                return None
            kind = bisect_right(totals, luck() * totals[-1])
            dealt.append(classes[kind].pop(int(luck() * counts[kind])))
            counts, weight = _less(counts, kind), weight + logs[kind]
        if not self._ways(len(self._fits), counts):
            return None
        rest = sorted([token for tokens in classes for token in tokens], key=lambda _: luck())
        return dealt + rest, weight + lgamma(len(rest) + 1)


def _less(counts: tuple[int, ...], kind: int) -> tuple[int, ...]:
    return (*counts[:kind], counts[kind] - 1, *counts[kind + 1 :])
