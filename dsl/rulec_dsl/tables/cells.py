"""What every file format is read into: cells of text that know their place."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Mapping, Sequence

from attrs import Factory, frozen

from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.words import MOST_NAMES, listed, quote

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Page:
    """A source whose places are found by their offset in its text."""

    def __init__(self, name: str, text: str) -> None:
        self.source = Source(name, text)
        self.text = text
        self._starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def span(self, start: int = 0, end: int = 0) -> Span:
        return Span(self.source, *self._place(start), *self._place(max(start, end)))

    def _place(self, offset: int) -> tuple[int, int]:
        offset = min(offset, len(self.text))
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1


@frozen
class Fault:
    """Why a cell has no usable value. `message` finishes a sentence that starts with its place."""

    code: str
    message: str
    help: str = ""


@frozen
class Cell:
    """`items` is a YAML list, and `null` a YAML `null`. A fault matters only in a used column."""

    text: str
    page: Page
    start: int
    end: int
    fault: Fault | None = None
    items: tuple[Cell, ...] | None = None
    null: bool = False

    @property
    def span(self) -> Span:
        return self.page.span(self.start, self.end)


@frozen
class Record:
    """A row's filled cells, by their position from 0. `number` is the row that a spreadsheet shows.

    Formats that write out blank cells give the row's `width`, and the offsets of the `blanks`.
    """

    number: int
    cells: Mapping[int, Cell]
    whole: Cell
    width: int | None = None
    blanks: Mapping[int, int] = Factory(dict)

    def cell(self, position: int) -> Cell | None:
        if position in self.blanks:
            return Cell("", self.whole.page, self.blanks[position], self.blanks[position])
        return self.cells.get(position)


def tidy(text: str) -> str:
    """Text in one Unicode form, without what pasting leaves in and around it."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return text.strip()


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def quoted(text: str) -> str:
    """A user's words, short and harmless enough for a message."""
    shown = CONTROL.sub("\ufffd", " ".join(text[:200].split()))
    return f"`{shown[:60]}…`" if len(shown) > 60 else f"`{shown}`"


def as_text(words: str) -> str:
    """As a rules file would write them."""
    return quote(quoted(words)[1:-1])


def all_quoted(names: Sequence[str], last: str = "and") -> str:
    return listed(map(quoted, names), last, most=MOST_NAMES)
