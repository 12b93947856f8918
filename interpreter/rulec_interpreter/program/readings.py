"""Works out an expression, and notes how each value in it came about."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from attrs import Factory, define

from rulec_dsl import model as m
from rulec_interpreter.backends.python.module import compile_module
from rulec_interpreter.lower.context import ModuleContext
from rulec_interpreter.lower.plan.hooks import Batch, Direct, Listener
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.program.compiler import Compiler
from rulec_interpreter.program.setup import Components
from rulec_interpreter.runtime import events

_MOST_PARTS = 12


class Step(NamedTuple):
    """A rule's clause has changed a value. `captured` are a listener's names."""

    holder: Direct | Listener
    captured: tuple[Any, ...]
    amount: Any
    total: Any


@define
class Reading:
    """`parts` are the values that its base read and that rules changed. `last` was read last."""

    value: m.Value
    arguments: tuple[Any, ...] = ()
    base: list[Any] = Factory(list)
    steps: list[Step] = Factory(list)
    parts: dict[tuple[Any, ...], Reading] = Factory(dict)
    last: Reading | None = None

    @property
    def total(self) -> Any:
        return self.steps[-1].total if self.steps else self.base[0]


class Recorder(list[tuple[Any, ...]]):
    """Stands in for a game's events. Of new ones it keeps only what rules have changed."""

    def __init__(self, asked: m.Value, earlier: Iterable[tuple[Any, ...]]) -> None:
        super().__init__(earlier)
        self.whole = Reading(asked)
        self.before_lasting: Callable[[Batch], None] = lambda _: None
        self._open = [self.whole]

    def append(self, event: tuple[Any, ...]) -> None:
        kind, reading = event[0], self._open[-1]
        if kind == events.VALUE:
            self._open.append(Reading(*event[1:]))
        elif kind == events.LASTING_READ:
            self.before_lasting(event[1])
        elif kind == events.BASE:
            reading.base.append(event[1])
        elif kind == events.CHANGED:
            reading.steps.append(Step(*event[1:]))
        elif kind == events.VALUE_ENDS:
            outer = self._open[-2]
            self._open.pop()
            if not outer.base:
                outer.last = reading
                if (reading.steps or reading.parts) and len(outer.parts) < _MOST_PARTS:
                    outer.parts[reading.value, repr(reading.arguments)] = reading


class Code(NamedTuple):
    """Each takes a game and the cards that are named, and gives a tuple."""

    value: Callable[..., Any]
    operands: Callable[..., Any]


def _operands(node: m.Expr) -> Sequence[m.Expr]:
    """What says which value, field or score it is."""
    match node:
        case m.ValueCall(arguments=arguments) | m.Builtin(name="score", arguments=arguments):
            return arguments
        case m.FieldRead(holder=holder, index=index):
            zero = m.Literal(m.INT, node.span, 0)
            return holder or zero, index or zero
    return ()


def code_for(parts: Components, asked: m.Value) -> Code:
    def build() -> Code:
        context = ModuleContext(parts.layout.slots, parts.plan.hooks, parts.scale)
        context.explaining = True
        questions = Questions(context)
        questions.values("value", asked.span, asked.parameters, [asked.base])
        questions.values("operands", asked.span, asked.parameters, _operands(asked.base))
        # These two passes read what the expression does not, which may be hidden.
        compiler = Compiler(parts.layout.model, without=("by_name", "hoist"))
        module = compiler.finished(questions.finish(), Tracing.ON)
        exports = compile_module(module).bind(parts.binding).exports
        return Code(exports["value"], exports["operands"])

    return parts.lately(asked, build)
