"""Statements that make and change cards, and what reads a card's abilities or its past."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_dsl.model.walking import free_locals
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.layout.cards import FACINGS
from rulec_interpreter.lower.context import ModuleContext, type_of
from rulec_interpreter.lower.effects import is_altered
from rulec_interpreter.lower.expressions import select
from rulec_interpreter.lower.functions import distinct
from rulec_interpreter.lower.in_play import is_in_play
from rulec_interpreter.lower.writer import Writer, function_once, lower_expression, lower_statement
from rulec_interpreter.runtime import abilities, living, reactions

_TREATMENTS = {m.Flip: living.flip, m.Reset: living.reset, m.Remove: living.remove}


def _each_once(cards: m.Expr, f: Writer) -> ir.Expr:
    return f.atom(distinct(f.paid(f.expr(cards))))


def _pattern(what: m.Expr, f: Writer) -> tuple[ir.Expr, ir.Expr]:
    """A face, and the card whose fields go with it, if any."""
    value = f.value(what)
    if isinstance(what.type, m.NameType):
        return f.runtime(living.face_named, value), b.NOTHING
    return f.let(f.row_of(value)), value


@lower_statement.register
def _create(node: m.Create, f: Writer) -> None:
    pattern, facing = _pattern(node.what, f), b.number(FACINGS.index(node.facing))
    card = f.runtime(living.create, *pattern, f.expr(node.pile), facing)
    f.set(f.declare([node.local])[0], card)


@lower_statement.register
def _transform(node: m.Transform, f: Writer) -> None:
    cards = _each_once(node.cards, f)
    face, original = _pattern(node.what, f)
    if node.keeps_changes:
        f.runtime(living.transform_keeping, cards, face)
    else:
        f.runtime(living.transform, cards, face, original)


@lower_statement.register
def _turn(node: m.Turn, f: Writer) -> None:
    f.runtime(living.turn, _each_once(node.cards, f), b.number(FACINGS.index(node.facing)))


@lower_statement.register
def _treat(node: m.Flip | m.Reset | m.Remove, f: Writer) -> None:
    f.runtime(_TREATMENTS[type(node)], _each_once(node.cards, f))


@lower_expression.register
def _has(node: m.Has, f: Writer) -> ir.Expr:
    context, name, card = f.context, node.ability, f.value(node.card)
    if name not in context.rule_numbers:
        return b.FALSE

    def is_printed(face: m.Face) -> bool:
        return any(use.rule == name for use in face.rules)

    has = f.let(f.printed(context.column(f"has {name}", 0, t.BOOL, is_printed), card))
    if context.living.grants:
        with f.when(is_altered(card, f)):
            f.set(
                has, f.runtime(abilities.has_now, card, b.number(context.rule_numbers[name]), has)
            )
    f.credit(ir.Origin("ability", name), has)
    return has


@lower_expression.register
def _as_it_was(node: m.AsItWas, f: Writer) -> ir.Expr:
    past, is_gone = f.value(node.past), f.let(b.FALSE, name="gone")
    for card in map(f.value, node.cards):
        with f.when(f.runtime(reactions.has_moved, past, card)):
            f.set(is_gone, b.either(is_gone, b.not_(is_in_play(card, f))))

    def then() -> ir.Expr:
        known = b.tuple_of(*[f.fix(f.names[local]) for local in free_locals(node.operand)])
        found = f.runtime(reactions.as_it_was, past, b.number(f.context.hooks.pasts[node]), known)
        return b.typed(type_of(node.type), op.NARROW, found)

    return select(node.type, is_gone, then, lambda: f.expr(node.operand), f)


def looker(node: m.AsItWas, context: ModuleContext) -> ir.Function:
    """It is run on the past, and takes the names that the expression reads, as a tuple."""

    def write(f: Writer) -> None:
        known = f.declare(free_locals(node.operand))
        f.unpack(f.parameter(t.Tuple(tuple(one.type for one in known)), "names"), *known)
        f.leave(f.kept(node.operand))

    return function_once(context, node, "look back", ir.Place(node.span), type_of(node.type), write)
