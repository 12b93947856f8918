"""Warnings about reactions that miss, misread or repeat a card's leaving play."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from attrs import frozen

from rulec_dsl import model as m
from rulec_dsl.check.report import excerpt
from rulec_dsl.check.survey import Survey
from rulec_dsl.check.typing import names
from rulec_dsl.check.typing.context import Context
from rulec_dsl.check.typing.narrowing import path
from rulec_dsl.diagnostics import Related
from rulec_dsl.model.walking import children, conjuncts, kinds_in, walk

_MAY_BRING_BACK = (m.Move, m.Draw, m.Do, m.Announce, m.Resolve, m.Offer)


@frozen
class _Exit:
    """An event's card goes out of play: in its block, just ahead of it, or by its action."""

    how: Literal["block", "ahead", "action"]
    move: m.Stmt
    kinds: frozenset[str]


def warn_all(model: m.Model, survey: Survey, ctx: Context) -> None:
    lasting = {id(clause) for until in survey.of(m.Lasting) for clause in until.clauses}
    whens = [
        (clause, rule)
        for clause, rule in survey.placed(m.Reaction)
        if isinstance(rule, m.Rule) and clause.timing == "when" and id(clause) not in lasting
    ]
    exits = dict(_exits(model, survey, ctx)) if whens else {}
    for clause, rule in whens:
        for index, card in enumerate(clause.parameters):
            if exit := exits.get((clause.subject, index)):
                _unheard_end(clause, rule, card, exit, ctx)
                _late_reading(clause, card, exit, survey, ctx)
        _repeated_reaction(clause, rule, survey, ctx)
    _one_by_one(whens, survey, ctx)


def _exits(model: m.Model, survey: Survey, ctx: Context) -> Iterator[tuple[tuple[str, int], _Exit]]:
    """By the event and the place of its parameter, those that its `when` cannot look back on."""
    for action in model.actions.values():
        chosen = (one.local for one in action.chosen)
        for index, local in enumerate((action.me, *action.given, *chosen)):
            if move := _exit_in(action.body, m.LocalRead(local.type, local.span, local), ctx):
                yield (action.name, index), _Exit("action", move, kinds_in(local.type))
    homes = {id(home): home for _, home in survey.placed(m.Announce)}
    for node in walk(*homes.values()):
        for earlier, one in pairwise(children(node)):
            if isinstance(one, m.Announce) and not one.body:
                for index, card in enumerate(one.arguments):
                    if _takes_out_of_play(earlier, card, ctx) and not _starts_else(node, one):
                        yield (one.event, index), _Exit("ahead", earlier, kinds_in(card.type))
    for one in survey.of(m.Announce):
        if not model.events[one.event].reactions.looks_back:
            for index, card in enumerate(one.arguments):
                if move := _exit_in(one.body, card, ctx):
                    yield (one.event, index), _Exit("block", move, kinds_in(card.type))


def _starts_else(node: object, statement: m.Stmt) -> bool:
    """Two children in a row may be the end of one block and the start of its `else`."""
    return any(statement is one for one in getattr(node, "otherwise", ())[:1])


def _exit_in(block: m.Block, card: m.Expr, ctx: Context) -> m.Stmt | None:
    """The statement after which the card is surely out of play when the block ends."""
    for statement in reversed(block):
        if _takes_out_of_play(statement, card, ctx):
            return statement
        if isinstance(statement, m.Announce) and (move := _exit_in(statement.body, card, ctx)):
            return move
        moves_another = isinstance(statement, m.Move | m.Draw) and not any(
            path(node) == path(card) for node in walk(statement)
        )
        if not moves_another and any(isinstance(one, _MAY_BRING_BACK) for one in walk(statement)):
            break
    return None


def _takes_out_of_play(statement: object, card: m.Expr, ctx: Context) -> bool:
    match statement:
        case m.Remove(cards=m.ListOf(items=(moved,))):
            return path(moved) == path(card)
        case m.Move(cards=moved, target=m.FieldRead(type=m.PileType()) as pile):
            return path(moved) == path(card) and not names.declaration(pile, ctx).in_play
    return False


def _signs(card: m.Local, this: m.Local, *code: object) -> set[str]:
    """How the code compares the two cards."""
    tests = (node for node in walk(*code) if isinstance(node, m.Binary))
    return {one.operator for one in tests if {path(one.left), path(one.right)} == {card, this}}


