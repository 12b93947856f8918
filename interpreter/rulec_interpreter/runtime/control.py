"""Cancelling events, leaving phases and ending the game."""

from __future__ import annotations

from collections.abc import Iterable

from rulec_dsl import limits
from rulec_interpreter import events
from rulec_interpreter.lowering.ir import OUTER_EVENT, STRETCH_END
from rulec_interpreter.runtime.durations import phase_ends
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.slots import CANCEL, STRETCH
from rulec_interpreter.state import NOBODY, Record, State

_NO_EVENT, _STANDS, _CANCELLED = range(3)
TOO_DEEP = "too-deep"


def open_event(game: State) -> int:
    slot = CANCEL + game._s[STRETCH]
    outer, game._s[slot] = game._s[slot], _STANDS
    return int(outer)


def event_stands(game: State) -> bool:
    return bool(game._s[CANCEL + game._s[STRETCH]] == _STANDS)


def close_event(game: State, outer: int) -> bool:
    stands = event_stands(game)
    game._s[CANCEL + game._s[STRETCH]] = outer
    return stands


def cancel(game: State) -> None:
    slot = CANCEL + game._s[STRETCH]
    if game._s[slot] == _NO_EVENT:
        raise Fault(
            "nothing-to-cancel",
            "There is no event to cancel.",
            "`cancel` works only while an event's `before` reactions are running.",
        )
    game._s[slot] = _CANCELLED
    if game._events is not None:
        game._events.append((events.UNSEEN,))


def check_depth(game: State, frame: Record | None) -> None:
    for _ in range(limits.EVENT_DEPTH):
        if frame is None:
            return
        frame = frame[1]
    raise Fault(
        TOO_DEEP,
        "These keep setting each other off",
        "Give one of them a condition, or `once per`, so that the chain ends.",
    )


def leave_phase(game: State, frame: Record | None, phase: str, own: str | None) -> Record:
    """The frame that goes on after the innermost running `phase`. `own` is the caller's phase."""
    shapes = game._setup.lowered.shapes
    if own:
        phase_ends(game, own)
    while frame is not None:
        if frame[0] == STRETCH_END:
            raise Fault(
                "ends-outside", f"`{phase}` began outside this `at once`, so cannot end here."
            )
        shape = shapes[frame[0]]
        # An event that is left half announced must hand `cancel` back to the one around it.
        for index, local in enumerate(shape.locals, 2):
            if local.name == OUTER_EVENT:
                close_event(game, frame[index])
        if shape.phase == phase:
            outer: Record = frame[1]
            return outer
        if shape.phase:
            phase_ends(game, shape.phase)
        frame = frame[1]
    raise Fault("phase-not-running", f"`{phase}` is not running, so it cannot end.")


def scores(game: State) -> list[int]:
    slots = game._setup.layout.slots
    return game._s[slots.scores : slots.scores + slots.players]


def winners(game: State) -> tuple[int, ...]:
    if game._winners is not None:
        return game._winners
    points = scores(game)
    return tuple([seat for seat, own in enumerate(points) if own == max(points)])


def finish(game: State, seats: Iterable[int] | None) -> None:
    """With no seats given, the highest score wins."""
    game.over = True
    game.waiting = game._offered = ()
    game._seat = NOBODY
    game._frame = game._together = None
    game._winners = None if seats is None else tuple(sorted(set(seats)))
    if game._events is not None:
        game._events.append((events.OVER, tuple(scores(game)), winners(game)))


def finish_by_score(game: State, frame: Record) -> None:
    finish(game, None)
