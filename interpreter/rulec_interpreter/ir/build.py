"""Short ways to build expressions, and a builder of blocks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import Apply, Const, Expr, Var

TRUE, FALSE, NOTHING = Const(t.BOOL, True), Const(t.BOOL, False), Const(t.NOTHING, None)
ZERO, ONE = Const(t.INT, 0), Const(t.INT, 1)


def number(value: int) -> Const:
    return Const(t.INT, value)


def apply(operation: op.Operation, *args: Expr) -> Apply:
    assert operation.result
    return Apply(operation.result, operation, args)


def typed(result: t.Type, operation: op.Operation, *args: Expr) -> Apply:
    return Apply(result, operation, args)


def add(left: Expr, right: Expr) -> Expr:
    return Apply(t.INT, op.ADD, (left, right))


def subtract(left: Expr, right: Expr) -> Expr:
    return Apply(t.INT, op.SUBTRACT, (left, right))


def equal(left: Expr, right: Expr) -> Expr:
    return Apply(t.BOOL, op.EQUAL, (left, right))


def less(left: Expr, right: Expr) -> Expr:
    return Apply(t.BOOL, op.LESS, (left, right))


def greater(left: Expr, right: Expr) -> Expr:
    return Apply(t.BOOL, op.GREATER, (left, right))


def not_(test: Expr) -> Expr:
    if type(test) is Apply and test.operation is op.NOT:
        return test.args[0]
    return Apply(t.BOOL, op.NOT, (test,))


def both(*tests: Expr) -> Expr:
    return Apply(t.BOOL, op.AND, tests) if len(tests) > 1 else tests[0] if tests else TRUE


def either(*tests: Expr) -> Expr:
    return Apply(t.BOOL, op.OR, tests) if len(tests) > 1 else tests[0] if tests else FALSE


def is_nothing(value: Expr) -> Expr:
    return Apply(t.BOOL, op.IS_NOTHING, (value,))


def present(value: Expr) -> Expr:
    """For a value that has been tested."""
    inner = value.type.item if isinstance(value.type, t.Maybe) else value.type
    return Apply(t.NEVER if inner is t.NOTHING else inner, op.NARROW, (value,))


def length(items: Expr) -> Expr:
    return Apply(t.INT, op.LENGTH, (items,))


def is_empty(items: Expr) -> Expr:
    return Apply(t.BOOL, op.IS_EMPTY, (items,))


def has_items(items: Expr) -> Expr:
    return not_(is_empty(items))


def at(items: Expr, index: Expr) -> Expr:
    return Apply(t.item_of(items.type), op.AT, (items, index))


def look_up(table: Expr, index: Expr) -> Expr:
    return Apply(t.item_of(table.type), op.LOOK_UP, (table, index))


def list_of(item: t.Type, *items: Expr) -> Expr:
    return Apply(t.List(item, most=len(items)), op.LIST, items)


def tuple_of(*items: Expr) -> Expr:
    return Apply(t.Tuple(tuple([item.type for item in items])), op.TUPLE, items)


def record(shape: int, *fields: Expr) -> Expr:
    return Apply(t.RECORD, op.MAKE_RECORD, (number(shape), *fields))


def field(whole: Expr, index: int, result: t.Type | None = None) -> Expr:
    if result is None:
        assert isinstance(whole.type, t.Tuple)
        result = whole.type.items[index]
    return Apply(result, op.FIELD, (whole, number(index)))


def shape_of(whole: Expr) -> Expr:
    return field(whole, 0, t.INT)


def unset(type_: t.Type) -> Expr:
    return Apply(type_, op.UNSET, ())


def read(register: op.Register) -> Expr:
    return ir.Read(register.type, register)


class Builder:
    """Adds statements to a block. Whatever can fail is placed at `site`."""

    def __init__(self, block: ir.Block) -> None:
        self.block = block
        self.depth = 0
        self.loops = 0

    @property
    def site(self) -> ir.Site:
        raise NotImplementedError

    def set(self, target: Var, value: Expr) -> None:
        self.block.append(ir.Assign((target,), (value,)))

    def let(self, value: Expr, type_: t.Type | None = None, name: str = "") -> Var:
        variable = Var(type_ or value.type, name)
        self.set(variable, value)
        return variable

    def atom(self, value: Expr) -> Expr:
        """The expression itself if it costs nothing to repeat, or else a variable that holds it."""
        return self.let(value) if type(value) is Apply or type(value) is ir.Read else value

    def new_list(self, item: t.Type, most: int | None = None) -> Var:
        return self.let(typed(t.List(item, False, most), op.NEW_LIST))

    def unpack(self, whole: Expr, *targets: Var) -> None:
        self.block.append(ir.Unpack(targets, (whole,)))

    def write(self, register: op.Register, value: Expr) -> None:
        self.block.append(ir.Write((), (value,), subject=register))

    def do(self, effect: op.Effect, *args: Expr) -> None:
        self.block.append(ir.Do((), args, subject=effect))

    def stop(self) -> None:
        self.block.append(ir.Break())

    def skip(self) -> None:
        self.block.append(ir.Continue())

    def leave(self, *value: Expr) -> None:
        self.block.append(ir.Return((), value))

    def fail(self, failure: Failure, *details: Expr) -> None:
        self.block.append(ir.Fail((), details, (), self.site, failure))

    def fail_if(self, test: Expr, failure: Failure, *details: Expr) -> None:
        with self.when(test):
            self.fail(failure, *details)

    def spend(self, budget: op.Register, amount: Expr = ONE) -> None:
        self.block.append(ir.Spend((), (amount,), (), self.site, budget))

    def call(self, callee: ir.Function | ir.Routine | ir.Switch, *args: Expr) -> Expr:
        """Gives the result, if there is one. A routine's `ITEM` is that of its first such list."""
        result = callee.result
        if result and isinstance(callee, ir.Routine):
            for parameter, given in zip(callee.parameters, args, strict=True):
                if t.item_of(parameter) is t.ITEM:
                    result = t.bind_item(result, t.item_of(given.type))
                    break
        targets = (Var(result),) if result else ()
        self.block.append(ir.Call(targets, args, (), self.site, callee))
        return targets[0] if targets else NOTHING

    @contextmanager
    def inside(self, block: ir.Block, is_loop: bool = False) -> Iterator[ir.Block]:
        outer, self.block = self.block, block
        self.depth += 1
        self.loops += is_loop
        yield block
        self.block = outer
        self.depth -= 1
        self.loops -= is_loop

    def _open(self, statement: ir.Stmt, is_loop: bool = False) -> AbstractContextManager[object]:
        self.block.append(statement)
        return self.inside(statement.blocks[0], is_loop)

    def when(self, test: Expr | None) -> AbstractContextManager[object]:
        """With no test, the statements simply follow."""
        if test is None:
            return nullcontext()
        return self._open(ir.If((), (test,), ([], []), self.site))

    def otherwise(self) -> AbstractContextManager[object]:
        """Directly after a `when`."""
        assert type(self.block[-1]) is ir.If
        return self.inside(self.block[-1].blocks[1])

    @contextmanager
    def each(self, items: Expr, paid: bool = False, name: str = "") -> Iterator[Var]:
        item = Var(t.item_of(items.type), name)
        with self._open(ir.ForEach((item,), (items,), ([],), self.site, paid), True):
            yield item

    def loop(self) -> AbstractContextManager[object]:
        return self._open(ir.Loop((), (), ([],), self.site), True)

    def traced(self) -> AbstractContextManager[object]:
        return self._open(ir.Traced((), (), ([],), self.site))
