"""Cards' effects. An effect is its card times the most effects that a card has, plus its number."""

from __future__ import annotations

from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.lower.list_limits import admitted
from rulec_interpreter.lower.listeners import is_among, require_owner, switch_of
from rulec_interpreter.lower.plan.hooks import Listener
from rulec_interpreter.lower.writer import Writer
from rulec_interpreter.runtime.abilities import effects_now
from rulec_interpreter.runtime.functions import owner


def effects_of(card: ir.Expr, f: Writer) -> ir.Expr:
    """As records that still lack the card and its owner. `is_effect` tells a gap among them."""
    hooks = f.context.hooks

    def records(face: m.Face) -> tuple[tuple[Any, ...], ...]:
        return tuple((effect.number, *use.arguments) for effect, use in hooks.effects_of(face))

    entries = t.List(t.RECORD, most=hooks.most_effects)
    printed = f.printed(f.context.column("effects", 0, entries, records), card)
    if not f.context.living.grants:
        return printed
    now, shapes = f.let(printed), [effect.number for effect in hooks.gainable_effects]
    gainable = f.context.table("gainable effects", 0, t.List(t.INT), lambda _: shapes)
    with f.when(is_altered(card, f)):
        changed = f.runtime(effects_now, card, now, b.number(hooks.printed_effects), gainable)
        f.set(now, b.typed(entries, op.NARROW, changed))
    return now


def is_altered(card: ir.Expr, f: Writer) -> ir.Expr:
    return f.card_value(f.context.slots.altered, card, t.BOOL)


def is_effect(entry: ir.Expr, f: Writer) -> ir.Expr | None:
    return b.greater(b.shape_of(entry), b.ZERO) if f.context.living.grants else None


def _write_usable(listener: Listener, f: Writer) -> None:
    effect = listener.clause
    assert isinstance(effect, m.Effect) and listener.rule and listener.rule.this
    if effect.once_per:
        site = b.number(f.context.hooks.once_sites[effect])
        seat = f.names[listener.captured[-1]] if effect.for_owner else b.NOTHING
        with f.when(b.apply(op.IS_MARKED, site, f.names[listener.rule.this], seat)):
            f.leave(b.FALSE)
    if effect.guard:
        require_owner(listener, effect.guard, f)
    f.leave(f.expr(effect.guard) if effect.guard else b.TRUE)


def usable_effects(cards: ir.Expr, f: Writer) -> ir.Expr:
    context, most = f.context, t.most_of(cards.type)
    limited = [
        listener
        for listeners in context.hooks.effects.values()
        for listener in listeners
        if isinstance(listener.clause, m.Effect)
        and (listener.clause.guard or listener.clause.once_per)
    ]
    found = f.new_list(t.INT, most and most * context.effect_stride)
    with f.each(cards, name="card") as card, f.when(b.has_items(entries := effects_of(card, f))):
        effect = f.let(b.apply(op.MULTIPLY, card, b.number(context.effect_stride)), name="effect")
        with f.each(entries) as entry:
            is_usable = f.let(is_effect(entry, f) or b.TRUE)
            if limited:
                tests = switch_of("usable", 0, limited, t.BOOL, _write_usable, context)
                with f.when(is_among(entry, limited, f)):
                    record = b.apply(op.EXTEND_RECORD, entry, card, f.runtime(owner, card))
                    f.set(is_usable, f.call(tests, record))
            with f.when(is_usable):
                f.do(op.APPEND, found, effect)
            f.set(effect, b.add(effect, b.ONE))
    return admitted(found, f)
