"""One model, with all that has been built from it so far. Its games share this."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from rulec_dsl import model as m
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.program.compiler import Compiler
from rulec_interpreter.program.deck_rules import DeckRules
from rulec_interpreter.program.settings import Settings, example_called
from rulec_interpreter.program.setup import Components, Setup

_T = TypeVar("_T")

# A host may start games with ever new decks or options, so only the latest are kept.
MOST_SETTINGS_KEPT = 32


class Program:
    """`tables` has the path of each replaced card table, for saves."""

    def __init__(self, model: m.Model, tables: Mapping[str, str] | None = None) -> None:
        self.model = model
        self.tables = dict(tables or {})
        self.compiler = Compiler(model)
        self._recent: dict[Hashable, Any] = {}

    def once_lately(self, key: Hashable, build: Callable[[], _T]) -> _T:
        """Like `Compiler.once`, but the oldest are forgotten."""
        with self.compiler.lock:
            if key not in self._recent:
                self._recent[key] = build()
                if len(self._recent) > MOST_SETTINGS_KEPT:
                    del self._recent[next(iter(self._recent))]
            built: _T = self._recent[key]
            return built

    def deck_rules(self) -> DeckRules:
        return self.compiler.once(DeckRules, lambda: DeckRules(self.compiler))

    def components(self, settings: Settings) -> Components:
        compiler = self.compiler
        if settings.example is not None:
            phase = example_called(self.model, settings.example).phase
            compiler = compiler.for_going_on(phase, settings.chance)
        return self.once_lately(settings, lambda: Components(compiler, settings, self.tables))

    def setup(self, settings: Settings, traced: bool) -> Setup:
        return self.components(settings).setup(Tracing.ON if traced else Tracing.OFF)
