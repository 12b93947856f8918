"""A table's store in a page: a folder in memory, which the page copies to the browser's storage."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from pathlib import Path

import rulec
from rulec.web.record import StoredTable
from rulec.web.store import Store

# A browser gives a whole site about 5 MB.
MOST_EARLIER_GAMES = 10
UNREADABLE = "unreadable.json"
_PATH = re.compile(r"table\.json|games/\w[\w.-]{0,99}\.json", re.ASCII)


class BrowserStore(Store):
    def __init__(
        self, folder: Path, kept: Mapping[str, str], keep: Callable[[str, str | None], None]
    ) -> None:
        """`keep` is told each file that changes, by its path. None removes one."""
        super().__init__(folder)
        self._keep = keep
        for path in filter(_PATH.fullmatch, kept):
            (folder / path).write_bytes(kept[path].encode(errors="replace"))
        try:
            self.found = self.read()
        except rulec.InvalidSave:
            keep(UNREADABLE, kept[self.file.name])
            self.found = None
            self.file.unlink()

    def write(self, record: StoredTable) -> None:
        super().write(record)
        self._tell(self.file)

    def put_aside(self, record: StoredTable) -> None:
        """A game that its people have not begun would only crowd out one that they have."""
        people = [seat for seat, occupant in enumerate(record.seats) if occupant.bot is None]
        moves = record.save["moves"]
        if people and not any(
            move[0] in people for move in moves if isinstance(move, list) and move
        ):
            return
        before = self.earlier_games()
        super().put_aside(record)
        new = [file for name, file in self.earlier_games().items() if name not in before]
        for file in list(before.values())[MOST_EARLIER_GAMES - len(new) :]:
            file.unlink()
            self._tell(file)
        for file in new:
            self._tell(file)

    def _tell(self, file: Path) -> None:
        text = file.read_text("utf-8") if file.exists() else None
        self._keep(file.relative_to(self.folder).as_posix(), text)
