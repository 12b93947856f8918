"""Lists that lowering does not spell out: ranking, choices of several, and payments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

from rulec_dsl import limits
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK
from rulec_interpreter.runtime.budgets import spend
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.primitives import bisect_right, sorted_by
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State

T = TypeVar("T")
K = TypeVar("K")


@routine(ticks=24)
def in_order(items: Sequence[T], keys: Sequence[K]) -> list[T]:
    return sorted_by(keys, items)


@routine(ticks=24)
def grouped(items: Sequence[T], keys: Sequence[K]) -> list[tuple[T, ...]]:
    groups: dict[K, list[T]] = {}
    for index in range(len(items)):
        groups.setdefault(keys[index], []).append(items[index])
    return [tuple(members) for members in groups.values()]


@routine(SPENDS_WORK | FAILS, ticks=24)
def in_runs(
    game: State, items: Sequence[T], keys: Sequence[K], ranks: Sequence[int]
) -> list[tuple[T, ...]]:
    """By their first items, and then from the shortest up."""
    numbers: dict[K, int] = {}
    kinds = [numbers.setdefault(key, len(numbers)) for key in keys]
    places = [ranks[index] * len(numbers) + kinds[index] for index in range(len(items))]
    holding: dict[int, list[T]] = {}
    for index in range(len(items)):
        holding.setdefault(places[index], []).append(items[index])
    found: list[tuple[T, ...]] = []
    total = 0
    for index in range(len(items)):
        place = places[index] + len(numbers)
        runs: list[tuple[T, ...]] = [(items[index],)]
        while place in holding:
            total += len(runs) * len(holding[place]) * (len(runs[0]) + 2)
            if total > limits.LIST_LENGTH:
                raise Fault(Failure.LIST_TOO_LONG)
            runs = [run + (item,) for run in runs for item in holding[place]]  # noqa: RUF005
            found += runs
            place += len(numbers)
    spend(game, total)
    return found


@routine(ticks=24)
def extreme(items: Sequence[T], is_least: bool) -> T:
    lists: Sequence[Any] = items
    found: T = min(lists) if is_least else max(lists)
    return found


@routine(FAILS)
def chart_row(key: int, lows: Sequence[int], highs: Sequence[int]) -> int:
    row = bisect_right(lows, key) - 1
    if row < 0 or key > highs[row]:
        raise Fault(Failure.NOT_IN_CHART, key)
    return row
