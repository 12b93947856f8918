"""Checks a ruleset's invariants in a traced game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rulec_dsl import limits
from rulec_interpreter.errors import Reason
from rulec_interpreter.runtime.faults import Fault, too_many_changes
from rulec_interpreter.slots import CHANCE
from rulec_interpreter.state import State

if TYPE_CHECKING:
    from rulec_interpreter.generate.questions import Questions


def check(game: State, number: int, arguments: tuple[Any, ...] = ()) -> None:
    """An example or a resample need not be a position that play can reach, so it is exempt."""
    if game._base is not None:
        return
    setup = game._setup
    invariants = setup.model.invariants

    def write(questions: Questions) -> None:
        for index, one in enumerate(invariants):
            questions.test(index, None, one.parameters, one.condition)

    invariant = invariants[number]
    test = setup.components.answers("invariants", write)[number]
    notes = setup.ask(game, test, *arguments[: len(invariant.parameters)])
    if notes is not None:
        reason = Reason(None, invariant.sentence, setup.words.compared(invariant.condition, notes))
        raise Fault(
            "broken-invariant",
            f"This invariant is broken: {invariant.sentence}",
            f"Here {reason.compared}." if reason.values else "",
            invariant.condition.span,
        )


def check_after_move(game: State) -> None:
    """A move that waits for the host's chance is not over yet."""
    if len(game._events) > limits.EVENTS_PER_GAME:
        raise too_many_changes()
    invariants = game._setup.model.invariants
    if invariants and CHANCE not in game.waiting:
        for number, invariant in enumerate(invariants):
            if invariant.timing == "always" or (invariant.timing == "end" and game.over):
                check(game, number)
