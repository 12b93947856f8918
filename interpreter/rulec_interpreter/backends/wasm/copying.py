"""Copies Python's values into a module's memory, and back."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol

from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.code import bits_of
from rulec_interpreter.backends.wasm.kinds import Form, Kind
from rulec_interpreter.backends.wasm.linker import Linker
from rulec_interpreter.runtime.amounts import Amounts, ManyMoves
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.state import State

_SPARE = 2
_HALF = 2**32 - 1
# A game's past stays behind.
_LEFT_BEHIND: dict[str, Callable[[Any], Any]] = {
    "_history": lambda _: None,
    "_events": lambda events: None if events is None else [],
}


class Moves(Protocol):
    @property
    def tables(self) -> Sequence[object]: ...
    def move_for(self, family: int, keys: tuple[Any, ...]) -> Move: ...


class Image:
    """Words that will lie from `start` on. `known` has the words of what lies there already.

    A text is a number of its own, since it can only be compared.
    """

    def __init__(
        self,
        start: int,
        linker: Linker,
        known: Mapping[int, int],
        texts: dict[str, int],
        number_of: Callable[[Any], int],
    ) -> None:
        self.start = start
        self.words = array("q")
        self.placed: dict[int, int] = {}
        self._linker, self._known, self._texts, self._number_of = linker, known, texts, number_of
        # An id means something only while its object lives.
        self.kept: list[object] = []

    @property
    def end(self) -> int:
        return self.start + w.WORD * len(self.words)

    def word(self, value: Any, kind: Kind = k.ANY) -> int:
        if value is None:
            return w.NOTHING
        if isinstance(value, int | float):
            return bits_of(value) if kind is k.REAL or type(value) is float else int(value)
        if isinstance(value, Move):
            return self._move(value)
        if isinstance(value, str):
            return self._texts.setdefault(value, len(self._texts) + 1)
        key = id(value)
        found = self._known.get(key, self.placed.get(key))
        if found is None:
            found = self.placed[key] = self._place(value, kind)
            self.kept.append(value)
        return found

    def _move(self, move: Move) -> int:
        match move._keys:
            case ():
                return move._family
            case (int(key),):
                return key << w.KEY_SHIFT | w.HAS_KEY | move._family
        return self._place((move._family, *move._keys), k.ANY)

    def _items(self, values: Iterable[Any], kind: Kind) -> array[int]:
        word = self.word
        if kind is k.REAL:
            return array("q", array("d", values).tobytes())
        return array("q", [one if type(one) is int else word(one, kind) for one in values])

    def _place(self, value: Any, kind: Kind) -> int:
        if hasattr(value, "_fields"):
            kind = k.kind_of(type(value))
        if isinstance(value, list):
            return self._laid(self._items(value, kind.item), w.LIST, _SPARE)
        if isinstance(value, tuple) and kind.form is Form.ROW:
            return self._laid(array("q", map(self.word, value, kind.parts)), w.TUPLE)
        if isinstance(value, tuple | range | bytes):
            return self._laid(self._items(value, kind.item), w.TUPLE)
        if isinstance(value, dict | set | frozenset):
            return self._keyed(value, kind)
        if isinstance(value, Amounts):
            run = value.numbers
            parts = [self.word(value._table), run.start, run.step, len(run)]
            return self._laid(array("q", parts), w.AMOUNTS)
        if isinstance(value, ManyMoves):
            return self._laid(self._items([value.entries], k.ANY), w.MANY, count=len(value))
        if callable(value):
            return self._number_of(value)
        fields = self._linker.fields.get(k.root_of(type(value)))
        if fields is None:
            return w.NOTHING + w.WORD
        found = array("q")
        for name, own in fields.items():
            part = getattr(value, name, None)
            if isinstance(value, State) and name in _LEFT_BEHIND:
                part = _LEFT_BEHIND[name](part)
            found.append(self.word(part, own))
        return self._laid(found, self._linker.sort_of(type(value)))

    def _laid(self, items: array[int], sort: int, spare: int = 0, count: int | None = None) -> int:
        at, room = self.end, len(items) + spare
        self.words.extend(((at + w.HEADER) << 32 | (count or len(items)), sort << 32 | room))
        self.words += items
        self.words.extend([0] * spare)
        return w.NOTHING + at

    def _keyed(self, value: Any, kind: Kind) -> int:
        room, is_dict = max(w.SMALL_DICT, 1 << (len(value) - 1).bit_length()), type(value) is dict
        keys = self._items(value, kind.item)
        of_values = kind.parts[1] if kind.form is Form.DICT else k.ANY
        values = self._items(value.values(), of_values) if isinstance(value, dict) else keys
        at, sort = self.end, w.DICT if is_dict else w.SET
        self.words.extend(((at + w.KEYS) << 32 | len(value), sort << 32 | room, 0))
        for part in (keys, values, *[array("q")] * (room > w.SMALL_DICT)):
            self.words += part
            self.words.frombytes(bytes(w.WORD * (room - len(part))))
        return w.NOTHING + at


class Reader:
    """`memory` has a module's words."""

    def __init__(
        self, memory: memoryview, linker: Linker, moves: Moves, texts: Iterable[str]
    ) -> None:
        self._memory, self._linker, self._moves = memory, linker, moves
        self._texts = ["", *texts]
        self._plain_moves: dict[int, Move] = {}

    def value(self, word: int, kind: Kind) -> Any:
        form = kind.form
        if word == w.NOTHING:
            return None
        if kind is k.TEXT:
            return self._texts[word]
        if form is Form.TRUTH:
            return bool(word)
        if form is Form.REAL:
            return struct.unpack("<d", struct.pack("<q", word))[0]
        if form is Form.MOVE:
            return self._plain_moves.get(word) or self._move(word)
        if word >> 32 != w.NOTHING >> 32:
            return word
        at = (word & _HALF) // w.WORD
        count, first = self._memory[at] & _HALF, (self._memory[at] >> 32) // w.WORD
        room, sort = self._memory[at + 1] & _HALF, self._memory[at + 1] >> 32
        words = self._memory[first : first + count]
        if form is Form.ROW:
            parts = map(self.value, words, kind.parts)
            return kind.classes[0](*parts) if kind.classes else tuple(parts)
        if form is Form.OBJECT:
            return self._object(words, sort)
        items = self._items(words, kind.item)
        if form is Form.DICT:
            values = self._items(self._memory[first + room : first + room + count], kind.parts[1])
            found = dict(zip(items, values, strict=True))
            if len(found) < count:
                # Moves of two families may have one text, and are then one key in Python.
                found = dict.fromkeys(found, 0)
                for key, times in zip(items, values, strict=True):
                    found[key] += times
            return found
        return items if form is Form.LIST else set(items) if form is Form.SET else tuple(items)

    def _items(self, words: memoryview, kind: Kind) -> list[Any]:
        if kind is k.NUMBER:
            return words.tolist()
        if kind is k.REAL:
            return words.cast("B").cast("d").tolist()
        return [self.value(word, kind) for word in words]

    def _move(self, word: int) -> Move:
        if word >> 32 == w.NOTHING >> 32:
            family, *keys = self.value(word, k.ANY)
            return self._moves.move_for(family, tuple(keys))
        key = (word >> w.KEY_SHIFT,) if word & w.HAS_KEY else ()
        return self._plain_moves.setdefault(word, self._moves.move_for(word % w.HAS_KEY, key))

    def _object(self, words: memoryview, sort: int) -> object:
        cls, fields = list(self._linker.fields.items())[sort - w.OBJECT]
        made: object = object.__new__(cls)
        for word, (name, kind) in zip(words, fields.items(), strict=True):
            object.__setattr__(made, name, self.value(word, kind))
        return made
