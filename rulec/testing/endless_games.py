"""Finds the loop that keeps a game from ending."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence

from attrs import evolve

import rulec
from rulec.testing.inside import model_of
from rulec.testing.plans import Plan
from rulec.testing.play_styles import Made
from rulec_dsl import model as m
from rulec_dsl.diagnostics import Diagnostic, Span
from rulec_dsl.model.walking import walk
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.program.messages import WORDINGS
from rulec_interpreter.runtime.simultaneous import paused_frame
from rulec_interpreter.runtime.state import Record

CODE = WORDINGS[Failure.ENDLESS_GAME].code
_MOVES_STUDIED = 2_000
_MOVES_SHOWN = 40


def explain(ruleset: rulec.Ruleset, plan: Plan, moves: Sequence[Made]) -> tuple[Diagnostic, int]:
    """The fault, and how many of the moves it takes to see the loop begin."""
    model, fault = model_of(ruleset), WORDINGS[Failure.ENDLESS_GAME]
    diagnostic = Diagnostic("error", CODE, fault.message, model.span, fault.help)
    game = plan.start(ruleset).clone(trace=False)
    # A waiting frame stays the same object until what it waits for is done.
    stack: list[Record] = []
    since: list[int] = []
    latest: deque[list[Record]] = deque(maxlen=_MOVES_STUDIED)
    for number, (seat, move) in enumerate(moves):
        now = [*_frames(paused_frame(game, game.waiting[0]))][::-1]
        kept = next((i for i, old in enumerate(stack) if old is not now[i]), len(stack))
        stack, since = now[:-1], (since[:kept] + [number] * len(now))[: len(now) - 1]
        latest.append(now)
        game.play(seat, move)
    depth = sum(number < len(moves) - _MOVES_STUDIED for number in since)
    shapes = game._setup.plan.shapes
    spans = {shapes[frames[depth][0]].span for frames in latest}
    loop = next((one for one in _loops(model) if _holds(one, spans)), None)
    if loop is not None:
        span = loop.condition.span if isinstance(loop, m.While) else loop.span
        help = "The players never leave this loop. Check that they can, and that it gets nearer."
        diagnostic = evolve(diagnostic, span=span, help=help)
    return diagnostic, (since[depth - 1] if depth else 0) + _MOVES_SHOWN


def _frames(frame: Record | None) -> Iterator[Record]:
    while frame is not None:
        yield frame
        frame = frame[1]


def _loops(model: m.Model) -> Iterator[m.While | m.Acts]:
    """Outer loops come first."""
    for node in walk(*model.phases.values(), *model.actions.values(), *model.rules.values()):
        if isinstance(node, m.While) or (
            isinstance(node, m.Acts) and not all(offer.final for offer in node.offers)
        ):
            yield node


def _holds(loop: m.Stmt, spans: set[Span]) -> bool:
    lines = {(node.span.source, node.span.line) for node in walk(loop) if isinstance(node, m.Stmt)}
    return all((span.source, span.line) in lines for span in spans)
