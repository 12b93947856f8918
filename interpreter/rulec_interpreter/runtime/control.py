"""Cancelling events, leaving phases and ending the game."""

from __future__ import annotations

from collections.abc import Sequence

from rulec_dsl import limits
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK, TRACES, WRITES
from rulec_interpreter.layout.fields import CANCEL, STRETCH
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.budgets import spend
from rulec_interpreter.runtime.durations import end_lasting, end_of
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import NOBODY, NONE, STRETCH_END, Record, State

_NO_EVENT, _STANDS, _CANCELLED = range(3)


@routine(WRITES)
def open_event(game: State) -> int:
    slot = CANCEL + game._s[STRETCH]
    outer: int = game._s[slot]
    game._s[slot] = _STANDS
    return outer


@routine()
def event_stands(game: State) -> bool:
    state: int = game._s[CANCEL + game._s[STRETCH]]
    return state == _STANDS


@routine(WRITES)
def close_event(game: State, outer: int) -> bool:
    stands = event_stands(game)
    game._s[CANCEL + game._s[STRETCH]] = outer
    return stands


@routine(WRITES | FAILS)
def cancel(game: State) -> None:
    slot = CANCEL + game._s[STRETCH]
    if game._s[slot] == _NO_EVENT:
        raise Fault(Failure.NOTHING_TO_CANCEL)
    game._s[slot] = _CANCELLED


@routine(SPENDS_WORK | FAILS)
def check_depth(game: State, frame: Record | None) -> None:
    for depth in range(limits.EVENT_DEPTH):
        if frame is None:
            spend(game, depth)
            return
        frame = frame[1]
    raise Fault(Failure.TOO_DEEP)


@routine(WRITES | SPENDS_WORK | FAILS)
def leave_phase(game: State, frame: Record | None, phase: int, own: int) -> Record:
    """The frame that goes on after the innermost running `phase`. `own` is the caller's phase."""
    machine = game._setup
    if own != NONE:
        end_lasting(game, end_of(own))
    while frame is not None:
        if frame[0] == STRETCH_END:
            while frame is not None and machine.frame_phases[frame[0]] != phase:
                frame = frame[1]
            raise Fault(Failure.PHASE_NOT_RUNNING if frame is None else Failure.ENDS_OUTSIDE, phase)
        # An event that is left half announced must hand `cancel` back to the one around it.
        for index in machine.open_events[frame[0]]:
            close_event(game, frame[index])
        running = machine.frame_phases[frame[0]]
        if running == phase:
            outer: Record = frame[1]
            return outer
        if running != NONE:
            end_lasting(game, end_of(running))
        frame = frame[1]
    raise Fault(Failure.PHASE_NOT_RUNNING, phase)


def ask_again(game: State, frame: Record) -> None:
    """After an edit, the game stands at the choice that it interrupted."""
    seat: int = frame[2]
    game._frame, game._seat, game.waiting = frame[1], seat, (seat,)


def scores(game: State) -> list[int]:
    slots = game._setup.layout.slots
    return game._s[slots.scores : slots.scores + slots.players]


def winners(game: State) -> tuple[int, ...]:
    if game._winners is not None:
        return game._winners
    points = scores(game)
    best = max(points)
    return tuple([seat for seat in range(len(points)) if points[seat] == best])


@routine(WRITES | TRACES)
def finish(game: State, seats: Sequence[int] | None) -> None:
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
