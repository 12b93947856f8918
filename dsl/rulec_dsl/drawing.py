"""Draws a `Diagnostic` as text or JSON, and makes anybody's text safe for a terminal."""

from __future__ import annotations

import unicodedata
from typing import Any

from rulec_dsl.diagnostics import Diagnostic, Span

_EXCERPT_CELLS = 100
_LEAD_CELLS = 40
_TAB = "    "
_CUT = "..."
_STYLES = {"error": "1;31", "warning": "1;33", "margin": "1;34", "message": "1"}

# Control characters get their pictures. Line and direction marks could disguise text.
_HARMLESS = {
    **{code: 0x2400 + code for code in range(0x20)},
    **dict.fromkeys([*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)], 0xFFFD),
    **dict.fromkeys(range(0xD800, 0xE000), 0xFFFD),
    ord("\t"): ord(" "),
}


def harmless(text: str) -> str:
    """The text on one line, with a visible stand-in for all that a terminal would obey."""
    return text if text.isprintable() else text.translate(_HARMLESS)


def draw(diagnostic: Diagnostic, *, colour: bool = False) -> str:
    """The diagnostic as people read it, with no final line break."""

    def paint(text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour else text

    spans = [diagnostic.span, *(related.span for related in diagnostic.related)]
    margin = " " * max(2, *(len(str(span.line)) for span in spans))

    def place(span: Span, label: str, mark: str, style: str) -> list[str]:
        where = f"{harmless(span.source.name)}:{span.line}:{span.column}"
        lines = [f"{margin}{paint('-->', 'margin')} {where}"]
        excerpt, before, under = _excerpt(span)
        if not excerpt.strip():
            return lines + (note(label) if label else [])
        bar = paint(f"{margin} |", "margin")
        number = paint(f"{span.line:>{len(margin)}} |", "margin")
        marks = paint(f"{mark * under} {harmless(label)}".rstrip(), style)
        return [*lines, bar, f"{number} {excerpt}", f"{bar} {' ' * before}{marks}"]

    def note(text: str) -> list[str]:
        first, *rest = map(harmless, text.split("\n"))
        return [f"{margin} {paint('=', 'margin')} {first}", *(f"{margin}   {x}" for x in rest)]

    head = paint(f"{diagnostic.severity}[{diagnostic.code}]", diagnostic.severity)
    lines = [head + paint(f": {harmless(diagnostic.message)}", "message")]
    lines += place(diagnostic.span, "", "^", diagnostic.severity)
    for related in diagnostic.related:
        lines += place(related.span, related.message, "-", "margin")
    if diagnostic.help:
        lines += note(f"help: {diagnostic.help}")
    return "\n".join(lines)


def as_json(diagnostic: Diagnostic) -> dict[str, Any]:
    """The diagnostic in the shape of `schemas/diagnostic.json`."""
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        **_place_as_json(diagnostic.span),
        "help": diagnostic.help,
        "related": [
            {"message": related.message, **_place_as_json(related.span)}
            for related in diagnostic.related
        ],
        "replacement": diagnostic.replacement,
    }


def _place_as_json(span: Span) -> dict[str, Any]:
    return {
        "file": span.source.name,
        "line": span.line,
        "column": span.column,
        "end_line": span.end_line,
        "end_column": span.end_column,
    }


def _excerpt(span: Span) -> tuple[str, int, int]:
    """The span's first line, cut round it; the cells before the mark; the cells of the mark."""
    lines = span.source.lines
    line = lines[span.line - 1].rstrip("\r") if 1 <= span.line <= len(lines) else ""
    start = max(span.column - 1, 0)
    end = max(span.end_column - 1, start) if span.end_line == span.line else len(line.rstrip())
    before, marked, after = (
        harmless(part.replace("\t", _TAB))
        for part in (line[:start], line[start:end], line[max(start, end) :].rstrip())
    )
    whole = before + marked + after
    if len(_fit(whole, _EXCERPT_CELLS)) == len(whole):
        return whole, _width(before), max(_width(marked), 1)
    lead = _fit(before[::-1], _LEAD_CELLS)[::-1]
    if lead != before:
        lead = _CUT + lead
    rest = _fit(marked + after, _EXCERPT_CELLS - _width(lead))
    tail = "" if rest == marked + after else _CUT
    return lead + rest + tail, _width(lead), max(_width(rest[: len(marked)]), 1)


def _fit(text: str, cells: int) -> str:
    """The longest start of the text that fits in so many cells."""
    text = text[: cells * 4]  # A run of combining marks takes no cells, and could be any length.
    for index, character in enumerate(text):
        cells -= _cells(character)
        if cells < 0:
            return text[:index]
    return text


def _width(text: str) -> int:
    return sum(map(_cells, text))


def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf") and character != "\xad":
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
