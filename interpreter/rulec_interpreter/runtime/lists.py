"""Functions on lists that generated code does not spell out."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import comb
from operator import itemgetter
from typing import Any

from rulec_dsl import limits
from rulec_interpreter import events
from rulec_interpreter.runtime.faults import Fault, too_many_changes
from rulec_interpreter.state import State

# Going once through this many items counts as one step.
ITEMS_A_STEP = 64


def allow(game: State, length: int) -> None:
    """Admits a list that may be longer than any pile. Passes over lists then count for more."""
    if length > limits.LIST_LENGTH:
        raise Fault("list-too-long", f"This list would have over {limits.LIST_LENGTH:,} items.")
    game._stride = max(game._stride, length // ITEMS_A_STEP)


def weigh(game: State, items: Sequence[Any], total: int = 0) -> int:
    """Admits a list of lists, whose inner items count too. Gives their number, added to `total`."""
    total += len(items)
    allow(game, total)
    for inner in items:
        if type(inner) is tuple:
            total = weigh(game, inner, total)
        elif inner is not None:
            break
    return total


def charge(game: State, items: Sequence[Any]) -> None:
    """A trace keeps a long list for good, so it counts as many changes."""
    game._events += [(events.UNSEEN,)] * (len(items) // 8)
    if len(game._events) > limits.EVENTS_PER_GAME:
        raise too_many_changes()


def numbers(game: State, low: int, high: int) -> range:
    if high - low > ITEMS_A_STEP:
        allow(game, high - low + 1)
    return range(low, high + 1)


def joined(game: State, left: Sequence[Any], right: Sequence[Any]) -> tuple[Any, ...]:
    items = (*left, *right)
    if len(items) > ITEMS_A_STEP:
        allow(game, len(items))
    return items


def subsets(game: State, items: Sequence[Any], size: int | None = None) -> list[tuple[Any, ...]]:
    count = len(items)
    if size is None:
        allow(game, 2 ** min(count, 64))
        return [some for size in range(count + 1) for some in combinations(items, size)]
    if not 0 <= size <= count:
        return []
    allow(game, comb(count, min(size, count - size, 64)) * max(1, size // ITEMS_A_STEP))
    return list(combinations(items, size))


def item(game: State, items: Sequence[Any], place: int) -> Any:
    if not 1 <= place <= len(items):
        raise Fault("no-such-item", f"There is no item {place} in a list of {len(items)}.")
    return items[place - 1]


def position(game: State, sought: Any, items: Sequence[Any]) -> int:
    if sought not in items:
        raise Fault("not-in-list", "The item is not in the list.", "Test with `in` first.")
    return items.index(sought) + 1


def distance(game: State, one: Any, other: Any, items: Sequence[Any]) -> int:
    return abs(position(game, one, items) - position(game, other, items))


def neighbours(game: State, middle: Any, items: Sequence[Any]) -> list[Any]:
    index = position(game, middle, items) - 1
    return [items[near] for near in (index - 1, index + 1) if 0 <= near < len(items)]


def ends(game: State, items: Sequence[Any]) -> Sequence[Any]:
    return (items[0], items[-1]) if len(items) > 1 else tuple(items)


def take(game: State, count: int, items: Sequence[Any]) -> Sequence[Any]:
    return items[: max(count, 0)]


def without(game: State, items: tuple[Any, ...], unwanted: Any) -> tuple[Any, ...]:
    index = items.index(unwanted)
    return items[:index] + items[index + 1 :]


def check_payment(game: State, due: int, capacities: Sequence[int]) -> None:
    if sum(capacities) < due:
        raise Fault(
            "cannot-pay",
            f"{due} must be paid, but the sources have only {sum(capacities)}.",
            "Add a rule that `requires` enough before the payment starts.",
        )


def payable(game: State, due: int, capacities: Sequence[int], turn: int) -> range:
    """From what the later sources cannot cover, up to what this one has."""
    return numbers(game, max(0, due - sum(capacities[turn + 1 :])), min(due, capacities[turn]))


def in_order(game: State, pairs: list[tuple[Any, Any]]) -> list[Any]:
    return [member for _, member in sorted(pairs, key=itemgetter(0))]


def grouped(game: State, pairs: list[tuple[Any, Any]]) -> list[tuple[Any, ...]]:
    groups: dict[Any, list[Any]] = {}
    for key, member in pairs:
        groups.setdefault(key, []).append(member)
    return [tuple(members) for members in groups.values()]
