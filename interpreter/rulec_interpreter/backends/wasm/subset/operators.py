"""What Python's operators do to values of each kind. The IR's operations use these too."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from operator import add, mul, sub
from typing import Any

from rulec_interpreter.backends.wasm import code as c
from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.code import Value
from rulec_interpreter.backends.wasm.kinds import Form, Kind, Untranslatable
from rulec_interpreter.backends.wasm.library import comparing, keyed, moves, sequences
from rulec_interpreter.backends.wasm.subset.scope import Scope

_WHOLE = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.BitAnd: "and", ast.BitOr: "or"}
_WHOLE |= {ast.BitXor: "xor", ast.LShift: "shl", ast.RShift: "shr_s"}
_REAL = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
_FOLDED: dict[type, Any] = {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.Pow: pow}
_ORDERS: dict[type, str] = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_ORDERED_AS_WORDS = (Form.NUMBER, Form.TRUTH, Form.WORD)
# What is left of a word once the mark of an address is shifted out is 0 for 0 and for nothing.
_MARK_BITS = 14


class Operators(Scope):
    def test(self, value: Value) -> str:
        """Leaves something other than 0 if the value is true."""
        form = value.kind.form
        if value.known is not c.UNKNOWN:
            return f"i32.const {int(bool(value.known))}"
        if value.held_as == "i32" or form in (Form.TRUTH, Form.OBJECT, Form.FUNCTION):
            return value.small
        if form is Form.REAL:
            return f"{value.real} f64.const 0 f64.ne"
        if form is Form.NUMBER:
            return f"{value.word} i64.const 0 i64.ne"
        if form is Form.WORD:
            return f"{value.word} i64.const {_MARK_BITS} i64.shl i64.const 0 i64.ne"
        if form is Form.MOVE:
            return c.is_word(value, c.literal(None), False).code
        return (
            self.use(comparing.is_true, value).small if form is Form.ANY else c.length(value).code
        )

    def negated(self, value: Value) -> Value:
        if value.known is not c.UNKNOWN:
            return c.literal(not value.known)
        return c.truth(f"{self.test(value)} i32.eqz")

    def arithmetic(self, operator: type[ast.operator], left: Value, right: Value) -> Value:
        if operator is ast.Add and (left.kind.is_sequence or right.kind.is_sequence):
            kinds = [one.kind for one in (left, right) if one.kind.is_sequence]
            form = Form.LIST if kinds[0].form is Form.LIST else Form.TUPLE
            whole = self.use(sequences.joined, self.in_memory(left), self.in_memory(right))
            return whole.of(Kind(form, (k.joined(left.kind.item, right.kind.item),)))
        if operator is ast.Mult and left.kind.is_sequence:
            return self.use(sequences.repeated, left, right).of(k.list_of(left.kind.item))
        if operator is ast.BitOr and left.kind.form is Form.SET:
            return self.use(keyed.union, left, right).of(left.kind)
        if operator is ast.Div or k.REAL in (left.kind, right.kind):
            if operator not in _REAL:
                raise Untranslatable(f"`{operator.__name__}` of floats")
            return Value(f"{left.real} {right.real} f64.{_REAL[operator]}", k.REAL, "f64")
        if isinstance(left.known, int) and isinstance(right.known, int) and operator in _FOLDED:
            return c.literal(_FOLDED[operator](left.known, right.known))
        if operator in (ast.FloorDiv, ast.Mod):
            return self._divided(operator is ast.Mod, left, right)
        if operator not in _WHOLE:
            raise Untranslatable(f"`{operator.__name__}`")
        return Value(f"{left.word} {right.word} i64.{_WHOLE[operator]}", k.NUMBER)

    def _divided(self, is_modulo: bool, left: Value, right: Value) -> Value:
        by = right.known
        if type(by) is int and by > 0 and by.bit_count() == 1:
            shift = c.literal(by - 1 if is_modulo else by.bit_length() - 1)
            return self.arithmetic(ast.BitAnd if is_modulo else ast.RShift, left, shift)
        return self.use(comparing.modulo if is_modulo else comparing.divided, left, right)

    def equal(self, left: Value, right: Value) -> Value:
        if c.UNKNOWN not in (left.known, right.known):
            return c.literal(left.known == right.known)
        kinds = (left.kind, right.kind)
        if k.REAL in kinds and k.NOTHING not in kinds:
            return c.truth(f"{left.real} {right.real} f64.eq")
        if left.kind.is_keyed or right.kind.is_keyed:
            raise Untranslatable("`==` of sets or dicts")
        if left.kind.is_plain or right.kind.is_plain:
            return c.is_word(left, right)
        return self.use(comparing.equal, left.of(k.ANY), right.of(k.ANY))

    def ordered(self, operator: type[ast.cmpop], left: Value, right: Value) -> Value:
        name = _ORDERS[operator]
        if k.REAL in (left.kind, right.kind):
            return c.truth(f"{left.real} {right.real} f64.{name}")
        if left.kind.form in _ORDERED_AS_WORDS or right.kind.form in _ORDERED_AS_WORDS:
            return c.truth(f"{left.word} {right.word} i64.{name}_s")
        if left.kind.has_reals:
            raise Untranslatable("an order among tuples that hold floats")
        before, sides = self.f.held(left.of(k.ANY), right.of(k.ANY))
        less = self.use(comparing.is_less, *(sides if name in ("lt", "ge") else sides[::-1]))
        return (less if name in ("lt", "gt") else self.negated(less)).after(before)

    def position(self, items: Value, sought: Value) -> Value:
        """-1 if it is not there."""
        if items.kind.is_keyed:
            return self.use(keyed.find, items, sought)
        search = sequences.index_of_word if sought.kind.is_plain else sequences.index_of
        return self.use(search, self.in_memory(items), sought)

    def contains(self, items: Value, sought: Value) -> Value:
        return self.ordered(ast.GtE, self.position(items, sought), c.literal(0))

    def in_memory(self, items: Value) -> Value:
        is_moves = items.kind.is_sequence and items.kind.item is k.MOVE
        return self.use(moves.listed, items) if is_moves else items

    def at(self, items: Value, index: Value) -> Value:
        kind, known = items.kind, index.known
        if kind.form is Form.DICT:
            return self.use(keyed.look_up, items, index).of(kind.parts[1])
        if kind.form is Form.ROW and type(known) is int:
            return c.field(items, known % len(kind.parts), kind.parts[known])
        before, items, index = self.counted_from_start(items, index)
        if kind.item is k.MOVE:
            return self.use(moves.move_at, items, index).of(k.MOVE).after(before)
        return c.item_at(c.data(items), index, kind.item).after(before)

    def counted_from_start(self, items: Value, index: Value) -> tuple[str, Value, Value]:
        if type(index.known) is not int or index.known >= 0:
            return "", items, index
        before, (items,) = self.f.held(items)
        return before, items, self.arithmetic(ast.Add, c.length(items), index)

    def row(self, items: Sequence[Value], kind: Kind | None = None) -> Value:
        kind = kind or Kind(Form.ROW, tuple(one.kind for one in items))
        if not items:
            return self.linker.slot((), lambda _: ()).of(kind)
        return self.f.packed(items, kind, w.LIST if kind.can_change else w.TUPLE)

    def attribute(self, thing: Value, name: str) -> Value:
        kind = thing.kind
        if not thing.code:
            return self.constant(getattr(thing.known, name))
        if kind is k.MOVE:
            return self._of_move(thing, name)
        if kind.form is Form.ROW and kind.classes:
            return self.at(thing, c.literal(kind.classes[0]._fields.index(name)))
        owners = [one for one in kind.classes if name in k.hints_of(one)] or kind.classes
        if kind.form is not Form.OBJECT:
            raise Untranslatable(f"`.{name}` of something whose class is not annotated")
        if len(owners) == 1:
            return self._of_class(thing, owners[0], name)
        before, (thing,) = self.f.held(thing)
        found = self._of_class(thing, owners[0], name)
        for owner in owners[1:]:
            is_one = self.use(comparing.is_instance, thing, self.linker.sort_of(owner))
            own = self._of_class(thing, owner, name)
            found = c.either(is_one.small, own, found, k.joined(own.kind, found.kind))
        return found.after(before)

    def _of_class(self, thing: Value, cls: type, name: str) -> Value:
        surroundings, root = self.linker.surroundings, k.root_of(cls)
        if (root, name) in surroundings.absent:
            return c.literal(None)
        kind = k.kind_of(k.hints_of(cls)[name]) if name in k.hints_of(cls) else None
        if kind and kind.form is Form.OBJECT and k.root_of(kind.classes[0]) in surroundings.sole:
            return Value(f"i64.const {w.UNREAD}", kind, is_atom=True)
        if not kind or root not in surroundings.sole:
            return c.field(thing, *self.linker.field_of(cls, name))
        if root in surroundings.settled and kind in (k.NUMBER, k.TRUTH):
            return c.literal(getattr(surroundings.sole[root], name))
        return self.linker.slot((root, name), lambda around: getattr(around.sole[root], name), kind)

    def _of_move(self, move: Value, name: str) -> Value:
        """Outcomes, which have other weights, are only offered to a host that supplies chance."""
        if name == "weight":
            return c.literal(1)
        if name not in ("_family", "_keys"):
            raise Untranslatable(f"a move's `{name}`")
        if name == "_family":
            return self.use(moves.family_of, move)
        return self.use(moves.keys_of, move.of(k.ANY)).of(Kind(Form.TUPLE, (k.ANY,)))

    def set_attribute(self, thing: Value, name: str, value: Value) -> str:
        owners = [
            one for one in thing.kind.classes if name in k.hints_of(one)
        ] or thing.kind.classes
        if thing.kind.form is not Form.OBJECT or len(owners) != 1:
            raise Untranslatable(f"`.{name}` of something whose class is not annotated")
        index, kind = self.linker.field_of(owners[0], name)
        return c.set_field(thing, index, value.of(kind))
