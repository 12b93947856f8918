"""Compiles one of the ruleset's strategies."""

from __future__ import annotations

from rulec_interpreter.layout.holdings import holding_of, pointing_slots
from rulec_interpreter.lower.plan.nodes import Ask
from rulec_interpreter.lower.questions import Questions
from rulec_interpreter.lower.strategies import PICKS, RANK, Ranking
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime.hidden_cards import Pointer
from rulec_interpreter.runtime.strategies import Strategy


def strategy_for(setup: Setup, name: str) -> Strategy:
    if name in setup.strategies:
        return setup.strategies[name]
    plan = setup.plan
    steps = [step for step in plan.pauses.values() if isinstance(step.exit, Ask)]

    def write(questions: Questions) -> None:
        for step in steps:
            Ranking(setup.model.strategies[name], step, plan.domains).write(questions)

    answers, stride = setup.components.answers((Ranking, name), write), plan.hooks.most_effects or 1
    ranks, picks = (
        {step.number: answers[job, step.number] for step in steps if (job, step.number) in answers}
        for job in (RANK, PICKS)
    )
    fields = pointing_slots(setup.layout, 1)
    pointers = [Pointer(slot, holding_of(field.type, stride)) for slot, field in fields]
    return setup.strategies.setdefault(name, Strategy(ranks, picks, pointers))
