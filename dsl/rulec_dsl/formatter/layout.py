"""Indentation, blank lines and comments. The author's line breaks stay where they are."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rulec_dsl.diagnostics import Source
from rulec_dsl.formatter.spacing import spelt
from rulec_dsl.syntax.outline import Line, outline
from rulec_dsl.syntax.parser import parse_outline
from rulec_dsl.syntax.tokens import CLOSERS, indent_of

_INDENT = "    "


class _Row(NamedTuple):
    """One line of code as it will be written. `indent` is as its logical line had it."""

    number: int
    level: int
    text: str
    indent: str
    continues: bool


def format_source(source: Source) -> str | None:
    """The file in the standard layout, or None if it has syntax errors (`parse` gives them)."""
    lines, comments = outline(source)
    if parse_outline(source, lines).diagnostics:
        return None
    page = _Page(source, comments)
    for line in lines:
        for row in _rows(line, 0):
            page.add(row)
    return page.finish()


def _rows(line: Line, level: int) -> Iterator[_Row]:
    # For each open bracket, the level of the row that opened it.
    opened: list[int] = []
    for index, (number, group) in enumerate(groupby(spelt(line), lambda pair: pair[0].line)):
        pairs = list(group)
        if index == 0:
            own = level
        elif opened and pairs[0][0].kind in (")", "]"):
            own = opened[-1]
        else:
            own = (opened[-1] if opened else level) + 1
            # The rest of a head stands deeper than its block, unless a bracket closes it off.
            own += line.opens_block and own == level + 1 and not _closes_alone(line)
        for token, _ in pairs:
            if token.kind in CLOSERS:
                opened.append(own)
            elif token.kind in (")", "]"):
                opened.pop()
        yield _Row(number, own, "".join(text for _, text in pairs).lstrip(), line.indent, index > 0)
    for inner in line.block:
        yield from _rows(inner, level + 1)


def _closes_alone(line: Line) -> bool:
    last_row = line.tokens[-1].line
    return next(token for token in line.tokens if token.line == last_row).kind in (")", "]")


class _Page:
    def __init__(self, source: Source, comments: dict[int, str]) -> None:
        self._source = source
        self._comments = comments
        self._written: list[str] = []
        # The line last read, and the heads of the blocks that are open there.
        self._number = 0
        self._path: list[_Row] = []

    def add(self, row: _Row) -> None:
        self._comments_before(row)
        comment = self._comments.get(row.number)
        self._write(row.number, row.level, f"{row.text}  {comment}" if comment else row.text, row)
        if not row.continues:
            self._path[row.level :] = [row]

    def finish(self) -> str:
        self._comments_before(_Row(len(self._source.lines) + 1, 0, "", "", continues=False))
        return "\n".join(self._written) + "\n"

    def _comments_before(self, row: _Row) -> None:
        """A comment goes with the next line, unless it is indented as the end of a block above."""
        deepest = len(self._path) - 1
        for number in range(self._number + 1, row.number):
            if number in self._comments:
                indent = indent_of(self._source.lines[number - 1])
                inside = [head.level for head in self._path if indent.startswith(head.indent)]
                deepest = min(deepest, max(inside, default=0))
                level = row.level if row.continues else max(row.level, deepest)
                level += row.continues and row.text[0] in ")]"
                self._write(number, level, self._comments[number], row)

    def _write(self, number: int, level: int, text: str, row: _Row) -> None:
        if self._written and self._needs_blank(number, level, row):
            self._written.append("")
        self._written.append(_INDENT * level + text)
        self._number = number

    def _needs_blank(self, number: int, level: int, row: _Row) -> bool:
        """At most one blank line: where the author left any, and after a declaration's block."""
        if row.continues:
            return False
        after_code = bool(self._path) and not self._written[-1].lstrip().startswith("#")
        if after_code and level >= len(self._path):
            return False
        after_block = len(self._path) > 1 and self._written[-1].startswith(_INDENT)
        after_edition = after_code and self._path[0].text.startswith("rulec ")
        return number > self._number + 1 or (level == 0 and (after_block or after_edition))
