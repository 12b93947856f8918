"""Follows a game move by move for one seat, and keeps the entries of `game.changes`."""

from __future__ import annotations

from collections.abc import Collection
from copy import copy
from typing import Any

from rulec_dsl.speech import spoken
from rulec_interpreter.knowledge.causes import Causes
from rulec_interpreter.knowledge.log import Log
from rulec_interpreter.knowledge.mirror import Patch, differences
from rulec_interpreter.knowledge.observer import Events, Observer
from rulec_interpreter.knowledge.patching import PATCHERS, Patcher
from rulec_interpreter.knowledge.views import View
from rulec_interpreter.knowledge.wording import Entry
from rulec_interpreter.program.setup import Running
from rulec_interpreter.runtime import events

_NESTED = frozenset([list, dict])
_MIXED, _PICKED, _RUNNING = ({"type": None} for _ in range(3))


class _Journal(Log):
    """A log that also has what makes no entry. It is emptied after each move."""

    def picked_by_host(self) -> None:
        pass

    def mixed(self, cards: Collection[int]) -> None:
        self.notes.append((_MIXED, list(cards)))

    def picked_by_place(self, card: int) -> None:
        self.notes.append((_PICKED, card))

    def running(self, event: tuple[Any, ...]) -> None:
        self.notes.append((_RUNNING, event))


class Follower:
    def __init__(self, game: Running, observer: Observer, sight: Observer) -> None:
        """It starts from a game that will not change, as `sight` has it, and has no entry yet."""
        self.game = game
        # Set once two games hold this follower. Each then goes on with a copy.
        self.shared = False
        # Its entries and patches hold sentences.
        self.language = spoken()
        self.observer = observer.copy()
        self.observer.log = _Journal(game._setup)
        self.observer.log.numbers = observer.log.numbers.copy()
        self._sight = sight
        self._patcher = Patcher(game, sight)
        self._causes = Causes(game._setup)
        self._count = 0
        # A move's entries, the number of the first, and the same for the move before.
        self._kept: Any = None

    def copy(self) -> Follower:
        other = copy(self)
        other.shared, other.observer = False, self.observer.copy()
        other._patcher, other._causes = self._patcher.copy(), copy(self._causes)
        return other

    def start(self) -> None:
        self._keep([{"type": "start", "rule": None, "patch": self._patch_from({})}])

    def go_on_from(self, earlier: Follower) -> None:
        """For a resample, which has the entries of the game that it was drawn from."""
        self._kept, self._count = earlier._kept, earlier._count
        self._causes = earlier._causes.without_cards()
        if patch := self._patch_from(View(earlier.game, earlier.observer).data()):
            self._keep([{"type": "pause", "rule": None, "patch": patch}])

    def _patch_from(self, view: dict[str, Any]) -> Patch:
        return differences("", view, View(self.game, self._sight).data())

    def take(self, game: Running, recorded: Events, end: int) -> None:
        """The game after one more move, and where that move's events end."""
        observer, patcher, causes = self.observer, self._patcher, self._causes
        start = observer.read
        observer.catch_up(recorded, end)
        self.game, notes, observer.log.notes = game, observer.log.notes, []
        patcher.begin(game, observer)
        patcher.read(notes)
        mirror, entries = patcher.mirror, []
        # The rules that an edit interrupts are not behind what it does.
        interrupted = causes.running if start < end and recorded[start][0] == events.EDIT else None
        for at, (entry, detail) in enumerate(notes):
            kind = entry["type"]
            if kind is None:
                if entry is _RUNNING:
                    causes.take(detail, patcher.is_open)
                elif entry is _MIXED:
                    patcher.mixed(detail)
                else:
                    patcher.pin(detail)
                continue
            if kind in PATCHERS:
                PATCHERS[kind](patcher, entry, detail, at)
            elif kind == "move":
                causes.moved(entry["seat"])
            is_caused = causes.running and causes.running != interrupted and kind != "move"
            entry["rule"] = causes.rule(patcher.is_open) if is_caused else None
            entry["patch"], mirror.patch = mirror.patch, []
            entries.append(entry)
        patcher.pause(recorded[start:end])
        entries.append({"type": "pause", "rule": None, "patch": mirror.patch})
        mirror.patch = []
        self._keep(entries)

    def _keep(self, entries: list[Entry]) -> None:
        self._kept = entries, self._count, self._kept
        self._count += len(entries)

    def entries(self, since: int) -> list[Entry]:
        """The caller may change what it gets."""
        if since >= self._count:
            return []
        entries, first, kept = self._kept
        if first > since:
            moves = [entries]
            while first > since:
                entries, first, kept = kept
                moves.append(entries)
            entries = [entry for entries in reversed(moves) for entry in entries]
        return list(map(_copy_of, entries[since - first :]))


def _copy_of(entry: Entry) -> Entry:
    """Several times as quick as `deepcopy`, or a trip through `marshal`."""
    other = entry.copy()
    kind = entry["type"]
    if kind == "cards":
        other["from"], other["to"] = entry["from"].copy(), entry["to"].copy()
        other["cards"] = entry["cards"][:]
    elif kind != "pause" and (kind != "set" or "shown_to" in entry or type(entry["value"]) is list):
        for key, value in entry.items():
            if type(value) in _NESTED and key != "patch":
                other[key] = _copied(value)
    other["patch"] = patch = []
    for step in entry["patch"]:
        patch.append(step.copy())
        if "value" in step and type(step["value"]) in _NESTED:
            patch[-1]["value"] = _copied(step["value"])
    return other


def _copied(value: Any) -> Any:
    other = value.copy()
    for key, item in value.items() if type(value) is dict else enumerate(value):
        if type(item) in _NESTED:
            other[key] = _copied(item)
    return other
