"""Undo and redo. They go by what a person thinks of as one move, and a host's edit is one too."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import TypeAlias

from attrs import frozen

import rulec
from rulec.common import runs

Entry: TypeAlias = tuple[int, str]
IsPerson: TypeAlias = Callable[[int], bool]

# How the moves of a payment, and of a choice of several, begin.
_PARTS = ("pay", "choose", "skip")
_LONGEST_LOOK = 64
_PARTS_FOR_AN_ACTION = 8


@frozen
class Step:
    """A move with its payment and its picks, or an edit. `start` counts in the history."""

    start: int
    seat: int
    moves: tuple[str, ...]


def last_own(game: rulec.Game, is_person: IsPerson) -> int | None:
    """Where a person last moved or the host last edited. Bots would only move again."""
    movers = reversed(list(enumerate(seat for seat, _ in game.history)))
    return next((n for n, seat in movers if seat == rulec.HOST or is_person(seat)), None)


def last_step(game: rulec.Game, is_person: IsPerson) -> Step | None:
    """It goes back past steps with nothing to choose, which would only be taken again."""
    history, forced = game.history, None
    for last in reversed(range(len(history))):
        seat, text = history[last]
        if seat == rulec.HOST:
            return Step(last, seat, (text,))
        if is_person(seat):
            step, was_free = _ending_at(game, last)
            if was_free:
                return step
            forced = forced or step
    return forced


def _ending_at(game: rulec.Game, last: int) -> tuple[Step, bool]:
    """The step, and whether any of its moves could have been another."""
    history = game.history[: last + 1]
    seat, first = history[last][0], _looking_from(history)
    trial, parts = game.rewound(first), list[int]()
    run_ends, left_to_pay, was_free = first, 0, False
    for n in range(first, last + 1):
        if history[n][0] == seat:
            asking = trial.view(seat)["asking"]
            if n >= run_ends and not (left_to_pay or asking["chosen"]):
                parts, was_free = [], False
                run_ends = n + _length_of_run(trial, history[n:])
            parts.append(n)
            was_free |= len(trial.moves(seat)) > 1
            is_paying = asking["kind"] == "pay"
            left_to_pay = asking["due"] - int(history[n][1].split()[1]) if is_paying else 0
        trial.play(*history[n])
    return Step(parts[0], seat, tuple(history[n][1] for n in parts)), was_free


def _looking_from(history: Sequence[Entry]) -> int:
    """A move of the last mover's that is early enough to have begun the last step."""
    seat, first, loose = history[-1][0], len(history) - 1, 0
    for n in reversed(range(first)):
        # In simultaneous play others may move between the parts of a payment or a choice.
        is_part = history[first][1].partition(" ")[0] in _PARTS
        if history[n][0] == rulec.HOST or not (is_part or history[n][0] == seat):
            break
        if history[n][0] == seat:
            first, loose = n, loose + (1 if is_part else _PARTS_FOR_AN_ACTION)
        if loose >= _LONGEST_LOOK:
            break
    return first


def _length_of_run(game: rulec.Game, coming: Sequence[Entry]) -> int:
    """How many of these moves a person would have confirmed at one go."""
    seat = coming[0][0]
    *held, last = (text for _, text in takewhile(lambda entry: entry[0] == seat, coming))
    with suppress(rulec.IllegalMove):
        return len(runs.pick(game, seat, held, last).moves) if held else 1
    return 1


def undone(game: rulec.Game, step: Step) -> rulec.Game:
    """A copy without the step. What others did between its parts, in simultaneous play, stays."""
    earlier, left = game.rewound(step.start), len(step.moves)
    with suppress(rulec.IllegalMove, rulec.RuleFailure):
        for seat, text in game.history[step.start :]:
            left -= seat == step.seat
            if not left:
                break
            if seat != step.seat:
                earlier.play(seat, text)
    return earlier


@frozen
class _Undo:
    step: Step
    before: tuple[Entry, ...]
    after: tuple[Entry, ...]


@frozen
class Redo:
    """The undos that can be reversed, the latest last. It never changes."""

    _undos: tuple[_Undo, ...] = ()

    def noting(self, step: Step, before: rulec.Game, after: rulec.Game) -> Redo:
        return Redo((*self._undos, _Undo(step, before.history, after.history)))

    def next(self, game: rulec.Game, is_person: IsPerson) -> Step | None:
        """None once a person has moved since the undo. Bots may have."""
        if not self._undos:
            return None
        undo, last = self._undos[-1], last_own(game, is_person)
        is_there = game.history[: len(undo.after)] == undo.after
        return undo.step if is_there and (last is None or last < len(undo.after)) else None

    def redone(self, game: rulec.Game) -> tuple[rulec.Game, Redo]:
        """The game as it was before the last undo, bots' answers and all, and what is left to redo.

        Rules that have changed meanwhile may refuse a move.
        """
        *others, undo = self._undos
        later = game.rewound(undo.step.start)
        for entry in undo.before[undo.step.start :]:
            later.play(*entry)
        return later, Redo(tuple(others))
