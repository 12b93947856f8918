"""Puts anybody's text into Markdown, so that it stays text."""

from __future__ import annotations

import re

from rulec.common.text import harmless

# Signs that mean something anywhere or at the start of a line, and what makes a bare link.
_MEANINGFUL = re.compile(r"[\\`*_\[\]<>&|~#$@]|^[-+=](?!\d)|:(?=//|\w+:)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def escape(text: str) -> str:
    """The text on one line."""
    line = harmless(" ".join(text.split()))
    return _NUMBERED.sub(r"\1\\\2", _MEANINGFUL.sub(r"\\\g<0>", line))


def code(text: str) -> str:
    line = harmless(text)
    fence = _fence(line, 1)
    return f"{fence} {line} {fence}" if "`" in line else f"{fence}{line}{fence}"


def code_block(text: str, language: str = "") -> str:
    fence = _fence(text, 3)
    return "\n".join([fence + language, *map(harmless, text.split("\n")), fence])


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
