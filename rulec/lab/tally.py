"""Adds games up. Sums are whole numbers, so they do not depend on the order of adding."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from operator import add
from typing import Any, TypeVar

from attrs import Factory, define

from rulec.lab.measures import FOR_EVERY_GAME, Key, Sample, Use
from rulec.lab.playing import Mishap
from rulec.lab.statistics import Paired, Sums

_K = TypeVar("_K", bound=Hashable)

# Counting equal parts before multiplying them out is several times quicker.
_MOST_PENDING = 50_000
_MOST_CAUSES = 20
_ABSENT = (0, 0)
_PAIR = ("trials", "pair")


def _add(sums: dict[_K, list[int]], key: _K, more: Sequence[int]) -> None:
    sums[key] = list(map(add, sums[key], more)) if key in sums else list(more)


def _merge(sums: dict[_K, list[int]], more: Mapping[_K, list[int]]) -> None:
    for key, values in more.items():
        _add(sums, key, values)


def _rounded(number: int) -> int:
    """To three figures, which bounds the size of a histogram."""
    return number if -1000 < number < 1000 else round(number, 3 - len(str(abs(number))))


@define
class Cause:
    """The first game that went wrong at one place, and how many did."""

    first: Mishap
    games: int = 0


@define
class Tally:
    """One side's games. `records` has the value and the seed of the most extreme of each kind.

    `spoilt` has the experiments that gave no result, by their place.
    """

    finished: int = 0
    mishaps: Counter[str] = Factory(Counter)
    causes: dict[str, Cause] = Factory(dict)
    sums: dict[Key, list[int]] = Factory(dict)
    leads: dict[tuple[Use, tuple[str, ...]], list[int]] = Factory(dict)
    spreads: Counter[tuple[str, int]] = Factory(Counter)
    records: dict[str, tuple[int, int]] = Factory(dict)
    spoilt: dict[str, Cause] = Factory(dict)
    _pending: Counter[tuple[Key, tuple[int, int]]] = Factory(Counter)
    # How many games had these roles, scores, moves and margin, and the first one's seed.
    _outcomes: dict[tuple[Any, ...], list[int]] = Factory(dict)

    @property
    def games(self) -> int:
        return self.finished + self.mishaps.total()

    def add(self, seed: int, sample: Sample) -> None:
        self.finished += 1
        self._pending.update(sample.parts.items())
        for use, roles, wins, score in sample.leads:
            sums = self.leads.get((use, roles)) or self.leads.setdefault((use, roles), [0] * 3)
            sums[0] += 1
            sums[1] += wins
            sums[2] += score
        has_margin = ("game", "margin") in sample.parts
        outcome = sample.roles, sample.scores, sample.moves, sample.margin if has_margin else None
        if outcome in self._outcomes:
            self._outcomes[outcome][0] += 1
        else:
            self._outcomes[outcome] = [1, seed]
        if len(self._pending) + len(self._outcomes) > _MOST_PENDING:
            self.settle()

    def count(self, key: Key, x: int, n: int) -> None:
        """One game's part of a measure."""
        self._pending[key, (x, n)] += 1

    def count_pair(self, before: tuple[int, int], after: tuple[int, int]) -> None:
        """One game's parts of the two measures that `pair` sets against each other."""
        _add(self.sums, _PAIR, Paired.terms(before, after))

    def pair(self) -> Paired:
        return Paired.from_terms(self.sums.get(_PAIR) or Paired.terms(_ABSENT, _ABSENT))

    def _record(self, kind: str, value: int, seed: int) -> None:
        if kind not in self.records or value > self.records[kind][0]:
            self.records[kind] = (value, seed)

    def add_mishap(self, mishap: Mishap) -> None:
        self.mishaps[mishap.kind] += 1
        if mishap.place in self.causes or len(self.causes) < _MOST_CAUSES:
            self.causes.setdefault(mishap.place, Cause(mishap)).games += 1

    def add_spoilt(self, mishap: Mishap, times: int = 1) -> None:
        self.spoilt.setdefault(mishap.place, Cause(mishap)).games += times

    def settle(self) -> None:
        """Call this before reading the tally."""
        for (key, (x, n)), games in self._pending.items():
            sums = self.sums.get(key) or self.sums.setdefault(key, [0] * 6)
            sums[0] += games
            sums[1] += games * x
            sums[2] += games * n
            sums[3] += games * x * x
            sums[4] += games * x * n
            sums[5] += games * n * n
        self._pending.clear()
        for (roles, scores, moves, margin), (games, seed) in self._outcomes.items():
            for role, score in zip(roles, map(_rounded, scores), strict=True):
                self.spreads["score", score] += games
                self.spreads[role, score] += games
            self.spreads["moves", _rounded(moves)] += games
            if margin is not None:
                self.spreads["margin", _rounded(margin)] += games
            self._record("longest", moves, seed)
            self._record("shortest", -moves, seed)
            self._record("highest_score", max(scores), seed)
            self._record("lowest_score", -min(scores), seed)
            self._record("widest_margin", margin or 0, seed)
        self._outcomes.clear()

    def merge(self, later: Tally) -> None:
        """Its mishaps are added one by one, by whoever saves them."""
        self.finished += later.finished
        _merge(self.sums, later.sums)
        _merge(self.leads, later.leads)
        self.spreads.update(later.spreads)
        for cause in later.spoilt.values():
            self.add_spoilt(cause.first, cause.games)
        for kind, (value, seed) in later.records.items():
            self._record(kind, value, seed)

    def of(self, *key: str) -> Sums:
        sums = Sums(*self.sums.get(key, ()))
        return sums.over(self.finished) if key[1] in FOR_EVERY_GAME else sums

    def spread(self, of: str) -> dict[int, int]:
        """How often each value came, of `score`, `margin`, `moves` or a role's score."""
        return dict(sorted((value, n) for (kind, value), n in self.spreads.items() if kind == of))

    def subjects(self, table: str, measure: str) -> list[tuple[str, ...]]:
        return sorted(key[2:] for key in self.sums if key[:2] == (table, measure))


@define
class PairTally:
    """The seeds that both of two sides finished."""

    pairs: int = 0
    identical: int = 0
    sums: dict[Key, list[int]] = Factory(dict)
    _pending: Counter[tuple[Key, tuple[int, int], tuple[int, int]]] = Factory(Counter)

    def add(self, before: Sample, after: Sample) -> None:
        old, new = before.parts, after.parts
        self.pairs += 1
        self.identical += old == new
        keys = old.keys() | new.keys()
        self._pending.update([(key, old.get(key, _ABSENT), new.get(key, _ABSENT)) for key in keys])
        if len(self._pending) > _MOST_PENDING:
            self.settle()

    def settle(self) -> None:
        for (key, old, new), games in self._pending.items():
            _add(self.sums, key, [games * term for term in Paired.terms(old, new)])
        self._pending.clear()

    def merge(self, later: PairTally) -> None:
        self.pairs += later.pairs
        self.identical += later.identical
        _merge(self.sums, later.sums)

    def of(self, *key: str) -> Paired:
        paired = Paired.from_terms(self.sums[key])
        return paired.over(self.pairs) if key[1] in FOR_EVERY_GAME else paired
