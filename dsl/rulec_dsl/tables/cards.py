"""A card table of any format, as typed rows."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePath

from attrs import evolve, frozen

from rulec_dsl import limits
from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.model import Enum, Kind
from rulec_dsl.tables import notes
from rulec_dsl.tables.cells import one_line, quoted
from rulec_dsl.tables.columns import Columns, loose
from rulec_dsl.tables.decoding import decode
from rulec_dsl.tables.delimited import read_delimited
from rulec_dsl.tables.layout import Entry, grid_entries
from rulec_dsl.tables.problems import Problems, TableRefused, check_size, too_large, whole_file
from rulec_dsl.tables.rows import Row, RowReader
from rulec_dsl.tables.selection import own_rows
from rulec_dsl.tables.stated import NOTHING_STATED, Stated

DELIMITED = {".csv": ",", ".tsv": "\t", ".tab": "\t", ".txt": "\t"}
TREES = (".yaml", ".yml", ".json")
WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_REMEMBERED_BYTES = 100_000


@frozen
class CardTable:
    """`headings` are all that the table has. The rest is as in `TableReading`."""

    rows: tuple[Row, ...]
    diagnostics: tuple[Diagnostic, ...]
    headings: tuple[str, ...] = ()
    renamed: tuple[tuple[str, str], ...] = ()
    unread: tuple[str, ...] = ()
    unread_rows: int = 0


def read_table(
    name: str,
    data: bytes,
    kind: Kind,
    enums: Mapping[str, Enum],
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    stated: Stated = NOTHING_STATED,
    others: Sequence[tuple[Kind, Stated]] = (),
) -> CardTable:
    """Read the cards of one kind. `name` is the path to show; its ending gives the format.

    `others` are the other ways in which the ruleset reads the same table.
    """
    known: list[CardTable] = []
    # Each variant, and each keystroke in an editor, reads the same tables again.
    if len(data) <= _REMEMBERED_BYTES and not name.lower().endswith(WORKBOOKS):
        shapes = ((_shape(one), said) for one, said in ((kind, stated), *others))
        members = ((enum.name, enum.members) for enum in enums.values())
        known = _place_for((name, data, sheet, encoding, *shapes, *members))
    if known:
        return known[0]
    columns = Columns(kind, enums, stated, [Columns(one, enums, said) for one, said in others])
    table = _read_table(name, data, columns, enums, sheet, encoding)
    # A diagnostic may point into the rules, which the key leaves out.
    if not table.diagnostics and len(table.rows) * len(kind.fields) <= _REMEMBERED_BYTES:
        known.append(table)
    return table


def _shape(kind: Kind) -> Hashable:
    fields = kind.fields.values()
    return kind.name, *((f.name, f.type, f.default, f.index, f.spread, f.required) for f in fields)


@lru_cache(maxsize=32)
def _place_for(key: Hashable) -> list[CardTable]:
    return []


def _read_table(
    name: str,
    data: bytes,
    columns: Columns,
    enums: Mapping[str, Enum],
    sheet: str | None,
    encoding: str | None,
) -> CardTable:
    problems, start = Problems(), whole_file(name)
    reader = RowReader(columns, enums, problems)
    unread, left = {}, 0
    try:
        entries = _bounded(_entries(name, data, columns, sheet, encoding, problems), columns)
        own, left, decider = own_rows(entries, columns, start, problems)
        entries = notes.with_stand_ins(own, columns)
        unread = notes.unread_headers(columns)
        unread.pop(decider or "", None)
        if not problems.errors:
            notes.warn_of_unread(entries, unread, columns, problems)
        for entry in entries:
            reader.add(entry)
        if not reader.rows and not problems.errors:
            cards = f"{columns.kind.name} cards" if decider else "cards"
            problems.warn("empty-table", f"This table has no {cards}.", start)
    except TableRefused as refusal:
        problems.found.append(refusal.diagnostic)
    found = problems.found
    if sheet is not None and name.lower().endswith(WORKBOOKS):
        found = [_on_sheet(diagnostic, sheet) for diagnostic in found]
    shown = {key: one_line(cell.text[:200]) for key, cell in columns.headers.items()}
    renamed = (
        (column.written, shown[key])
        for column, key in columns.sources.items()
        if loose(shown[key]) not in (loose(column.title), loose(f"{column.field} {column.member}"))
    )
    return CardTable(
        tuple(reader.rows.values()),
        tuple(found),
        tuple(shown.values()),
        tuple(renamed),
        tuple(shown[key] for key in unread),
        left,
    )


def _bounded(entries: Iterator[Entry], columns: Columns) -> Sequence[Entry]:
    found = []
    for entry in entries:
        found.append(entry)
        if len(found) > limits.CARD_NAMES:
            raise too_large(limits.CARD_NAMES, "cards", entry.whole.span)
        if len(found) * len(columns.all) > limits.TABLE_CELLS:
            raise too_large(limits.TABLE_CELLS, "cells", entry.whole.span)
    return found


def _on_sheet(diagnostic: Diagnostic, sheet: str) -> Diagnostic:
    if not diagnostic.span.source.text and diagnostic.code != "empty-table":
        return diagnostic
    return evolve(diagnostic, message=f"{diagnostic.message[:-1]} (sheet {quoted(sheet)}).")


def _entries(
    name: str,
    data: bytes,
    columns: Columns,
    sheet: str | None,
    encoding: str | None,
    problems: Problems,
) -> Iterator[Entry]:
    check_size(name, data)
    ending = PurePath(name).suffix.lower()
    start = whole_file(name)
    if ending in WORKBOOKS:
        from rulec_dsl.tables.workbook import read_workbook

        return grid_entries(read_workbook(name, data, sheet, columns), start, columns, problems)
    if ending not in (*DELIMITED, *TREES):
        endings = "`.csv`, `.tsv`, `.xlsx`, `.ods`, `.yaml` or `.json`"
        message = f"A card table's name must end in {endings}."
        raise TableRefused("table-format", message, start, "Save it in one of these formats.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        message = f"This file's name ends in `{ending}`, but it is a workbook."
        raise TableRefused("table-format", message, start, "Save it as CSV, or as `.xlsx`.")
    page = decode(name, data, encoding, problems)
    if ending in DELIMITED:
        records = list(read_delimited(page, DELIMITED[ending], columns))
        return grid_entries(records, start, columns, problems)
    from rulec_dsl.tables.yaml_cards import yaml_entries

    return yaml_entries(page, sheet, columns, problems)
