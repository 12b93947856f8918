"""Values, charts, phases, actions, events and invariants."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from attrs import Factory, define

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.check.declarations import charts, state
from rulec_dsl.check.typing import choices, clauses, expressions, statements, written_types
from rulec_dsl.check.typing.context import Context, Role, Scope, Signature, sentence_of
from rulec_dsl.check.typing.narrowing import narrowed_type
from rulec_dsl.check.typing.types import article, is_unknown
from rulec_dsl.syntax import nodes as n

_Node: TypeAlias = n.Value | n.Chart | n.Phase | n.Action | n.Event
_ROLES: dict[type, Role] = {
    n.Value: "value",
    n.Chart: "value",
    n.Phase: "phase",
    n.Action: "action",
    n.Event: "event",
}


@define
class Definitions:
    """Checked in three steps: what each takes, what each action chooses, and then their bodies."""

    ctx: Context
    values: dict[str, m.Value] = Factory(dict)
    phases: dict[str, m.Phase] = Factory(dict)
    actions: dict[str, m.Action] = Factory(dict)
    events: dict[str, m.Event] = Factory(dict)
    _declared: list[tuple[_Node, Signature]] = Factory(list)
    _heads: dict[str, tuple[Scope, m.Local, tuple[m.Binder, ...]]] = Factory(dict)

    def declare(self) -> None:
        ctx = self.ctx
        for node in ctx.program.declarations:
            if not isinstance(node, n.Value | n.Chart | n.Phase | n.Action | n.Event):
                continue
            name, role = node.name, _ROLES[type(node)]
            locals = written_types.parameters(node.parameters, ctx)
            signature = Signature(role, name.text, name.span, locals, locals)
            if isinstance(node, n.Value | n.Chart):
                signature.result = written_types.resolve(node.type, ctx)
            elif node.reactions and node.reactions.looking_back:
                signature.looks_back = _may_look_back(node, node.reactions.looking_back, ctx)
            if first := ctx.signatures.get(name.text):
                help = ctx.program.advice_on_duplicate(node) if role != "event" else ""
                ctx.report.duplicate(name.text, name.span, article(first.role), first.span, help)
                ctx.program.broken_names.add(name.text)
            elif role == "value" and not locals and not state.is_free_global(name, ctx):
                ctx.program.broken_names.add(name.text)
            else:
                ctx.signatures[name.text] = signature
                self._declared.append((node, signature))

    def check_action_heads(self) -> None:
        for node, signature in self._declared:
            if isinstance(node, n.Action):
                self._action_head(node, signature)
            result = signature.result if signature.role == "value" else None
            self.ctx.symbols.define(
                signature.role,
                signature.name,
                signature.span,
                result,
                sentence_of(node.sentence),
                parameters=signature.parameters,
            )

    def _action_head(self, node: n.Action, signature: Signature) -> None:
        scope = Scope(self.ctx)
        me = scope.provide("me", m.PLAYER, node.span)
        given, binders = iter(signature.given), list[m.Binder]()
        for parameter in node.parameters:
            clauses.check_not_provided(parameter.name, scope)
            if isinstance(parameter, n.Binder):
                binders.append(choices.chosen(parameter, scope))
                continue
            scope.admit(next(given))
            if binders:
                message = "A parameter with a type must come before those that are chosen."
                self.ctx.report.error("misplaced", message, parameter.span, "Move it to the front.")
        signature.parameters = tuple(
            m.Local(local.name, narrowed_type(local, scope), local.span)
            for local in (*signature.parameters, *(binder.local for binder in binders))
        )
        self._heads[signature.name] = scope, me, tuple(binders)

    def check_bodies(self) -> None:
        for node, signature in self._declared:
            name, locals, sentence = (
                signature.name,
                signature.parameters,
                sentence_of(node.sentence),
            )
            if isinstance(node, n.Action):
                scope, me, chosen = self._heads[name]
                body = statements.body(node.body, scope)
                given, heard = signature.given, _reactions(node.reactions, signature, scope)
                self.actions[name] = m.Action(
                    name, me, given, chosen, body, sentence, signature.span, heard
                )
                continue
            scope = Scope(self.ctx)
            for local in locals:
                scope.admit(local)
            if isinstance(node, n.Event):
                heard = _reactions(node.reactions, signature, scope)
                self.events[name] = m.Event(name, locals, sentence, signature.span, heard)
            elif isinstance(node, n.Phase):
                body = statements.body(node.body, scope)
                heard = _reactions(node.reactions, signature, scope)
                self.phases[name] = m.Phase(name, locals, body, sentence, signature.span, heard)
            else:
                self.values[name] = _value(node, signature, scope)
        _check_main(self.ctx)


def _may_look_back(node: _Node, words: n.LookingBack, ctx: Context) -> bool:
    if not isinstance(node, n.Event):
        help = "Declare an event that does, and `announce` it around what happens here."
        ctx.report.error("misplaced", "Only an `event` can look back.", words.span, help)
    return isinstance(node, n.Event)


def _reactions(node: n.Reactions | None, signature: Signature, scope: Scope) -> m.Reactions:
    if node is None:
        return m.Reactions()
    first = None
    if node.first:
        wanted = m.ListType(scope.ctx.any_card) if node.first.is_of_cards else m.PLAYER
        first = expressions.expect(node.first.order, scope, wanted)
        if node.first.is_of_cards and node.owners_choose:
            message, help = (
                "The order is given, so owners cannot choose it.",
                "Keep one of the two.",
            )
            scope.ctx.report.error("misplaced", message, node.owners_choose.span, help)
    return m.Reactions(signature.looks_back, first, node.owners_choose is not None)


def _value(node: n.Value | n.Chart, signature: Signature, scope: Scope) -> m.Value:
    if isinstance(node, n.Chart):
        base = charts.chart(node, signature, scope)
    else:
        lets = []
        for let in node.lets:
            value = expressions.infer(let.value, scope)
            lets.append((scope.bind(let.name, value.type), value))
        base = expressions.expect(node.base, scope, signature.result)
        for local, value in reversed(lets[: limits.EXPRESSION_DEPTH]):
            base = m.Named(base.type, base.span, local, value, base)
        for let in node.lets[limits.EXPRESSION_DEPTH :][:1]:
            message = f"A value may have at most {limits.EXPRESSION_DEPTH} `let` lines."
            scope.ctx.report.error("too-deep", message, let.span, "Move some to another value.")
    if node.shown:
        _check_shown(signature, node.shown_to, scope.ctx)
    name, parameters, sentence = signature.name, signature.parameters, sentence_of(node.sentence)
    to = node.shown_to.who if node.shown_to else "all"
    return m.Value(
        name, parameters, signature.result, base, node.shown, sentence, signature.span, to
    )


def _check_shown(value: Signature, to: n.SeenBy | None, ctx: Context) -> None:
    if to and to.who == "nobody":
        message = "A value that is shown to nobody is not shown."
        ctx.report.error("misplaced", message, to.span, "Leave out `shown to nobody`.")
    match [local.type for local in value.parameters]:
        case [] | [m.EnumType()]:
            owners = []
            if to and to.who != "nobody":
                message = f"`{value.name}` is shown on the table, which has no owner."
                help = f"Give it a player: `{value.name}(p: Player)`."
                ctx.report.error("misplaced", message, to.span, help)
        case [m.PlayerType()] | [m.PlayerType(), m.EnumType()]:
            owners = ["player"]
        case [m.CardType(kinds)]:
            owners = sorted(kinds)
        case types:
            owners = []
            if len(types) > 1 or not is_unknown(types[0]):
                message = (
                    "A `shown` value takes nothing, an enum, a player or a card, "
                    "or a player and an enum."
                )
                help = "It is shown on that player or card. Leave out `shown`."
                ctx.report.error("misplaced", message, value.span, help)
    for owner in owners:
        if field := ctx.fields[owner].get(value.name):
            ctx.report.duplicate(value.name, value.span, "a field that is shown there", field.span)
            break


def _check_main(ctx: Context) -> None:
    main = ctx.signatures.get("main")
    if main and main.role == "phase":
        if main.parameters:
            message = "`phase main` cannot have parameters, since the game starts there."
            ctx.report.error("no-main", message, main.parameters[0].span, "Remove them.")
    elif not ctx.program.may_declare("main") and (games := ctx.program.of(n.Game)):
        message = "The game has no `phase main` to start in."
        phases = [name for name, found in ctx.signatures.items() if found.role == "phase"]
        if near := ctx.report.suggest("main", phases):
            span = ctx.signatures[near].span
            ctx.report.error("no-main", message, span, "Did you mean `main`?", replacement="main")
        else:
            help = "Add `phase main:`, with the steps of the whole game."
            ctx.report.error("no-main", message, games[0].span, help)
        ctx.program.broken_names.add("main")


def invariants(ctx: Context) -> Iterator[m.Invariant]:
    for node in ctx.program.of(n.Invariant):
        if ctx.program.has_lapsed(node):
            continue
        if node.under:
            ctx.rule(node.under)
        scope, subject, locals = Scope(ctx), None, tuple[m.Local, ...]()
        scope.ended = node.moment == "end"
        if node.subject:
            subject = node.subject.name.text
            event = ctx.signature(node.subject.name, "event", "action", "phase")
            locals = clauses.parameters(node.subject, event, scope)
        for test in node.tests:
            yield m.Invariant(
                node.sentence.value,
                expressions.test(test, scope),
                test.span if len(node.tests) > 1 else node.span,
                "always" if node.moment == "move" else node.moment,
                subject,
                locals,
            )
