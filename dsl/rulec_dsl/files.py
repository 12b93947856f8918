"""How the checker reaches a ruleset's files, so that it does no I/O of its own."""

from __future__ import annotations

import unicodedata
from typing import Protocol


class Unreadable(Exception):
    """A file is missing, too large or outside the folder. The message says which, for people."""

    def __init__(self, code: str, message: str, help: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.help = help


class Files(Protocol):
    """A ruleset's folder. Paths are relative to it, with `/` between their parts."""

    def read(self, path: str) -> bytes:
        """The file's bytes. Raises `Unreadable`."""

    def shown(self, path: str) -> str:
        """The path as diagnostics show it."""

    def paths(self) -> list[str]:
        """Every file of the ruleset, sorted."""


def composed(name: str) -> str:
    """A Mac writes the `ド` of a file's name as two characters, and a keyboard types one."""
    return unicodedata.normalize("NFC", name)


def folded(name: str) -> str:
    """The same for all the names that a Mac or Windows takes for one file."""
    return composed(name).casefold()
