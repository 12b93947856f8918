"""Finds files alike on every system."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from rulec.common.text import composed

_SKIPPED_FOLDERS = {"__pycache__", "node_modules", "site-packages"}
_MOST_PATHS = 10_000


def on_disk(path: str | os.PathLike[str]) -> Path:
    """The path as its folders list it, where that differs only in how accents are written."""
    found = Path()
    for part in Path(path).parts:
        if not part.isascii():
            with suppress(OSError, ValueError):
                alike = [name for name in os.listdir(found) if composed(name) == composed(part)]
                part = alike[0] if len(alike) == 1 else part
        found /= part
    return found


def files_under(root: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(n for n in folders if n[0] != "." and n not in _SKIPPED_FOLDERS)
        yield from (Path(folder, name) for name in sorted(names) if name[0] != ".")


def files_of_ruleset(folder: Path) -> Iterator[Path]:
    """A ruleset that was saved in a home folder must not make a search without end."""
    return islice(files_under(folder), _MOST_PATHS)


def rules_files_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.[Rr][Uu][Ll][Ee][Ss]"))
