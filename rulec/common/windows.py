"""What Windows does differently. Tests set `IS_HERE` to see it on any system."""

from __future__ import annotations

import errno
import glob
import os
import re
import shlex
import sys
from collections.abc import Iterable
from importlib import import_module

IS_HERE = sys.platform == "win32"
# The most that `ProcessPoolExecutor` accepts there.
_MOST_PROCESSES = 61
_PLAIN_WORD = re.compile(r"[\w.,:/\\=+-]+")


def shell_line(*words: object) -> str:
    """A command for the user to copy into their shell."""
    return " ".join(map(_quoted if IS_HERE else shlex.quote, map(str, words)))


def _quoted(word: str) -> str:
    """Double quotes are the kind that both cmd and PowerShell read."""
    from subprocess import list2cmdline

    # It quotes only a word with a space in it, although `&` and `(` need quotes too.
    return word if _PLAIN_WORD.fullmatch(word) else '"' + list2cmdline([f" {word}"])[2:]


def expand_wildcards(words: Iterable[str]) -> list[str]:
    """Windows shells leave `*` and `?` to the program. A word that matches nothing is kept."""
    expanded = []
    for word in words:
        is_pattern = IS_HERE and ("*" in word or "?" in word)
        pattern = os.path.expanduser(word).replace("[", "[[]")
        expanded += (is_pattern and sorted(glob.glob(pattern, recursive=True))) or [word]
    return expanded


def is_closed_pipe(error: OSError) -> bool:
    if isinstance(error, BrokenPipeError):
        return True
    return IS_HERE and error.errno == errno.EINVAL and error.filename is None


def may_be_open_elsewhere(error: OSError) -> bool:
    return IS_HERE and isinstance(error, PermissionError) and os.path.isfile(error.filename)


def enable_colours() -> None:
    """A console prints escape codes as they are until it is told to obey them."""
    if IS_HERE:
        import_module("colorama").just_fix_windows_console()


def usable_processes(wanted: int) -> int:
    return min(wanted, _MOST_PROCESSES) if IS_HERE else wanted
