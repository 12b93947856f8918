"""Lays Python's values out as they will lie in a module's memory."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Collection, Mapping
from typing import Any

from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.code import bits_of
from rulec_interpreter.backends.wasm.kinds import Form, Kind
from rulec_interpreter.backends.wasm.linker import Linker
from rulec_interpreter.runtime.amounts import Amounts, ManyMoves
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.state import State

_WHOLE = frozenset([int, bool])
# A game's past stays behind.
_LEFT_BEHIND: dict[str, Callable[[Any], Any]] = {
    "_history": lambda _: None,
    "_events": lambda events: None if events is None else [],
}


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
        self.words: list[int] = []
        self.placed: dict[int, int] = {}
        self.texts = texts
        self._linker, self._known, self._number_of = linker, known, number_of
        # An id means something only while its object lives.
        self._kept: list[object] = []

    @property
    def end(self) -> int:
        return self.start + w.WORD * len(self.words)

    def word(self, value: Any, kind: Kind = k.ANY) -> int:
        cls = type(value)
        if cls is not tuple and cls is not list:
            if value is None:
                return w.NOTHING
            if isinstance(value, int | float):
                return bits_of(value) if kind is k.REAL or cls is float else int(value)
            if cls is Move:
                return self._move(value)
            if cls is str:
                return self.texts.setdefault(value, len(self.texts) + 1)
        key = id(value)
        found = self._known.get(key, self.placed.get(key))
        if found is None:
            found = self.placed[key] = self._place(value, kind)
            self._kept.append(value)
        return found

    def _move(self, move: Move) -> int:
        keys = move._keys
        if not keys:
            return move._family
        if len(keys) == 1 and isinstance(keys[0], int):
            return keys[0] << w.KEY_SHIFT | w.HAS_KEY | move._family
        return self._place((move._family, *keys), k.ANY)

    def _items(self, values: Collection[Any], kind: Kind) -> Collection[int]:
        word = self.word
        # A table has nothing for a card that lacks its field.
        if kind is k.NUMBER and (isinstance(values, bytes) or None not in values):
            return values
        if kind is k.REAL:
            return array("q", array("d", values).tobytes())
        if kind.form is Form.LIST and kind.item is k.NUMBER:
            # A game may have hundreds of piles.
            return [
                self._laid(one, w.LIST)
                if type(one) is list and None not in one
                else word(one, kind)
                for one in values
            ]
        return [
            one if type(one) in _WHOLE else w.NOTHING if one is None else word(one, kind)
            for one in values
        ]

    def _place(self, value: Any, kind: Kind) -> int:
        if isinstance(value, list):
            return self._laid(self._items(value, kind.item), w.LIST)
        if isinstance(value, tuple | range | bytes):
            kind = k.kind_of(type(value)) if hasattr(value, "_fields") else kind
            if kind.form is Form.ROW:
                return self._laid(list(map(self.word, value, kind.parts)), w.TUPLE)
            return self._laid(self._items(value, kind.item), w.TUPLE)
        if isinstance(value, dict | set | frozenset):
            return self._keyed(value, kind)
        if isinstance(value, Amounts):
            run = value.numbers
            return self._laid([self.word(value._table), run.start, run.step, len(run)], w.AMOUNTS)
        if type(value) is ManyMoves:
            many = self._laid([self.word(value.entries)], w.MANY)
            self.words[-3] = w.NOWHERE << 32 | len(value)
            return many
        if callable(value):
            return self._number_of(value)
        fields = self._linker.fields.get(k.root_of(type(value)))
        if fields is None:
            return w.UNREAD
        found, changes = [], _LEFT_BEHIND if isinstance(value, State) else {}
        for name, own in fields.items():
            part = getattr(value, name, None)
            found.append(self.word(changes[name](part) if name in changes else part, own))
        return self._laid(found, self._linker.sort_of(type(value)))

    def _laid(self, items: Collection[int], sort: int) -> int:
        words, count = self.words, len(items)
        at = self.start + w.WORD * len(words)
        words += (at + w.HEADER) << 32 | count, sort << 32 | count
        words += items
        return w.NOTHING + at

    def _keyed(self, value: Any, kind: Kind) -> int:
        room = max(w.SMALL_DICT, 1 << (len(value) - 1).bit_length())
        keys, sort = self._items(value, kind.item), w.DICT if isinstance(value, dict) else w.SET
        of_values = kind.parts[1] if kind.form is Form.DICT else k.ANY
        values = self._items(value.values(), of_values) if sort == w.DICT else ()
        at = self.end
        self.words += (at + w.KEYS) << 32 | len(value), sort << 32 | room, 0
        for part in (keys, values, *[()] * (room > w.SMALL_DICT)):
            self.words += [*part, *[0] * (room - len(part))]
        return w.NOTHING + at
