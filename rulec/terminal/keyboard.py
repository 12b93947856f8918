"""Reads what a person types, or what a script has for them."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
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

    def with_block(self, line: str) -> Iterator[str]:
        yield line
        depth = int(line.endswith(":"))
        if depth:
            self._screen.line(say("Type what goes under it. An empty line ends a block."))
        while depth:
            indent = "    " * depth
            if line := self.read(f"> {indent}"):
                yield indent + line
            depth += line.endswith(":") if line else -1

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


def first_word(typed: str) -> tuple[str, str]:
    word, rest = [*typed.removeprefix("/").split(maxsplit=1), "", ""][:2]
    spelt = {fold(words): command for command, words in _command_words().items()}
    return spelt.get(fold(word), fold(word)), rest


def _command_words() -> dict[str, str]:
    """The English ones work in every language."""
    return {
        # Translators: what is typed at the terminal. Use the same single words in its hints.
        "why": say_as("command", "why"),
        "explain": say_as("command", "explain"),
        "card": say_as("command", "card"),
        "look": say_as("command", "look"),
        "moves": say_as("command", "moves"),
        "rules": say_as("command", "rules"),
        "log": say_as("command", "log"),
        "undo": say_as("command", "undo"),
        "redo": say_as("command", "redo"),
        "edit": say_as("command", "edit"),
        "example": say_as("command", "example"),
        "save": say_as("command", "save"),
        "help": say_as("command", "help"),
        "quit": say_as("command", "quit"),
        "continue": say_as("command", "continue"),
    }
