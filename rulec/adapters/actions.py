"""A move as a short sequence of actions. No move's sequence is the start of another's.

A move with an id is that one action, and a move with a set is its pieces. Any other is `beyond`,
the id of the nearest move that has one, and digits: an amount's own, or else those of the move's
rank among the legal moves that share that id.
"""

from __future__ import annotations

import operator
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeAlias

import rulec
from rulec.adapters.digits import MOST_DIGITS, digits_of, first_starting
from rulec.common.long_runs import listed
from rulec_dsl import limits
from rulec_interpreter.runtime.amounts import Amounts

Prefix: TypeAlias = tuple[int, ...]

# Toolkits build a mask with an entry for each action, at every step.
MOST_ACTIONS = 10_000_000
_MORE_ACTIONS = ("beyond", *(f"digit {digit}" for digit in range(10)))
_RANK_DIGITS = len(str(limits.LEGAL_MOVES - 1))


class _Run:
    """A long run of amounts, none of which is listed."""

    def __init__(self, amounts: Amounts, beyond: int) -> None:
        table, numbers = amounts._table, amounts.numbers
        numbered, numbers = table.amounts, numbers if numbers.step > 0 else numbers[::-1]
        first, end = (bisect_left(numbers, one) for one in (numbered.start, numbered.stop))
        self._amounts, self._beyond, self._shift = amounts, beyond, table.start - numbered.start
        self._inside, low, high = numbers[first:end], numbers[:first][::-1], numbers[end:]
        # By the nearest id: the sign and the sizes. Whatever lies below the ids is negative.
        sides = {
            table.start: (-1, range(-low.start, -low.stop, -low.step)),
            table.start + table.size - 1: (1, high),
        }
        self._outside = {nearest: side for nearest, side in sides.items() if side[1]}

    def following(self, prefix: Prefix) -> list[int]:
        if not prefix:
            ids = [number + self._shift for number in self._inside]
            return ids + [self._beyond] * bool(self._outside)
        if prefix == (self._beyond,):
            return list(self._outside)
        digits = range(self._beyond + 1, self._beyond + 11)
        return [digit for digit in digits if self._first((*prefix, digit)) is not None]

    def move(self, actions: Prefix) -> rulec.Move | None:
        """The move that these actions complete."""
        if len(actions) == 1 and actions[0] - self._shift in self._inside:
            return self._amounts.move(actions[0] - self._shift)
        number = self._first(actions)
        is_whole = number is not None and len(actions) == 2 + len(digits_of(number))
        return self._amounts.move(number) if number is not None and is_whole else None

    def _first(self, actions: Prefix) -> int | None:
        """An amount whose actions start with these."""
        digits = [action - self._beyond - 1 for action in actions[2:]]
        if not digits or actions[0] != self._beyond or actions[1] not in self._outside:
            return None
        sign, sizes = self._outside[actions[1]]
        size = first_starting(sizes, digits) if 0 <= digits[-1] <= 9 else None
        return None if size is None else sign * size


