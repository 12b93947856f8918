"""What the runtime's own work costs. `docs/limits.md` explains the budgets."""

from __future__ import annotations

from rulec_dsl import limits
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.state import State

STEPS_PER_MOVE = limits.STEPS_PER_MOVE
WORK_PER_MOVE = limits.STEPS_PER_MOVE * limits.ITEMS_PER_STEP
# A list up to this long is gone through for an operation's fixed cost.
SHORT = 512
# A trace keeps this many items of a list in the room that one change takes.
ITEMS_PER_CHANGE = 8
# Cards can hold one another in a chain as long as the deck.
TICKS_A_HOLDER = 4


def spend(game: State, ticks: int) -> None:
    game._work -= ticks
    if game._work < 0:
        raise Fault(Failure.TOO_MUCH_WORK)


def count_changes(game: State, count: int) -> None:
    """Untraced games count what a trace would keep, so that both meet the limit together."""
    game._changes -= count
    if game._changes < 0:
        raise Fault(Failure.TOO_MANY_CHANGES)
