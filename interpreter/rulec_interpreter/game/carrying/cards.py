"""What has become of each row of the card tables since a game was saved."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import islice, product
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.words import quote
from rulec_interpreter.game.rows import Row, whole_words

_MOST_READINGS = 64
_QUOTED = re.compile(r'"(?:[^"\\\n]|\\.)*"')


class Tables:
    """`renames` has each new name by the old one, and `guessed` the old ones that are in doubt.

    A row is renamed for sure if it alone has the values of one that is gone. It is a guess where
    several have them, or where a row with other values stands just where the old one stood.
    """

    def __init__(self, rows: Sequence[Row], model: m.Model, digests: dict[str, str]) -> None:
        self._rows = old = {row.name: row for row in rows}
        new = {name: Row(name, face.kind, 0, digests[name]) for name, face in model.faces.items()}
        self.removed = [name for name in old if name not in new]
        self.added = [name for name in new if name not in old]
        self.renames: dict[str, str] = {}
        self.guessed: set[str] = set()
        then, now = _places(old, new), _places(new, old)
        for gone, come in self._groups(lambda name: old[name][1::2], lambda name: new[name][1::2]):
            is_sure = len(gone) == len(come) == 1
            # Those that stand in one place are paired first.
            places = {then[name] for name in gone} & {now[name] for name in come}
            gone.sort(key=lambda name: then[name] not in places)
            come.sort(key=lambda name: now[name] not in places)
            self._pair(gone, come, is_sure)
        for gone, come in self._groups(then.get, now.get):
            if len(gone) == len(come):
                self._pair(gone, come, is_sure=False)
        self.removed = [name for name in self.removed if name not in self.renames]
        taken = set(self.renames.values())
        self.added = [name for name in self.added if name not in taken]
        kept = {self.now(name): row for name, row in old.items() if self.now(name) in new}
        self.changed = [name for name, row in kept.items() if row.digest != digests[name]]
        self.is_reordered = list(kept) != [name for name in new if name in kept]
        self.copies = Counter({self.now(name): row.copies for name, row in old.items()})

    def _groups(
        self, of_old: Callable[[str], Hashable], of_new: Callable[[str], Hashable]
    ) -> list[tuple[list[str], list[str]]]:
        """The rows that are still unpaired, by what they have in common."""
        groups = defaultdict[Hashable, tuple[list[str], list[str]]](lambda: ([], []))
        taken = set(self.renames.values())
        for name in self.removed:
            groups[of_old(name)][0].extend([name] * (name not in self.renames))
        for name in self.added:
            groups[of_new(name)][1].extend([name] * (name not in taken))
        return list(groups.values())

    def _pair(self, gone: list[str], come: list[str], is_sure: bool) -> None:
        for old, new in zip(gone, come, strict=False):
            self.renames[old] = new
            self.guessed.update([old] * (not is_sure))

    def now(self, name: str) -> str:
        return self.renames.get(name, name)

    def value_now(self, value: Any) -> Any:
        """For what a roll gave: a card, one of its effects, or a list of them."""
        if isinstance(value, list):
            return list(map(self.value_now, value))
        return next(self.readings(value)) if isinstance(value, str) else value

    @cached_property
    def _names(self) -> re.Pattern[str]:
        return whole_words(list(self._rows))

    def named_in(self, text: str) -> list[str]:
        return self._names.findall(text) if self._rows else []

    def readings(self, text: str) -> Iterator[str]:
        """The text with the new names, and then with fewer: a card may be called `2`, or `red`."""
        parts = self._names.split(text) if self.renames else [text]
        forms = (
            dict.fromkeys([self.now(part), part]) if at % 2 else [part]
            for at, part in enumerate(parts)
        )
        return map("".join, islice(product(*forms), _MOST_READINGS))

    def statement_now(self, text: str) -> str:
        renames = {quote(old): quote(new) for old, new in self.renames.items()}
        return _QUOTED.sub(lambda quoted: renames.get(quoted[0], quoted[0]), text)


def _places(rows: dict[str, Row], others: dict[str, Row]) -> dict[str, Hashable]:
    """Where each row stands: its kind, and the last row before it that both tables have."""
    found, last = dict[str, Hashable](), dict[str, str]()
    for name, row in rows.items():
        found[name] = (row.kind, last.get(row.kind))
        if name in others:
            last[row.kind] = name
    return found
