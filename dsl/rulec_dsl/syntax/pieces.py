"""Parses a file in pieces, so that a keystroke in an editor parses only the piece it changes.

A piece is about one declaration. It is a source of its own, whose lines count from 1, so an edit
elsewhere changes neither its tree nor what was worked out from that. A `Placement` says where the
pieces stand in their files just now. What is parsed so always equals what `parse` gives.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

from attrs import Factory, evolve, field, frozen

from rulec_dsl import limits
from rulec_dsl.diagnostics import Diagnostic, Related, Source, Span
from rulec_dsl.syntax.outline import outline, starts_declaration
from rulec_dsl.syntax.parser import Parsed, parse, parse_outline
from rulec_dsl.syntax.tokens import DECLARATION_WORDS

_T = TypeVar("_T")
_R = TypeVar("_R")
_LIKELY_START = re.compile(rf'\n(?=(?:{"|".join(DECLARATION_WORDS)}) ["\w])')
# Between two keystrokes, completion tries a few texts of its own.
_TEXTS_KEPT = 4
_MOST_JOINS = 100


@frozen(eq=False, slots=False)
class Piece(Source):
    """`notes` has what was worked out from its declarations, and is forgotten with it."""

    notes: dict[Hashable, Any] = field(factory=dict, repr=False)


def noted(work: Callable[[_T], _R], subject: _T, span: Span) -> _R:
    """`work(subject)`, done once if the subject's span is in a piece."""
    if not isinstance(span.source, Piece):
        return work(subject)
    notes, key = span.source.notes, (work, span.line)
    known = notes.get(key)
    if known is None or known[0] is not subject:
        known = notes[key] = subject, work(subject)
    result: _R = known[1]
    return result


@frozen
class Part:
    """A piece and its tree, or a whole file that cannot be read in pieces."""

    source: Source
    parsed: Parsed
    stands_alone: bool = True


class Splitter:
    """Of one file. It keeps the pieces of the last few texts."""

    def __init__(self) -> None:
        self._recent: deque[tuple[str, list[Part], dict[Hashable, Part]]] = deque(
            maxlen=_TEXTS_KEPT
        )

    def parts(self, source: Source) -> list[Part]:
        for text, parts, _ in self._recent:
            if text == source.text:
                return parts
        made: dict[Hashable, Part] = {}
        parts = self._split(source, made)
        if not parts:
            return [Part(source, parse(source))]
        self._recent.appendleft((source.text, parts, made))
        return parts

    def _split(self, source: Source, made: dict[Hashable, Part]) -> list[Part]:
        """None at all, if a mistake bears on the whole file."""
        parts: list[Part] = []
        joins = mistakes = 0
        for text in _LIKELY_START.split(source.text):
            part = self._part(source.name, text, not parts, made)
            while parts and _belong_together(parts[-1], part):
                before = parts.pop()
                joins, mistakes = joins + 1, mistakes - before.parsed.mistakes
                text = f"{before.source.text}\n{part.source.text}"
                part = self._part(source.name, text, not parts, made)
            parts.append(part)
            mistakes += part.parsed.mistakes
            if parts[0].parsed.mistakes and _spoils_file(parts[0].parsed):
                return []
            if mistakes >= limits.SYNTAX_ERRORS or joins > _MOST_JOINS:
                return []
        return parts

    def _part(self, name: str, text: str, is_first: bool, made: dict[Hashable, Part]) -> Part:
        # A text that stands twice is two pieces, as each has a place of its own.
        key: Hashable = (text,) if is_first else text
        while key in made:
            key = key, len(made)
        for _, _, earlier in self._recent:
            if part := earlier.get(key):
                break
        else:
            piece = Piece(name, text)
            lines = outline(piece)[0]
            parsed = parse_outline(piece, lines, is_start=is_first)
            part = Part(piece, parsed, is_first or starts_declaration(lines[0]))
        made[key] = part
        return part


def _belong_together(first: Part, second: Part) -> bool:
    """Of two mistakes in a row, the second may be a mere echo of the first."""
    return not second.stands_alone or bool(first.parsed.mistakes and second.parsed.mistakes)


def _spoils_file(start: Parsed) -> bool:
    return any(found.code.endswith("-edition") for found in start.diagnostics)


@frozen
class Placement:
    """For each piece, its file and how many lines stand above it there."""

    _places: dict[Source, tuple[Source, int]] = Factory(dict)

    def add(self, whole: Source, parts: Iterable[Part]) -> None:
        above = 0
        for part in parts:
            self._places[part.source] = whole, above
            above += part.source.text.count("\n") + 1

    def span(self, span: Span) -> Span:
        place = self._places.get(span.source)
        if place is None:
            return span
        whole, above = place
        return Span(whole, span.line + above, span.column, span.end_line + above, span.end_column)

    def diagnostics(self, diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
        return [
            evolve(
                found,
                span=self.span(found.span),
                related=tuple(Related(one.message, self.span(one.span)) for one in found.related),
            )
            for found in diagnostics
        ]
