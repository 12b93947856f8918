"""The open files, and the rulesets that they belong to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from rulec.api.folder import is_named_after
from rulec.lsp.analysis import Analysis
from rulec.lsp.overlay import Overlay
from rulec_dsl.check.cache import CheckCache
from rulec_dsl.diagnostics import Source
from rulec_dsl.files import Unreadable
from rulec_dsl.syntax import read_source

DATA_ENDINGS = ("csv", "tsv", "tab", "txt", "yaml", "yml", "json")
_GAME = re.compile(r"^(game|ｇａｍｅ)\b", re.MULTILINE | re.IGNORECASE)


def is_rules(path: Path) -> bool:
    return path.suffix.lower()[1:] not in DATA_ENDINGS


class Workspace:
    """`buffers` has the text of each open file, with plain line ends."""

    def __init__(self) -> None:
        self.buffers: dict[Path, str] = {}
        self._analyses: dict[Path, Analysis] = {}

    def put(self, path: Path, text: str) -> None:
        self.buffers[path] = re.sub("\r\n?", "\n", text)

    def close(self, path: Path) -> None:
        self.buffers.pop(path, None)

    def source(self, path: Path) -> Source:
        """A rules file as the parser reads it."""
        try:
            return read_source(str(path), Overlay(path.parent, self.buffers).read(path.name))[0]
        except Unreadable:
            return Source(str(path), "")

    def analysis(self, main: Path) -> Analysis:
        # Editors need not say when a spreadsheet program saves a table, so the disk is asked.
        known = self._analyses.get(main)
        if known is None or not known.files.agrees_with(self.buffers):
            cache = known.cache if known else CheckCache()
            known = self._analyses[main] = Analysis(main, self.buffers, cache)
        known.files.buffers = dict(self.buffers)
        return known

    def keep_only(self, mains: set[Path]) -> None:
        self._analyses = {main: self._analyses[main] for main in mains & self._analyses.keys()}

    def mains_around(self, path: Path) -> Iterator[Path]:
        """The main files beside and above a file, nearest first."""
        for folder in path.parents:
            try:
                saved = [file for file in folder.iterdir() if file.suffix.lower() == ".rules"]
            except OSError:
                saved = []
            held = [file for file in self.buffers if file.parent == folder and is_rules(file)]
            files = sorted({*saved, *held})
            mains = [file for file in files if _GAME.search(self.source(file).text)]
            # While its `game` line is mistyped, a main file is known by its name.
            yield from mains or (file for file in files if is_named_after(file, folder))

    def owners(self, path: Path) -> list[Analysis]:
        """The rulesets that use a file. Several games may share one."""
        return [found for found in map(self.analysis, self.mains_around(path)) if found.uses(path)]

    def about(self, path: Path) -> Analysis | None:
        """What to answer from. A rules file that no game includes stands for itself."""
        owners = self.owners(path)
        return owners[0] if owners else self.analysis(path) if is_rules(path) else None
