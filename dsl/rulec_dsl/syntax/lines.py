"""Turns the tokens of one line into a node."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

from rulec_dsl import limits
from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax.builders import BUILDERS, unescape
from rulec_dsl.syntax.fitting import Step, Stuck, fit
from rulec_dsl.syntax.mistakes import explain
from rulec_dsl.syntax.outline import Line
from rulec_dsl.syntax.problem import Problem
from rulec_dsl.syntax.tokens import Token, span_of, tokenise

_PIECE = re.compile(r"(?P<brace>\{\{|\}\}?)|\{(?P<gap>[^{}]*)\}|(?P<open>\{)|[^{}]+")


def read_line(source: Source, start: str, line: Line) -> Any:
    """The node for a line of the grammar's rule `start`. Raises `Problem`."""
    if len(line.tokens) > limits.LINE_WORDS:
        message = f"This line has more than {limits.LINE_WORDS:,} words and signs."
        span = span_of(source, line.tokens[:1])
        raise Problem("line-too-long", message, span, "Put long lists of data in a card table.")
    reading = fit(start, line.tokens)
    if isinstance(reading, Stuck):
        raise explain(source, start, line, reading)
    line.roles = reading.roles
    node = _build(source, line.tokens, reading.steps)
    if len(line.tokens) >= limits.EXPRESSION_DEPTH:
        _check_depth(node)
    return node


def _build(source: Source, tokens: Sequence[Token], steps: Sequence[Step]) -> Any:
    values: list[Any] = []
    for step in steps:
        if isinstance(step, tuple):
            rule, children, extent = step
            first = len(values) - children
            span = span_of(source, tokens[extent]) if extent else None
            values[first:] = [_BUILDERS[rule](span, *values[first:])]
        else:
            values.append(None if step is None else tokens[step])
    return values[0]


def _template(span: Span, token: Token) -> n.Template:
    parts: list[str | n.Expression] = []
    words: list[str] = []
    for match in _PIECE.finditer(token.text):
        if match.lastgroup is None:
            words.append(unescape(span, match[0], match.start()))
        elif match.lastgroup == "brace":
            words.append(match[0][0])
        else:
            parts += ["".join(words), _gap(span, match)]
            words.clear()
    parts.append("".join(words))
    return n.Template(span, tuple(part for part in parts if part != ""))


_BUILDERS: dict[str, Callable[..., Any]] = {**BUILDERS, "template": _template}


def _gap(span: Span, match: re.Match[str]) -> n.Expression:
    column = span.column + 1 + match.start()
    # A text inside a gap has escaped quotes. Spaces take the backslashes' columns.
    inside = re.sub(r'\\"(.*?)\\"', r' "\1" ', match["gap"] or "")
    tokens, comment = tokenise(inside, span.line, column)
    if not tokens or comment:
        raise Problem(
            "bad-gap",
            "This `{` is never closed." if match["open"] else "These braces hold nothing to show.",
            Span(span.source, span.line, column, span.line, column + len(match[0])),
            "Write a gap like `{p.score}`, or `{{` for a brace itself.",
        )
    expression: n.Expression = read_line(span.source, "test_line", Line("", tokens))
    return expression


def _check_depth(root: n.Node) -> None:
    waiting = [(root, 0)]
    while waiting:
        node, depth = waiting.pop()
        depth += isinstance(node, n.Expression | n.Type)
        if depth > limits.EXPRESSION_DEPTH:
            raise Problem(
                "too-deep",
                f"This has more than {limits.EXPRESSION_DEPTH} steps inside one another.",
                root.span,
                "Name some of its parts with `let` or `value`, or add up a list with `sum`.",
            )
        waiting += [(child, depth) for child in n.children(node)]
