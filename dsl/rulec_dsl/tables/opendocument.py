"""The sheets of an OpenDocument workbook."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element, fromstring

from rulec_dsl.tables.cells import Fault
from rulec_dsl.tables.grid import DATE, UNCOMPUTED, Grid, Sheet, formula_error

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_SIGNS = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_MOST_SPACES = 100


def opendocument_sheets(content: bytes) -> list[Sheet]:
    root = fromstring(content)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if style.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None
    }
    return [
        Sheet(
            table.get(f"{_TABLE}name", ""),
            table.get(f"{_TABLE}style-name") not in hidden,
            partial(_fill, table),
        )
        for table in root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    ]


def _fill(table: Element, grid: Grid) -> None:
    merged = []
    numbers = range(1, 1)
    for row in table.iter(f"{_TABLE}table-row"):
        numbers, positions = _stretch(numbers.stop, row, "rows-repeated"), range(0)
        for cell in row:
            positions = _stretch(positions.stop, cell, "columns-repeated")
            # What a merge covers is kept in the file, but not shown.
            if cell.tag != f"{_TABLE}table-cell":
                continue
            down = _stretch(numbers.start, cell, "rows-spanned")
            across = _stretch(positions.start, cell, "columns-spanned")
            if down[1:] or across[1:]:
                merged.append((down, across))
            text, fault = _content(cell)
            for number in numbers if text.strip() else ():
                for position in positions:
                    grid.put(number, position, text, fault)
    grid.merge(merged)


def _stretch(start: int, element: Element, count: str) -> range:
    return range(start, start + max(1, int(element.get(f"{_TABLE}number-{count}", 1))))


def _content(cell: Element) -> tuple[str, Fault | None]:
    """As the same cell of an Excel workbook is read."""
    lines = ["".join(_words(line)) for line in cell.iterfind(f"{_TEXT}p")]
    shown, value = "\n".join(lines), cell.get(f"{_OFFICE}value", "")
    match cell.get(f"{_CALC}value-type") or cell.get(f"{_OFFICE}value-type"):
        case None if not lines and (formula := cell.get(f"{_TABLE}formula")):
            return formula, UNCOMPUTED
        case "error":
            return shown, formula_error(shown)
        case "date" | "time":
            return shown or cell.get(f"{_OFFICE}date-value", "date"), DATE
        case "boolean":
            return cell.get(f"{_OFFICE}boolean-value", shown).upper(), None
        case "percentage":
            return f"{float(value) * 100:.15g}%", None
        case "float" | "currency":
            digits = f"{float(value):.15g}"
            return shown if shown.lstrip("0") == digits else digits, None
        case _:
            return shown or cell.get(f"{_OFFICE}string-value", ""), None


def _words(element: Element) -> Iterator[str]:
    yield element.text or ""
    for inner in element:
        if inner.tag in _SIGNS:
            yield _SIGNS[inner.tag] * min(int(inner.get(f"{_TEXT}c", 1)), _MOST_SPACES)
        elif inner.tag.startswith(_TEXT):
            yield from _words(inner)
        yield inner.tail or ""
