"""What a name, a field after a dot, or an index means."""

from __future__ import annotations

from functools import reduce

from rulec_dsl import model as m
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.typing import expressions, functions, unknown_names
from rulec_dsl.check.typing.built_in_names import IN_EXAMPLES, owners_of, properties, type_of
from rulec_dsl.check.typing.by_hand import as_call, value_of
from rulec_dsl.check.typing.context import Context, Member, Scope, poison
from rulec_dsl.check.typing.conversions import absent, as_list, coerce, mismatch
from rulec_dsl.check.typing.types import PLAYERS, UNKNOWN, is_unknown, join, present
from rulec_dsl.diagnostics import Span
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import listed_names


def is_ambiguous(node: n.Expression, scope: Scope) -> bool:
    """Whether the expected type is needed to tell what this means."""
    if isinstance(node, n.ListOf):
        return all(is_ambiguous(item, scope) for item in node.items)
    if isinstance(node, n.Name):
        ctx = scope.ctx
        if scope.find(node.text):
            return False
        return node.text in ctx.members or node.text not in ctx.fields["table"]
    return isinstance(node, n.Text | n.Nothing)


def name(node: n.Name, scope: Scope, hint: m.Type | None) -> m.Expr:
    ctx, text, span = scope.ctx, node.text, node.span
    if local := scope.find(text):
        ctx.symbols.refer_local(local, span)
        return m.LocalRead(local.type, span, local)
    members = ctx.members.get(text, [])
    if members and isinstance(hint, m.EnumType):
        for member in members:
            if member.enum == hint.name:
                return _member(member, node, span, ctx)
    if text not in ctx.enums and (found := _field(["table"], None, node, span, ctx)):
        return _whole(found, ctx)
    if option := ctx.options.get(text):
        ctx.symbols.refer("option", text, span)
        return m.OptionRead(option.type, span, text)
    signature = ctx.signatures.get(text)
    if signature and signature.role == "value" and not (members and signature.parameters):
        return functions.value_call(signature, node, (), span, scope)
    if text == "players":
        return m.Builtin(PLAYERS, span, "players", ())
    if text in ctx.enums:
        ctx.symbols.refer("enum", text, span)
        return _members_of(text, span, ctx)
    if (scope.example and text in IN_EXAMPLES) or (scope.ended and text == "winners"):
        return m.Builtin(IN_EXAMPLES[text], span, text, ())
    if len(members) == 1:
        return _member(members[0], node, span, ctx)
    if members and hint is not UNKNOWN:
        written = [f"{member.enum}.{text}" for member in members]
        message = f"`{text}` is a member of {listed_names(member.enum for member in members)}."
        ctx.report.error("ambiguous-name", message, span, f"Write {listed_names(written, 'or')}.")
    elif not members:
        unknown_names.report_name(node, scope, hint)
    return poison(span)


def _member(member: Member, node: n.Name, span: Span, ctx: Context) -> m.Expr:
    ctx.symbols.refer("member", node.text, node.span, member.enum)
    return m.Literal(m.EnumType(member.enum), span, member.index)


def _members_of(enum: str, span: Span, ctx: Context) -> m.Expr:
    indexes = tuple(range(len(ctx.enums[enum].members)))
    return m.Literal(m.ListType(m.EnumType(enum)), span, indexes)


def _field(
    owners: list[str], holder: m.Expr | None, node: n.Name, span: Span, ctx: Context
) -> m.FieldRead | None:
    """A field that all these owners have. A counter comes without its index."""
    text, index = node.text, None
    if not owners:
        return None
    member = ctx.spread[owners[0]].get(text)
    if member and all(ctx.spread[owner].get(text) == member for owner in owners):
        text, index = member.enum, _member(member, node, node.span, ctx)
    fields = [ctx.fields[owner][text] for owner in owners if text in ctx.fields[owner]]
    if len(fields) < len(owners):
        return None
    if not fields[0].spread:
        for owner in owners:
            ctx.symbols.refer("field", text, node.span, owner)
    type = reduce(lambda a, b: join(a, b) or UNKNOWN, (field.type for field in fields))
    scope: m.Scope = "table" if not holder else "player" if holder.type == m.PLAYER else "card"
    return m.FieldRead(type, span, scope, text, holder, index)


