"""Ranks a seat's legal moves by one of the ruleset's strategies."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.generate.questions import Questions
from rulec_interpreter.lowering import ir
from rulec_interpreter.moves import Move
from rulec_interpreter.state import Record, State


def preferred(
    game: State, frame: Record, seat: int, strategy: m.Strategy, legal: Sequence[Move]
) -> tuple[Move, ...]:
    setup = game._setup
    block = setup.lowered.pauses[frame[0]]
    ask = block.exit
    assert isinstance(ask, ir.Ask)

    def write(questions: Questions) -> None:
        questions.ranking(strategy, block, list(_lines(strategy, ask)), setup.lowered.domains)

    rank: Any = setup.components.answers((strategy.name, frame[0]), write)[strategy]
    return tuple(setup.ask(game, rank, frame, seat, legal))


def _lines(strategy: m.Strategy, ask: ir.Ask) -> Iterator[tuple[m.Preference, ir.Option]]:
    for line in strategy.preferences:
        for option in ask.options:
            family = option.family
            if family.name == line.action and (
                line.choice is None or line.choice == family.parameters[0].binder.local.name
            ):
                yield line, option
