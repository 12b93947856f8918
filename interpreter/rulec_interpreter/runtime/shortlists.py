"""A few of a long run of amounts, for whatever cannot go through them all."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt

from rulec_interpreter.runtime.amounts import MOST_LISTED
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.primitives import is_amount

AMOUNTS_OFFERED = 12
_BITS_OF_A_FLOAT = 53


def _root(number: float, degree: int) -> float:
    """By square roots, which unlike powers come out the same on every machine."""
    found, left = 1.0, 1
    for _ in range(_BITS_OF_A_FLOAT):
        number, left = sqrt(number), 2 * left
        if left >= degree:
            found, left = found * number, left - degree
    return found


def some_places(count: int, most: int) -> list[int]:
    """Both ends, and some between: closely near the first, and evenly beyond."""
    if count <= most:
        return list(range(count))
    half = max(most // 2, 2)
    ratio, near = _root(count, half), 1.0
    places: list[int] = []
    for step in range(1, half + 1):
        places += [int(near + 0.5) - 1, (count - 1) * step // half]
        near *= ratio
    return sorted(set(places))


def shortlist(moves: Sequence[Move], most: int) -> tuple[Move, ...]:
    """The moves, with at most so many of an action that has long runs."""
    if len(moves) <= MOST_LISTED:
        return tuple(moves)
    found: list[Move] = []
    first = 0
    while first < len(moves):
        count = _end_of_family(moves, first) - first
        is_long = count > MOST_LISTED and is_amount(moves[first])
        found += [moves[first + place] for place in some_places(count, most if is_long else count)]
        first += count
    return tuple(found)


def _end_of_family(moves: Sequence[Move], first: int) -> int:
    low, high = first + 1, len(moves)
    while low < high:
        middle = (low + high) // 2
        if moves[middle]._family == moves[first]._family:
            low = middle + 1
        else:
            high = middle
    return low
