"""From cards as they are written to typed rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve, frozen

from rulec_dsl import limits
from rulec_dsl.diagnostics import Span
from rulec_dsl.model import Constant, Enum, PileType
from rulec_dsl.suggestions import fold
from rulec_dsl.tables.cells import Cell, Fault, one_line, quoted
from rulec_dsl.tables.columns import Column, Columns
from rulec_dsl.tables.headings import TOTALS
from rulec_dsl.tables.layout import Entry
from rulec_dsl.tables.problems import Problems
from rulec_dsl.tables.schema import as_json, card_schema
from rulec_dsl.tables.stated import under_the_line
from rulec_dsl.tables.values import BLANK, BadCell, Values, bare_count, whole_number, words_of

_TOTAL_HELP = "If it is a sum, move it to a note column. If it is a card, rename it."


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


class RowReader:
    def __init__(self, columns: Columns, enums: Mapping[str, Enum], problems: Problems) -> None:
        from jsonschema import Draft202012Validator

        self.rows: dict[str, Row] = {}
        self._columns = columns
        self._enums = enums
        self._problems = problems
        self._values = Values(enums)
        self._validator = Draft202012Validator(card_schema(columns.kind, enums))
        self._by_path = {column.path: column for column in columns.all}
        self._sums: Counter[Column] = Counter()
        self._namesakes: dict[str, dict[object, str]] = {}

    def add(self, entry: Entry) -> None:
        if self._columns.name not in self._columns.sources and any(
            column.field for column in self._columns.sources
        ):
            self._add_nameless(entry)
            return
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
                "use the `copies` column. To name the cards from their fields, "
                f"{under_the_line('ignore', self._columns.heading_of(self._columns.name))}.",
                first=first.span,
            )

    def _add_nameless(self, entry: Entry) -> None:
        """Named from its fields. Rows that are alike in everything are copies of one card."""
        if not any(cell.text or cell.items for c, cell in entry.cells.items() if c.field):
            message = f"{f'Row {entry.row}' if entry.row else 'This card'} has no name or field."
            self._problems.error(
                "blank-cell", message, entry.whole.span, "Fill it in, or remove it."
            )
            return
        values = self._read("", entry)
        words = one_line(" ".join([self._columns.kind.name, *self._description(values)]))
        # Room is left for the number that tells namesakes apart.
        words = words[: limits.CARD_NAME_CHARACTERS - 10].strip()
        row = self._row(words, entry, values)
        namesakes = self._namesakes.setdefault(fold(words), {})
        name = f"{words} no. {len(namesakes) + 1}" if namesakes else words
        name = namesakes.setdefault((*row.fields.values(), row.text, row.abilities), name)
        first = self.rows.get(fold(name)) or evolve(row, name=name, copies=0)
        self.rows[fold(name)] = evolve(first, copies=first.copies + row.copies)

    def _description(self, values: Mapping[Column, Constant]) -> Iterator[str]:
        for column in self._columns.all:
            value = as_json(values.get(column, column.default), column.type, self._enums)
            if not column.field or column not in self._columns.sources:
                continue
            if isinstance(value, list):
                yield from map(str, value)
            elif isinstance(value, bool):
                yield column.title if value else ""
            elif isinstance(value, int):
                yield f"{column.title} {value}" if value or not column.member else ""
            else:
                yield value or ""

    def _is_total(self, name: str, entry: Entry) -> bool:
        """Whether a row only adds up those above. If it may, a warning says what was done."""
        numbers = {
            column: whole_number(cell.text.strip())
            for column, cell in entry.cells.items()
            if cell.text and column is not self._columns.name
        }
        known = {column: number for column, number in numbers.items() if number}
        if fold(name) in TOTALS and known and len(self.rows) > 1:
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
        reported, kind = set(), self._columns.kind.name
        for column, cell in entry.cells.items():
            if column is self._columns.name:
                continue
            try:
                if column.title == "abilities" and cell.items is not None:
                    cell = evolve(cell, text="; ".join(map(words_of, cell.items)), items=None)
                if column.title == "copies":
                    cell = evolve(cell, text=bare_count(cell.text))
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
                    fault, meant = self._values.explain(error.instance, column, kind, name)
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
