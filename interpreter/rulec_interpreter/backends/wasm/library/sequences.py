"""Lists and tuples. The keys of a set or a dict can be read as a list too."""

from __future__ import annotations

from typing import Any

from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.library.comparing import has_same_items, is_less
from rulec_interpreter.backends.wasm.library.instructions import (
    bits_of_eight,
    give_up,
    inlined,
    is_address,
    lowest_bit,
    peek,
    poke,
    poke_half,
    raw,
)
from rulec_interpreter.backends.wasm.library.memory import (
    check_size,
    copy_words,
    data_of,
    fill_newest,
    new_list,
    reserved,
    room_of,
    set_length,
    set_room,
)

_SPARE = 4
_SORTED_BY_INSERTION = 12


def grow(items: Any, count: int) -> None:
    room = 2 * count + _SPARE
    data = reserved(room)
    copy_words(data, data_of(items), len(items))
    set_room(items, data, room)


@inlined
def append(items: Any, item: Any) -> None:
    count = len(items)
    if count == room_of(items):
        grow(items, count)
    poke(data_of(items) + w.WORD * count, item)
    set_length(items, count + 1)


@inlined
def end_with_room(items: Any, more: int) -> int:
    if len(items) + more > room_of(items):
        grow(items, len(items) + (more >> 1))
    return data_of(items) + w.WORD * len(items)


