"""Makes things by moving one pointer up, and frees them by moving it back."""

from __future__ import annotations

from typing import Any, TypeVar

from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.library.instructions import (
    copy_bytes,
    copy_eight,
    floor,
    give_up,
    inlined,
    peek,
    peek_half,
    poke,
    poke_half,
    raw,
    set_top,
    top,
    typed,
)

T = TypeVar("T")

# Small enough to stay in the processor's cache.
_CLUTTER = 1 << 19
_FEW_WORDS = 24
_STRIDE = 8 * w.WORD
_MOST_WORDS = w.PAGES << 13


@inlined
def data_of(items: Any) -> int:
    return peek_half(raw(items) + w.DATA)


@inlined
def room_of(items: Any) -> int:
    return peek_half(raw(items) + w.ROOM)


@inlined
def sort_of(items: Any) -> int:
    return peek_half(raw(items) + w.SORT)


@inlined
def set_length(items: Any, count: int) -> None:
    poke_half(items, count)


@inlined
def set_room(items: Any, data: int, room: int) -> None:
    poke_half(raw(items) + w.DATA, data)
    poke_half(raw(items) + w.ROOM, room)


@inlined
def reserved(words: int) -> int:
    start = top()
    set_top(start + w.WORD * words)
    return start


@inlined
def new_list(count: int, room: int) -> Any:
    """Its first `count` items must be set before memory is next tidied."""
    made = reserved(2 + room)
    poke(made, count | (made + w.HEADER) << 32)
    poke(made + w.ROOM, room | w.LIST << 32)
    return typed(made)


@inlined
def check_size(words: int) -> None:
    """A leap past the end of memory could come round to its start."""
    if words > _MOST_WORDS:
        give_up()


@inlined
def copy_words(target: int, source: int, count: int) -> None:
    """If they overlap, the target must come first."""
    if count > _FEW_WORDS:
        copy_bytes(target, source, w.WORD * count)
    else:
        for offset in range(0, w.WORD * count, w.WORD):
            poke(target + offset, peek(source + offset))


@inlined
def fill_newest(made: Any, source: int) -> None:
    """Nothing lies past the newest thing, so it may be filled in whole strides."""
    target, size = data_of(made), w.WORD * len(made)
    if size > 4 * w.WORD * _FEW_WORDS:
        copy_bytes(target, source, size)
        return
    copy_eight(target, source)
    for offset in range(_STRIDE, size, _STRIDE):
        copy_eight(target + offset, source + offset)


@inlined
def words_for_keys(room: int) -> int:
    return room * (3 if room > w.SMALL_DICT else 2)


@inlined
def new_keyed(room: int, sort: int) -> Any:
    made = reserved(3 + words_for_keys(room))
    poke(made, (made + w.KEYS) << 32)
    poke(made + w.ROOM, room | sort << 32)
    poke(made + w.INDEXED, 0)
    return typed(made)


def copy_keyed(old: Any, room: int) -> Any:
    made = new_keyed(room, sort_of(old))
    set_length(made, len(old))
    copy_words(data_of(made), data_of(old), len(old))
    copy_words(data_of(made) + w.WORD * room, data_of(old) + w.WORD * room_of(old), len(old))
    return made


def memory_mark() -> int:
    """The word before the mark says how much outlived the last tidying."""
    poke(reserved(1), 0)
    return top()


def release(mark: int) -> None:
    poke(w.FURTHEST, max(raw(peek(w.FURTHEST)), top()))
    set_top(mark)


@inlined
def tidy(mark: int, kept: T) -> T:
    if top() - mark > _CLUTTER + 2 * raw(peek(mark - w.WORD)):
        kept = typed(_tidied(mark, raw(kept)))
    return kept


def _tidied(mark: int, kept: int) -> int:
    """Copies what is kept past the clutter, and then back over it."""
    end = top()
    kept = _evacuated(kept, mark, mark, end)
    beyond = top()
    # Lists that shared their items no longer do, so the copy may not fit.
    if beyond - end <= end - mark:
        release(mark)
        kept = _evacuated(kept, mark, end, beyond)
    poke(mark - w.WORD, top() - mark)
    return kept


def _evacuated(root: int, mark: int, low: int, high: int) -> int:
    """Cheney's walk, which needs no stack for a long chain of frames or moves."""
    scan = top()
    root = _moved(root, mark, low, high)
    while scan < top():
        _move_items(typed(scan), mark, low, high)
        room = room_of(scan)
        scan += w.WORD * (3 + words_for_keys(room) if _is_keyed(scan) else 2 + room)
    return root


@inlined
def _is_keyed(thing: int) -> bool:
    return sort_of(thing) == w.SET or sort_of(thing) == w.DICT


@inlined
def _first_of(thing: Any) -> int:
    return raw(thing) + w.HEADER if sort_of(thing) == w.MANY else data_of(thing)


def _move_items(thing: Any, mark: int, low: int, high: int) -> None:
    first, count, lowest = _first_of(thing), min(len(thing), room_of(thing)), floor()
    for _ in range(2 if sort_of(thing) == w.DICT else 1):
        for at in range(first, first + w.WORD * count, w.WORD):
            if lowest <= raw(peek(at)) < high:
                poke(at, _moved(peek(at), mark, low, high))
        first += w.WORD * room_of(thing)


def _moved(word: int, mark: int, low: int, high: int) -> int:
    if low <= word < high:
        if sort_of(word) != w.MOVED:
            poke_half(word + w.DATA, _copy(typed(word)))
            poke_half(word + w.SORT, w.MOVED)
        return w.NOTHING + data_of(word)
    # What is older than the mark stays where it is, but may have been given newer things.
    if floor() <= word < mark and sort_of(word) != w.TUPLE:
        if low <= w.NOTHING + data_of(word) < high:
            twin = _copy(typed(word))
            set_room(word, data_of(twin), room_of(twin))
            if _is_keyed(word):
                poke(word + w.INDEXED, 0)
        else:
            _move_items(typed(word), mark, low, high)
    return word


def _copy(thing: Any) -> Any:
    if _is_keyed(raw(thing)):
        return copy_keyed(thing, room_of(thing))
    made = new_list(len(thing), room_of(thing))
    poke_half(raw(made) + w.SORT, sort_of(thing))
    copy_words(data_of(made), _first_of(thing), min(len(thing), room_of(thing)))
    if sort_of(thing) == w.MANY:
        poke_half(raw(made) + w.DATA, w.NOWHERE)
    return made
