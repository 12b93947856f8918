"""Built-in functions. Their rows are in `rulec_dsl/model/built_ins.py`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.walking import innermost
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.lower import fields, numbers
from rulec_interpreter.lower.context import type_of
from rulec_interpreter.lower.effects import usable_effects
from rulec_interpreter.lower.expressions import select
from rulec_interpreter.lower.list_limits import admitted, is_list, paid_in_depth
from rulec_interpreter.lower.lists import as_loop, each
from rulec_interpreter.lower.writer import Writer, lower_expression
from rulec_interpreter.runtime import functions, grids, host, lists
from rulec_interpreter.runtime.routine import ROUTINES


@lower_expression.register
def _builtin(node: m.Builtin, f: Writer) -> ir.Expr:
    row = BUILT_INS[node.name]
    if row.lowering == "routine":
        return _routine(node, f)
    loop = as_loop(node.arguments[0], f) if node.arguments else None
    if loop and not f.has_room(len(loop.binders)):
        return f.outline(node)
    return OPERATIONS[row.name](node, f)


def _routine(node: m.Builtin, f: Writer) -> ir.Expr:
    row = BUILT_INS[node.name]
    home = host if row.reads == "host" else functions if hasattr(functions, row.name) else grids
    routine = ROUTINES[getattr(home, row.name)]
    args = []
    for argument, wanted in zip(node.arguments, routine.parameters, strict=False):
        if isinstance(wanted, t.List):
            items = f.expr(argument)
            args.append(paid_in_depth(items, row.cost, f) if row.cost else items)
        else:
            args.append(f.kept(argument))
    with f.scope(node.span):
        result = f.call(routine, *args, *[b.NOTHING] * (len(routine.parameters) - len(args)))
        is_deeper = is_list(t.item_of(t.item_of(result.type))) and row.selects is None
        return admitted(result, f) if is_deeper else result


def _items(node: m.Builtin, f: Writer) -> ir.Expr:
    """Its list, paid for."""
    return f.paid(f.expr(node.arguments[-1]), BUILT_INS[node.name].cost)


def _total(node: m.Builtin, loop: m.Comprehension, f: Writer) -> ir.Expr:
    total = f.let(b.ZERO, name="total")

    def add() -> None:
        f.set(total, b.add(total, f.expr(loop.element) if node.name == "sum" else b.ONE))

    each(loop.binders, add, f)
    return total


def _count(node: m.Builtin, f: Writer) -> ir.Expr:
    loop = as_loop(node.arguments[0], f)
    return _total(node, loop, f) if loop else b.length(f.expr(node.arguments[0]))


def _sum(node: m.Builtin, f: Writer) -> ir.Expr:
    loop = as_loop(node.arguments[0], f)
    total = _total(node, loop, f) if loop else b.apply(op.SUM, _items(node, f))
    return numbers.checked(total, numbers.UNCHECKED, m.INT, f"`{node.span.text}`", f)


def _search(node: m.Builtin, f: Writer) -> ir.Expr:
    """`any`, `all` and `is empty` stop at the first item that decides."""
    name, loop = node.name, as_loop(node.arguments[0], f)
    if loop is None:
        if name == "empty":
            return b.is_empty(f.expr(node.arguments[0]))
        holds = b.apply(op.CONTAINS, _items(node, f), b.TRUE if name == "any" else b.FALSE)
        return holds if name == "any" else b.not_(holds)
    found = f.let(b.FALSE, name="found")
    deciding = m.Not(m.BOOL, node.span, loop.element) if name == "all" else loop.element

    def look() -> None:
        with f.guarded(None if name == "empty" else deciding):
            f.set(found, b.TRUE)
            f.stop()

    each(loop.binders, look, f, found)
    return found if name == "any" else b.not_(found)


def _some_items(node: m.Builtin, f: Writer) -> ir.Expr:
    items = f.atom(_items(node, f))
    with f.scope(node.span):
        f.fail_if(b.is_empty(items), Failure.EMPTY_LIST, f.text(node.name))
    return items


def _last(node: m.Builtin, f: Writer) -> ir.Expr:
    items = _some_items(node, f)
    return b.typed(t.item_of(items.type), op.LAST, items)


def _extreme(node: m.Builtin, f: Writer) -> ir.Expr:
    (subject,), is_min = node.arguments, node.name == "min"
    if isinstance(node.type, m.ListType):
        items = paid_in_depth(_some_items(node, f), BUILT_INS[node.name].cost, f)
        return f.runtime(lists.extreme, items, b.TRUE if is_min else b.FALSE)
    if isinstance(subject, m.ListOf) and len(subject.items) == 2:
        one, other = map(f.value, subject.items)
        return b.typed(t.INT, op.SELECT, (b.less if is_min else b.greater)(one, other), one, other)
    return b.apply(op.LEAST if is_min else op.GREATEST, _some_items(node, f))


def _item(node: m.Builtin, f: Writer) -> ir.Expr:
    items, place = map(f.value, node.arguments)
    with f.scope(node.span):
        is_outside = b.either(b.less(place, b.ONE), b.greater(place, b.length(items)))
        f.fail_if(is_outside, Failure.NO_SUCH_ITEM, place, b.length(items))
    return b.at(items, b.subtract(place, b.ONE))


def _take(node: m.Builtin, f: Writer) -> ir.Expr:
    count, items = f.value(node.arguments[0]), f.expr(node.arguments[1])
    count = b.typed(t.INT, op.SELECT, b.less(count, b.ZERO), b.ZERO, count)
    return f.paid(b.typed(items.type, op.TAKE, items, count), 2)


def _reversed(node: m.Builtin, f: Writer) -> ir.Expr:
    items = _items(node, f)
    return b.typed(items.type, op.REVERSE, items)


def distinct(items: ir.Expr) -> ir.Expr:
    return b.typed(t.List(t.item_of(items.type), False, t.most_of(items.type)), op.DISTINCT, items)


def _distinct(node: m.Builtin, f: Writer) -> ir.Expr:
    return distinct(paid_in_depth(f.expr(node.arguments[0]), BUILT_INS[node.name].cost, f))


def _sole(node: m.Builtin, f: Writer) -> ir.Expr:
    items = f.value(node.arguments[0])
    none = b.list_of(t.item_of(items.type))
    type_ = t.List(t.item_of(items.type), t.is_fixed(items.type), t.most_of(items.type))
    return b.typed(type_, op.SELECT, b.equal(b.length(items), b.ONE), items, none)


def numbers_between(low: ir.Expr, high: ir.Expr, most: int | None, f: Writer) -> ir.Expr:
    if most is None or most > limits.LIST_LENGTH:
        low, high, most = f.atom(low), f.atom(high), None
        too_many = b.greater(b.subtract(high, low), b.number(limits.LIST_LENGTH - 1))
        f.fail_if(too_many, Failure.LIST_TOO_LONG)
    return b.typed(t.List(t.INT, False, most), op.RANGE, low, fields.plus(high, b.ONE))


def _range(node: m.Builtin, f: Writer) -> ir.Expr:
    (low, _), (_, high) = (numbers.bounds(end, f.context.model) for end in node.arguments)
    first, last = map(f.expr, node.arguments)
    with f.scope(node.span):
        return numbers_between(first, last, max(high - low + 1, 0), f)


def amounts(node: m.Builtin, f: Writer) -> ir.Expr:
    """A range, with or without a step, of any size."""
    low, high, *step = map(f.value, node.arguments)
    end, numbers = fields.plus(high, b.ONE), t.List(t.INT, False)
    if not step:
        return b.typed(numbers, op.RANGE, low, end)
    with f.scope(node.span):
        f.fail_if(b.less(step[0], b.ONE), Failure.BAD_STEP, *step)
    return b.typed(numbers, op.STEPPED, low, end, *step)


def _steps(node: m.Builtin, f: Writer) -> ir.Expr:
    with f.scope(node.span):
        return admitted(amounts(node, f), f)


def _entry(node: m.Builtin, f: Writer) -> ir.Expr:
    assert isinstance(node.type, m.EnumType)
    number, members = f.value(node.arguments[0]), f.context.model.enums[node.type.name].members
    first, last = b.number(int(members[0])), b.number(int(members[-1]))
    with f.scope(node.span):
        is_outside = b.either(b.less(number, first), b.greater(number, last))
        f.fail_if(is_outside, Failure.NO_SUCH_ENTRY, number, first, last)
    return b.subtract(number, first)


def _near(node: m.Builtin, f: Writer) -> ir.Expr:
    middle, grid = map(f.value, node.arguments)
    routine = grids.spaces_near if node.arguments[0].type == m.SPACE else grids.cards_near
    with f.scope(node.span):
        return f.runtime(routine, middle, grid, b.TRUE if node.name == "around" else b.FALSE)


def _otherwise(node: m.Builtin, f: Writer) -> ir.Expr:
    value = f.value(node.arguments[0])
    fallback = partial(f.expr, node.arguments[1])
    return select(node.type, b.is_nothing(value), fallback, lambda: b.present(value), f)


def _of_seat(node: m.Builtin, f: Writer) -> ir.Expr:
    return b.look_up(fields.seat_table(node.name, f), f.seated(f.expr(node.arguments[0])))


def _score(node: m.Builtin, f: Writer) -> ir.Expr:
    seat = f.seated(f.expr(node.arguments[0]))
    return fields.load(fields.plus(b.number(f.context.slots.scores), seat))


def _name(node: m.Builtin, f: Writer) -> ir.Expr:
    names = f.context.column("names", 0, t.TEXT, lambda face: face.name)
    return f.printed(names, f.expr(node.arguments[0]))


def _names(node: m.Builtin, f: Writer) -> ir.Expr:
    wanted, faces = innermost(node.type), f.context.model.faces
    assert isinstance(wanted, m.NameType)
    names = tuple(name for name, face in faces.items() if face.kind in wanted.kinds)
    return f.context.table("all names", wanted, t.List(t.TEXT), lambda _: names)


def _own_value(node: m.Builtin, f: Writer) -> ir.Expr:
    slot = getattr(f.context.slots, node.name)
    return f.card_value(slot, f.expr(node.arguments[0]), type_of(node.type))


def _is_player(node: m.Builtin, f: Writer) -> ir.Expr:
    target = f.value(node.arguments[0])
    there = [b.not_(b.is_nothing(target))] * isinstance(target.type, t.Maybe)
    return b.both(*there, b.less(b.present(target), b.ZERO))


def _target(node: m.Builtin, f: Writer) -> ir.Expr:
    seat = f.value(node.arguments[0])
    if not isinstance(seat.type, t.Maybe):
        return fields.as_target(f.seated(seat))
    return select(
        node.type,
        b.is_nothing(seat),
        lambda: b.NOTHING,
        lambda: fields.as_target(f.seated(b.present(seat))),
        f,
    )


def _card(node: m.Builtin, f: Writer) -> ir.Expr:
    return b.apply(op.DIVIDE, f.expr(node.arguments[0]), b.number(f.context.effect_stride))


OPERATIONS: dict[str, Callable[[m.Builtin, Writer], ir.Expr]] = {
    "count": _count,
    "sum": _sum,
    **dict.fromkeys(("any", "all", "empty"), _search),
    "first": lambda node, f: b.at(_some_items(node, f), b.ZERO),
    "last": _last,
    **dict.fromkeys(("min", "max"), _extreme),
    "item": _item,
    "take": _take,
    "reversed": _reversed,
    "distinct": _distinct,
    "sole": _sole,
    "range": _range,
    "steps": _steps,
    "entry": _entry,
    **dict.fromkeys(("beside", "around"), _near),
    "abs": lambda node, f: b.apply(op.ABSOLUTE, f.expr(node.arguments[0])),
    "otherwise": _otherwise,
    "players": lambda node, f: fields.seat_table("players", f),
    **dict.fromkeys(("left", "right", "clockwise", "others"), _of_seat),
    "number": lambda node, f: b.add(f.expr(node.arguments[0]), b.ONE),
    "score": _score,
    "name": _name,
    "names": _names,
    **dict.fromkeys(("first_owner", "token", "place"), _own_value),
    "is_player": _is_player,
    "target": _target,
    "card": _card,
    "effects": lambda node, f: usable_effects(f.expr(node.arguments[0]), f),
}
