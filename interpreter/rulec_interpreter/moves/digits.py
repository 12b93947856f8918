"""An amount as digits: first how many follow the leading one, and then the amount's own.

So no amount's digits are the start of another's, and they mean the same in every position.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from rulec_dsl import limits

MOST_DIGITS = 1 + len(str(limits.NUMBER))


def digits_of(amount: int) -> tuple[int, ...]:
    """The sign is left out."""
    text = str(abs(amount))
    return (len(text) - 1, *map(int, text))


def first_starting(sizes: range, digits: Sequence[int]) -> int | None:
    """The least of the sizes, which rise, whose digits start with these."""
    length, start = digits[0] + 1, "".join(map(str, digits[1:]))
    least = max(int(start.ljust(length, "0")), 10 ** (length - 1) if length > 1 else 0)
    index = bisect_left(sizes, least)
    is_found = index < len(sizes) and sizes[index] <= int(start.ljust(length, "9"))
    return sizes[index] if is_found else None
