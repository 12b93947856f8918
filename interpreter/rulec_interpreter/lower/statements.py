"""Statements that cannot pause, and the procedures made only of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rulec_dsl import model as m
from rulec_dsl.model.walking import innermost, kinds_in
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.lower import fields, numbers
from rulec_interpreter.lower.context import ModuleContext, type_of
from rulec_interpreter.lower.expressions import ARITHMETIC, is_range
from rulec_interpreter.lower.list_limits import is_list, weight
from rulec_interpreter.lower.listeners import check_owner, switch_of
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.hooks import Listener
from rulec_interpreter.lower.values import SIGNS, apply_rules
from rulec_interpreter.lower.writer import Writer, function_once, lower_expression, lower_statement
from rulec_interpreter.runtime import causes, control, events, host
from rulec_interpreter.runtime.budgets import ITEMS_PER_CHANGE
from rulec_interpreter.runtime.state import NONE

_MOST_BRANCHES_NESTED = 3
_DEEPEST_NESTED_BRANCH = 12
# A `repeat` of up to this many turns is as bounded as a loop over a short list.
_FEW_TURNS = 64
# What it takes to note where a card lies, for a `tell`.
_TICKS_TO_TELL_OF_A_CARD = 100


@lower_statement.register
def _let(node: m.Let, f: Writer) -> None:
    value = f.kept(node.value)
    f.set(f.declare([node.local])[0], value)


def _changed(
    node: m.Assign, old: ir.Expr, was: numbers.Bounds, f: Writer
) -> tuple[ir.Expr, numbers.Bounds]:
    value, bounds = f.kept(node.value), numbers.bounds(node.value, f.context.model)
    if node.operation == "set":
        return value, bounds
    sign = SIGNS[node.operation]
    return b.apply(ARITHMETIC[sign], old, value), numbers.combined(sign, was, bounds)


@lower_statement.register
def _assign(node: m.Assign, f: Writer) -> None:
    place, context = node.place, f.context
    if isinstance(place, m.LocalRead):
        target, local = f.names[place.local], place.local
        assert isinstance(target, ir.Var)
        value, known = _changed(node, target, numbers.ANY_NUMBER, f)
        f.set(target, numbers.checked(value, known, local.type, f"`{local.name}`", f))
        return
    holder = f.atom(fields.holder_of(place, f))
    index = f.value(place.index) if place.index else b.ZERO
    field = context.slots.field(place.scope, place.name)
    slot = f.atom(fields.slot_of(place, holder, index, f))
    old = fields.load(slot, type_of(field.type))
    value, known = _changed(node, old, numbers.bounds(place, context.model), f)
    if rules := context.hooks.stages(place.scope, place.name):
        value, known = f.let(value, old.type, "total"), numbers.UNCHECKED
        apply_rules(rules, value, [holder] if place.holder else [], f)
    value = f.atom(value)
    _check_field(place, holder, value, known, f)
    if place.scope == "card" and not field.is_secret:
        with f.traced(), f.when(b.equal(old, value)):
            f.runtime(host.note_set_again, context.constant(field), holder)
    # Whether a secret has changed is a secret too.
    with f.when(None if field.is_secret else b.apply(op.UNEQUAL, old, value)):
        f.do(op.STORE, slot, value)
        _count_items([value], f)
        f.change(events.SET, f.text(place.scope), context.constant(field), holder, index, value)


def _check_field(
    place: m.FieldRead, holder: ir.Expr, value: ir.Expr, known: numbers.Bounds, f: Writer
) -> None:
    context, words = f.context, f"`{place.span.text}`"
    if place.scope != "card" or not place.holder:
        numbers.checked(value, known, context.slots.field(place.scope, place.name).type, words, f)
        return
    kinds: dict[m.Type, set[str]] = {}
    for kind in sorted(kinds_in(place.holder.type)):
        kinds.setdefault(context.model.kinds[kind].fields[place.name].type, set()).add(kind)
    for declared, names in kinds.items():
        with f.when(fields.is_of_kind(holder, frozenset(names), f) if len(kinds) > 1 else None):
            numbers.checked(value, known, declared, words, f)


def _count_items(values: Sequence[ir.Expr], f: Writer) -> None:
    """A trace keeps these for good, so a long list among them counts as many changes."""
    for value in values:
        if is_list(value.type):
            f.spend(op.CHANGES, b.apply(op.DIVIDE, weight(value, f), b.number(ITEMS_PER_CHANGE)))


@lower_statement.register
def _show(node: m.Show, f: Writer) -> None:
    cards = f.atom(f.kept(node.cards))
    seats = f.atom(f.kept(node.audience)) if node.audience else b.NOTHING
    if (place := node.field) is None:
        f.change(events.SHOW, cards, seats, lists=[cards, seats] if node.audience else [cards])
        return
    holder = f.atom(fields.holder_of(place, f))
    index = f.value(place.index) if place.index else b.ZERO
    field = f.context.slots.field(place.scope, place.name)
    value = f.let(fields.load(fields.slot_of(place, holder, index, f), type_of(field.type)))
    _count_items([value, seats], f)
    what = f.text(place.scope), f.context.constant(field), holder, index
    f.change(events.SHOW_FIELD, *what, value, seats)


@lower_statement.register
def _tell(node: m.Tell, f: Writer) -> None:
    parts = [part for part in node.message.parts if isinstance(part, m.Expr)]
    values = [f.atom(f.kept(part)) for part in parts]
    seats = f.atom(f.kept(node.audience)) if node.audience else b.NOTHING
    for part, value in zip(parts, values, strict=True):
        if _speaks_of_cards(part.type):
            cards = f.atom(weight(value, f)) if is_list(value.type) else b.ONE
            f.spend(op.WORK, b.apply(op.MULTIPLY, cards, b.number(_TICKS_TO_TELL_OF_A_CARD)))
            f.spend(op.CHANGES, cards)
    _count_items([*values, seats], f)
    f.spend(op.CHANGES)
    with f.traced():
        told, types = f.let(b.tuple_of(*values)), f.context.constant([one.type for one in parts])
        places = f.runtime(host.places_of, told, types)
        message = f.context.constant(node.message)
        f.do(op.EMIT, b.tuple_of(b.number(events.TELL), message, told, places, seats))


def _speaks_of_cards(type_: m.Type) -> bool:
    return isinstance(innermost(type_), m.CardType | m.TargetType | m.EffectType)


@lower_statement.register
def _award(node: plan.Award, f: Writer) -> None:
    context = f.context
    points, seat = f.value(node.points), f.seated(f.value(node.player))
    with f.when(b.apply(op.UNEQUAL, points, b.ZERO)):
        slot = f.atom(fields.plus(b.number(context.slots.scores), seat))
        known = numbers.combined(
            "+", numbers.ANY_NUMBER, numbers.bounds(node.points, context.model)
        )
        total = numbers.checked(b.add(fields.load(slot), points), known, m.INT, "The score", f)
        f.do(op.STORE, slot, total)
        f.change(events.SCORE, seat, f.text(node.rule), points)


@lower_statement.register
def _credited(node: plan.Credited, f: Writer) -> None:
    if node.start:
        this = f.context.model.rules[node.rule].this
        f.note(
            events.RULE, f.text(node.rule), f.names[this] if this and this in f.names else b.NOTHING
        )
        return
    with f.traced():
        f.runtime(causes.end_rule)


@lower_statement.register
def _check_invariant(node: plan.CheckInvariant, f: Writer) -> None:
    with f.traced():
        arguments = b.tuple_of(*map(f.expr, node.arguments))
        f.runtime(host.check_invariant, b.number(node.number), arguments)


@lower_statement.register
def _if(node: m.If, f: Writer) -> None:
    first, *later = node.branches
    if not later and not node.otherwise:
        with f.guarded(first.condition):
            f.run(first.body)
    elif not later or (len(later) < _MOST_BRANCHES_NESTED and f.depth < _DEEPEST_NESTED_BRANCH):
        with f.when(f.expr(first.condition)):
            f.run(first.body)
        with f.otherwise():
            f.run([m.If(node.span, tuple(later), node.otherwise)] if later else node.otherwise)
    else:
        # A flag keeps long chains flat.
        undecided = f.let(b.TRUE, name="undecided")
        for branch in node.branches:
            f.go_to(node.span)
            with f.when(undecided), f.when(f.expr(branch.condition)):
                f.set(undecided, b.FALSE)
                f.run(branch.body)
        with f.when(undecided):
            f.run(node.otherwise)


@lower_statement.register
def _for(node: m.For, f: Writer) -> None:
    binder = node.binder
    items = f.expr(binder.source)
    # These make a list of their own, which the body cannot change.
    is_own = isinstance(binder.source, m.Comprehension | m.Ranked | plan.Intrinsic) or is_range(
        items
    )
    with f.each(items if is_own else f.fix(items), name=binder.local.name) as item:
        f.names[binder.local] = item
        with f.guarded(binder.condition):
            f.run(node.body)


@contextmanager
def _open_loop(node: m.Stmt, f: Writer) -> Iterator[None]:
    """A loop that no list bounds, and so is to blame if a move passes a limit."""
    outer = f.place.loop
    f.place = f.place._replace(loop=node.span)
    with f.loop():
        yield
    f.place = f.place._replace(loop=outer)


@lower_statement.register
def _while(node: m.While, f: Writer) -> None:
    with _open_loop(node, f):
        with f.when(b.not_(f.expr(node.condition))):
            f.stop()
        f.spend(op.STEPS)
        f.run(node.body)


@lower_statement.register
def _repeat(node: m.Repeat, f: Writer) -> None:
    count, (_, most) = f.expr(node.count), numbers.bounds(node.count, f.context.model)
    if most <= _FEW_TURNS:
        with f.each(b.typed(t.List(t.INT, False, max(most, 0)), op.RANGE, b.ZERO, count)):
            f.run(node.body)
        return
    left = f.let(count, t.INT, "left")
    with _open_loop(node, f):
        with f.when(b.less(left, b.ONE)):
            f.stop()
        f.set(left, b.subtract(left, b.ONE))
        f.spend(op.STEPS)
        f.run(node.body)


@lower_statement.register
def _leave(node: plan.Leave, f: Writer) -> None:
    f.leave(*[f.frame] * bool(f.function.result))


@lower_statement.register
def _end(node: m.End, f: Writer) -> None:
    phases = f.context.phase_numbers
    own = b.number(phases[f.phase] if f.phase else NONE)
    outer = f.atom(f.runtime(control.leave_phase, f.frame, b.number(phases[node.phase]), own))
    f.note(events.UNWOUND, outer)
    f.leave(outer)


@lower_statement.register
def _winners(node: m.Winners, f: Writer) -> None:
    f.runtime(control.finish, f.paid(f.seated(f.expr(node.players))))
    f.leave(b.NOTHING)


def place_of(procedure: plan.Procedure) -> ir.Place:
    return ir.Place(procedure.span, (procedure.origin,) if procedure.origin else ())


def plain_function(procedure: plan.Procedure, context: ModuleContext) -> ir.Function:
    def write(f: Writer) -> None:
        f.parameters(procedure.parameters)
        f.run(procedure.body)

    name = f"run {procedure.origin.name}" if procedure.origin else "announce"
    return function_once(context, procedure, name, place_of(procedure), None, write)


@lower_statement.register
def _invoke(node: plan.Invoke, f: Writer) -> None:
    arguments = f.passed(map(f.kept, node.arguments), node.procedure.parameters)
    f.call(plain_function(node.procedure, f.context), *arguments)


def heard_arguments(node: plan.Dispatch | plan.WouldReact, f: Writer) -> list[ir.Expr]:
    wanted = next((one.parameters for one in node.candidates.values()), ())
    return f.passed(map(f.expr, node.arguments), wanted)


@lower_expression.register
def _would_react(node: plan.WouldReact, f: Writer) -> ir.Expr:
    candidates, listeners = node.candidates, f.context.hooks.listeners

    def write(listener: Listener, inner: Writer) -> None:
        procedure = candidates[listener.number]
        inner.parameters(procedure.parameters)
        check_owner(listener, inner)
        inner.leave(inner.expr(procedure.test) if procedure.test else b.TRUE)

    heard = map(listeners.__getitem__, candidates)
    switch = switch_of("would react", id(candidates), heard, t.BOOL, write, f.context)
    return f.call(switch, f.expr(node.record), *heard_arguments(node, f))


@lower_statement.register
def _dispatch(node: plan.Dispatch, f: Writer) -> None:
    candidates, listeners = node.candidates, f.context.hooks.listeners

    def write(listener: Listener, inner: Writer) -> None:
        inner.parameters(candidates[listener.number].parameters)
        check_owner(listener, inner)
        inner.run(candidates[listener.number].body)

    heard = map(listeners.__getitem__, candidates)
    switch = switch_of("react", id(candidates), heard, None, write, f.context)
    f.call(switch, f.expr(node.record), *heard_arguments(node, f))
