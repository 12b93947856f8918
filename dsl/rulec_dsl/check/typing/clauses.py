"""The clauses of rules, card rules, abilities and `until`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, TypeAlias, assert_never

from rulec_dsl import model as m
from rulec_dsl.check.report import call_text
from rulec_dsl.check.typing import expressions, statements
from rulec_dsl.check.typing.context import Context, Scope, Signature
from rulec_dsl.check.typing.looking_back import looking_back
from rulec_dsl.check.typing.types import UNKNOWN, is_unknown
from rulec_dsl.diagnostics import Related
from rulec_dsl.model.walking import walk
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import counted

Home: TypeAlias = Literal["game", "card", "until"]
_Operation: TypeAlias = Literal["set", "increase", "decrease", "multiply", "at_least", "at_most"]
_OPERATIONS: dict[str, _Operation] = {
    "is": "set",
    "increases": "increase",
    "decreases": "decrease",
    "multiplied": "multiply",
    "at least": "at_least",
    "at most": "at_most",
}


def check_all(nodes: Sequence[n.Clause], scope: Scope, home: Home) -> tuple[m.Clause, ...]:
    checked = [_clause(node, scope.child()) for node in nodes if _belongs(node, home, scope.ctx)]
    labels: dict[str, n.Name] = {}
    for node in nodes:
        if isinstance(node, n.Effect) and node.label:
            first = labels.setdefault(node.label.text, node.label)
            if first is not node.label:
                scope.ctx.report.duplicate(first.text, node.label.span, "an effect", first.span)
    return tuple(clause for clause in checked if clause)


def _belongs(node: n.Clause, home: Home, ctx: Context) -> bool:
    if isinstance(node, n.Effect) and home != "card":
        message = "An `effect` can only stand directly in a card's rule or an ability."
        help = "A rule of the game acts with `when` or `before`."
    elif isinstance(node, n.AllowedOnce) and home != "game":
        message = "`is allowed once per` can only stand in a `rule` of the game."
        help = "On a card, write `effect once per turn:`, or use a `once per turn:` block."
    elif isinstance(node, n.DecksRequire) and home != "game":
        message = "`decks require` can only stand in a `rule` of the game."
        help = "Decks are checked before any card is in play."
    else:
        return True
    ctx.report.error("misplaced", message, node.span, help)
    return False


def _clause(node: n.Clause, scope: Scope) -> m.Clause | None:
    ctx, span = scope.ctx, node.span
    match node:
        case n.Requires(subject=subject):
            locals = parameters(subject, ctx.signature(subject.name, "action"), scope)
            guard = expressions.guard(node.condition, scope)
            condition = expressions.test(node.test, scope)
            return m.Requirement(span, subject.name.text, locals, guard, condition, node.if_able)
        case n.Reaction(subject=subject):
            event = ctx.signature(subject.name, "event", "action", "phase")
            locals = parameters(subject, event, scope)
            guard = expressions.guard(node.condition, scope)
            body = statements.body(node.body, scope)
            reaction = m.Reaction(span, subject.name.text, locals, guard, node.moment, body)
            if event and event.looks_back and node.moment == "when":
                return looking_back(reaction, scope.find("this"))
            return reaction
        case n.Change():
            return _change(node, scope)
        case n.AllowedOnce(subject=subject):
            parameters(subject, ctx.signature(subject.name, "action"), scope)
            return m.OncePer(span, subject.name.text, statements.phase_name(node.phase, ctx))
        case n.Effect():
            guard = expressions.guard(node.condition, scope)
            once_per = statements.phase_name(node.once_per, ctx) if node.once_per else None
            label = node.label.text if node.label else None
            body = statements.body(node.body, scope)
            return m.Effect(span, label, guard, once_per, body, node.for_owner)
        case n.DecksRequire():
            return _decks_require(node, scope)
    assert_never(node)


def parameters(subject: n.Subject, found: Signature | None, scope: Scope) -> tuple[m.Local, ...]:
    """Binds the names in a clause's brackets, after `me` if it is about an action."""
    if found is None or found.role == "action":
        me = scope.provide("me", m.PLAYER, subject.span)
        return (me, *named_parameters(subject, found, scope))
    return named_parameters(subject, found, scope)


def named_parameters(
    subject: n.Subject, found: Signature | None, scope: Scope
) -> tuple[m.Local, ...]:
    ctx, written = scope.ctx, subject.parameters
    declared = found.parameters if found else ()
    if found and len(written) == len(declared):
        seen: dict[str, n.Name] = {}
        for name in written:
            first = seen.setdefault(name.text, name)
            if first is not name and name.text != "_":
                ctx.report.duplicate(name.text, name.span, "a parameter", first.span)
            check_not_provided(name, scope)
        pairs = zip(written, declared, strict=True)
        return tuple(scope.bind(name, local.type) for name, local in pairs)
    if found and written:
        help = f"Write `{call_text(found.name, [local.name for local in declared])}`."
        if found.role == "action":
            help += " The player who acts is `me`."
        ctx.report.error(
            "wrong-arguments",
            f"`{found.name}` has {counted(len(declared), 'parameter', zero='no')}, "
            f"but {len(written)} {'is' if len(written) == 1 else 'are'} named here.",
            subject.span,
            help,
            Related("It is declared here.", found.span),
        )
    if not written:
        scope.unnamed = found
    elif found:
        for local in declared:
            scope.provide(local.name, UNKNOWN, subject.span)
    for name in written:
        scope.bind(name, UNKNOWN)
    return tuple(m.Local("_", local.type, subject.span) for local in declared)


