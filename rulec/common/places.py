"""Reads grids, rows of piles and picks of places from a view, for the tables to draw."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeAlias

from rulec.common.described import Described, Json

Space: TypeAlias = tuple[int, int]

_WIDEST_GAP = 2


def is_space(argument: object) -> bool:
    return isinstance(argument, tuple) and len(argument) == 2 and type(argument[0]) is int


def is_set(argument: object) -> bool:
    return isinstance(argument, tuple) and not is_space(argument)


def filled(values: Mapping[str, Any], grid: str) -> list[Space]:
    """The space of each of the grid's cards."""
    return [(x, y) for x, y in values[f"{grid}.spaces"]]


def axes(grid: Json, spaces: Collection[Space]) -> tuple[list[int], list[int]]:
    """The columns and the rows to draw. A growing grid has those round these spaces."""
    if size := grid["size"]:
        return list(range(1, size[0] + 1)), list(range(1, size[1] + 1))
    return _spanning(x for x, _ in spaces), _spanning(y for _, y in spaces)


def _spanning(numbers: Iterable[int]) -> list[int]:
    used = set(numbers)
    last = max(used, default=0)
    return sorted({n + gap for n in used for gap in range(_WIDEST_GAP + 1) if n + gap <= last})


def shows_tops_only(game: Described, row: Json) -> bool:
    """Whether a row of piles is drawn as stacks, like foundations, and not as columns."""
    is_numbered = game.enums[row["index"]][0].lstrip("-").isdecimal()
    return row["seen_by"] == "nobody" or (row["owner"] == "table" and not is_numbered)
