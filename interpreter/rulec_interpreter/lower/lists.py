"""Comprehensions and rankings: the expressions that are loops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.lower.context import type_of
from rulec_interpreter.lower.list_limits import check_weight, is_list, paid_in_depth, weight
from rulec_interpreter.lower.plan.domains import selects
from rulec_interpreter.lower.writer import LOOPS_AN_EXPRESSION, Writer, lower_expression
from rulec_interpreter.runtime.grids import connected
from rulec_interpreter.runtime.lists import grouped, in_order, in_runs


def each(
    binders: Sequence[m.Binder], turn: Callable[[], None], f: Writer, stop: ir.Expr | None = None
) -> int | None:
    """Writes loops round `turn`, which `stop` ends early. Gives the most turns, if known."""
    binder, inner = binders[0], binders[1:]
    items = f.expr(binder.source)
    most = t.most_of(items.type)
    with f.scope(), f.each(items, name=binder.local.name) as item:
        f.names[binder.local] = item
        with f.guarded(binder.condition):
            if not inner:
                turn()
                return most
            most_inside = each(inner, turn, f, stop)
            if stop:
                with f.when(stop):
                    f.stop()
    return None if most is None or most_inside is None else most * most_inside


def as_loop(node: m.Expr, f: Writer) -> m.Comprehension | None:
    """The comprehension, if its items can be used as they come, with no list made of them."""
    if isinstance(node, m.Comprehension) and node not in f.watched:
        return node if len(node.binders) <= LOOPS_AN_EXPRESSION else None
    return None


def _new_list(item: t.Type) -> ir.Expr:
    return b.typed(t.List(item, False, 0), op.NEW_LIST)


def _bounded(result: ir.Var, most: int | None) -> ir.Expr:
    """A list's bound is known only once its loops are written."""
    result.type = t.List(t.item_of(result.type), False, most and min(most, limits.LIST_LENGTH))
    return result


@lower_expression.register
def _comprehension(node: m.Comprehension, f: Writer) -> ir.Expr:
    item, binders = t.item_of(type_of(node.type)), node.binders
    result = f.let(_new_list(item))
    if len(binders) > LOOPS_AN_EXPRESSION:
        half = len(binders) // 2
        inner = m.Comprehension(node.type, node.span, node.element, binders[half:])
        outer = m.Comprehension(m.ListType(node.type), node.span, inner, binders[:half])
        with f.each(f.expr(outer)) as part:
            f.do(op.APPEND_ALL, result, f.paid(part))
        return _bounded(result, None)

    can_swell = is_list(item) and not (len(binders) == 1 and selects(node))
    total = f.let(b.ZERO) if can_swell else None

    def add() -> None:
        element = f.kept(node.element)
        if total:
            element = f.atom(element)
            inside = weight(element, f) if is_list(element.type) else b.ZERO
            f.set(total, b.add(b.add(total, b.ONE), inside))
            check_weight(total, f)
        f.do(op.APPEND, result, element)
        if len(binders) > 1 and not total:
            check_weight(b.length(result), f)

    return _bounded(result, each(binders, add, f))


@lower_expression.register
def _ranked(node: m.Ranked, f: Writer) -> ir.Expr:
    listed = t.item_of(type_of(node.type))
    item_type = listed if node.function in ("highest", "lowest", "sorted") else t.item_of(listed)
    result = f.let(_new_list(item_type))

    def item() -> ir.Expr:
        # The binder's test may have shown that it is there.
        value = f.names[node.binder.local]
        return value if t.fits(value.type, item_type) else b.present(value)

    if node.function in ("highest", "lowest"):
        best = f.let(b.unset(key_type(node.keys)), name="best")
        is_better = op.GREATER if node.function == "highest" else op.LESS

        def compare() -> None:
            keep_if_best(item(), key_of(node.keys, f), is_better, result, best, f)

        return _bounded(result, each([node.binder], compare, f))
    shared = node.keys[:-1] if node.function == "runs" else node.keys
    keys, ranks = f.new_list(key_type(shared)), f.new_list(t.INT)

    def note() -> None:
        f.do(op.APPEND, keys, key_of(shared, f))
        if node.function == "runs":
            f.do(op.APPEND, ranks, f.expr(node.keys[-1]))
        f.do(op.APPEND, result, item())

    f.paid(_bounded(result, each([node.binder], note, f)), BUILT_INS[node.function].cost)
    if node.function == "runs":
        with f.scope(node.span):
            return f.runtime(in_runs, result, keys, ranks)
    routines: dict[str, Callable[..., Any]]
    routines = {"sorted": in_order, "groups": grouped, "connected": connected}
    return f.runtime(routines[node.function], result, keys)


def key_type(keys: Sequence[m.Expr]) -> t.Type:
    types = tuple(type_of(key.type) for key in keys)
    return types[0] if len(types) == 1 else t.Tuple(types)


def key_of(keys: Sequence[m.Expr], f: Writer) -> ir.Expr:
    values = [f.kept(one) for one in keys]
    values = [paid_in_depth(one, 4, f) if is_list(one.type) else one for one in values]
    return values[0] if len(values) == 1 else b.tuple_of(*values)


def keep_if_best(
    item: ir.Expr, key: ir.Expr, is_better: op.Operation, tied: ir.Var, best: ir.Var, f: Writer
) -> None:
    """`tied` has all the items so far whose key is `best`."""
    key = f.atom(key)
    with f.when(b.either(b.is_empty(tied), b.apply(is_better, key, b.present(best)))):
        f.set(tied, _new_list(t.item_of(tied.type)))
        f.do(op.APPEND, tied, item)
        f.set(best, key)
    with f.otherwise(), f.when(b.equal(key, best)):
        f.do(op.APPEND, tied, item)
