"""A ruleset's folder as the editor sees it: unsaved text stands in for what is on disk."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from rulec.api.folder import Folder
from rulec_dsl.files import Unreadable


class Overlay:
    """Implements `Files`. It remembers what was read, and so can tell when it is out of date."""

    def __init__(self, root: Path, buffers: Mapping[Path, str]) -> None:
        self.root = root
        self.buffers = dict(buffers)
        self.seen: dict[str, bytes | Unreadable] = {}
        self._listing: list[str] | None = None
        self._folder = Folder(root)

    def read(self, path: str) -> bytes:
        if path not in self.seen:
            self.seen[path] = self._load(path)
        found = self.seen[path]
        if isinstance(found, Unreadable):
            raise found
        return found

    def shown(self, path: str) -> str:
        return str(self.root / path)

    def paths(self) -> list[str]:
        if self._listing is None:
            self._listing = self._folder.paths() if self.root.is_dir() else []
        return self._listing

    def has_read(self, path: Path) -> bool:
        return path.is_relative_to(self.root) and self.name_of(path) in self.seen

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def agrees_with(self, buffers: Mapping[Path, str]) -> bool:
        """Whether all that was read would be read the same now."""
        now = Overlay(self.root, buffers)
        for path, before in self.seen.items():
            after = now._load(path)
            if isinstance(after, Unreadable) and isinstance(before, Unreadable):
                if after.message != before.message:
                    return False
            elif after != before:
                return False
        return self._listing in (None, now.paths())

    def _load(self, path: str) -> bytes | Unreadable:
        text = self.buffers.get(self.root / path)
        if text is not None:
            return text.encode(errors="replace")
        try:
            return self._folder.read(path)
        except Unreadable as problem:
            return problem
