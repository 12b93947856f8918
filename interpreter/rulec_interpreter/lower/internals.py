"""What the plan needs and no ruleset can write: chance, payments, events and durations."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.layout.fields import ACTOR, STRETCH
from rulec_interpreter.lower import fields, in_play
from rulec_interpreter.lower.context import type_of
from rulec_interpreter.lower.effects import effects_of, is_effect
from rulec_interpreter.lower.functions import numbers_between
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.nodes import Internal
from rulec_interpreter.lower.writer import Writer, lower_expression, lower_statement
from rulec_interpreter.runtime import (
    chance,
    control,
    copies,
    durations,
    events,
    functions,
    grids,
    host,
    reactions,
)

_ROUTINES: dict[Internal, Callable[..., Any]] = {
    Internal.COPY_IN: copies.spare_copy,
    Internal.COPIES_IN: copies.spare_copies,
    Internal.PLACE_AT: chance.place_at,
    Internal.LEAVE_OPEN: host.leave_open,
    Internal.OPEN_CARDS: host.open_cards,
    Internal.OPEN_AMONG: host.open_among,
    Internal.OPEN_EVENT: control.open_event,
    Internal.EVENT_STANDS: control.event_stands,
    Internal.CLOSE_EVENT: control.close_event,
    Internal.MARK_ONCE: durations.mark_once,
    Internal.REMEMBER: reactions.remember,
    Internal.LISTENING_CARD: reactions.listening_card,
    Internal.LISTENING_OWNER: reactions.listening_owner,
}


def move_table(family: int, f: Writer) -> ir.Expr:
    return f.context.table("moves", family, t.OPAQUE, lambda game: game.moves.table(family))


def set_actor(seat: ir.Expr, f: Writer) -> None:
    """Only the order of cards' reactions depends on who moved last."""
    batches = f.context.hooks.batches
    if any(isinstance(batch.listeners[0].clause, m.Reaction) for batch in batches):
        f.do(op.STORE, b.number(ACTOR), seat)


def _check_no_grid(pile: ir.Expr, f: Writer) -> None:
    if f.context.living.grids:
        f.runtime(grids.check_no_grid, pile)


def _constant(value: ir.Expr) -> int:
    assert isinstance(value, ir.Const) and value.value is not None
    return value.value


@lower_expression.register
def _intrinsic(node: plan.Intrinsic, f: Writer) -> ir.Expr:
    args = [f.expr(argument) for argument in node.arguments]
    match node.operation, args:
        case Internal.AT, [whole, index] if whole.type is t.RECORD:
            return b.field(whole, _constant(index), type_of(node.type))
        case Internal.AT, [items, index]:
            return b.at(items, index)
        case Internal.STARTING_AT, [items, index]:
            return b.typed(items.type, op.DROP, f.paid(items, 2), index)
        case Internal.WITHOUT, [items, unwanted]:
            return f.runtime(functions.without, f.paid(items), b.list_of(unwanted.type, unwanted))
        case Internal.STRETCH, []:
            return fields.load(STRETCH)
        case Internal.ACTOR, []:
            return fields.load(ACTOR)
        case Internal.ROUND_FROM, [records, first]:
            return f.runtime(reactions.round_from, f.paid(records, 32), f.seated(first))
        case Internal.IN_ORDER_OF, [records, cards]:
            return f.runtime(reactions.in_order_of, f.paid(records, 32), cards)
        case Internal.IN_PLAY, [card]:
            return in_play.is_in_play(card, f)
        case Internal.ALL_EFFECTS, [card, seat]:
            card, seat = f.atom(card), f.atom(seat)
            records = f.new_list(t.RECORD, f.context.hooks.most_effects)
            with f.each(effects_of(card, f)) as entry, f.when(is_effect(entry, f)):
                f.do(op.APPEND, records, b.apply(op.EXTEND_RECORD, entry, card, seat))
            return records
        case Internal.ONE_EFFECT, [effect, seat]:
            return _one_effect(f.atom(effect), seat, f)
        case Internal.PAYABLE, [due, capacities, turn]:
            return _payable(due, capacities, turn, f)
        case Internal.PICK, [family, items]:
            f.fail_if(b.is_empty(items), Failure.NOTHING_TO_ROLL)
            if f.context.scale.arranged:
                item = f.let(f.runtime(host.forced_roll, move_table(_constant(family), f), items))
            else:
                item = f.let(f.runtime(chance.roll, items))
            with f.traced():
                f.set(item, f.runtime(host.outcome, family, items, item))
            return item
    return f.runtime(_ROUTINES[node.operation], *args)


def _one_effect(effect: ir.Expr, seat: ir.Expr, f: Writer) -> ir.Expr:
    """Its record, in a list. That is empty if the card no longer has the effect."""
    living, stride = f.context.living, b.number(f.context.effect_stride)
    card, number = f.let(b.apply(op.DIVIDE, effect, stride)), b.apply(op.MODULO, effect, stride)
    entries = effects_of(card, f)
    own = b.at(entries, number)
    found = b.list_of(t.RECORD, b.apply(op.EXTEND_RECORD, own, card, seat))
    if not (living.faces or living.grants):
        return found
    is_there = b.both(b.less(number, b.length(entries)), is_effect(own, f) or b.TRUE)
    return b.typed(found.type, op.SELECT, is_there, found, b.list_of(t.RECORD))


