"""The few things that each back end supplies for itself."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial
from hashlib import shake_128
from itertools import combinations
from operator import itemgetter
from struct import unpack
from typing import Any, TypeVar

__all__ = [
    "AllIn",
    "bisect_left",
    "bisect_right",
    "combinations",
    "random_below",
    "shuffled",
    "sorted_by",
]

_T = TypeVar("_T")


def random_numbers(key: bytes, counter: int, count: int) -> tuple[int, ...]:
    """64-bit numbers. Saves depend on them, so this must never change."""
    return unpack(f"<{count}Q", shake_128(b"%b/%d" % (key, counter)).digest(8 * count))


class AllIn:
    """Whether some items of a list of numbers all have one value."""

    def __init__(self, indexes: Sequence[int], value: int) -> None:
        self._pick = itemgetter(*indexes, *indexes[:1]) if indexes else lambda _: ()
        self._wanted = (value,) * (len(indexes) + len(indexes[:1]))

    def holds(self, numbers: list[int]) -> bool:
        return bool(self._pick(numbers) == self._wanted)


def random_below(key: bytes, counter: int, limit: int) -> int:
    return random_numbers(key, counter, 1)[0] % limit


def shuffled(key: bytes, counter: int, items: Sequence[_T]) -> list[_T]:
    return sorted(items, key=partial(next, iter(random_numbers(key, counter, len(items)))))


def sorted_by(keys: Sequence[Any], items: Sequence[_T]) -> list[_T]:
    """The items in the order of their keys. Ties keep their order."""
    return sorted(items, key=partial(next, iter(keys)))
