"""How the stages of parsing give up on one line."""

from __future__ import annotations

from rulec_dsl.diagnostics import Diagnostic, Related, Span


class Problem(Exception):
    """A syntax error on its way to the list of diagnostics. It never leaves this package."""

    def __init__(
        self,
        code: str,
        message: str,
        span: Span,
        help: str = "",
        replacement: str | None = None,
        related: tuple[Related, ...] = (),
    ) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic("error", code, message, span, help, related, replacement)
