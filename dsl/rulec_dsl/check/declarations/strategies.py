"""Strategies, and the built-in choices that their lines are about."""

from __future__ import annotations

from typing import TypeAlias

from rulec_dsl import model as m
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing import clauses, expressions, functions, narrowing
from rulec_dsl.check.typing.context import Context, Scope, Signature, sentence_of
from rulec_dsl.check.typing.types import UNKNOWN, is_unknown, item_of, join
from rulec_dsl.diagnostics import Related
from rulec_dsl.syntax import nodes as n

_Choice: TypeAlias = m.Choose | m.ChooseMany | m.Pay
# By their moves' first word, and then by the name that they bind.
_Choices: TypeAlias = dict[str, dict[str, list[_Choice]]]
_HOW = {
    "choose": "For `p chooses victim in players`, write `choose(victim)`.",
    "pay": "For `p pays 3 from source in …`, write `pay(amount, source)`.",
}


def by_name(survey: Survey) -> _Choices:
    named: _Choices = {"choose": {}, "pay": {}}
    for one in survey.of(m.Choose):
        named["choose"].setdefault(one.binder.local.name, []).append(one)
    for several in survey.of(m.ChooseMany):
        named["choose"].setdefault(several.local.name, []).append(several)
    for payment in survey.of(m.Pay):
        named["pay"].setdefault(payment.sources.local.name, []).append(payment)
    return named


def check_all(survey: Survey, bot: n.Name | None, ctx: Context) -> dict[str, m.Strategy]:
    strategies: dict[str, m.Strategy] = {}
    choices = by_name(survey)
    for node in ctx.program.of(n.Strategy):
        name, scope, sentence = node.name, Scope(ctx), sentence_of(node.sentence)
        me = scope.provide("me", m.PLAYER, node.span)
        lines = tuple(filter(None, (_line(line, choices, scope.child()) for line in node.lines)))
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


def _line(node: n.Preference, choices: _Choices, scope: Scope) -> m.Preference | None:
    ctx, subject, choice = scope.ctx, node.subject, None
    name = subject.name.text
    own = ctx.signatures.get(name)
    if (own and own.role == "action") or name not in (*choices, "accept", "skip"):
        found = ctx.signature(subject.name, "action")
    elif name in choices:
        found = _built_in(subject, choices[name], ctx)
        choice = subject.parameters[-1].text if found else None
    else:
        found = Signature("action", name, subject.span, (), ())
    locals = clauses.named_parameters(subject, found, scope)
    guard = expressions.guard(node.condition, scope)
    keys = tuple(functions.sort_key(key, scope) for key in node.keys)
    return m.Preference(node.avoid, name, choice, locals, guard, keys, node.span) if found else None


def _built_in(
    subject: n.Subject, choices: dict[str, list[_Choice]], ctx: Context
) -> Signature | None:
    word, program = subject.name.text, ctx.program
    amount = (m.Local("amount", m.INT, subject.span),) if word == "pay" else ()
    if len(subject.parameters) != len(amount) + 1:
        if not program.may_declare(word):
            message = f"`{word}` needs the name that the choice binds."
            ctx.report.error("wrong-arguments", message, subject.span, _HOW[word])
        return None
    name = subject.parameters[-1]
    if name.text not in choices:
        # A syntax error may hide the choice, and a variant may add it or take it out.
        if not program.broken_kinds and name.text not in program.spare_words | ctx.idle_choices:
            message = f"No {'payment' if amount else 'choice'} in the game binds `{name.text}`."
            ctx.unknown("unknown-choice", message, name, choices, _HOW[word])
        return None
    chosen = m.Local(name.text, _common_type(name, choices[name.text], ctx), subject.span)
    return Signature("action", word, subject.span, (*amount, chosen), ())


def _item(choice: _Choice, ctx: Context) -> m.Type:
    if isinstance(choice, m.ChooseMany):
        return item_of(choice.local.type) or UNKNOWN
    binder = choice.sources if isinstance(choice, m.Pay) else choice.binder
    known = narrowing.facts(binder.condition, True, ctx)
    return narrowing.as_held(binder.local, known.get(binder.local, binder.local.type))


def _common_type(name: n.Name, choices: list[_Choice], ctx: Context) -> m.Type:
    first, *rest = choices
    type = _item(first, ctx)
    for other in rest:
        both = join(type, _item(other, ctx))
        if both is None and not is_unknown(type):
            ctx.report.error(
                "wrong-type",
                f"The choices called `{name.text}` are not among the same sort of thing.",
                name.span,
                "Rename one of them.",
                *(
                    Related(f"Here it is {ctx.describe(_item(one, ctx))}.", one.span)
                    for one in (first, other)
                ),
            )
        type = both or UNKNOWN
    return type
