"""The two kinds of simultaneous play. A move replaces their records, so clones share them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from attrs import define

from rulec_interpreter import events
from rulec_interpreter.lowering.ir import NOBODY_SEALS, STRETCH_END
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.slots import CHANCE, STRETCH
from rulec_interpreter.state import NOBODY, Record, State

if TYPE_CHECKING:
    from rulec_interpreter.moves import Move


@define(eq=False)
class Sealing:
    """`secretly`: the moves on offer to every seat that takes part, and those that are in."""

    offers: dict[int, tuple[Move, ...]]
    sealed: dict[int, Move]

    def take(self, game: State, seat: int, move: Move) -> Record | None:
        return _seal(game, self, seat, move)


@define(eq=False)
class Race:
    """`at once`: each unfinished seat's frame, and the moves listed since the last one.

    While the host is asked for chance, `rolling` is the seat whose stretch needs it, and `queued`
    holds the stretches that have yet to begin.
    """

    offers: dict[int, tuple[Move, ...]]
    frames: dict[int, Record]
    after: Record
    queued: tuple[tuple[int, Record], ...] = ()
    rolling: int | None = None

    def take(self, game: State, seat: int, move: Move) -> Record | None:
        if self.rolling is not None:
            seat = self.rolling
        frame = self.frames[seat]
        game._s[STRETCH] = seat + 1
        return _run(game, self, seat, game._setup.steps[frame[0]](game, frame, move))


def _check_not_nested(game: State) -> None:
    if game._s[STRETCH]:
        raise Fault("nested-play", "Simultaneous play cannot start inside `at once`.")


def begin_sealing(game: State, frame: Record, seats: Iterable[int]) -> Record | None:
    _check_not_nested(game)
    offers: dict[int, tuple[Move, ...]] = dict.fromkeys(sorted(seats), ())
    if not offers:
        # Through the main loop, since a `while` may come back here without end.
        return (NOBODY_SEALS, frame)
    game._frame, game._seat, game.waiting = frame, NOBODY, tuple(offers)
    game._together, game._offered = Sealing(offers, {}), ()
    return None


def _seal(game: State, sealing: Sealing, seat: int, move: Move) -> Record | None:
    sealed = {**sealing.sealed, seat: move}
    if game._events is not None:
        game._events.append((events.SEAL, seat, move))
    if len(sealed) < len(sealing.offers):
        game._together = Sealing(sealing.offers, sealed)
        game.waiting = tuple([other for other in game.waiting if other != seat])
        return None
    game._together = None
    frame = game._frame
    decode = game._setup.decoders[frame[0]]
    records = tuple([decode(game, frame, one, sealed[one]) for one in sealing.offers])
    if game._events is not None:
        moves = tuple((record[1], sealed[record[1]], record[2:]) for record in records)
        game._events.append((events.REVEAL, moves))
    following: Record | None = game._setup.steps[frame[0]](game, frame, records)
    return following


def resume_unsealed(game: State, record: Record) -> Record | None:
    following: Record | None = game._setup.steps[record[1][0]](game, record[1], ())
    return following


def begin_race(
    game: State, after: Record, step: int, seats: Iterable[int], *arguments: object
) -> Record | None:
    _check_not_nested(game)
    end = (STRETCH_END, after)
    queued = tuple([(seat, (step, end, seat, *arguments)) for seat in sorted(set(seats))])
    seat, first = queued[0] if queued else (0, (STRETCH_END, after))
    return _run(game, Race({}, {}, after, queued[1:]), seat, first)


def end_stretch(game: State, frame: Record) -> None:
    game._frame = None


def _run(game: State, race: Race, seat: int, frame: Record | None) -> Record | None:
    """Runs a seat's stretch up to its next choice, and then any that have yet to begin."""
    steps, frames, queued = game._setup.steps, dict(race.frames), race.queued
    rolling = None
    while True:
        game._s[STRETCH] = seat + 1
        while frame:
            frame = steps[frame[0]](game, frame)
        game._s[STRETCH] = 0
        if game.over:
            return None
        if game._frame is None:
            frames.pop(seat, None)
        elif game._seat in (seat, CHANCE):
            frames[seat] = game._frame
            if game._seat == CHANCE:
                rolling = seat
                break
        else:
            raise asks_another(game, seat)
        if not queued:
            break
        (seat, frame), queued = queued[0], queued[1:]
    if not frames:
        game._together = None
        return race.after
    game._together = Race({}, frames, race.after, queued, rolling)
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


def list_moves(game: State, seat: int) -> tuple[Move, ...]:
    """During `at once`, another seat's move may have changed what this one can do."""
    assert game._together
    frame = paused_frame(game, seat)
    offered: tuple[Move, ...] = game._setup.listings[frame[0]](game, frame, seat)
    game._together.offers[seat] = offered
    return offered


def list_offers(game: State, mover: int) -> None:
    """After a move: all seats' moves where sealing begins, and else the likeliest seat's."""
    together = game._together
    if type(together) is Race:
        list_moves(game, mover if mover in game.waiting else game.waiting[0])
    elif type(together) is Sealing and not together.sealed:
        offers, frame = together.offers, game._frame
        listing = game._setup.listings[frame[0]]
        for seat in offers:
            offers[seat] = listing(game, frame, seat)


def asks_another(game: State, seat: int) -> Fault:
    return Fault(
        "asks-another-player",
        f"Player {seat + 1}'s part of `at once` asks Player {game._seat + 1} to choose.",
        "Inside `at once`, only that player can be asked.",
        game._setup.lowered.shapes[game._frame[0]].span,
    )
