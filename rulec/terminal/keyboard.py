"""Reads what a person types, or what a script has for them."""

from __future__ import annotations

import io
import sys
from contextlib import suppress

from rulec.common.text import say, say_as
from rulec.terminal.screen import Screen
from rulec.terminal.wording import fold


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self.is_terminal = sys.stdin.isatty()
        self._unread: str | None = None
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if self.is_terminal and sys.stdout.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (gives `input` line editing and history)

    def read(self, question: str) -> str:
        typed, self._unread = self._unread, None
        if typed is not None:
            self._screen.line(question + typed)
            return typed
        try:
            typed = input(question).strip().removeprefix("\ufeff")
        except EOFError:
            self._screen.line()
            raise
        if not self.is_terminal:
            self._screen.line(typed)
        return typed

    def put_back(self, typed: str) -> None:
        self._unread = typed

    def confirms(self, what: str) -> bool:
        self._screen.line(what, style="bold green")
        answer = self.read(say("Press Enter to confirm, or type `no`:") + " ")
        is_confirmed = not answer or is_yes(answer)
        if not is_confirmed:
            self._screen.line(say("Nothing was played."))
        return is_confirmed


def is_yes(answer: str) -> bool:
    return fold(answer) in ("y", "yes", fold(say_as("answer", "yes")))


def is_no(answer: str) -> bool:
    return fold(answer) in ("n", "no", fold(say_as("answer", "no")))
