"""The sheets of an Excel workbook.

This drives openpyxl's parser, as `load_workbook` shows either formulas or their results but not
both, and pads a sheet with cells up to whatever size the file claims.
"""

from __future__ import annotations

import re
from functools import partial
from io import BytesIO
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from rulec_dsl.tables.cells import Fault
from rulec_dsl.tables.grid import DATE, UNCOMPUTED, Grid, Sheet, formula_error

# Dates that openpyxl does not know: the built-in East Asian and Thai ones, eras and weekdays.
_ASIAN_DATES = frozenset({*range(27, 37), *range(50, 59), *range(71, 82)})
_ERA_OR_WEEKDAY = re.compile("ge(?!neral)|gg|aaa", re.IGNORECASE)
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\[\]]*\]')


def excel_sheets(archive: BytesIO) -> list[Sheet]:
    reader: Any = ExcelReader(archive, read_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    apply_stylesheet(reader.archive, reader.wb)
    patterns = _patterns(reader.wb)
    return [
        Sheet(sheet.name, sheet.state == "visible", partial(_fill, reader, link.target, patterns))
        for sheet, link in reader.parser.find_sheets()
        if "work" in link.Type
    ]


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        # A formula that gave empty text has no value either, but has the type of text.
        if formula is not None and cell["value"] is None and element.get("t") != "str":
            cell.update(value=f"={formula.text or ''}", data_type="f")
        return cell


def _patterns(book: Any) -> dict[int, str]:
    """Each style's format for positive numbers, without its literal text. Notes the dates too."""
    codes = BUILTIN_FORMATS | dict(enumerate(book._number_formats, BUILTIN_FORMATS_MAX_SIZE))
    bare = {number: _LITERAL.sub("'", code).split(";")[0] for number, code in codes.items()}
    dates = _ASIAN_DATES | {number for number in bare if _ERA_OR_WEEKDAY.search(bare[number])}
    formats = {at: style.numFmtId for at, style in enumerate(book._cell_styles)}
    book._date_formats = {*book._date_formats, *(at for at in formats if formats[at] in dates)}
    return {at: bare.get(number, "") for at, number in formats.items() if at}


def _fill(reader: Any, part: str, patterns: dict[int, str], grid: Grid) -> None:
    with reader.archive.open(part) as stream:
        parser: Any = _Parser(
            stream,
            reader.shared_strings,
            data_only=True,
            epoch=reader.wb.epoch,
            date_formats=reader.wb._date_formats,
        )
        for number, cells in parser.parse():
            for cell in cells:
                if cell["value"] is not None:
                    pattern = patterns.get(cell["style_id"], "")
                    grid.put(number, cell["column"] - 1, *_content(cell, pattern))
    grid.merge(
        (range(area.min_row, area.max_row + 1), range(area.min_col - 1, area.max_col))
        for area in (parser.merged_cells.mergeCell if parser.merged_cells else [])
    )


def _content(cell: Any, pattern: str) -> tuple[str, Fault | None]:
    """The cell as the spreadsheet shows it, near enough."""
    value = cell["value"]
    match cell["data_type"]:
        case "f":
            return value, UNCOMPUTED
        case "d":
            return str(value).removesuffix(" 00:00:00"), DATE
        case "e":
            return value, formula_error(value)
        case "b":
            return str(value).upper(), None
        case "n" if "%" in pattern:
            return f"{value * 100:.15g}%", None
        case "n":
            # Spreadsheets keep 15 digits, which hides the error in sums such as 0.1 * 30.
            return f"{value:.15g}".zfill(len(pattern) if re.fullmatch("0+", pattern) else 0), None
        case _:
            return re.sub("\r\n?", "\n", unescape(str(value))), None
