"""Keeps text that is slow to work out in a folder that only this user can write to.

A missing, damaged, foreign or unwritable cache only costs time.
"""

from __future__ import annotations

import contextlib
import os
import zlib
from collections.abc import Callable
from pathlib import Path


def cached(recipe: str, make: Callable[[], str]) -> str:
    """What `make` gives. `recipe` is everything that the result depends on."""
    folder = _private_folder()
    if folder is None:
        return make()
    path = folder / f"grammar-{zlib.crc32(recipe.encode()):08x}"
    with contextlib.suppress(OSError, ValueError):
        if _is_private(path):
            seal, _, text = path.read_text("utf-8").partition("\n")
            if seal == _seal(recipe, text):
                return text
    text = make()
    with contextlib.suppress(OSError):
        _write(path, f"{_seal(recipe, text)}\n{text}")
    return text


def _seal(recipe: str, text: str) -> str:
    return f"{len(recipe)} {zlib.crc32((text + recipe).encode()):08x}"


def _private_folder() -> Path | None:
    try:
        base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or ""
        folder = (Path(base) if os.path.isabs(base) else Path.home() / ".cache") / "rulec"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder if _is_private(folder) else None
    except (OSError, RuntimeError):
        return None


def _is_private(path: Path) -> bool:
    if not hasattr(os, "getuid"):  # Windows keeps a user's own folder private.
        return True
    status = path.lstat()
    return status.st_uid == os.getuid() and not status.st_mode & 0o022 and not path.is_symlink()


def _write(path: Path, text: str) -> None:
    import tempfile

    handle, temporary = tempfile.mkstemp(dir=path.parent)
    try:
        with open(handle, "w", encoding="utf-8") as file:
            file.write(text)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)
