"""Intervals and tests for ratios of sums over games. `docs/balance.md` explains the choices."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple, TypeVar

_K = TypeVar("_K", bound=Hashable)

# The chance that an interval misses, and that a whole report points at something that is only luck.
RISK = 0.05
_Z = NormalDist().inv_cdf(1 - RISK / 2)
_TILTS = [sign * 1.2**power for sign in (-1, 1) for power in range(-40, 16)]


class Estimate(NamedTuple):
    """Nothing is known of the value with no games, or of its interval with too few."""

    value: float | None = None
    interval: tuple[float, float] | None = None

    def scaled(self, factor: float) -> Estimate:
        if self.value is None:
            return self
        interval = self.interval and (self.interval[0] * factor, self.interval[1] * factor)
        return Estimate(self.value * factor, interval)


def student(freedom: int) -> float:
    """The multiple of a standard error that gives an interval. A series is close enough from 5."""
    if freedom < 5:
        return (12.7062, 4.3027, 3.1824, 2.7764)[freedom - 1]
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return _Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def _around(value: float, variance: float, games: int) -> Estimate:
    if games < 2:
        return Estimate(value)
    reach = student(games - 1) * math.sqrt(variance * games / (games - 1))
    return Estimate(value, (value - reach, value + reach))


def paired_share(
    value: float, variance: float, games: int, risk: float = RISK, widest: float = 1
) -> Estimate:
    """Bonett and Price's interval for a difference of paired shares.

    It adds one game that is won only with the change and one that is won only without it, and so
    holds when few games differ, or none. `variance` is that of `value`, without those two.
    """
    total = games + 2
    centre = value * games / total
    squares = variance * games**2 + value**2 * games + 2
    reach = critical_z(1, risk) * math.sqrt(max(0.0, squares - total * centre**2)) / total
    return Estimate(value, (max(-widest, centre - reach), min(widest, centre + reach)))


class Sums(NamedTuple):
    """Sums over games of `x`, `n` and their products. The measure is Σx / Σn."""

    games: int = 0
    x: int = 0
    n: int = 0
    xx: int = 0
    xn: int = 0
    nn: int = 0

    def over(self, games: int) -> Sums:
        """With `n` 1 in each of this many games, those with no `x` too."""
        return Sums(games, self.x, games, self.xx, self.x, games)

    def per(self, count: int) -> Sums:
        """With each `n` this many times as large."""
        return self._replace(n=self.n * count, xn=self.xn * count, nn=self.nn * count**2)

    @property
    def ratio(self) -> Fraction:
        return Fraction(self.x, self.n)

    @property
    def variance(self) -> Fraction:
        """Of the ratio, from how far each game strays from it."""
        ratio = self.ratio
        return (self.xx - 2 * ratio * self.xn + ratio**2 * self.nn) / self.n**2

    def mean(self) -> Estimate:
        if not self.n:
            return Estimate()
        return _around(float(self.ratio), float(self.variance), self.games)

    def share(self) -> Estimate:
        """Wilson's interval, for as many tosses of a coin as would vary this much."""
        if not self.n:
            return Estimate()
        share, variance = float(self.ratio), float(self.variance)
        tosses = share * (1 - share) / variance if variance else self.games
        weight = _Z**2 / tosses
        centre = (share + weight / 2) / (1 + weight)
        reach = math.sqrt(weight * (share * (1 - share) + weight / 4)) / (1 + weight)
        low, high = max(0.0, centre - reach), min(1.0, centre + reach)
        return Estimate(share, (min(low, share), max(high, share)))


