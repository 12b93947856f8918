"""Long runs of amounts, which are legal moves without being listed."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, groupby
from typing import Any, SupportsIndex, cast, overload

from rulec_dsl import limits
from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK
from rulec_interpreter.runtime.budgets import spend
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.primitives import is_amount
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State

MOST_LISTED = 2_000
_LONGEST_NUMBER = 12


class Amounts:
    """The moves of one action that differ only in a number."""

    __slots__ = ("_table", "numbers")

    def __init__(self, table: Any, numbers: range) -> None:
        self._table = table
        self.numbers = numbers

    @property
    def action(self) -> str:
        return str(self._table.family.name)

    def move(self, number: int) -> Move:
        move: Move = self._table[number]
        return move

    def __repr__(self) -> str:
        return f"<{self.action} for {self.numbers}>"


def amount_in(text: object, action: str) -> int | None:
    """The number in a move's text, if it is written as a move would be."""
    name, _, digits = text.partition(" ") if isinstance(text, str) else ("", "", "")
    is_number = digits.removeprefix("-").isdecimal() and len(digits) <= _LONGEST_NUMBER
    return int(digits) if name == action and is_number and str(int(digits)) == digits else None


class ManyMoves(Sequence[Move]):
    """Legal moves with long runs of amounts among them. Each is made when it is asked for."""

    __slots__ = ("_starts", "entries")

    def __init__(self, entries: Sequence[Move | Amounts]) -> None:
        self.entries = tuple(entries)
        sizes = (len(one.numbers) if isinstance(one, Amounts) else 1 for one in entries)
        self._starts = [0, *accumulate(sizes)]

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Move | tuple[Move, ...]:
        if isinstance(index, slice):
            return tuple(map(self.__getitem__, range(len(self))[index]))
        number = range(len(self))[index]
        at = bisect_right(self._starts, number) - 1
        entry = self.entries[at]
        if isinstance(entry, Amounts):
            return entry.move(entry.numbers[number - self._starts[at]])
        return entry

    def __iter__(self) -> Iterator[Move]:
        return chain.from_iterable(
            map(one.move, one.numbers) if isinstance(one, Amounts) else (one,)
            for one in self.entries
        )

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        for first, entry in zip(self._starts, self.entries, strict=False):
            if not isinstance(entry, Amounts):
                found = first if entry == value else None
            elif (number := amount_in(value, entry.action)) is None or number not in entry.numbers:
                found = None
            else:
                found = first + entry.numbers.index(number)
            if found is not None and found in range(len(self))[start:stop]:
                return found
        raise ValueError(f"{value!r} is not a legal move")

    def __contains__(self, value: object) -> bool:
        try:
            self.index(value)
        except ValueError:
            return False
        return True

    def _content(self) -> list[object]:
        return [(e.action, e.numbers) if isinstance(e, Amounts) else e for e in self.entries]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ManyMoves):
            return self._content() == other._content()
        return isinstance(other, tuple) and len(other) == len(self) and tuple(self) == other

    def __repr__(self) -> str:
        return f"<Moves {list(self.entries)}>"


def _by_action(moves: Sequence[Move]) -> Iterator[tuple[ManyMoves, bool]]:
    """Each action's moves, and whether they are many amounts."""
    entries = moves.entries if isinstance(moves, ManyMoves) else moves
    for _, group in groupby(entries, lambda one: one.action):
        own = ManyMoves(list(group))
        yield own, len(own) > MOST_LISTED and is_amount(own[0])


def amounts_among(moves: Sequence[Move], table_of: Callable[[int], Any]) -> list[Amounts]:
    """The runs that `shortlist` cuts."""
    found: list[Amounts] = []
    for own, is_long in _by_action(moves) if len(moves) > MOST_LISTED else ():
        found += [one for one in own.entries if isinstance(one, Amounts)]
        if is_long and not isinstance(own.entries[0], Amounts):
            runs = _runs([move.args[0] for move in own])
            found += [Amounts(table_of(own[0]._family), run) for run in runs]
    return found


def _runs(numbers: Sequence[int]) -> list[range]:
    if isinstance(numbers, range):
        return [numbers]
    return [range(first, first + gap * count, gap) for first, gap, count in runs_in(numbers)]


def runs_in(numbers: Sequence[int]) -> list[tuple[int, int, int]]:
    """Each one's first number, step and length. It is as long as its numbers keep one distance."""
    found: list[tuple[int, int, int]] = []
    first, step, count = numbers[0], 1, 1
    for index in range(1, len(numbers)):
        gap = numbers[index] - numbers[index - 1]
        if count == 1 or gap == step:
            step, count = gap, count + 1
        else:
            found.append((first, step, count))
            first, step, count = numbers[index], 1, 1
    found.append((first, step, count))
    return found


@routine(SPENDS_WORK | FAILS, ticks=24)
def moves_for(game: State, table: Any, numbers: Sequence[int]) -> list[Move]:
    """A long run stands among them as one item, until `spread_out`."""
    if len(numbers) <= MOST_LISTED:
        spend(game, len(numbers))
        return [table[number] for number in numbers]
    spend(game, 0 if isinstance(numbers, range) else 4 * len(numbers))
    found: list[Any] = [Amounts(table, run) for run in _runs(numbers)]
    return found


@routine(ticks=24)
def spread_out(entries: Sequence[Move]) -> tuple[Move, ...]:
    """Past the limit on listed moves, what it gives is only counted, indexed and searched."""
    if Amounts not in map(type, entries):
        return tuple(entries)
    moves = ManyMoves(entries)
    return tuple(moves) if len(moves) <= limits.LEGAL_MOVES else cast(tuple[Move, ...], moves)
