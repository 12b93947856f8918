"""Statements that cannot pause, and the routines made only of them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter import events, invariants
from rulec_interpreter.generate import listeners
from rulec_interpreter.generate.expressions import check_range, kind_column, plus, slot
from rulec_interpreter.generate.hoisting import can_fail
from rulec_interpreter.generate.module import Module
from rulec_interpreter.generate.values import apply_rules, effect_column
from rulec_interpreter.generate.writer import Writer, packed, write_expression, write_statement
from rulec_interpreter.lowering import ir
from rulec_interpreter.runtime import chance, control, durations, lists, piles
from rulec_interpreter.slots import ACTOR, STRETCH
from rulec_interpreter.walking import kinds_in, walk

_RUNTIME: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        *(chance.note_outcome, chance.note_shuffle, chance.pick, chance.place_at, chance.shuffle),
        *(control.cancel, control.close_event, control.event_stands, control.open_event),
        *(durations.mark_once, durations.phase_ends, durations.phase_starts),
        *(durations.start_lasting, lists.check_payment, lists.payable, lists.without),
        piles.copy_in,
    )
}
_MOST_NODES_INLINED = 120
_MOST_ELIFS = 20


@write_expression.register
def _intrinsic(node: ir.Intrinsic, f: Writer) -> str:
    arguments = [f.expr(argument) for argument in node.arguments]
    match node.name, arguments:
        case "at", [items, index]:
            return f"{items}[{index}]"
        case "starting_at", [items, index]:
            return f"{items}[{index}:]"
        case "stretch", []:
            return f"s[{STRETCH}]"
        case "in_play", [card]:
            return listeners.in_play(card, f)
        case "all_effects", [card, seat]:
            records, card = f.temp("[]"), f.atom(card)
            f.line(f"for e in {effect_column(f)}[{card}]: {records}.append(e + ({card}, {seat}))")
            return records
        case "one_effect", [effect, seat]:
            effect, stride = f.atom(effect), f.module.hooks.most_effects
            card = f.temp(f"{effect} // {stride}")
            return f"({effect_column(f)}[{card}][{effect} % {stride}] + ({card}, {seat}),)"
    return f.call(_RUNTIME[node.name], *arguments)


@write_expression.register
def _listeners(node: ir.Listeners, f: Writer) -> str:
    return listeners.gather(f.module.hooks.batches[node.number], f, [*map(f.expr, node.arguments)])


def set_actor(seat: str, f: Writer) -> None:
    """Only the order of cards' reactions depends on who moved last."""
    batches = f.module.hooks.batches
    if any(isinstance(batch.listeners[0].clause, m.Reaction) for batch in batches):
        f.line(f"s[{ACTOR}] = {seat}")


@write_statement.register
def _perform(node: ir.Perform, f: Writer) -> None:
    name = node.operation.name
    if name == "spend":
        f.spend()
    elif name == "set_actor":
        set_actor(f.expr(node.operation.arguments[0]), f)
    elif f.module.traced or not name.startswith("note_"):
        if name in ("shuffle", "start_lasting", "phase_starts", "phase_ends"):
            f.note_pass()
        f.line(f.expr(node.operation))


@write_statement.register
def _let(node: m.Let, f: Writer) -> None:
    value = f.kept(node.value)
    f.line(f"{f.name(node.local)} = {value}")


def _changed(node: m.Assign, old: str, f: Writer) -> tuple[str, int]:
    """The new value, and whether it is sure to have risen (1) or fallen (-1)."""
    value = f.kept(node.value)
    if node.operation == "set":
        return value, 0
    sign = 1 if node.operation == "increase" else -1
    return f"{old} {'+' if sign > 0 else '-'} {value}", sign * value.isdigit()


