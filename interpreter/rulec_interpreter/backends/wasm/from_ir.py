"""Writes one function of the IR. Its first parameter is the game."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from rulec_interpreter.backends.wasm import code as c
from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.code import Function, Value
from rulec_interpreter.backends.wasm.library import comparing, effects, keyed, moves, sequences
from rulec_interpreter.backends.wasm.linker import Linker
from rulec_interpreter.backends.wasm.patterns import (
    applies,
    holding_only,
    is_light,
    kind_of_type,
    sifting_of,
)
from rulec_interpreter.backends.wasm.subset.statements import FAIL, Translator
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.analysis import statements
from rulec_interpreter.runtime.amounts import moves_for
from rulec_interpreter.runtime.state import REGISTERS, State

_SIGNS = {op.ADD: ast.Add, op.SUBTRACT: ast.Sub, op.MULTIPLY: ast.Mult}
_SIGNS |= {op.DIVIDE: ast.FloorDiv, op.MODULO: ast.Mod}
_ORDERS = {op.LESS: ast.Lt, op.AT_MOST: ast.LtE, op.GREATER: ast.Gt, op.AT_LEAST: ast.GtE}
# These operations are a function of the library, with the same arguments.
_FUNCTIONS: dict[op.Operation, Callable[..., Any]] = {
    op.ABSOLUTE: comparing.absolute,
    op.REVERSE: sequences.backwards,
    op.DISTINCT: keyed.distinct,
    op.TRANSLATE: effects.translated,
    op.SUM: sequences.total,
    op.LEAST: sequences.least,
    op.GREATEST: sequences.greatest,
    op.FAMILY: moves.family_of,
    op.KEY: moves.key_of,
}
# And these effects, with the game first.
_EFFECTS: dict[op.Effect, Callable[..., Any]] = {
    op.PUT_LAST: effects.put_last,
    op.PUT_FIRST: effects.put_first,
    op.PUT_ALL_LAST: effects.put_all_last,
    op.EMIT: effects.emit,
    op.CREDIT: effects.credit,
}
_RANGES = (op.RANGE, op.STEPPED)
# These give a list that nothing else has.
_FRESH = (op.TAKE, op.REVERSE, op.DISTINCT, op.TRANSLATE, op.JOIN, op.LIST, *_RANGES)
_FIRST_ROOM = 6


class FunctionWriter:
    def __init__(self, linker: Linker, function: ir.Function) -> None:
        self._linker, self._function = linker, function
        self._f = Function(linker.name_of(function), 1 + len(function.parameters))
        self._python = Translator(linker, self._f)
        game, *parameters = self._f.parameters
        self._game = game.of(k.kind_of(State))
        self._variables = dict(zip(function.parameters, parameters, strict=True))
        self._lists: dict[str, Value] = {}
        self._loops: list[tuple[str, str]] = []
        sets = [one for one in statements(function.body) if one.targets]
        plain = [one for one in sets if type(one) is ir.Assign]
        # Those that may hold a range without its items, and that hold only new lists or ranges.
        self._lazy = {one.targets[0] for one in plain if applies(one.args[0], *_RANGES)}
        self._own, self._ranges = (
            holding_only(operation, sets).difference(function.parameters)
            for operation in (op.NEW_LIST, op.RANGE)
        )

    def write(self) -> str:
        body = self._block(self._function.body)
        starts = [self._f.set(local, self._find(name)) for name, local in self._lists.items()]
        ending = f"i64.const {w.NOTHING} return end {FAIL}"
        return self._f.text("\n".join([*starts, "block $failed", body, ending]))

    def _find(self, name: str) -> Value:
        return Value(c.data(self._python.attribute(self._game, name)), k.NUMBER, "i32")

    def _first(self, name: str) -> str:
        """The address of the first of the game's values, piles or cards' places."""
        if self._linker.surroundings.cards_are_made:
            return self._find(name).code
        if name not in self._lists:
            self._lists[name] = self._f.local(k.NUMBER, "i32")
        return self._lists[name].code

    def _pile(self, number: Value) -> Value:
        return c.item_at(self._first("_P"), number, k.list_of(k.NUMBER))

    def _block(self, block: ir.Block) -> str:
        return "\n".join(map(self._statement, block))

    def _set(self, target: ir.Var, value: Value) -> str:
        return self._f.set(self._variable(target), value)

    def _variable(self, variable: ir.Var) -> Value:
        if variable not in self._variables:
            self._variables[variable] = self._f.local()
        return self._variables[variable].of(kind_of_type(variable.type))

    def _statement(self, statement: ir.Stmt) -> str:
        python, args, targets = self._python, statement.args, statement.targets
        match statement:
            case ir.Assign():
                given = self._unspelt(args[0]) if targets[0] in self._lazy else self._value(args[0])
                return self._set(targets[0], given)
            case ir.If(blocks=([ir.Assign(targets=(target,), args=(new,))], [])) if kind_of_type(
                target.type
            ).is_plain and is_light(new):
                both = f"{self._value(new).word} {self._variable(target).word}"
                return self._set(target, Value(f"{both} {self._value(args[0]).small} select"))
            case ir.If(blocks=(then, otherwise)):
                code = f"{self._value(args[0]).small} if\n{self._block(then)}"
                return (
                    f"{code}\nelse\n{self._block(otherwise)}\nend" if otherwise else f"{code} end"
                )
            case ir.Do(subject=effect):
                return self._effect(effect, list(map(self._value, args)))
            case ir.Spend(subject=budget):
                left = python.attribute(self._game, REGISTERS[budget])
                code, left = self._f.copied(python.arithmetic(ast.Sub, left, self._value(args[0])))
                store = python.set_attribute(self._game, REGISTERS[budget], left)
                return f"{code} {store} {left.word} i64.const 0 i64.lt_s br_if $failed"
            case ir.Call():
                result = self._call(statement)
                return self._set(targets[0], result) if targets else python.dropped(result)
            case ir.ForEach():
                return self._for_each(statement)
            case ir.Return():
                if args and applies(args[0], op.FIX) and args[0].args[0] in self._own:  # type: ignore[attr-defined]
                    args = args[0].args  # type: ignore[attr-defined]
                return f"{(self._value(args[0]) if args else c.literal(None)).word} return"
            case ir.Fail():
                return "br $failed"
            case ir.Unpack():
                code, whole = self._f.copied(self._value(args[0]))
                numbered = enumerate(targets, args[0].type is t.RECORD)
                return " ".join(
                    [code, *(self._set(one, c.field(whole, at)) for at, one in numbered)]
                )
            case ir.Write(subject=register):
                return python.set_attribute(self._game, REGISTERS[register], self._value(args[0]))
            case ir.Loop(blocks=(body,)):
                out, again = labels = self._f.label(), self._f.label()
                return f"block {out} loop {again}\n{self._turn(body, labels)}\nbr {again} end end"
        assert type(statement) in (ir.Break, ir.Continue)
        return f"br {self._loops[-1][type(statement) is ir.Continue]}"

    def _turn(self, body: ir.Block, labels: tuple[str, str]) -> str:
        self._loops.append(labels)
        code = self._block(body)
        self._loops.pop()
        return code

    def _for_each(self, loop: ir.Stmt) -> str:
        f, (items,), (target,) = self._f, loop.args, loop.targets
        sifting, opening, closing = None, "", ""
        if items in self._ranges or applies(items, op.RANGE):
            size, step, before = "i64", 1, ""
            item = at = f.local(k.NUMBER)
            if type(items) is ir.Apply:
                start, stop = map(self._value, items.args)
            else:
                start = c.field(self._unspelt(items), 0)
                stop = self._python.arithmetic(ast.Add, at, c.length(self._unspelt(items)))
            end, is_more = f.local(k.NUMBER), "i64.lt_s"
        else:
            size, step, is_more = "i32", w.WORD, "i32.ne"
            before, (whole,) = f.held(self._value(items))
            at, end = f.local(k.NUMBER, size), f.local(k.NUMBER, size)
            start, item = Value(c.data(whole), held_as=size), Value(f"{at.code} i64.load")
            stop = Value(c.place(at.code, c.length(whole))[0], held_as=size)
            if sifted := sifting_of(loop):
                opening, sifting, closing = self._sift(*sifted, c.length(whole))
        again, onward, out = f.label(), f.label(), f.label()
        following = Value(f"{at.code} {size}.const {step} {size}.add", held_as=size)
        return (
            f"{before} {f.set(at, start)} {f.set(end, stop)} {at.code} {end.code} {is_more}"
            f" if {out} {opening} loop {again} {self._set(target, item)} block {onward}\n"
            f"{sifting or self._turn(loop.blocks[0], (out, onward))}\nend"
            f" {f.set(at, following)} {at.code} {end.code} {is_more} br_if {again} end"
            f" {closing} end"
        )

    def _sift(self, test: ir.Expr, kept: ir.Expr, item: ir.Expr, most: Value) -> tuple[str, ...]:
        """Each item is written, and counted only if it passes, so nothing branches."""
        python, items, end = self._python, self._value(kept), self._f.local(k.NUMBER, "i32")
        passes = self._value(test).small
        following = Value(f"{end.code} {passes} i32.const 3 i32.shl i32.add", held_as="i32")
        return (
            self._f.set(end, python.use(sequences.end_with_room, items, most)),
            f"{end.code} {self._value(item).word} i64.store {self._f.set(end, following)}",
            python.do(sequences.end_at, items, end),
        )

    def _effect(self, effect: op.Effect, args: list[Value]) -> str:
        do = self._python.do
        match effect:
            case op.STORE:
                return c.set_item(self._first("_s"), *args)
            case op.APPEND:
                return do(sequences.append, *args)
            case op.APPEND_ALL:
                return do(sequences.extend, *args)
            case op.REMOVE_CARD:
                return do(sequences.remove, self._pile(args[0]), args[1])
            case op.REMOVE_TOP:
                return do(sequences.drop_first, self._pile(args[0]), args[1])
        return do(_EFFECTS[effect], self._game, *args)

    def _call(self, call: ir.Stmt) -> Value:
        callee = call.subject
        if isinstance(callee, ir.Routine):
            given = map(self._unspelt if callee.code is moves_for else self._value, call.args)
            return self._python.use(callee.code, *[self._game] * callee.takes_game, *given)
        passed = " ".join([self._game.word, *(self._value(one).word for one in call.args)])
        return Value(f"{passed} call {self._linker.name_of(callee)}")

    def _unspelt(self, node: ir.Expr) -> Value:
        """Like `_value`, where a range needs no items."""
        if type(node) is ir.Var:
            return self._variable(node)
        if type(node) is ir.Apply and node.operation in _RANGES:
            start, stop, *step = map(self._value, node.args)
            return self._python.use(sequences.lazy_range, start, stop, *(step or [c.literal(1)]))
        return self._value(node)

    def _value(self, node: ir.Expr) -> Value:
        kind = kind_of_type(node.type)
        if node in self._lazy or applies(node, *_RANGES):
            return self._python.use(sequences.spelt_out, self._unspelt(node)).of(kind)
        if type(node) is ir.Var:
            return self._variable(node)
        if type(node) is ir.Const:
            return c.literal(node.value)
        if type(node) is ir.Table:
            return self._linker.slot(node, lambda around: node.make(around.binding), kind)
        if type(node) is ir.Read:
            return self._python.attribute(self._game, REGISTERS[node.register]).of(kind)
        assert type(node) is ir.Apply
        return (self._without_a_list(node) or self._applied(node)).of(kind)

    def _without_a_list(self, node: ir.Apply) -> Value | None:
        """Operations whose first argument need not be made."""
        python, (first, *rest) = self._python, node.args or [node]
        if node.operation in (op.LENGTH, op.IS_EMPTY):
            while type(first) is ir.Apply and first.operation is op.FIX:
                first = first.args[0]
            count = c.length(self._unspelt(first))
            return count if node.operation is op.LENGTH else python.negated(count)
        if node.operation is op.CONTAINS and type(first) is ir.Apply:
            if first.operation is op.RANGE:
                before, (low, end, sought) = self._f.held(*map(self._value, (*first.args, *rest)))
                tests = python.ordered(ast.LtE, low, sought), python.ordered(ast.Lt, sought, end)
                return c.truth(f"{tests[0].code} {tests[1].code} i32.and").after(before)
            if first.operation is op.LIST and first.args:
                before, (sought, *items) = self._f.held(*map(self._value, (*rest, *first.args)))
                each = [python.test(python.equal(sought, item)) for item in items]
                return c.truth(c.all_of(each, False)).after(before)
        if node.operation is op.MOVE_FOR:
            return self._move(self._value(first), rest[0])
        return None

    def _move(self, family: Value, key: ir.Expr) -> Value:
        if key.type == t.Tuple(()):
            return family
        if kind_of_type(key.type).is_plain:
            return self._python.use(moves.with_key, family, self._value(key))
        if not isinstance(key.type, t.Tuple):
            return self._f.packed([family, self._value(key)], k.MOVE, w.TUPLE)
        if type(key) is ir.Apply and key.operation is op.TUPLE:
            return self._f.packed([family, *map(self._value, key.args)], k.MOVE, w.TUPLE)
        return self._python.use(effects.move_of, family, self._value(key))

    def _applied(self, node: ir.Apply) -> Value:
        python, operation, args = self._python, node.operation, list(map(self._value, node.args))
        if operation in _SIGNS:
            return python.arithmetic(_SIGNS[operation], *args)
        if operation in _ORDERS:
            return python.ordered(_ORDERS[operation], *args)
        if operation in _FUNCTIONS:
            return python.use(_FUNCTIONS[operation], *args)
        match operation:
            case op.LOOK_UP if type(node.args[0]) is ir.Table:
                return c.item_at(args[0].small, args[1], offset=w.HEADER)
            case op.LOOK_UP | op.AT:
                return c.item_at(c.data(args[0]), args[1])
            case op.LAST:
                return python.at(args[0], c.literal(-1))
            case op.LOAD | op.PILE_OF:
                return c.item_at(self._first("_s" if operation is op.LOAD else "_w"), args[0])
            case op.PILE:
                return self._pile(args[0])
            case op.EQUAL:
                return python.equal(*args)
            case op.UNEQUAL:
                return python.negated(python.equal(*args))
            case op.NOT:
                return python.negated(args[0])
            case op.AND | op.OR if all(map(is_light, node.args[1:])):
                joining = f" i32.{operation.name}" * (len(args) - 1)
                return c.truth(" ".join([one.small for one in args]) + joining)
            case op.SELECT if all(map(is_light, node.args[1:])):
                return Value(f"{args[1].word} {args[2].word} {args[0].small} select")
            case op.AND | op.OR:
                return c.truth(c.all_of([one.small for one in args], operation is op.AND))
            case op.SELECT:
                return c.either(args[0].small, args[1], args[2], kind_of_type(node.type))
            case op.IS_NOTHING:
                return c.is_word(args[0], c.literal(None))
            case op.NARROW:
                return args[0]
            case op.UNSET:
                return c.literal(None)
            case op.FIELD:
                return c.field(args[0], args[1].known)
            case op.IS_MARKED:
                return python.use(effects.is_marked, self._game, *args)
            case op.CONTAINS:
                return python.contains(*args)
            case op.LIST | op.TUPLE | op.MAKE_RECORD:
                return self._f.packed(args, k.ANY, w.TUPLE) if args else python.row([])
            case op.EXTEND_RECORD:
                return python.use(effects.with_two_more, *args)
            case op.NEW_LIST:
                return self._f.packed([], k.ANY, w.LIST, _FIRST_ROOM)
            case op.FIX:
                is_safe = t.is_fixed(node.args[0].type) or applies(node.args[0], *_FRESH)
                return args[0] if is_safe else python.use(sequences.with_room, args[0], 0)
            case op.TAKE:
                return python.use(sequences.part, args[0], 0, args[1])
            case op.DROP if t.is_fixed(node.args[0].type):
                return python.use(effects.rest_of, *args)
            case op.DROP:
                return python.use(sequences.part, *args, 2**32)
        assert operation is op.JOIN
        found = args[0] if len(args) > 1 else python.use(sequences.copied, args[0])
        for more in args[1:]:
            found = python.use(sequences.joined, found, more)
        return found


def write_switch(linker: Linker, switch: ir.Switch) -> str:
    """A function that goes on to the case for its record's shape."""
    cases = list(dict.fromkeys(switch.cases.values()))
    count = 1 + max([len(case.parameters) for case in cases], default=1)
    f, lowest = Function(linker.name_of(switch), count), min(switch.cases, default=0)
    numbers = {case: number for number, case in enumerate(cases)}
    shapes = range(lowest, max(switch.cases, default=0) + 1)
    depths = [numbers[switch.cases[one]] if one in switch.cases else len(cases) for one in shapes]
    passed = " ".join([one.word for one in f.parameters])
    shape = f"{c.field(f.parameters[1], 0).small} i32.const {lowest} i32.sub"
    lines = [
        "block " * (len(cases) + 1),
        shape,
        f"br_table {' '.join(map(str, depths))} {len(cases)}",
    ]
    lines += [f"end {passed} return_call {linker.name_of(case)}" for case in cases]
    return f.text("\n".join([*lines, "end unreachable"]))
