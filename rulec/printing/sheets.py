"""Lays cards out on paper. Lengths are millimetres, from the top left corner."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import product

from attrs import frozen

import rulec
from rulec.common.described import Json
from rulec.common.text import listed, say

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SIZES = {
    "poker": (63.0, 88.0),
    "bridge": (57.0, 88.0),
    "japanese": (59.0, 86.0),
    "mini": (44.0, 67.0),
    "tarot": (70.0, 120.0),
    "square": (70.0, 70.0),
}
SHORTEST, LONGEST, MOST_BLEED = 30, 280, 10
# Printers cannot reach the edge of the paper.
_MARGIN = 5.0
_MARK, _MARK_GAP, _CROSS = 4.0, 0.8, 1.2


@frozen
class Size:
    """Of a card as it is cut. `bleed` goes on past each edge."""

    width: float
    height: float
    bleed: float = 0.0

    @property
    def whole(self) -> tuple[float, float]:
        return self.width + 2 * self.bleed, self.height + 2 * self.bleed


def size_called(text: str) -> tuple[float, float]:
    """`poker`, `63x88` or `2.5x3.5in`."""
    plain = text.lower().replace(" ", "").replace(",", ".")
    if plain in SIZES:
        return SIZES[plain]
    found = re.fullmatch(r"(\d+(?:\.\d+)?)[x×](\d+(?:\.\d+)?)(mm|in)?", plain)
    if not found:
        sizes = listed([*SIZES, "millimetres like 63x88", "inches like 2.5x3.5in"], "or")
        raise rulec.InvalidSettings(f"`{text}` is not a size. `--size` takes {sizes}.")
    width, height = (float(side) * (25.4 if found[3] == "in" else 1) for side in found.groups()[:2])
    if not all(SHORTEST <= side <= LONGEST for side in (width, height)):
        raise rulec.InvalidSettings(
            f"A card's sides are {SHORTEST} to {LONGEST} mm long, not {width:g} and {height:g}. "
            "Inches are written like 2.5x3.5in."
        )
    return width, height


@frozen
class Grid:
    """It lies in the middle of the paper, so that it is in the same place on both sides."""

    paper: tuple[float, float]
    cell: tuple[float, float]
    bleed: float
    is_turned: bool

    def count(self, axis: int) -> int:
        return int((self.paper[axis] - 2 * _MARGIN + 1e-6) // self.cell[axis])

    @property
    def cells(self) -> int:
        return self.count(0) * self.count(1)

    def start(self, axis: int) -> float:
        return (self.paper[axis] - self.count(axis) * self.cell[axis]) / 2

    def place(self, number: int, side: int, is_sideways: bool, is_behind: bool) -> Json:
        """Behind, all is mirrored, so a card is upright when it is turned over like a page."""
        row, column = divmod(number, self.count(0))
        column = self.count(0) - 1 - column if is_behind else column
        turn = 90 if self.is_turned != is_sideways else 0
        return {
            "side": side,
            "x": self.start(0) + (column + 0.5) * self.cell[0],
            "y": self.start(1) + (row + 0.5) * self.cell[1],
            "turn": -turn if is_behind else turn,
        }

    def cuts(self, axis: int) -> list[float]:
        starts = (self.start(axis) + n * self.cell[axis] for n in range(self.count(axis)))
        edges = (self.bleed, self.cell[axis] - self.bleed)
        return sorted({round(start + edge, 4) for start in starts for edge in edges})

    def marks(self) -> Iterator[tuple[float, float, float, float]]:
        """Lines in the margins, and crosses that are still there when those have been cut off."""
        left, top = self.start(0) - _MARK_GAP, self.start(1) - _MARK_GAP
        right, bottom = self.paper[0] - left, self.paper[1] - top
        for x in self.cuts(0):
            yield from ((x, top - _MARK, x, top), (x, bottom, x, bottom + _MARK))
        for y in self.cuts(1):
            yield from ((left - _MARK, y, left, y), (right, y, right + _MARK, y))
        for x, y in product(self.cuts(0), self.cuts(1)):
            yield from ((x - _CROSS, y, x + _CROSS, y), (x, y - _CROSS, x, y + _CROSS))

    def seams(self) -> Iterator[tuple[float, float, float, float]]:
        """Without bleed, faint lines for scissors to follow."""
        across, down = self.cuts(0), self.cuts(1)
        if not self.bleed:
            yield from ((x, down[0], x, down[-1]) for x in across)
            yield from ((across[0], y, across[-1], y) for y in down)


def grid_for(paper: str, size: Size) -> Grid:
    across, down = size.whole
    upright = Grid(PAPERS[paper], (across, down), size.bleed, is_turned=False)
    turned = Grid(PAPERS[paper], (down, across), size.bleed, is_turned=True)
    best = max(upright, turned, key=lambda grid: grid.cells)
    if not best.cells:
        raise rulec.InvalidSettings(
            f"A card of {across:g} by {down:g} mm does not fit on {paper.capitalize()} paper. "
            "Give a smaller `--size`, or use `--format png`."
        )
    return best


def pages(
    grid: Grid, cards: Sequence[Sequence[int]], sides: Sequence[Json], title: str, *, marks: bool
) -> Iterator[Json]:
    """A card is the number of its front among `sides`, and of its back if that is printed."""
    sheets = [cards[start : start + grid.cells] for start in range(0, len(cards), grid.cells)]
    for number, sheet in enumerate(sheets, 1):
        for behind, numbers in enumerate(zip(*sheet, strict=True)):
            gaps = {"game": title, "number": number, "total": len(sheets)}
            yield {
                "size": grid.paper,
                "places": [
                    grid.place(cell, side, sides[side]["sideways"], bool(behind))
                    for cell, side in enumerate(numbers)
                ],
                # Marks on the back would show wherever the printer is a little off.
                "marks": list(grid.marks()) if marks and not behind else [],
                "seams": list(grid.seams()) if marks and not behind else [],
                "caption": {
                    "text": say("{game}: back of sheet {number} of {total}", **gaps)
                    if behind
                    else say("{game}: sheet {number} of {total}", **gaps),
                    "x": grid.cuts(0)[0] + 2,
                    "y": grid.paper[1] - grid.start(1) + 1.2,
                    "width": grid.cell[0] - 2 * grid.bleed - 4,
                },
            }


def alone(size: Size, side: int, is_sideways: bool) -> Json:
    """A page that is just one side of a card."""
    width, height = size.whole[:: -1 if is_sideways else 1]
    place = {"side": side, "x": width / 2, "y": height / 2, "turn": 0}
    return {"size": (width, height), "places": [place], "marks": [], "seams": [], "caption": None}
