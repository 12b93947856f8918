"""One model, with all that has been built from it so far. Its games share this."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from threading import RLock
from typing import Any, TypeVar

from rulec_dsl import model as m
from rulec_interpreter.decks import DeckRules
from rulec_interpreter.generate.module import Compiled
from rulec_interpreter.generate.steps import compile_game
from rulec_interpreter.lowering.lowered import Lowered
from rulec_interpreter.settings import Settings
from rulec_interpreter.setups import Components, Setup
from rulec_interpreter.slots import Slots

_T = TypeVar("_T")

# A host may start games with ever new decks or options, so only the latest are kept.
MOST_SETTINGS_KEPT = 32


class Program:
    """`tables` has the path of each replaced card table, for saves."""

    def __init__(self, model: m.Model, tables: Mapping[str, str] | None = None) -> None:
        self.model = model
        self.tables = dict(tables or {})
        self._built: dict[Hashable, Any] = {}
        self._recent: dict[Hashable, Any] = {}
        self._lock = RLock()

    def once(self, key: Hashable, build: Callable[[], _T]) -> _T:
        """Builds something the first time that it is asked for, in one thread only."""
        with self._lock:
            if key not in self._built:
                self._built[key] = build()
            built: _T = self._built[key]
            return built

    def once_lately(self, key: Hashable, build: Callable[[], _T]) -> _T:
        """Like `once`, but the oldest are forgotten."""
        with self._lock:
            if key not in self._recent:
                self._recent[key] = build()
                if len(self._recent) > MOST_SETTINGS_KEPT:
                    del self._recent[next(iter(self._recent))]
            built: _T = self._recent[key]
            return built

    def lowered(self, manual: bool) -> Lowered:
        return self.once(("lowered", manual), lambda: Lowered(self.model, manual))

    def slots(self, players: int) -> Slots:
        return self.once(("slots", players), lambda: Slots(self.model, players))

    def deck_rules(self) -> DeckRules:
        return self.once(DeckRules, lambda: DeckRules(self.model))

    def compiled(self, players: int, manual: bool, traced: bool, phase: str = "main") -> Compiled:
        return self.once(
            ("game", players, manual, traced, phase),
            lambda: compile_game(self.lowered(manual), self.slots(players), traced, phase),
        )

    def setup(self, settings: Settings, traced: bool, phase: str = "main") -> Setup:
        return self.once_lately(settings, lambda: Components(self, settings)).setup(traced, phase)
