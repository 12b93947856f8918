"""A space of a grid is one number. Spaces sort in reading order."""

from __future__ import annotations

from rulec_dsl import limits

# A grid cannot grow further than its cards reach.
REACH = limits.CARDS_IN_GAME + 1
# The space below another is this much more. The one to its right is one more.
ROW = 2 * REACH + 3
ORIGIN = (REACH + 1) * (ROW + 1)


def space_at(column: int, row: int) -> int:
    return ORIGIN + row * ROW + column


def coordinates(space: int) -> tuple[int, int]:
    return space % ROW - REACH - 1, space // ROW - REACH - 1


def space_text(space: int) -> str:
    return "{},{}".format(*coordinates(space))
