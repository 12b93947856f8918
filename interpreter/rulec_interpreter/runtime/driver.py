"""Runs a game from one choice to the next. `play` and `playout` are one loop, so cannot differ."""

from __future__ import annotations

from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.layout.fields import CHANCE
from rulec_interpreter.runtime.budgets import STEPS_PER_MOVE, WORK_PER_MOVE
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.primitives import memory_mark, tidy
from rulec_interpreter.runtime.simultaneous import continue_race, list_in_race, seal
from rulec_interpreter.runtime.state import NOBODY, NONE, NOT_KEPT, Race, Record, State

# A playout's luck comes from a Lehmer generator, which costs nothing to seed. Its modulus is the
# largest prime that Python keeps in one word.
LUCK_MODULUS = 2**30 - 35
_MULTIPLIER = 771645345


def begin(game: State, frame: Record | None) -> None:
    machine = game._setup
    while frame:
        frame = machine.steps[frame[0]](game, frame)
    if game._seat != NOBODY:
        game._offered = machine.listings[game._frame[0]](game, game._frame, game._seat)
    elif game._together is not None:
        _list_together(game, NOBODY)
    if game._events is not None:
        machine.check_move(game)


def advance(game: State, seat: int, move: Move, luck: int) -> None:
    """Makes a legal move, and lists the next. If this fails, only the history is as it was.

    Unless `luck` is 0, it goes on to the end at random. In a race, the seats then finish one by one
    in a random order.
    """
    machine = game._setup
    steps, racers = machine.steps, 0
    mark = luck and memory_mark()
    while True:
        game._steps = STEPS_PER_MOVE
        game._work = WORK_PER_MOVE
        together = game._together
        if together is None:
            frame = game._frame
            frame = steps[frame[0]](game, frame, move)
        elif isinstance(together, Race):
            frame = continue_race(game, together, seat, move)
        else:
            frame = seal(game, together, seat, move)
        while frame:
            frame = steps[frame[0]](game, frame)
        asked = game._seat
        if asked != NOBODY:
            frame = game._frame
            game._offered = offered = machine.listings[frame[0]](game, frame, asked)
        elif game._together is not None:
            offered = _list_together(game, seat)
        if game._events is not None:
            machine.check_move(game)
        if not game._moves_left:
            raise Fault(Failure.ENDLESS_GAME)
        game._moves_left -= 1
        if game._history is not NOT_KEPT:
            game._history = (game._history, seat, move)
        if not luck or game.over:
            return
        luck = luck * _MULTIPLIER % LUCK_MODULUS
        if asked >= 0:
            seat, move, racers = asked, offered[luck % len(offered)], 0
        elif asked == NOBODY and offered and seat in game.waiting and len(game.waiting) == racers:
            move = _one_of(offered, seat, luck)
        else:
            racers = len(game.waiting) if isinstance(game._together, Race) else 0
            seat, move = _any_move(game, luck)
        if mark:
            move = tidy(mark, (game, move))[1]


def _any_move(game: State, luck: int) -> tuple[int, Move]:
    seat, offered = game._seat, game._offered
    if seat == NOBODY:
        waiting = game.waiting
        is_open = isinstance(game._together, Race) or game._setup.skips[game._frame[0]] != NONE
        seat = waiting[(luck >> 15) % len(waiting) if is_open else 0]
        offered = moves_together(game, seat)
    return seat, _one_of(offered, seat, luck)


def _one_of(offered: tuple[Move, ...], seat: int, luck: int) -> Move:
    if seat != CHANCE:
        return offered[luck % len(offered)]
    left = luck % sum([outcome.weight for outcome in offered])
    index = 0
    while left >= offered[index].weight:
        left -= offered[index].weight
        index += 1
    return offered[index]


def _list_together(game: State, mover: int) -> tuple[Move, ...]:
    """Lists all seats' moves where sealing begins. In a race it gives the likeliest seat's."""
    together = game._together
    if isinstance(together, Race):
        return list_in_race(game, together, mover if mover in game.waiting else game.waiting[0])
    if together is not None and not together.sealed:
        offers, frame = together.offers, game._frame
        listing = game._setup.listings[frame[0]]
        for seat in offers:
            offers[seat] = listing(game, frame, seat)
    return ()


def moves_together(game: State, seat: int) -> tuple[Move, ...]:
    """For a seat that is waiting in simultaneous play."""
    together = game._together
    assert together is not None
    if isinstance(together, Race) and seat not in together.offers:
        game._work = WORK_PER_MOVE
        return list_in_race(game, together, seat)
    return together.offers[seat]


def first_luck(seed: int) -> int:
    """Neighbouring seeds must not give related games."""
    luck = seed % LUCK_MODULUS ^ 0x15A4E35
    return (luck * luck % LUCK_MODULUS ^ luck >> 3) % LUCK_MODULUS or 1


def next_luck(luck: int) -> int:
    return luck * _MULTIPLIER % LUCK_MODULUS


def play_out(game: State, luck: int) -> None:
    if not game.over:
        luck = next_luck(luck)
        seat, move = _any_move(game, luck)
        advance(game, seat, move, luck)
