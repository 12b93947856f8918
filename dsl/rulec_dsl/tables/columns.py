"""The columns that a kind of card has, and which of them a header means."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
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
    NameType,
    PileType,
    TextType,
    Type,
)
from rulec_dsl.suggestions import fold, nearest
from rulec_dsl.tables.cells import Cell, Record, all_quoted, quoted, tidy
from rulec_dsl.tables.headings import ALIASES, COPIES, NAMES, NO_SLIP_FOR_COUNT, TEXTS
from rulec_dsl.tables.problems import Problems
from rulec_dsl.tables.stated import NOTHING_STATED, Stated, heading_key, under_the_line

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

    @property
    def written(self) -> str:
        """As a `cards` line names it."""
        return ".".join(self.path)


def loose(text: str) -> str:
    """What is left of a header or an enum member when its spelling is set aside."""
    if len(text) > limits.CARD_NAME_CHARACTERS:
        return text
    return _PUNCTUATION.sub("", fold(tidy(text))) or text.strip()


def is_note(header: str) -> bool:
    return bool(_NOTE.match(header))


def _misspells(header: str, spellings: Collection[str]) -> str | None:
    return nearest(header, spellings) or nearest(_REMARK.sub("", header), spellings)


def fits_a_cell(type_: Type) -> bool:
    if isinstance(type_, MaybeType):
        type_ = type_.item
    if isinstance(type_, ListType):
        type_ = type_.item
    return isinstance(type_, IntType | BoolType | TextType | EnumType | NameType)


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
    """One reading of a table. `others` are those of the other `cards` lines that read it."""

    def __init__(
        self,
        kind: Kind,
        enums: Mapping[str, Enum],
        stated: Stated = NOTHING_STATED,
        others: Sequence[Columns] = (),
    ) -> None:
        self.kind, self.stated, self.others = kind, stated, others
        self.all = columns_of(kind, enums)
        self.by_title = {column.title: column for column in self.all}
        self.name = self.by_title["name"]
        # What `bind` has met, by `heading_key`: every header, and the header of each column.
        self.headers: dict[str, Cell] = {}
        self.sources: dict[Column, str] = {}
        self._stated: dict[str, list[Column]] = {heading_key(h): [] for h in stated.ignored}
        for title, heading in stated.columns:
            self._stated.setdefault(heading_key(heading), []).append(self.by_title[title])
        self._given = {self.by_title[title] for title, _ in stated.columns}
        spellings = [(column.title, column) for column in self.all]
        spellings += [(f"{c.field} {c.member}", c) for c in self.all if c.member]
        self._counters = {loose(c.field): c.field for c in self.all if c.member and c.field}
        self._unread = {
            loose(field.name): field
            for field in kind.fields.values()
            if not fits_a_cell(field.type)
        }
        self._declared = {loose(name) for name in kind.fields}
        spellings += [
            (alias, self.by_title[title])
            for title, aliases in ALIASES.items()
            for alias in aliases
            if loose(alias) not in self._declared
        ]
        spellings = [pair for pair in spellings if pair[1] not in self._given]
        self._resemblances: dict[str, str | None] = {}
        self._spellings = dict(reversed(spellings))
        self._loose = {loose(spelling): column for spelling, column in reversed(spellings)}
        self._names = [loose(name) for name in (f"{kind.name} name", *NAMES, kind.name)]
        self._usual = {*self._names, *map(loose, (*COPIES, *TEXTS))}

    def find(self, header: str) -> Column | None:
        return next(iter(self.meanings(header)), None)

    def meanings(self, header: str) -> list[Column]:
        """The columns that are read from a header: those stated, and the one that it names."""
        own = self._spellings.get(header.strip()) or self._loose.get(loose(header))
        stated = self._stated.get(heading_key(header)) if self._stated else None
        if stated is None:
            return [own] if own else []
        is_named = own and (own.field or own is self.name) and loose(own.title) == loose(header)
        return [*stated, own] if stated and own and is_named else stated

    def heading_of(self, column: Column) -> str:
        return self.headers[self.sources[column]].text if column in self.sources else column.title

    def is_counter(self, header: str) -> bool:
        return loose(header) in self._counters and heading_key(header) not in self._stated

    def is_spoken_for(self, header: str) -> bool:
        """Whether a `cards` line names the header, or another kind reads it."""
        return any(
            heading_key(header) in one._stated
            or (one.stated.rows and heading_key(one.stated.rows.heading) == heading_key(header))
            or (one is not self and (column := one.find(header)) and column.field)
            for one in (self, *self.others)
        )

    def may_stand_in(self, header: str) -> bool:
        return loose(header) not in self._declared and not self.is_spoken_for(header)

    def best_header(self, records: Iterable[Record]) -> tuple[tuple[bool, int], Record | None]:
        """The early row most like a header: whether it has `name`, and how many columns it has."""
        best: tuple[tuple[bool, int], Record | None] = ((False, 0), None)
        for record in islice(records, limits.HEADER_ROWS):
            texts = [cell.text for cell in record.cells.values()]
            found = {column for text in texts for column in self.meanings(text)}
            usual = set() if self.name in found else self._usual.intersection(map(loose, texts))
            merit = (self.name in found, len(found) + len(usual))
            if merit > best[0]:
                best = (merit, record)
        return best

    def bind(
        self, header: Mapping[int, Cell], problems: Problems
    ) -> tuple[dict[Column, int], set[Column]]:
        """Each column's position, and the columns that were reported as misspelt."""
        bound: dict[Column, int] = {}
        unknown: dict[int, Cell] = {}
        seen: dict[Column | str, Cell] = {}
        spelt_out = {loose(cell.text) for cell in header.values()} & ALIASES.keys() - {"copies"}
        for position, cell in header.items():
            if not cell.text.strip():
                continue
            self.headers.setdefault(heading_key(cell.text), cell)
            # Beside `name`, a column called `card` is a note. Two counts, though, may disagree.
            columns = [
                column
                for column in self.meanings(cell.text)
                if column in self._given
                or column.title not in spelt_out
                or loose(cell.text) == loose(column.title)
            ]
            if not columns and self.is_spoken_for(cell.text):
                continue
            first = seen.setdefault(columns[0] if columns else loose(cell.text), cell)
            if first is not cell:
                problems.error(
                    "duplicate-column",
                    f"{quoted(columns[0].title if columns else cell.text)} is given twice.",
                    cell.span,
                    f"Remove or rename one, or {under_the_line('ignore', cell.text)}.",
                    first=first.span,
                )
            elif columns:
                bound |= dict.fromkeys(columns, position)
            else:
                unknown[position] = cell
        if self.name not in bound and self.name not in self._given:
            free = {loose(c.text): at for at, c in unknown.items() if self.may_stand_in(c.text)}
            if name := next((name for name in self._names if name in free), None):
                bound[self.name] = free[name]
                del unknown[free[name]]
        self.sources |= {column: heading_key(header[at].text) for column, at in bound.items()}
        missing = {text: column for text, column in self._spellings.items() if column not in bound}
        written = (cell for cell in unknown.values() if cell.end > cell.start)
        misspelt = {self._check_note(cell, missing, problems) for cell in written}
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
                    f"The columns are {all_quoted([column.title for column in parts])}. To read a "
                    f"cell such as `RRG`, declare `{counter}` as a list.",
                )
            return None
        if is_note(cell.text) or len(cell.text) > limits.CARD_NAME_CHARACTERS:
            return None
        if cell.text not in self._resemblances:
            self._resemblances[cell.text] = _misspells(cell.text, self._spellings)
        spelling = self._resemblances[cell.text]
        if spelling and spelling not in missing:
            spelling = _misspells(cell.text, missing)
        entries = (c for c in missing.values() if c.member and loose(c.member) == key)
        meant = missing[spelling] if spelling else next(entries, None)
        if meant and meant.title == "copies" and key == NO_SLIP_FOR_COUNT:
            return None
        if meant:
            problems.error(
                "unknown-column",
                f"A table of {self.kind.name} cards has no column {quoted(cell.text)}.",
                cell.span,
                f"Did you mean `{meant.title}`? Correct it, or "
                f"{under_the_line(f'{meant.written} from', cell.text)}. "
                f"If it holds notes, write `ignore` in place of `{meant.written} from`.",
                replacement=meant.title if cell.span.text == cell.text else None,
            )
        return meant
