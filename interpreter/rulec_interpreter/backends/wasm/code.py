"""Pieces of WebAssembly text, and the function that they are written for."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.kinds import Form, Kind

UNKNOWN: Any = object()
ADDRESS = "i32.wrap_i64"


class Value(NamedTuple):
    """Code that leaves one value, of the type `held_as`. A `known` one has no effects.

    An `is_atom` one costs nothing to repeat.
    """

    code: str
    kind: Kind = k.ANY
    held_as: str = "i64"
    known: Any = UNKNOWN
    is_atom: bool = False

    @property
    def word(self) -> str:
        if self.held_as == "i64":
            return self.code
        return self.code + (
            " i64.extend_i32_u" if self.held_as == "i32" else " i64.reinterpret_f64"
        )

    @property
    def small(self) -> str:
        """Its low half: an address, an index or a truth."""
        return self.code if self.held_as == "i32" else f"{self.word} {ADDRESS}"

    @property
    def real(self) -> str:
        if self.held_as == "f64":
            return self.code
        is_whole = self.kind.form in (Form.NUMBER, Form.TRUTH, Form.WORD)
        return self.word + (" f64.convert_i64_s" if is_whole else " f64.reinterpret_i64")

    def after(self, code: str) -> Value:
        return Value(f"{code} {self.code}", self.kind, self.held_as) if code else self

    def of(self, kind: Kind) -> Value:
        """As a value of that kind. Only a whole number that is to be a float changes."""
        if kind is k.REAL and self.kind.form in (Form.NUMBER, Form.TRUTH):
            return Value(self.real, kind, "f64")
        return Value(self.code, kind, self.held_as, self.known, self.is_atom)


def bits_of(number: float) -> int:
    bits: int = struct.unpack("<q", struct.pack("<d", number))[0]
    return bits


@lru_cache(4096, typed=True)
def literal(value: int | float | None) -> Value:
    word = w.NOTHING if value is None else bits_of(value) if type(value) is float else int(value)
    return Value(f"i64.const {word}", k.kind_of_constant(value), "i64", value, True)


def truth(code: str) -> Value:
    return Value(code, k.TRUTH, "i32")


def length(items: Value) -> Value:
    return Value(f"{items.small} i32.load", k.NUMBER, "i32")


def field(whole: Value, index: int, kind: Kind = k.ANY) -> Value:
    """Of a row, a record or an object."""
    return Value(f"{whole.small} i64.load offset={w.HEADER + w.WORD * index}", kind)


def set_field(whole: Value, index: int, value: Value) -> str:
    return f"{whole.small} {value.word} i64.store offset={w.HEADER + w.WORD * index}"


def data(items: Value) -> str:
    return f"{items.small} i32.load offset={w.DATA}"


def place(first: str, index: Value, offset: int = 0) -> tuple[str, str]:
    """The address of an item, given the first's, and what a load or a store must add to it."""
    if type(index.known) is int and index.known >= 0:
        return first, f"offset={offset + w.WORD * index.known}"
    return f"{first} {index.small} i32.const 3 i32.shl i32.add", f"offset={offset}"


def item_at(first: str, index: Value, kind: Kind = k.ANY, offset: int = 0) -> Value:
    address, more = place(first, index, offset)
    return Value(f"{address} i64.load {more}", kind)


def set_item(first: str, index: Value, value: Value) -> str:
    address, more = place(first, index)
    return f"{address} {value.word} i64.store {more}"


def either(test: str, then: Value, otherwise: Value, kind: Kind) -> Value:
    one, other = then.of(kind), otherwise.of(kind)
    if one.is_atom and other.is_atom:
        return Value(f"{one.word} {other.word} {test} select", kind)
    return Value(f"{test} if (result i64) {one.word} else {other.word} end", kind)


def all_of(tests: Sequence[str], is_and: bool) -> str:
    code = tests[-1]
    for test in reversed(tests[:-1]):
        then, otherwise = (code, "i32.const 0") if is_and else ("i32.const 1", code)
        code = f"{test} if (result i32) {then} else {otherwise} end"
    return code


def is_word(value: Value, other: Value, is_equal: bool = True) -> Value:
    return truth(f"{value.word} {other.word} i64.{'eq' if is_equal else 'ne'}")


def taking(local: Value) -> str:
    """Sets it from the stack."""
    return local.code.replace("get", "set", 1)


class Function:
    """Every function takes words and gives one, so that any can be called through the table."""

    def __init__(self, name: str, count: int, prefix: str = "v") -> None:
        self._name, self._prefix = name, prefix
        self.parameters = [Value(f"local.get {one}", is_atom=True) for one in range(count)]
        self.locals: dict[str, str] = {}
        self._labels = 0

    def local(self, kind: Kind = k.ANY, held_as: str = "i64") -> Value:
        name = f"${self._prefix}{len(self.locals)}"
        self.locals[name] = held_as
        return Value(f"local.get {name}", kind, held_as, is_atom=True)

    def variable(self, kind: Kind) -> Value:
        """A float stays in the processor's float registers."""
        return self.local(kind, "f64" if kind is k.REAL else "i64")

    @staticmethod
    def set(local: Value, value: Value) -> str:
        code = value.word if local.held_as == "i64" else value.small
        return f"{value.real if local.held_as == 'f64' else code} {taking(local)}"

    def copied(self, value: Value) -> tuple[str, Value]:
        """Code that puts it in a new local, and that local."""
        local = self.local(value.kind, value.held_as)
        return self.set(local, value), local

    def held(self, *values: Value) -> tuple[str, list[Value]]:
        """Code that works them out in order, and values that may then be repeated."""
        pairs = [("", one) if one.is_atom else self.copied(one) for one in values]
        return " ".join([code for code, _ in pairs if code]), [atom for _, atom in pairs]

    def label(self) -> str:
        self._labels += 1
        return f"$L{self._labels}"

    def allocated(self, count: int, room: int, sort: int, kind: Kind) -> tuple[str, Value]:
        """Nothing is tested: past the end of memory, writing traps."""
        code, made = self.copied(Value("global.get $top", kind))
        at = made.small
        return (
            f"{code} {made.word} i64.const {w.HEADER + w.WORD * room} i64.add global.set $top"
            f" {at} {made.word} i64.const 32 i64.shl i64.const {w.HEADER << 32 | count} i64.add"
            f" i64.store {at} i64.const {sort << 32 | room} i64.store offset={w.ROOM}"
        ), made

    def packed(self, items: Sequence[Value], kind: Kind, sort: int, spare: int = 0) -> Value:
        before, atoms = self.held(*items)
        code, made = self.allocated(len(items), len(items) + spare, sort, kind)
        stores = [set_field(made, index, one) for index, one in enumerate(atoms)]
        return made.after(" ".join([before, code, *stores]))

    def text(self, body: str) -> str:
        parameters = " i64" * len(self.parameters)
        others = "".join([f"(local {name} {held_as})" for name, held_as in self.locals.items()])
        head = f"(func {self._name} (param{parameters}) (result i64) {others}"
        return f"{head}\n{body}\ni64.const {w.NOTHING})"
