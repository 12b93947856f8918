"""A line that does not fit the grammar, and the means to try mended versions of it."""

from __future__ import annotations

from collections.abc import Sequence

from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.syntax.fitting import Stuck, expected_after, fit
from rulec_dsl.syntax.outline import Line
from rulec_dsl.syntax.tokens import Token, span_after, span_of, tokenise

_SHOWN_LENGTH = 40


class FailedLine:
    def __init__(self, source: Source, start: str, line: Line, stuck: Stuck) -> None:
        self.source = source
        self.start = start
        self.line = line
        self.tokens = line.tokens
        self.at = stuck.position
        self.at_end = self.at == len(self.tokens)
        self.expected = stuck.expected

    def kind(self, index: int) -> str:
        return self.tokens[index].kind if 0 <= index < len(self.tokens) else ""

    def word(self, index: int) -> str:
        """The name, keyword or sign there; "" for a text, and outside the line."""
        return "" if self.kind(index) in ("", "TEXT") else self.tokens[index].text

    def span(self, first: int, end: int | None = None) -> Span:
        """Of one token, or of those before `end`. With none, the place where they would be."""
        tokens = self.tokens[first : first + 1 if end is None else end]
        if tokens:
            return span_of(self.source, tokens)
        return span_after(self.source, self.tokens[first - 1])

    def quote(self, first: int, end: int | None = None) -> str:
        text = "".join(c if c.isprintable() else " " for c in self.span(first, end).text)
        return f"`{text[:_SHOWN_LENGTH]}{'…' * (len(text) > _SHOWN_LENGTH)}`"

    def expected_at(self, index: int) -> frozenset[str]:
        return expected_after(self.start, self.tokens[:index])

    def fits(self, first: int, end: int, words: str = "") -> bool:
        """Whether the line is right with `words` in place of the tokens from `first` to `end`."""
        return self._unread(first, end, words) is None

    def helps(self, first: int, end: int, words: str) -> bool:
        """Whether that change gets well past the mistake, if not past every other in the line."""
        unread = self._unread(first, end, words)
        if unread is None or self._unread(first, end, words, ending=":") is None:
            return True
        return unread + 2 <= len(self.tokens) - max(end, self.at + 1)

    def _unread(self, first: int, end: int, words: str, ending: str = "") -> int | None:
        tokens = [*self.tokens[:first], *tokenise(words, 0)[0], *self.tokens[end:]]
        tokens += tokenise(ending, 0)[0]
        reading = fit(self.start, tokens)
        return len(tokens) - reading.position if isinstance(reading, Stuck) else None


def is_line(start: str, tokens: Sequence[Token]) -> bool:
    return not isinstance(fit(start, tokens), Stuck)
