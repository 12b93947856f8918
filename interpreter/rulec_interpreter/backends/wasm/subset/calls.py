"""Calls: of functions, classes, Python's built-in functions and its containers' methods."""

from __future__ import annotations

import ast
import math
from functools import reduce
from typing import Any, cast

import attrs

from rulec_interpreter.backends.wasm import code as c
from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.code import Value
from rulec_interpreter.backends.wasm.kinds import Form, Kind, Untranslatable
from rulec_interpreter.backends.wasm.library import comparing, keyed, sequences
from rulec_interpreter.backends.wasm.library.twins import TWINS
from rulec_interpreter.backends.wasm.subset.expressions import Expressions, settle
from rulec_interpreter.runtime.primitives import sorted_by

_BUILT_INS: tuple[Any, ...] = (abs, bool, float, frozenset, int, len, list, max, min, reversed, set)
_BUILT_INS += (sorted, sum, tuple, math.sqrt, sorted_by)


class Calls(Expressions):
    def call(self, node: ast.Call) -> Value:
        if node.keywords:
            raise Untranslatable("an argument by name")
        if isinstance(node.func, ast.Attribute):
            thing, name = self.reference(node.func.value), node.func.attr
            if thing.known is dict and name == "fromkeys":
                return self._from_keys(*map(self.value, node.args))
            if thing.code and not any(name in k.hints_of(one) for one in self._classes(thing)):
                return self._method(thing, name, list(map(self.value, node.args)))
        callee = self.reference(node.func)
        if callee.code:
            return self._through_table(callee, list(map(self.value, node.args)))
        function = callee.known
        if function is isinstance:
            sort = self.linker.sort_of(self.reference(node.args[1]).known)
            return self.use(comparing.is_instance, self.value(node.args[0]), sort)
        if function is cast:
            return self.value(node.args[1]).of(self.annotation(node.args[0]))
        if function is range:
            numbers = self.use(sequences.lazy_range, *self.range_of(node.args))
            return self.use(sequences.spelt_out, numbers).of(k.kind_of(range))
        if function in (list, tuple) and node.args and self._is_new_list(node.args[0]):
            made = self.value(node.args[0])
            return made.of(Kind(Form.LIST if function is list else Form.TUPLE, made.kind.parts))
        given = list(map(self.value, node.args))
        if function in _BUILT_INS:
            return self._built_in(function.__name__, given)
        if isinstance(function, type) and function not in TWINS:
            return self._constructed(function, given)
        return self.use(function, *given)

    def _is_new_list(self, node: ast.expr) -> bool:
        match node:
            case ast.ListComp() | ast.Call(func=ast.Attribute(attr="values" | "items"), args=[]):
                return True
            case ast.Call():
                return any(self._is_call_of(node, one) for one in (range, reversed, sorted))
        return False

    @staticmethod
    def _classes(thing: Value) -> tuple[type, ...]:
        return thing.kind.classes if thing.kind.form in (Form.OBJECT, Form.ROW) else ()

    def _through_table(self, callee: Value, given: list[Value]) -> Value:
        passed = " ".join([one.word for one in given])
        call = f"call_indirect (param{' i64' * len(given)}) (result i64)"
        return Value(f"{passed} {callee.small} {call}", callee.kind.item)

    def _constructed(self, cls: Any, given: list[Value]) -> Value:
        kind = k.kind_of(cls)
        if kind.form is Form.ROW:
            parts = zip(given, kind.parts, strict=True)
            return self.row([value.of(part) for value, part in parts], kind)
        before, arguments = self.f.held(*given)
        making, made = self.f.copied(Value(f"call $new_{self.linker.sort_of(cls)}", kind))
        lines = [before, making]
        if attrs.has(cls):
            fields = zip(attrs.fields(cls), arguments, strict=True)
            lines += [self.set_attribute(made, field.name, value) for field, value in fields]
        elif arguments or "__init__" in vars(cls):
            lines.append(self.do(cls.__init__, made, *arguments))
        return made.after(" ".join(lines))

    def _from_keys(self, keys: Value, value: Value | None = None) -> Value:
        value = value or c.literal(None)
        made = self.use(keyed.from_keys, self.in_memory(keys), value, w.DICT)
        return made.of(Kind(Form.DICT, (keys.kind.item, value.kind)))

    def _built_in(self, name: str, given: list[Value]) -> Value:
        match name, given:
            case "len", [items]:
                return c.length(items)
            case "abs", [number]:
                return self.use(comparing.absolute, number).of(number.kind)
            case "bool", [value]:
                return self.negated(self.negated(value))
            case "float", [number]:
                return number.of(k.REAL)
            case "int", [number] if number.kind is k.REAL:
                return Value(f"{number.real} i64.trunc_f64_s", k.NUMBER)
            case "int", [number]:
                return number.of(k.NUMBER)
            case "sqrt", [number]:
                return Value(f"{number.real} f64.sqrt", k.REAL, "f64")
            case "min" | "max", [items]:
                extreme = sequences.least if name == "min" else sequences.greatest
                return self.use(extreme, items).of(items.kind.item)
            case "min" | "max", _:
                of_two = comparing.lesser if name == "min" else comparing.greater
                return reduce(lambda one, other: self.use(of_two, one, other), given)
            case "sum", [items] if items.kind.item is not k.REAL:
                return self.use(sequences.total, items)
            case "tuple", [items] if items.kind.form is Form.TUPLE:
                return items
            case "list" | "tuple" | "reversed", [items]:
                making = sequences.backwards if name == "reversed" else sequences.copied
                kind = Kind(Form.TUPLE if name == "tuple" else Form.LIST, (items.kind.item,))
                return self.use(making, self.in_memory(items)).of(kind)
            case "set" | "frozenset", [items]:
                return self.set_of(items)
            case "set" | "frozenset", []:
                return self.use(keyed.empty, w.SET).of(Kind(Form.SET, (k.UNSETTLED,)))
            case "sorted", [items]:
                before, (items,) = self.f.held(items)
                return self._sorted(items, items).after(before)
            case "sorted_by", [keys, items]:
                return self._sorted(keys, items)
        raise Untranslatable(f"this use of `{name}`")

    def _sorted(self, keys: Value, items: Value) -> Value:
        if keys.kind.item is k.REAL:
            keys = self.use(comparing.ranks_of, keys)
        elif keys.kind.has_reals:
            raise Untranslatable("an order among tuples that hold floats")
        found = self.use(sequences.in_order, keys, self.in_memory(items), keys.kind.item.is_plain)
        return found.of(k.list_of(items.kind.item))

    def _method(self, thing: Value, name: str, given: list[Value]) -> Value:
        kind = thing.kind
        if classes := [one for one in self._classes(thing) if hasattr(one, name)]:
            return self.use(getattr(classes[0], name), thing, *given)
        if kind.form is Form.DICT:
            return self._of_dict(thing, name, given)
        match name, given:
            case "append" | "add", [item]:
                return c.literal(None).after(self.add(thing, item))
            case "index", [item]:
                return self.position(thing, item)
            case "copy", []:
                return self.use(keyed.copied if kind.is_keyed else sequences.copied, thing).of(kind)
            case "remove", [item] if not kind.is_keyed:
                return self.use(sequences.remove, thing, item)
            case "insert", [index, item]:
                return self.use(sequences.insert, thing, index, item.of(kind.item))
            case "pop", [] | [_] if not kind.is_keyed:
                return self.use(sequences.pop, thing, *(given or [c.literal(-1)])).of(kind.item)
        raise Untranslatable(f"this use of `.{name}`")

    def _of_dict(self, thing: Value, name: str, given: list[Value]) -> Value:
        key, value = thing.kind.parts
        match name, given:
            case "get" | "pop", [sought, *rest]:
                otherwise = rest[0] if rest else c.literal(None)
                kind = k.ANY if value is k.UNSETTLED else k.joined(value, otherwise.kind)
                function = keyed.get if name == "get" else keyed.pop
                return self.use(function, thing, sought, otherwise.of(kind).of(k.ANY)).of(kind)
            case "setdefault", [sought, new]:
                settle(thing.kind, sought.kind, new.kind)
                kind = thing.kind.parts[1]
                return self.use(keyed.set_default, thing, sought, new.of(kind)).of(kind)
            case "values", []:
                return self.use(keyed.values, thing).of(k.list_of(value))
            case "items", []:
                return self.use(keyed.pairs, thing).of(k.list_of(Kind(Form.ROW, (key, value))))
            case "copy", []:
                return self.use(keyed.copied, thing).of(thing.kind)
        raise Untranslatable(f"this use of `.{name}`")
