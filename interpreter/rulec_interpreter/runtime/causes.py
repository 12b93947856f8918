"""Marks in a trace where each rule's statements begin and end."""

from __future__ import annotations

from rulec_interpreter.ir.nodes import TRACES
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State


@routine(TRACES, ticks=0)
def end_rule(game: State) -> None:
    """A rule that did nothing leaves no mark."""
    recorded = game._events
    if recorded and recorded[-1][0] == events.RULE:
        recorded.pop()
    else:
        recorded.append((events.RULE_ENDS,))
