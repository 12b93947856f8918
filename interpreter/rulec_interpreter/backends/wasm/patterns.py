"""What the writer of the IR needs to know of a type, an expression or a loop."""

from __future__ import annotations

from functools import cache

from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm.kinds import Form, Kind
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.analysis import parts
from rulec_interpreter.ir.build import TRUE

_PLAIN = {t.INT: k.NUMBER, t.BOOL: k.TRUTH, t.TEXT: k.WORD, t.NOTHING: k.NOTHING, t.MOVE: k.MOVE}
_LIGHT: tuple[op.Operation, ...] = (
    op.ADD,
    op.SUBTRACT,
    op.MULTIPLY,
    op.NOT,
    op.AND,
    op.OR,
    op.SELECT,
    op.IS_NOTHING,
)
_LIGHT += (op.LOOK_UP, op.LOAD, op.PILE, op.PILE_OF, op.LENGTH, op.IS_EMPTY)
_COMPARING = (op.EQUAL, op.UNEQUAL, op.LESS, op.AT_MOST, op.GREATER, op.AT_LEAST)
_FEW_PARTS = 12


@cache
def kind_of_type(type_: t.Type) -> Kind:
    match type_:
        case t.List(item=item):
            return k.list_of(kind_of_type(item))
        case t.Tuple(items=items):
            return Kind(Form.ROW, tuple(map(kind_of_type, items)))
        case t.Maybe(item=item):
            return k.joined(kind_of_type(item), k.NOTHING)
    return _PLAIN.get(type_, k.ANY)


def applies(node: ir.Expr, *operations: op.Operation) -> bool:
    return type(node) is ir.Apply and node.operation in operations


def is_light(node: ir.Expr) -> bool:
    """Whether working it out in vain is safe, and costs less than a mispredicted branch."""
    found = parts([node])
    return len(found) <= _FEW_PARTS and all(
        one.operation in _LIGHT
        or (one.operation in _COMPARING and kind_of_type(one.args[0].type).is_plain)
        for one in found
        if type(one) is ir.Apply
    )


def sifting_of(loop: ir.Stmt) -> tuple[ir.Expr, ir.Expr, ir.Expr] | None:
    """If a turn only adds an item to a list, perhaps after a test: the test, the list, the item."""
    test: ir.Expr = TRUE
    match loop.blocks[0]:
        case [ir.If(args=(test,), blocks=([ir.Do(subject=op.APPEND, args=(kept, item))], []))]:
            if not is_light(item):
                return None
        case [ir.Do(subject=op.APPEND, args=(kept, item))]:
            pass
        case _:
            return None
    return None if kept in parts([test, item, *loop.args]) else (test, kept, item)


def holding_only(operation: op.Operation, sets: list[ir.Stmt]) -> set[ir.Var]:
    own, others = set[ir.Var](), set[ir.Var]()
    for one in sets:
        is_own = type(one) is ir.Assign and applies(one.args[0], operation)
        (own if is_own else others).update(one.targets)
    return own - others