def check_not_provided(name: n.Name, scope: Scope) -> None:
    """`when moved(this)` looks like a test, but would only hide the card."""
    if name.text in ("me", "this", "owner") and scope.find(name.text):
        scope.ctx.report.error(
            "reserved-name",
            f"`{name.text}` already has a meaning here, so a parameter cannot take that name.",
            name.span,
            f"Give the parameter another name, and compare them: `if x == {name.text}`.",
        )


def _change(node: n.Change, scope: Scope) -> m.Clause | None:
    ctx, name, operation = scope.ctx, node.subject.name, _OPERATIONS[node.how]
    found = ctx.signatures.get(name.text)
    if found and found.role == "action" and not _owners(node.subject, ctx):
        message = f"`{name.text}` is an action, and only a value can be set or changed."
        help = f"Say when it is allowed: `{node.subject.span.text} requires TEST`."
        ctx.report.error("wrong-role", message, name.span, help)
        return None
    if not (found and found.role == "value") and (owners := _owners(node.subject, ctx)):
        return _bound(node, owners, scope)
    value = ctx.signature(name, "value")
    locals = parameters(node.subject, value, scope)
    guard = expressions.guard(node.condition, scope)
    type = value.result if value else UNKNOWN
    if operation != "set":
        if not isinstance(type, m.IntType) and not is_unknown(type):
            ctx.report.error(
                "wrong-type",
                f"`{name.text}` is {ctx.describe(type)}, and only a number can change like this.",
                name.span,
                f"Set it instead: `{node.subject.span.text} is …`.",
            )
        type = m.INT if isinstance(type, m.IntType) else UNKNOWN
    amount = expressions.expect(node.value, scope, type)
    return m.Change(node.span, name.text, locals, guard, operation, amount) if value else None


def _owners(subject: n.Subject, ctx: Context) -> list[str]:
    """Who has a field of this name: the table, the players, or some kinds of card."""
    text = subject.name.text
    owners = [own for own in ctx.fields if text in ctx.fields[own] or text in ctx.spread[own]]
    for first in ("player", "table") if subject.parameters else ("table", "player"):
        if first in owners and not (first == "table" and subject.parameters and len(owners) > 1):
            return [first]
    return [owner for owner in owners if owner != "table"]


def _bound(node: n.Change, owners: list[str], scope: Scope) -> m.Clause | None:
    ctx, name, operation = scope.ctx, node.subject.name, _OPERATIONS[node.how]
    field = ctx.fields[owners[0]].get(name.text)
    if operation != "at_least" and operation != "at_most":
        ctx.report.error(
            "cannot-change",
            f"`{name.text}` is a field, so a clause can only bound it.",
            name.span,
            "Change it with `set` or `increase` in a `when`, or make it a `value`.",
        )
        return None
    if field is None or field.index or not isinstance(field.type, m.IntType):
        if field is None or not is_unknown(field.type):
            message = (
                f"Only a field that holds one number can be bounded, and `{name.text}` is not."
            )
            help = "Restrict the actions that change it with `requires`."
            ctx.report.error("wrong-type", message, name.span, help)
        return None
    for owner in owners:
        ctx.symbols.refer("field", name.text, name.span, owner)
    holders: tuple[m.Local, ...] = ()
    where: m.Scope = "table"
    if owners == ["player"]:
        where, holders = "player", (m.Local("p", m.PLAYER, field.span),)
    elif owners != ["table"]:
        where, holders = "card", (m.Local("card", m.CardType(frozenset(owners)), field.span),)
    found = Signature("value", name.text, field.span, holders, holders)
    locals = named_parameters(node.subject, found, scope)
    guard = expressions.guard(node.condition, scope)
    amount = expressions.expect(node.value, scope, m.INT)
    return m.Bound(node.span, name.text, locals, guard, where, operation, amount)


def _decks_require(node: n.DecksRequire, scope: Scope) -> m.Clause | None:
    ctx = scope.ctx
    if not ctx.program.of(n.Decks):
        if not ctx.program.may_have("decks"):
            help = "Add a `decks:` block that says where each section of a deck list starts."
            ctx.report.error("no-decks", "This game has no deck lists.", node.span, help)
        return None
    cards = m.ListType(ctx.any_card)
    sections = tuple(scope.provide(name, cards, node.span) for name in ctx.sections)
    each = expressions.bind(node.binder, scope) if node.binder else None
    guard = expressions.guard(node.condition, scope)
    condition = expressions.test(node.test, scope)
    if guard:
        exempt = m.Not(m.BOOL, guard.span, guard)
        condition = m.Logic(m.BOOL, condition.span, "or", (exempt, condition))
    for read in walk(each, condition):
        if isinstance(read, m.LocalRead) and read.local in sections:
            ctx.symbols.refer("section", read.local.name, read.span)
    return m.DeckRequirement(node.span, sections, each, condition)
