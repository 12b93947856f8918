"""Listeners: the clauses that hold through a card in play, or through an `until`.

A listener in force is a record: its shape, and then what its clause has captured.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rulec_dsl import model as m
from rulec_dsl.model.walking import free_locals, kinds_in
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.lower.context import ModuleContext
from rulec_interpreter.lower.plan.hooks import Batch, Listener
from rulec_interpreter.lower.writer import Writer, function_once


def card_piles_in_play(
    model: m.Model,
) -> dict[str, tuple[m.Field, frozenset[str], frozenset[str]]]:
    """By name: the field, the kinds that have it, and the kinds that it takes."""
    found: dict[str, tuple[m.Field, frozenset[str], frozenset[str]]] = {}
    for kind in model.kinds.values():
        for field in kind.fields.values():
            if field.in_play:
                first, hosts, takes = found.get(field.name, (field, frozenset(), frozenset()))
                found[field.name] = (first, hosts | {kind.name}, takes | kinds_in(field.type))
    return found


def require_owner(listener: Listener, code: m.Clause | m.Expr, f: Writer) -> None:
    rule = listener.rule
    if rule and rule.owner and rule.owner in free_locals(code):
        f.fail_if(b.is_nothing(f.names[rule.owner]), Failure.NO_OWNER)


def _may_lack_owner(model: m.Model) -> bool:
    """A pile on the table gives no owner to the cards inside its cards, whomever it is for."""
    hosts = {kind for _, kinds, _ in card_piles_in_play(model).values() for kind in kinds}
    return any(
        field.in_play and (not field.in_play.holders or hosts & kinds_in(field.type))
        for field in model.table.values()
    )


def switch_of(
    name: str,
    key: Hashable,
    listeners: Iterable[Listener],
    result: t.Type | None,
    write: Callable[[Listener, Writer], None],
    context: ModuleContext,
) -> ir.Switch:
    """A function for each listener. It takes the record, and the parameters that `write` adds."""

    def case(listener: Listener) -> ir.Function:
        def write_case(f: Writer) -> None:
            f.unpack(f.parameter(t.RECORD, "listener"), *f.declare(listener.captured))
            f.runs_for(listener.rule.this if listener.rule else None)
            write(listener, f)

        place = ir.Place(listener.clause.span, (listener.origin,))
        label = f"{name} {listener.origin.name}"
        return function_once(context, listener.number, label, place, result, write_case)

    switch: ir.Switch = context.once(
        (name, key), lambda: ir.Switch(name, result, {one.number: case(one) for one in listeners})
    )
    return switch


def check_owner(listener: Listener, f: Writer) -> None:
    """An effect's owner is the player for whom it is resolved, and an `until` has been through."""
    has_one = isinstance(listener.clause, m.Effect) or listener.until
    if not has_one and f.context.once(check_owner, lambda: _may_lack_owner(f.context.model)):
        require_owner(listener, listener.clause, f)


def is_among(record: ir.Expr, listeners: Iterable[Listener], f: Writer) -> ir.Expr:
    return b.look_up(f.context.shapes_among(one.number for one in listeners), b.shape_of(record))


@contextmanager
def each_due(
    records: ir.Expr, due: Sequence[Listener], batch: Batch, f: Writer
) -> Iterator[ir.Var]:
    """A loop over the records that are of some of the batch's listeners."""
    with (
        f.when(b.has_items(records)),
        f.each(records, name="listener") as record,
        f.when(is_among(record, due, f) if len(due) < len(batch.listeners) else None),
    ):
        yield record
