"""Writes files so that a failed or interrupted write never damages what was there."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace the file whole, or raise `OSError` and leave it be. Text is written as UTF-8."""
    data = content.encode() if isinstance(content, str) else content
    with naming(path):
        _write(Path(path), data)


def check_writable(path: Path) -> None:
    """Raise now what `write_atomically` would raise after the work is done. Changes nothing."""
    with naming(path):
        if path.is_file() or path.is_dir():
            _check_unlocked(path)
        if path.is_file() or not path.exists():
            temporary = _temporary_beside(Path(os.path.realpath(path)))
            temporary.touch(exist_ok=False)
            temporary.unlink()


def _check_unlocked(path: Path) -> None:
    """Only opening a file shows that another program holds it."""
    os.close(os.open(path, os.O_WRONLY))


def _temporary_beside(target: Path) -> Path:
    return target.with_name(f".rulec-{os.urandom(8).hex()}.tmp")


@contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """An error names this file. That of a full disk names none, and others a temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _write(path: Path, data: bytes) -> None:
    mode = path.stat().st_mode if path.exists() else None
    if mode is not None and not stat.S_ISREG(mode):
        path.write_bytes(data)  # A device or a pipe must not be replaced by a file.
        return
    if mode is not None:
        _check_unlocked(path)
    target = Path(os.path.realpath(path))
    temporary = _temporary_beside(target)
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                temporary.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
