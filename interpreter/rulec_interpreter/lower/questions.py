"""Modules that only ask about a game. They change nothing, and are never traced."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.lower.context import ModuleContext
from rulec_interpreter.lower.in_play import gather
from rulec_interpreter.lower.legality import Legality
from rulec_interpreter.lower.metering import meter
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.domains import Domains
from rulec_interpreter.lower.plan.hooks import Batch
from rulec_interpreter.lower.steps import open_frame, place_of_step
from rulec_interpreter.lower.writer import Writer
from rulec_interpreter.runtime.copies import with_barred

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in")


def compared(test: m.Expr) -> list[m.Expr]:
    """The parts of a test whose values explain its result."""
    match test:
        case m.Logic(operands=operands):
            return [part for operand in operands for part in compared(operand)]
        case m.Not(operand=operand):
            return compared(operand)
        case m.Binary(operator=operator, left=left, right=right) if operator in _COMPARISONS:
            return [side for side in (left, right) if not _is_written_out(side)]
        case m.Builtin(name="empty", arguments=(items,)):
            return [items]
        case m.Has(card=card) if _is_written_out(card):
            return [test]
        case m.IsKind(card=card) | m.IsNamed(card=card) | m.Has(card=card):
            return [card]
    return [] if _is_written_out(test) else [test]


def _is_written_out(part: m.Expr) -> bool:
    if isinstance(part, m.ListOf):
        return all(map(_is_written_out, part.items))
    return isinstance(part, m.Literal) or (isinstance(part, m.Builtin) and part.name == "named")


class Questions:
    """Collects functions, and exports each under a key of the caller's choosing."""

    def __init__(self, context: ModuleContext) -> None:
        self.context = context

    def new(self, key: Hashable, place: ir.Place) -> Writer:
        function = self.context.module.exports[key] = ir.Function("question", (), t.OPAQUE, place)
        return Writer(self.context, function)

    def values(
        self,
        key: Hashable,
        span: Span,
        parameters: Sequence[m.Local],
        parts: Sequence[m.Expr],
        guard: m.Expr | None = None,
    ) -> None:
        """(*parameters) gives a tuple of the parts, or nothing if the guard fails."""
        f = self.new(key, ir.Place(span))
        f.parameters(parameters)
        with f.guarded(guard):
            f.leave(b.tuple_of(*[f.kept(part) for part in parts]))
        if guard:
            f.leave(b.NOTHING)

    def test(
        self,
        key: Hashable,
        origin: ir.Origin | None,
        parameters: Sequence[m.Local],
        condition: m.Expr,
        guard: m.Expr | None = None,
    ) -> None:
        """(*parameters) gives nothing if it holds, or else (index in `compared`, value)s."""
        f = self.new(key, ir.Place(condition.span, (origin,) if origin else ()))
        f.parameters(parameters)
        with f.guarded(guard), f.when(b.not_(f.expr(condition))):
            # Noting a list makes all of it, where the test alone may stop at its first item.
            f.watched = {part: index for index, part in enumerate(compared(condition))}
            f.notes = f.new_list(t.OPAQUE)
            f.expr(condition)
            f.leave(f.notes)
        f.leave(b.NOTHING)

    def listeners(self, batch: Batch, given: Sequence[m.Local]) -> None:
        """(the seat, *the action's given arguments) gives the batch's records."""
        f = self.new(batch, ir.Place(batch.listeners[0].clause.span))
        f.leave(gather(batch, f, f.parameters(given)))

    def candidates(self, step: plan.Step, domains: Domains) -> None:
        """For each option, (frame, seat) gives each candidate's move and its rules' arguments.

        Past as many as a choice may have moves, it gives only those that the firm rules allow.
        For amounts it gives nothing and what the action is given, and then the numbers.
        """
        assert isinstance(step.exit, plan.Ask)
        for index, alternative in enumerate(step.exit.options):
            f = self.new((step, index), place_of_step(step))
            open_frame(step, f)
            seat, out = f.parameter(t.INT, "seat"), f.new_list(t.OPAQUE)
            with f.scope():
                _write_candidates(Legality(alternative, seat, domains, f), out, f)
            f.leave(out)

    def finish(self) -> ir.Module:
        self.context.write_all()
        meter(self.context.module)
        return self.context.module


def _write_candidates(legality: Legality, out: ir.Var, f: Writer) -> None:
    candidates = legality.candidates
    given = candidates.given if candidates.family.action else []

    if candidates.is_amount:
        with f.guarded(candidates.alternative.guard):
            f.do(op.APPEND, out, b.tuple_of(b.NOTHING, b.tuple_of(*given)))
            f.do(op.APPEND, out, b.typed(t.OPAQUE, op.NARROW, candidates.amounts()))
        return

    def passing(values: list[ir.Expr], so_far: ir.Expr) -> None:
        with f.when(b.greater(so_far, b.number(limits.LEGAL_MOVES))):
            legality.skip_if_barred(values)

    def listed() -> ir.Expr:
        found = candidates.listed(passing if len(candidates.binders) > 1 else None)
        if candidates.has_plain_keys:
            with f.when(legality.write_allowed()):
                legal = f.let(found)
                legality.keep_legal(legal)
                f.set(found, b.typed(found.type, op.NARROW, f.runtime(with_barred, legal, found)))
        return found

    with f.guarded(candidates.alternative.guard), f.each(listed()) as candidate:
        key, values = candidates.open(candidate)
        values = candidates.with_real_copies(values)
        f.do(op.APPEND, out, b.tuple_of(candidates.move(key), b.tuple_of(*given, *values)))
