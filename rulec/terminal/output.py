"""The standard streams, and plain output that needs no `rich`."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Literal, TextIO

import rulec
from rulec.common import windows
from rulec.common.text import draw, harmless


def prepare_streams() -> None:
    """A character that the terminal cannot encode is escaped, and never an error."""
    # In this order each gets its own descriptor, which a file opened later would otherwise take.
    if sys.stdin is None:
        sys.stdin = _stand_in(os.O_RDONLY, "r")
    if sys.stdout is None:
        # Writing to it fails, so that a result is not lost in silence.
        sys.stdout = _stand_in(os.O_RDONLY, "w")
    if sys.stderr is None:
        sys.stderr = _stand_in(os.O_WRONLY, "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    windows.enable_colours()


def _stand_in(access: int, mode: Literal["r", "w"]) -> TextIO:
    """For a standard stream that was closed before the program started."""
    descriptor = os.open(os.devnull, access)
    os.set_inheritable(descriptor, True)
    return open(descriptor, mode, encoding="utf-8", closefd=False)


def discard(stream: TextIO) -> None:
    """Gives up a stream that cannot be written. Python would try again as it exits."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


@contextmanager
def bots_aside() -> Iterator[None]:
    """What a Python bot prints, or a library or program that it uses, must not mix with results."""
    ours = sys.stdout
    ours.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        ours.flush()
        os.dup2(kept, 1)
        os.close(kept)


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def say(text: str = "", *, stream: TextIO | None = None) -> None:
    """Print lines that may hold anybody's text."""
    _print("\n".join(map(harmless, text.split("\n"))), stream or sys.stdout)


def _print(text: str, stream: TextIO) -> None:
    try:
        print(text, file=stream)
    except OSError:
        if stream is not sys.stderr:
            raise
        # A remark that cannot be made costs neither the result nor the status.
        discard(stream)


def print_json(data: object) -> None:
    """Print JSON that is valid UTF-8 whatever the terminal's encoding, and safe to show on it."""
    text = json.dumps(data, indent=2, ensure_ascii=False)
    is_utf8 = (sys.stdout.encoding or "").lower() in ("utf-8", "utf8")
    if not is_utf8 or any(line != harmless(line) for line in text.split("\n")):
        text = json.dumps(data, indent=2)
    print(text)


def print_diagnostics(
    diagnostics: Iterable[rulec.Diagnostic], *, stream: TextIO | None = None
) -> None:
    stream = stream or sys.stdout
    for diagnostic in diagnostics:
        _print(draw(diagnostic, colour=wants_colour(stream)) + "\n", stream)


def describe_os_error(error: OSError) -> str:
    if not error.filename:
        return f"{error.strerror or error}."
    described = f"{error.filename}: {error.strerror}."
    if windows.may_be_open_elsewhere(error):
        described += " If it is open in another program, such as Excel, close it there."
    return described


def describe_chain(failure: rulec.RuleFailure) -> str:
    return f"It happened in: {' > '.join(failure.chain)}" if failure.chain else ""
