"""The "did you mean" of every message."""

from __future__ import annotations

import heapq
import unicodedata
from collections.abc import Iterable

_LONGEST = 200
_SHORTLIST = 30
_SHORTEST_STEM = 4


def fold(name: str) -> str:
    """A name without what people vary when they type it: case, width, spaces and underscores."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `name` most likely misspells, or None. Ties go to the earliest."""
    wanted = fold(name)
    if not wanted or len(wanted) > _LONGEST:
        return None
    allowed = max(1, len(wanted) // 3)
    letters = set(wanted)
    pairs = _pairs(wanted)
    # Edit distance is slow, so cheap counts of shared letters and pairs choose whom to measure.
    possible = []
    for order, candidate in enumerate(candidates):
        key = fold(candidate)
        if key == wanted:
            return candidate
        if abs(len(key) - len(wanted)) <= allowed and len(letters.difference(key)) <= allowed:
            possible.append((len(pairs ^ _pairs(key)), order, key, candidate))
    ranked = [
        (distance, order, candidate)
        for _, order, key, candidate in heapq.nsmallest(_SHORTLIST, possible)
        if (distance := edit_distance(wanted, key)) <= allowed
        and distance < max(len(wanted), len(key))
    ]
    return min(ranked)[2] if ranked else None


def akin(name: str, candidates: Iterable[str]) -> str | None:
    """The one candidate that is another form of the name: `closing` for `closed`."""
    wanted = fold(name)
    stem = wanted[: max(_SHORTEST_STEM, len(wanted) - 3)]
    if not _SHORTEST_STEM <= len(wanted) <= _LONGEST:
        return None
    found = {
        candidate
        for candidate in candidates
        if candidate != name and ((key := fold(candidate)).startswith(stem) or key.endswith(wanted))
    }
    return found.pop() if len(found) == 1 else None


def edit_distance(a: str, b: str) -> int:
    """How many letters must be added, dropped, changed or swapped with a neighbour."""
    before: list[int] = []
    previous = list(range(len(b) + 1))
    for i, x in enumerate(a):
        row = [i + 1]
        for j, y in enumerate(b):
            cost = min(previous[j] + (x != y), previous[j + 1] + 1, row[j] + 1)
            if i and j and x == b[j - 1] and y == a[i - 1]:
                cost = min(cost, before[j - 1] + 1)
            row.append(cost)
        before, previous = previous, row
    return previous[-1]


def _pairs(key: str) -> set[tuple[str, str]]:
    return set(zip(" " + key, key + " ", strict=True))
