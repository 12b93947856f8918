"""Types expressions. Names and fields are in `names`, and calls in `functions`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.check.report import call_text
from rulec_dsl.check.typing import comparisons, functions, names
from rulec_dsl.check.typing.context import Scope, Signature, poison
from rulec_dsl.check.typing.conversions import as_list, coerce, convert, listed, mismatch, unite
from rulec_dsl.check.typing.narrowing import learn, narrow, widest
from rulec_dsl.check.typing.types import EMPTY_LIST, UNKNOWN, depth, fits, item_of, present
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import counted

_OPERATORS: dict[str, m.Operator] = {
    "+": "+",
    "-": "-",
    "*": "*",
    "mod": "mod",
    "rounded down": "divide_down",
    "rounded up": "divide_up",
}


def infer(node: n.Expression, scope: Scope, hint: m.Type | None = None) -> m.Expr:
    """`hint` only settles what is ambiguous: a shared enum member, a card's name in an example."""
    expression = narrow(_infer(node, scope, hint and present(hint)), scope)
    if isinstance(expression.type, m.ListType) and depth(expression.type) > limits.EXPRESSION_DEPTH:
        message = f"Lists may lie at most {limits.EXPRESSION_DEPTH} deep in each other."
        scope.ctx.report.error("too-deep", message, node.span)
        return poison(node.span)
    scope.ctx.symbols.note_type(expression)
    return expression


def expect(node: n.Expression, scope: Scope, want: m.Type) -> m.Expr:
    return coerce(infer(node, scope, want), want, scope.ctx)


def test(node: n.Expression, scope: Scope) -> m.Expr:
    return expect(node, scope, m.BOOL)


def guard(node: n.Expression | None, scope: Scope) -> m.Expr | None:
    """An optional test, which narrows the scope from here on."""
    condition = test(node, scope) if node else None
    learn(scope, condition)
    return condition


def bind(node: n.Binder, scope: Scope) -> m.Binder:
    """Adds the binder's name to the scope, narrowed by its `where`."""
    source, item = as_list(infer(node.source, scope, _if_names(node.source, scope)), scope.ctx)
    if node.step:
        source = _stepped(source, node.step, scope)
    return m.Binder(scope.bind(node.name, item), source, guard(node.where, scope), node.secret)


def _stepped(numbers: m.Expr, node: n.Expression, scope: Scope) -> m.Expr:
    step = expect(node, scope, m.IntType(1))
    if isinstance(numbers, m.Builtin) and numbers.name == "range":
        return m.Builtin(numbers.type, numbers.span, "steps", (*numbers.arguments, step))
    if numbers.type is not UNKNOWN:
        help = "To go through a list in some order, write `sorted(x in xs by …)`."
        scope.ctx.report.error("misplaced", "Only a range takes a step.", node.span, help)
    return numbers


def _if_names(node: n.Expression, scope: Scope) -> m.Type | None:
    """`["Toad", "Wolf"]` is a list of names, if all are cards'."""
    items, ctx = node.items if isinstance(node, n.ListOf) else (), scope.ctx
    if items and all(isinstance(item, n.Text) and item.value in ctx.faces for item in items):
        return m.ListType(m.NameType(ctx.every_kind))
    return None


def selection(node: n.Binder, scope: Scope, span: Span) -> m.Expr:
    """The items that pass a binder's test, as a list."""
    inner = scope.child()
    binder = bind(node, inner)
    if binder.condition is None:
        return binder.source
    item = narrow(m.LocalRead(binder.local.type, node.name.span, binder.local), inner)
    return m.Comprehension(m.ListType(item.type), span, item, (binder,))


def arguments(
    nodes: Sequence[n.Expression], callee: Signature | None, span: Span, scope: Scope
) -> tuple[m.Expr, ...]:
    """What is passed to a value, phase, action or event."""
    wanted = callee.given if callee else ()
    if callee and len(nodes) == len(wanted):
        pairs = zip(nodes, wanted, strict=True)
        given = [infer(node, scope, local.type) for node, local in pairs]
        return _passed(given, callee, span, scope)
    if callee:
        help = f"Write `{call_text(callee.name, [local.name for local in wanted])}`."
        if len(callee.parameters) > len(wanted):
            help += " The player chooses the parameters that are declared with `in`."
        scope.ctx.report.error(
            "wrong-arguments",
            f"`{callee.name}` takes {counted(len(wanted), 'argument', zero='no')}, "
            f"but is given {len(nodes) or 'none'}.",
            span,
            help,
            Related("It is declared here.", callee.span),
        )
    for node in nodes:
        infer(node, scope, UNKNOWN)
    return tuple(poison(span) for _ in wanted)


