"""Places in source files, and the one type that every stage reports problems with."""

from __future__ import annotations

from functools import cached_property
from typing import Literal

from attrs import field, frozen


@frozen(eq=False, slots=False)
class Source:
    """A file as it was read. `name` is the path that people are shown."""

    name: str
    text: str = field(repr=False)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")


@frozen
class Span:
    """A stretch of a source. Lines and columns count characters from 1; the end is exclusive."""

    source: Source
    line: int
    column: int
    end_line: int
    end_column: int

    @property
    def text(self) -> str:
        """The words in the span, on one line."""
        lines = self.source.lines[self.line - 1 : self.end_line]
        if not lines:
            return ""
        lines[-1] = lines[-1][: self.end_column - 1]
        lines[0] = lines[0][self.column - 1 :]
        return " ".join(line.strip() for line in lines)


@frozen
class Related:
    """A second place that a diagnostic points at."""

    message: str
    span: Span


@frozen
class Diagnostic:
    """One problem. `replacement`, if any, is text that mends it when put in place of the span."""

    severity: Literal["error", "warning"]
    code: str
    message: str
    span: Span
    help: str = ""
    related: tuple[Related, ...] = ()
    replacement: str | None = None

    @property
    def file(self) -> str:
        return self.span.source.name

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column
