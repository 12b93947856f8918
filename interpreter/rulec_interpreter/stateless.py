"""Works out expressions before there is a game: which cards take part, and if a deck is legal."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from types import SimpleNamespace
from typing import Any

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_interpreter.failures import placed
from rulec_interpreter.generate.module import Binding, Module
from rulec_interpreter.generate.questions import CompiledQuestions, Questions
from rulec_interpreter.layout import Layout
from rulec_interpreter.lowering.hooks import Hooks
from rulec_interpreter.lowering.ir import Shapes
from rulec_interpreter.slots import Slots
from rulec_interpreter.words import Words


class Stateless:
    """The questions that `write` asks, compiled once for any cards."""

    def __init__(self, slots: Slots, write: Callable[[Questions], None]) -> None:
        self.slots = slots
        self.hooks = Hooks(slots.model, Shapes())
        questions = Questions(Module(slots, self.hooks, traced=False, stateless=True))
        write(questions)
        self.compiled: CompiledQuestions = questions.finish()


class LooseCards:
    """Cards that lie in no pile of the game, numbered in the order given."""

    def __init__(
        self, questions: Stateless, options: Mapping[str, m.Constant], faces: Iterable[m.Face]
    ) -> None:
        slots = questions.slots
        layout = Layout(slots, options, ((face, slots.outside) for face in faces))
        self.words = Words(layout, questions.hooks)
        self._answers = questions.compiled.bind(Binding(layout))
        self._game = SimpleNamespace(
            _s=layout.values,
            _P=layout.contents,
            _w=layout.where,
            _marks=frozenset(),
            _lasting=(),
            _stride=1,
            _fuel=limits.STEPS_PER_MOVE,
            _setup=SimpleNamespace(layout=layout),
        )
        self._span = slots.model.span

    def ask(self, key: Hashable, *arguments: Any) -> Any:
        """All questions share one move's worth of steps."""
        try:
            return self._answers[key](self._game, *arguments)
        except Exception as error:
            raise placed(error, None, self._span) from None