class Actions:
    """`count` is the size of the action space, and `longest` the most actions in one move.

    `pieces` are the ids of sets' pieces. Any other move has at most `steps` actions.
    """

    def __init__(self, game: rulec.Game, title: str) -> None:
        self._space, self._numbered = game._setup.moves, game.all_moves
        self._ids = _count_ids(game, title)
        incomplete, layout = self._space.incomplete, game._setup.layout
        self._more = _MORE_ACTIONS if incomplete else ()
        # Toolkits have no empty action space.
        self.count = max(self._ids + len(self._more), 1)
        widths = (MOST_DIGITS if table.amounts else _RANK_DIGITS for table in incomplete)
        self.steps = max((2 + width for width in widths), default=1)
        spelt = [one for one in self._space.tables if one.is_spelt and not one.family.is_chance]
        self.pieces = [number for one in spelt for number in range(one.start, one.start + one.size)]
        cards = limits.CARDS_IN_GAME if layout.living.creates else len(layout.face_of)
        self.longest = max([self.steps, *(len(one.codecs) * (cards + 1) for one in spelt)])
        # Each action of a move asks about the same legal moves.
        self._last: tuple[object, dict[Prefix, rulec.Move], list[_Run]] = (None, {}, [])

    def name(self, action: int) -> str:
        if 0 <= action < self._ids:
            return str(self._numbered[action])
        is_known = 0 <= action - self._ids < len(self._more)
        return self._more[action - self._ids] if is_known else f"no action {action}"

    def _spellings(self, moves: Iterable[rulec.Move]) -> dict[Prefix, rulec.Move]:
        """For the legal moves of one seat, of which only amounts may be left out."""
        spelt: dict[Prefix, rulec.Move] = {}
        ranked: dict[int | None, list[rulec.Move]] = defaultdict(list)
        for move in moves:
            if move.parts:
                spelt[move.parts] = move
            elif self._space.table(move._family).amounts:
                spelt[self._beyond(self._space.nearest_id(move), digits_of(*move.args))] = move
            else:
                ranked[self._space.nearest_id(move)].append(move)
        for nearest, alike in ranked.items():
            width = len(str(len(alike) - 1))
            for rank, move in enumerate(sorted(alike, key=lambda one: (one._family, one._keys))):
                spelt[self._beyond(nearest, map(int, f"{rank:0{width}}"))] = move
        return spelt

    def _beyond(self, nearest: int | None, digits: Iterable[int]) -> Prefix:
        beyond = self._ids
        return (beyond, beyond if nearest is None else nearest, *(beyond + 1 + d for d in digits))

    def _on_offer(self, game: rulec.Game, seat: int) -> tuple[dict[Prefix, rulec.Move], list[_Run]]:
        legal, last = game.moves(seat), self._last
        if last[0] is not legal:
            runs = [_Run(amounts, self._ids) for amounts in game.amounts(seat)]
            self._last = last = (legal, self._spellings(listed(game, seat)), runs)
        return last[1:]

    def of(self, game: rulec.Game, move: str) -> Prefix:
        """For a move of the first seat that is waiting."""
        legal = game.moves(game.waiting[0]) if game.waiting else ()
        meant = legal[legal.index(move)] if move in legal else game._meant(move, legal)
        if meant is None:
            raise refusal(f"`{move}` is not on offer.")
        spelt = self._on_offer(game, game.waiting[0])[0]
        if meant not in spelt.values():
            spelt = self._spellings([meant])
        return next(actions for actions, one in spelt.items() if one == meant)

    def following(self, game: rulec.Game, seat: int, prefix: Prefix) -> list[int]:
        """The actions that carry the prefix on towards a legal move."""
        return sorted(_following(*self._on_offer(game, seat), prefix))

    def take(self, game: rulec.Game, seat: int, prefix: Prefix, action: Any) -> Prefix:
        """Makes the move if the action ends one, and gives what is then pending."""
        try:
            longer = (*prefix, operator.index(action))
        except TypeError:
            raise refusal(f"An action is a whole number, not {action!r}.") from None
        spelt, runs = self._on_offer(game, seat)
        for move in (spelt.get(longer), *(run.move(longer) for run in runs)):
            if move is not None:
                game.play(seat, move)
                return ()
        if longer[-1] in _following(spelt, runs, prefix):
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
        move = self._numbered[action]
        if action in self.pieces:
            return refusal(f"Action {action}, `{move}`, begins no move that is on offer.")
        # One text may have several ids, each for a different choice in the rules.
        reasons = game.why_not(seat, move) or [rulec.Reason(None, "It is not on offer.")]
        because = " ".join(map(str, reasons))
        return rulec.IllegalMove(f"Action {action}, `{move}`, is refused. {because}", reasons)


def _following(spelt: Iterable[Prefix], runs: list[_Run], prefix: Prefix) -> set[int]:
    done = len(prefix)
    found = {actions[done] for actions in spelt if actions[:done] == prefix}
    return found.union(*(run.following(prefix) for run in runs))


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
