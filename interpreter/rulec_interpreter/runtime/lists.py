"""Lists that lowering does not spell out: ranking, choices of several, and payments."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import FAILS
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.primitives import bisect_right, sorted_by
from rulec_interpreter.runtime.routine import routine

T = TypeVar("T")
K = TypeVar("K")


@routine(ticks=24)
def in_order(items: Sequence[T], keys: Sequence[K]) -> list[T]:
    return sorted_by(keys, items)


@routine(ticks=24)
def grouped(items: Sequence[T], keys: Sequence[K]) -> list[tuple[T, ...]]:
    groups: dict[K, list[T]] = {}
    for index in range(len(items)):
        if keys[index] in groups:
            groups[keys[index]].append(items[index])
        else:
            groups[keys[index]] = [items[index]]
    return [tuple(members) for members in groups.values()]


@routine(ticks=24)
def without(items: tuple[T, ...], unwanted: T) -> tuple[T, ...]:
    index = items.index(unwanted)
    return items[:index] + items[index + 1 :]


@routine(FAILS)
def chart_row(key: int, lows: Sequence[int], highs: Sequence[int]) -> int:
    row = bisect_right(lows, key) - 1
    if row < 0 or key > highs[row]:
        raise Fault(Failure.NOT_IN_CHART, key)
    return row
