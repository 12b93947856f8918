"""Learns from games against itself: an actor and a critic, with generalised advantages."""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

from attrs import define

from rulec.bots.learning.descent import (
    Lesson,
    Student,
    back_through,
    copied,
    new_lesson,
    note,
    note_position,
    scatter,
    take_step,
)
from rulec.bots.learning.policy import (
    Choice,
    Mind,
    chances_of,
    drawn,
    foretold,
    weighed,
    worth_weighing,
)
from rulec.bots.learning.senses import (
    TICKS_A_WORK,
    Eye,
    Inputs,
    Senses,
    answer,
    blink,
    look,
    look_at_all,
    new_eye,
    tamed,
    wipe,
)
from rulec_interpreter.runtime.budgets import STEPS_PER_MOVE, WORK_PER_MOVE
from rulec_interpreter.runtime.control import scores, winners
from rulec_interpreter.runtime.driver import advance, begin, first_luck, next_luck
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.matches import place_by
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.positions import copy_of, legal_moves
from rulec_interpreter.runtime.primitives import key_for, memory_mark, release
from rulec_interpreter.runtime.simultaneous import paused_frame
from rulec_interpreter.runtime.state import State
from rulec_interpreter.runtime.vectors import WIDTH, add_scaled

_KEY = b"practice "
# Less than 1, so that a shared score is worth raising in a co-operative game.
_RIVALRY = 0.5
# A lead of the usual size is worth as much as this many wins.
_LEAD = 1.0
_POLICY_RATE, _CRITIC_RATE = 0.008, 0.003
# How hard every move is pulled towards an even chance, lest one be dropped too soon for good.
_CURIOSITY = 0.07
# The lambdas: how much of what happens later counts, beside what the critic foretells.
_TRUST_IN_LUCK, _CRITICS_TRUST = 0.8, 0.9
_CHOICES_A_STEP, _FIRST_CHOICES = 256, 1000
_FADING = 0.998
# A game that takes more is judged as it stands.
_WORK_A_GAME, WORK_A_MOVE = 2_000_000, 20

# `WORK_A_MOVE` pays for a few steps.
_FEW_STEPS, _STEPS_A_WORK = 200, 2


@define
class Record:
    """Running sums over the games and the choices so far, and the work that they took."""

    games: int
    work: int
    has_begun: bool
    results: float
    leads: float
    winners_ahead: float
    choices: float
    surprises: float


class Pupil(NamedTuple):
    policy: Student
    critic: Student
    record: Record


class _Turn(NamedTuple):
    seat: int
    choice: Choice
    chances: list[float]
    taken: int
    whole: Inputs
    layer: list[float]
    foretold: float


def point_of(record: Record) -> float:
    """What a point of lead is worth. It is negative if low scores win."""
    if record.leads == 0.0:
        return 0.0
    return (_LEAD if record.winners_ahead >= 0.0 else -_LEAD) / sqrt(record.leads / record.results)


def _leads(game: State, senses: Senses, eye: Eye) -> list[float]:
    standing, points = senses.standing, scores(game)
    total, rivals = 0.0, max(len(points) - 1, 1)
    for seat in range(len(points)):
        if standing is not None:
            points[seat] = answer(game, eye, standing, seat, 0)
        total += tamed(points[seat])
    return [tamed(own) - _RIVALRY * (total - tamed(own)) / rivals for own in points]


def results_of(game: State, mind: Mind, eye: Eye) -> list[float]:
    """By seat. Nobody wins a game that is not over."""
    results = [lead * mind.point for lead in _leads(game, mind.senses, eye)]
    if game.over:
        seats = winners(game)
        for seat in seats:
            results[seat] += 1.0 / len(seats)
    return results


