"""A card table of any format, as typed rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from pathlib import PurePath
from typing import Any

from attrs import evolve, frozen

from rulec_dsl import limits
from rulec_dsl.diagnostics import Diagnostic, Span
from rulec_dsl.model import Constant, Enum, Kind, PileType
from rulec_dsl.suggestions import fold
from rulec_dsl.tables.cells import Cell, Fault, one_line, quoted
from rulec_dsl.tables.columns import Column, Columns
from rulec_dsl.tables.decoding import decode
from rulec_dsl.tables.delimited import read_delimited
from rulec_dsl.tables.layout import Entry, grid_entries
from rulec_dsl.tables.problems import Problems, Refused, check_size, too_large, whole_file
from rulec_dsl.tables.schema import card_schema
from rulec_dsl.tables.values import BLANK, BadCell, Values, whole_number, words_of

_DELIMITED = {".csv": ",", ".tsv": "\t", ".tab": "\t", ".txt": "\t"}
_WORKBOOKS = (".xlsx", ".xlsm")
_REMEMBERED_BYTES = 100_000
_TOTAL_HELP = "If it is a sum, move it to a note column. If it is a card, rename it."
_TOTALS = frozenset({"total", "totals", "total:", "grandtotal", "sum", "合計"})


@frozen
class Row:
    """`fields` is as in `Face`, with the default in place of a bad cell. `span` is the name."""

    name: str
    copies: int
    fields: Mapping[str, Constant]
    text: str
    abilities: str
    abilities_span: Span
    span: Span


@frozen
class Table:
    rows: tuple[Row, ...]
    diagnostics: tuple[Diagnostic, ...]


def read_table(
    name: str,
    data: bytes,
    kind: Kind,
    enums: Mapping[str, Enum],
    *,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read the cards of one kind. `name` is the path to show; its ending gives the format."""
    if len(data) > _REMEMBERED_BYTES or name.lower().endswith(_WORKBOOKS):
        return _read_table(name, data, kind, enums, sheet, encoding)
    # Each variant, and each keystroke in an editor, reads the same tables again.
    shapes = (
        (f.name, f.type, f.default, f.index, f.spread, f.required) for f in kind.fields.values()
    )
    members = ((enum.name, enum.members) for enum in enums.values())
    known = _place_for((name, data, sheet, encoding, kind.name, *shapes, *members))
    if known:
        return known[0]
    table = _read_table(name, data, kind, enums, sheet, encoding)
    # A diagnostic may point into the rules, which the key leaves out.
    if not table.diagnostics and len(table.rows) * len(kind.fields) <= _REMEMBERED_BYTES:
        known.append(table)
    return table


@lru_cache(maxsize=32)
def _place_for(key: Hashable) -> list[Table]:
    return []


