"""Statements that ask a player, or chance."""

from __future__ import annotations

from typing import assert_never

from rulec_dsl import model as m
from rulec_dsl.check.typing import expressions, statements
from rulec_dsl.check.typing.context import Context, Scope
from rulec_dsl.check.typing.types import (
    NO_ITEM,
    PLAYERS,
    UNKNOWN,
    is_choosable,
    is_unknown,
    item_of,
)
from rulec_dsl.diagnostics import Related, Span
from rulec_dsl.syntax import nodes as n


def choice(
    node: n.Acts | n.Secretly | n.Choose | n.MayChoose | n.May | n.Pay | n.Chance, scope: Scope
) -> m.Stmt:
    span = node.span
    if isinstance(node, n.Chance):
        binder = chosen(node.binder, scope)
        _check_is_single(binder.local.type, node.binder.source.span, scope.ctx)
        return m.Chance(span, binder)
    if isinstance(node, n.Secretly):
        check_not_nested(span, scope)
        players = expressions.expect(node.players, scope, PLAYERS)
        kind = m.Claim if isinstance(node, n.Claim) else m.Secretly
        for use in node.offers if kind is m.Claim else ():
            if use.name.text == "skip":
                message = "A claim offers `skip` by itself, so the two could not be told apart."
                scope.ctx.report.error("duplicate-offer", message, use.span, "Leave it out.")
        asked = _prompt(node.sentence, "me", m.PLAYER, scope)
        return kind(span, players, _offers((), node.offers, scope), *asked)
    player = expressions.expect(node.player, scope, m.PLAYER)
    match node:
        case n.Acts():
            prompt = expressions.template(node.sentence, scope) if node.sentence else None
            return m.Acts(span, player, _offers(node.until, node.offers, scope), prompt)
        case n.Choose():
            return _choose(node, player, scope)
        case n.MayChoose():
            prompt = expressions.template(node.prompt, scope) if node.prompt else None
            inner = scope.child()
            binder = chosen(node.binder, inner)
            body = statements.block(node.body, inner)
            otherwise = statements.block(node.otherwise, scope)
            return m.Choose(span, player, binder, node.looks, prompt, True, body, otherwise)
        case n.May():
            question = expressions.template(node.prompt, scope)
            body = statements.block(node.body, scope)
            return m.May(span, player, question, body, statements.block(node.otherwise, scope))
        case n.Pay():
            total, inner = expressions.expect(node.amount, scope, m.INT), scope.child()
            sources = chosen(node.binder, inner)
            capacity = expressions.expect(node.available, inner, m.INT)
            amount = inner.bind(node.name, m.INT)
            body = statements.block(node.body, inner)
            asked = _prompt(node.sentence, "due", m.INT, scope)
            return m.Pay(span, player, total, sources, capacity, amount, body, *asked)
    assert_never(node)


def _prompt(
    node: n.Template | None, name: str, type: m.Type, scope: Scope
) -> tuple[m.Template | None, m.Local | None]:
    """One that has a name of its own to read."""
    if node is None:
        return None, None
    inner = scope.child()
    local = inner.provide(name, type, node.span)
    return expressions.template(node, inner), local


def chosen(node: n.Binder, scope: Scope) -> m.Binder:
    """A binder whose items become moves."""
    binder = expressions.bind(node, scope)
    _check_choosable(binder.local.type, node.source.span, scope.ctx)
    match binder.source:
        case m.Comprehension(element=m.FieldRead(scope="card", type=m.PileType())):
            message = "A move cannot name a pile that lies on a card."
            scope.ctx.report.error("cannot-choose", message, node.source.span, "Choose the card.")
    return binder


def _check_choosable(item: m.Type, span: Span, ctx: Context) -> None:
    if not is_choosable(item) and not is_unknown(item):
        what = "an empty list" if item is NO_ITEM else ctx.describe(m.ListType(item))
        help = (
            "A choice is among numbers, truths, members, players, cards, effects, piles or spaces. "
        )
        if item == m.TEXT:
            help += "For words, declare an `enum`. A list of cards' names will do too."
        elif isinstance(item, m.MaybeType):
            help += "Leave out `nothing` first: `(x in xs where x is not nothing)`."
        else:
            help += "A move can hold a list of cards, but no other list."
        ctx.report.error("cannot-choose", f"Nobody can choose from {what}.", span, help)


def _check_is_single(item: m.Type, span: Span, ctx: Context) -> None:
    if isinstance(item, m.ListType) and is_choosable(item):
        help = "Choose its position: `n in 1 to count(xs)`, and read `xs[n]`."
        ctx.report.error("cannot-choose", "Here each item must be a single thing.", span, help)


def _choose(node: n.Choose, player: m.Expr, scope: Scope) -> m.Stmt:
    prompt = expressions.template(node.prompt, scope) if node.prompt else None
    if node.count is None:
        return m.Choose(node.span, player, chosen(node.binder, scope), node.looks, prompt)
    if node.binder.secret:
        message = "Only a single pick can be `secret`."
        help = "Hidden cards stay hidden without it. For anything else, choose one at a time."
        scope.ctx.report.error("misplaced", message, node.binder.name.span, help)
    count = expressions.expect(node.count, scope, m.INT)
    source = expressions.selection(node.binder, scope, node.binder.span)
    _check_choosable(item_of(source.type) or UNKNOWN, node.binder.source.span, scope.ctx)
    _check_is_single(item_of(source.type) or UNKNOWN, node.binder.source.span, scope.ctx)
    least = expressions.expect(node.least, scope, m.INT) if node.least else None
    local = scope.bind(node.binder.name, source.type)
    exactly = node.amount == "exactly"
    return m.ChooseMany(node.span, player, local, source, count, exactly, node.looks, prompt, least)


def _offers(until: tuple[n.Use, ...], rest: tuple[n.Use, ...], scope: Scope) -> tuple[m.Offer, ...]:
    ctx = scope.ctx
    offers: dict[str, tuple[n.Use, m.Offer]] = {}
    for final, use in [*((not until, use) for use in rest), *((True, use) for use in until)]:
        name = use.name.text
        action = ctx.signature(use.name, "action")
        offer = m.Offer(name, expressions.arguments(use.arguments, action, use.span, scope), final)
        # Naming an action both after `until` and in the list has one meaning.
        if name in offers and (offers[name][1].final == final or offers[name][0] != use):
            ctx.report.error(
                "duplicate-offer",
                f"`{name}` is offered twice, so its moves could not be told apart.",
                use.span,
                "Offer it once.",
                Related("It is also offered here.", offers[name][0].span),
            )
        offers[name] = use, offer
    return tuple(offer for _, offer in offers.values())


def check_not_nested(span: Span, scope: Scope) -> None:
    if scope.at_once:
        scope.ctx.report.error(
            "nested-simultaneous",
            "Simultaneous play cannot start inside `at once`.",
            span,
            "Move it after the block, when all players are done.",
            Related("The players are already acting at once here.", scope.at_once),
        )
