"""`==`, `<`, `in` and `is`."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.typing import expressions, names
from rulec_dsl.check.typing.built_in_names import owners_of
from rulec_dsl.check.typing.context import Context, Scope, poison
from rulec_dsl.check.typing.conversions import as_list, coerce, convert, listed, mismatch
from rulec_dsl.check.typing.narrowing import widest
from rulec_dsl.check.typing.types import (
    EMPTY_LIST,
    UNKNOWN,
    fits,
    is_ordered,
    is_unknown,
    item_of,
    join,
    present,
    unranged,
)
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.walking import innermost
from rulec_dsl.syntax import nodes as n

_TESTED_OTHERWISE = {
    "token": ".token",
    "player": " is Player",
    "face_up": " is face up",
    "face_down": " is face down",
}


def compare(node: n.Compare, scope: Scope) -> m.Expr:
    ctx, span, operator = scope.ctx, node.span, node.operator
    if operator == "in" or operator == "not in":
        item, items = item_and_list(node.left, node.right, scope)
        found = m.Binary(m.BOOL, span, "in", item, items)
        return found if operator == "in" else m.Not(m.BOOL, span, found)
    if _compares_kind(node, scope):
        return m.IsKind(m.BOOL, span, poison(span), frozenset())
    left, right = expressions.alike((node.left, node.right), scope, None)
    if operator in ("==", "!=") and _are_places(left, right, scope):
        same = m.Binary(m.BOOL, span, "in", left, m.ListOf(m.ListType(right.type), span, (right,)))
        return same if operator == "==" else m.Not(m.BOOL, span, same)
    if operator in ("==", "!="):
        left, right = listed(widest(left)), listed(widest(right))
        if both := _comparable(left, right, right.type, scope):
            left, right = (coerce(side, unranged(both), ctx) for side in (left, right))
        _check_card_name(left, node.right, scope)
        _check_card_name(right, node.left, scope)
    else:
        want = present(left.type) if isinstance(present(left.type), m.EnumType) else m.INT
        if isinstance(left.type, m.ListType) and is_ordered(left.type):
            want = unranged(left.type) if isinstance(right.type, m.ListType) else want
        if not is_unknown(left.type) and not is_unknown(right.type):
            left = coerce(left, want, ctx)
            if left.type is not UNKNOWN:
                right = coerce(right, want, ctx)
    return m.Binary(m.BOOL, span, operator, left, right)


def _are_places(left: m.Expr, right: m.Expr, scope: Scope) -> bool:
    """Two piles that are named outright compare their cards. Others ask which they are."""

    def is_named(side: m.Expr) -> bool:
        if isinstance(side, m.LocalRead) and scope.lets:
            return side.local in scope.lets.declared
        return isinstance(side, m.FieldRead) and not side.index

    are_piles = isinstance(left.type, m.PileType) and isinstance(right.type, m.PileType)
    return are_piles and not (is_named(left) and is_named(right))


def _compares_kind(node: n.Compare, scope: Scope) -> bool:
    """Reports `card.kind == Land`."""
    ctx, card, kind = scope.ctx, node.left, node.right
    if not isinstance(kind, n.Name) or kind.text not in ctx.kinds or node.operator[0] in "<>":
        return False
    is_field = isinstance(card, n.Attribute) and card.name.text in ("kind", "type")
    if not is_field or kind.text in ctx.members or scope.find(kind.text):
        return False
    assert isinstance(card, n.Attribute)
    mended = f"{card.holder.span.text} is {'not ' * (node.operator == '!=')}{kind.text}"
    message = "A card's kind is tested with `is`."
    ctx.report.error("wrong-type", message, node.span, f"Write `{mended}`.", replacement=mended)
    return True


def item_and_list(item: n.Expression, items: n.Expression, scope: Scope) -> tuple[m.Expr, m.Expr]:
    """Something that is looked for in a list, and the list."""
    if names.is_ambiguous(items, scope) and not names.is_ambiguous(item, scope):
        one = expressions.infer(item, scope)
        many, _ = as_list(expressions.infer(items, scope, m.ListType(one.type)), scope.ctx)
    else:
        many, _ = as_list(expressions.infer(items, scope), scope.ctx)
        one = expressions.infer(item, scope, item_of(many.type))
    if isinstance(either := present(widest(one).type), m.TargetType):
        many = convert(many, m.ListType(either)) or many
    one = _sought(one, many, scope)
    if isinstance(items, n.ListOf):
        for name in items.items:
            _check_card_name(one, name, scope)
    return one, many


def item_in(item: n.Expression, many: m.Expr, scope: Scope) -> m.Expr:
    return _sought(expressions.infer(item, scope, item_of(many.type)), many, scope)


def _sought(one: m.Expr, many: m.Expr, scope: Scope) -> m.Expr:
    one, type = widest(one), item_of(many.type) or UNKNOWN
    if isinstance(present(type), m.ListType):
        one = listed(one)
    both = _comparable(one, many, type, scope)
    if both and isinstance(present(both), m.TargetType) and fits(type, both):
        return coerce(one, both, scope.ctx)
    if both and not is_unknown(both) and not (fits(type, both) and fits(one.type, both)):
        return mismatch(one, scope.ctx.describe(type), scope.ctx)
    return one


def _comparable(left: m.Expr, right: m.Expr, type: m.Type, scope: Scope) -> m.Type | None:
    """The type that `left` shares with `right`, or with its items, which are of `type`."""
    ctx = scope.ctx
    both = join(left.type, type)
    is_either = (isinstance(innermost(one), m.TargetType) for one in (left.type, type))
    if isinstance(innermost(both), m.TargetType) and not any(is_either):
        both = None
    if both or is_unknown(left.type) or is_unknown(type):
        return both
    help = ""
    sides = {present(left.type).__class__, present(type).__class__}
    if sides == {m.CardType, m.TextType} and type is not right.type and left.type == m.TEXT:
        help = f"Write `any(c is {left.span.text} for c in {right.span.text})`."
    elif sides == {m.CardType, m.TextType}:
        help = 'To test which card it is, write `card is "Name"`, or compare `card.name`.'
    elif sides == {m.EnumType, m.TextType}:
        help = "Write an enum's member without quotes."
    elif sides == {m.PlayerType, m.IntType}:
        help = "A seat is written `player 1`, and its number is `p.number`."
    elif sides == {m.BoolType, m.IntType}:
        help = "A truth is `true` or `false`, and is a test by itself."
    elif sides == {m.ListType, m.IntType}:
        help = "For how many there are, write `count(…)`."
    elif m.ListType in sides and type is right.type:
        help = "Compare a list with a list, `[x]`, or look for an item with `x in xs`."
    ctx.report.error(
        "wrong-type",
        f"{excerpt(left.span)} is {ctx.describe(left.type)} and {excerpt(right.span)} is "
        f"{ctx.describe(right.type)}, so they cannot be compared.",
        right.span,
        help,
    )
    return None


def _check_card_name(name: m.Expr, other: n.Expression, scope: Scope) -> None:
    if isinstance(name, m.Builtin) and name.name == "name" and isinstance(other, n.Text):
        scope.ctx.face(other)


def _is_effect(effect: m.Expr, name: n.Name, span: Span, ctx: Context) -> m.Expr:
    if name.text in ctx.effect_names:
        ctx.symbols.refer("ability", name.text, name.span)
    elif not ctx.program.broken_kinds and name.text not in ctx.program.spare_words:
        message = f"There is no effect called `{name.text}`."
        help = "Name an effect's label, or an ability that has an effect."
        ctx.unknown("unknown-effect", message, name, ctx.effect_names, help)
    return m.IsNamed(m.BOOL, span, effect, name.text)


def has(node: n.Has, scope: Scope) -> m.Expr:
    ctx = scope.ctx
    card = expressions.infer(node.card, scope, ctx.any_card)
    if card.type == m.PLAYER or item_of(card.type):
        help = "Write `card in p.hand`, or `any(c is Land for c in p.hand)`."
        return mismatch(card, "a card", ctx, f"`has` tests a card for an ability. {help}")
    card = coerce(card, ctx.any_card, ctx)
    ctx.ability(node.ability)
    return m.Has(m.BOOL, node.span, card, node.ability.text)


def is_test(node: n.Is, scope: Scope) -> m.Expr:
    found = _is(node, scope)
    return m.Not(m.BOOL, node.span, found) if node.negated else found


def _is(node: n.Is, scope: Scope) -> m.Expr:
    ctx, span, what = scope.ctx, node.span, node.what
    subject = expressions.infer(node.subject, scope, ctx.any_card)
    if isinstance(what, n.Empty):
        if isinstance(subject.type, m.MaybeType) and not isinstance(subject.type.item, m.ListType):
            help = "To test whether it is there, write `is nothing`."
            return mismatch(subject, "a list or a pile", ctx, help, EMPTY_LIST)
        return m.Builtin(m.BOOL, span, "empty", (as_list(subject, ctx)[0],))
    if isinstance(what, n.Facing):
        is_up = m.Builtin(m.BOOL, span, "face_up", (coerce(subject, ctx.any_card, ctx),))
        return is_up if what.side == "up" else m.Not(m.BOOL, span, is_up)
    subject = widest(subject)
    if isinstance(what, n.Nothing):
        own = subject.local.type if isinstance(subject, m.LocalRead) else subject.type
        if not isinstance(own, m.MaybeType | m.NothingType):
            help = "Only a `maybe` can be `nothing`. For a list or a pile, write `is empty`."
            mismatch(subject, "something that may be `nothing`", ctx, help)
        return m.Binary(m.BOOL, span, "==", subject, m.Literal(m.NOTHING, what.span, None))
    type = present(subject.type)
    if isinstance(what, n.Name) and (
        type == m.EFFECT or (type is UNKNOWN and what.text in ctx.effect_names)
    ):
        return _is_effect(subject, what, span, ctx)
    if type == m.EFFECT:
        help = f"Test its card: `{subject.span.text}.card is {what.span.text}`."
        return mismatch(subject, "a card", ctx, help, ctx.any_card)
    if isinstance(type, m.TargetType) and isinstance(what, n.Name) and what.text == "Player":
        return m.Builtin(m.BOOL, span, "is_player", (subject,))
    if isinstance(type, m.NameType) and isinstance(what, n.Text):
        return m.Binary(m.BOOL, span, "==", subject, expressions.infer(what, scope, type))
    if not isinstance(type, m.CardType | m.TargetType) and type is not UNKNOWN:
        sign = "!=" if node.negated else "=="
        mended = f"{subject.span.text} {sign} {what.span.text}"
        if isinstance(what, n.Name) and what.text in ("even", "odd"):
            mended = f"{subject.span.text} mod 2 {sign} {int(what.text == 'odd')}"
        message = f"`is` tests a card, but {excerpt(subject.span)} is {ctx.describe(type)}."
        ctx.report.error("wrong-type", message, span, f"Write `{mended}`.", replacement=mended)
        return poison(span)
    if isinstance(what, n.Text):
        face = ctx.face(what)
        if face is None:
            return _unknown_test(subject, span)
        _warn_if_impossible(subject, frozenset({face.kind}), node, scope)
        return m.IsNamed(m.BOOL, span, subject, face.name)
    if what.text == "Card":
        return m.IsKind(m.BOOL, span, subject, ctx.every_kind)
    if what.text in ctx.kinds:
        ctx.symbols.refer("kind", what.text, what.span)
        _warn_if_impossible(subject, frozenset({what.text}), node, scope)
        return m.IsKind(m.BOOL, span, subject, frozenset({what.text}))
    help = "After `is` comes a kind of card, a card's name in quotes, `empty` or `nothing`."
    if what.text in ctx.faces:
        help = f'A card\'s name stands in quotes: `"{what.text}"`.'
    elif field := _field_with_member(type, what.text, ctx):
        help = f"Write `{subject.span.text}.{field} {'!=' if node.negated else '=='} {what.text}`."
    elif (local := scope.find(what.text)) and isinstance(local.type, m.NameType):
        help = f"Write `{subject.span.text}.name {'!=' if node.negated else '=='} {what.text}`."
    elif what.text in ctx.abilities:
        help = f"Write `{subject.span.text} has {what.text}`."
    elif what.text in _TESTED_OTHERWISE and what.text not in ctx.members:
        help = f"Write `{subject.span.text}{_TESTED_OTHERWISE[what.text]}`."
    elif what.text in ctx.members or scope.find(what.text):
        help = "To compare two things, write `==`."
    message = f"There is no kind of card called `{what.text}`."
    ctx.unknown("unknown-kind", message, what, [*ctx.kinds, "empty", "nothing"], help)
    return _unknown_test(subject, span)


def _field_with_member(card: m.Type, member: str, ctx: Context) -> str | None:
    enums = [m.EnumType(found.enum) for found in ctx.members.get(member, ())]
    fields = (field for kind in owners_of(card) for field in ctx.fields[kind].values())
    return next((field.name for field in fields if present(field.type) in enums), None)


def _unknown_test(card: m.Expr, span: Span) -> m.Expr:
    """A test of unknown meaning. It makes the card unknown, so that its fields pass."""
    return m.IsKind(UNKNOWN, span, card, frozenset())


def _warn_if_impossible(card: m.Expr, kinds: frozenset[str], node: n.Is, scope: Scope) -> None:
    type = present(card.type)
    # An ability's `this` has only the kinds of today's rows.
    if isinstance(card, m.LocalRead) and card.local.name == "this":
        return
    if isinstance(type, m.CardType) and not type.kinds & kinds:
        scope.ctx.report.warn(
            "fixed-test",
            f"{excerpt(card.span)} is {scope.ctx.describe(type)}, "
            f"so it is never {node.what.span.text}.",
            node.span,
            "Check the name, and which pile the card comes from.",
        )
