"""Makes an expression fit the place where it stands, or says why it cannot."""

from __future__ import annotations

from attrs import evolve

from rulec_dsl import model as m
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.typing import types
from rulec_dsl.check.typing.context import Context, poison
from rulec_dsl.check.typing.narrowing import widest
from rulec_dsl.check.typing.types import UNKNOWN, fits, item_of, present
from rulec_dsl.model.walking import kinds_in
from rulec_dsl.words import listed_names as in_words
from rulec_dsl.words import quote

_CONVERTED = (m.PileType, m.ListType, m.PlayerType)


def as_name(expression: m.Expr) -> m.Expr | None:
    """`card.name` is text, unless a name is wanted."""
    if isinstance(expression, m.Builtin) and expression.name == "name":
        return evolve(expression, type=m.NameType(kinds_in(expression.arguments[0].type)))
    return None


def listed(expression: m.Expr) -> m.Expr:
    """A pile as the list of its cards. Anything else stays as it is."""
    if isinstance(expression.type, m.PileType):
        cards = m.ListType(m.CardType(expression.type.kinds))
        return m.Contents(cards, expression.span, expression)
    return expression


def as_list(expression: m.Expr, ctx: Context) -> tuple[m.Expr, m.Type]:
    """A list or a pile as a list, and the type of its items."""
    item = item_of(expression.type)
    if item is None:
        help = ""
        if isinstance(expression.type, m.IntType):
            help = f"For the numbers up to it, write `1 to {expression.span.text}`."
        return mismatch(expression, "a list or a pile", ctx, help), UNKNOWN
    return listed(expression), item


def convert(expression: m.Expr, want: m.Type) -> m.Expr | None:
    have, span = expression.type, expression.span
    if isinstance(want, m.MaybeType) and fits(widest(expression).type, want):
        return widest(expression)
    if fits(have, want):
        return expression
    target = present(want)
    if isinstance(target, m.TargetType) and present(have) == m.PLAYER:
        either: m.Type = m.TargetType(frozenset())
        either = either if have == m.PLAYER else m.MaybeType(either)
        return m.Builtin(either, span, "target", (expression,)) if fits(either, want) else None
    if isinstance(target, m.NameType) and (name := as_name(expression)):
        return name if fits(name.type, want) else None
    if not isinstance(target, m.ListType):
        return None
    if isinstance(have, m.PileType):
        return convert(listed(expression), target)
    if isinstance(have, m.CardType | m.PlayerType) and fits(have, target.item):
        return m.ListOf(m.ListType(have), span, (expression,))
    if isinstance(have, m.ListType) and isinstance(have.item, _CONVERTED):
        local = m.Local("item", have.item, span)
        if item := convert(m.LocalRead(have.item, span, local), target.item):
            binder = m.Binder(local, expression)
            return m.Comprehension(m.ListType(item.type), span, item, (binder,))
    return None


def coerce(expression: m.Expr, want: m.Type, ctx: Context) -> m.Expr:
    converted = convert(expression, want)
    if converted is None and ctx.by_hand:
        converted = convert(_assumed(expression, want), want)
    if converted is None:
        if types.is_unknown(want):
            return poison(expression.span)
        return mismatch(expression, ctx.describe(want), ctx, _advice(expression, want, ctx), want)
    _check_range(converted, present(want), ctx)
    return converted


def _assumed(expression: m.Expr, want: m.Type) -> m.Expr:
    """Taken to be there, and of the kinds that are wanted."""
    have = present(expression.type)
    if isinstance(have, m.CardType) and (kinds := have.kinds & kinds_in(want)):
        have = m.CardType(kinds)
    return m.Present(have, expression.span, expression)


def _check_range(expression: m.Expr, want: m.Type, ctx: Context) -> None:
    match expression, want:
        case m.Literal(value=int(number)), m.IntType() if not types.in_range(number, want):
            ctx.report.error(
                "out-of-range",
                f"{number} is outside the range `{types.write(want)}`.",
                expression.span,
                "Use a number in the range, or widen the range where it is declared.",
            )
        case m.ListOf(items=items), m.ListType(item):
            for one in items:
                _check_range(one, item, ctx)


def mismatch(
    expression: m.Expr, wanted: str, ctx: Context, help: str = "", want: m.Type | None = None
) -> m.Expr:
    """Reports that something else is needed here."""
    have, span = expression.type, expression.span
    if types.is_unknown(have):
        return poison(span)
    if (
        isinstance(have, m.MaybeType)
        and want != m.BOOL
        and (not want or _fits_if_there(have, want))
    ):
        return absent(expression, ctx)
    message = f"{excerpt(span)} is {ctx.describe(have)}, but {wanted} is needed here."
    if want == m.BOOL:
        message = f"{excerpt(span)} is {ctx.describe(have)}, but a test is needed here."
    ctx.report.error("wrong-type", message, span, help)
    return poison(span)


