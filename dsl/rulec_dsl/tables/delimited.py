"""CSV and TSV. Python's `csv` cannot say where in the file a cell is, so this splits them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulec_dsl import limits
from rulec_dsl.tables.cells import Cell, Page, Record
from rulec_dsl.tables.columns import Columns
from rulec_dsl.tables.problems import TableRefused, too_large

_DELIMITERS = ",;\t|"
_STATED = re.compile(r'"?sep=([,;\t|])"?[,;\t]*\n', re.IGNORECASE)
_QUOTED = re.compile(r' *=?"((?:[^"]++|"")*+)" *')
_OPENS = re.compile(r' *"')


def read_delimited(page: Page, usual: str, columns: Columns) -> Iterator[Record]:
    """The rows, split by whichever delimiter makes the best header. `usual` wins a tie."""
    if stated := _STATED.match(page.text):
        return split(page, stated[1])

    def merit(delimiter: str) -> tuple[bool, int]:
        return columns.best_header(split(page, delimiter, strict=False))[0]

    return split(page, max(dict.fromkeys(usual + _DELIMITERS), key=merit))


def split(page: Page, delimiter: str, *, strict: bool = True) -> Iterator[Record]:
    """The rows that are not blank. Unless `strict`, stop quietly where they cannot be split."""
    try:
        yield from _split(page, delimiter)
    except TableRefused:
        if strict:
            raise


def _split(page: Page, delimiter: str) -> Iterator[Record]:
    text = page.text
    bare = re.compile(f"[^{re.escape(delimiter)}\n]*+")
    blank_rows = re.compile(f"(?:[ {re.escape(delimiter)}]*+\n)++")
    at = number = total = 0
    while at < len(text):
        if blank := blank_rows.match(text, at):
            number += blank[0].count("\n")
            at = blank.end()
            continue
        number += 1
        row_start, width = at, 0
        cells: dict[int, Cell] = {}
        blanks: dict[int, int] = {}
        while True:
            value, end = _cell(page, at, delimiter, bare)
            if value and not value.isspace():
                if width >= limits.TABLE_COLUMNS:
                    raise too_large(limits.TABLE_COLUMNS, "columns", page.span(at, end))
                cells[width] = Cell(value, page, at, end)
            else:
                blanks[width] = at
            width += 1
            if (total := total + 1) > limits.TABLE_CELLS:
                raise too_large(limits.TABLE_CELLS, "cells", page.span(at, end))
            at = end + 1
            if not text.startswith(delimiter, end):
                break
        if cells:
            yield Record(number, cells, Cell("", page, row_start, end), width, blanks)


def _cell(page: Page, at: int, delimiter: str, bare: re.Pattern[str]) -> tuple[str, int]:
    """The value that starts at `at`, and where it ends."""
    text = page.text
    quoted = _QUOTED.match(text, at)
    if quoted and text[quoted.end() : quoted.end() + 1] in ("", "\n", delimiter):
        return quoted[1].replace('""', '"'), quoted.end()
    plain = bare.match(text, at)
    assert plain is not None
    # In `"Big" Joe` the quotes are part of the words.
    if _OPENS.match(text, at) and not (quoted and quoted.end() <= plain.end()):
        raise TableRefused(
            "unclosed-quote",
            "This cell starts with a quote, and no quote ends it.",
            page.span(at, plain.end()),
            'End the cell with `"`. A quote inside such a cell is written twice: `""`.',
        )
    return plain[0], plain.end()
