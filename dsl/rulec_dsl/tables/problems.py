"""Collecting one file's diagnostics."""

from __future__ import annotations

from rulec_dsl import limits
from rulec_dsl.diagnostics import Diagnostic, Related, Span
from rulec_dsl.tables.cells import Page


class TableRefused(Exception):
    """The rest of the file cannot be read."""

    def __init__(
        self, code: str, message: str, span: Span, help: str = "", first: Span | None = None
    ) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic("error", code, message, span, help, _related(first))


class Problems:
    def __init__(self) -> None:
        self.found: list[Diagnostic] = []
        self.errors = 0

    def error(
        self,
        code: str,
        message: str,
        span: Span,
        help: str = "",
        *,
        first: Span | None = None,
        replacement: str | None = None,
    ) -> None:
        """`first` is the earlier of two things that clash."""
        if self.errors == limits.TABLE_ERRORS:
            raise TableRefused(
                "too-many-table-errors",
                f"This file has more than {limits.TABLE_ERRORS} errors, so reading stopped here.",
                span,
                "Mend those above, and check again.",
            )
        self.errors += 1
        self.found.append(
            Diagnostic("error", code, message, span, help, _related(first), replacement)
        )

    def warn(self, code: str, message: str, span: Span, help: str = "") -> None:
        if not self.is_full:
            self.found.append(Diagnostic("warning", code, message, span, help))

    @property
    def is_full(self) -> bool:
        """Whether further warnings are dropped."""
        return len(self.found) - self.errors >= limits.TABLE_ERRORS


def _related(first: Span | None) -> tuple[Related, ...]:
    return (Related("The first is here.", first),) if first else ()


def whole_file(name: str) -> Span:
    """The place of a problem with a file that has no text to show."""
    return Page(name, "").span()


def too_large(limit: int, things: str, span: Span) -> TableRefused:
    return TableRefused("table-too-large", f"This file has more than {limit:,} {things}.", span)


def check_size(name: str, data: bytes) -> None:
    if len(data) > limits.FILE_BYTES:
        raise too_large(limits.FILE_BYTES, "bytes", whole_file(name))
