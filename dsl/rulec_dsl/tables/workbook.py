"""Excel workbooks.

This drives openpyxl's parser, as `load_workbook` shows either formulas or their results but not
both, and pads a sheet with cells up to whatever size the file claims.
"""

from __future__ import annotations

import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any, TypeAlias

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from rulec_dsl import limits
from rulec_dsl.diagnostics import Span
from rulec_dsl.suggestions import fold, nearest
from rulec_dsl.tables.archive import unpack
from rulec_dsl.tables.cells import CONTROL, Cell, Fault, Page, Record, listed, quoted
from rulec_dsl.tables.columns import Columns
from rulec_dsl.tables.problems import Refused, too_large, whole_file

_Grid: TypeAlias = dict[int, dict[int, tuple[str, Fault | None]]]

_LAST_ROW = 1_048_576
_UNCOMPUTED = Fault(
    "uncomputed-formula",
    "is a formula whose result was not saved.",
    "Open the workbook in a spreadsheet program, and save it again.",
)
_DATE = Fault(
    "date-cell",
    "is a date or a time. Spreadsheets turn words such as `1-2` into those.",
    "Format the column as text, and type the cell again.",
)
_MERGED = Fault("merged-cell", "is merged with another cell.", "Unmerge them, and fill in each.")


def read_workbook(name: str, data: bytes, sheet: str | None, columns: Columns) -> Iterator[Record]:
    start = whole_file(name)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return iter(_Workbook(data, start).records(sheet, columns))
    except Refused:
        raise
    except Exception:  # A damaged file makes zipfile and openpyxl raise errors of every type.
        raise Refused(
            "bad-workbook",
            "This file cannot be opened as an Excel workbook.",
            start,
            "It may be damaged, have a password or be in another format. Save it again as `.xlsx`.",
        ) from None


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        # A formula that gave empty text has no value either, but has the type of text.
        if formula is not None and cell["value"] is None and element.get("t") != "str":
            cell.update(value=f"={formula.text or ''}", data_type="f")
        return cell


class _Workbook:
    def __init__(self, data: bytes, start: Span) -> None:
        self._start = start
        self._reader: Any = ExcelReader(unpack(data, start), read_only=True, keep_links=False)
        self._reader.read_manifest()
        self._reader.read_strings()
        self._reader.read_workbook()
        self._book: Any = self._reader.wb
        apply_stylesheet(self._reader.archive, self._book)
        self._characters = 0

    def records(self, wanted: str | None, columns: Columns) -> list[Record]:
        sheets = [(s, r.target) for s, r in self._reader.parser.find_sheets() if "work" in r.Type]
        parts = {sheet.name: part for sheet, part in sheets}
        if wanted is not None:
            return self._read(parts[self._named(wanted, list(parts))])
        shown = {part: sheet.name for sheet, part in sheets if sheet.state == "visible"}
        contents = {title: self._read(part) for part, title in shown.items()}
        tables = [title for title, rows in contents.items() if columns.best_header(rows)[0][0]]
        if len(tables) > 1:
            raise Refused(
                "unknown-sheet",
                f"This workbook has several sheets of cards: {listed(tables)}.",
                self._start,
                'Name one on the `cards` line, after the file: `sheet "…"`.',
            )
        return contents[tables[0]] if tables else next(filter(None, contents.values()), [])

    def _named(self, wanted: str, titles: list[str]) -> str:
        alike = [title for title in titles if fold(title) == fold(wanted)]
        if wanted in titles or len(alike) == 1:
            return wanted if wanted in titles else alike[0]
        meant = nearest(wanted, titles)
        raise Refused(
            "unknown-sheet",
            f"This workbook has no sheet {quoted(wanted)}.",
            self._start,
            f"Did you mean {quoted(meant)}?" if meant else f"Its sheets are {listed(titles)}.",
        )

    def _read(self, part: str) -> list[Record]:
        grid: _Grid = {}
        with self._reader.archive.open(part) as stream:
            parser: Any = _Parser(
                stream,
                self._reader.shared_strings,
                data_only=True,
                epoch=self._book.epoch,
                date_formats=self._book._date_formats,
            )
            for number, cells in parser.parse():
                for cell in cells:
                    if cell["value"] is not None:
                        self._put(grid, number, cell)
        self._mark_merged(grid, parser.merged_cells.mergeCell if parser.merged_cells else [])
        return _as_records(self._start.source.name, grid)

    def _put(self, grid: _Grid, number: int, cell: Any) -> None:
        text, fault = self._content(cell)
        self._characters += len(text)
        if self._characters > limits.TABLE_CHARACTERS:
            raise too_large(limits.TABLE_CHARACTERS, "characters", self._start)
        if not text.strip():
            return
        if not 0 < number <= _LAST_ROW:
            raise too_large(_LAST_ROW, "rows", self._start)
        if cell["column"] > limits.TABLE_COLUMNS:
            raise too_large(limits.TABLE_COLUMNS, "columns", self._start)
        grid.setdefault(number, {})[cell["column"] - 1] = (text, fault)

    def _content(self, cell: Any) -> tuple[str, Fault | None]:
        """The cell as the spreadsheet shows it, near enough."""
        value = cell["value"]
        match cell["data_type"]:
            case "f":
                return value, _UNCOMPUTED
            case "d":
                return str(value).removesuffix(" 00:00:00"), _DATE
            case "e":
                message = f"has the spreadsheet error {quoted(value)}."
                return value, Fault("formula-error", message, "Mend its formula.")
            case "b":
                return str(value).upper(), None
            case "n":
                pattern = self._number_format(cell["style_id"])
                if pattern.endswith("%"):
                    return f"{value * 100:.15g}%", None
                # Spreadsheets keep 15 digits, which hides the error in sums such as 0.1 * 30.
                digits = f"{value:.15g}"
                return digits.zfill(len(pattern) if re.fullmatch("0+", pattern) else 0), None
            case _:
                return re.sub("\r\n?", "\n", unescape(str(value))), None

    def _number_format(self, style: int) -> str:
        styles = self._book._cell_styles
        number = styles[style].numFmtId if style and style < len(styles) else 0
        if number < BUILTIN_FORMATS_MAX_SIZE:
            return BUILTIN_FORMATS.get(number, "")
        return str(self._book._number_formats[number - BUILTIN_FORMATS_MAX_SIZE])

    def _mark_merged(self, grid: _Grid, areas: list[Any]) -> None:
        numbers = sorted(grid)
        width = max((max(row) + 1 for row in grid.values()), default=0)
        covered = 0
        for area in areas:
            rows = numbers[bisect_left(numbers, area.min_row) : bisect_right(numbers, area.max_row)]
            positions = range(area.min_col - 1, min(area.max_col, width))
            covered += len(rows) * max(1, len(positions))
            if covered > limits.TABLE_CELLS:
                raise too_large(limits.TABLE_CELLS, "merged cells", self._start)
            for number in rows:
                for position in positions:
                    if (number, position + 1) != (area.min_row, area.min_col):
                        grid[number].setdefault(position, ("", _MERGED))


def _as_records(name: str, grid: _Grid) -> list[Record]:
    """The rows, placed in a text that has one line for each row of the sheet."""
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
        records.append(Record(number, cells, Cell("", page, row[min(row)][0], row[max(row)][1])))
    return records