@write_statement.register
def _assign(node: m.Assign, f: Writer) -> None:
    place, module = node.place, f.module
    if isinstance(place, m.LocalRead):
        name = f.name(place.local)
        value, grows = _changed(node, name, f)
        f.line(f"{name} = {value}")
        # Adding one at a time cannot outgrow the limit within the steps that a game has.
        if not grows and not value.isdigit():
            check_range(name, place.local.type, f"`{place.local.name}`", f)
        return
    holder = f.value(place.holder) if place.holder else "0"
    index = f.value(place.index) if place.index else "0"
    where = f.atom(slot(place, holder, index, f))
    value, grows = _changed(node, f"s[{where}]", f)
    bounds = module.hooks.stages(place.scope, place.name)
    value = f.temp(value) if bounds else f.atom(value)
    apply_rules(bounds, value, [holder] if place.holder else [], f)
    _check_field(place, holder, value, 0 if bounds else grows, f)
    with f.only_if(f"s[{where}] != {value}" if module.traced else ""):
        f.line(f"s[{where}] = {value}")
        field = module.slots.field(place.scope, place.name)
        if isinstance(field.type, m.ListType):
            f.charge(value)
        f.record(
            events.SET, module.constant(place.scope), module.constant(field), holder, index, value
        )


def _check_field(place: m.FieldRead, holder: str, value: str, grows: int, f: Writer) -> None:
    module, words = f.module, f"`{place.span.text}`"
    if place.scope != "card" or not place.holder:
        check_range(value, module.slots.field(place.scope, place.name).type, words, f, grows)
        return
    kinds: dict[m.Type, set[str]] = {}
    for kind in sorted(kinds_in(place.holder.type)):
        kinds.setdefault(module.model.kinds[kind].fields[place.name].type, set()).add(kind)
    for declared, names in kinds.items():
        column = kind_column(frozenset(names), f)
        with f.only_if(f"{column}[{holder}]" if len(kinds) > 1 else ""):
            check_range(value, declared, words, f, grows)


@write_statement.register
def _show(node: m.Show, f: Writer) -> None:
    _observed(
        [node.cards], node.audience, lambda cards, seats: f.record(events.SHOW, *cards, seats), f
    )


@write_statement.register
def _tell(node: m.Tell, f: Writer) -> None:
    def tell(values: list[str], seats: str) -> None:
        if f.module.traced:
            f.line(f.call(piles.tell, f.module.constant(node.message), packed(values), seats))

    parts = [part for part in node.message.parts if isinstance(part, m.Expr)]
    _observed(parts, node.audience, tell, f)


def _observed(
    parts: list[m.Expr], audience: m.Expr | None, say: Callable[[list[str], str], None], f: Writer
) -> None:
    """An untraced game works out the parts that can fail, so that both builds fail alike."""
    if not f.module.traced and not any(map(can_fail, [*parts, *filter(None, [audience])])):
        return
    values = [f.atom(f.kept(part)) for part in parts]
    for part, value in zip(parts, values, strict=True):
        if isinstance(part.type, m.ListType):
            f.charge(value)
    say(values, f.atom(f.kept(audience)) if audience else "None")


@write_statement.register
def _award(node: ir.Award, f: Writer) -> None:
    points, seat = f.value(node.points), f.value(node.player)
    where = f.atom(plus(f.module.slots.scores, seat))
    total = f.temp(f"s[{where}] + {points}")
    check_range(total, m.INT, "The score", f)
    f.line(f"s[{where}] = {total}")
    if f.module.traced:
        with f.block(f"if {points}"):
            f.record(events.SCORE, seat, f.module.constant(node.rule), points)


@write_statement.register
def _credited(node: ir.Credited, f: Writer) -> None:
    if f.module.traced:
        mark = f.module.bound("RULE", node.rule, lambda _: (events.RULE, node.rule))
        if node.start:
            f.line(f"g._events.append({mark})")
        else:
            f.line(f"if g._events and g._events[-1] is {mark}: g._events.pop()")


@write_statement.register
def _check_invariant(node: ir.CheckInvariant, f: Writer) -> None:
    if f.module.traced:
        f.line(f.call(invariants.check, str(node.number), packed(map(f.expr, node.arguments))))


