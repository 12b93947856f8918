"""What the functions of one module share: each other's names, tables, and objects' layouts."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Hashable, Mapping
from itertools import count
from typing import Any, TypeAlias

from attrs import frozen

from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.code import Value


@frozen(eq=False)
class Surroundings:
    """`sole` has the one object of some classes. The numbers of the `settled` ones are the same
    whatever the settings, and are written into the code.

    `absent` names attributes that are always None. `binding` is what tables are made from. Only if
    `cards_are_made` can a game's three lists move in memory.
    """

    binding: object
    sole: Mapping[type, object]
    settled: Collection[type]
    absent: Collection[tuple[type, str]]
    cards_are_made: bool


_Make: TypeAlias = Callable[[Surroundings], object]


class Linker:
    def __init__(self, surroundings: Surroundings) -> None:
        self.surroundings = surroundings
        self.unwritten: list[Any] = []
        self.slots: list[tuple[_Make, k.Kind]] = []
        # The functions that are called as values. No function is number 0.
        self.table: dict[Any, int] = {}
        # By class, the attributes that some code uses. No other is copied in.
        self.fields: dict[type, dict[str, k.Kind]] = {}
        # Inlined functions' code, with their locals.
        self.pieces: dict[Hashable, tuple[Value, dict[str, str]]] = {}
        self.new_number = count().__next__
        self._names: dict[Any, str] = {}
        self._slots: dict[Hashable, int] = {}

    def name_of(self, function: Any) -> str:
        """Of the IR or of Python. It will be written."""
        if function not in self._names:
            name = getattr(function, "__name__", None) or function.name
            word = re.split("[^A-Za-z_]", name)[0]
            self._names[function] = f"${word}_{len(self._names)}"
            self.unwritten.append(function)
        return self._names[function]

    def number_of(self, function: Any) -> int:
        self.name_of(function)
        return self.table.setdefault(function, len(self.table) + 1)

    def slot(self, key: Hashable, make: _Make, kind: k.Kind = k.ANY) -> Value:
        """Data is read from memory, so that games with other cards have the same code."""
        if key not in self._slots:
            self._slots[key] = w.SLOTS + w.WORD * len(self.slots)
            self.slots.append((make, kind))
        return Value(f"i32.const {self._slots[key]} i64.load", kind)

    def sort_of(self, cls: type) -> int:
        self.fields.setdefault(k.root_of(cls), {})
        return w.OBJECT + list(self.fields).index(k.root_of(cls))

    def field_of(self, cls: type, name: str) -> tuple[int, k.Kind]:
        fields = self.fields.setdefault(k.root_of(cls), {})
        if name not in fields:
            if name not in k.hints_of(cls):
                raise k.Untranslatable(f"`{cls.__name__}.{name}` is not annotated in its class")
            fields[name] = k.kind_of(k.hints_of(cls)[name])
        return list(fields).index(name), fields[name]
