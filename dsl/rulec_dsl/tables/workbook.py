"""Finding the sheet of cards in a workbook.

python-calamine would open both formats, but gives a blank for an error or an uncomputed formula,
hides number formats, and allocates a sheet's whole rectangle, however few cells it has.
"""

from __future__ import annotations

import warnings
from zipfile import ZipFile

from rulec_dsl.diagnostics import Span
from rulec_dsl.suggestions import fold, nearest
from rulec_dsl.tables.archive import unpack
from rulec_dsl.tables.cells import Record, all_quoted, quoted
from rulec_dsl.tables.columns import Columns
from rulec_dsl.tables.grid import Grid, Sheet
from rulec_dsl.tables.problems import TableRefused, whole_file


def read_workbook(name: str, data: bytes, sheet: str | None, columns: Columns) -> list[Record]:
    start = whole_file(name)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            sheets = _sheets(data, start)
            if sheet is not None:
                return Grid(start).read(_named(sheet, sheets, start))
            return _only_table(sheets, columns, start)
    except TableRefused:
        raise
    except Exception:  # A damaged file makes zipfile and openpyxl raise errors of every type.
        raise TableRefused(
            "bad-workbook",
            "This file cannot be opened as a workbook.",
            start,
            "It may be damaged, have a password or be in another format. "
            "Save it again as `.xlsx` or `.ods`.",
        ) from None


def _sheets(data: bytes, start: Span) -> list[Sheet]:
    unpacked = unpack(data, start)
    with ZipFile(unpacked) as archive:
        if "content.xml" in archive.namelist():
            from rulec_dsl.tables.opendocument import opendocument_sheets

            return opendocument_sheets(archive.read("content.xml"))
    from rulec_dsl.tables.excel import excel_sheets

    return excel_sheets(unpacked)


def _only_table(sheets: list[Sheet], columns: Columns, start: Span) -> list[Record]:
    grid = Grid(start)
    contents = {sheet.title: grid.read(sheet) for sheet in sheets if sheet.visible}
    merits = {title: columns.best_header(rows)[0] for title, rows in contents.items()}
    tables = [title for title, (has_name, _) in merits.items() if has_name]
    tables = tables or [title for title, (_, known) in merits.items() if known]
    if len(tables) > 1:
        raise TableRefused(
            "unknown-sheet",
            f"This workbook has several sheets of cards: {all_quoted(tables)}.",
            start,
            'Name one on the `cards` line, after the file: `sheet "…"`.',
        )
    return contents[tables[0]] if tables else next(filter(None, contents.values()), [])


def _named(wanted: str, sheets: list[Sheet], start: Span) -> Sheet:
    alike = [sheet for sheet in sheets if sheet.title == wanted]
    alike = alike or [sheet for sheet in sheets if fold(sheet.title) == fold(wanted)]
    if len(alike) == 1:
        return alike[0]
    titles = [sheet.title for sheet in sheets]
    meant = nearest(wanted, titles)
    raise TableRefused(
        "unknown-sheet",
        f"This workbook has no sheet {quoted(wanted)}.",
        start,
        f"Did you mean {quoted(meant)}?" if meant else f"Its sheets are {all_quoted(titles)}.",
    )
