"""What only a host may write: a value named as a view has it, and a value that is changed."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_dsl.check.typing.context import Context
from rulec_dsl.check.typing.conversions import coerce
from rulec_dsl.diagnostics import Span
from rulec_dsl.syntax import nodes as n


def value_of(holder: m.Expr, name: str, span: Span, ctx: Context) -> m.Expr | None:
    """`p.danger` is `danger(p)`."""
    found = ctx.signatures.get(name)
    if found is None or found.role != "value" or len(found.parameters) != 1:
        return None
    return m.ValueCall(found.result, span, name, (coerce(holder, found.parameters[0].type, ctx),))


def as_call(node: n.Index, ctx: Context) -> tuple[n.Name, list[n.Expression]] | None:
    """`p.free_points[forest]` is `free_points(p, forest)`."""
    if isinstance(head := node.holder, n.Attribute):
        name, arguments = head.name, [head.holder, node.index]
    elif isinstance(head, n.Name):
        name, arguments = head, [node.index]
    else:
        return None
    found = ctx.signatures.get(name.text)
    if found is None or found.role != "value" or len(found.parameters) != len(arguments):
        return None
    is_field = any(
        name.text in own or name.text in ctx.spread[of] for of, own in ctx.fields.items()
    )
    return None if is_field else (name, arguments)


def changed_value(call: m.ValueCall, how: str, number: m.Expr, ctx: Context) -> m.Stmt:
    """The difference is added for the rest of the game, as a rule would add it."""
    span, own = call.span, ctx.signatures[call.name].parameters
    if how == "set":
        number = m.Binary(m.INT, span, "-", number, call)
    kept = [m.Let(span, m.Local("kept", one.type, span), one) for one in (number, *call.arguments)]
    amount, *given = (m.LocalRead(let.local.type, span, let.local) for let in kept)
    heard = tuple(m.Local(one.name, one.type, span) for one in own)
    tests = tuple(
        m.Binary(m.BOOL, span, "==", m.LocalRead(local.type, span, local), one)
        for local, one in zip(heard, given, strict=True)
    )
    guard = m.Logic(m.BOOL, span, "and", tests) if len(tests) > 1 else next(iter(tests), None)
    change = m.Change(
        span, call.name, heard, guard, "decrease" if how == "decrease" else "increase", amount
    )
    body = (*kept, m.Lasting(span, "main", False, (), (change,)))
    return m.If(span, (m.Branch(m.Literal(m.BOOL, span, True), body),))