def declaration(read: m.FieldRead, ctx: Context) -> m.Field:
    owner = owners_of(read.holder.type)[0] if read.holder else "table"
    return ctx.fields[owner][read.name]


def _entry(counter: m.FieldRead, index: m.Expr, span: Span) -> m.FieldRead:
    return m.FieldRead(counter.type, span, counter.scope, counter.name, counter.holder, index)


def _whole(read: m.Expr, ctx: Context) -> m.Expr:
    """A counter with no index is the list of its entries."""
    if (
        not isinstance(read, m.FieldRead)
        or read.index
        or not (enum := declaration(read, ctx).index)
    ):
        return read
    local = m.Local("member", m.EnumType(enum), read.span)
    entry = _entry(read, m.LocalRead(local.type, read.span, local), read.span)
    binder = m.Binder(local, _members_of(enum, read.span, ctx))
    return m.Comprehension(m.ListType(read.type), read.span, entry, (binder,))


def counter_in(expression: m.Expr) -> m.FieldRead | None:
    """The counter that `_whole` made this list of, if it did."""
    if isinstance(expression, m.Comprehension) and expression.element.span == expression.span:
        return expression.element if isinstance(expression.element, m.FieldRead) else None
    return None


def attribute(node: n.Attribute, scope: Scope) -> m.Expr:
    ctx, span, text = scope.ctx, node.span, node.name.text
    if isinstance(node.holder, n.Name) and not scope.find(enum := node.holder.text):
        if enum in ctx.enums:
            ctx.symbols.refer("enum", enum, node.holder.span)
            for member in ctx.members.get(text, ()):
                if member.enum == enum:
                    return _member(member, node.name, span, ctx)
            members = ctx.enums[enum].members
            message, help = f"{enum} has no member `{text}`.", f"It has {listed_names(members)}."
            ctx.unknown("unknown-member", message, node.name, members, help)
            return poison(span)
        if enum == "table" and text in ctx.fields["table"]:
            help = f"A table field is read by its name alone: `{text}`."
            ctx.report.error(
                "unknown-name", "There is no `table.` here.", span, help, replacement=text
            )
            return poison(span)
    holder = _holder(node.holder, scope)
    if is_unknown(holder.type):
        return poison(span)
    if isinstance(holder.type, m.NameType):
        return _printed(holder, holder.type, node, ctx)
    holder = _with_field(holder, text, ctx) if ctx.by_hand else holder
    if found := _field(owners_of(holder.type), holder, node.name, span, ctx):
        return _whole(found, ctx)
    if text in properties(holder.type):
        read = m.Builtin(type_of(text, holder.type, ctx), span, text, (holder,))
        # Nearly every card that is asked has one, so a test is allowed and not required.
        is_assumed = text in ("first_owner", "place")
        return m.Present(present(read.type), span, read) if is_assumed else read
    if ctx.by_hand and (value := value_of(holder, text, span, ctx)):
        return value
    unknown_names.report_field(holder, node.name, ctx)
    return poison(span)


def _with_field(holder: m.Expr, name: str, ctx: Context) -> m.Expr:
    """A card, taken to be of the kinds that have the field."""
    kinds = holder.type.kinds if isinstance(holder.type, m.CardType) else frozenset()
    having = frozenset(one for one in kinds if name in ctx.fields[one] or name in ctx.spread[one])
    return (
        m.Present(m.CardType(having), holder.span, holder) if having and having < kinds else holder
    )


def _printed(row: m.Expr, type: m.NameType, node: n.Attribute, ctx: Context) -> m.Expr:
    """A name has the fields that its row prints."""
    span, card = node.span, m.Literal(m.CardType(type.kinds), row.span, None)
    found = _field(sorted(type.kinds), card, node.name, span, ctx)
    if found is None and node.name.text not in properties(card.type):
        unknown_names.report_field(card, node.name, ctx)
    elif not found or isinstance(found.type, m.PileType) or _whole(found, ctx) is not found:
        message = f"{excerpt(row.span)} is only a name, so it has no `{node.name.text}`."
        help = "A name has the fields that its row prints, one number or word each."
        ctx.report.error("unknown-field", message, node.name.span, help)
    else:
        return m.Printed(found.type, span, row, found.name, found.index)
    return poison(span)


