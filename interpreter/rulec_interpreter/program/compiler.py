"""Takes one model through lowering, the passes and the back end, and keeps what comes out."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable
from copy import copy
from threading import RLock
from typing import Any, TypeVar

from rulec_dsl import model as m
from rulec_dsl.speech import Language
from rulec_interpreter.backends.python.module import Compiled, compile_module
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir.verifier import verify
from rulec_interpreter.layout.fields import ChanceMode, Slots
from rulec_interpreter.lower.context import ModuleContext, Scale
from rulec_interpreter.lower.plan.plan import Plan
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.lower.steps import lower_game
from rulec_interpreter.lower.tracing import Tracing, select_tracing
from rulec_interpreter.optimise.pipeline import optimise

_T = TypeVar("_T")
_FEWEST_CARDS_ALLOWED_FOR = 64


def scale_of(players: int, cards: int, arranged: bool = False) -> Scale:
    """Games with about as many cards share their code."""
    return Scale(players, max(_FEWEST_CARDS_ALLOWED_FOR, 1 << (cards - 1).bit_length()), arranged)


class Compiler:
    """`without` names the passes to leave out. With `verifying`, the IR is checked after each."""

    def __init__(self, model: m.Model, without: Collection[str] = (), verifying: bool = False):
        self.model = model
        self.without = without
        self.verifying = verifying
        # These two are set by `for_going_on`.
        self._beginnings: list[str] = []
        self._cut: str | None = None
        # What its games speak where no language is asked for. None is English.
        self.own_language: Callable[[], Language] | None = None
        self.lock = RLock()
        self._built: dict[Hashable, Any] = {}

    def once(self, key: Hashable, build: Callable[[], _T]) -> _T:
        """Builds something the first time that it is asked for, in one thread only."""
        with self.lock:
            if key not in self._built:
                self._built[key] = build()
            built: _T = self._built[key]
            return built

    def for_model(self, model: m.Model) -> Compiler:
        other = copy(self)
        other.model, other.lock, other._built = model, RLock(), {}
        return other

    def plan(self, chance: ChanceMode) -> Plan:
        return self.once((Plan, chance), lambda: Plan(self.model, chance, self._cut))

    def for_going_on(self, phase: str, chance: ChanceMode) -> Compiler:
        """One whose games can begin in this phase, and return from it to any of its callers."""
        cut = None if self.plan(chance).phases[phase].stepped else phase

        def build() -> Compiler:
            # Threading drops the steps that only a frame from outside would lead to.
            other = Compiler(self.model, {*self.without, "thread"}, self.verifying)
            other._beginnings, other._cut = ["main"], cut
            other.own_language = self.own_language
            return other

        return self.once((Compiler, cut), build)

    def slots(self, players: int) -> Slots:
        return self.once((Slots, players), lambda: Slots(self.model, players))

    def game_ir(self, scale: Scale, chance: ChanceMode, tracing: Tracing) -> ir.Module:
        """A game begins with `main`, and an example with its own phase."""
        plan, phases = self.plan(chance), ["main"]
        if scale.arranged:
            phases = [one.phase for one in self.model.examples if isinstance(one, m.Example)]
        phases += [key for key, phase in self.model.phases.items() if phase.name == m.BY_HAND]
        context = ModuleContext(self.slots(scale.players), plan.hooks, scale)
        return self.finished(lower_game(plan, context, [*phases, *self._beginnings]), tracing)

    def game(self, scale: Scale, chance: ChanceMode, tracing: Tracing) -> Compiled:
        key = (scale, chance, tracing)
        return self.once(key, lambda: compile_module(self.game_ir(*key)))

    def questions(self, context: ModuleContext, write: Callable[[Questions], None]) -> Compiled:
        questions = Questions(context)
        write(questions)
        return compile_module(self.finished(questions.finish(), Tracing.OFF))

    def finished(self, module: ir.Module, tracing: Tracing) -> ir.Module:
        check = verify if self.verifying else lambda _: None
        check(module)
        select_tracing(module, tracing)
        optimise(module, self.without, check)
        return module
