"""Cuts one line of text into words, numbers, texts and signs. It never fails.

Look-alikes with one meaning (full-width forms, curly quotes, a Unicode minus) become the plain
sign. Anything else becomes a token that the grammar lacks, and mistakes.py explains it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from rulec_dsl.diagnostics import Source, Span

RESERVED = frozenset({
    "and", "or", "not", "if", "then", "else", "in", "is", "for", "where", "by", "to",
    "true", "false", "nothing",
})  # fmt: skip
DECLARATION_WORDS = (
    "game", "include", "enum", "option", "card", "table", "player", "cards", "value", "shown",
    "chart", "phase", "action", "event", "rule", "ability", "decks", "variant", "invariant",
    "example", "strategy", "look", "wording", "drop", "replace",
)  # fmt: skip
CLOSERS = {"(": ")", "[": "]"}


class Token(NamedTuple):
    """`kind` is NAME, NUMBER, TEXT, a fault in capitals, or else the reserved word or sign itself.

    A TEXT's `text` is what stands between its quotes, with its escapes.
    """

    kind: str
    text: str
    line: int
    column: int
    end_column: int


_SPACES = "\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000\f"
# One character for one, so that columns stay right.
_PLAIN = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "＂＼"},
    **dict.fromkeys(map(ord, _SPACES), ord(" ")),
    **str.maketrans("−–‐‑×、。‘’", "----*,.''"),
}
_SIGNS = {"≤": "<=", "≦": "<=", "≥": ">=", "≧": ">=", "≠": "!=", "…": "...", "ー": "-"}
_LETTER = r"""[^\x00-/:-@\[-^`{-\x7f“”„＂≤≦≥≧≠…]"""
_TOKEN = re.compile(
    rf"""[ \t]*+(?:
      (?P<NAME>(?![0-9ー]){_LETTER}+)
    | (?P<DECIMAL>[0-9]+\.[0-9]+)
    | (?P<NUMBER>[0-9]++(?!{_LETTER}))
    | (?P<DIGIT_FIRST>[0-9]{_LETTER}+)
    | (?P<TEXT>"(?:[^"\\]|\\.)*+"|["“”„＂](?:[^"“”＂\\]|\\.)*+["“”＂])
    | (?P<UNCLOSED>["“”„＂].*)
    | (?P<COMMENT>\#.*)
    | (?P<SIGN>(?<=\w)'s\b|\.\.\.?|[=!]==?|=[<>]|<>|[-+*/<>:]=|&&|\|\||\+\+|\*\*|//|/\*|->)
    | (?P<SINGLE_QUOTED>'[^']*')
    | (?P<OTHER>.)
    )""",
    re.VERBOSE,
)


def tokenise(text: str, line: int, offset: int = 0) -> tuple[list[Token], str]:
    """The line's tokens, and its comment. `offset` characters stand before `text` in the line."""
    plain = text if text.isascii() and "\f" not in text else text.translate(_PLAIN)
    tokens: list[Token] = []
    for match in _TOKEN.finditer(plain.rstrip(" \t")):
        kind = match.lastgroup or ""
        start, end = match.span(kind)
        word = match[kind]
        if kind == "NAME":
            if word in RESERVED:
                kind = word
            elif not word.isascii() and (odd := _first_odd(word)) is not None:
                kind, word, start, end = "ODD", word[odd], start + odd, start + odd + 1
        elif kind in ("SIGN", "OTHER"):
            kind = word = _SIGNS.get(word, word)
        elif kind in ("TEXT", "SINGLE_QUOTED"):
            word = text[start + 1 : end - 1]
        elif kind == "COMMENT":
            return tokens, "#" + text[start + 1 :].rstrip()
        tokens.append(Token(kind, word, line, offset + start + 1, offset + end + 1))
    return tokens, ""


def _first_odd(word: str) -> int | None:
    """Where a run of characters stops being a name. Some scripts need joiners inside words."""
    for index, character in enumerate(word):
        if index == 0:
            if not character.isidentifier():
                return 0
        elif not (f"a{character}".isidentifier() or character in "\u200c\u200d・"):
            return index
    return None


def indent_of(text: str) -> str:
    """A line's indentation. A full-width space is as wide as two."""
    indent = text[: len(text) - len(text.lstrip(" \t" + _SPACES))]
    return indent.replace("\f", "").replace("\u3000", "  ").translate(_PLAIN)


def span_of(source: Source, tokens: Sequence[Token]) -> Span:
    first, last = tokens[0], tokens[-1]
    return Span(source, first.line, first.column, last.line, last.end_column)


def span_after(source: Source, token: Token) -> Span:
    """The empty place just after a token, where something is missing."""
    return Span(source, token.line, token.end_column, token.line, token.end_column)
