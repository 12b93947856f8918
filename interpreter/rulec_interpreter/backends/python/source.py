"""Writes one function. `g` is the game, `s` its values, `P` its piles and `w` each card's pile."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.runtime import state
from rulec_interpreter.runtime.faults import EXHAUSTED

EXPRESSIONS = {
    op.ADD: "({} + {})",
    op.SUBTRACT: "({} - {})",
    op.MULTIPLY: "({} * {})",
    op.DIVIDE: "({} // {})",
    op.MODULO: "({} % {})",
    op.ABSOLUTE: "abs({})",
    op.EQUAL: "({} == {})",
    op.UNEQUAL: "({} != {})",
    op.LESS: "({} < {})",
    op.AT_MOST: "({} <= {})",
    op.GREATER: "({} > {})",
    op.AT_LEAST: "({} >= {})",
    op.SELECT: "({1} if {0} else {2})",
    op.IS_NOTHING: "({} is None)",
    op.NARROW: "{}",
    op.UNSET: "None",
    op.LOAD: "s[{}]",
    op.PILE: "P[{}]",
    op.PILE_OF: "w[{}]",
    op.IS_MARKED: "(({}, {}, {}) in g._marks)",
    op.NEW_LIST: "[]",
    op.LENGTH: "len({})",
    op.IS_EMPTY: "(not {})",
    op.AT: "{}[{}]",
    op.LAST: "{}[-1]",
    op.LOOK_UP: "{}[{}]",
    op.RANGE: "range({}, {})",
    op.STEPPED: "range({}, {}, {})",
    op.FIX: "tuple({})",
    op.TAKE: "{}[:{}]",
    op.DROP: "{}[{}:]",
    op.REVERSE: "{}[::-1]",
    op.DISTINCT: "[*fromkeys({})]",
    op.TRANSLATE: "[*map({}.__getitem__, {})]",
    op.CONTAINS: "({1} in {0})",
    op.SUM: "sum({})",
    op.LEAST: "min({})",
    op.GREATEST: "max({})",
    op.FIELD: "{}[{}]",
    op.MOVE_FOR: "{}[{}]",
    op.FAMILY: "{}._family",
    op.KEY: "{}._keys[{}]",
}
# Where a list is only gone through once, it need not be made.
_ITERATORS = {op.DISTINCT: "fromkeys({})", op.TRANSLATE: "map({}.__getitem__, {})"}
_ITERATED = {op.DISTINCT: 0, op.FIX: 0, op.TRANSLATE: 1}
_PACKING = (op.LIST, op.TUPLE, op.MAKE_RECORD)
# The operations that `_compound` spells out.
COMPOUND = (*_PACKING, op.NOT, op.AND, op.OR, op.JOIN, op.EXTEND_RECORD)

EFFECTS = {
    op.STORE: ("s[{}] = {}",),
    op.REMOVE_CARD: ("P[{}].remove({})",),
    op.REMOVE_TOP: ("del P[{}][:{}]",),
    op.PUT_LAST: ("P[{0}].append({1})", "w[{1}] = {0}"),
    op.PUT_FIRST: ("P[{0}].insert(0, {1})", "w[{1}] = {0}"),
    op.PUT_ALL_LAST: ("P[{0}] += {1}", "for _ in {1}: w[_] = {0}"),
    op.APPEND: ("{}.append({})",),
    op.APPEND_ALL: ("{} += {}",),
    op.EMIT: ("g._events.append({})",),
    op.CREDIT: ("g._fired[{}] += 1",),
}
REGISTERS = {register: f"g.{name}" for register, name in state.REGISTERS.items()}
_STATE = re.compile(r"\b([sPw])\[")


def _packed(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({listed[0]},)" if len(listed) == 1 else f"({', '.join(listed)})"


class FunctionWriter:
    """`name_of` gives the global that holds a function, a table, a place or a failure."""

    def __init__(self, name_of: Callable[[object], str], can_fail: Callable[[ir.Call], bool]):
        self._name_of = name_of
        self._can_fail = can_fail
        self._variables: dict[ir.Expr, str] = {}
        self._lines: list[str] = []

    def write(self, function: ir.Function) -> str:
        parameters = ", ".join(["g", *map(self._value, function.parameters)])
        self._block(function.body, "    ")
        body = "\n".join(self._lines)
        lists = "".join(f"    {one} = g._{one}\n" for one in sorted(set(_STATE.findall(body))))
        return f"def {self._name_of(function)}({parameters}):\n{lists}{body}\n"

    def _block(self, block: ir.Block, indent: str) -> None:
        if not block:
            self._lines.append(f"{indent}pass")
        for statement in block:
            if statement.blocks:
                self._nested(statement, indent)
            else:
                self._lines += [indent + line for line in self._simple(statement)]

    def _nested(self, statement: ir.Stmt, indent: str) -> None:
        first = statement.blocks[0]
        if type(statement) is ir.If:
            head = f"if {self._test(statement.args[0])}:"
        elif type(statement) is ir.ForEach:
            head = f"for {self._value(statement.targets[0])} in {self._items(statement.args[0])}:"
        else:
            assert type(statement) is ir.Loop
            head = "while True:"
        self._lines.append(indent + head)
        self._block(first, indent + "    ")
        if type(statement) is ir.If and statement.blocks[1]:
            self._lines.append(f"{indent}else:")
            self._block(statement.blocks[1], indent + "    ")

    def _simple(self, statement: ir.Stmt) -> list[str]:
        args = [self._value(argument) for argument in statement.args]
        targets = [self._value(target) for target in statement.targets]
        match statement:
            case ir.Assign():
                return [f"{targets[0]} = {args[0]}"]
            case ir.Do(subject=effect):
                lines: list[str] = []
                if len(EFFECTS[effect]) > 1:
                    for index, argument in enumerate(statement.args):
                        if type(argument) is ir.Apply:
                            lines.append(f"a{index} = {args[index]}")
                            args[index] = f"a{index}"
                return lines + [line.format(*args) for line in EFFECTS[effect]]
            case ir.Return():
                return [f"return {args[0]}" if args else "return"]
            case ir.Spend(subject=budget):
                left = REGISTERS[budget]
                failing = self._raise(EXHAUSTED[budget], [], statement)
                return [f"{left} = _ = {left} - {args[0]}", f"if _ < 0: {failing}"]
            case ir.Call():
                return self._call(statement, args, targets)
            case ir.Fail(subject=failure):
                return [self._raise(failure, args, statement)]
            case ir.Unpack():
                shape = ["_"] * (statement.args[0].type is t.RECORD)
                return [f"{_packed(shape + targets)} = {args[0]}"]
            case ir.Write(subject=register):
                return [f"{REGISTERS[register]} = {args[0]}"]
        assert type(statement) in (ir.Break, ir.Continue)
        return ["break" if type(statement) is ir.Break else "continue"]

    def _call(self, call: ir.Call, args: list[str], targets: list[str]) -> list[str]:
        callee, name = call.subject, self._name_of(call.subject)
        if isinstance(callee, ir.Switch):
            is_named = type(call.args[0]) is ir.Var
            name += f"[{args[0] if is_named else f'(_ := {args[0]})'}[0]]"
            args[0] = args[0] if is_named else "_"
        game = ["g"] * (not isinstance(callee, ir.Routine) or callee.takes_game)
        line = " = ".join([*targets, f"{name}({', '.join(game + args)})"])
        if not self._can_fail(call):
            return [line]
        return [f"try: {line}", f"except Fault as fault: raise fault.at({self._site(call)})"]

    def _raise(self, failure: Failure, details: list[str], statement: ir.Stmt) -> str:
        fault = ", ".join([self._name_of(failure), *details])
        return f"raise Fault({fault}).at({self._site(statement)})"

    def _site(self, statement: ir.Stmt) -> str:
        assert statement.site
        place, values = statement.site
        return ", ".join([self._name_of(place), *map(self._value, values)])

    def _value(self, node: ir.Expr) -> str:
        if type(node) is ir.Var:
            return self._variables.get(node) or self._variables.setdefault(
                node, f"v{len(self._variables)}"
            )
        if type(node) is ir.Const:
            return f"({node.value})" if node.value and node.value < 0 else str(node.value)
        if type(node) is ir.Table:
            return self._name_of(node)
        if type(node) is ir.Read:
            return REGISTERS[node.register]
        assert type(node) is ir.Apply
        pattern = EXPRESSIONS.get(node.operation)
        return pattern.format(*self._arguments(node)) if pattern else self._compound(node)

    def _arguments(self, node: ir.Apply) -> list[str]:
        if node.operation is op.SELECT:
            return [self._test(node.args[0]), *map(self._value, node.args[1:])]
        iterated = _ITERATED.get(node.operation)
        return [
            self._items(one) if index == iterated else self._value(one)
            for index, one in enumerate(node.args)
        ]

    def _compound(self, node: ir.Apply) -> str:
        operation, args = node.operation, node.args
        if operation in _PACKING:
            return _packed(map(self._value, args))
        if operation is op.NOT:
            inner = args[0]
            if type(inner) is ir.Apply and inner.operation is op.IS_NOTHING:
                return f"({self._value(inner.args[0])} is not None)"
            return f"(not {self._test(inner)})"
        if operation is op.JOIN:
            return _packed(f"*{self._value(one)}" for one in args)
        if operation is op.EXTEND_RECORD:
            return f"({self._value(args[0])} + {_packed(map(self._value, args[1:]))})"
        assert operation is op.AND or operation is op.OR
        return f"({f' {operation.name} '.join(map(self._value, args))})"

    def _items(self, node: ir.Expr) -> str:
        if type(node) is ir.Apply and node.operation in _ITERATORS:
            return _ITERATORS[node.operation].format(*self._arguments(node))
        return self._value(node)

    def _test(self, node: ir.Expr) -> str:
        """Like `_value`, where anything that is true or false will do."""
        if type(node) is ir.Apply:
            if node.operation is op.AND or node.operation is op.OR:
                return f"({f' {node.operation.name} '.join(map(self._test, node.args))})"
            inner = node.args[0] if node.operation is op.NOT else None
            if type(inner) is ir.Apply and inner.operation is op.IS_EMPTY:
                return self._value(inner.args[0])
        return self._value(node)
