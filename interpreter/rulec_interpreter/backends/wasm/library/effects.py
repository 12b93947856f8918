"""The IR's operations and effects that take more than a few instructions."""

from __future__ import annotations

from typing import Any

from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.library.instructions import inlined, poke
from rulec_interpreter.backends.wasm.library.memory import (
    data_of,
    new_list,
    set_room,
)
from rulec_interpreter.backends.wasm.library.sequences import end_at, end_with_room
from rulec_interpreter.runtime.state import State


def is_marked(game: State, site: int, card: int | None, seat: int | None) -> bool:
    for mark in game._marks:  # noqa: SIM110
        if mark[0] == site and mark[1] == card and mark[2] == seat:
            return True
    return False


def rest_of(items: Any, count: int) -> Any:
    """For a list that never changes, so that the two can share their items."""
    count = min(count, len(items))
    made = new_list(len(items) - count, 0)
    set_room(made, data_of(items) + w.WORD * count, len(made))
    return made


def translated(table: list[int], items: list[int]) -> Any:
    return [table[item] for item in items]


@inlined
def with_two_more(record: Any, one: Any, other: Any) -> Any:
    made, count = new_list(len(record) + 2, len(record) + 2), len(record)
    for index in range(count):
        made[index] = record[index]
    made[count], made[count + 1] = one, other
    return made


def move_of(family: int, keys: Any) -> Any:
    made = new_list(len(keys) + 1, len(keys) + 1)
    made[0] = family
    for index in range(len(keys)):
        made[index + 1] = keys[index]
    return made


@inlined
def put_last(game: State, pile: int, card: int) -> None:
    game._P[pile].append(card)
    game._w[card] = pile


def put_first(game: State, pile: int, card: int) -> None:
    game._P[pile].insert(0, card)
    game._w[card] = pile


def put_all_last(game: State, pile: int, cards: list[int]) -> None:
    own, where = game._P[pile], game._w
    end = end_with_room(own, len(cards))
    for card in cards:
        poke(end, card)
        where[card] = pile
        end += w.WORD
    end_at(own, end)


@inlined
def emit(game: State, event: Any) -> None:
    game._events.append(event)


@inlined
def credit(game: State, rule: int) -> None:
    game._fired[rule] += 1