def _fits_if_there(have: m.MaybeType, want: m.Type) -> bool:
    return fits(have.item, want) or fits(m.ListType(have.item), want)


def absent(expression: m.Expr, ctx: Context) -> m.Expr:
    text = expression.span.text
    ctx.report.error(
        "maybe-nothing",
        f"{excerpt(expression.span)} may be `nothing` here.",
        expression.span,
        f"Test `{text} is not nothing` first, or give a fallback with `otherwise`.",
    )
    return poison(expression.span)


def _advice(expression: m.Expr, want: m.Type, ctx: Context) -> str:
    text = expression.span.text if len(expression.span.text) <= 50 else "…"
    match expression.type, present(want):
        case m.IntType(), m.BoolType():
            return f"Compare it with something: `{text} > 0`."
        case m.MaybeType(), m.BoolType():
            return f"Write `{text} is not nothing`."
        case m.ListType(m.BoolType()), m.BoolType():
            return "Put it in `any(…)` or `all(…)`."
        case m.ListType() | m.PileType(), m.BoolType():
            return f"Write `{text} is not empty`."
        case m.BoolType(), m.IntType():
            return f"Write `if {text} then 1 else 0`."
        case m.ListType(m.IntType()), m.IntType():
            return "`sum(…)` adds a list up, and `count(…)` gives its length."
        case m.ListType() | m.PileType(), m.IntType():
            return f"For how many there are, write `count({text})`."
        case m.ListType() | m.PileType(), m.CardType() | m.PlayerType():
            return "Take one with `first(…)`, or go through them with `for`."
        case m.ListType(m.PileType()), m.PileType():
            return f"Name one of the row: `{text}[1]`."
        case m.SpaceType() | m.MaybeType(m.CardType()), m.PileType():
            return "To put a card on a grid, write `to GRID at SPACE`."
        case m.CardType(), m.SpaceType():
            return f"It lies at `{text}.place`. All of a grid's spaces are `spaces(GRID)`."
        case m.ListType(), m.PileType():
            return "A list only names cards. A pile is a field where they lie."
        case m.IntType(), m.PlayerType():
            return "A seat is written `player 1`, or `players[n]`."
        case m.PlayerType(), m.IntType():
            return f"The seat's number is `{text}.number`."
        case m.TargetType(), m.PlayerType() | m.ListType(m.PlayerType()):
            return f"Test `{text} is Player` first."
        case m.TargetType(some), m.CardType(kinds) | m.ListType(m.CardType(kinds)) if some & kinds:
            return f"Test `{text} is {min(some & kinds)}` first."
        case m.CardType(), m.NameType():
            return f"For one as it is printed, write `{text}.name`."
        case m.TextType(), m.NameType(kinds):
            return f"Declare it as `{types.write(m.NameType(kinds), ctx.every_kind)}`."
        case m.NameType(), m.CardType() | m.ListType(m.CardType()):
            return f"A name is no card. Make one with `create {text} in PILE as card`."
        case m.CardType(some), m.CardType(kinds) if some & kinds:
            return f"Test `{text} is {min(some & kinds)}` first."
        case m.TextType(), m.EnumType() if isinstance(expression, m.Literal):
            return "Write an enum's member without quotes."
        case m.TextType(), m.IntType() | m.BoolType() if isinstance(expression, m.Literal):
            return "Write numbers and truths without quotes."
        case m.CardType(kinds), m.IntType():
            fields = ctx.fields[min(kinds)].values() if kinds else ()
            numbers = [
                f"{text}.{field.name}"
                for field in fields
                if isinstance(field.type, m.IntType)
                and all(field.name in ctx.fields[k] for k in kinds)
            ]
            return f"Say which of its numbers: {in_words(numbers, 'or')}." if numbers else ""
        case m.PlayerType(), m.CardType() | m.ListType(m.CardType()):
            return "Name one of the player's piles after a dot."
        case m.TextType(), m.CardType() | m.ListType(m.CardType()) if isinstance(
            expression, m.Literal
        ):
            name = quote(str(expression.value))
            return f"To find a card by its name, write `first(c in PILE where c is {name})`."
    return ""


def unite(expressions: list[m.Expr], what: str, ctx: Context) -> tuple[list[m.Expr], m.Type]:
    """The expressions as one type. `what` says why they must agree: "The items of a list"."""
    type = expressions[0].type
    for other in expressions[1:]:
        both = types.join(type, other.type)
        if both is None and not types.is_unknown(type) and not types.is_unknown(other.type):
            ctx.report.error(
                "wrong-type",
                f"{what} must be alike, but {excerpt(other.span)} is {ctx.describe(other.type)} "
                f"and {excerpt(expressions[0].span)} is {ctx.describe(expressions[0].type)}.",
                other.span,
            )
        type = both or UNKNOWN
    return [coerce(expression, types.unranged(type), ctx) for expression in expressions], type
