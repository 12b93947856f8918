"""Joins continued lines, and nests them by their indentation."""

from __future__ import annotations

from collections.abc import Iterator

from rulec_dsl.diagnostics import Related, Source, Span
from rulec_dsl.syntax.problem import Problem
from rulec_dsl.syntax.tokens import (
    CLOSERS,
    DECLARATION_WORDS,
    Token,
    indent_of,
    span_of,
    tokenise,
)

_OPEN_ENDED = frozenset({",", "and", "or", "="})


class Line:
    """One logical line, and the block under it."""

    __slots__ = ("block", "indent", "roles", "tangle", "tokens")

    def __init__(self, indent: str, tokens: list[Token]) -> None:
        self.indent = indent
        self.tokens = tokens
        self.block: list[Line] = []
        # On an outermost line: why the lines under it cannot be nested.
        self.tangle: Problem | None = None
        # Once parsed: what each token turned out to be, a NAME or a keyword.
        self.roles: tuple[str, ...] = ()

    @property
    def opens_block(self) -> bool:
        return self.tokens[-1].kind == ":"

    def walk(self) -> Iterator[Line]:
        """This line and all under it, in order."""
        waiting = [self]
        while waiting:
            line = waiting.pop()
            yield line
            waiting.extend(reversed(line.block))


def outline(source: Source) -> tuple[list[Line], dict[int, str]]:
    """The outermost lines, and the comments by line number."""
    rows, comments = [], {}
    for number, text in enumerate(source.lines, 1):
        if not text:
            continue
        tokens, comment = tokenise(text, number)
        if comment:
            comments[number] = comment
        if tokens:
            rows.append(Line(indent_of(text), tokens))
    return _nest(source, _join(rows)), comments


def _pair_brackets(rows: list[Line]) -> dict[int, int]:
    """For each row that opens brackets, the row that closes them. An unclosed one joins nothing."""
    reach: dict[int, int] = {}
    opened: list[int] = []
    for index, row in enumerate(rows):
        if opened and starts_declaration(row):
            opened.clear()
        for token in row.tokens:
            if token.kind in CLOSERS:
                opened.append(index)
            elif opened and token.kind in (")", "]"):
                reach[opened.pop()] = index
        if row.opens_block:
            opened.clear()
    return reach


def starts_declaration(row: Line) -> bool:
    """If so, no bracket that was opened above reaches it."""
    return (
        not row.indent
        and len(row.tokens) > 1
        and row.tokens[0].text in DECLARATION_WORDS
        and row.tokens[1].kind in ("NAME", "TEXT")
    )


def _join(rows: list[Line]) -> list[Line]:
    reach = _pair_brackets(rows)
    lines: list[Line] = []
    bracketed_until = -1
    for index, row in enumerate(rows):
        if index <= bracketed_until or (lines and _continues(lines[-1], row)):
            lines[-1].tokens += row.tokens
        else:
            lines.append(row)
        bracketed_until = max(bracketed_until, reach.get(index, -1))
    return lines


def _continues(line: Line, row: Line) -> bool:
    last = line.tokens[-1]
    if row.tokens[0].kind in ("and", "or", "=") and not _is_field(row):
        return not line.opens_block
    if last.kind == "UNCLOSED":
        # The second half of a text that was wrapped: one mistake, not two.
        end = row.tokens[-1]
        return end.kind == "UNCLOSED" and end.text[1:].strip() in ("", ":")
    goes_on = last.kind in _OPEN_ENDED or (_is_sentence(row) and not line.opens_block)
    return goes_on and len(row.indent) > len(line.indent)


def _is_sentence(row: Line) -> bool:
    return [token.kind for token in row.tokens[:3]] in (["TEXT"], ["TEXT", ":"])


def _is_field(row: Line) -> bool:
    return len(row.tokens) > 1 and row.tokens[1].kind == ":"


def _nest(source: Source, lines: list[Line]) -> list[Line]:
    outermost: list[Line] = []
    path: list[Line] = []
    for line in lines:
        if not line.indent or not path:
            outermost.append(line)
            path = [line]
            continue
        if path[0].tangle is None:
            depth = len(path)
            while depth and not line.indent.startswith(path[depth - 1].indent):
                depth -= 1
            if depth and line.indent == path[depth - 1].indent:
                depth -= 1
            elif depth < len(path):
                path[0].tangle = _tangle(source, line, path[depth])
            del path[max(depth, 1) :]
        path[-1].block.append(line)
        if path[0].tangle is None:
            path.append(line)
    return outermost


def _tangle(source: Source, line: Line, other: Line) -> Problem:
    first = line.tokens[0]
    span = Span(source, first.line, 1, first.line, first.column)
    place = span_of(source, other.tokens[:1])
    if other.indent.startswith(line.indent):
        return Problem(
            "uneven-indent",
            "This line does not line up with any block above it.",
            span,
            "Start all the lines of a block in the same column.",
            related=(Related("The nearest block starts here.", place),),
        )
    return Problem(
        "mixed-indent",
        "Tabs and spaces are mixed here, so it is unclear which block this line is in.",
        span,
        "Indent with spaces only, four for each level.",
        related=(Related("This line is indented the other way.", place),),
    )
