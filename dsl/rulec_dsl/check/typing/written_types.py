"""Types, parameters and constants as declarations write them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.typing import expressions
from rulec_dsl.check.typing.context import Context, Scope
from rulec_dsl.check.typing.types import NAMED, UNKNOWN, is_unknown, maybe, present
from rulec_dsl.syntax import nodes as n

_OTHER_WORDS = {
    **dict.fromkeys(("number", "integer", "num"), "int"),
    **dict.fromkeys(("boolean", "truth", "flag"), "bool"),
    **dict.fromkeys(("string", "str"), "text"),
    "pile": "pile of Card",
    "name": "name of Card",
}


def resolve(node: n.Type, ctx: Context) -> m.Type:
    match node:
        case n.RangeType(low=low, high=high):
            return m.IntType(low, high) if check_range(node, ctx) else m.INT
        case n.NamedType(names=(name,)):
            return _named(name, ctx)
        case n.NamedType():
            kinds = n.NamedType(node.span, tuple(one for one in node.names if one.text != "Player"))
            cards = _kinds(kinds, "Only kinds of card and `Player` can be joined with `or`", ctx)
            if kinds == node or not isinstance(cards, m.CardType):
                return cards
            return m.TargetType(cards.kinds) if kinds.names else m.PLAYER
        case n.NameType():
            cards = _kinds(node.item, "Only cards have names", ctx)
            return m.NameType(cards.kinds) if isinstance(cards, m.CardType) else UNKNOWN
        case n.PileType():
            cards = _kinds(node.item, "A pile holds only cards", ctx)
            return m.PileType(cards.kinds) if isinstance(cards, m.CardType) else UNKNOWN
        case n.ListType():
            item = resolve(node.item, ctx)
            return UNKNOWN if item is UNKNOWN else m.ListType(item)
        case n.MaybeType():
            return maybe(resolve(node.item, ctx))
    assert_never(node)


def check_range(node: n.RangeType, ctx: Context) -> bool:
    if node.low is None or node.high is None or node.low <= node.high:
        return True
    mended = f"{node.high} to {node.low}"
    message = f"The range `{node.low} to {node.high}` holds no number."
    ctx.report.error("empty-range", message, node.span, f"Write `{mended}`.", replacement=mended)
    return False


def _named(name: n.Name, ctx: Context) -> m.Type:
    text = name.text
    if text in NAMED:
        return NAMED[text]
    if text == "Card":
        return ctx.any_card if ctx.kinds or not ctx.program.may_have("card") else UNKNOWN
    if text in ctx.enums:
        ctx.symbols.refer("enum", text, name.span)
        return m.EnumType(text)
    if text in ctx.kinds:
        ctx.symbols.refer("kind", text, name.span)
        return m.CardType(frozenset({text}))
    if text == "Space":
        return m.SPACE
    message = f"There is no type called `{text}`."
    word = _OTHER_WORDS.get(text.lower())
    if word and not ctx.program.may_declare(text) and not ctx.report.suggest(text, ctx.kinds):
        ctx.report.error("unknown-type", message, name.span, f"Write `{word}`.", replacement=word)
    else:
        help = f"Declare a kind of card with `card {text}`, or a set of names with `enum {text}:`."
        enums = (one.name for one in ctx.enums.values() if one.first is None)
        known = [*ctx.kinds, *enums, *NAMED, "Card", "Space"]
        ctx.unknown("unknown-type", message, name, known, help)
    return UNKNOWN


def _kinds(node: n.NamedType, rule: str, ctx: Context) -> m.Type:
    kinds: set[str] = set()
    known = True
    for name in node.names:
        type = _named(name, ctx)
        if isinstance(type, m.CardType):
            kinds |= type.kinds
            continue
        known = False
        if type is not UNKNOWN:
            message = f"{rule}, and `{name.text}` is not a kind of card."
            ctx.report.error("wrong-type", message, name.span, "For other things, use `list of`.")
    return m.CardType(frozenset(kinds)) if known else UNKNOWN


def parameters(nodes: Sequence[n.Parameter | n.Binder], ctx: Context) -> tuple[m.Local, ...]:
    """The locals of the parameters that have a type. All are checked for number and names."""
    seen: dict[str, n.Name] = {}
    for node in nodes:
        first = seen.setdefault(node.name.text, node.name)
        if first is not node.name and first.text != "_":
            ctx.report.duplicate(first.text, node.name.span, "a parameter", first.span)
    if len(nodes) > limits.PARAMETERS:
        ctx.report.error(
            "too-many-parameters",
            f"There may be at most {limits.PARAMETERS} parameters.",
            nodes[limits.PARAMETERS].span,
            "Keep some in fields, or make the choice in several steps.",
        )
    return tuple(
        m.Local(node.name.text, resolve(node.type, ctx), node.name.span)
        for node in nodes
        if isinstance(node, n.Parameter)
    )


def starting_value(type: m.Type) -> m.Constant:
    match type:
        case m.IntType(low, high):
            return min(max(0, low or 0), high) if high is not None else max(0, low or 0)
        case m.BoolType():
            return False
        case m.EnumType() | m.PlayerType():
            return 0
        case m.TextType():
            return ""
        case m.ListType() | m.PileType():
            return ()
    return None


def constant(node: n.Expression, type: m.Type, ctx: Context) -> m.Constant:
    """A value that is written out. After an error it is the type's starting value."""
    if is_unknown(type):
        return None
    if _is_written_out(node, type, ctx):
        checked = expressions.expect(node, Scope(ctx), type)
        if is_unknown(checked.type):
            return starting_value(type)
        if _is_constant(checked):
            return _fold(checked)
    ctx.report.error(
        "not-constant",
        f"{excerpt(node.span)} must be written out here, such as `3`, `true` or an enum's member.",
        node.span,
        "To work a field's first value out, `set` it at the start of `phase main`.",
    )
    return starting_value(type)


def _is_written_out(node: n.Expression, type: m.Type, ctx: Context) -> bool:
    match node:
        case n.ListOf():
            item = type.item if isinstance(type, m.ListType) else type
            return all(_is_written_out(one, item, ctx) for one in node.items)
        case n.Name(text=text):
            wants_name = isinstance(present(type), m.EnumType | m.BoolType)
            return wants_name or text in ctx.members or text in ctx.enums
        case n.Attribute(holder=n.Name(text=text)):
            return text in ctx.enums or ctx.program.may_declare(text)
        case n.Negate():
            return isinstance(node.operand, n.Number)
    return isinstance(node, n.Number | n.Truth | n.Text | n.Nothing | n.Seat)


def _is_constant(expression: m.Expr) -> bool:
    if isinstance(expression, m.ListOf):
        return all(map(_is_constant, expression.items))
    return isinstance(expression, m.Literal)


def _fold(expression: m.Expr) -> m.Constant:
    if isinstance(expression, m.ListOf):
        return tuple(map(_fold, expression.items))
    assert isinstance(expression, m.Literal)
    return expression.value
