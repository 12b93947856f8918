"""Statements that move, make and change cards."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.typing import names
from rulec_dsl.check.typing.built_in_names import owners_of
from rulec_dsl.check.typing.context import Context, Scope, Signature, poison
from rulec_dsl.check.typing.conversions import coerce, mismatch
from rulec_dsl.check.typing.expressions import arguments, bind, expect, infer
from rulec_dsl.check.typing.types import UNKNOWN, item_of
from rulec_dsl.diagnostics import Related
from rulec_dsl.model.walking import free_locals, kinds_in
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import listed_names

_TREATMENTS = {"flip": m.Flip, "reset": m.Reset, "remove": m.Remove}
_SAY_WHO = "Say who may look: add `, face down seen by owner` or `by nobody` to the pile."


def pile_in(node: n.Expression, scope: Scope) -> m.Expr:
    pile = infer(node, scope)
    if isinstance(pile.type, m.PileType):
        return pile
    if isinstance(pile.type, m.ListType | m.SpaceType | m.MaybeType):
        return coerce(pile, m.PileType(scope.ctx.every_kind), scope.ctx)
    help = ""
    if isinstance(pile.type, m.PlayerType | m.CardType):
        fields = (f for owner in owners_of(pile.type) for f in scope.ctx.fields[owner].values())
        piles = {
            f"{pile.span.text}.{f.name}": None for f in fields if isinstance(f.type, m.PileType)
        }
        help = f"Name a pile: {listed_names(piles, 'or')}." if piles else ""
    return mismatch(pile, "a pile", scope.ctx, help, m.PileType(scope.ctx.every_kind))


def _check_fit(cards: m.Expr, pile: m.Expr, ctx: Context) -> None:
    card = item_of(cards.type) or cards.type
    if not isinstance(card, m.CardType) or not isinstance(pile.type, m.PileType):
        return
    if not card.kinds & pile.type.kinds:
        declared = [names.declaration(pile, ctx)] if isinstance(pile, m.FieldRead) else []
        ctx.report.error(
            "wrong-pile",
            f"{excerpt(pile.span)} is {ctx.describe(pile.type)}, "
            f"so it cannot take {ctx.describe(card)}.",
            pile.span,
            "Use another pile, or add the kind to this pile's type.",
            *(Related("The pile is declared here.", field.span) for field in declared),
        )


def move(node: n.Move, scope: Scope) -> m.Stmt:
    ctx, inner = scope.ctx, scope.child()
    binders = [bind(binder, inner) for binder in node.binders]
    for extra in node.binders[1:]:
        help = "Put the `move` inside a `for` block."
        ctx.report.error("misplaced", "A `move` takes only one `for`.", extra.span, help)
    cards = infer(node.cards, inner, ctx.any_card if ctx.by_hand else None)
    if not isinstance(item_of(cards.type) or cards.type, m.CardType):
        if isinstance(cards.type, m.IntType):
            help = "To take a number of cards from the top, write `draw 2 from PILE to PILE`."
            cards = mismatch(cards, "a card, a list of cards or a pile", ctx, help)
        else:
            cards = coerce(cards, m.ListType(ctx.any_card), ctx)
    if isinstance(node.target, n.Logic) and node.target.operator == "and":
        help = (
            "Write a `move` for each. To swap two hands, write "
            "`move p.hand to (if p == a then b else a).hand for p in [a, b]`."
        )
        ctx.report.error("wrong-type", "A `move` goes to one place.", node.target.span, help)
        target: m.Expr = poison(node.target.span)
    elif node.where in ("before", "after"):
        target = expect(node.target, inner, ctx.any_card)
    else:
        target = pile_in(node.target, inner)
        _check_fit(cards, target, ctx)
    facing = facing_in(node.facing, target, ctx)
    each, space = binders[0] if binders else None, space_in(node.space, target, inner)
    is_fixed = each and kinds_in(cards.type) and not _reads(each.local, cards)
    if each and is_fixed and _reads(each.local, target, space):
        ctx.report.warn(
            "same-cards",
            f"{excerpt(cards.span)} is worked out once, so the same cards go to every place.",
            cards.span,
            "To deal them out, write `draw 1 from PILE to …`, or put the `move` in a `for` block.",
        )
    return m.Move(node.span, cards, node.where, target, each, facing, space)


def _reads(local: m.Local, *code: m.Expr | None) -> bool:
    return local in free_locals(*code)


def draw(node: n.Draw, scope: Scope) -> m.Stmt:
    count = expect(node.count, scope, m.INT)
    source, target = pile_in(node.source, scope), pile_in(node.target, scope)
    _check_fit(source, target, scope.ctx)
    facing, space = facing_in(node.facing, target, scope.ctx), space_in(node.space, target, scope)
    return m.Draw(node.span, count, source, target, facing, space)


def facing_in(node: n.Facing | None, pile: m.Expr, ctx: Context) -> m.Facing | None:
    if node and node.side == "down" and isinstance(pile, m.FieldRead):
        field = names.declaration(pile, ctx)
        if isinstance(field.type, m.PileType) and not _hides(field):
            message = (
                f"Everybody sees the cards in {excerpt(pile.span)}, so none can lie face down."
            )
            declared = Related("The pile is declared here.", field.span)
            ctx.report.error("no-face-down", message, node.span, _SAY_WHO, declared)
    return node.side if node else None


def space_in(node: n.Expression | None, pile: m.Expr, scope: Scope) -> m.Expr | None:
    if node:
        names.as_grid(pile, scope.ctx)
        return expect(node, scope, m.SPACE)
    if names.is_grid(pile, scope.ctx):
        message = f"{excerpt(pile.span)} is a grid, so a card needs a space on it."
        help = "Add `at` and a space, such as `at space(1, 1)`."
        scope.ctx.report.error("needs-space", message, pile.span, help)
    return None


def _hides(pile: m.Field) -> bool:
    return pile.face_down is not None or pile.seen_by != "all"


def _cards(node: n.Expression, scope: Scope) -> m.Expr:
    return expect(node, scope, m.ListType(scope.ctx.any_card))


def turn(node: n.Turn, scope: Scope) -> m.Stmt:
    ctx, cards = scope.ctx, _cards(node.cards, scope)
    kinds = kinds_in(cards.type)
    fields = (field for own in ctx.fields.values() for field in own.values())
    hidden = {kind for field in fields if _hides(field) for kind in kinds_in(field.type)}
    if isinstance(cards, m.Contents):
        facing_in(node.facing, cards.pile, ctx)
    elif node.facing.side == "down" and kinds and not kinds & hidden:
        message = "No pile lets such a card lie face down."
        ctx.report.error("no-face-down", message, node.facing.span, _SAY_WHO)
    return m.Turn(node.span, cards, node.facing.side)


def _pattern(node: n.Expression, is_copy: bool, scope: Scope) -> tuple[m.Expr, frozenset[str]]:
    """What a card is made after, and the kinds that it may be."""
    ctx = scope.ctx
    name = m.NameType(ctx.every_kind)
    what = infer(node, scope, name)
    if isinstance(what.type, m.CardType) and not is_copy:
        text = what.span.text
        help = f"Write `a copy of {text}` for one as it is now, or `{text}.name` for a new one."
        what = mismatch(what, "a card's name", ctx, help)
    elif not isinstance(what.type, m.NameType):
        what = coerce(what, ctx.any_card if is_copy else name, ctx)
    return what, what.type.kinds if isinstance(what.type, m.NameType) else kinds_in(what.type)


def create(node: n.Create, scope: Scope) -> m.Stmt:
    what, kinds = _pattern(node.what, node.is_copy, scope)
    pile, type = pile_in(node.pile, scope), m.CardType(kinds) if kinds else UNKNOWN
    _check_fit(m.Literal(type, what.span, None), pile, scope.ctx)
    if kinds & kinds_in(pile.type):
        type = m.CardType(kinds & kinds_in(pile.type))
    space = space_in(node.space, pile, scope)
    local = scope.bind(node.name, type) if node.name else m.Local("_", type, node.span)
    return m.Create(node.span, what, pile, facing_in(node.facing, pile, scope.ctx), local, space)


def transform(node: n.Transform, scope: Scope) -> m.Stmt:
    ctx, cards = scope.ctx, _cards(node.cards, scope)
    what, kinds = _pattern(node.what, node.is_copy, scope)
    if kinds and (own := kinds_in(cards.type)) and not own & kinds:
        was, other = (ctx.describe(m.CardType(one)) for one in (own, kinds))
        message = f"A card keeps its kind, so {was} cannot become {other}."
        help = "Make the two rows one kind, or `remove` the card and `create` the other."
        ctx.report.error("wrong-type", message, what.span, help)
    return m.Transform(node.span, cards, what, node.keeps_changes)


def treat(node: n.Treat, scope: Scope) -> m.Stmt:
    ctx, cards = scope.ctx, infer(node.cards, scope, m.ListType(scope.ctx.any_card))
    if node.how == "reset" and isinstance(cards.type, m.IntType):
        cards = mismatch(cards, "a card", ctx, f"Write `set {cards.span.text} to 0`.")
    cards = coerce(cards, m.ListType(ctx.any_card), ctx)
    fields = (field for kind in kinds_in(cards.type) for field in ctx.fields[kind].values())
    if node.how == "flip" and kinds_in(cards.type) and not any(f.is_other_side for f in fields):
        kind = min(kinds_in(cards.type))
        help = (
            f"Give the kind a field such as `back: maybe name of {kind}, other side`. "
            f"To hide or show a card, write `turn {cards.span.text} face down` or `face up`."
        )
        ctx.report.error("one-sided", "Only a card with two sides can flip.", node.span, help)
    return _TREATMENTS[node.how](node.span, cards)


def grant(node: n.Grant, scope: Scope) -> m.Grant | None:
    """Without its duration. There is none if a variant has dropped the ability."""
    cards, use = _cards(node.cards, scope), node.ability
    if use is None:
        return m.Grant(node.span, cards, False, None, (), only_printed=node.only_printed)
    name, declared = use.name.text, scope.ctx.ability(use.name)
    if declared is None:
        return None
    takes = Signature("value", name, scope.ctx.rules[name].span, declared, declared)
    given = arguments(use.arguments, takes, use.span, scope) if node.gains else ()
    return m.Grant(node.span, cards, node.gains, name, given)