def _passed(given: list[m.Expr], callee: Signature, span: Span, scope: Scope) -> tuple[m.Expr, ...]:
    wanted = [local.type for local in callee.given]
    wrong = [at for at, one in enumerate(given) if not convert(one, wanted[at])]
    if len(wrong) == 2 and all(convert(given[a], wanted[b]) for a, b in (wrong, wrong[::-1])):
        help = f"It takes `{call_text(callee.name, [local.name for local in callee.given])}`."
        message = f"The arguments of `{callee.name}` are in the wrong order."
        declared = Related("It is declared here.", callee.span)
        scope.ctx.report.error("wrong-arguments", message, span, help, declared)
        return tuple(poison(span) for _ in given)
    return tuple(coerce(one, type, scope.ctx) for one, type in zip(given, wanted, strict=True))


def template(node: n.Template, scope: Scope) -> m.Template:
    return m.Template(
        tuple(
            part if isinstance(part, str) else listed(widest(infer(part, scope)))
            for part in node.parts
        ),
        tuple(part.span.text for part in node.parts if not isinstance(part, str)),
    )


def _infer(node: n.Expression, scope: Scope, hint: m.Type | None) -> m.Expr:
    span = node.span
    match node:
        case n.Name():
            return names.name(node, scope, hint)
        case n.Attribute():
            return names.attribute(node, scope)
        case n.Number():
            return m.Literal(m.INT, span, node.value)
        case n.Call():
            return functions.call(node, scope, hint)
        case n.Compare():
            return comparisons.compare(node, scope)
        case n.Is():
            return comparisons.is_test(node, scope)
        case n.Has():
            return comparisons.has(node, scope)
        case n.Logic():
            return _logic(node, scope)
        case n.Text():
            return _text(node, scope, hint)
        case n.Seat():
            return _seat(node, scope)
        case n.Truth():
            return m.Literal(m.BOOL, span, node.value)
        case n.Nothing():
            return m.Literal(m.NOTHING, span, None)
        case n.Arithmetic():
            return _arithmetic(node, scope, hint)
        case n.Index():
            return names.index(node, scope)
        case n.Not():
            return _not(node, scope)
        case n.Negate(operand=n.Number(value=number)):
            return m.Literal(m.INT, span, -number)
        case n.Negate():
            zero = m.Literal(m.INT, span, 0)
            return m.Binary(m.INT, span, "-", zero, expect(node.operand, scope, m.INT))
        case n.Range():
            return _range(node, scope)
        case n.ListOf():
            return _list(node, scope, hint)
        case n.Otherwise():
            return _otherwise(node, scope, hint)
        case n.Conditional():
            return _conditional(node, scope, hint)
        case n.Selection():
            if node.keys:
                message = "`by` only has a meaning in `highest`, `lowest`, `sorted` and `groups`."
                help = "To add or compare a field, write `sum(c.rank for c in cards)`."
                scope.ctx.report.error("misplaced", message, node.keys[0].span, help)
                return poison(span)
            return selection(node.binder, scope, span)
        case n.Comprehension():
            inner = scope.child()
            binders = tuple(bind(binder, inner) for binder in node.binders)
            item = infer(node.result, inner, item_of(hint))
            return m.Comprehension(m.ListType(item.type), span, item, binders)
    assert_never(node)


def _not(node: n.Not, scope: Scope) -> m.Expr:
    operand = infer(node.operand, scope, m.BOOL)
    if item_of(operand.type) not in (None, m.BOOL):
        return mismatch(operand, "a test", scope.ctx, f"Write `{operand.span.text} is empty`.")
    if isinstance(operand.type, m.MaybeType):
        help = f"Write `{operand.span.text} is nothing`."
        return mismatch(operand, "a test", scope.ctx, help, m.BOOL)
    return m.Not(m.BOOL, node.span, coerce(operand, m.BOOL, scope.ctx))


