"""Names the cause when a line does not fit the grammar."""

from __future__ import annotations

from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.syntax.automaton import Stuck, automaton
from rulec_dsl.syntax.outline import Line
from rulec_dsl.syntax.problem import Problem
from rulec_dsl.syntax.tokens import span_of


def takes_colon(line: Line) -> bool:
    return line.roles[0] in ("action", "announce", "given", "card")


def missing_colon(span: Span) -> Problem:
    return Problem("missing-colon", "This line needs a colon at its end.", span, "", ":")


def explain(source: Source, start: str, line: Line, stuck: Stuck) -> Problem:
    token = line.tokens[min(stuck.position, len(line.tokens) - 1)]
    expected = ", ".join(sorted(automaton().expected(start, stuck)))
    return Problem("unexpected", f"Expected one of: {expected}", span_of(source, [token]))
