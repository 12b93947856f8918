"""What a cell's words mean for a column's type.

Words become JSON. Those that mean nothing stay as they are, for the schema to refuse.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from rulec_dsl import limits
from rulec_dsl.model import (
    BoolType,
    Constant,
    Enum,
    EnumType,
    IntType,
    ListType,
    MaybeType,
    TextType,
    Type,
)
from rulec_dsl.suggestions import fold, nearest
from rulec_dsl.tables.cells import CONTROL, Cell, Fault, listed, quoted, tidy
from rulec_dsl.tables.columns import loose
from rulec_dsl.tables.schema import bounds

BLANK = object()

_ACCENTS = 30
_DASHES = frozenset("-–—−－")
_NOTHING = _DASHES | {"nothing", "none", "null", "n/a"}
# `×` is left out: it is a tick to some and a cross to others.
_TRUTHS = {
    **dict.fromkeys(("true", "yes", "y", "t", "x", "1", "on", "✓", "✔", "☑", "✅"), True),
    **dict.fromkeys(("wahr", "vrai", "verdadero", "ja", "oui", "○", "〇", "はい"), True),
    **dict.fromkeys(("false", "no", "n", "f", "0", "off", "☐", *_DASHES), False),
    **dict.fromkeys(("falsch", "faux", "falso", "nein", "non", "いいえ"), False),
}
_SIGNS = str.maketrans("−–－＋．，’\u00a0\u202f\u2009", "---+.,'   ")
_PLAIN = re.compile(r"([-+]?\d{1,30})(?:[.,]0+)?")
_GROUPED = re.compile(r"([-+]?[1-9]\d{0,2}([ ,.'])\d{3}(?:\2\d{3}){0,8})(?:(?!\2)[.,]0+)?")
_EXPONENT = re.compile(r"[-+]?\d(?:\.\d{1,15})?[eE]\+?\d{1,2}")
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


class BadCell(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.message)
        self.fault = fault


def whole_number(text: str) -> int | None:
    text = text.translate(_SIGNS)
    if _AMBIGUOUS.fullmatch(text):
        return None
    if plain := _PLAIN.fullmatch(text):
        return int(plain[1])
    if grouped := _GROUPED.fullmatch(text):
        return int(grouped[1].replace(grouped[2], ""))
    if _EXPONENT.fullmatch(text) and (number := float(text)).is_integer():
        return int(number)
    return None


def words_of(cell: Cell) -> str:
    """The text of a cell that should hold one value. Raises `BadCell`."""
    if cell.fault:
        raise BadCell(cell.fault)
    if cell.items is not None:
        help = "If the brackets are part of the words, put the words in quotes."
        raise BadCell(Fault("bad-cell", "is a list, but should be one value.", help))
    if len(cell.text) > limits.CELL_CHARACTERS:
        raise BadCell(Fault("bad-cell", f"has more than {limits.CELL_CHARACTERS:,} characters."))
    if not cell.text.isascii() and _has_piled_accents(cell.text):
        raise BadCell(Fault("bad-cell", f"has more than {_ACCENTS} accents on one letter."))
    # Word processors and Excel paste a line break inside a cell as a vertical tab.
    text = tidy(cell.text.replace("\v", "\n"))
    if control := CONTROL.search(text):
        message = f"holds an invisible control character (U+{ord(control[0]):04X})."
        raise BadCell(Fault("bad-cell", message, "Type the cell again."))
    return text


def _has_piled_accents(text: str) -> bool:
    """Normalising a run of combining marks takes time with the square of its length."""
    runs = groupby(unicodedata.category(character) == "Mn" for character in text)
    return any(is_mark and len(list(run)) > _ACCENTS for is_mark, run in runs)


class Values:
    def __init__(self, enums: Mapping[str, Enum]) -> None:
        self._enums = enums
        self._spellings: dict[str, dict[str, int]] = {}

    def read(self, cell: Cell, type_: Type) -> Any:
        """The cell as JSON, or `BLANK`. Raises `BadCell`."""
        optional = isinstance(type_, MaybeType)
        if isinstance(type_, MaybeType):
            type_ = type_.item
        if isinstance(type_, ListType) and cell.items is not None:
            return [self._one(words_of(item), type_.item) for item in cell.items]
        text = words_of(cell)
        if not text:
            return BLANK
        item = type_.item if isinstance(type_, ListType) else type_
        is_member = isinstance(item, EnumType) and self._member(text, item) is not None
        if cell.null and not is_member:
            return None if optional else BLANK
        if not is_member and not isinstance(item, TextType) and text.casefold() in _NOTHING:
            if optional:
                return None
            if isinstance(type_, ListType):
                return []
            if text in _DASHES and not isinstance(type_, BoolType):
                return BLANK
        if isinstance(type_, ListType):
            parts = re.split("[,\n]" if isinstance(item, TextType) else "[,;\n、，]", text)
            return [self._one(part.strip(), item) for part in parts if part.strip()]
        return self._one(text, type_)

    def constant(self, value: Any, type_: Type) -> Constant:
        """JSON that the schema accepts, as the model holds it."""
        match type_:
            case MaybeType(item):
                return None if value is None else self.constant(value, item)
            case ListType(item):
                return tuple(self.constant(each, item) for each in value)
            case EnumType():
                return self._member(value, type_)
            case _:
                assert isinstance(value, int | str)
                return value

    def explain(self, value: Any, type_: Type) -> tuple[Fault, str | None]:
        """Why the schema refused a value, and the likeliest mend."""
        while isinstance(type_, MaybeType | ListType):
            type_ = type_.item
        says = f"has {quoted(str(value))}"
        if isinstance(type_, EnumType):
            members = self._enums[type_.name].members
            meant = nearest(value, members)
            help = f"Did you mean `{meant}`?" if meant else f"Write {listed(members, 'or')}."
            return Fault("bad-cell", f"{says}, which is no {type_.name}.", help), meant
        if not isinstance(type_, IntType):
            return Fault("bad-cell", f"{says}, but should be `yes` or `no`."), None
        if isinstance(value, int):
            low, high = bounds(type_)
            limit = f"least is {low:,}" if value < low else f"most is {high:,}"
            return Fault("cell-out-of-range", f"{says}, but the {limit}."), None
        if _AMBIGUOUS.fullmatch(value.translate(_SIGNS)):
            message = f"{says}, where the mark could be a decimal point or stand for thousands."
            return Fault("bad-cell", message, "Write a whole number with digits alone."), None
        return Fault("bad-cell", f"{says}, but should be a whole number."), None

    def _one(self, text: str, type_: Type) -> Any:
        match type_:
            case IntType():
                return text if (number := whole_number(text)) is None else number
            case BoolType():
                number = whole_number(text)
                word = fold(text).rstrip("\ufe0f") if number is None else str(number)
                return _TRUTHS.get(word, text)
            case EnumType(name) if (index := self._member(text, type_)) is not None:
                return self._enums[name].members[index]
            case _:
                return text

    def _member(self, text: str, type_: EnumType) -> int | None:
        if type_.name not in self._spellings:
            members = self._enums[type_.name].members
            alike: dict[str, list[int]] = {}
            for index, member in enumerate(members):
                alike.setdefault(" " + loose(member), []).append(index)
            # Loose spellings start with a space, which keeps them apart from exact ones.
            self._spellings[type_.name] = {
                **{key: found[0] for key, found in alike.items() if len(found) == 1},
                **{member: index for index, member in enumerate(members)},
            }
        spellings = self._spellings[type_.name]
        return spellings[text] if text in spellings else spellings.get(" " + loose(text))
