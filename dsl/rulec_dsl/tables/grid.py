"""A workbook's sheet, whatever its format: cells put in by their places, and records out."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable

from attrs import frozen

from rulec_dsl import limits
from rulec_dsl.diagnostics import Span
from rulec_dsl.tables.cells import CONTROL, Cell, Fault, Page, Record, quoted
from rulec_dsl.tables.problems import too_large

UNCOMPUTED = Fault(
    "uncomputed-formula",
    "is a formula whose result was not saved.",
    "Open the workbook in a spreadsheet program, and save it again.",
)
DATE = Fault(
    "date-cell",
    "is a date or a time. Spreadsheets turn words such as `1-2` into those.",
    "Format the column as text, and type the cell again.",
)
_MERGED = Fault("merged-cell", "is merged with another cell.", "Unmerge them, and fill in each.")
_LAST_ROW = 1_048_576


def formula_error(shown: str) -> Fault:
    message = f"has the spreadsheet error {quoted(shown)}."
    return Fault("formula-error", message, "Mend its formula.")


@frozen
class Sheet:
    title: str
    visible: bool
    fill: Callable[[Grid], None]


class Grid:
    """Holds one sheet at a time. The limits count the whole workbook."""

    def __init__(self, start: Span) -> None:
        self._start = start
        self._rows: dict[int, dict[int, tuple[str, Fault | None]]] = {}
        self._characters = self._cells = 0

    def read(self, sheet: Sheet) -> list[Record]:
        self._rows = {}
        sheet.fill(self)
        return self._records()

    def put(self, number: int, position: int, text: str, fault: Fault | None) -> None:
        """Rows are numbered from 1, and positions in a row from 0."""
        self._characters += len(text)
        self._cells += 1
        if self._characters > limits.TABLE_CHARACTERS:
            raise too_large(limits.TABLE_CHARACTERS, "characters", self._start)
        if self._cells > limits.TABLE_CELLS:
            raise too_large(limits.TABLE_CELLS, "cells", self._start)
        if not text.strip():
            return
        if not 0 < number <= _LAST_ROW:
            raise too_large(_LAST_ROW, "rows", self._start)
        if position >= limits.TABLE_COLUMNS:
            raise too_large(limits.TABLE_COLUMNS, "columns", self._start)
        self._rows.setdefault(number, {})[position] = (text, fault)

    def merge(self, areas: Iterable[tuple[range, range]]) -> None:
        """Each area is its rows' numbers and its positions. Call this after the last `put`."""
        numbers = sorted(self._rows)
        width = max((max(row) + 1 for row in self._rows.values()), default=0)
        covered = 0
        for down, across in areas:
            rows = numbers[bisect_left(numbers, down.start) : bisect_left(numbers, down.stop)]
            positions = range(across.start, min(across.stop, width))
            covered += len(rows) * max(1, len(positions))
            if covered > limits.TABLE_CELLS:
                raise too_large(limits.TABLE_CELLS, "merged cells", self._start)
            for number in rows:
                for position in positions:
                    if (number, position) != (down.start, across.start):
                        self._rows[number].setdefault(position, ("", _MERGED))

    def _records(self) -> list[Record]:
        """The rows, placed in a text that has one line for each row of the sheet."""
        name, grid = self._start.source.name, self._rows
        pieces: list[str] = []
        places: dict[int, dict[int, tuple[int, int]]] = {}
        at, line = 0, 1
        for number in sorted(grid):
            places[number] = {}
            gap, line = "\n" * (number - line), number
            for position, (text, _) in sorted(grid[number].items()):
                shown = CONTROL.sub("\ufffd", text.replace("\n", " "))
                pieces += (gap, shown)
                start = at + len(gap)
                at, gap = start + len(shown), " | "
                places[number][position] = (start, at)
        page = Page(name, "".join(pieces))
        records = []
        for number, row in places.items():
            cells = {
                position: Cell(grid[number][position][0], page, *place, grid[number][position][1])
                for position, place in row.items()
            }
            records.append(
                Record(number, cells, Cell("", page, row[min(row)][0], row[max(row)][1]))
            )
        return records
