"""Moves, and the twins of the routines in `runtime/amounts.py`."""

from __future__ import annotations

from typing import Any

from rulec_dsl import limits
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.library.instructions import (
    give_up,
    inlined,
    is_address,
    peek,
    poke_half,
    raw,
    typed,
)
from rulec_interpreter.backends.wasm.library.memory import new_list, sort_of
from rulec_interpreter.backends.wasm.library.sequences import spelt_out, start_and_step
from rulec_interpreter.runtime.amounts import MOST_LISTED, runs_in
from rulec_interpreter.runtime.budgets import spend
from rulec_interpreter.runtime.state import Machine, State

_MOST_COUNTED = 2**32 - 1


@inlined
def with_key(family: int, key: int) -> int:
    return key << w.KEY_SHIFT | (family + w.HAS_KEY)


@inlined
def family_of(move: Any) -> int:
    return raw(typed(raw(move))[0]) if is_address(move) else raw(move) & (w.HAS_KEY - 1)


@inlined
def key_of(move: Any, index: int) -> Any:
    return typed(raw(move))[index + 1] if is_address(move) else typed(raw(move) >> w.KEY_SHIFT)


def keys_of(move: Any) -> Any:
    if is_address(move):
        return move[1:]
    return (key_of(move, 0),) if raw(move) & w.HAS_KEY else ()


@inlined
def move_at(moves: Any, index: int) -> Any:
    return _among_many(typed(raw(moves)), index) if sort_of(moves) == w.MANY else _at(moves, index)


@inlined
def _at(moves: list[Any], index: int) -> Any:
    return moves[index]


@inlined
def _is_run(entry: Any) -> bool:
    return is_address(entry) and sort_of(entry) == w.AMOUNTS


def _among_many(many: Any, index: int) -> Any:
    for entry in typed(peek(raw(many) + w.HEADER)):
        if not _is_run(entry):
            if index == 0:
                return entry
            index -= 1
        elif index < entry[3]:
            return with_key(entry[0], entry[1] + index * entry[2])
        else:
            index -= entry[3]
    return None


@inlined
def listed(moves: Any) -> Any:
    """For code that needs them all in memory."""
    if sort_of(moves) == w.MANY:
        give_up()
    return moves


def is_amount(move: Any) -> bool:
    # There is one machine, so any word stands for it.
    machine: Machine = typed(0)
    return machine.amounts[family_of(move)]


def _run(family: int, start: int, step: int, count: int) -> Any:
    run = (family, start, step, count)
    poke_half(raw(run) + w.SORT, w.AMOUNTS)
    return run


def moves_for(game: State, table: Any, numbers: list[int]) -> list[Any]:
    if len(numbers) <= MOST_LISTED:
        spend(game, len(numbers))
        return [with_key(table, number) for number in spelt_out(numbers)]
    if sort_of(numbers) == w.RANGE:
        start, step = start_and_step(numbers)
        return [_run(table, start, step, len(numbers))]
    spend(game, 4 * len(numbers))
    return [_run(table, first, gap, count) for first, gap, count in runs_in(numbers)]


def spread_out(entries: list[Any]) -> Any:
    count, runs = 0, 0
    for entry in entries:
        count += entry[3] if _is_run(entry) else 1
        runs += _is_run(entry)
    if not runs:
        return entries
    if count > _MOST_COUNTED:
        give_up()
    many = new_list(count, 1)
    poke_half(raw(many) + w.SORT, w.MANY)
    many[0] = entries
    poke_half(raw(many) + w.DATA, w.NOWHERE)
    if count > limits.LEGAL_MOVES:
        return many
    return [_among_many(many, index) for index in range(count)]
