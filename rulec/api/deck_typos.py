"""Reads a misspelt deck list as it was meant, so that its broken rules are reported with it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import frozen

from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.files import Files


def mended(diagnostics: Sequence[Diagnostic]) -> dict[str, bytes]:
    """The lists with each card's nearest name put in. None unless that mends every error."""
    errors = [one for one in diagnostics if one.severity == "error"]
    lines: dict[str, list[str]] = {}
    for error in sorted(errors, key=lambda one: -one.column):
        span = error.span
        if error.code != "unknown-deck-card" or not error.replacement or span.line != span.end_line:
            return {}
        page = lines.setdefault(error.file, list(span.source.lines))
        line = page[span.line - 1]
        page[span.line - 1] = (
            line[: span.column - 1] + error.replacement + line[span.end_column - 1 :]
        )
    return {file: "\n".join(page).encode() for file, page in lines.items()}


@frozen
class RetypedFiles:
    """A ruleset's files, with those of `mended` in their places."""

    files: Files
    lists: Mapping[str, bytes]

    def read(self, path: str) -> bytes:
        return self.lists.get(self.shown(path)) or self.files.read(path)

    def shown(self, path: str) -> str:
        return self.files.shown(path)

    def paths(self) -> list[str]:
        return self.files.paths()