def _logic(node: n.Logic, scope: Scope) -> m.Expr:
    inner, operands = scope.child(), list[m.Expr]()
    for operand in node.operands:
        before = operands[-1] if operands else None
        if isinstance(before, m.Binary) and before.operator in ("==", "!="):
            operands.append(_test_after_comparison(operand, before, inner))
        else:
            operands.append(test(operand, inner))
        learn(inner, operands[-1], node.operator == "and")
    return m.Logic(m.BOOL, node.span, node.operator, tuple(operands))


def _test_after_comparison(node: n.Expression, before: m.Binary, scope: Scope) -> m.Expr:
    """People write `suit == hearts or spades`."""
    operand = infer(node, scope, before.left.type)
    if (
        isinstance(operand, m.Literal)
        and operand.type != m.BOOL
        and fits(operand.type, before.left.type)
    ):
        whole = f"{before.left.span.text} {before.operator} {operand.span.text}"
        help = f"Write the comparison again: `{whole}`. For several, use `in [a, b, c]`."
        return mismatch(operand, "a test", scope.ctx, help)
    return coerce(operand, m.BOOL, scope.ctx)


def _text(node: n.Text, scope: Scope, hint: m.Type | None) -> m.Expr:
    text = m.Literal(m.TEXT, node.span, node.value)
    wanted = present(item_of(hint) or hint or m.TEXT)
    is_name = isinstance(wanted, m.NameType)
    if not is_name and not (scope.example and isinstance(wanted, m.CardType | m.TargetType)):
        return text
    if is_name and not scope.ctx.tables_read:
        # A field's starting value, which is checked with the tables' cells.
        return m.Literal(wanted, node.span, node.value)
    face = scope.ctx.face(node)
    if face is None:
        return poison(node.span)
    if is_name:
        return m.CardName(m.NameType(frozenset({face.kind})), node.span, face.name)
    return m.Builtin(m.CardType(frozenset({face.kind})), node.span, "named", (text,))


def _seat(node: n.Seat, scope: Scope) -> m.Expr:
    most = scope.ctx.players[-1]
    if not 1 <= node.number <= most:
        message = f"There is no player {node.number}: the seats go from 1 to {most}."
        scope.ctx.report.error("no-such-seat", message, node.span)
        return poison(node.span)
    return m.Literal(m.PLAYER, node.span, node.number - 1)


def _arithmetic(node: n.Arithmetic, scope: Scope, hint: m.Type | None) -> m.Expr:
    ctx, span = scope.ctx, node.span
    left = infer(node.left, scope, hint)
    right = infer(node.right, scope, left.type if item_of(left.type) else hint)
    if node.operator == "+" and (item_of(left.type) or item_of(right.type)):
        if left.type is UNKNOWN or right.type is UNKNOWN:
            return poison(span)
        for side in (left, right):
            if isinstance(side.type, m.MaybeType | m.NothingType):
                return mismatch(side, "a list", ctx)
        if m.IntType not in (type(left.type), type(right.type)):
            sides, joined = unite([_joinable(left), _joinable(right)], "Lists joined by `+`", ctx)
            return m.Binary(joined, span, "+", *sides)
    if node.operator == "-" and item_of(left.type) and not isinstance(right.type, m.IntType):
        whole = listed(left)
        _, both = unite([whole, _joinable(right)], "The two sides of `-`", ctx)
        if not fits(whole.type, both):
            both = whole.type
        return m.Builtin(whole.type, span, "without", (whole, coerce(_joinable(right), both, ctx)))
    if node.operator == "+" and left.type == m.TEXT:
        return mismatch(left, "a number", ctx, 'Build a message with gaps: `tell "{p} wins"`.')
    if node.operator in "+-" and left.type == m.PLAYER and isinstance(right.type, m.IntType):
        seat = left.span.text
        help = f"The next seat is `{seat}.left`, and the one before is `{seat}.right`."
        return mismatch(left, "a number", ctx, help)
    if (
        node.operator == "+"
        and isinstance(left.type, m.CardType | m.PlayerType)
        and not isinstance(right.type, m.IntType)
    ):
        return mismatch(left, "a number or a list", ctx, "A list is written `[a, b]`.")
    left, right = coerce(left, m.INT, ctx), coerce(right, m.INT, ctx)
    if node.operator not in "+-*" and isinstance(right, m.Literal) and right.value == 0:
        ctx.report.error("division-by-zero", "Nothing can be divided by 0.", right.span)
    known = left.type is not UNKNOWN and right.type is not UNKNOWN
    return m.Binary(m.INT if known else UNKNOWN, span, _OPERATORS[node.operator], left, right)


