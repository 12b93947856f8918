"""The limit on a list's items, which counts those of the lists in it too."""

from __future__ import annotations

from rulec_dsl import limits
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.lower.writer import Writer, function_once


def is_list(type_: t.Type) -> bool:
    return isinstance(type_.item if isinstance(type_, t.Maybe) else type_, t.List)


def weight(items: ir.Expr, f: Writer) -> ir.Expr:
    """For a list, or for one that may be nothing."""
    type_ = items.type
    if isinstance(type_, t.List) and not is_list(type_.item):
        return b.length(items)

    def write(inner: Writer) -> None:
        whole = inner.parameter(type_, "items")
        if isinstance(type_, t.Maybe):
            with inner.when(b.is_nothing(whole)):
                inner.leave(b.ZERO)
            inner.leave(weight(b.present(whole), inner))
            return
        total = inner.let(b.length(whole))
        with inner.each(whole) as item:
            inner.set(total, b.add(total, weight(item, inner)))
        inner.leave(total)

    span = f.place.span
    return f.call(
        function_once(f.context, (type_, span), "weight", ir.Place(span), t.INT, write), items
    )


def check_weight(total: ir.Expr, f: Writer) -> None:
    f.fail_if(b.greater(total, b.number(limits.LIST_LENGTH)), Failure.LIST_TOO_LONG)


def admitted(items: ir.Expr, f: Writer) -> ir.Expr:
    """A list that has just been made, after failing if it is too long."""
    most = t.most_of(items.type)
    if is_list(t.item_of(items.type)) or most is None or most > limits.LIST_LENGTH:
        items = f.atom(items)
        check_weight(weight(items, f), f)
    return items


def paid_in_depth(items: ir.Expr, cost: int, f: Writer) -> ir.Expr:
    """Like `Writer.paid`, for an operation that looks inside the items too."""
    if not is_list(t.item_of(items.type)) and not isinstance(items.type, t.Maybe):
        return f.paid(items, cost)
    items = f.atom(items)
    f.spend(op.WORK, b.apply(op.DIVIDE, weight(items, f), b.number(4)))
    return items
