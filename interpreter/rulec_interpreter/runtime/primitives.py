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

from rulec_interpreter.runtime.move import Move

__all__ = [
    "AllIn",
    "bisect_left",
    "bisect_right",
    "combinations",
    "is_amount",
    "key_for",
    "memory_mark",
    "random_below",
    "release",
    "shuffled",
    "sorted_by",
    "tidy",
]

_T = TypeVar("_T")


def random_numbers(key: bytes, counter: int, count: int) -> tuple[int, ...]:
    """64-bit numbers. Saves depend on them, so this must never change."""
    return unpack(f"<{count}Q", shake_128(b"%b/%d" % (key, counter)).digest(8 * count))


class AllIn:
    """Whether some items of a list of numbers all have one value."""

    indexes: Sequence[int]
    value: int

    def __init__(self, indexes: Sequence[int], value: int) -> None:
        self.indexes, self.value = indexes, value
        self._pick = itemgetter(*indexes, *indexes[:1]) if indexes else lambda _: ()
        self._wanted = (value,) * (len(indexes) + len(indexes[:1]))

    def holds(self, numbers: list[int]) -> bool:
        return bool(self._pick(numbers) == self._wanted)


def is_amount(move: Move) -> bool:
    """Whether it picks just a number."""
    return list(map(type, move.args)) == [int]


def key_for(prefix: bytes, number: int) -> bytes:
    return b"%b%d" % (prefix, number)


def random_below(key: bytes, counter: int, limit: int) -> int:
    return random_numbers(key, counter, 1)[0] % limit


def shuffled(key: bytes, counter: int, items: Sequence[_T]) -> list[_T]:
    return sorted(items, key=partial(next, iter(random_numbers(key, counter, len(items)))))


def sorted_by(keys: Sequence[Any], items: Sequence[_T]) -> list[_T]:
    """The items in the order of their keys. Ties keep their order."""
    return sorted(items, key=partial(next, iter(keys)))


def memory_mark() -> int:
    """Native code has no collector: it frees all that was made since a mark. In Python it is 0."""
    return 0


def release(mark: int) -> None:
    """Nothing that is older than the mark may have been given anything newer."""


def tidy(mark: int, kept: _T) -> _T:
    """Frees all since the mark that `kept` does not lead to, once there is enough of it.

    What is older than the mark stays where it is. Anything newer may move, so afterwards it must be
    found again through the result.
    """
    return kept
