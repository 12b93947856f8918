"""The standard streams, and plain output that needs no `rich`."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.drawing import draw, harmless


def prepare_streams() -> None:
    """A character that the terminal cannot encode is escaped, and never an error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def say(text: str = "", *, stream: TextIO | None = None) -> None:
    """Print lines that may hold anybody's text."""
    print("\n".join(map(harmless, text.split("\n"))), file=stream or sys.stdout)


def print_json(data: object) -> None:
    """Print JSON that is valid UTF-8 whatever the terminal's encoding, and safe to show on it."""
    text = json.dumps(data, indent=2, ensure_ascii=False)
    is_utf8 = (sys.stdout.encoding or "").lower() in ("utf-8", "utf8")
    if not is_utf8 or any(line != harmless(line) for line in text.split("\n")):
        text = json.dumps(data, indent=2)
    print(text)


def print_diagnostics(diagnostics: Iterable[Diagnostic], *, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    for diagnostic in diagnostics:
        print(draw(diagnostic, colour=wants_colour(stream)), end="\n\n", file=stream)


def counted(number: int, noun: str) -> str:
    """`1 card`, `2 cards`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def player_name(seat: int) -> str:
    return f"Player {seat + 1}" if seat >= 0 else "Chance"