@write_statement.register
def _if(node: m.If, f: Writer) -> None:
    first = f.expr(node.branches[0].condition)
    later = [f.aside(branch.condition) for branch in node.branches[1:]]
    if len(later) <= _MOST_ELIFS and not any(lines for lines, _ in later):
        heads = [f"if {first}", *(f"elif {test}" for _, test in later)]
        for head, branch in zip(heads, node.branches, strict=True):
            with f.block(head):
                f.run(branch.body)
        if node.otherwise:
            with f.block("else"):
                f.run(node.otherwise)
        return
    # A flag keeps long chains flat.
    taken = f.temp(first)
    for index, branch in enumerate(node.branches):
        if index:
            lines, test = later[index - 1]
            chosen = f.temp("False")
            with f.block(f"if not {taken}"):
                f.replay(lines)
                f.line(f"{taken} = {chosen} = {test}")
        with f.block(f"if {chosen if index else taken}"):
            f.run(branch.body)
    with f.block(f"if not {taken}"):
        f.run(node.otherwise)


@write_statement.register
def _for(node: m.For, f: Writer) -> None:
    source = node.binder.source
    is_fresh = isinstance(source, m.Comprehension | m.Ranked | m.LocalRead | ir.Intrinsic)
    items = f.expr(source) if is_fresh else f.kept(source)
    with (
        f.loop(f"for {f.name(node.binder.local)} in {items}", over=source),
        f.guarded(node.binder.condition),
    ):
        f.run(node.body)


@write_statement.register
def _while(node: m.While, f: Writer) -> None:
    with f.loop("while True", spends=True):
        f.line(f"if not {f.expr(node.condition)}: break")
        f.run(node.body)


@write_statement.register
def _repeat(node: m.Repeat, f: Writer) -> None:
    count = f.expr(node.count)
    is_short = count.isdigit() and int(count) <= lists.ITEMS_A_STEP
    with f.loop(f"for _ in range({count})", spends=not is_short):
        f.run(node.body)


@write_statement.register
def _return(node: ir.Return, f: Writer) -> None:
    f.line(f.returning)


@write_statement.register
def _end(node: m.End, f: Writer) -> None:
    phase, own = f.module.constant(node.phase), f.module.constant(f.phase)
    f.line(f"return {f.call(control.leave_phase, 'k', phase, own)}")


@write_statement.register
def _winners(node: m.Winners, f: Writer) -> None:
    f.line(f"return {f.call(control.finish, f.expr(node.players))}")


def _size(routine: ir.Routine, module: Module) -> int:
    """The nodes that a routine would add if it were written out in place."""
    if routine not in module.sizes:
        size = 0
        for node in walk(*routine.body):
            if size > _MOST_NODES_INLINED:
                break
            if isinstance(node, ir.Call):
                size += 1 + _size(node.routine, module)
            elif isinstance(node, m.For | m.While | m.Repeat):
                size += 15
            else:
                size += _MOST_NODES_INLINED if isinstance(node, ir.Return) else 1
        module.sizes[routine] = size
    return module.sizes[routine]


def plain_function(routine: ir.Routine, module: Module, listener: int | None = None) -> str:
    def write(name: str) -> None:
        f = Writer(module, routine.span, routine.origin)
        parameters = f.declare(routine.parameters)
        if listener is not None:
            listeners.open_record(module.hooks.listeners[listener], f)
            parameters.insert(0, "r")
        f.run(routine.body)
        f.finish(name, parameters)

    return module.function("run", routine, write)


@write_statement.register
def _call(node: ir.Call, f: Writer) -> None:
    routine = node.routine
    arguments = [f.kept(argument) for argument in node.arguments]
    if _size(routine, f.module) > _MOST_NODES_INLINED or not f.has_room:
        f.line(f.call_own(plain_function(routine, f.module), *arguments))
        return
    arguments = [f.atom(argument) for argument in arguments]
    with f.scope(routine.origin):
        f.names = dict(zip(routine.parameters, arguments, strict=True))
        f.run(routine.body)


@write_statement.register
def _dispatch(node: ir.Dispatch, f: Writer) -> None:
    module, candidates = f.module, node.candidates
    table = module.table(
        id(candidates),
        lambda: {number: plain_function(one, module, number) for number, one in candidates.items()},
    )
    record = f.value(node.record)
    f.line(f.call_own(f"{table}[{record}[0]]", record, *map(f.expr, node.arguments)))
