"""Values, with the rules that change them, and the rules that bound a field."""

from __future__ import annotations

from collections.abc import Sequence

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.lower import numbers
from rulec_interpreter.lower.context import type_of
from rulec_interpreter.lower.expressions import ARITHMETIC
from rulec_interpreter.lower.in_play import gather
from rulec_interpreter.lower.listeners import check_owner, each_due, switch_of
from rulec_interpreter.lower.metering import MOST_LEFT_UNPAID
from rulec_interpreter.lower.plan.hooks import Batch, Direct, Listener
from rulec_interpreter.lower.writer import Writer, function_once, lower_expression
from rulec_interpreter.runtime import events

_ORDER = (("set",), ("increase", "decrease"), ("multiply",), ("at_least",), ("at_most",))
SIGNS = {"increase": "+", "decrease": "-", "multiply": "*"}


def _change(clause: m.Clause) -> m.Change | m.Bound:
    assert isinstance(clause, m.Change | m.Bound)
    return clause


def _note_change(holder: Direct | Listener, amount: ir.Expr, total: ir.Expr, f: Writer) -> None:
    captured = holder.captured if isinstance(holder, Listener) else ()
    names = b.tuple_of(*[f.names[local] for local in captured])
    f.note(events.CHANGED, f.context.constant(holder), names, amount, total)


def _apply(holder: Direct | Listener, total: ir.Var, f: Writer) -> None:
    clause = _change(holder.clause)
    with f.guarded(clause.guard):
        changed = amount = f.atom(f.kept(clause.amount))
        if clause.operation in ("at_least", "at_most"):
            with f.when((b.less if clause.operation == "at_least" else b.greater)(total, changed)):
                f.credit(holder.origin)
                if f.context.explaining:
                    _note_change(holder, amount, changed, f)
                f.set(total, changed)
            return
        if clause.operation in SIGNS:
            sign, bounds = SIGNS[clause.operation], numbers.bounds(clause.amount, f.context.model)
            known = numbers.combined(sign, numbers.ANY_NUMBER, bounds)
            changed = f.let(b.apply(ARITHMETIC[sign], total, changed))
            numbers.checked(changed, known, m.INT, f"`{clause.subject}`", f)
        f.credit(holder.origin, b.apply(op.UNEQUAL, changed, total))
        if f.context.explaining:
            with f.when(b.apply(op.UNEQUAL, changed, total)):
                _note_change(holder, amount, changed, f)
        f.set(total, changed)


def apply_rules(
    stages: Sequence[Direct | Batch], total: ir.Var, arguments: Sequence[ir.Expr], f: Writer
) -> None:
    """Changes `total`: setting first, then adding, multiplying and bounding."""

    def write(listener: Listener, inner: Writer) -> None:
        own = inner.parameter(total.type, "total")
        inner.parameters(_change(listener.clause).parameters, fixed=False)
        check_owner(listener, inner)
        _apply(listener, own, inner)
        inner.leave(own)

    gathered = {stage: gather(stage, f, arguments) for stage in stages if isinstance(stage, Batch)}
    for operations in _ORDER:
        for stage in stages:
            if isinstance(stage, Direct):
                if _change(stage.clause).operation in operations:
                    with f.scope(stage.clause.span, stage.origin):
                        f.names.update(zip(stage.clause.parameters, arguments, strict=True))
                        _apply(stage, total, f)
                continue
            due = [one for one in stage.listeners if _change(one.clause).operation in operations]
            if due:
                changes = switch_of(
                    "change", (stage, operations), due, total.type, write, f.context
                )
                with each_due(gathered[stage], due, stage, f) as record:
                    f.set(total, f.call(changes, record, total, *arguments))


def _write_value(value: m.Value, f: Writer) -> None:
    parameters = f.parameters(value.parameters, fixed=False)
    if cycle := f.context.model.recursive.get(value.name):
        f.cycle, f.recursion = cycle, f.parameter(t.INT, "depth")
        is_too_deep = b.greater(f.recursion, b.number(limits.RECURSION_DEPTH))
        f.fail_if(is_too_deep, Failure.READS_ITSELF, f.text(value.name))
        # What a function costs is left to its callers, which here would be nobody.
        f.spend(op.WORK, b.number(MOST_LEFT_UNPAID))
    if f.context.explaining:
        f.note(events.VALUE, f.context.constant(value), b.tuple_of(*map(f.fix, parameters)))
        result = f.atom(f.kept(value.base))
        f.note(events.BASE, result)
    else:
        result = f.expr(value.base)
    known = numbers.bounds(value.base, f.context.model)
    if stages := f.context.hooks.stages("change", value.name):
        result, known = f.let(f.fix(result), type_of(value.type), "total"), numbers.ANY_NUMBER
        apply_rules(stages, result, parameters, f)
    if f.context.explaining:
        f.note(events.VALUE_ENDS)
    f.go_to(value.span)
    f.leave(numbers.checked(result, known, value.type, f"`{value.name}`", f))


@lower_expression.register
def _value_call(node: m.ValueCall, f: Writer) -> ir.Expr:
    value = f.context.model.values[node.name]
    function = function_once(
        f.context,
        0,
        f"value {value.name}",
        ir.Place(value.span, (ir.Origin("value", value.name),)),
        type_of(value.type, fixed=False),
        lambda inner: _write_value(value, inner),
    )
    arguments = list(map(f.expr, node.arguments))
    if node.name in f.context.model.recursive:
        arguments.append(b.add(f.recursion, b.ONE) if node.name in f.cycle else b.ZERO)
    return f.call(function, *arguments)
