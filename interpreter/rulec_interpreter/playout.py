"""Finishes a game with random moves, without listing the legal ones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulec_dsl import limits
from rulec_interpreter import invariants
from rulec_interpreter.moves import Move
from rulec_interpreter.runtime import faults
from rulec_interpreter.runtime.chance import LUCK_MODULUS
from rulec_interpreter.runtime.together import Race, Sealing, asks_another, paused_frame
from rulec_interpreter.slots import STRETCH
from rulec_interpreter.state import NOBODY, Record

if TYPE_CHECKING:
    from rulec_interpreter.game import Game

# Luck comes from a Lehmer generator, which unlike `random` costs nothing to seed.
_MULTIPLIER = 771645345
_STEPS = limits.STEPS_PER_MOVE


def play_in_turn(game: Game, luck: int, listed: tuple[Move, ...]) -> int:
    """Plays while one seat at a time is asked, and gives the luck that follows."""
    steps, pickers, traced = game._setup.steps, game._setup.pickers, game._setup.traced
    seat, history, left = game._seat, game._history, game._moves_left
    try:
        while seat != NOBODY:
            luck = luck * _MULTIPLIER % LUCK_MODULUS
            game._fuel, frame = _STEPS, game._frame
            if listed:
                move, listed = listed[luck % len(listed)], ()
            else:
                move = pickers[frame[0]](game, frame, seat, luck)
            history = (history, seat, move)
            frame = steps[frame[0]](game, frame, move)
            while frame:
                frame = steps[frame[0]](game, frame)
            if traced:
                invariants.check_after_move(game)
            if not left:
                raise faults.endless_game()
            left -= 1
            seat = game._seat
    finally:
        game._history, game._moves_left = history, left
    return luck


def play_together(game: Game, luck: int) -> int:
    """Plays a stretch of simultaneous play, and gives the luck that follows."""
    together = game._together
    assert together
    if game._events is not None or game._setup.lowered.manual:
        return _move_by_move(game, luck)
    frame: Record | None
    if type(together) is Sealing:
        luck, frame = _seal_all(game, together, luck)
    else:
        assert isinstance(together, Race)
        luck, frame = _run_all(game, together, luck)
    steps = game._setup.steps
    while frame:
        frame = steps[frame[0]](game, frame)
    return luck


def _note(game: Game, seat: int, move: Move) -> None:
    game._history = (game._history, seat, move)
    game._moves_left -= 1
    if game._moves_left < 0:
        raise faults.endless_game()


def _move_by_move(game: Game, luck: int) -> int:
    """The same moves as the two quicker ways below."""
    setup, seat = game._setup, None
    while together := game._together:
        waiting = game.waiting
        if seat not in waiting:
            seat = waiting[0 if type(together) is Sealing else (luck >> 15) % len(waiting)]
        assert seat is not None
        luck = luck * _MULTIPLIER % LUCK_MODULUS
        game._fuel, paused = _STEPS, paused_frame(game, seat)
        move = setup.pickers[paused[0]](game, paused, seat, luck)
        _note(game, seat, move)
        frame = together.take(game, seat, move)
        is_done = frame is not None or game._together is None or type(together) is Sealing
        while frame:
            frame = setup.steps[frame[0]](game, frame)
        if game._events is not None:
            invariants.check_after_move(game)
        if is_done:
            break
    return luck


def _seal_all(game: Game, sealing: Sealing, luck: int) -> tuple[int, Record | None]:
    setup, frame = game._setup, game._frame
    pick, decode = setup.pickers[frame[0]], setup.decoders[frame[0]]
    sealed, records = sealing.sealed, []
    for seat in sealing.offers:
        game._fuel = _STEPS
        if seat in sealed:
            move = sealed[seat]
        else:
            luck = luck * _MULTIPLIER % LUCK_MODULUS
            move = pick(game, frame, seat, luck)
            game._history = (game._history, seat, move)
        records.append(decode(game, frame, seat, move))
    game._moves_left -= len(game.waiting)
    if game._moves_left < 0:
        raise faults.endless_game()
    game._together = None
    return luck, setup.steps[frame[0]](game, frame, tuple(records))


def _run_all(game: Game, race: Race, luck: int) -> tuple[int, Record | None]:
    """The seats finish one after another, in a random order."""
    steps, pickers = game._setup.steps, game._setup.pickers
    waiting = list(race.frames)
    while waiting:
        seat = waiting.pop((luck >> 15) % len(waiting))
        game._s[STRETCH], game._seat, frame = seat + 1, seat, race.frames[seat]
        while frame:
            if game._seat != seat:
                raise asks_another(game, seat)
            luck = luck * _MULTIPLIER % LUCK_MODULUS
            game._fuel = _STEPS
            move = pickers[frame[0]](game, frame, seat, luck)
            _note(game, seat, move)
            frame = steps[frame[0]](game, frame, move)
            while frame:
                frame = steps[frame[0]](game, frame)
            frame = game._frame
        game._s[STRETCH] = 0
        if game.over:
            return luck, None
    game._together, game._seat = None, NOBODY
    return luck, race.after
