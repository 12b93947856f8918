"""Makes a `RuleFailure` of a fault: its words, its line, and the chain of rules that led there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from rulec_dsl.diagnostics import Diagnostic, Span
from rulec_interpreter.errors import RuleFailure
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import Origin
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.lower.plan.nodes import Shape
from rulec_interpreter.program import messages
from rulec_interpreter.runtime.budgets import STEPS_PER_MOVE
from rulec_interpreter.runtime.faults import EXHAUSTED, Fault
from rulec_interpreter.runtime.state import Record, State

_LONGEST_CHAIN = 24
_RULES = ("rule", "card", "ability")
# A `while` that has gone round this often is the cause of a move's passing any budget.
_TURNS_TO_BLAME = 1_000


def explained(
    error: Exception, layout: Layout, shapes: Sequence[Shape] = (), game: State | None = None
) -> RuleFailure:
    """`game` is given for a failed move, and is as the failure left it."""
    if isinstance(error, RuleFailure):
        return error
    if not isinstance(error, Fault):
        wording = messages.filled(messages.UNEXPECTED, type(error).__name__, error)
        if isinstance(error, RecursionError | MemoryError):
            wording = messages.TOO_LARGE
        return _failure(wording, layout.model.span, [])
    links = _links(error, shapes)
    faces = layout.faces_in(game._s) if game else layout.face_of
    names = [_name(origin, card, faces, layout) for origin, card in links]
    failure, details = error.failure, error.details
    span = error.trail[0][0].span if error.trail else layout.model.span
    if failure is Failure.TOO_DEEP:
        recent = list(zip(links, names, strict=True))[len(links) // 2 :]
        culprits = [name for (origin, _), name in recent if origin.kind in _RULES]
        details = (", ".join(sorted(set(culprits or (name for _, name in recent)))),)
    elif failure is Failure.BROKEN_INVARIANT:
        span = details[0].condition.span
    elif failure is Failure.ASKS_ANOTHER:
        span = shapes[details[2]].span
    elif failure in EXHAUSTED.values() and game and STEPS_PER_MOVE - game._steps >= _TURNS_TO_BLAME:
        loop = next(_loops(error, shapes), None)
        failure, span = (Failure.TOO_MANY_STEPS, loop) if loop else (failure, span)
    return _failure(messages.worded(failure, details, layout), span, names)


def _failure(wording: messages.Wording, span: Span, names: list[str]) -> RuleFailure:
    chain, half = [name for name, _ in groupby(names)], _LONGEST_CHAIN // 2
    if len(chain) > _LONGEST_CHAIN:
        chain = [*chain[:half], f"({len(chain) - 2 * half:,} more)", *chain[-half:]]
    return RuleFailure(
        Diagnostic("error", wording.code, wording.message, span, wording.help), chain
    )


def _frames(fault: Fault) -> Iterator[Record]:
    """The frames that wait for the step that failed, innermost first."""
    frame = next((values[0] for _, values in fault.trail if values[0] is not None), None)
    while frame is not None:
        yield frame
        frame = frame[1]


def _loops(fault: Fault, shapes: Sequence[Shape]) -> Iterator[Span]:
    yield from (place.loop for place, _ in fault.trail if place.loop)
    yield from (loop for frame in _frames(fault) if (loop := shapes[frame[0]].loop))


def _links(fault: Fault, shapes: Sequence[Shape]) -> list[tuple[Origin, int | None]]:
    """What was running, outermost first, each with its card if it is a card's rule."""
    links: list[tuple[Origin, int | None]] = []
    for place, (frame, *cards) in fault.trail:
        links += reversed(list(zip(place.origins, cards, strict=True)))
        if frame is not None:
            break
    for frame in _frames(fault):
        shape = shapes[frame[0]]
        if shape.origin:
            this = shape.this if shape.this in shape.locals else None
            links.append((shape.origin, frame[2 + shape.locals.index(this)] if this else None))
    return links[::-1]


def _name(origin: Origin, card: int | None, faces: list[int], layout: Layout) -> str:
    if origin.kind != "ability" or card is None or card not in range(len(faces)):
        return str(origin)
    return f'{origin} of "{layout.names[faces[card]]}"'
