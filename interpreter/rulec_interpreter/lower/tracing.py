"""Makes one build of a module, by keeping or dropping its `Traced` blocks."""

from __future__ import annotations

from enum import Enum, auto

from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.analysis import functions
from rulec_interpreter.runtime import events


class Tracing(Enum):
    OFF = auto()
    ON = auto()
    # Before each event, the place in the rules that it comes from. This finds the line of a leak.
    PLACED = auto()


def select_tracing(module: ir.Module, tracing: Tracing) -> None:
    for function in functions(module):
        function.body = _selected(function.body, tracing)


def _selected(block: ir.Block, tracing: Tracing) -> ir.Block:
    out: ir.Block = []
    for statement in block:
        is_traced = type(statement) is ir.Traced
        if tracing is Tracing.PLACED and statement.site and (is_traced or _records(statement)):
            event = (events.PLACE, statement.site.place.span)
            place = ir.Table(t.OPAQUE, "place", lambda _, event=event: event)  # type: ignore[misc]
            out.append(ir.Do((), (place,), subject=op.EMIT))
        if is_traced:
            out += statement.blocks[0] if tracing is not Tracing.OFF else []
        elif statement.blocks:
            out.append(
                statement.with_blocks(*[_selected(one, tracing) for one in statement.blocks])
            )
        else:
            out.append(statement)
    return out


def _records(statement: ir.Stmt) -> bool:
    return isinstance(statement.subject, ir.Routine) and bool(statement.subject.effects & ir.TRACES)
