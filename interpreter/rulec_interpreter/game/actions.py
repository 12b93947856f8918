"""A move as a short sequence of actions. No move's sequence is the start of another's.

A move with an id is that one action, and a move with a set is its pieces. Any other is `beyond`,
the id of the nearest move that has one, and digits: an amount's own, or else those of the move's
rank among the legal moves that share that id.
"""

from __future__ import annotations

import operator
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from rulec_dsl import limits
from rulec_interpreter.errors import IllegalMove, InvalidSettings, Reason
from rulec_interpreter.game.game import Game
from rulec_interpreter.moves.digits import MOST_DIGITS, digits_of, first_starting
from rulec_interpreter.runtime.amounts import Amounts, ManyMoves
from rulec_interpreter.runtime.move import Move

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

    def move(self, actions: Prefix) -> Move | None:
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

    `pieces` are the ids of sets' pieces. Any other move has at most `steps` actions. It serves
    every game that has the settings of the one that it was made from.
    """

    def __init__(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise InvalidSettings(f"Actions are made from a game, not from {game!r}.")
        self._space, self._numbered = game._setup.moves, game.all_moves
        self._ids = _count_ids(game)
        incomplete, layout = self._space.incomplete, game._setup.layout
        self._more = _MORE_ACTIONS if incomplete else ()
        # Toolkits have no empty action space.
        self.count = max(self._ids + len(self._more), 1)
        widths = (MOST_DIGITS if table.amounts else _RANK_DIGITS for table in incomplete)
        self.steps = max((2 + width for width in widths), default=1)
        spelt = [one for one in self._space.tables if one.is_spelt and not one.family.is_chance]
        self.pieces = tuple(n for one in spelt for n in range(one.start, one.start + one.size))
        cards = limits.CARDS_IN_GAME if layout.living.creates else len(layout.face_of)
        self.longest = max([self.steps, *(len(one.codecs) * (cards + 1) for one in spelt)])
        # The first way of numbering moves had no ids for such copies.
        self.numbering = 2 if self._space.has_extra_copies else 1
        # Each action of a move asks about the same legal moves.
        self._last: tuple[object, dict[Prefix, Move], list[_Run]] = (None, {}, [])

    def name(self, action: int) -> str:
        if 0 <= action < self._ids:
            return str(self._numbered[action])
        is_known = 0 <= action - self._ids < len(self._more)
        return self._more[action - self._ids] if is_known else f"no action {action}"

    def _spellings(self, moves: Iterable[Move]) -> dict[Prefix, Move]:
        """For the legal moves of one seat, of which only amounts may be left out."""
        spelt: dict[Prefix, Move] = {}
        ranked: dict[int | None, list[Move]] = defaultdict(list)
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

    def _on_offer(self, game: Game, seat: int) -> tuple[dict[Prefix, Move], list[_Run]]:
        legal: Sequence[Move] = game.moves(seat)
        last = self._last
        if last[0] is not legal:
            runs = [_Run(amounts, self._ids) for amounts in game.amounts(seat)]
            entries = legal.entries if isinstance(legal, ManyMoves) else legal
            single = (one for one in entries if not isinstance(one, Amounts))
            self._last = last = (legal, self._spellings(single), runs)
        return last[1:]

    def of(self, game: Game, seat: int, move: str) -> Prefix:
        """The actions that make a legal move."""
        legal = game.moves(seat)
        meant = legal[legal.index(move)] if move in legal else game._meant(move, legal)
        if meant is None:
            raise _refusal(f"`{move}` is not on offer.")
        spelt = self._on_offer(game, seat)[0]
        if meant not in spelt.values():
            spelt = self._spellings([meant])
        return next(actions for actions, one in spelt.items() if one == meant)

    def following(self, game: Game, seat: int, begun: Prefix = ()) -> list[int]:
        """The actions that carry a begun move on towards a legal one, in order."""
        if self.longest == 1 and not begun:
            return sorted([move.id for move in game.moves(seat)])
        return sorted(_following(*self._on_offer(game, seat), tuple(begun)))

    def take(self, game: Game, seat: int, begun: Prefix, action: Any) -> Prefix:
        """Makes the move if the action ends one, and gives what is then begun."""
        try:
            longer = (*begun, operator.index(action))
        except TypeError:
            raise _refusal(f"An action is a whole number, not {action!r}.") from None
        if self.longest == 1:
            for legal in game.moves(seat):
                if legal.parts == longer:
                    game.play(seat, legal)
                    return ()
        prefix = longer[:-1]
        spelt, runs = self._on_offer(game, seat)
        for move in (spelt.get(longer), *(run.move(longer) for run in runs)):
            if move is not None:
                game.play(seat, move)
                return ()
        if longer[-1] in _following(spelt, runs, prefix):
            return longer
        raise self._why_not(game, seat, prefix, longer[-1])

    def _why_not(self, game: Game, seat: int, prefix: Prefix, action: int) -> IllegalMove:
        if prefix:
            begun = " > ".join(map(self.name, prefix))
            return _refusal(f"Action {action} cannot follow `{begun}`.")
        if not 0 <= action < self._ids:
            return _refusal(f"Action {action} is not on offer.")
        move = self._numbered[action]
        if action in self.pieces:
            return _refusal(f"Action {action}, `{move}`, begins no move that is on offer.")
        # One text may have several ids, each for a different choice in the rules.
        reasons = game.why_not(seat, move) or [Reason(None, "It is not on offer.")]
        because = " ".join(map(str, reasons))
        return IllegalMove(f"Action {action}, `{move}`, is refused. {because}", reasons)


def _following(spelt: Iterable[Prefix], runs: list[_Run], prefix: Prefix) -> set[int]:
    done = len(prefix)
    found = {actions[done] for actions in spelt if actions[:done] == prefix}
    return found.union(*(run.following(prefix) for run in runs))


def _refusal(message: str) -> IllegalMove:
    return IllegalMove(message, [Reason(None, message)])


def _count_ids(game: Game) -> int:
    try:
        count = len(game.all_moves)
    except OverflowError:
        count = MOST_ACTIONS + 1
    if count > MOST_ACTIONS:
        raise InvalidSettings(
            f"{game._setup.model.title} has more than {MOST_ACTIONS:,} move ids, too many for a "
            "mask. Give narrow ranges to the numbers that players choose, or split an action that "
            "has many parameters into several choices."
        )
    return count
