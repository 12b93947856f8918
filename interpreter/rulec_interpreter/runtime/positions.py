"""Whole positions, for code that plays many games in one call: playouts, bots and the lab."""

from __future__ import annotations

from rulec_interpreter.layout.fields import DRAWS
from rulec_interpreter.runtime.budgets import WORK_PER_MOVE
from rulec_interpreter.runtime.control import scores, winners
from rulec_interpreter.runtime.driver import begin, first_luck, moves_together, play_out
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.primitives import key_for, memory_mark, release
from rulec_interpreter.runtime.state import NOT_KEPT, Race, State


def copy_of(game: State) -> State:
    """Its history and its trace start here."""
    other = State()
    other._setup = game._setup
    other._s, other._P, other._w = game._s[:], [cards[:] for cards in game._P], game._w[:]
    other._marks, other._lasting, other._frame = game._marks, game._lasting, game._frame
    other._seat, other._offered, other.waiting = game._seat, game._offered, game.waiting
    other.over, other._winners = game.over, game._winners
    other._key, other._forced, other._open = game._key, game._forced, game._open
    other._steps, other._work, other._work_to_test = game._steps, game._work, WORK_PER_MOVE
    other._changes, other._moves_left = game._changes, game._moves_left
    other._history = other._events = other._fired = None
    if game._events is not None:
        other._events, other._fired = [], [0] * len(game._fired)
    race = other._together = game._together
    if isinstance(race, Race):
        # The lists that the copy adds to a race may be freed before the game is.
        own = other._together = Race(race.frames, race.after, race.queued, race.rolling)
        own.offers = race.offers.copy()
    return other


def reseed(game: State, key: bytes) -> None:
    """Games with the same key have the same chance to come."""
    game._key, game._forced = key, ()
    game._s[DRAWS] = 0


def start_of(blank: State, key: bytes) -> State:
    """`blank` is laid out, but has not begun. The key of a seed is its digits."""
    game = copy_of(blank)
    game._key = key
    begin(game, game._setup.main(game))
    return game


def legal_moves(game: State, seat: int) -> tuple[Move, ...]:
    """For a seat that is waiting."""
    return game._offered if seat == game._seat else moves_together(game, seat)


def history_of(game: State) -> list[tuple[int, Move]]:
    made: list[tuple[int, Move]] = []
    link = game._history
    while link is not None:
        made.append((link[1], link[2]))
        link = link[0]
    return list(reversed(made))


def play_outs(game: State, prefix: bytes, seed: int, first: int, count: int) -> list[int]:
    """For each, the scores and then a bit for each winner. It stops before one that fails."""
    width = game._setup.layout.players + 1
    found = [0] * (count * width)
    mark = memory_mark()
    for index in range(count):
        copy = copy_of(game)
        copy._history = NOT_KEPT
        reseed(copy, key_for(prefix, first + index))
        try:
            play_out(copy, first_luck(seed + first + index))
        except Fault:
            return found[: index * width]
        points = scores(copy)
        for seat in range(width - 1):
            found[index * width + seat] = points[seat]
        for seat in winners(copy):
            found[index * width + width - 1] += 1 << seat
        release(mark)
    return found
