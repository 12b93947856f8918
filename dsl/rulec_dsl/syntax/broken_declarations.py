"""Guesses what a declaration with a syntax error was meant to declare."""

from __future__ import annotations

import re

from rulec_dsl.diagnostics import Source
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax.outline import Line
from rulec_dsl.syntax.tokens import DECLARATION_WORDS, RESERVED, Token, span_of
from rulec_dsl.syntax.wording import nearest


def _head(line: Line) -> list[Token]:
    tokens = line.tokens
    for prefix in ("replace", "shown"):
        if len(tokens) > 1 and _mended(tokens[0]) == prefix:
            tokens = tokens[3 if len(tokens) > 3 and tokens[1].text == "to" else 1 :]
    return tokens


def probable_kind(line: Line) -> str:
    """The declaration's first word, mended if it is misspelt; or ""."""
    return _mended(_head(line)[0])


def _mended(first: Token) -> str:
    if first.kind != "NAME":
        return ""
    if first.text in DECLARATION_WORDS:
        return first.text
    return next(iter(nearest(first.text, DECLARATION_WORDS)), "")


def broken(source: Source, lines: list[Line]) -> n.Broken:
    """`lines` are the declaration's head, and any lines that strayed out of its block."""
    head, kind = _head(lines[0]), probable_kind(lines[0])
    all_lines = [line for outer in lines for line in outer.walk()]
    tokens = [token for line in all_lines for token in line.tokens]

    def name_of(token: Token) -> n.Name:
        return n.Name(span_of(source, [token]), token.text)

    name: n.Name | n.Text | None = None
    if kind == "include" and len(head) > 2 and head[1].text == "standard":
        head = head[1:]
    if len(head) > 1 and head[1].kind in ("TEXT", "SINGLE_QUOTED"):
        name = n.Text(span_of(source, head[1:2]), head[1].text)
    elif (
        len(head) > 1
        and _is_word(head[1])
        and kind not in ("table", "player", "decks", "look", "wording")
    ):
        name = name_of(head[1])

    members: list[Token] = []
    if kind == "enum":
        members = head[2:] + tokens[len(lines[0].tokens) :]
    elif kind in ("table", "player", "decks") or (kind == "card" and isinstance(name, n.Name)):
        members = [line.tokens[0] for line in all_lines[1:]]

    words = {token.text for token in tokens if token.kind == "NAME"}
    for token in tokens:
        if token.kind == "UNCLOSED" or (token.kind == "TEXT" and "{" in token.text):
            words.update(re.findall(r"\w+", token.text))
    found = tuple(name_of(token) for token in members if _is_word(token))
    # An indented declaration lies in the block above it, and is lost with that block.
    swallowed = {line.tokens[0].text for line in all_lines[1:] if _looks_declared(line)}
    if swallowed and kind != "include":
        kind, name = "include" if "include" in swallowed else "", None
    return n.Broken(span_of(source, tokens), kind, name, found, frozenset(words))


def _looks_declared(line: Line) -> bool:
    match [token.kind for token in line.tokens], line.tokens[0].text:
        case ["NAME", ":"], "table" | "player" | "decks":
            return True
        case ["NAME", "NAME" | "TEXT", *_], word:
            return word in DECLARATION_WORDS and word not in ("player", "decks")
    return False


def _is_word(token: Token) -> bool:
    return token.kind == "NAME" or token.kind in RESERVED