class Paired(NamedTuple):
    """Two sides' sums on the same seeds, and those of one side's `x` or `n` times the other's.

    `alike` counts the seeds on which the sides agree.
    """

    games: int
    before: Sums
    after: Sums
    xx: int
    xn: int
    nx: int
    nn: int
    alike: int = 0

    @staticmethod
    def terms(before: tuple[int, int], after: tuple[int, int]) -> tuple[int, ...]:
        """What one seed adds to each sum."""
        (x, n), (y, m) = before, after
        return (
            *(1, x * y, x * m, n * y, n * m),
            *(n > 0, x, n, x * x, x * n, n * n),
            *(m > 0, y, m, y * y, y * m, m * m),
            before == after,
        )

    @classmethod
    def from_terms(cls, sums: Sequence[int]) -> Paired:
        return cls(sums[0], Sums(*sums[5:11]), Sums(*sums[11:17]), *(*sums[1:5], sums[17]))

    def over(self, games: int) -> Paired:
        before, after = self.before.over(games), self.after.over(games)
        alike = self.alike + games - self.games
        return Paired(games, before, after, self.xx, before.x, after.x, games, alike)

    def spread(self) -> tuple[float, float]:
        """The difference of the ratios, and its variance."""
        before, after = self.before, self.after
        old, new = before.ratio, after.ratio
        together = self.xx - new * self.xn - old * self.nx + old * new * self.nn
        variance = before.variance + after.variance - 2 * together / (before.n * after.n)
        return float(new - old), float(variance)

    def difference(self, whole: int | None = None) -> Estimate:
        """Of shares if `whole` is given, which is the ratio of a share of 100%."""
        before, after = self.before, self.after
        if not (before.n and after.n):
            return Estimate()
        value, variance = self.spread()
        games = min(before.games, after.games)
        if whole:
            return paired_share(value / whole, variance / whole**2, games).scaled(whole)
        # As far as games came out alike, a rare difference may not have shown yet. So two games are
        # added that differ as much as games do among themselves, and by one count at least.
        spreads = (2 * math.sqrt(side.variance * side.games) for side in (before, after))
        step = max(*spreads, before.games / before.n, after.games / after.n)
        return _around(
            value, variance + 2 * self.alike / self.games * (step / (games + 2)) ** 2, games
        )

    def z(self) -> float:
        """The spread is taken round 0, so a few like differences prove little: McNemar's test."""
        difference, variance = self.spread()
        return difference / math.sqrt(variance + difference**2 / self.games) if difference else 0.0


def share_z(won: float, expected: float, games: int) -> float:
    """How far wins are from those expected, by the binomial likelihood ratio.

    A game gives between none and one win, so it varies no more than a coin does. Unlike the normal
    approximation, this holds for rare wins and far out in the tails.
    """
    if abs(won - expected) <= 0.5 or not 0 < expected < games:
        return 0.0
    won -= math.copysign(0.5, won - expected)
    lost = games - won
    deviance = won * math.log(won / expected) + lost * math.log(lost / (games - expected))
    return math.copysign(math.sqrt(max(0.0, 2 * deviance)), won - expected)


def deviation_of(counts: Mapping[int, int]) -> float:
    total = sum(counts.values())
    mean = sum(value * n for value, n in counts.items()) / total
    return math.sqrt(sum((value - mean) ** 2 * n for value, n in counts.items()) / total)


def cumulants(counts: Mapping[int, int], unit: float) -> list[float]:
    """log E exp(t (x - mean) / unit) of a histogram, for each of `_TILTS`."""
    total = sum(counts.values())
    mean = sum(value * n for value, n in counts.items()) / total
    found = []
    for tilt in _TILTS:
        powers = [tilt * (value - mean) / unit for value in counts]
        top = max(powers)
        scaled = sum(math.exp(x - top) * n for x, n in zip(powers, counts.values(), strict=True))
        found.append(top + math.log(scaled / total))
    return found


def sum_z(excess: float, draws: Sequence[tuple[float, Sequence[float]]]) -> float:
    """How surprising a sum is, this far above its mean: Chernoff's bound, as a z.

    `draws` has how many terms come from each distribution, and its `cumulants`. The bound holds for
    scores of any shape, such as mostly 0 and now and then 100.
    """
    surprise = max(
        tilt * excess - sum(count * spread[place] for count, spread in draws)
        for place, tilt in enumerate(_TILTS)
    )
    if surprise < 2:
        return 0.0
    return math.copysign(math.sqrt(2 * surprise - math.log(4 * math.pi * surprise)), excess)


def critical_z(tests: int, risk: float) -> float:
    return -NormalDist().inv_cdf(risk / (2 * tests))


def beyond_chance(*families: Mapping[_K, float]) -> set[_K]:
    """The tests whose z passes Holm's method. The families share `RISK` equally.

    So a few main questions are not drowned by hundreds of cards.
    """
    asked = [family for family in families if family]
    passed = set()
    for family in asked:
        for rank, (key, z) in enumerate(sorted(family.items(), key=lambda test: -abs(test[1]))):
            if abs(z) <= critical_z(len(family) - rank, RISK / len(asked)):
                break
            passed.add(key)
    return passed
