"""Tells when the files of a ruleset have changed."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from rulec.common.paths import files_of_ruleset

_WATCHED = frozenset({
    *(".rules", ".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".ods", ".yaml", ".yml", ".json"),
    ".po",
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"),
})  # fmt: skip


def stamps(folder: Path, tables: Iterable[Path]) -> dict[Path, object]:
    """They differ after any change. `tables` are read from elsewhere."""
    paths = filter(_is_watched, files_of_ruleset(folder))
    return {path: _stamp(path) for path in (*paths, *tables)}


def _is_watched(path: Path) -> bool:
    # Excel keeps `~$cards.xlsx` beside a workbook that is open.
    return path.suffix.lower() in _WATCHED and not path.name.startswith("~$")


def _stamp(path: Path) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
