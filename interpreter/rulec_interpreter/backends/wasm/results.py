"""Makes Python's values of the words in a module's memory."""

from __future__ import annotations

import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from operator import call
from typing import Any, Protocol, TypeAlias

from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.kinds import Form, Kind
from rulec_interpreter.backends.wasm.linker import Linker
from rulec_interpreter.runtime.move import Move

_Read: TypeAlias = Callable[[int], Any]
_HALF = 2**32 - 1
_MOST_MOVES_KEPT = 100_000


class Moves(Protocol):
    @property
    def tables(self) -> Sequence[object]: ...
    def move_for(self, family: int, keys: tuple[Any, ...]) -> Move: ...


def _is_address(word: int) -> bool:
    return word >> 32 == w.NOTHING >> 32


class _MovesByWord(dict[int | bytes, Move | None]):
    """A move of several numbers is kept by their bytes."""

    def __init__(self, moves: Moves, words: Callable[[int], memoryview], read: _Read) -> None:
        self._moves, self._words, self._read = moves, words, read
        self[w.NOTHING] = None

    def __missing__(self, word: int) -> Move | None:
        if len(self) > _MOST_MOVES_KEPT:
            self.clear()
            self[w.NOTHING] = None
            return self[word]
        if not _is_address(word):
            keys = (word >> w.KEY_SHIFT,) if word & w.HAS_KEY else ()
            return self.setdefault(word, self._moves.move_for(word % w.HAS_KEY, keys))
        words = self._words(word)
        move = self.get(words.tobytes())
        if move is None:
            parts = self._read(word)
            move = self._moves.move_for(parts[0], parts[1:])
            if not any(map(_is_address, words)):
                self[words.tobytes()] = move
        return move


class Reader:
    """`of(kind)` gives a function from a word to its value. `texts` may grow."""

    def __init__(
        self, memory: memoryview, linker: Linker, moves: Moves, texts: dict[str, int]
    ) -> None:
        self._memory, self._linker, self._numbers = memory, linker, texts
        self._texts: dict[int, str | None] = {w.NOTHING: None}
        self._moves = _MovesByWord(moves, self._words, self._anything)
        self.of = cache(self._reader_of)

    def read(self, word: int, kind: Kind) -> Any:
        if len(self._texts) <= len(self._numbers):
            self._texts.update({number: text for text, number in self._numbers.items()})
        return self.of(kind)(word)

    def _words(self, word: int, later: int = 0) -> memoryview:
        header = self._memory[(word & _HALF) >> 3]
        first = (header >> 35) + later
        return self._memory[first : first + (header & _HALF)]

    def _anything(self, word: int) -> Any:
        if word <= w.NOTHING:
            return None if word == w.NOTHING else word
        words = self._words(word)
        is_flat = max(words, default=0) < w.NOTHING
        return tuple(words if is_flat else map(self._anything, words))

    def _reader_of(self, kind: Kind) -> _Read:
        if kind is k.MOVE or kind is k.TEXT:
            return (self._moves if kind is k.MOVE else self._texts).__getitem__
        if kind is k.NUMBER or kind is k.TRUTH:
            return int if kind is k.NUMBER else bool
        if kind is k.REAL:
            return _real
        if not (kind.is_sequence or kind.is_keyed or kind.form is Form.OBJECT):
            return self._anything
        read = self._container(kind)
        return lambda word: None if word == w.NOTHING else read(word)

    def _all(self, kind: Kind) -> Callable[[memoryview], Iterable[Any]]:
        if kind is k.NUMBER:
            return memoryview.tolist
        if kind is k.REAL:
            return lambda words: words.cast("B").cast("d").tolist()
        read = self.of(kind)
        return lambda words: map(read, words)

    def _container(self, kind: Kind) -> _Read:
        words = self._words
        if kind.form is Form.OBJECT:
            return self._object
        if kind.form is Form.ROW:
            parts, make = list(map(self.of, kind.parts)), kind.classes or (tuple,)
            return lambda word: tuple.__new__(make[0], map(call, parts, words(word)))
        items = self._all(kind.item)
        if kind.form is not Form.DICT:
            cls = {Form.LIST: list, Form.SET: set, Form.TUPLE: tuple}[kind.form]
            return lambda word: cls(items(words(word)))
        values = self._all(kind.parts[1])

        def pairs(word: int) -> Iterable[tuple[Any, Any]]:
            room = self._memory[((word & _HALF) + w.ROOM) >> 3] & _HALF
            return zip(items(words(word)), values(words(word, room)))  # noqa: B905

        def read(word: int) -> dict[Any, Any]:
            found = dict(pairs(word))
            if len(found) < len(words(word)):
                # Moves of two families may have one text, and are then one key to count under.
                found = dict.fromkeys(found, 0)
                for key, times in pairs(word):
                    found[key] += times
            return found

        return read

    def _object(self, word: int) -> object:
        sort = self._memory[((word & _HALF) + w.ROOM) >> 3] >> 32
        cls, fields = list(self._linker.fields.items())[sort - w.OBJECT]
        made: object = object.__new__(cls)
        # The module may have grown since this code was compiled.
        for part, (name, kind) in zip(self._words(word), fields.items(), strict=False):
            object.__setattr__(made, name, self.of(kind)(part))
        return made


def _real(word: int) -> float | None:
    return None if word == w.NOTHING else struct.unpack("<d", struct.pack("<q", word))[0]
