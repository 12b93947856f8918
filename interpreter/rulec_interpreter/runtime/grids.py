"""Grids. A grid is a pile, each of whose cards notes the space that it lies on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from rulec_dsl import limits
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK
from rulec_interpreter.layout.spaces import ORIGIN, REACH, ROW, coordinates, space_at
from rulec_interpreter.runtime.budgets import spend
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State

K = TypeVar("K")
_SIDES = (-ROW, -1, 1, ROW)
_SIDES_AND_CORNERS = (-ROW - 1, -ROW, -ROW + 1, -1, 1, ROW - 1, ROW, ROW + 1)
_DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))
_TICKS_A_SPACE = 4
_READS = SPENDS_WORK | FAILS


@routine(FAILS)
def space(column: int, row: int) -> int:
    if abs(column) > REACH or abs(row) > REACH:
        raise Fault(Failure.OFF_GRID, column, row)
    return space_at(column, row)


@routine()
def x(place: int) -> int:
    return coordinates(place)[0]


@routine()
def y(place: int) -> int:
    return coordinates(place)[1]


def _size(game: State, pile: int) -> tuple[int, int] | None:
    grid = game._setup.layout.grids[pile]
    if grid is None:
        raise Fault(Failure.NOT_A_GRID, pile)
    size: tuple[int, int] | None = grid.size
    return size


@routine(FAILS)
def check_no_grid(game: State, pile: int) -> None:
    if game._setup.layout.grids[pile] is not None:
        raise Fault(Failure.GRID_SHUFFLED)


def is_on(game: State, pile: int, place: int) -> bool:
    size = _size(game, pile)
    column, row = coordinates(place)
    if size is None:
        return abs(column) <= REACH and abs(row) <= REACH
    return 1 <= column <= size[0] and 1 <= row <= size[1]


def _place_of(game: State, card: int) -> int | None:
    slots = game._setup.layout.slots
    place: int | None = game._s[slots.place + card * slots.card_width]
    return place


def _filled(game: State, pile: int) -> dict[int, int]:
    _size(game, pile)
    slots, values = game._setup.layout.slots, game._s
    spend(game, len(game._P[pile]))
    return {values[slots.place + card * slots.card_width]: card for card in game._P[pile]}


@routine(_READS, ticks=8)
def card_at(game: State, pile: int, place: int) -> int | None:
    return _filled(game, pile).get(place)


@routine(_READS, ticks=24)
def spaces(game: State, pile: int) -> list[int]:
    if _size(game, pile) is not None:
        return [place for row in rows(game, pile) for place in row]
    filled = _filled(game, pile)
    spend(game, 4 * _TICKS_A_SPACE * len(filled))
    near = {place + step for place in filled for step in _SIDES} | set(filled)
    return sorted([place for place in near if is_on(game, pile, place)]) or [ORIGIN]


@routine(_READS, ticks=24)
def free_spaces(game: State, pile: int) -> list[int]:
    filled = _filled(game, pile)
    return [place for place in spaces(game, pile) if place not in filled]


def _extent(game: State, pile: int) -> tuple[range, range]:
    """Its columns and rows. A growing grid reaches as far as its cards do."""
    size = _size(game, pile)
    across, down = range(0), range(0)
    if size is not None:
        across, down = range(1, size[0] + 1), range(1, size[1] + 1)
    elif game._P[pile]:
        xs = [x(place) for place in _filled(game, pile)]
        ys = [y(place) for place in _filled(game, pile)]
        across, down = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    if len(across) * len(down) > limits.LIST_LENGTH:
        raise Fault(Failure.LIST_TOO_LONG)
    spend(game, _TICKS_A_SPACE * len(across) * len(down))
    return across, down


@routine(_READS, ticks=24)
def rows(game: State, pile: int) -> list[tuple[int, ...]]:
    across, down = _extent(game, pile)
    return [tuple([space_at(column, row) for column in across]) for row in down]


@routine(_READS, ticks=24)
def columns(game: State, pile: int) -> list[tuple[int, ...]]:
    across, down = _extent(game, pile)
    return [tuple([space_at(column, row) for row in down]) for column in across]


@routine(_READS, ticks=24)
def lines(game: State, pile: int, size: int) -> list[tuple[int, ...]]:
    across, down = _extent(game, pile)
    found: list[tuple[int, ...]] = []
    for right, lower in _DIRECTIONS[: 4 if size > 1 else max(size, 0)]:
        for row in down:
            for column in across:
                if column + right * (size - 1) in across and row + lower * (size - 1) in down:
                    if (len(found) + 1) * (size + 1) > limits.LIST_LENGTH:
                        raise Fault(Failure.LIST_TOO_LONG)
                    spend(game, size)
                    first, step = space_at(column, row), right + lower * ROW
                    found.append(tuple(range(first, first + step * size, step)))
    return found


@routine(_READS, ticks=48)
def spaces_near(game: State, place: int, pile: int, corners: bool) -> list[int]:
    steps = _SIDES_AND_CORNERS if corners else _SIDES
    return [place + step for step in steps if is_on(game, pile, place + step)]


@routine(_READS, ticks=48)
def cards_near(game: State, card: int, pile: int, corners: bool) -> list[int]:
    filled, place = _filled(game, pile), _place_of(game, card)
    if place is None or game._w[card] != pile:
        raise Fault(Failure.NOT_IN_LIST)
    steps = _SIDES_AND_CORNERS if corners else _SIDES
    return [filled[place + step] for step in steps if place + step in filled]


@routine(ticks=24)
def connected(game: State, cards: Sequence[int], keys: Sequence[K]) -> list[tuple[int, ...]]:
    """Groups, and the cards in each, keep the list's order. A card on no grid is in none."""
    waiting: dict[tuple[int, int], int] = {}
    for index in reversed(range(len(cards))):
        place = _place_of(game, cards[index])
        if place is not None:
            waiting[game._w[cards[index]], place] = index
    groups = []
    for start in list(reversed(waiting)):
        if start in waiting:
            members, places = [waiting.pop(start)], [start[1]]
            for middle in places:
                for step in _SIDES:
                    other = waiting.get((start[0], middle + step))
                    if other is not None and keys[other] == keys[members[0]]:
                        members.append(waiting.pop((start[0], middle + step)))
                        places.append(middle + step)
            groups.append(sorted(members))
    return [tuple([cards[index] for index in group]) for group in sorted(groups)]


def put(game: State, card: int, place: int | None) -> None:
    """Notes where a card that has just arrived lies."""
    slots, pile = game._setup.layout.slots, game._w[card]
    game._s[slots.place + card * slots.card_width] = None
    if place is None:
        if game._setup.layout.grids[pile] is not None:
            raise Fault(Failure.NEEDS_SPACE, pile)
        return
    if not is_on(game, pile, place):
        raise Fault(Failure.OFF_GRID, x(place), y(place))
    if place in _filled(game, pile):
        raise Fault(Failure.SPACE_TAKEN, x(place), y(place))
    game._s[slots.place + card * slots.card_width] = place
