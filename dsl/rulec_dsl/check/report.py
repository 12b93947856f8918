"""Collects diagnostics, and words the kinds that many constructs share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rulec_dsl import limits
from rulec_dsl.diagnostics import Diagnostic, Related, Span
from rulec_dsl.suggestions import akin, nearest
from rulec_dsl.words import quote, shortened

# Each suggestion searches every name, so a file of nothing but mistakes would take quadratic time.
_MOST_SUGGESTIONS = 200
_LONGEST_MESSAGE = 1_000


class TooManyErrors(Exception):
    """Ends the check. It has been reported."""


class Report:
    # Whether `error` may end the check.
    limited = False

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.errors_when_run: set[Diagnostic] = set()

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)

    def has(self, codes: Sequence[str]) -> bool:
        return any(found.code in codes for found in self.diagnostics)

    def error(
        self,
        code: str,
        message: str,
        span: Span,
        help: str = "",
        *related: Related,
        replacement: str | None = None,
    ) -> None:
        self.diagnostics.append(
            Diagnostic(
                "error",
                code,
                shortened(message, _LONGEST_MESSAGE),
                span,
                shortened(help, _LONGEST_MESSAGE),
                related,
                replacement,
            )
        )
        if self.limited and len(self.diagnostics) > limits.ERRORS:
            message = f"Checking stopped here, after {limits.ERRORS:,} messages."
            help = "Mend the others, and check again."
            self.diagnostics[-1] = Diagnostic("error", "too-many-errors", message, span, help)
            raise TooManyErrors

    def error_when_run(
        self, code: str, message: str, span: Span, help: str, *related: Related
    ) -> None:
        """A line that fails whenever it runs. The game can be played until it does."""
        self.error(code, message, span, help, *related)
        self.errors_when_run.add(self.diagnostics[-1])

    def warn(self, code: str, message: str, span: Span, help: str = "", *related: Related) -> None:
        self.diagnostics.append(Diagnostic("warning", code, message, span, help, related))

    def suggest(self, name: str, candidates: Iterable[str]) -> str | None:
        if len(self.diagnostics) > _MOST_SUGGESTIONS:
            return None
        return nearest(name, (candidate for candidate in candidates if candidate != name))

    def unknown(
        self,
        code: str,
        message: str,
        name: str,
        span: Span,
        candidates: Iterable[str],
        help: str = "",
    ) -> None:
        """A name that means nothing here. `help` is for when no candidate is near."""
        if len(self.diagnostics) > _MOST_SUGGESTIONS:
            candidates = ()
        candidates = list(candidates)
        near = self.suggest(name, candidates)
        if near is None:
            if kin := akin(name, candidates):
                written = quote(kin) if span.text == quote(name) else f"`{kin}`"
                help = f"Did you mean {written}? {help}".strip()
            self.error(code, message, span, help)
        elif span.text == name:
            self.error(code, message, span, f"Did you mean `{near}`?", replacement=near)
        elif span.text == quote(name):
            self.error(code, message, span, f"Did you mean {quote(near)}?", replacement=quote(near))
        else:
            self.error(code, message, span, f"Did you mean `{near}`?")

    def duplicate(self, name: str, span: Span, what: str, first: Span, help: str = "") -> None:
        """`what` is the earlier holder of the name: "a phase"."""
        self.error(
            "duplicate-name",
            f"`{name}` is already the name of {what}.",
            span,
            help or "Rename one of the two.",
            Related("The first is here.", first),
        )

    def finished(self) -> tuple[Diagnostic, ...]:
        """Each diagnostic once, by file and place."""
        unique = dict.fromkeys(self.diagnostics)
        return tuple(sorted(unique, key=lambda found: (found.file, found.line, found.column)))


def excerpt(span: Span) -> str:
    """The words at a place, short enough for a sentence."""
    text = span.text
    return f"`{text}`" if len(text) <= 50 else f"`{text[:47]}…`"


def call_text(name: str, parameters: Sequence[str]) -> str:
    return f"{name}({', '.join(parameters)})" if parameters else name
