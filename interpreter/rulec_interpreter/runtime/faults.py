"""How a failure travels out of Python code."""

from __future__ import annotations

from typing import Any

from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import Place

EXHAUSTED = {
    op.STEPS: Failure.TOO_MANY_STEPS,
    op.WORK: Failure.TOO_MUCH_WORK,
    op.CHANGES: Failure.TOO_MANY_CHANGES,
}


class Fault(Exception):
    """`trail` has the site of the failure, and then that of each call that led to it."""

    def __init__(self, failure: Failure, *details: Any) -> None:
        self.failure = failure
        self.details = details
        self.trail: list[tuple[Place, tuple[Any, ...]]] = []

    def at(self, place: Place, *values: Any) -> Fault:
        self.trail.append((place, values))
        return self
