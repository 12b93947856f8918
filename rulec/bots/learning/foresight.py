"""Tries moves in imagined games, where every seat goes on as `learned` would."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rulec.bots.learning.policy import Mind, foretold, pick, weighed, worth_weighing
from rulec.bots.learning.practice import WORK_A_MOVE, make, results_of
from rulec.bots.learning.senses import Eye, blink, look, look_at_all, new_eye, wipe
from rulec_interpreter.runtime.driver import first_luck, next_luck
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.matches import place_by, seeds_for
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.positions import copy_of, legal_moves
from rulec_interpreter.runtime.primitives import memory_mark, release
from rulec_interpreter.runtime.simultaneous import paused_frame
from rulec_interpreter.runtime.state import NOT_KEPT, Sealing, State
from rulec_interpreter.runtime.vectors import WIDTH

# After so many choices, the critic judges the game when the seat next has one.
_CHOICES_AHEAD = 20
_WORK_A_TRIAL = 10_000 * WORK_A_MOVE


class Trials(NamedTuple):
    """For each world, the result of each move. In so many the game `ended`."""

    results: list[float]
    ended: int
    work: int


def _choice(game: State, seat: int, moves: Sequence[Move], mind: Mind, eye: Eye, luck: int) -> Move:
    seen = look(game, seat, moves, mind.senses, eye)
    scores = weighed(game, seat, seen, moves, mind, eye).scores
    blink(eye, seen)
    eye.work += len(seen.rows) + WORK_A_MOVE
    return moves[pick(scores, luck)]


def _guess_sealed_moves(game: State, mind: Mind, eye: Eye, lucks: list[int]) -> None:
    """A resample has drawn them at random."""
    sealing = game._together
    if isinstance(sealing, Sealing):
        sealed = sealing.sealed.copy()
        for other in sealing.sealed:
            moves = worth_weighing(game, sealing.offers[other])
            sealed[other] = _choice(game, other, moves, mind, eye, lucks[other])
        game._together = Sealing(sealing.offers, sealed)


def _result(game: State, seat: int, mind: Mind, eye: Eye, lucks: list[int]) -> float:
    """Each seat has luck of its own, so that what one does disturbs the others' least."""
    choices, most = 0, eye.work + _WORK_A_TRIAL
    while not game.over and eye.work < most:
        mover = game.waiting[0]
        if len(game.waiting) > 1:
            lucks[-1] = next_luck(lucks[-1])
            mover = game.waiting[place_by(lucks[-1], len(game.waiting))]
        moves = worth_weighing(game, legal_moves(game, mover))
        move = moves[0]
        if len(moves) > 1:
            if mover == seat and choices >= _CHOICES_AHEAD:
                seen = look(game, seat, moves, mind.senses, eye)
                whole = look_at_all(game, seat, paused_frame(game, seat), mind.senses, eye, seen)
                blink(eye, whole)
                return foretold(mind.critic, whole, [0.0] * WIDTH)
            lucks[mover], choices = next_luck(lucks[mover]), choices + 1
            move = _choice(game, mover, moves, mind, eye, lucks[mover])
        make(game, mover, move, eye)
    return results_of(game, mind, eye)[seat]


def _trial(game: State, seat: int, move: Move, mind: Mind, eye: Eye, lucks: list[int]) -> float:
    try:
        make(game, seat, move, eye)
        return _result(game, seat, mind, eye, lucks[:])
    except Fault:
        # A game whose rules fail is judged as it stands.
        wipe(eye)
        return results_of(game, mind, eye)[seat]


def trials(worlds: list[State], seat: int, moves: list[Move], mind: Mind) -> Trials:
    """In one world, every move meets the same luck."""
    results, eye = [0.0] * (len(worlds) * len(moves)), new_eye(mind.senses)
    ended = 0
    for number in range(len(worlds)):
        world = copy_of(worlds[number])
        lucks = [first_luck(seed) for seed in seeds_for(world._key, world._setup.layout.players)]
        _guess_sealed_moves(world, mind, eye, lucks)
        mark = memory_mark()
        for index in range(len(moves)):
            game = copy_of(world)
            game._history = NOT_KEPT
            result = _trial(game, seat, moves[index], mind, eye, lucks)
            ended += game.over
            results[number * len(moves) + index] = result
            release(mark)
    return Trials(results, ended, eye.work)
