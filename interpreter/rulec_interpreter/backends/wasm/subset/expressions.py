"""Expressions, but for calls; and the loops and assignments that comprehensions need."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence

from rulec_interpreter.backends.wasm import code as c
from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.code import Value
from rulec_interpreter.backends.wasm.kinds import Form, Kind, Untranslatable
from rulec_interpreter.backends.wasm.library import keyed, memory, moves, sequences
from rulec_interpreter.backends.wasm.subset.operators import Operators

_SPARE = 6
_TO_THE_END = 2**32
_WHOLE_NUMBERS = (Form.NUMBER, Form.TRUTH, Form.WORD, Form.ANY)


def settle(container: Kind, *parts: Kind) -> None:
    own = zip(container.parts, parts, strict=False)
    container.parts = tuple(new if old is k.UNSETTLED else old for old, new in own)


def _calls_nothing(node: ast.expr) -> bool:
    return not any(isinstance(inner, ast.Call) for inner in ast.walk(node))


class Expressions(Operators):
    def call(self, node: ast.Call) -> Value:
        raise NotImplementedError

    def value(self, node: ast.expr) -> Value:
        return self.as_data(self.reference(node))

    def reference(self, node: ast.expr) -> Value:
        """Like `value`, where a module, a class or a function will do too."""
        match node:
            case ast.Name(id=name):
                return self.names.get(name) or self.constant(self.global_named(name))
            case ast.Constant(value=int() | float() | None as value):
                return c.literal(value)
            case ast.Attribute(value=whole, attr=name):
                return self.attribute(self.reference(whole), name)
            case ast.Call():
                return self.call(node)
            case ast.BinOp(left=left, op=operator, right=right):
                return self.arithmetic(type(operator), self.value(left), self.value(right))
            case ast.Compare():
                return self._compare(node)
            case ast.Subscript():
                return self._subscript(node)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return self.negated(self.condition(operand))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return self.arithmetic(ast.Mult, c.literal(-1), self.value(operand))
            case ast.BoolOp():
                return self._logic(node)
            case ast.IfExp():
                return self._conditional(node)
            case ast.Tuple(elts=items):
                return self.row(list(map(self.value, items)))
            case ast.List(elts=items):
                values = list(map(self.value, items))
                item = Kind(Form.ROW, tuple(one.kind for one in values)).item
                kind = k.list_of(item if values else k.UNSETTLED)
                return self.f.packed([one.of(item) for one in values], kind, w.LIST, _SPARE)
            case ast.Set(elts=items):
                return self.set_of(self.row(list(map(self.value, items))))
            case ast.Dict(keys=[]):
                return self._empty_dict()
            case ast.ListComp() | ast.SetComp() | ast.DictComp():
                return self._comprehension(node)
        raise Untranslatable(f"`{ast.unparse(node)}`")

    def set_of(self, items: Value) -> Value:
        made = self.use(keyed.from_keys, self.in_memory(items), None, w.SET)
        return made.of(Kind(Form.SET, (items.kind.item,)))

    def _empty_dict(self) -> Value:
        return self.use(keyed.empty, w.DICT).of(Kind(Form.DICT, (k.UNSETTLED, k.UNSETTLED)))

    def condition(self, node: ast.expr) -> Value:
        """Only its truth is kept. What a game does not use is known here, and never written."""
        if not isinstance(node, ast.BoolOp):
            return self.value(node)
        is_and, tests = isinstance(node.op, ast.And), list[str]()
        for index, operand in enumerate(node.values):
            value = self.condition(operand)
            if value.known is c.UNKNOWN:
                tests.append(self.test(value))
            elif bool(value.known) is not is_and:
                if not tests or all(map(_calls_nothing, node.values[:index])):
                    return c.literal(not is_and)
                tests.append(self.test(value))
                break
        return Value(c.all_of(tests, is_and), k.NUMBER, "i32") if tests else c.literal(is_and)

    def _logic(self, node: ast.BoolOp) -> Value:
        *earlier, found = values = list(map(self.value, node.values))
        is_and = isinstance(node.op, ast.And)
        if all(one.kind is k.TRUTH for one in values):
            return c.truth(c.all_of([one.small for one in values], is_and))
        for value in reversed(earlier):
            before, (value,) = self.f.held(value)
            sides = (found, value) if is_and else (value, found)
            kind = k.joined(value.kind, found.kind)
            found = c.either(self.test(value), *sides, kind).after(before)
        return found

    def _conditional(self, node: ast.IfExp) -> Value:
        test = self.condition(node.test)
        if test.known is not c.UNKNOWN:
            return self.value(node.body if test.known else node.orelse)
        then, otherwise = self.value(node.body), self.value(node.orelse)
        return c.either(self.test(test), then, otherwise, k.joined(then.kind, otherwise.kind))

    def _compare(self, node: ast.Compare) -> Value:
        left, (operator, *later), (other, *rest) = self.value(node.left), node.ops, node.comparators
        if isinstance(operator, ast.In | ast.NotIn):
            if isinstance(other, ast.Tuple):
                before, (left,) = self.f.held(left)
                tests = [self.test(self.equal(left, self.value(one))) for one in other.elts]
                found = c.truth(c.all_of(tests, False)).after(before)
            else:
                found = self.contains(self.value(other), left)
            return found if isinstance(operator, ast.In) else self.negated(found)
        if not later:
            return self._compared(operator, left, self.value(other))
        before, sides = self.f.held(left, *map(self.value, [other, *rest]))
        pairs = zip(node.ops, sides, sides[1:], strict=False)
        return c.truth(c.all_of([self.test(self._compared(*p)) for p in pairs], True)).after(before)

    def _compared(self, operator: ast.cmpop, left: Value, right: Value) -> Value:
        if isinstance(operator, ast.Is | ast.IsNot):
            left, right = left.of(k.WORD), right.of(k.WORD)
        elif not isinstance(operator, ast.Eq | ast.NotEq):
            return self.ordered(type(operator), left, right)
        same = self.equal(left, right)
        return same if isinstance(operator, ast.Eq | ast.Is) else self.negated(same)

    def bounds(self, part: ast.Slice) -> tuple[Value, Value]:
        start = self.value(part.lower) if part.lower else c.literal(0)
        return start, self.value(part.upper) if part.upper else c.literal(_TO_THE_END)

    def _subscript(self, node: ast.Subscript) -> Value:
        match node:
            case ast.Subscript(slice=ast.Slice() as part):
                items = self.in_memory(self.value(node.value))
                start, stop = self.bounds(part)
                if part.step and (part.upper or not part.lower):
                    raise Untranslatable("a slice with a step, but for `[start::step]`")
                if part.step:
                    made = self.use(sequences.every, items, self.value(part.step), start)
                elif part.lower or part.upper:
                    made = self.use(sequences.part, items, start, stop)
                else:
                    made = self.use(sequences.copied, items)
                form = Form.TUPLE if items.kind.form is Form.ROW else items.kind.form
                return made.of(items.kind if form is Form.ANY else Kind(form, (items.kind.item,)))
            case ast.Subscript(value=ast.Attribute(attr="_keys", value=move)):
                if (whole := self.value(move)).kind is k.MOVE:
                    return self.use(moves.key_of, whole, self.value(node.slice)).of(k.ANY)
        return self.at(self.value(node.value), self.value(node.slice))

    def add(self, container: Value, item: Value) -> str:
        settle(container.kind, item.kind)
        item = item.of(container.kind.item)
        if container.kind.form is Form.SET:
            return self.do(keyed.put, container, item, None)
        return self.do(sequences.append, container, item)

    def put(self, container: Value, index: Value, value: Value) -> str:
        kind = container.kind
        if kind.form is Form.DICT:
            settle(kind, index.kind, value.kind)
            return self.do(keyed.put, container, index, value.of(kind.parts[1]))
        # The value comes first, since working it out may move the list's items.
        first, (value,) = self.f.held(value.of(kind.item))
        before, container, index = self.counted_from_start(container, index)
        return f"{first} {before} {c.set_item(c.data(container), index, value)}"

    def _comprehension(self, node: ast.ListComp | ast.SetComp | ast.DictComp) -> Value:
        outer, made = self.names, self.f.local(k.list_of(k.UNSETTLED))
        first, before = node.generators[0].iter, ""
        empty, self.names = self.f.packed([], made.kind, w.LIST, _SPARE), dict(outer)
        source: ast.expr | Value = first
        if isinstance(node, ast.DictComp):
            empty = self._empty_dict()
            made = made.of(empty.kind)
        elif not isinstance(first, ast.Call):
            before, source = self.f.copied(self.value(first))
            empty = self.use(memory.new_list, 0, c.length(self.in_memory(source)))

        def nested(depth: int) -> str:
            if depth == len(node.generators):
                if isinstance(node, ast.DictComp):
                    return self.put(made, self.value(node.key), self.value(node.value))
                return self.add(made, self.value(node.elt))
            loop = node.generators[depth]

            def turn() -> str:
                tests = [f"{self.test(self.condition(test))} if" for test in loop.ifs]
                return " ".join([*tests, nested(depth + 1), *["end"] * len(tests)])

            return self.each(loop.target, loop.iter if depth else source, turn, is_own=True)

        whole = made.after(f"{before} {self.f.set(made, empty)} {nested(0)}")
        self.names = outer
        return self.set_of(whole) if isinstance(node, ast.SetComp) else whole

    def each(
        self, target: ast.expr, items: ast.expr | Value, body: Callable[[], str], is_own: bool
    ) -> str:
        """A list may grow while it is gone through. With `is_own`, the target's names are new."""
        is_reversed = isinstance(items, ast.Call) and self._is_call_of(items, reversed)
        if is_reversed and isinstance(items, ast.Call):
            items = items.args[0]
        index, step = self.f.local(k.NUMBER), c.literal(1)
        if isinstance(items, ast.Call) and self._is_call_of(items, range):
            start, stop, step = self.range_of(items.args)
            (one, start), (two, stop) = self.f.copied(start), self.f.copied(stop)
            three, step = self.f.copied(step) if step.known is c.UNKNOWN else ("", step)
            if step.known is c.UNKNOWN:
                three += f" {step.word} i64.const 0 i64.le_s if unreachable end"
            before, given = f"{one} {two} {three}", [index]
        else:
            before, given, whole = self._items(items, index)
            start, stop = c.literal(0), c.length(whole)
        if is_reversed:
            if step.known != 1:
                raise Untranslatable("`reversed` of a range with a step")
            start, stop = (self.arithmetic(ast.Sub, one, step) for one in (stop, start))
            step = c.literal(-1)
        is_down = type(step.known) is int and step.known < 0
        is_over = self.ordered(ast.LtE if is_down else ast.GtE, index, stop)
        for name in ast.walk(target) if is_own else ():
            self.names.pop(getattr(name, "id", ""), None)
        is_apart = len(given) > 1 and isinstance(target, ast.Tuple)
        targets = target.elts if is_apart and isinstance(target, ast.Tuple) else [target]
        values = given if is_apart or len(given) == 1 else [self.row(given)]
        naming = " ".join(map(self.assign, targets, values))
        out, again, onward = self.f.label(), self.f.label(), self.f.label()
        self.loops.append((out, onward))
        inside = body()
        self.loops.pop()
        return (
            f"{before} {self.f.set(index, start)} block {out} loop {again} {is_over.code}"
            f" br_if {out} {naming} block {onward}\n{inside}\nend"
            f" {self.f.set(index, self.arithmetic(ast.Add, index, step))} br {again} end end"
        )

    def _items(self, items: ast.expr | Value, index: Value) -> tuple[str, list[Value], Value]:
        """Code that starts the loop, what each turn takes, and what has the length."""
        match items:
            case ast.Call(args=[inner]) if self._is_call_of(items, enumerate):
                before, given, held = self._items(inner, index)
                return before, [index, given[0] if len(given) == 1 else self.row(given)], held
            case ast.Call(
                args=lists, keywords=[ast.keyword(arg="strict", value=ast.Constant(True))]
            ) if self._is_call_of(items, zip):
                starts, copies = zip(
                    *[self.f.copied(self.value(one)) for one in lists], strict=True
                )
                return " ".join(starts), [self.at(one, index) for one in copies], copies[0]
            case ast.Call(func=ast.Attribute(value=whole, attr="items" | "values" as name)):
                before, held = self.f.copied(self.value(whole))
                key = c.item_at(c.data(held), index, held.kind.item)
                value = self.use(keyed.value_at, held, index).of(held.kind.parts[1])
                return before, [key, value] if name == "items" else [value], held
        before, held = self.f.copied(items if isinstance(items, Value) else self.value(items))
        if held.kind.is_keyed:
            return before, [c.item_at(c.data(held), index, held.kind.item)], held
        return before, [self.at(held, index)], held

    def _is_call_of(self, node: ast.Call, function: object) -> bool:
        return isinstance(node.func, ast.Name) and self.reference(node.func).known is function

    def range_of(self, arguments: Sequence[ast.expr]) -> tuple[Value, Value, Value]:
        given = [self.value(one).of(k.NUMBER) for one in arguments]
        start, stop, *step = given if len(given) > 1 else [c.literal(0), *given]
        return start, stop, step[0] if step else c.literal(1)

    def assign(self, target: ast.expr, value: Value) -> str:
        match target:
            case ast.Name(id="_"):
                return self.dropped(value)
            case ast.Name(id=name):
                if name not in self.names:
                    self.names[name] = self.f.variable(
                        k.ANY if value.kind is k.NOTHING else value.kind
                    )
                local = self.names[name]
                if local.kind in (k.NUMBER, k.TRUTH) and value.kind.form not in _WHOLE_NUMBERS:
                    raise Untranslatable(f"`{name}` began as a whole number: annotate it")
                return self.f.set(local, value.of(local.kind))
            case ast.Attribute(value=whole, attr=name):
                return self.set_attribute(self.value(whole), name, value)
            case ast.Subscript(value=whole, slice=ast.Slice(step=None) as part):
                return self.do(sequences.splice, self.value(whole), *self.bounds(part), value)
            case ast.Subscript(value=whole, slice=index):
                return self.put(self.value(whole), self.value(index), value)
            case ast.Tuple(elts=targets):
                before, whole_value = self.f.copied(value)
                parts = [self.at(whole_value, c.literal(at)) for at in range(len(targets))]
                return " ".join([before, *map(self.assign, targets, parts)])
        raise Untranslatable(f"assigning to `{ast.unparse(target)}`")
