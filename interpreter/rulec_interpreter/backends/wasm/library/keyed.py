"""Sets and dicts. They keep their keys in the order in which those came."""

from __future__ import annotations

from typing import Any

from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.library.comparing import equal, hash_of
from rulec_interpreter.backends.wasm.library.instructions import (
    clear_bytes,
    give_up,
    inlined,
    is_address,
    peek,
    peek_half,
    poke,
    poke_half,
    raw,
    set_stamp,
    stamp,
)
from rulec_interpreter.backends.wasm.library.memory import (
    copy_keyed,
    copy_words,
    data_of,
    new_keyed,
    new_list,
    room_of,
    set_length,
    set_room,
)
from rulec_interpreter.backends.wasm.library.sequences import append, index_of, index_of_word

_MOST_NUMBERS_SEARCHED = 32
_LAST_STAMP = 1 << 31


@inlined
def empty(sort: int) -> Any:
    return new_keyed(w.SMALL_DICT, sort)


@inlined
def _value_at(keyed: Any, index: int) -> int:
    return data_of(keyed) + w.WORD * (room_of(keyed) + index)


@inlined
def value_at(keyed: Any, index: int) -> Any:
    return peek(_value_at(keyed, index))


def find(keyed: Any, key: Any) -> int:
    """The key's position, or -1."""
    return _position(keyed, key)


@inlined
def _position(keyed: Any, key: Any) -> int:
    if not is_address(key) and len(keyed) <= _MOST_NUMBERS_SEARCHED:
        return index_of_word(keyed, key)
    return index_of(keyed, key) if len(keyed) <= w.SMALL_DICT else _by_hash(keyed, key)


def _by_hash(keyed: Any, key: Any) -> int:
    index, mask = _caught_up(keyed), 2 * room_of(keyed) - 1
    at = hash_of(key) & mask
    while True:
        position = peek_half(index + 4 * at) - 1
        if position < 0 or equal(key, keyed[position]):
            return position
        at = (at + 1) & mask


@inlined
def _caught_up(keyed: Any) -> int:
    """Where its index is. Each entry is a position plus one, or 0."""
    room, indexed = room_of(keyed), raw(peek(raw(keyed) + w.INDEXED))
    index = data_of(keyed) + 2 * w.WORD * room
    if indexed == 0:
        clear_bytes(index, w.WORD * room)
    for position in range(indexed, len(keyed)):
        at = hash_of(keyed[position]) & (2 * room - 1)
        while peek_half(index + 4 * at):
            at = (at + 1) & (2 * room - 1)
        poke_half(index + 4 * at, position + 1)
    poke(raw(keyed) + w.INDEXED, len(keyed))
    return index


@inlined
def _added(keyed: Any, key: Any) -> int:
    position = len(keyed)
    if position == room_of(keyed):
        set_room(keyed, data_of(copy_keyed(keyed, 4 * position)), 4 * position)
        poke(raw(keyed) + w.INDEXED, 0)
    poke(data_of(keyed) + w.WORD * position, key)
    set_length(keyed, position + 1)
    return position


def put(keyed: Any, key: Any, value: Any) -> None:
    position = _position(keyed, key)
    if position < 0:
        position = _added(keyed, key)
    poke(_value_at(keyed, position), value)


def set_default(keyed: Any, key: Any, value: Any) -> Any:
    position = _position(keyed, key)
    if position >= 0:
        return value_at(keyed, position)
    position = _added(keyed, key)
    poke(_value_at(keyed, position), value)
    return value


@inlined
def get(keyed: Any, key: Any, otherwise: Any) -> Any:
    position = find(keyed, key)
    return otherwise if position < 0 else value_at(keyed, position)


@inlined
def look_up(keyed: Any, key: Any) -> Any:
    position = find(keyed, key)
    if position < 0:
        give_up()
    return value_at(keyed, position)


def pop(keyed: Any, key: Any, otherwise: Any) -> Any:
    position = find(keyed, key)
    if position < 0:
        return otherwise
    value, later = value_at(keyed, position), len(keyed) - position - 1
    at = data_of(keyed) + w.WORD * position
    copy_words(at, at + w.WORD, later)
    copy_words(_value_at(keyed, position), _value_at(keyed, position + 1), later)
    set_length(keyed, len(keyed) - 1)
    poke(raw(keyed) + w.INDEXED, 0)
    return value


def values(keyed: Any) -> Any:
    made = new_list(len(keyed), len(keyed))
    copy_words(data_of(made), _value_at(keyed, 0), len(keyed))
    return made


def pairs(keyed: Any) -> Any:
    return [(keyed[index], value_at(keyed, index)) for index in range(len(keyed))]


@inlined
def copied(keyed: Any) -> Any:
    return copy_keyed(keyed, room_of(keyed))


def from_keys(keys: Any, value: Any, sort: int) -> Any:
    keys, room = distinct(keys), w.SMALL_DICT
    while room < len(keys):
        room *= 2
    made = new_keyed(room, sort)
    set_length(made, len(keys))
    for index in range(len(keys)):
        made[index] = keys[index]
        poke(_value_at(made, index), value)
    return made


def union(one: Any, other: Any) -> Any:
    made = copied(one)
    for key in other:
        put(made, key, None)
    return made


def distinct(items: Any) -> Any:
    """Cards and other small numbers are stamped as they are met, which needs no search."""
    if stamp() == _LAST_STAMP:
        clear_bytes(w.STAMPS, 4 * w.STAMPED)
        set_stamp(0)
    set_stamp(stamp() + 1)
    found, others = new_list(0, len(items)), None
    for item in items:
        if 0 <= raw(item) < w.STAMPED:
            if peek_half(w.STAMPS + 4 * raw(item)) == stamp():
                continue
            poke_half(w.STAMPS + 4 * raw(item), stamp())
        else:
            others = empty(w.SET) if others is None else others
            before = len(others)
            put(others, item, None)
            if len(others) == before:
                continue
        append(found, item)
    return found
