"""A move as a short sequence of actions. No move's sequence is the start of another's.

A move with an id is that one action. Any other is `beyond`, the id of the nearest move that has
one, and the digits of its rank among the legal moves that share that id.
"""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeAlias

import rulec
from rulec_dsl import limits
from rulec_interpreter.runtime.move import NO_ID

Prefix: TypeAlias = tuple[int, ...]

# Toolkits build a mask with an entry for each action, at every step.
MOST_ACTIONS = 10_000_000
_MORE_ACTIONS = ("beyond", *(f"digit {digit}" for digit in range(10)))


class Actions:
    """`count` is the size of the action space, and `longest` the most actions in one move."""

    def __init__(self, game: rulec.Game, title: str) -> None:
        self._space, self._numbered = game._setup.moves, game.all_moves
        self._ids = _count_ids(game, title)
        self._more = () if self._space.is_complete else _MORE_ACTIONS
        # Toolkits have no empty action space.
        self.count = max(self._ids + len(self._more), 1)
        self.longest = 2 + len(str(limits.LEGAL_MOVES - 1)) if self._more else 1

    def name(self, action: int) -> str:
        if 0 <= action < self._ids:
            return str(self._numbered[action])
        is_known = 0 <= action - self._ids < len(self._more)
        return self._more[action - self._ids] if is_known else f"no action {action}"

    def spellings(self, moves: Sequence[rulec.Move]) -> dict[Prefix, rulec.Move]:
        """For all the legal moves of one seat."""
        spelt: dict[Prefix, rulec.Move] = {}
        beyond: dict[int, list[rulec.Move]] = defaultdict(list)
        for move in moves:
            if move.id == NO_ID:
                beyond[self._space.nearest_id(move)].append(move)
            else:
                spelt[move.id,] = move
        for nearest, alike in beyond.items():
            width = len(str(len(alike) - 1))
            for rank, move in enumerate(sorted(alike, key=lambda move: move._keys)):
                digits = (self._ids + 1 + int(digit) for digit in f"{rank:0{width}}")
                spelt[self._ids, nearest, *digits] = move
        return spelt

    def of(self, game: rulec.Game, move: str) -> Prefix:
        """For a move of the first seat that is waiting."""
        legal = game.moves(game.waiting[0]) if game.waiting else ()
        for actions, spelt in self.spellings(legal).items():
            if spelt == move:
                return actions
        raise refusal(f"`{move}` is not on offer.")

    def following(self, game: rulec.Game, seat: int, prefix: Prefix) -> list[int]:
        """The actions that carry the prefix on towards a legal move."""
        done, spelt = len(prefix), self.spellings(game.moves(seat))
        return sorted({actions[done] for actions in spelt if actions[:done] == prefix})

    def take(self, game: rulec.Game, seat: int, prefix: Prefix, action: Any) -> Prefix:
        """Makes the move if the action ends one, and gives what is then pending."""
        try:
            longer = (*prefix, operator.index(action))
        except TypeError:
            raise refusal(f"An action is a whole number, not {action!r}.") from None
        spelt = self.spellings(game.moves(seat))
        if longer in spelt:
            game.play(seat, spelt[longer])
            return ()
        if any(actions[: len(longer)] == longer for actions in spelt):
            return longer
        raise self._why_not(game, seat, prefix, longer[-1])

    def words(self, prefix: Prefix) -> str:
        return " > ".join(map(self.name, prefix))

    def _why_not(
        self, game: rulec.Game, seat: int, prefix: Prefix, action: int
    ) -> rulec.IllegalMove:
        if prefix:
            return refusal(f"Action {action} cannot follow `{self.words(prefix)}`.")
        if not 0 <= action < self._ids:
            return refusal(f"Action {action} is not on offer.")
        # One text may have several ids, each for a different choice in the rules.
        move = self._numbered[action]
        reasons = game.why_not(seat, move) or [rulec.Reason(None, "It is not on offer.")]
        because = " ".join(map(str, reasons))
        return rulec.IllegalMove(f"Action {action}, `{move}`, is refused. {because}", reasons)


def refusal(message: str) -> rulec.IllegalMove:
    return rulec.IllegalMove(message, [rulec.Reason(None, message)])


def _count_ids(game: rulec.Game, title: str) -> int:
    try:
        count = len(game.all_moves)
    except OverflowError:
        count = MOST_ACTIONS + 1
    if count > MOST_ACTIONS:
        raise rulec.InvalidSettings(
            f"{title} has more than {MOST_ACTIONS:,} move ids, too many for a mask. Give narrow "
            "ranges to the numbers that players choose, or split an action that has many "
            "parameters into several choices."
        )
    return count
