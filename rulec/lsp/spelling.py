"""Finding a name in a cell or a line, where its case and spacing are free."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from rulec_dsl.diagnostics import Span

_SPACING = r"[\s_]*"
_LOOK_ALIKES = {"'": "['‘’]", "-": "[-–—]", '"': r'(?:""|\\?"|[“”])'}


def written(span: Span) -> str:
    """The text of the span's first line, exactly."""
    if span.line > len(span.source.lines):
        return ""
    end = span.end_column - 1 if span.end_line == span.line else None
    return span.source.lines[span.line - 1][span.column - 1 : end]


def part(span: Span, start: int, end: int) -> Span:
    """A stretch of the span's first line, by offsets."""
    return Span(span.source, span.line, span.column + start, span.line, span.column + end)


def spelt(name: str, span: Span, before: str = "", after: str = "") -> Iterator[Span]:
    """Each place in the span that spells the name, between the patterns `before` and `after`."""
    letters = (letter for letter in name if letter != "_" and not letter.isspace())
    pattern = _SPACING.join(map(_letter, letters))
    for found in re.finditer(f"{before}({pattern})(?={after})", written(span), re.IGNORECASE):
        yield part(span, *found.span(1))


def listed_in(name: str, span: Span) -> Iterator[Span]:
    """Where the name is a whole item of a list or a call."""
    return spelt(
        name, span, r"""(?:^|[\[(（,;，；、"'])\s*""", r"""\s*(?:$|[\]()（）,;，；、"'])"""
    )


def _letter(letter: str) -> str:
    apart = unicodedata.normalize("NFD", letter)
    if apart != letter:
        return f"(?:{letter}|{apart})"
    return _LOOK_ALIKES.get(letter) or re.escape(letter)