def _joinable(side: m.Expr) -> m.Expr:
    if isinstance(side.type, m.CardType | m.PlayerType | m.TargetType | m.SpaceType):
        return m.ListOf(m.ListType(side.type), side.span, (side,))
    return listed(side)


def _range(node: n.Range, scope: Scope) -> m.Expr:
    ends = expect(node.low, scope, m.INT), expect(node.high, scope, m.INT)
    low, high = (_limits(end) for end in ends)
    written = all(isinstance(end, m.Literal) and end.type == m.INT for end in ends)
    if written and (low.low or 0) > (high.high or 0):
        help = f"A range counts upwards. To count down, write `reversed({high.high} to {low.low})`."
        message = f"The range `{node.span.text}` holds no number."
        scope.ctx.report.error("empty-range", message, node.span, help)
    return m.Builtin(m.ListType(m.IntType(low.low, high.high)), node.span, "range", ends)


def _limits(number: m.Expr) -> m.IntType:
    if isinstance(number, m.Literal) and isinstance(number.value, int):
        return m.IntType(number.value, number.value)
    return number.type if isinstance(number.type, m.IntType) else m.INT


def _list(node: n.ListOf, scope: Scope, hint: m.Type | None) -> m.Expr:
    if not node.items:
        return m.ListOf(EMPTY_LIST, node.span, ())
    items = alike(node.items, scope, item_of(hint))
    items, item = unite(items, "The items of a list", scope.ctx)
    return m.ListOf(m.ListType(item), node.span, tuple(items))


def alike(nodes: Sequence[n.Expression], scope: Scope, hint: m.Type | None) -> list[m.Expr]:
    """Expressions of one type, where those that are plain settle those that are ambiguous."""
    found: dict[int, m.Expr] = {}
    for at in sorted(range(len(nodes)), key=lambda at: names.is_ambiguous(nodes[at], scope)):
        found[at] = infer(nodes[at], scope, hint)
        hint = hint or found[at].type
    return [found[at] for at in range(len(nodes))]


def _otherwise(node: n.Otherwise, scope: Scope, hint: m.Type | None) -> m.Expr:
    value = widest(infer(node.value, scope, hint))
    fallback = infer(node.fallback, scope, hint or value.type)
    if not isinstance(value.type, m.MaybeType | m.NothingType):
        if isinstance(value, m.LocalRead) and isinstance(value.local.type, m.MaybeType):
            return value
        help = "Leave out `otherwise`."
        if isinstance(value, m.Builtin) and value.name in ("first", "last", "min", "max", "item"):
            help = "An empty list is an error there. Write `if xs is empty then … else …`."
        return mismatch(value, "something that may be `nothing`", scope.ctx, help)
    there = m.Present(present(value.type), value.span, value)
    (_, fallback), type = unite([there, fallback], "The two sides of `otherwise`", scope.ctx)
    if isinstance(there.type, m.PileType) and not isinstance(present(type), m.PileType):
        return mismatch(fallback, "a pile", scope.ctx, want=there.type)
    return m.Builtin(type, node.span, "otherwise", (value, fallback))


def _conditional(node: n.Conditional, scope: Scope, hint: m.Type | None) -> m.Expr:
    condition = test(node.test, scope)
    yes = infer(node.yes, learn(scope.child(), condition), hint)
    no = infer(node.no, learn(scope.child(), condition, False), hint or yes.type)
    if isinstance(yes.type, m.ListType) or isinstance(no.type, m.ListType):
        yes, no = _joinable(yes), _joinable(no)
    (yes, no), type = unite([yes, no], "The results of `then` and `else`", scope.ctx)
    return m.Conditional(type, node.span, condition, yes, no)
