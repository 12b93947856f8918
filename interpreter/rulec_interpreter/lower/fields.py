"""Where fields are, as IR."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.lower.writer import Writer


def plus(*terms: ir.Expr) -> ir.Expr:
    """A sum, with its constants added up."""
    total = sum(term.value or 0 for term in terms if type(term) is ir.Const)
    rest = [term for term in terms if type(term) is not ir.Const]
    result = rest.pop(0) if rest and not total else b.number(total)
    for term in rest:
        result = b.add(result, term)
    return result


def load(slot: ir.Expr | int, type_: t.Type = t.INT) -> ir.Expr:
    return b.typed(type_, op.LOAD, b.number(slot) if isinstance(slot, int) else slot)


def holder_of(place: m.FieldRead, f: Writer) -> ir.Expr:
    holder = f.expr(place.holder) if place.holder else b.ZERO
    return f.seated(holder) if place.scope == "player" else holder


def slot_of(place: m.FieldRead, holder: ir.Expr, index: ir.Expr, f: Writer) -> ir.Expr:
    """For a field that can change."""
    slots, name = f.context.slots, place.name
    if place.scope == "card":
        return plus(f.card_slot(slots.card_offsets[name], holder), index)
    width = slots.width(slots.field(place.scope, name))
    if width > 1 and holder is not b.ZERO:
        holder = b.apply(op.MULTIPLY, holder, b.number(width))
    return plus(b.number(slots.offsets[place.scope, name]), holder, index)


def pile_on_card(name: str, card: ir.Expr, f: Writer) -> ir.Expr:
    """Nothing, for a card of a kind that has no such pile."""
    piles = t.List(t.Maybe(t.INT))
    table = f.context.table(f"piles {name}", 0, piles, lambda game: game.layout.card_piles[name])
    if not f.context.living.faces:
        return b.look_up(table, card)
    slots, card = f.context.slots, f.atom(card)
    width = f.context.table("piles a card", 0, t.INT, lambda game: len(game.layout.pile_columns))
    column = f.let(f.printed(table, card))
    pile = plus(b.number(len(slots.piles)), b.apply(op.MULTIPLY, card, width), b.present(column))
    return b.typed(column.type, op.SELECT, b.is_nothing(column), b.NOTHING, pile)


def is_of_kind(card: ir.Expr, kinds: frozenset[str], f: Writer) -> ir.Expr:
    name = f"kind {'|'.join(sorted(kinds))}"
    return f.printed(f.context.column(name, 0, t.BOOL, lambda face: face.kind in kinds), card)


def as_target(seat: ir.Expr) -> ir.Expr:
    """Among cards, a player is a negative number. The same sum gives the seat back."""
    return b.subtract(b.number(-1), seat)


def samples(f: Writer) -> ir.Expr:
    """For each card, the first copy in the game."""
    return f.context.table("samples", 0, t.List(t.INT), lambda game: game.layout.samples)


def seat_table(name: str, f: Writer) -> ir.Expr:
    count = f.context.scale.players
    around = tuple(tuple((seat + step) % count for step in range(count)) for seat in range(count))
    seats = t.List(t.INT, most=count, distinct=True)
    type_, value = {
        "players": (seats, around[0]),
        "left": (t.List(t.INT), tuple(order[1 % count] for order in around)),
        "right": (t.List(t.INT), tuple(order[-1] for order in around)),
        "clockwise": (t.List(seats), around),
        "others": (t.List(seats), tuple(order[1:] for order in around)),
        "only": (t.List(seats), tuple((seat,) for seat in range(count))),
    }[name]
    return f.context.table(name, 0, type_, lambda _: value)
