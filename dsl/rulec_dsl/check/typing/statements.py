"""Blocks and their statements. Those that ask a player are in `choices`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import assert_never

from attrs import evolve

from rulec_dsl import model as m
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.typing import card_statements, choices, clauses, names
from rulec_dsl.check.typing.by_hand import changed_value
from rulec_dsl.check.typing.context import Context, Lets, Scope
from rulec_dsl.check.typing.conversions import coerce, mismatch
from rulec_dsl.check.typing.expressions import arguments, bind, expect, infer, template, test
from rulec_dsl.check.typing.narrowing import learn, path, widest
from rulec_dsl.check.typing.types import PLAYERS, UNKNOWN, is_unknown, join, unranged
from rulec_dsl.diagnostics import Related
from rulec_dsl.syntax import nodes as n

_WIDENINGS = 6


def body(nodes: n.Block, scope: Scope) -> m.Block:
    """An outermost block. It is checked again whenever a `set` widens the type of a `let`."""
    if scope.lets:
        return block(nodes, scope)
    diagnostics, lets = scope.ctx.report.diagnostics, Lets()
    reported = len(diagnostics)
    for attempt in range(_WIDENINGS + 1):
        del diagnostics[reported:]
        lets.widened, lets.settled = False, attempt == _WIDENINGS
        inner = scope.child()
        inner.lets = lets
        checked = block(nodes, inner)
        if not lets.widened:
            break
    return checked


def block(nodes: n.Block, scope: Scope) -> m.Block:
    inner = scope.child()
    checked = [statement(node, inner) for node in nodes]
    for node, following in pairwise(nodes):
        if isinstance(node, n.End | n.Winners):
            message = f"This never runs, since it comes after {excerpt(node.span)}."
            scope.ctx.report.warn(
                "unreachable", message, following.span, "Move it up, or remove it."
            )
            break
    return tuple(found for found in checked if found)


def phase_name(name: n.Name, ctx: Context) -> str:
    ctx.signature(name, "phase")
    return name.text


def statement(node: n.Statement, scope: Scope) -> m.Stmt | None:
    ctx, span = scope.ctx, node.span
    match node:
        case n.Move():
            return card_statements.move(node, scope)
        case n.Assign():
            return _assign(node, scope)
        case n.If():
            return _if(node, scope)
        case n.Let():
            return _let(node, scope)
        case n.For():
            return _for(node, scope)
        case n.Do(phase=use):
            phase = ctx.signature(use.name, "phase")
            return m.Do(span, use.name.text, arguments(use.arguments, phase, use.span, scope))
        case n.Draw():
            return card_statements.draw(node, scope)
        case n.Turn():
            return card_statements.turn(node, scope)
        case n.Create():
            return card_statements.create(node, scope)
        case n.Transform():
            return card_statements.transform(node, scope)
        case n.Treat():
            return card_statements.treat(node, scope)
        case n.Grant():
            return _grant(node, scope)
        case n.Shuffle():
            pile = card_statements.pile_in(node.pile, scope)
            if names.is_grid(pile, ctx):
                help = "Move its cards to a pile, shuffle that, and lay them out again."
                ctx.report.error("wrong-type", "A grid cannot be shuffled.", pile.span, help)
            return m.Shuffle(span, pile)
        case n.Show():
            return _show(node, scope)
        case n.Tell():
            audience = expect(node.to, scope, PLAYERS) if node.to else None
            return m.Tell(span, template(node.text, scope), audience)
        case n.Score():
            points = expect(node.points, scope, m.INT)
            return m.Score(span, points, expect(node.player, scope, m.PLAYER))
        case n.While():
            condition = test(node.test, scope)
            return m.While(span, condition, block(node.body, learn(scope.child(), condition)))
        case n.Repeat():
            return m.Repeat(span, expect(node.times, scope, m.INT), block(node.body, scope))
        case n.End():
            return _end(node, scope)
        case n.Winners():
            return m.Winners(span, expect(node.players, scope, PLAYERS))
        case n.Announce(event=use):
            inner = scope.child()
            each = bind(node.each, inner) if node.each else None
            passed = arguments(use.arguments, ctx.signature(use.name, "event"), use.span, inner)
            return m.Announce(span, use.name.text, passed, block(node.body, inner), each)
        case n.Cancel():
            return m.Cancel(span)
        case n.Resolve():
            subject = infer(node.what, scope, ctx.any_card if ctx.by_hand else None)
            if not isinstance(subject.type, m.CardType | m.EffectType):
                help = "To resolve several, go through them with `for`."
                subject = mismatch(subject, "a card or an effect", ctx, help)
            return m.Resolve(span, subject, expect(node.player, scope, m.PLAYER))
        case n.Once():
            player = expect(node.player, scope, m.PLAYER) if node.player else None
            return m.Once(span, phase_name(node.phase, ctx), player, block(node.body, scope))
        case n.Until():
            return _until(node, scope)
        case n.Acts() | n.Secretly() | n.Choose() | n.MayChoose() | n.May() | n.Pay() | n.Chance():
            return choices.choice(node, scope)
    assert_never(node)


def _show(node: n.Show, scope: Scope) -> m.Stmt:
    ctx, span, cards = scope.ctx, node.span, m.ListType(scope.ctx.any_card)
    shown = infer(node.cards, scope, cards)
    audience = expect(node.to, scope, PLAYERS) if node.to else None
    field = names.counter_in(shown) or widest(shown)
    if isinstance(field, m.FieldRead) and names.declaration(field, ctx).is_secret:
        show = m.Show(span, m.ListOf(cards, span, ()), audience, field)
        if isinstance(shown, m.Comprehension):
            return m.For(span, shown.binders[0], (show,))
        return show
    if isinstance(shown.type, m.IntType | m.BoolType | m.EnumType | m.PlayerType):
        message = f"`show` takes cards or a hidden field, and {excerpt(shown.span)} is neither."
        help = f'To make it known, write `tell "… {{{shown.span.text}}}"`.'
        ctx.report.error("wrong-type", message, shown.span, help)
        return m.Show(span, m.ListOf(cards, span, ()), audience)
    return m.Show(span, coerce(shown, cards, ctx), audience)


def _let(node: n.Let, scope: Scope) -> m.Stmt:
    assert scope.lets
    wider = scope.lets.assigned.get(node.name.span)
    value = expect(node.value, scope, wider) if wider else infer(node.value, scope)
    local = scope.bind(node.name, wider or value.type)
    scope.lets.declared.add(local)
    scope.lets.changeable.add(local)
    return m.Let(node.span, local, value)


def _assign(node: n.Assign, scope: Scope) -> m.Stmt | None:
    ctx = scope.ctx
    place = widest(infer(node.target, scope))
    if ctx.by_hand and isinstance(place, m.ValueCall) and isinstance(place.type, m.IntType):
        return changed_value(place, node.how, expect(node.value, scope, m.INT), ctx)
    if isinstance(place, m.LocalRead):
        place = m.LocalRead(place.local.type, place.span, place.local)
    if not isinstance(place, m.FieldRead | m.LocalRead) or not _is_changeable(place, scope):
        report_unchangeable(place, ctx)
        infer(node.value, scope, UNKNOWN)
        return None
    value = infer(node.value, scope, place.type)
    if isinstance(place, m.LocalRead):
        assert scope.lets
        if place.local not in scope.lets.changeable:
            ctx.report.error(
                "cannot-change",
                f"`{place.local.name}` cannot be changed here: an `at once` or `until` block "
                "has only a copy of the names around it.",
                place.span,
                "Keep it in a field.",
                Related("It is made here.", place.local.span),
            )
        _widen(place.local, value.type if node.how == "set" else m.INT, scope)
    if node.how == "set":
        value = coerce(value, place.type, ctx)
    elif isinstance(place.type, m.IntType):
        value = coerce(value, m.INT, ctx)
    else:
        mismatch(place, "a number", ctx, f"Only a number can {node.how}. Use `set … to …`.")
    scope.facts[path(place)] = None
    return m.Assign(node.span, place, node.how, value)


def _is_changeable(place: m.FieldRead | m.LocalRead, scope: Scope) -> bool:
    if isinstance(place.type, m.PileType):
        return False
    return isinstance(place, m.FieldRead) or bool(scope.lets and place.local in scope.lets.declared)


def _widen(local: m.Local, given: m.Type, scope: Scope) -> None:
    lets = scope.lets
    assert lets
    known = lets.assigned.get(local.span)
    before = known or local.type
    wider = unranged(before if is_unknown(given) else join(before, given) or before)
    if wider != known and not lets.settled and not is_unknown(wider):
        lets.assigned[local.span] = wider
        lets.widened = True


def report_unchangeable(place: m.Expr, ctx: Context) -> None:
    is_score = isinstance(place, m.Builtin) and place.name == "score"
    if is_unknown(place.type) or (is_score and ctx.program.may_declare("score")):
        return
    what, help = "not a field", "Only a field, or a name made with `let`, can be changed."
    match place:
        case m.Expr(type=m.PileType()):
            what, help = "a pile", "Cards get into and out of a pile with `move` and `draw`."
        case m.LocalRead():
            what = "a parameter or the name of an item"
            help = f"Make a copy that can change: `let copy = {place.local.name}`."
        case m.OptionRead():
            what, help = "an option", "Options are chosen at the start. Copy it into a field."
        case m.ValueCall():
            what, help = "a value", "A value is changed by a rule's clause, or inside an `until`."
        case m.Builtin(name="score"):
            what, help = "the sum of the ledger", "Give points with `score 3 for p`."
        case m.Builtin(name="first_owner" | "token"):
            what, help = "settled once and for all", "Give the kind a field of your own for this."
        case m.Printed():
            what, help = (
                "printed on a row",
                "Make a card of that name with `create`, and change that.",
            )
        case m.Builtin(name="name"):
            what, help = "printed", 'To make it another card, write `transform card into "Toad"`.'
        case m.Builtin(name="owner" | "holder"):
            what, help = "told by where the card lies", "Move the card to another pile."
        case _ if names.counter_in(place):
            what, help = "a whole counter", f"Name one entry: `{place.span.text}[…]`."
    message = f"{excerpt(place.span)} cannot be changed like this: it is {what}."
    ctx.report.error("cannot-change", message, place.span, help)


def _if(node: n.If, scope: Scope) -> m.Stmt:
    rest, branches = scope.child(), []
    for branch in node.branches:
        condition = test(branch.test, rest)
        branches.append(m.Branch(condition, block(branch.body, learn(rest.child(), condition))))
        learn(rest, condition, False)
    otherwise = block(node.otherwise, rest)
    for checked in branches:
        if not checked.body or not isinstance(checked.body[-1], m.End | m.Winners):
            break
        learn(scope, checked.condition, False)
    return m.If(node.span, tuple(branches), otherwise)


def _for(node: n.For, scope: Scope) -> m.Stmt:
    inner = scope.child()
    binder = bind(node.binder, inner)
    if not node.at_once:
        return m.For(node.span, binder, block(node.body, inner))
    choices.check_not_nested(node.span, scope)
    coerce(binder.source, PLAYERS, scope.ctx)
    inner.at_once = node.span
    with _copied_names(scope):
        return m.AtOnce(node.span, binder, block(node.body, inner))


@contextmanager
def _copied_names(scope: Scope) -> Iterator[None]:
    """For code that runs on its own copy of the names around it, and so cannot assign them."""
    assert scope.lets
    outer, scope.lets.changeable = scope.lets.changeable, set()
    yield
    scope.lets.changeable = outer


def _end(node: n.End, scope: Scope) -> m.Stmt:
    if scope.at_once:
        scope.ctx.report.error(
            "nested-simultaneous",
            f"`{node.phase.text}` cannot be ended from inside `at once`.",
            node.span,
            "Move the block's steps into a phase of their own, and end that.",
            Related("The other players are still busy with this.", scope.at_once),
        )
    return m.End(node.span, phase_name(node.phase, scope.ctx))


def _awaited(node: n.Until | n.Duration, scope: Scope) -> tuple[m.Expr, ...]:
    ctx, use = scope.ctx, node.phase
    phase = ctx.signature(use.name, "phase")
    if use.arguments and node.moment == "end":
        message = "`until end of` takes only the phase's name."
        ctx.report.error("wrong-arguments", message, use.span, f"Write `{use.name.text}`.")
    return arguments(use.arguments, phase, use.span, scope) if use.arguments else ()


def _grant(node: n.Grant, scope: Scope) -> m.Stmt | None:
    grant = card_statements.grant(node, scope)
    if not (until := node.duration):
        return grant
    phase, passed = until.phase.name.text, _awaited(until, scope)
    return grant and evolve(grant, phase=phase, next_start=until.moment == "next", arguments=passed)


def _until(node: n.Until, scope: Scope) -> m.Stmt:
    use, passed, inner = node.phase, _awaited(node, scope), scope.child()
    inner.at_once = None
    with _copied_names(scope):
        checked = clauses.check_all(node.clauses, inner, "until")
    return m.Lasting(node.span, use.name.text, node.moment == "next", passed, checked)
