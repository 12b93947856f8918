"""Expressions, but for lists, values and built-in functions."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.model.walking import innermost, kinds_in
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.layout.fields import is_pile
from rulec_interpreter.lower import fields, numbers
from rulec_interpreter.lower.context import Binding, type_of
from rulec_interpreter.lower.list_limits import admitted, is_list, paid_in_depth
from rulec_interpreter.lower.writer import Writer, lower_expression
from rulec_interpreter.runtime.lists import chart_row
from rulec_interpreter.runtime.living import face_named

ARITHMETIC = {"+": op.ADD, "-": op.SUBTRACT, "*": op.MULTIPLY}
_TARGETS = (m.CardType, m.TargetType, m.PlayerType)
_COMPARISONS = {
    "==": op.EQUAL,
    "!=": op.UNEQUAL,
    "<": op.LESS,
    "<=": op.AT_MOST,
    ">": op.GREATER,
    ">=": op.AT_LEAST,
}


@lower_expression.register
def _literal(node: m.Literal, f: Writer) -> ir.Expr:
    value = node.value
    if isinstance(value, str):
        return f.text(value)
    if isinstance(value, tuple):
        type_ = type_of(node.type.item if isinstance(node.type, m.MaybeType) else node.type)
        items = t.List(t.item_of(type_), True, len(value))
        return f.context.table("list", (repr(value), items), items, lambda _: value)
    return b.NOTHING if value is None else ir.Const(t.BOOL if type(value) is bool else t.INT, value)


@lower_expression.register
def _local(node: m.LocalRead, f: Writer) -> ir.Expr:
    value = f.names[node.local]
    if node.type is node.local.type or node.type == node.local.type:
        return value
    return _narrowed(value, node.local.type, node.type)


def _narrowed(value: ir.Expr, declared: m.Type, shown: m.Type) -> ir.Expr:
    is_seat = innermost(shown) == m.PLAYER and isinstance(innermost(declared), m.TargetType)
    there = fields.as_target(b.present(value)) if is_seat else b.present(value)
    if not isinstance(shown, m.MaybeType):
        return there
    if is_seat:
        return b.typed(value.type, op.SELECT, b.is_nothing(value), b.NOTHING, there)
    return b.typed(value.type, op.NARROW, value)


@lower_expression.register
def _option(node: m.OptionRead, f: Writer) -> ir.Expr:
    name, type_ = node.name, type_of(node.type)
    return f.context.table(f"option {name}", 0, type_, lambda game: game.layout.options[name])


@lower_expression.register
def _field(node: m.FieldRead, f: Writer) -> ir.Expr:
    context, name, type_ = f.context, node.name, type_of(node.type)
    field = context.slots.field(node.scope, name)
    holder = fields.holder_of(node, f)
    if is_pile(field):
        if node.scope == "card":
            return b.present(fields.pile_on_card(name, holder, f))
        return fields.slot_of(node, holder, f.expr(node.index) if node.index else b.ZERO, f)
    index = f.expr(node.index) if node.index else b.ZERO
    if node.scope != "card" or field.changes:
        return fields.load(fields.slot_of(node, holder, index, f), type_)
    if node.index and isinstance(index, ir.Const):
        member = index.value

        def entry(face: m.Face) -> Any:
            counter: Any = face.fields.get(name)
            return counter and counter[member]

        return f.printed(context.column(f"printed {name}", member, type_, entry), holder)
    cell = t.List(type_) if node.index else type_
    column = context.column(f"printed {name}", None, cell, lambda face: face.fields.get(name))
    printed = f.printed(column, holder)
    return b.look_up(printed, index) if node.index else printed


@lower_expression.register
def _printed(node: m.Printed, f: Writer) -> ir.Expr:
    name, type_ = node.name, type_of(node.type)

    def by_face(game: Binding) -> list[Any]:
        return [face.fields.get(name) for face in game.layout.faces]

    cells = t.List(t.List(type_) if node.index else type_)
    with f.scope(node.span):
        face = f.runtime(face_named, f.expr(node.row))
    printed = b.look_up(f.context.table(f"row {name}", cells, cells, by_face), face)
    return b.look_up(printed, f.expr(node.index)) if node.index else printed


@lower_expression.register
def _named(node: m.Named, f: Writer) -> ir.Expr:
    f.names[node.local] = f.atom(f.expr(node.value))
    return f.expr(node.result)


@lower_expression.register
def _contents(node: m.Contents, f: Writer) -> ir.Expr:
    return f.pile(f.expr(node.pile))


@lower_expression.register
def _present(node: m.Present, f: Writer) -> ir.Expr:
    value, words = f.value(node.operand), f.text(node.span.text)
    shown, declared = (
        one.item if isinstance(one, m.MaybeType) else one for one in (node.type, node.operand.type)
    )
    if shown is node.type and isinstance(node.operand.type, m.MaybeType):
        is_owner = isinstance(node.operand, m.Builtin) and node.operand.name == "first_owner"
        f.fail_if(
            b.is_nothing(value), Failure.NO_FIRST_OWNER if is_owner else Failure.ABSENT, words
        )
    if kinds_in(declared) and isinstance(shown, _TARGETS) and shown != declared:
        fits = fields.is_of_kind(b.present(value), kinds_in(shown), f)
        if isinstance(declared, m.TargetType):
            takes_players = b.FALSE if isinstance(shown, m.CardType) else b.TRUE
            fits = b.typed(t.BOOL, op.SELECT, b.less(b.present(value), b.ZERO), takes_players, fits)
        f.fail_if(b.both(b.not_(b.is_nothing(value)), b.not_(fits)), Failure.OTHER_KIND, words)
    return _narrowed(value, node.operand.type, node.type)


@lower_expression.register
def _chart(node: m.Chart, f: Writer) -> ir.Expr:
    context, (least, most) = f.context, numbers.UNCHECKED
    key = f.expr(node.key)
    rows = sorted(node.rows, key=lambda row: least if row.low is None else row.low)
    lows = tuple(least if row.low is None else row.low for row in rows)
    highs = tuple(most if row.high is None else row.high for row in rows)
    with f.scope(node.span):
        row = f.runtime(
            chart_row, key, *(context.constant(e, t.List(t.INT)) for e in (lows, highs))
        )
    results = [one.result for one in rows]
    constants = tuple(result.value for result in results if isinstance(result, m.Literal))
    if len(constants) == len(results):
        return b.at(context.constant(constants, t.List(type_of(node.type))), row)
    value = f.let(b.unset(type_of(node.type, fixed=False)))
    for index, result in enumerate(results):
        with f.when(b.equal(row, b.number(index))):
            f.set(value, f.expr(result))
    return value


@lower_expression.register
def _binary(node: m.Binary, f: Writer) -> ir.Expr:
    operator = node.operator
    if operator == "in":
        sought, items = f.kept(node.left), f.expr(node.right)
        if not (is_range(items) and sought.type is t.INT):
            items = paid_in_depth(items, 8, f)
        return b.apply(op.CONTAINS, items, sought)
    if operator in _COMPARISONS:
        return _compare(_COMPARISONS[operator], f.kept(node.left), f.kept(node.right), f)
    if isinstance(node.type, m.ListType):
        return _join(node, f)
    left, right = f.expr(node.left), f.expr(node.right)
    model = f.context.model
    if operator in ARITHMETIC:
        sides = numbers.bounds(node.left, model), numbers.bounds(node.right, model)
        result, known = (
            b.apply(ARITHMETIC[operator], left, right),
            numbers.combined(operator, *sides),
        )
        return numbers.checked(result, known, m.INT, f"`{node.span.text}`", f)
    low, high = numbers.bounds(node.right, model)
    if low <= 0 <= high:
        right = f.atom(right)
        with f.scope(node.span):
            f.fail_if(b.equal(right, b.ZERO), Failure.DIVISION_BY_ZERO)
    if operator == "divide_up":
        return b.subtract(b.ZERO, b.apply(op.DIVIDE, b.subtract(b.ZERO, left), right))
    return b.apply(op.MODULO if operator == "mod" else op.DIVIDE, left, right)


def is_range(items: ir.Expr) -> bool:
    return isinstance(items, ir.Apply) and items.operation is op.RANGE


def _compare(comparison: op.Operation, left: ir.Expr, right: ir.Expr, f: Writer) -> ir.Expr:
    if left is b.NOTHING or right is b.NOTHING:
        absent = b.is_nothing(right if left is b.NOTHING else left)
        return absent if comparison is op.EQUAL else b.not_(absent)
    return b.apply(comparison, paid_in_depth(left, 4, f) if is_list(left.type) else left, right)


def _join(node: m.Binary, f: Writer) -> ir.Expr:
    sides, waiting = list[ir.Expr](), [node.right, node.left]
    while waiting:
        side = waiting.pop()
        if isinstance(side, m.Binary) and side.operator == "+":
            waiting += [side.right, side.left]
        else:
            sides.append(f.expr(side))
    lengths = [t.most_of(side.type) for side in sides]
    most = None if None in lengths else sum(filter(None, lengths))
    joined = b.typed(t.List(t.item_of(type_of(node.type)), True, most), op.JOIN, *sides)
    return f.paid(admitted(joined, f))


@lower_expression.register
def _logic(node: m.Logic, f: Writer) -> ir.Expr:
    join = b.both if node.operator == "and" else b.either
    # Runs of operands, each after the statements that its first needs.
    runs: list[tuple[ir.Block, list[ir.Expr]]] = [([], [f.expr(node.operands[0])])]
    for operand in node.operands[1:]:
        block, test = f.aside(partial(f.expr, operand))
        if block:
            runs.append((block, []))
        runs[-1][1].append(test)
    if len(runs) == 1:
        return join(*runs[0][1])
    result = f.let(join(*runs[0][1]), t.BOOL)
    for block, tests in runs[1:]:
        with f.when(result if node.operator == "and" else b.not_(result)):
            f.block += block
            f.set(result, join(*tests))
    return result


@lower_expression.register
def _not(node: m.Not, f: Writer) -> ir.Expr:
    return b.not_(f.expr(node.operand))


@lower_expression.register
def _conditional(node: m.Conditional, f: Writer) -> ir.Expr:
    then, otherwise = partial(f.expr, node.then), partial(f.expr, node.otherwise)
    return select(node.type, f.expr(node.condition), then, otherwise, f)


def select(
    type_: m.Type,
    test: ir.Expr,
    then: Callable[[], ir.Expr],
    otherwise: Callable[[], ir.Expr],
    f: Writer,
) -> ir.Expr:
    (first, one), (second, other) = f.aside(then), f.aside(otherwise)
    result_type = type_of(type_, t.is_fixed(one.type) and t.is_fixed(other.type))
    if not first and not second:
        return b.typed(result_type, op.SELECT, test, one, other)
    result = ir.Var(result_type)
    first.append(ir.Assign((result,), (one,)))
    second.append(ir.Assign((result,), (other,)))
    f.block.append(ir.If((), (test,), (first, second), f.site))
    return result


def _test_card(card: m.Expr, test: Callable[[ir.Expr], ir.Expr], f: Writer) -> ir.Expr:
    if not isinstance(card.type, m.MaybeType | m.NothingType | m.TargetType):
        return test(f.expr(card))
    value = f.value(card)
    there = [] if isinstance(card.type, m.TargetType) else [b.not_(b.is_nothing(value))]
    if isinstance(innermost(card.type), m.TargetType):
        there.append(b.apply(op.AT_LEAST, b.present(value), b.ZERO))
    return b.both(*there, test(b.present(value)))


@lower_expression.register
def _is_kind(node: m.IsKind, f: Writer) -> ir.Expr:
    return _test_card(node.card, lambda card: fields.is_of_kind(card, node.kinds, f), f)


@lower_expression.register
def _is_named(node: m.IsNamed, f: Writer) -> ir.Expr:
    context, name = f.context, node.name
    if node.card.type not in (m.EFFECT, m.MaybeType(m.EFFECT)):
        column = context.column(f"named {name}", 0, t.BOOL, lambda face: face.name == name)
        return _test_card(node.card, partial(f.printed, column), f)

    def of_face(face: m.Face) -> list[bool]:
        found = [
            one is not None and name in (getattr(one.clause, "label", None), one.origin.name)
            for one in context.hooks.effect_places(face)
        ]
        return found + [False] * (context.effect_stride - len(found))

    def truths(game: Binding) -> list[bool]:
        return [truth for own in game.layout.column(of_face) for truth in own]

    table = context.table(f"labelled {name}", 0, t.List(t.BOOL), truths)
    stride = b.number(context.effect_stride)

    def is_labelled(effect: ir.Expr) -> ir.Expr:
        if context.living.faces:
            row = b.apply(op.MULTIPLY, f.row_of(b.apply(op.DIVIDE, effect, stride)), stride)
            effect = b.add(row, b.apply(op.MODULO, effect, stride))
        return b.look_up(table, effect)

    return _test_card(node.card, is_labelled, f)


@lower_expression.register
def _list_of(node: m.ListOf, f: Writer) -> ir.Expr:
    return admitted(b.list_of(t.item_of(type_of(node.type)), *map(f.kept, node.items)), f)