def _toil(game: State) -> int:
    """The work of the last move, or of the setup, even if it failed."""
    ticks, steps = WORK_PER_MOVE - game._work, STEPS_PER_MOVE - game._steps
    return max(ticks // TICKS_A_WORK, (steps - _FEW_STEPS) // _STEPS_A_WORK)


def make(game: State, seat: int, move: Move, eye: Eye) -> None:
    advance(game, seat, move, 0)
    eye.work += WORK_A_MOVE + _toil(game)


def _play(game: State, mind: Mind, eye: Eye, luck: int, turns: list[_Turn]) -> None:
    senses, most = mind.senses, eye.work + _WORK_A_GAME
    while not game.over and eye.work < most:
        luck = next_luck(luck)
        seat = game.waiting[place_by(luck, len(game.waiting))]
        moves, taken = worth_weighing(game, legal_moves(game, seat)), 0
        if len(moves) > 1:
            seen = look(game, seat, moves, senses, eye)
            choice = weighed(game, seat, seen, moves, mind, eye)
            whole = look_at_all(game, seat, paused_frame(game, seat), senses, eye, seen)
            blink(eye, whole)
            luck, chances, layer = next_luck(luck), chances_of(choice.scores, 1.0), [0.0] * WIDTH
            taken, result = drawn(chances, luck), foretold(mind.critic, whole, layer)
            turns.append(_Turn(seat, choice, chances, taken, whole, layer, result))
            eye.work += 2 * len(whole.rows) + WORK_A_MOVE
        make(game, seat, moves[taken], eye)


def _note_result(game: State, senses: Senses, eye: Eye, record: Record) -> None:
    leads, mean = _leads(game, senses, eye), 0.0
    for lead in leads:
        record.results = record.results * _FADING + 1.0
        record.leads = record.leads * _FADING + lead * lead
        mean += lead / len(leads)
    if game.over and senses.standing is None and len(winners(game)) < len(leads):
        for seat in winners(game):
            record.winners_ahead += leads[seat] - mean


def _reflect(
    turns: list[_Turn],
    results: list[float],
    mind: Mind,
    record: Record,
    lessons: list[Lesson],
    curiosity: float,
) -> None:
    """Goes back through the game. A move gains by as much as the seat's prospects then rose."""
    later, gains, errors = results[:], [0.0] * len(results), [0.0] * len(results)
    usual = sqrt((record.surprises + 1e-6) / (record.choices + 1.0))
    for turn in reversed(turns):
        seat = turn.seat
        rise, later[seat] = later[seat] - turn.foretold, turn.foretold
        gain = gains[seat] = rise + _TRUST_IN_LUCK * gains[seat]
        error = errors[seat] = rise + _CRITICS_TRUST * errors[seat]
        record.choices += 1.0
        record.surprises += gain * gain
        back_through(lessons[1], mind.critic, turn.layer, 0, error)
        note_position(lessons[1], turn.whole, turn.layer, error)
        _reinforce(turn, gain, curiosity * usual, mind, lessons[0])


def _reinforce(turn: _Turn, gain: float, curiosity: float, mind: Mind, lesson: Lesson) -> None:
    choice, chances = turn.choice, turn.chances
    shared = [0.0] * WIDTH
    for index in range(len(chances)):
        chance, at = chances[index], index * WIDTH
        slope = gain * ((index == turn.taken) - chance)
        slope += curiosity * (1 / len(chances) - chance)
        back_through(lesson, mind.policy, choice.layers, at, slope)
        note(lesson, choice.moves[index], choice.layers, at, slope)
        add_scaled(shared, 0, choice.layers, at, 1.0)
    note_position(lesson, choice.seen, shared, 0.0)


def practised(blank: State, senses: Senses, before: Pupil, until: int, total: int) -> Pupil:
    """Plays on until so much of the total work is done."""
    old = before.record
    record = Record(
        old.games,
        old.work,
        old.has_begun,
        old.results,
        old.leads,
        old.winners_ahead,
        old.choices,
        old.surprises,
    )
    policy, critic, eye = copied(before.policy), copied(before.critic), new_eye(senses)
    lessons = [new_lesson(policy), new_lesson(critic)]
    eye.work, choices, mark = record.work, 0, memory_mark()
    while eye.work < until or choices:
        left = max(1.0 - eye.work / total, 0.0)
        record.games += 1
        eye.work += WORK_A_MOVE
        turns: list[_Turn] = []
        game = copy_of(blank)
        game._key = key_for(_KEY, record.games)
        least = eye.work + len(game._w) // TICKS_A_WORK
        try:
            begin(game, game._setup.main(game))
            least += _toil(game)
            mind = Mind(senses, policy.network, critic.network, 0.0)
            _play(game, mind, eye, first_luck(record.games), turns)
            _note_result(game, senses, eye, record)
            mind = Mind(senses, policy.network, critic.network, point_of(record))
            _reflect(turns, results_of(game, mind, eye), mind, record, lessons, _CURIOSITY * left)
        except Fault:
            # A game that fails teaches nothing.
            eye.work += max(_WORK_A_GAME // 10, _toil(game))
            wipe(eye)
        # The setup counts where it outweighs the play, as in a game with no choices.
        eye.work = max(eye.work, least)
        choices += len(turns) + 1
        if (
            choices >= (_CHOICES_A_STEP if record.has_begun else _FIRST_CHOICES)
            or eye.work >= total
        ):
            eye.work += 4 * (lessons[0].count + lessons[1].count)
            pace = left * record.has_begun
            take_step(policy, lessons[0], _POLICY_RATE * pace)
            take_step(critic, lessons[1], _CRITIC_RATE * pace)
            if not record.has_begun:
                scatter(policy, first_luck(1))
                scatter(critic, first_luck(2))
            record.choices, record.surprises = 0.95 * record.choices, 0.95 * record.surprises
            record.has_begun, choices = True, 0
        release(mark)
    record.work = eye.work
    return Pupil(policy, critic, record)
