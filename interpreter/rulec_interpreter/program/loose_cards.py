"""Works out expressions before there is a game: which cards take part, and if a deck is legal."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.lower.context import Binding, ModuleContext
from rulec_interpreter.lower.plan.hooks import Hooks
from rulec_interpreter.lower.plan.nodes import Shapes
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.moves.words import Words
from rulec_interpreter.program.compiler import Compiler, scale_of
from rulec_interpreter.program.failures import explained
from rulec_interpreter.runtime.budgets import WORK_PER_MOVE
from rulec_interpreter.runtime.state import Machine, State


class EarlyQuestions:
    """The questions that `write` asks, compiled once for any cards."""

    def __init__(self, compiler: Compiler, players: int, write: Callable[[Questions], None]):
        self.slots = compiler.slots(players)
        self.hooks = Hooks(compiler.model, Shapes())
        scale = scale_of(players, limits.CARDS_IN_GAME)
        self.compiled = compiler.questions(
            ModuleContext(self.slots, self.hooks, scale, True), write
        )


class LooseCards:
    """Cards that lie in no pile of the game, numbered in the order given."""

    def __init__(
        self, questions: EarlyQuestions, options: Mapping[str, m.Constant], faces: Iterable[m.Face]
    ) -> None:
        slots = questions.slots
        self._layout = layout = Layout(slots, options, ((face, slots.outside) for face in faces))
        self.words = Words(layout, questions.hooks)
        self.naming = self.words.openly(layout.values)
        self._answers = questions.compiled.bind(Binding(layout)).exports
        self._game = game = State()
        game._setup = Machine()
        game._setup.layout = layout
        game._s, game._P, game._w = layout.values, layout.contents, layout.where
        game._marks, game._lasting, game._work = frozenset(), (), WORK_PER_MOVE

    def ask(self, key: Hashable, *arguments: Any) -> Any:
        """All questions share one move's worth of work."""
        try:
            return self._answers[key](self._game, *arguments)
        except Exception as error:
            raise explained(error, self._layout) from None
