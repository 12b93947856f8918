"""Ranks a seat's legal moves by one of the ruleset's strategies."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.generate.questions import Questions
from rulec_interpreter.lowering import ir
from rulec_interpreter.setups import Setup


def ranking(setup: Setup, name: str, step: int) -> Callable[..., Any]:
    """A function from (game, frame, seat, legal moves) to the best of those moves."""
    strategy, block = setup.model.strategies[name], setup.lowered.pauses[step]
    ask = block.exit
    assert isinstance(ask, ir.Ask)

    def write(questions: Questions) -> None:
        questions.ranking(strategy, block, list(_lines(strategy, ask)), setup.lowered.domains)

    setup.rankings[name, step] = setup.components.answers((name, step), write)[strategy]
    return setup.rankings[name, step]


def _lines(strategy: m.Strategy, ask: ir.Ask) -> Iterator[tuple[m.Preference, ir.Option]]:
    for line in strategy.preferences:
        for option in ask.options:
            family = option.family
            if family.name == line.action and (
                line.choice is None or line.choice == family.parameters[0].binder.local.name
            ):
                yield line, option
