"""Keeps out of a prompt the hidden fields that it names, as hidden cards are kept out."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_interpreter.knowledge.observer import Observer
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.moves.words import gaps
from rulec_interpreter.program.setup import Running
from rulec_interpreter.runtime.state import Record


def without_secrets(
    game: Running, frame: Record, observer: Observer, values: Record
) -> tuple[m.Template, Record]:
    """The prompt of the choice that the frame is at, and the values of the gaps that are left."""
    setup = game._setup
    step, slots = setup.plan.pauses[frame[0]], setup.layout.slots
    assert isinstance(step.exit, plan.Ask)
    prompt = step.exit.prompt
    reads = [
        gap
        for gap in gaps(prompt)
        if isinstance(gap, m.FieldRead) and slots.field(gap.scope, gap.name).is_secret
    ]

    def write(questions: Questions) -> None:
        for read in reads:
            zero = m.Literal(m.INT, read.span, 0)
            questions.values(read, read.span, step.live, [read.holder or zero, read.index or zero])

    def is_known(read: m.FieldRead) -> bool:
        question = setup.components.answers(("secrets in a prompt", frame[0]), write)[read]
        entry = setup.ask(game, question, *frame[2:])
        return observer.knows_field(read.scope, slots.field(read.scope, read.name), *entry)

    unknown = [read for read in reads if not is_known(read)]
    parts = tuple("a secret" if part in unknown else part for part in prompt.parts)
    pairs = zip(gaps(prompt), values, strict=False)
    return m.Template(parts), tuple(value for gap, value in pairs if gap not in unknown)
