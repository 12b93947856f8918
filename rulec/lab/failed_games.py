"""Keeps the games that failed or never finished."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from pathlib import Path

from rulec.common.spreadsheets import as_text
from rulec.common.writing import write_atomically
from rulec.lab.playing import Mishap

MOST_SAVES = 1_000


def save_name(ruleset: str, seed: int, side: int, sides: int) -> str:
    return f"{ruleset}-{seed}{f'-side{side}' if sides > 1 else ''}.json"


class MishapFolder:
    """A list of them all, and saves of the first. The folder is made when it is first needed.

    A folder that cannot be written is no reason to lose the run: `trouble` says what happened.
    """

    def __init__(self, path: Path, names: Sequence[str], seed: int) -> None:
        self._path = path
        self._names = names
        self._seed = seed
        self._saves = 0
        self._firsts: dict[tuple[int, str], str | None] = {}
        self.list: Path | None = None
        self.trouble: OSError | None = None

    def first_save(self, side: int, place: str) -> str | None:
        return self._firsts.get((side, place))

    def keep(self, side: int, mishap: Mishap) -> None:
        try:
            self._keep(side, mishap)
        except OSError as error:
            self.trouble = error

    def _keep(self, side: int, mishap: Mishap) -> None:
        rows: list[list[object]] = []
        if self.list is None:
            self._path.mkdir(parents=True, exist_ok=True)
            listing = self._path / f"{self._names[0]}-{self._seed}.csv"
            write_atomically(listing, "\ufeff")
            self.list = listing
            rows.append(["seed", "side", "outcome", "save", "message"])
        saved = None
        is_first = (side, mishap.place) not in self._firsts
        if mishap.save is not None and (self._saves < MOST_SAVES or is_first):
            name = save_name(self._names[side], mishap.seed, side, len(self._names))
            saved = str(self._path / name)
            write_atomically(saved, mishap.save)
            self._saves += 1
        self._firsts.setdefault((side, mishap.place), saved)
        rows.append([mishap.seed, side, mishap.kind, as_text(saved or ""), as_text(mishap.message)])
        with self.list.open("a", encoding="utf-8", errors="replace", newline="") as file:
            csv.writer(file).writerows(rows)