def _holder(node: n.Expression, scope: Scope) -> m.Expr:
    holder = expressions.infer(node, scope, scope.ctx.any_card)
    if isinstance(holder.type, m.MaybeType) and not is_unknown(holder.type):
        if scope.ctx.by_hand:
            return m.Present(holder.type.item, holder.span, holder)
        return absent(holder, scope.ctx)
    return holder


def index(node: n.Index, scope: Scope) -> m.Expr:
    ctx, span = scope.ctx, node.span
    if ctx.by_hand and (call := as_call(node, ctx)):
        return functions.value_call(ctx.signatures[call[0].text], *call, span, scope)
    holder = _holder(node.holder, scope)
    if counter := counter_in(holder):
        assert counter.index
        return _entry(counter, _key(node.index, counter.index.type, scope), span)
    owners = owners_of(holder.type)
    if isinstance(node.holder, n.Name) and isinstance(holder, m.Literal):
        owners = ["table"] if node.holder.text in ctx.fields["table"] else []
    if owners:
        return _spread_entry(node, holder, owners, scope)
    items, item = as_list(holder, ctx)
    position = expressions.infer(node.index, scope, UNKNOWN if item is UNKNOWN else m.INT)
    if item is UNKNOWN:
        return poison(span)
    if position.type == m.SPACE and isinstance(holder.type, m.PileType):
        return m.Builtin(m.MaybeType(item), span, "card_at", (as_grid(holder, ctx), position))
    position = coerce(position, m.INT, ctx)
    if isinstance(position, m.Literal) and isinstance(position.value, int) and position.value < 1:
        help = "The first item is `xs[1]`, and the last is `last(xs)`."
        ctx.report.error("out-of-range", "Positions count from 1.", position.span, help)
    return m.Builtin(item, span, "item", (items, position))


def _key(node: n.Expression, type: m.Type, scope: Scope) -> m.Expr:
    """Which entry of a counter, or which pile of a row."""
    enum = scope.ctx.enums[type.name] if isinstance(type, m.EnumType) else None
    if enum is None or enum.first is None:
        return expressions.expect(node, scope, type)
    number = expressions.expect(node, scope, m.IntType(enum.first, int(enum.members[-1])))
    if isinstance(number, m.Literal) and isinstance(number.value, int):
        return m.Literal(type, node.span, number.value - enum.first)
    return m.Builtin(type, node.span, "entry", (number,))


def is_grid(pile: m.Expr, ctx: Context) -> bool:
    return isinstance(pile, m.FieldRead) and declaration(pile, ctx).grid is not None


def as_grid(pile: m.Expr, ctx: Context) -> m.Expr:
    """A pile that is not named outright is tested when the game runs."""
    is_named = isinstance(pile, m.FieldRead)
    if not isinstance(pile.type, m.PileType) or (is_named and not is_grid(pile, ctx)):
        return mismatch(pile, "a grid", ctx, "Declare one like `land: grid of Tile`.")
    return pile


def _spread_entry(node: n.Index, holder: m.Expr, owners: list[str], scope: Scope) -> m.Expr:
    """`p[r]`, or `Resource[r]` for the table's own `each Resource`."""
    ctx = scope.ctx
    enums = list(dict.fromkeys(one.enum for one in ctx.spread[owners[0]].values()))
    key = expressions.infer(node.index, scope, m.EnumType(enums[0]) if enums else None)
    type = present(key.type)
    if isinstance(type, m.EnumType):
        whose = None if owners == ["table"] else holder
        counter = _field(owners, whose, n.Name(node.span, type.name), node.span, ctx)
        if counter and declaration(counter, ctx).spread:
            return _entry(counter, coerce(key, type, ctx), node.span)
    if not is_unknown(type) and not any(map(ctx.program.may_have, ("card", "player", "enum"))):
        ctx.report.error(
            "unknown-field",
            f"{excerpt(holder.span)} has no field for {ctx.describe(type)}.",
            key.span,
            "`x[member]` reads a field that is declared with `each`, as in `each Resource: int`.",
        )
    return poison(node.span)
