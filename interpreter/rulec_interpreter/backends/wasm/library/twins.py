"""This back end's own version of each of the runtime's primitives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.library import memory, moves
from rulec_interpreter.backends.wasm.library.instructions import (
    give_up,
    inlined,
    peek,
    permute,
    poke,
    poke_byte,
    raw,
    typed,
    unsigned_remainder,
)
from rulec_interpreter.backends.wasm.library.sequences import insert_each, with_room
from rulec_interpreter.backends.wasm.library.vectors import VECTOR_TWINS
from rulec_interpreter.runtime import amounts, host, kept_chance, primitives
from rulec_interpreter.runtime.chance import roll
from rulec_interpreter.runtime.state import State

T = TypeVar("T")

# Of SHAKE128: the words of its state, those that are given out, and the ends of its padding.
_STATE, _RATE, _FIRST_PAD, _LAST_PAD = 25, 21, 0x1F, 0x80
_SLASH, _MINUS, _ZERO = b"/-0"
_MOST_DIGITS = 21
_SIGN = -(2**63)


def key_for(prefix: bytes, number: int) -> bytes:
    key: list[int] = with_room(prefix, _MOST_DIGITS)
    power = 1
    if number < 0:
        key.append(_MINUS)
    while power <= abs(number) // 10:
        power *= 10
    while power:
        key.append(_ZERO + abs(number) // power % 10)
        power //= 10
    found: bytes = typed(raw(key))
    return found


def _absorb(key: bytes, counter: int) -> None:
    for index in range(_STATE):
        poke(w.SPONGE + w.WORD * index, 0)
    at, digits = w.SPONGE + len(key), key_for(key[:0], counter)
    if len(key) + len(digits) + 3 > w.WORD * _RATE:
        give_up()
    for index in range(len(key)):
        poke_byte(w.SPONGE + index, key[index])
    poke_byte(at, _SLASH)
    for index in range(len(digits)):
        poke_byte(at + 1 + index, digits[index])
    poke_byte(at + 1 + len(digits), _FIRST_PAD)
    poke_byte(w.SPONGE + w.WORD * _RATE - 1, _LAST_PAD)


def random_below(key: bytes, counter: int, limit: int) -> int:
    _absorb(key, counter)
    permute()
    return unsigned_remainder(peek(w.SPONGE), limit)


def shuffled(key: bytes, counter: int, items: Sequence[T]) -> list[T]:
    _absorb(key, counter)
    count, given = len(items), _RATE
    drawn: list[int] = memory.new_list(count, count)
    # The numbers are uniform, so their top bits all but sort them.
    starts = [0] * (count + 1)
    for index in range(count):
        if given == _RATE:
            permute()
            given = 0
        drawn[index] = raw(peek(w.SPONGE + w.WORD * given)) ^ _SIGN
        starts[_bucket(drawn[index], count) + 1] += 1
        given += 1
    for index in range(count):
        starts[index + 1] += starts[index]
    keys, found = memory.new_list(count, count), memory.new_list(count, count)
    for index in range(count):
        bucket = _bucket(drawn[index], count)
        keys[starts[bucket]], found[starts[bucket]] = drawn[index], items[index]
        starts[bucket] += 1
    insert_each(keys, found, 0, count, True)
    return cast(list[T], found)


@inlined
def _bucket(number: int, count: int) -> int:
    return ((number >> 32) + 0x8000_0000) * count >> 32


def _rank(numbers: Sequence[int], number: int) -> int:
    """How many are less."""
    low, high = 0, len(numbers)
    while low < high:
        middle = (low + high) // 2
        if numbers[middle] < number:
            low = middle + 1
        else:
            high = middle
    return low


def bisect_right(numbers: Sequence[int], number: int) -> int:
    return _rank(numbers, number + 1)


def combinations(items: Sequence[T], size: int) -> list[tuple[T, ...]]:
    found: list[tuple[T, ...]] = []
    picks = list(range(size))
    while size <= len(items):
        found.append(tuple([items[pick] for pick in picks]))
        last = size - 1
        while last >= 0 and picks[last] == len(items) - size + last:
            last -= 1
        if last < 0:
            break
        picks[last] += 1
        for later in range(last + 1, size):
            picks[later] = picks[later - 1] + 1
    return found


def holds(self: primitives.AllIn, numbers: list[int]) -> bool:
    value = self.value
    for index in self.indexes:  # noqa: SIM110
        if numbers[index] != value:
            return False
    return True


def places_of(game: Any, values: Any, types: Any) -> None:
    """Only observers read this and the next two, and they run in Python."""


def note_set_again(game: Any, field: Any, card: int) -> None:
    pass


def note_secret_setting(game: Any, field: int) -> None:
    pass


def note_secret_scoring(game: Any) -> None:
    pass


def outcome(game: Any, family: int, items: Any, item: T) -> T:
    return item


def forced_roll(game: State, table: Any, items: Sequence[T]) -> T:
    """A game with outcomes still to be forced is left to Python."""
    return roll(game, items)


def force_top(game: State, pile: int) -> None:
    pass


def keep_order(game: State, pile: int) -> None:
    """A game with kept chance still to come is left to Python."""
    return


TWINS: dict[Any, Callable[..., Any]] = {
    primitives.AllIn.holds: holds,
    primitives.bisect_left: _rank,
    primitives.bisect_right: bisect_right,
    primitives.combinations: combinations,
    primitives.is_amount: moves.is_amount,
    primitives.key_for: key_for,
    primitives.memory_mark: memory.memory_mark,
    primitives.random_below: random_below,
    primitives.release: memory.release,
    primitives.shuffled: shuffled,
    primitives.tidy: memory.tidy,
    amounts.moves_for: moves.moves_for,
    amounts.spread_out: moves.spread_out,
    host.note_secret_scoring: note_secret_scoring,
    host.note_secret_setting: note_secret_setting,
    host.note_set_again: note_set_again,
    host.outcome: outcome,
    host.places_of: places_of,
    host.force_top: force_top,
    host.forced_roll: forced_roll,
    kept_chance.keep_order: keep_order,
    kept_chance.rolled: random_below,
    **VECTOR_TWINS,
}
