"""Failures of a rule, before they are given their place in the `.rules` file."""

from __future__ import annotations

from rulec_dsl import limits
from rulec_dsl.diagnostics import Span
from rulec_interpreter.state import Record


class Fault(Exception):
    """Without a span, the place is that of the generated line that was running."""

    def __init__(self, code: str, message: str, help: str = "", span: Span | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.help = help
        self.span = span


class NoMove(Exception):
    """A seat must choose, and cannot."""

    def __init__(self, frame: Record, seat: int) -> None:
        self.frame = frame
        self.seat = seat


def too_many_steps() -> Fault:
    return Fault(
        "too-many-steps",
        f"One move ran for more than {limits.STEPS_PER_MOVE:,} steps.",
        "Look for a loop that never ends.",
    )


def endless_game() -> Fault:
    return Fault(
        "endless-game",
        f"The game has not ended after {limits.MOVES_PER_GAME:,} moves.",
        "Look for a loop that players can keep going for ever.",
    )


def too_many_changes() -> Fault:
    return Fault("endless-game", f"The game has had over {limits.EVENTS_PER_GAME:,} changes.")


def too_many_moves() -> Fault:
    return Fault(
        "too-many-moves",
        f"This choice offers more than {limits.LEGAL_MOVES:,} moves.",
        "Make a big choice in several steps.",
    )


def out_of_range(name: str, value: int, low: int, high: int) -> Fault:
    if abs(value) > limits.NUMBER:
        return Fault("number-too-large", f"{name} would pass the limit of ±{limits.NUMBER:,}.")
    bound = f"at least {low}" if value < low else f"at most {high}"
    return Fault(
        "out-of-range",
        f"{name} would be {value}, but it must be {bound}.",
        f"Stop this from happening, widen the range, or add a rule that says `is {bound}`.",
    )


def not_in_chart(key: int) -> Fault:
    return Fault("not-in-chart", f"This chart has no row for {key}.", "Add a row that covers it.")
