"""The columns that a kind of card has, and which of them a header means."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import islice

from attrs import frozen

from rulec_dsl import limits
from rulec_dsl.model import (
    TEXT,
    BoolType,
    Constant,
    Enum,
    EnumType,
    IntType,
    Kind,
    ListType,
    MaybeType,
    PileType,
    TextType,
    Type,
)
from rulec_dsl.suggestions import fold, nearest
from rulec_dsl.tables.cells import Cell, Record, listed, quoted, tidy
from rulec_dsl.tables.problems import Problems

COPIES_WORDS = ("qty", "quantity", "count")
_ALIASES = {
    "name": ("card name", "card"),
    "copies": COPIES_WORDS,
    "text": ("card text", "rules text"),
    "abilities": ("ability",),
}
_PUNCTUATION = re.compile(r"[-.:*?/]")
_NOTE = re.compile(r"\s*(#|(notes?|comments?)\b)", re.IGNORECASE)
_REMARK = re.compile(r"[(\[（].*", re.DOTALL)


@frozen(eq=False)
class Column:
    """`path` is the value's place in a row as JSON. `member` is its entry of a counter."""

    path: tuple[str, ...]
    type: Type
    default: Constant
    required: bool = False
    field: str | None = None
    member: str | None = None

    @property
    def title(self) -> str:
        return " ".join(self.path)


def loose(text: str) -> str:
    """What is left of a header or an enum member when its spelling is set aside."""
    if len(text) > limits.CARD_NAME_CHARACTERS:
        return text
    return _PUNCTUATION.sub("", fold(tidy(text))) or text.strip()


def _misspells(header: str, spellings: Collection[str]) -> str | None:
    return nearest(header, spellings) or nearest(_REMARK.sub("", header), spellings)


def fits_a_cell(type_: Type) -> bool:
    if isinstance(type_, MaybeType):
        type_ = type_.item
    if isinstance(type_, ListType):
        type_ = type_.item
    return isinstance(type_, IntType | BoolType | TextType | EnumType)


def columns_of(kind: Kind, enums: Mapping[str, Enum]) -> list[Column]:
    built_in = [
        Column(("name",), TEXT, "", required=True),
        Column(("copies",), IntType(0, limits.CARDS_IN_GAME), 1),
        Column(("text",), TEXT, ""),
        Column(("abilities",), TEXT, ""),
    ]
    columns = {column.path: column for column in built_in}
    for field in kind.fields.values():
        if not fits_a_cell(field.type):
            continue
        if field.index is None:
            required = field.required or field.name == "name"
            path: tuple[str, ...] = (field.name,)
            columns[path] = Column(path, field.type, field.default, required, field.name)
            continue
        for member in enums[field.index].members:
            path = (member,) if field.spread else (field.name, member)
            columns[path] = Column(path, field.type, field.default, False, field.name, member)
    return list(columns.values())


class Columns:
    def __init__(self, kind: Kind, enums: Mapping[str, Enum]) -> None:
        self.kind = kind
        self.all = columns_of(kind, enums)
        self._exact = {column.title: column for column in self.all}
        self.name = self._exact["name"]
        spellings = [(column.title, column) for column in self.all]
        spellings += [(f"{c.field} {c.member}", c) for c in self.all if c.member]
        self._counters = {loose(c.field): c.field for c in self.all if c.member and c.field}
        self._unread = {
            loose(field.name): field
            for field in kind.fields.values()
            if not fits_a_cell(field.type)
        }
        declared = {loose(name) for name in kind.fields}
        spellings += [
            (alias, self._exact[title])
            for title, aliases in _ALIASES.items()
            for alias in aliases
            if loose(alias) not in declared
        ]
        self._resemblances: dict[str, str | None] = {}
        self._spellings = dict(reversed(spellings))
        self._loose = {loose(spelling): column for spelling, column in reversed(spellings)}

    def find(self, header: str) -> Column | None:
        return self._exact.get(header.strip()) or self._loose.get(loose(header))

    def is_counter(self, header: str) -> bool:
        return loose(header) in self._counters

    def best_header(self, records: Iterable[Record]) -> tuple[tuple[bool, int], Record | None]:
        """The early row most like a header: whether it has `name`, and how many columns it has."""
        best: tuple[tuple[bool, int], Record | None] = ((False, 0), None)
        for record in islice(records, limits.HEADER_ROWS):
            found = {self.find(cell.text) for cell in record.cells.values()} - {None}
            merit = (self.name in found, len(found))
            if merit > best[0]:
                best = (merit, record)
        return best

    def bind(
        self, header: Mapping[int, Cell], problems: Problems
    ) -> tuple[dict[Column, int], set[Column]]:
        """Each column's position, and the columns that were reported as misspelt."""
        bound: dict[Column, int] = {}
        unknown: list[Cell] = []
        seen: dict[Column | str, Cell] = {}
        spelt_out = {loose(cell.text) for cell in header.values()}
        for position, cell in header.items():
            if not cell.text.strip():
                continue
            column = self.find(cell.text)
            # Beside `name`, a column called `card` is a note. Two counts, though, may disagree.
            is_alias = column and loose(cell.text) != loose(column.title)
            if column and is_alias and column.title in spelt_out & _ALIASES.keys() - {"copies"}:
                column = None
            first = seen.setdefault(column or loose(cell.text), cell)
            if first is not cell:
                problems.error(
                    "duplicate-column",
                    f"{quoted(column.title if column else cell.text)} is given twice.",
                    cell.span,
                    "Remove one, or give it another name.",
                    first=first.span,
                )
            elif column:
                bound[column] = position
            else:
                unknown.append(cell)
        missing = {text: column for text, column in self._spellings.items() if column not in bound}
        misspelt = {self._check_note(cell, missing, problems) for cell in unknown}
        return bound, {column for column in misspelt if column}

    def _check_note(
        self, cell: Cell, missing: Mapping[str, Column], problems: Problems
    ) -> Column | None:
        """Report a header that was probably not meant as a note. Gives the column it meant."""
        key = loose(cell.text)
        if field := self._unread.get(key):
            what = "a pile" if isinstance(field.type, PileType) else "of a type that no cell holds"
            message = f"The column {quoted(cell.text)} is not read: `{field.name}` is {what}."
            problems.warn("ignored-column", message, cell.span, "Set it in the rules instead.")
            return None
        if counter := self._counters.get(key):
            parts = [column for column in self.all if column.field == counter]
            if all(column.title in missing for column in parts):
                problems.error(
                    "unknown-column",
                    f"`{counter}` has several entries, and each needs a column of its own.",
                    cell.span,
                    f"The columns are {listed([column.title for column in parts])}.",
                )
            return None
        if _NOTE.match(cell.text) or len(cell.text) > limits.CARD_NAME_CHARACTERS:
            return None
        if cell.text not in self._resemblances:
            self._resemblances[cell.text] = _misspells(cell.text, self._spellings)
        spelling = self._resemblances[cell.text]
        if spelling and spelling not in missing:
            spelling = _misspells(cell.text, missing)
        entries = (c for c in missing.values() if c.member and loose(c.member) == key)
        meant = missing[spelling] if spelling else next(entries, None)
        if meant:
            problems.error(
                "unknown-column",
                f"A table of {self.kind.name} cards has no column {quoted(cell.text)}.",
                cell.span,
                f"Did you mean `{meant.title}`? If it holds notes, start its name with `note`.",
                replacement=meant.title if cell.span.text == cell.text else None,
            )
        return meant
