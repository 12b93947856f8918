"""Spells the tokens of one line, and puts the spaces between them."""

from __future__ import annotations

from collections.abc import Iterator

from rulec_dsl.syntax.outline import Line
from rulec_dsl.syntax.tokens import Token

_TIGHT_BEFORE = frozenset({",", ":", ")", "]", ".", "'s"})
_TIGHT_AFTER = frozenset({"(", "[", "."})
_ENDS_VALUE = frozenset({"NAME", "NUMBER", "TEXT", ")", "]", "true", "false", "nothing"})


def spelt(line: Line) -> Iterator[tuple[Token, str]]:
    """Each token with its standard spelling, which starts with a space if it needs one."""
    previous, tight = "", True
    for token, role in zip(line.tokens, line.roles, strict=True):
        after_value = previous in _ENDS_VALUE or previous in ("down", "up")
        applies = (role == "(" and previous == "NAME") or (role == "[" and after_value)
        space = "" if tight or applies or role in _TIGHT_BEFORE else " "
        yield token, space + _spelling(token, role)
        tight = role in _TIGHT_AFTER or (role == "-" and not after_value)
        previous = role


def _spelling(token: Token, role: str) -> str:
    if role == "TEXT":
        return f'"{token.text}"'
    if role == "NUMBER":
        return token.text.lstrip("0") or "0"
    return "else if" if role == "elif" else token.text
