"""Simultaneous play: `secretly`, claims and `at once`."""

from __future__ import annotations

from collections.abc import Sequence

from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK, TRACES, WRITES
from rulec_interpreter.layout.fields import CHANCE, STRETCH
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import NOBODY, NOBODY_SEALS, NONE, Race, Record, Sealing, State


@routine(WRITES | FAILS, ticks=24)
def begin_sealing(game: State, frame: Record, seats: Sequence[int]) -> Record | None:
    if game._s[STRETCH]:
        raise Fault(Failure.NESTED_PLAY)
    offers: dict[int, tuple[Move, ...]] = dict.fromkeys(sorted(seats), ())
    if not offers:
        # Through the main loop, since a `while` may come back here without end.
        return (NOBODY_SEALS, frame)
    game._frame, game._seat, game.waiting = frame, NOBODY, tuple(offers)
    game._together, game._offered = Sealing(offers, {}), ()
    return None


def seal(game: State, sealing: Sealing, seat: int, move: Move) -> Record | None:
    if game._setup.skips[game._frame[0]] != NONE:
        return _claim(game, sealing, seat, move)
    sealed = sealing.sealed.copy()
    sealed[seat] = move
    if game._events is not None:
        game._events.append((events.SEAL, seat, move))
    waiting = game.waiting
    if len(waiting) > 1:
        game._together = Sealing(sealing.offers, sealed)
        index = waiting.index(seat)
        game.waiting = waiting[:index] + waiting[index + 1 :]
        return None
    game._together = None
    frame, records = game._frame, []
    decode = game._setup.decoders[frame[0]]
    for one in sealing.offers:
        records.append(decode(game, frame, one, sealed[one]))
    if game._events is not None:
        moves = tuple([(record[1], sealed[record[1]], record[2:]) for record in records])
        game._events.append((events.REVEAL, moves))
    following: Record | None = game._setup.steps[frame[0]](game, frame, tuple(records))
    return following


def _claim(game: State, sealing: Sealing, seat: int, move: Move) -> Record | None:
    """A move in a window that the first action closes. Nothing is sealed."""
    machine, frame = game._setup, game._frame
    record = machine.decoders[frame[0]](game, frame, seat, move)
    if game._events is not None:
        game._events.append((events.MOVE, seat, move, record[2:]))
    is_skip = record[0] == machine.skips[frame[0]]
    if is_skip and len(game.waiting) > 1:
        offers = {one: moves for one, moves in sealing.offers.items() if one != seat}
        game._together, game.waiting = Sealing(offers, {}), tuple(offers)
        return None
    game._together = None
    following: Record | None = machine.steps[frame[0]](game, frame, () if is_skip else (record,))
    return following


def resume_unsealed(game: State, record: Record) -> Record | None:
    following: Record | None = game._setup.steps[record[1][0]](game, record[1], ())
    return following


@routine(WRITES | SPENDS_WORK | TRACES | FAILS, ticks=24)
def begin_race(
    game: State, after: Record, stretches: Sequence[tuple[int, Record]]
) -> Record | None:
    """`stretches` has each seat that takes part, in order, with its first frame."""
    if game._s[STRETCH]:
        raise Fault(Failure.NESTED_PLAY)
    if not stretches:
        return after
    seat, frame = stretches[0]
    _begin_stretch(game, seat)
    return _run(game, Race({}, after, tuple(stretches[1:]), None), seat, frame)


def _begin_stretch(game: State, seat: int) -> None:
    game._s[STRETCH] = seat + 1
    if game._events is not None:
        game._events.append((events.STRETCH, seat))


def continue_race(game: State, race: Race, seat: int, move: Move) -> Record | None:
    if race.rolling is not None:
        seat = race.rolling
    frame = race.frames[seat]
    game._s[STRETCH] = seat + 1
    return _run(game, race, seat, game._setup.steps[frame[0]](game, frame, move))


def end_stretch(game: State, frame: Record) -> None:
    game._frame = None


def _run(game: State, race: Race, seat: int, frame: Record | None) -> Record | None:
    """Runs a seat's stretch up to its next choice, and then any that have yet to begin."""
    steps, frames, queued = game._setup.steps, race.frames.copy(), race.queued
    rolling = None
    while True:
        while frame:
            frame = steps[frame[0]](game, frame)
        if game._frame is None:
            if game.over:
                game._s[STRETCH] = 0
                return None
            frames.pop(seat, None)
        elif game._seat == seat:
            frames[seat] = game._frame
        elif game._seat == CHANCE:
            frames[seat] = game._frame
            rolling = seat
            break
        else:
            raise Fault(Failure.ASKS_ANOTHER, seat, game._seat, game._frame[0])
        if not queued:
            break
        (seat, frame), queued = queued[0], queued[1:]
        _begin_stretch(game, seat)
    game._s[STRETCH] = 0
    if not frames:
        if game._events is not None:
            game._events.append((events.STRETCH, None))
        game._together = None
        return race.after
    game._together = Race(frames, race.after, queued, rolling)
    game._frame, game._seat, game._offered = race.after, NOBODY, ()
    game.waiting = tuple(frames) if rolling is None else (CHANCE,)
    return None


def paused_frame(game: State, seat: int | None) -> Record:
    """Where the seat stands in the rules."""
    race = game._together
    frame: Record = game._frame
    if not isinstance(race, Race) or seat is None:
        return frame
    return race.frames.get(race.rolling or 0 if seat == CHANCE else seat, frame)


def list_in_race(game: State, race: Race, seat: int) -> tuple[Move, ...]:
    """Another seat's move may have changed what this one can do, so no list outlasts a move."""
    frame = race.frames[seat if race.rolling is None else race.rolling]
    offered: tuple[Move, ...] = game._setup.listings[frame[0]](game, frame, seat)
    race.offers[seat] = offered
    return offered
