"""The files that a table's ruleset is read from, and when they have changed."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from pathlib import Path

import rulec
from rulec.common.watching import stamps

_SECONDS_BETWEEN_LOOKS = 0.25


class RulesetSource:
    def __init__(self, main: Path, tables: Mapping[str, Path], language: str | None = None) -> None:
        self.language = language
        self.folder = main.parent
        self._main = main
        self._tables = tables
        self._seen = self._stamps()

    def load(self, variants: Sequence[str]) -> rulec.Ruleset:
        """Rules that cannot be spoken in the table's language do not load."""
        ruleset = rulec.load(self._main, variants=variants, tables=self._tables)
        with ruleset.speaking(self.language):
            return ruleset

    async def changes(self) -> AsyncIterator[None]:
        """Waits until the files hold still, since editors save in several steps."""
        last = self._seen
        while True:
            began = time.monotonic()
            now = await asyncio.to_thread(self._stamps)
            # A huge folder is looked at less often.
            pause = max(_SECONDS_BETWEEN_LOOKS, min(5 * (time.monotonic() - began), 3))
            if now == last != self._seen:
                self._seen = now
                yield
            last = now
            await asyncio.sleep(pause)

    def _stamps(self) -> dict[Path, object]:
        return stamps(self.folder, self._tables.values())
