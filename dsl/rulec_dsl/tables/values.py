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
    NameType,
    TextType,
    Type,
)
from rulec_dsl.suggestions import fold, nearest
from rulec_dsl.tables.cells import CONTROL, Cell, Fault, all_quoted, as_text, quoted, tidy
from rulec_dsl.tables.columns import Column, loose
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
_COUNT = re.compile(r"[xX×]? ?(\d{1,9}) ?[xX×枚]?")
_WITH_UNIT = re.compile(r"\D*\d+\D*")
_VARIABLE = re.compile(r"[-+\d ]{0,9}[XYZNxyznＸ*?？★][-+*\d ]{0,9}")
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


def bare_count(text: str) -> str:
    """The number in `x3`, `3x` or `3枚`. Other words stay as they are."""
    found = _COUNT.fullmatch(text.strip())
    return found[1] if found else text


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
        nothing = _NOTHING
        if isinstance(item, TextType):
            nothing = _DASHES if isinstance(type_, ListType) else frozenset()
        if not is_member and text.casefold() in nothing:
            if optional:
                return None
            if isinstance(type_, ListType):
                return []
            if text in _DASHES and not isinstance(type_, BoolType):
                return BLANK
        if isinstance(type_, ListType):
            return [self._one(part, item) for part in self._items(text, item)]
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

    def explain(self, value: Any, column: Column, kind: str, card: str) -> tuple[Fault, str | None]:
        """Why the schema refused a value, and the likeliest mend."""
        type_, is_list = column.type, False
        while isinstance(type_, MaybeType | ListType):
            type_, is_list = type_.item, is_list or isinstance(type_, ListType)
        says = f"has {quoted(str(value))}"
        if isinstance(type_, EnumType):
            members = self._enums[type_.name].members
            meant = nearest(value, members)
            help = f"Did you mean `{meant}`?" if meant else f"Write {all_quoted(members, 'or')}."
            if is_list and not meant:
                help = f"Write any of {all_quoted(members)}, with commas between them."
            elif not is_list and len(self._items(value, type_)) > 1 and not meant:
                help += f" For several, declare the field as `list of {type_.name}`."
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
        help = ""
        if column.field and _WITH_UNIT.fullmatch(value):
            help = f"Write the number alone, or declare `{column.field}` as `text`."
        if column.field and not column.member and not is_list and _VARIABLE.fullmatch(value):
            printed = f"card.{column.field}"
            if isinstance(column.type, MaybeType):
                printed = f"({printed} otherwise 0)"
            help = (
                "For a number that a rule works out, write 0 here, and let the rules read a value "
                f"such as `value {column.field}_of(card: {kind}): int = "
                f"if card is {as_text(card or '…')} then count(players) else {printed}`."
            )
        return Fault("bad-cell", f"{says}, but should be a whole number.", help), None

    def _items(self, text: str, type_: Type) -> list[str]:
        # Text that has commas between its items may hold the other marks inside them.
        has_commas = isinstance(type_, TextType | NameType) and re.search("[,\n]", text)
        parts = re.split("[,\n]" if has_commas else "[,\n;|、，；]", text)
        items = [part.strip() for part in parts if part.strip()]
        if isinstance(type_, EnumType):
            return [member for item in items for member in self._unpacked(item, type_)]
        return items

    def _unpacked(self, text: str, type_: EnumType) -> list[str]:
        """The members in `red red green`, `{R}{R}{G}` or `RRG`. Anything else stays whole."""
        if self._member(text, type_) is not None:
            return [text]
        words = re.findall(r"[^\s{}\[\]]+", text)
        for pieces in (words, list("".join(words))):
            if pieces and all(self._member(piece, type_) is not None for piece in pieces):
                # With a member called `rg`, `RRG` has two readings.
                longer = (fold(member) for member in self._enums[type_.name].members if member[1:])
                if pieces is words or not any(member in fold(text) for member in longer):
                    return pieces
        return [text]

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
