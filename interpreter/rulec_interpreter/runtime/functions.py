"""The built-in functions that are no single operation of the IR. Each has the name of its row."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from rulec_dsl import limits
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK
from rulec_interpreter.layout.cards import AS_PILE, BY_ALL, UP
from rulec_interpreter.runtime.budgets import TICKS_A_HOLDER, spend
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.primitives import combinations
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State

T = TypeVar("T")

# A selection counts against the limit on lists once for every so many of its items.
_ITEMS_COUNTED_AS_ONE = 64
_FEW_ITEMS = 8


@routine(FAILS, ticks=48)
def position(sought: T, items: Sequence[T]) -> int:
    if sought not in items:
        raise Fault(Failure.NOT_IN_LIST)
    return items.index(sought) + 1


@routine(FAILS, ticks=96)
def distance(one: T, other: T, items: Sequence[T]) -> int:
    return abs(position(one, items) - position(other, items))


@routine(FAILS, ticks=48)
def neighbours(middle: T, items: Sequence[T]) -> list[T]:
    index = position(middle, items) - 1
    return [items[near] for near in (index - 1, index + 1) if 0 <= near < len(items)]


@routine()
def ends(items: Sequence[T]) -> tuple[T, ...]:
    return (items[0], items[-1]) if len(items) > 1 else tuple(items)


@routine(ticks=8)
def without(items: Sequence[T], unwanted: Sequence[T]) -> tuple[T, ...]:
    """Each unwanted item takes out one, the first."""
    if len(unwanted) <= _FEW_ITEMS:
        left = list(items)
        for item in unwanted:
            if item in left:
                left.remove(item)
        return tuple(left)
    owed, kept = dict.fromkeys(unwanted, 0), []
    for item in unwanted:
        owed[item] += 1
    for item in items:
        if owed.get(item, 0):
            owed[item] -= 1
        else:
            kept.append(item)
    return tuple(kept)


@routine(SPENDS_WORK | FAILS)
def subsets(game: State, items: Sequence[T], size: int | None) -> list[tuple[T, ...]]:
    return sized_subsets(game, items, range(len(items) + 1) if size is None else [size])


@routine(SPENDS_WORK | FAILS, ticks=8)
def sized_subsets(game: State, items: Sequence[T], wanted: Sequence[int]) -> list[tuple[T, ...]]:
    count, total = len(items), 0
    sizes = sorted({size for size in wanted if 0 <= size <= count})
    if not sizes:
        return []
    for one in sizes:
        ways = 1
        for step in range(min(one, count - one)):
            if ways <= limits.LIST_LENGTH:
                ways = ways * (count - step) // (step + 1)
        total += ways * max(1, one // _ITEMS_COUNTED_AS_ONE)
        if total > limits.LIST_LENGTH:
            raise Fault(Failure.LIST_TOO_LONG)
        spend(game, ways * (1 + one // 4))
    return [some for one in sizes for some in combinations(items, one)]


@routine(SPENDS_WORK | FAILS)
def owner(game: State, card: int) -> int | None:
    layout, pile = game._setup.layout, game._w[card]
    host = layout.hosts[pile]
    while host is not None:
        spend(game, TICKS_A_HOLDER)
        pile = game._w[host]
        host = layout.hosts[pile]
    seat: int | None = layout.seats[pile]
    return seat


@routine()
def face_up(game: State, card: int) -> bool:
    layout = game._setup.layout
    facing = layout.facing(card, game._s)
    return facing == UP or (facing == AS_PILE and layout.sights[game._w[card]] == BY_ALL)


@routine()
def holder(game: State, card: int) -> int | None:
    return game._setup.layout.hosts[game._w[card]]