def _unheard_end(
    clause: m.Reaction, rule: m.Rule, card: m.Local, exit: _Exit, ctx: Context
) -> None:
    """A card that has left play by the time of its `when` does not hear it."""
    if not rule.this or not exit.kinds & kinds_in(rule.this.type):
        return
    signs, event = _signs(card, rule.this, clause.guard, clause.body), clause.subject
    means_any_card = (
        exit.how == "block"
        and card.name != "_"
        and not signs
        and not ctx.program.is_standard(exit.move.span)
        and not any(path(node) is card for node in walk(clause.guard))
    )
    if "==" not in signs and not means_any_card:
        return
    help = {
        "block": f"To let a card hear its own end, write `event {event}(…), looking back`. "
        f"If only other cards are meant, add `if {card.name} != this`.",
        "ahead": f"End the `announce` in a colon, and put the move under it. The event must "
        f"look back: `event {event}(…), looking back`.",
        "action": f"Write `before {event}`, or `announce` an event that is declared "
        "`looking back`, with the move under it.",
    }[exit.how]
    message = f"The card itself does not hear this: by `when {event}` it has left play."
    leaves = Related("It leaves here.", exit.move.span)
    ctx.report.warn("unheard-end", message, clause.span, help, leaves)


def _late_reading(
    clause: m.Reaction, card: m.Local, exit: _Exit, survey: Survey, ctx: Context
) -> None:
    """A value of the card that has gone, to which rules add only while it lies in play."""
    for call in walk(clause.guard, clause.body):
        if not isinstance(call, m.ValueCall):
            continue
        for change in (one for one in survey.of(m.Change) if one.subject == call.name):
            pairs = zip(change.parameters, call.arguments, strict=False)
            if any(path(one) is card and _needs_play(change, local, ctx) for local, one in pairs):
                ctx.report.warn(
                    "late-reading",
                    f"{excerpt(call.span)} is worked out after the card has left play.",
                    call.span,
                    "To read the card as it was, react to an event that is declared "
                    "`looking back`, and has the move under its `announce`.",
                    Related("It leaves here.", exit.move.span),
                    Related("So this no longer counts.", change.span),
                )
                return


def _needs_play(change: m.Change, card: m.Local, ctx: Context) -> bool:
    for test in conjuncts(change.guard):
        match test:
            case m.Binary(operator="in", left=one, right=m.Contents(pile=m.FieldRead() as pile)):
                if path(one) is card and names.declaration(pile, ctx).in_play:
                    return True
    return False


def _is_about_itself(clause: m.Reaction, this: m.Local) -> bool:
    return any("==" in _signs(card, this, clause.guard) for card in clause.parameters)


def _repeated_reaction(clause: m.Reaction, rule: m.Rule, survey: Survey, ctx: Context) -> None:
    """A card that spends itself is still in its pile, as it was, for the instant's next event."""
    if not clause.past or not rule.this or _is_about_itself(clause, rule.this):
        return
    this = m.LocalRead(rule.this.type, clause.span, rule.this)
    move = next((one for one in clause.body if _takes_out_of_play(one, this, ctx)), None)
    if not move or not any(
        one.each for one in survey.of(m.Announce) if one.event == clause.subject
    ):
        return
    for test in conjuncts(clause.guard):
        match test:
            case m.AsItWas(operand=m.Binary(operator="in", left=card)) if path(card) is rule.this:
                ctx.report.warn(
                    "repeated-reaction",
                    f"{excerpt(test.span)} is read as it was, so this runs again for each "
                    f"`{clause.subject}` of the same instant.",
                    test.span,
                    f"Test it in the block, where it is read as it is now: `if {test.span.text}:`.",
                    Related("The card leaves here.", move.span),
                )


def _one_by_one(whens: list[tuple[m.Reaction, m.Rule]], survey: Survey, ctx: Context) -> None:
    """Of cards that leave in a loop, each hears only of those that lie before it."""
    for loop in survey.of(m.For):
        card = m.LocalRead(loop.binder.local.type, loop.span, loop.binder.local)
        one = loop.body[0] if len(loop.body) == 1 else None
        if not isinstance(one, m.Announce) or one.each or not _exit_in(one.body, card, ctx):
            continue
        for clause, rule in whens:
            if (
                clause.subject == one.event
                and rule.this
                and kinds_in(rule.this.type) & kinds_in(card.type)
                and not _is_about_itself(clause, rule.this)
            ):
                ctx.report.warn(
                    "one-by-one",
                    "These cards leave play one by one, so each hears only of those before it.",
                    loop.span,
                    f"For one instant, write `announce {one.event}(…) for {card.local.name} in …:` "
                    "in place of the loop, and declare the event `looking back`.",
                    Related("A card listens here.", clause.span),
                )
                break
