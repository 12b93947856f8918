"""Generated code, bound to the cards and options of one set of settings."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any

from rulec_dsl import limits
from rulec_interpreter.failures import placed
from rulec_interpreter.generate.module import Binding, Module
from rulec_interpreter.generate.questions import CompiledQuestions, Questions
from rulec_interpreter.lowering import ir
from rulec_interpreter.moves import MoveSpace
from rulec_interpreter.runtime import control, together
from rulec_interpreter.runtime.lists import ITEMS_A_STEP
from rulec_interpreter.settings import Settings
from rulec_interpreter.starting import lay_out
from rulec_interpreter.state import State
from rulec_interpreter.words import Words

if TYPE_CHECKING:
    from rulec_interpreter.program import Program

Answers = Mapping[Hashable, Callable[..., Any]]


class Components:
    """What the traced and untraced games of one set of settings have in common."""

    def __init__(self, program: Program, settings: Settings) -> None:
        self.program = program
        self.settings = settings
        self.lowered = program.lowered(settings.manual)
        self.layout = lay_out(program, settings)
        self.moves = MoveSpace(self.lowered, self.layout)
        self.words = Words(self.layout, self.lowered.hooks)
        self.binding = Binding(self.layout, self.moves)
        self._setups: dict[tuple[bool, str], Setup] = {}
        self._answers: dict[Hashable, Answers] = {}

    def setup(self, traced: bool, phase: str) -> Setup:
        found = self._setups.get((traced, phase))
        return found or self._setups.setdefault((traced, phase), Setup(self, traced, phase))

    def answers(self, topic: Hashable, write: Callable[[Questions], None]) -> Answers:
        """The functions that `write` asks for. They are written when first needed."""
        if topic not in self._answers:

            def build() -> CompiledQuestions:
                questions = Questions(Module(self.layout.slots, self.lowered.hooks, traced=False))
                write(questions)
                return questions.finish()

            key = ("questions", self.settings.players, self.settings.manual, topic)
            self._answers[topic] = self.program.once(key, build).bind(self.binding)
        return self._answers[topic]


class Setup:
    def __init__(self, components: Components, traced: bool, phase: str) -> None:
        self.components = components
        self.traced = traced
        self.phase = phase
        self.layout = components.layout
        self.lowered = components.lowered
        self.moves = components.moves
        self.words = components.words
        self.model = self.layout.model
        self.stride = max(1, len(self.layout.face_of) // ITEMS_A_STEP)
        # The card that an example means by each name.
        self.named: dict[str, int] = {}
        settings = components.settings
        compiled = components.program.compiled(settings.players, settings.manual, traced, phase)
        namespace = compiled.bind(components.binding)
        self.begin: Callable[..., Any] = namespace["BEGIN"]
        self.listings: dict[int, Callable[..., Any]] = namespace["LISTINGS"]
        self.pickers: dict[int, Callable[..., Any]] = namespace["PICKERS"]
        # Filled as strategies are used: by name and step.
        self.rankings: dict[tuple[str, int], Callable[..., Any]] = {}
        self.decoders: dict[int, Callable[..., Any]] = namespace["DECODERS"]
        steps = {
            ir.GAME_END: control.finish_by_score,
            ir.STRETCH_END: together.end_stretch,
            ir.NOBODY_SEALS: together.resume_unsealed,
            **namespace["STEPS"],
        }
        self.steps: list[Any] = [steps.get(number) for number in range(max(steps) + 1)]

    def ask(self, game: State, question: Callable[..., Any], *arguments: Any) -> Any:
        """Runs generated code that changes nothing. It has a move's worth of steps of its own."""
        fuel, stride, values = game._fuel, game._stride, game._s
        game._fuel = limits.STEPS_PER_MOVE
        try:
            return question(game, *arguments)
        except Exception as error:
            raise placed(error, self) from None
        finally:
            game._fuel, game._stride, game._s = fuel, stride, values