def _payable(due: ir.Expr, capacities: ir.Expr, turn: ir.Expr, f: Writer) -> ir.Expr:
    """From what the later sources cannot cover, up to what this one has."""
    later = b.typed(capacities.type, op.DROP, f.paid(capacities, 4), b.add(turn, b.ONE))
    least, own = f.let(b.subtract(due, b.apply(op.SUM, later))), f.let(b.at(capacities, turn))
    low = b.typed(t.INT, op.SELECT, b.less(least, b.ZERO), b.ZERO, least)
    return numbers_between(low, b.typed(t.INT, op.SELECT, b.less(due, own), due, own), None, f)


@lower_statement.register
def _perform(node: plan.Perform, f: Writer) -> None:
    intrinsic = node.operation
    if intrinsic.operation in _ROUTINES:
        f.expr(intrinsic)
        return
    match intrinsic.operation, [f.value(argument) for argument in intrinsic.arguments]:
        case Internal.SPEND, []:
            f.spend(op.STEPS)
        case Internal.SET_ACTOR, [seat]:
            set_actor(seat, f)
        case Internal.CHECK_PAYMENT, [due, capacities]:
            total = f.let(b.apply(op.SUM, f.paid(capacities, 4)))
            f.fail_if(b.less(total, due), Failure.CANNOT_PAY, due, total)
        case Internal.NOTE_OUTCOME, [_, item]:
            f.change(events.CHANCE, f.context.constant(intrinsic.arguments[1].type), item)
        case Internal.NOTE_SECRET_OUTCOME, [family, item]:
            type_ = f.context.constant(intrinsic.arguments[1].type)
            f.change(events.SECRET_CHANCE, type_, item, family)
        case Internal.NOTE_SECRET_SETTING, [field]:
            with f.traced():
                f.runtime(host.note_secret_setting, field)
        case Internal.NOTE_SECRET_SCORING, []:
            with f.traced():
                f.runtime(host.note_secret_scoring)
        case Internal.SHUFFLE, [pile]:
            _check_no_grid(pile, f)
            f.runtime(chance.shuffle, pile)
            if f.context.scale.arranged:
                f.runtime(host.force_top, pile)
            f.change(events.SHUFFLE, pile)
        case Internal.NOTE_SHUFFLE, [pile]:
            _check_no_grid(pile, f)
            f.change(events.SHUFFLE, pile)
        case Internal.CANCEL, []:
            f.runtime(control.cancel)
            f.change(events.UNSEEN)
        case Internal.START_LASTING, [shape, *captured]:
            f.runtime(durations.start_lasting, b.record(_constant(shape), *captured))
            f.change(events.UNSEEN)
        case Internal.GRANT, [shape, *held]:
            grant = f.context.hooks.durations[_constant(shape)]
            card, *given = held[1 + len(grant.arguments) :]
            f.runtime(durations.start_lasting, b.record(_constant(shape), *held))
            f.do(op.STORE, f.card_slot(f.context.slots.altered, card), b.TRUE)
            f.change(events.GRANT, card, f.context.constant(grant), b.tuple_of(*given))
        case _:
            raise NotImplementedError(intrinsic.operation)


@lower_expression.register
def _listeners(node: plan.Listeners, f: Writer) -> ir.Expr:
    batch = f.context.hooks.batches[node.number]
    return in_play.gather(batch, f, [f.expr(argument) for argument in node.arguments])


@lower_statement.register
def _phase_starts(node: plan.PhaseStarts, f: Writer) -> None:
    context, hooks = f.context, f.context.hooks
    phase = context.phase_numbers[node.phase]
    if node.phase in hooks.once_phases:
        sites = [context.phase_numbers[name] for name in hooks.once_phases]
        table = context.table("phases of marks", 0, t.List(t.INT), lambda _: sites)
        f.runtime(durations.forget_marks, b.number(phase), table)
    due = [
        (shape, len(until.arguments))
        for shape, until in hooks.durations.items()
        if until.next_start and until.phase == node.phase
    ]
    if any(not awaited for _, awaited in due):
        f.runtime(durations.end_lasting, b.number(durations.start_of(phase)))
    if not any(awaited for _, awaited in due):
        return
    arguments = [f.value(argument) for argument in node.arguments]
    with f.when(b.has_items(b.read(op.LASTING))):
        kept = f.new_list(t.RECORD)
        with f.each(b.read(op.LASTING)) as record:
            # What a record awaits follows its shape and its stretch.
            ends = [
                b.both(
                    b.equal(b.shape_of(record), b.number(shape)),
                    *(
                        b.equal(b.field(record, index, argument.type), argument)
                        for index, argument in enumerate(arguments[:awaited], 2)
                    ),
                )
                for shape, awaited in due
                if awaited
            ]
            with f.when(b.not_(b.either(*ends))):
                f.do(op.APPEND, kept, record)
        f.write(op.LASTING, f.fix(kept))


@lower_statement.register
def _phase_ends(node: plan.PhaseEnds, f: Writer) -> None:
    with f.when(b.has_items(b.read(op.LASTING))):
        moment = durations.end_of(f.context.phase_numbers[node.phase])
        f.runtime(durations.end_lasting, b.number(moment))
