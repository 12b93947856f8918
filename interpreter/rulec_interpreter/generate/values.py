"""Values, with the rules that change them; bounds on fields; the effects that can be used."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.generate.expressions import check_range
from rulec_interpreter.generate.listeners import clause_table, gather, require_owner
from rulec_interpreter.generate.module import Module
from rulec_interpreter.generate.writer import Writer, write_expression
from rulec_interpreter.lowering.hooks import Batch, Direct, Listener
from rulec_interpreter.lowering.ir import Origin
from rulec_interpreter.runtime import piles
from rulec_interpreter.walking import walk

_ORDER = (("set",), ("increase", "decrease"), ("multiply",), ("at_least",), ("at_most",))
_MOST_NODES_INLINED = 40


def _operation(clause: m.Clause) -> str:
    assert isinstance(clause, m.Change | m.Bound)
    return clause.operation


def _apply(
    clause: m.Clause, origin: Origin, total: str, arguments: Sequence[str], f: Writer
) -> None:
    assert isinstance(clause, m.Change | m.Bound)
    f.span = clause.span
    f.names.update(zip(clause.parameters, arguments, strict=True))
    with f.guarded(clause.guard):
        before = f.temp(total) if f.module.traced else ""
        amount = f.expr(clause.amount)
        if clause.operation in ("at_least", "at_most"):
            amount = f.atom(amount)
            passes = "<" if clause.operation == "at_least" else ">"
            f.line(f"if {total} {passes} {amount}: {total} = {amount}")
        else:
            sign = {"set": "=", "increase": "+=", "decrease": "-=", "multiply": "*="}
            f.line(f"{total} {sign[clause.operation]} {amount}")
            if clause.operation == "multiply":
                check_range(total, m.INT, f"`{clause.subject}`", f)
        f.credit(origin, f"{total} != {before}")


def _write_change(listener: Listener, f: Writer) -> list[str]:
    assert isinstance(listener.clause, m.Hook)
    parameters = f.declare(listener.clause.parameters)
    _apply(listener.clause, listener.origin, "total", parameters, f)
    f.line("return total")
    return ["total", *parameters]


def apply_rules(
    stages: Sequence[Direct | Batch], total: str, arguments: Sequence[str], f: Writer
) -> None:
    """Changes the variable `total`: setting first, then adding, multiplying and bounding."""
    gathered = {stage: gather(stage, f, arguments) for stage in stages if isinstance(stage, Batch)}
    for operations in _ORDER:
        for stage in stages:
            if isinstance(stage, Direct):
                if _operation(stage.clause) in operations:
                    with f.scope(stage.origin):
                        _apply(stage.clause, stage.origin, total, arguments, f)
                continue
            due = [one for one in stage.listeners if _operation(one.clause) in operations]
            if due:
                table, record = clause_table((stage, operations), due, _write_change, f), f.fresh()
                test = f"{record}[0] in {table}" if len(due) < len(stage.listeners) else ""
                with f.loop(f"for {record} in {gathered[stage]}"), f.only_if(test):
                    call = f.call_own(f"{table}[{record}[0]]", record, total, *arguments)
                    f.line(f"{total} = {call}")


def _size(name: str, module: Module) -> int:
    """The nodes that a value would add if it were written out in place."""
    if ("value", name) not in module.sizes:
        stages = module.hooks.stages("change", name)
        size = _MOST_NODES_INLINED * sum(isinstance(stage, Batch) for stage in stages)
        clauses = [stage.clause for stage in stages if isinstance(stage, Direct)]
        for node in walk(module.model.values[name].base, *clauses):
            if size > _MOST_NODES_INLINED:
                break
            size += _size(node.name, module) if isinstance(node, m.ValueCall) else 1
        module.sizes["value", name] = size
    return module.sizes["value", name]


def _work_out(value: m.Value, arguments: Sequence[str], f: Writer) -> str:
    f.span = value.span
    f.names.update(zip(value.parameters, arguments, strict=True))
    result = f.expr(value.base)
    stages = f.module.hooks.stages("change", value.name)
    if stages:
        result = f.temp(result)
        apply_rules(stages, result, arguments, f)
    if isinstance(value.type, m.IntType) and value.type != m.INT:
        result = f.atom(result)
        check_range(result, value.type, f"`{value.name}`", f)
    return result


@write_expression.register
def _value_call(node: m.ValueCall, f: Writer) -> str:
    module = f.module
    value = module.model.values[node.name]
    origin = Origin("value", value.name)
    if _size(node.name, module) <= _MOST_NODES_INLINED:
        arguments = [f.value(argument) for argument in node.arguments]
        with f.scope(origin):
            f.known = {}
            return _work_out(value, arguments, f)

    def write(name: str) -> None:
        inner = Writer(module, value.span, origin)
        parameters = inner.declare(value.parameters)
        inner.line(f"return {_work_out(value, parameters, inner)}")
        inner.finish(name, parameters)

    return f.call_own(module.function("value", node.name, write), *map(f.expr, node.arguments))


def effect_column(f: Writer) -> str:
    """Each card's effects, as records that still lack the card and its owner."""
    hooks = f.module.hooks

    def records(face: m.Face) -> tuple[tuple[Any, ...], ...]:
        return tuple((effect.number, *use.arguments) for effect, use in hooks.effects_of(face))

    return f.module.column(("effects",), records)


def _write_usable(listener: Listener, f: Writer) -> list[str]:
    effect = listener.clause
    assert isinstance(effect, m.Effect)
    if effect.once_per:
        f.line(f"if ({f.module.hooks.once_sites[effect]}, this, None) in g._marks: return False")
    if effect.guard:
        require_owner(listener, effect.guard, f)
    f.line(f"return {f.expr(effect.guard) if effect.guard else True}")
    return []


def usable_effects(cards: str, f: Writer) -> str:
    hooks = f.module.hooks
    limited = [
        listener
        for listeners in hooks.effects.values()
        for listener in listeners
        if isinstance(listener.clause, m.Effect)
        and (listener.clause.guard or listener.clause.once_per)
    ]
    tests = clause_table("usable", limited, _write_usable, f)
    found, card, effect, record = f.temp("[]"), f.fresh(), f.fresh(), f.fresh()
    with f.loop(f"for {card} in {cards}"):
        f.line(f"{effect} = {card} * {hooks.most_effects}")
        with f.block(f"for {record} in {effect_column(f)}[{card}]"):
            whole = f"{record} + ({card}, {f.call(piles.owner, card)})"
            test = f"{record}[0] not in {tests} or {f.call_own(f'{tests}[{record}[0]]', whole)}"
            with f.only_if(test if limited else ""):
                f.line(f"{found}.append({effect})")
            f.line(f"{effect} += 1")
    return found