@inlined
def end_at(items: Any, end: int) -> None:
    set_length(items, (end - data_of(items)) // w.WORD)


def extend(items: Any, more: Any) -> None:
    count, added = len(items), len(more)
    if count + added > room_of(items):
        grow(items, count + added)
    copy_words(data_of(items) + w.WORD * count, data_of(more), added)
    set_length(items, count + added)


def with_room(items: Any, spare: int) -> Any:
    made = new_list(len(items), len(items) + spare)
    fill_newest(made, data_of(items))
    return made


@inlined
def copied(items: Any) -> Any:
    return with_room(items, _SPARE)


def joined(one: Any, other: Any) -> Any:
    made = with_room(one, len(other))
    extend(made, other)
    return made


def repeated(items: Any, times: int) -> Any:
    count = len(items) * max(times, 0)
    check_size(count)
    made, at = new_list(count, count), 0
    for index in range(count):
        made[index] = items[at]
        at = 0 if at + 1 == len(items) else at + 1
    return made


@inlined
def _within(index: int, count: int) -> int:
    return max(index + count, 0) if index < 0 else min(index, count)


def part(items: Any, start: int, stop: int) -> Any:
    start = _within(start, len(items))
    count = max(_within(stop, len(items)) - start, 0)
    made = new_list(count, count)
    fill_newest(made, data_of(items) + w.WORD * start)
    return made


def every(items: Any, step: int, start: int) -> Any:
    count = max(len(items) - start + step - 1, 0) // step
    made, source = new_list(count, count), data_of(items) + w.WORD * start
    for at in range(data_of(made), data_of(made) + w.WORD * count, w.WORD):
        poke(at, peek(source))
        source += w.WORD * step
    return made


def backwards(items: Any) -> Any:
    return [item for item in reversed(items)]  # noqa: C416


def splice(items: Any, start: int, stop: int, new: Any) -> None:
    count = len(items)
    start = _within(start, count)
    stop = max(_within(stop, count), start)
    more = len(new) - (stop - start)
    if count + more > room_of(items):
        grow(items, count + more)
    data = data_of(items)
    if more < 0:
        copy_words(data + w.WORD * (stop + more), data + w.WORD * stop, count - stop)
    elif more > 0:
        for index in reversed(range(stop, count)):
            items[index + more] = items[index]
    copy_words(data + w.WORD * start, data_of(new), len(new))
    set_length(items, count + more)


@inlined
def drop_first(items: Any, count: int) -> None:
    """A pile is drawn from at no cost for its size."""
    left = len(items) - count
    if left > 0:
        set_room(items, data_of(items) + w.WORD * count, room_of(items) - count)
    set_length(items, max(left, 0))


def delete(items: Any, start: int, stop: int) -> None:
    if start == 0:
        drop_first(items, _within(stop, len(items)))
    else:
        splice(items, start, stop, ())


def insert(items: Any, index: int, item: Any) -> None:
    splice(items, index, index, (item,))


def pop(items: Any, index: int) -> Any:
    index = _within(index, len(items))
    item = items[index]
    splice(items, index, index + 1, ())
    return item


@inlined
def index_of_word(items: Any, word: Any) -> int:
    for first in range(0, len(items), 8):
        at = data_of(items) + w.WORD * first
        bits = bits_of_eight(at, word)
        if bits:
            index = first + lowest_bit(bits)
            return index if index < len(items) else -1
    return -1


def index_of(items: Any, sought: Any) -> int:
    if not is_address(sought):
        return index_of_word(items, sought)
    for index in range(len(items)):
        if raw(sought) == raw(items[index]) or has_same_items(sought, items[index]):
            return index
    return -1


def remove(items: Any, item: Any) -> None:
    index = index_of(items, item) if is_address(item) else index_of_word(items, item)
    if index < 0:
        give_up()
    if index == 0:
        drop_first(items, 1)
    else:
        at = data_of(items) + w.WORD * index
        copy_words(at, at + w.WORD, len(items) - index - 1)
        set_length(items, len(items) - 1)


def total(numbers: list[int]) -> int:
    found = 0
    for number in numbers:
        found += number
    return found


@inlined
def least(items: Any) -> Any:
    found = items[0]
    for item in items:
        found = min(found, item)
    return found


@inlined
def greatest(items: Any) -> Any:
    found = items[0]
    for item in items:
        found = max(found, item)
    return found


def lazy_range(start: int, stop: int, step: int) -> Any:
    """It has a length, but no room for items. Its start and its step follow its header."""
    count = max((stop - start + step - (1 if step > 0 else -1)) // step, 0)
    made = new_list(count, 0)
    poke_half(raw(made) + w.SORT, w.RANGE)
    poke(reserved(1), start)
    poke(reserved(1), step)
    return made


@inlined
def start_and_step(numbers: Any) -> tuple[int, int]:
    return peek(raw(numbers) + w.HEADER), peek(raw(numbers) + w.HEADER + w.WORD)


def spelt_out(numbers: Any) -> Any:
    """Any list, with its items in memory."""
    count = len(numbers)
    if room_of(numbers) < count:
        check_size(count)
        start, step = start_and_step(numbers)
        set_room(numbers, reserved(count), count)
        for index in range(count):
            numbers[index] = start + index * step
    return numbers


def in_order(keys: Any, items: Any, are_numbers: bool) -> Any:
    """A stable merge sort of the items, by the keys."""
    count = len(items)
    keys, items = with_room(keys, count // 2), with_room(items, count // 2 + _SPARE)
    _sort(keys, items, 0, count, are_numbers)
    return items


@inlined
def _comes_first(one: Any, other: Any, are_numbers: bool) -> bool:
    return raw(one) < raw(other) if are_numbers else is_less(one, other)


@inlined
def insert_each(keys: Any, items: Any, low: int, high: int, are_numbers: bool) -> None:
    for index in range(low + 1, high):
        key, item, at = keys[index], items[index], index
        while at > low and _comes_first(key, keys[at - 1], are_numbers):
            keys[at], items[at] = keys[at - 1], items[at - 1]
            at -= 1
        keys[at], items[at] = key, item


def _sort(keys: Any, items: Any, low: int, high: int, are_numbers: bool) -> None:
    if high - low <= _SORTED_BY_INSERTION:
        insert_each(keys, items, low, high, are_numbers)
        return
    middle = (low + high) // 2
    _sort(keys, items, low, middle, are_numbers)
    _sort(keys, items, middle, high, are_numbers)
    # The first half waits in the room past the end.
    left, right, end = len(keys), middle, len(keys) + middle - low
    copy_words(data_of(keys) + w.WORD * left, data_of(keys) + w.WORD * low, middle - low)
    copy_words(data_of(items) + w.WORD * left, data_of(items) + w.WORD * low, middle - low)
    while left < end:
        is_right = right < high and _comes_first(keys[right], keys[left], are_numbers)
        taken = right if is_right else left
        keys[low], items[low] = keys[taken], items[taken]
        low, left, right = low + 1, left + 1 - is_right, right + is_right