def _read_table(
    name: str,
    data: bytes,
    kind: Kind,
    enums: Mapping[str, Enum],
    sheet: str | None,
    encoding: str | None,
) -> Table:
    problems = Problems()
    columns = Columns(kind, enums)
    reader = _RowReader(columns, enums, problems)
    try:
        for entry in _entries(name, data, columns, sheet, encoding, problems):
            reader.add(entry)
        if not reader.rows and not problems.errors:
            problems.warn("empty-table", "This table has no cards.", whole_file(name))
    except Refused as refusal:
        problems.found.append(refusal.diagnostic)
    found = problems.found
    if sheet is not None and PurePath(name).suffix.lower() in _WORKBOOKS:
        found = [_on_sheet(diagnostic, sheet) for diagnostic in found]
    return Table(tuple(reader.rows.values()), tuple(found))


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
    if ending in _WORKBOOKS:
        from rulec_dsl.tables.workbook import read_workbook

        return grid_entries(read_workbook(name, data, sheet, columns), start, columns, problems)
    if ending not in (*_DELIMITED, ".yaml", ".yml"):
        message = "A card table's name must end in `.csv`, `.tsv`, `.xlsx` or `.yaml`."
        raise Refused("table-format", message, start, "Save it in one of these formats.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        message = f"This file's name ends in `{ending}`, but it is a workbook."
        raise Refused("table-format", message, start, "Save it as CSV, or as `.xlsx`.")
    page = decode(name, data, encoding, problems)
    if ending in _DELIMITED:
        records = read_delimited(page, _DELIMITED[ending], columns)
        return grid_entries(records, start, columns, problems)
    from rulec_dsl.tables.yaml_cards import yaml_entries

    return yaml_entries(page, columns, problems)


class _RowReader:
    def __init__(self, columns: Columns, enums: Mapping[str, Enum], problems: Problems) -> None:
        from jsonschema import Draft202012Validator

        self.rows: dict[str, Row] = {}
        self._columns = columns
        self._enums = enums
        self._problems = problems
        self._values = Values(enums)
        self._validator = Draft202012Validator(card_schema(columns.kind, enums))
        self._by_path = {column.path: column for column in columns.all}
        self._entries = 0
        self._sums: Counter[Column] = Counter()

    def add(self, entry: Entry) -> None:
        self._entries += 1
        if self._entries > limits.CARD_NAMES:
            raise too_large(limits.CARD_NAMES, "cards", entry.whole.span)
        if self._entries * len(self._columns.all) > limits.TABLE_CELLS:
            raise too_large(limits.TABLE_CELLS, "cells", entry.whole.span)
        name = self._name(entry)
        if name is None or (entry.row and self._is_total(name, entry)):
            return
        row = self._row(name, entry, self._read(name, entry))
        first = self.rows.setdefault(fold(name), row)
        if first is not row:
            self._problems.error(
                "duplicate-card",
                f"There is already a card named {quoted(first.name)}.",
                row.span,
                "Names must differ by more than case or spacing. For several of one card, "
                "use the `copies` column.",
                first=first.span,
            )

    def _is_total(self, name: str, entry: Entry) -> bool:
        """Whether a row only adds up those above. If it may, a warning says what was done."""
        numbers = {
            column: whole_number(cell.text.strip())
            for column, cell in entry.cells.items()
            if cell.text and column is not self._columns.name
        }
        known = {column: number for column, number in numbers.items() if number}
        if fold(name) in _TOTALS and known and len(self.rows) > 1:
            adds_up = any(self._sums[column] == number for column, number in known.items())
            if adds_up:
                message = f"Row {entry.row} adds up the rows above it, so it is not read as a card."
                self._problems.warn("total-row", message, entry.whole.span, _TOTAL_HELP)
                return True
            if None not in numbers.values():
                message = f"Row {entry.row} is read as a card named {quoted(name)}."
                self._problems.warn("total-row", message, entry.whole.span, _TOTAL_HELP)
        self._sums.update(known)
        return False

    def _name(self, entry: Entry) -> str | None:
        column = self._columns.name
        try:
            name = one_line(words_of(entry.cells[column])) if column in entry.cells else ""
            if len(name) > limits.CARD_NAME_CHARACTERS:
                limit = limits.CARD_NAME_CHARACTERS
                raise BadCell(Fault("bad-cell", f"has more than {limit} characters."))
        except BadCell as bad:
            self._report(entry, None, column, bad.fault)
            return None
        if not name and column not in entry.excused:
            fault = Fault("blank-cell", "is blank.", "Every card needs a name.")
            self._report(entry, None, column, fault)
        return name or None

    def _read(self, name: str, entry: Entry) -> dict[Column, Constant]:
        """The values of the entry's good cells."""
        given: dict[Column, Any] = {self._columns.name: name}
        reported = set()
        for column, cell in entry.cells.items():
            if column is self._columns.name:
                continue
            try:
                if column.title == "abilities" and cell.items is not None:
                    cell = evolve(cell, text="; ".join(map(words_of, cell.items)), items=None)
                if (value := self._values.read(cell, column.type)) is not BLANK:
                    given[column] = value
            except BadCell as bad:
                reported.add(column)
                self._report(entry, name, column, bad.fault)
        for error in self._validator.iter_errors(_nested(given)):
            path = tuple(part for part in error.path if isinstance(part, str))
            if path:
                at_fault = [self._by_path[path]]
            else:
                at_fault = [c for c in self._columns.all if c.required and c not in given]
            for column in at_fault:
                if column in reported or (not path and column in entry.excused):
                    continue
                reported.add(column)
                if path:
                    fault, meant = self._values.explain(error.instance, column.type)
                    is_whole_cell = entry.cells[column].span.text == error.instance
                    self._report(entry, name, column, fault, meant if is_whole_cell else None)
                else:
                    self._report(entry, name, column, self._blank(entry))
        return {
            column: self._values.constant(value, column.type)
            for column, value in given.items()
            if column not in reported
        }

    def _blank(self, entry: Entry) -> Fault:
        kind = self._columns.kind.name
        help = f"Fill it in, or give the field a default with `=` in `card {kind}`."
        return Fault("blank-cell", "is blank." if entry.row else "is missing.", help)

    def _report(
        self, entry: Entry, name: str | None, column: Column, fault: Fault, mend: str | None = None
    ) -> None:
        if entry.row:
            place = f"Row {entry.row}, column `{column.title}`"
        else:
            place = f"The `{column.title}` of {quoted(name) if name else 'this card'}"
        span = self._cell(entry, column).span
        self._problems.error(
            fault.code, f"{place} {fault.message}", span, fault.help, replacement=mend
        )

    def _cell(self, entry: Entry, column: Column) -> Cell:
        return entry.cells.get(column, entry.whole)

    def _row(self, name: str, entry: Entry, values: Mapping[Column, Constant]) -> Row:
        fields: dict[str, Constant] = {}
        for field in self._columns.kind.fields.values():
            if isinstance(field.type, PileType):
                continue
            if field.index is None:
                fields[field.name] = self._value(values, (field.name,), field.default)
            else:
                prefix = () if field.spread else (field.name,)
                fields[field.name] = tuple(
                    self._value(values, (*prefix, member), field.default)
                    for member in self._enums[field.index].members
                )
        copies = self._value(values, ("copies",), 1)
        text = self._value(values, ("text",), "")
        abilities = self._value(values, ("abilities",), "")
        return Row(
            name,
            copies if isinstance(copies, int) else 1,
            fields,
            text if isinstance(text, str) else "",
            abilities if isinstance(abilities, str) else "",
            self._cell(entry, self._by_path["abilities",]).span,
            self._cell(entry, self._columns.name).span,
        )

    def _value(
        self, values: Mapping[Column, Constant], path: tuple[str, ...], default: Constant
    ) -> Constant:
        column = self._by_path.get(path)
        return values.get(column, default) if column else default


def _nested(given: Mapping[Column, Any]) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for column, value in given.items():
        holder = row.setdefault(column.path[0], {}) if column.path[1:] else row
        holder[column.path[-1]] = value
    return row
