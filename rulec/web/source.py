"""The files that a table's ruleset is read from, and when they have changed."""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from pathlib import Path

import rulec
from rulec.common.paths import files_of_ruleset

_WATCHED = frozenset({
    *(".rules", ".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".ods", ".yaml", ".yml", ".json"),
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"),
})  # fmt: skip
_SECONDS_BETWEEN_LOOKS = 0.25


class RulesetSource:
    def __init__(self, main: Path, tables: Mapping[str, Path]) -> None:
        self.folder = main.parent
        self._main = main
        self._tables = tables
        self._seen = self._stamps()

    def load(self, variants: Sequence[str]) -> rulec.Ruleset:
        return rulec.load(self._main, variants=variants, tables=self._tables)

    async def changes(self) -> AsyncIterator[None]:
        """Waits until the files hold still, since editors save in several steps."""
        last = self._seen
        while True:
            began = time.monotonic()
            stamps = await asyncio.to_thread(self._stamps)
            # A huge folder is looked at less often.
            pause = max(_SECONDS_BETWEEN_LOOKS, min(5 * (time.monotonic() - began), 3))
            if stamps == last != self._seen:
                self._seen = stamps
                yield
            last = stamps
            await asyncio.sleep(pause)

    def _stamps(self) -> dict[Path, object]:
        paths = filter(_is_watched, files_of_ruleset(self.folder))
        return {path: _stamp(path) for path in (*paths, *self._tables.values())}


def _is_watched(path: Path) -> bool:
    # Excel keeps `~$cards.xlsx` beside a workbook that is open.
    return path.suffix.lower() in _WATCHED and not path.name.startswith("~$")


def _stamp(path: Path) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
