"""Strategies, and the built-in choices that their lines are about."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rulec_dsl import model as m
from rulec_dsl.check import clauses, expressions, functions, narrowing
from rulec_dsl.check.context import Context, Scope, Signature, sentence_of
from rulec_dsl.check.types import UNKNOWN, is_unknown, item_of, join
from rulec_dsl.diagnostics import Related
from rulec_dsl.syntax import nodes as n

Choices = dict[str, list[m.Choose | m.ChooseMany]]


def by_name(statements: Iterable[m.Choose | m.ChooseMany]) -> Choices:
    named: Choices = defaultdict(list)
    for choice in statements:
        local = choice.binder.local if isinstance(choice, m.Choose) else choice.local
        named[local.name].append(choice)
    return dict(named)


def check_all(
    choices: Choices, payments: list[m.Pay], bot: n.Name | None, ctx: Context
) -> dict[str, m.Strategy]:
    strategies: dict[str, m.Strategy] = {}
    for node in ctx.program.of(n.Strategy):
        name, scope, sentence = node.name, Scope(ctx), sentence_of(node.sentence)
        me = scope.provide("me", m.PLAYER, node.span)
        every = (_line(line, choices, payments, scope.child()) for line in node.lines)
        lines = tuple(line for line in every if not any(map(_is_unknown, line.parameters)))
        if first := strategies.get(name.text):
            ctx.report.duplicate(name.text, name.span, "a strategy", first.span)
        else:
            strategies[name.text] = m.Strategy(name.text, me, lines, sentence, name.span)
            ctx.symbols.define("strategy", name.text, name.span, sentence=sentence)
    if bot and bot.text in strategies:
        ctx.symbols.refer("strategy", bot.text, bot.span)
    elif bot:
        message = f"There is no strategy called `{bot.text}`."
        help = f"Declare it with `strategy {bot.text}:`."
        ctx.unknown("unknown-strategy", message, bot, strategies, help)
    return strategies


def _is_unknown(local: m.Local) -> bool:
    return is_unknown(local.type)


def _line(
    node: n.Preference, choices: Choices, payments: list[m.Pay], scope: Scope
) -> m.Preference:
    ctx, subject, choice = scope.ctx, node.subject, None
    name = subject.name.text
    own = ctx.signatures.get(name)
    found: Signature | None
    if (own and own.role == "action") or name not in ("choose", "pay", "accept", "skip"):
        found = ctx.signature(subject.name, "action")
    elif name == "pay":
        found = _payment(subject, payments, ctx)
    elif name != "choose":
        found = Signature("action", name, subject.span, (), ())
    elif len(subject.parameters) == 1:
        choice = subject.parameters[0].text
        local = m.Local(choice, _chosen_type(subject.parameters[0], choices, ctx), subject.span)
        found = Signature("action", name, subject.span, (local,), ())
    else:
        found, help = None, "For `p chooses victim in players`, write `choose(victim)`."
        message = "`choose` needs the one name that the choice binds."
        ctx.report.error("wrong-arguments", message, subject.span, help)
    locals = clauses.named_parameters(subject, found, scope)
    guard = expressions.guard(node.condition, scope)
    keys = tuple(functions.sort_key(key, scope) for key in node.keys)
    return m.Preference(node.avoid, name, choice, locals, guard, keys, node.span)


def _payment(subject: n.Subject, payments: list[m.Pay], ctx: Context) -> Signature | None:
    if not payments:
        if not ctx.program.broken_kinds and not ctx.program.applied:
            ctx.signature(subject.name, "action")
        return None
    source = _common_type("payments", subject.name, payments, ctx)
    locals = m.Local("source", source, subject.span), m.Local("amount", m.INT, subject.span)
    return Signature("action", "pay", payments[0].span, locals, ())


def _item(choice: m.Choose | m.ChooseMany | m.Pay, ctx: Context) -> m.Type:
    if isinstance(choice, m.ChooseMany):
        return item_of(choice.local.type) or UNKNOWN
    binder = choice.sources if isinstance(choice, m.Pay) else choice.binder
    return narrowing.facts(binder.condition, True, ctx).get(binder.local, binder.local.type)


def _chosen_type(name: n.Name, choices: Choices, ctx: Context) -> m.Type:
    if name.text not in choices:
        # A syntax error may hide the choice, and a variant may have taken it out.
        if not ctx.program.broken_kinds and not ctx.program.applied:
            message = f"No choice in the game is called `{name.text}`."
            help = "For `p chooses victim in players`, write `choose(victim)`."
            ctx.unknown("unknown-choice", message, name, choices, help)
        return UNKNOWN
    return _common_type(f"choices called `{name.text}`", name, choices[name.text], ctx)


def _common_type(
    what: str, name: n.Name, choices: Sequence[m.Choose | m.ChooseMany | m.Pay], ctx: Context
) -> m.Type:
    first, *rest = choices
    type = _item(first, ctx)
    for other in rest:
        both = join(type, _item(other, ctx))
        if both is None and not is_unknown(type):
            ctx.report.error(
                "wrong-type",
                f"The {what} are not among the same sort of thing.",
                name.span,
                "One line cannot rank them all.",
                *(
                    Related(f"Here it is {ctx.describe(_item(one, ctx))}.", one.span)
                    for one in (first, other)
                ),
            )
        type = both or UNKNOWN
    return type
