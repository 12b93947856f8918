"""Mistakes in characters, quotes and brackets, which show without the grammar."""

from __future__ import annotations

import unicodedata

from rulec_dsl.syntax.failed_line import FailedLine
from rulec_dsl.syntax.problem import Problem
from rulec_dsl.syntax.tokens import CLOSERS

_NAME_HELP = "A name is made of letters, digits and `_`. Other characters belong in a text."


def bad_token(failed: FailedLine) -> Problem | None:
    for index, token in enumerate(failed.tokens):
        if token.kind == "/*" or (token.kind == "//" and _starts_comment(failed, index)):
            message = "A comment starts with `#`, and runs to the end of its line."
            sure = "#" if token.kind == "//" else None
            return Problem("foreign-comment", message, failed.span(index), "", sure)
        if token.kind == "UNCLOSED":
            help = 'End it with `"` on the same line. Inside a text, write a quote as `\\"`.'
            return Problem("unclosed-text", "This text is never closed.", failed.span(index), help)
        if token.kind == "SINGLE_QUOTED":
            text = '"' + token.text.replace('"', '\\"') + '"'
            message = "Text stands in double quotes."
            return Problem("wrong-quotes", message, failed.span(index), "", text)
        if token.kind == "DECIMAL":
            return _decimal(failed, index)
        if token.kind == "DIGIT_FIRST":
            message = f"{failed.quote(index)} is neither a number nor a name."
            help = "A name cannot start with a digit. Put a space between a number and a word."
            return Problem("bad-name", message, failed.span(index), help)
        if token.kind == "ODD" or not token.kind.isprintable():
            return _odd_character(failed, index)
    return None


def _starts_comment(failed: FailedLine, index: int) -> bool:
    """`a // 2` is more likely a division."""
    divides = failed.kind(index + 1) in ("NUMBER", "(") or failed.fits(index, index + 1, "*")
    return index == 0 or not divides


def _decimal(failed: FailedLine, index: int) -> Problem:
    whole, fraction = failed.word(index).split(".")
    help = "For a share, divide: `x * 3 / 2 rounded down`."
    sure = None if fraction.strip("0") or len(fraction) == 3 else whole
    return Problem("not-whole", "Numbers are whole.", failed.span(index), help, sure)


def _odd_character(failed: FailedLine, index: int) -> Problem:
    character, span = failed.word(index), failed.span(index)
    if character in "「」『』«»":
        message = f"`{character}` does not mark a text or a list here."
        return Problem("wrong-quotes", message, span, 'Write a text as "…", and a list as […].')
    if not character.isprintable():
        name = unicodedata.name(character, "control character").lower()
        message = f"There is an invisible character here: U+{ord(character):04X}, {name}."
        return Problem("invisible-character", message, span, "Delete it.", "")
    message = f"`{character}` has no meaning outside a text."
    return Problem("odd-character", message, span, _NAME_HELP)


def bad_bracket(failed: FailedLine) -> Problem | None:
    opened: list[int] = []
    for index, token in enumerate(failed.tokens):
        if token.kind in CLOSERS:
            opened.append(index)
        elif token.kind in (")", "]"):
            if not opened:
                message = f"This `{token.kind}` closes nothing."
                help = "Delete it, or add the bracket that opens it."
                return Problem("unopened-bracket", message, failed.span(index), help)
            opener = failed.kind(opened.pop())
            if CLOSERS[opener] != token.kind:
                message = f"A `{opener}` is closed by `{CLOSERS[opener]}`, not by `{token.kind}`."
                sure = CLOSERS[opener] if failed.fits(index, index + 1, CLOSERS[opener]) else None
                return Problem("wrong-bracket", message, failed.span(index), "", sure)
    if not opened:
        return None
    opener = failed.kind(opened[-1])
    help = f"Add the `{CLOSERS[opener]}` that ends it."
    return Problem(
        "unclosed-bracket", f"This `{opener}` is never closed.", failed.span(opened[-1]), help
    )
