"""Statements that move cards. The common cases are spelt out; the rest go to the runtime."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_dsl.model.walking import kinds_in
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.layout.cards import FACINGS
from rulec_interpreter.layout.fields import is_pile
from rulec_interpreter.lower.lists import each
from rulec_interpreter.lower.writer import Writer, lower_statement
from rulec_interpreter.runtime import events, living, piles

_MOVE = t.Tuple((t.List(t.INT), t.INT))


def _fields(target: m.Expr, model: m.Model) -> list[tuple[bool, m.Field]]:
    """The pile fields that the target may be, or lie in, each with whether it is a card's."""
    if isinstance(target, m.Conditional):
        return _fields(target.then, model) + _fields(target.otherwise, model)
    fields = [(False, field) for field in (*model.table.values(), *model.player.values())]
    fields += [(True, field) for kind in model.kinds.values() for field in kind.fields.values()]
    is_named = isinstance(target.type, m.PileType)
    name = target.name if isinstance(target, m.FieldRead) and is_named else None
    return [(held, one) for held, one in fields if is_pile(one) and name in (None, one.name)]


def _always_fits(cards: m.Expr, target: m.Expr, f: Writer) -> bool:
    model, kinds = f.context.model, kinds_in(cards.type)
    are_hosts = any(any(map(is_pile, model.kinds[kind].fields.values())) for kind in kinds)
    return all(
        kinds <= kinds_in(field.type) and not (held and are_hosts)
        for held, field in _fields(target, model)
    )


def _listed(cards: m.Expr, f: Writer) -> ir.Expr:
    if isinstance(cards.type, m.CardType):
        return b.list_of(t.INT, f.expr(cards))
    return f.fix(f.pile(f.expr(cards))) if isinstance(cards.type, m.PileType) else f.kept(cards)


def _spot(pile: ir.Expr, f: Writer) -> ir.Expr:
    return b.apply(op.MULTIPLY, pile, b.number(len(FACINGS))) if f.context.living.facing else pile


def _may_be_turned(cards: m.Expr, f: Writer) -> bool:
    turned = f.context.living.turned_piles
    pile = cards.pile if isinstance(cards, m.Contents) else cards
    if isinstance(pile, m.FieldRead) and isinstance(pile.type, m.PileType):
        return pile.name in turned
    return bool(turned)


def _is_watched(cards: m.Expr, facing: m.Facing | None, f: Writer) -> bool:
    """Whether arriving may change the cards."""
    return f.context.living.watches_all_moves or bool(facing) or _may_be_turned(cards, f)


def _carry(card: ir.Expr, source: ir.Expr, pile: ir.Expr, put: op.Effect, f: Writer) -> None:
    f.paid(f.pile(source), 1)
    f.do(op.REMOVE_CARD, source, card)
    f.do(put, pile, card)


def _move_one(card: ir.Expr, source: ir.Expr, pile: ir.Expr, put: op.Effect, f: Writer) -> None:
    _carry(card, source, pile, put, f)
    f.change(events.CARD, card, _spot(pile, f))


def _check_fit(cards: ir.Expr, pile: ir.Expr, fits: bool, f: Writer) -> None:
    if not fits:
        f.runtime(piles.check_fit, f.paid(cards, 32), pile)


def _move_top(source: m.Expr, count: ir.Expr | None, target: m.Expr, f: Writer) -> None:
    """Moves the top of a pile, or with no count all of it."""
    origin, pile = f.value(source), f.value(target)
    cards, fits = f.let(f.pile(origin)), _always_fits(source, target, f)
    wanted = [b.greater(count, b.ZERO)] if count else []
    with f.when(b.both(b.has_items(cards), *wanted)):
        if isinstance(count, ir.Const) and count.value == 1:
            card = f.let(b.at(cards, b.ZERO), name="card")
            _check_fit(b.list_of(t.INT, card), pile, fits, f)
            _move_one(card, origin, pile, op.PUT_LAST, f)
            return
        count = count or f.let(b.length(cards))
        # A slice is a list of its own, which nothing else can change.
        moved = f.let(b.typed(t.List(t.INT, True, t.most_of(cards.type)), op.TAKE, cards, count))
        _check_fit(moved, pile, fits, f)
        f.paid(cards, 1)
        f.do(op.REMOVE_TOP, origin, count)
        f.do(op.PUT_ALL_LAST, pile, f.paid(moved))
        f.change(events.CARDS, b.list_of(_MOVE, b.tuple_of(moved, _spot(pile, f))), lists=[moved])


def _whole_piles(cards: m.Expr, target: m.Expr) -> list[m.Expr]:
    """The piles of `a` or of `a + b`, if moving them one after another comes to the same."""
    parts, waiting = list[m.Expr](), [cards]
    while waiting:
        part = waiting.pop()
        if isinstance(part, m.Binary) and part.operator == "+":
            waiting += [part.right, part.left]
        else:
            parts.append(part.pile if isinstance(part, m.Contents) else part)
    if not all(isinstance(part.type, m.PileType) for part in parts):
        return []
    # No move may change which piles the later ones mean.
    names = {
        one.name
        for one in (*parts, target)
        if isinstance(one, m.FieldRead) and isinstance(one.holder, m.LocalRead | None)
    }
    return parts if len(parts) == 1 or len(names) == len(parts) + 1 else []


@lower_statement.register
def _move(node: m.Move, f: Writer) -> None:
    is_beside = node.position in ("before", "after")
    fits = _always_fits(node.cards, node.target, f)
    is_watched = _is_watched(node.cards, node.facing, f)
    is_plain = not node.each and not is_watched
    if isinstance(node.cards.type, m.CardType) and not is_beside and is_plain:
        card, pile = f.value(node.cards), f.value(node.target)
        _check_fit(b.list_of(t.INT, card), pile, fits, f)
        put = op.PUT_FIRST if node.position == "top" else op.PUT_LAST
        _move_one(card, b.apply(op.PILE_OF, card), pile, put, f)
        return
    is_simple = node.position == "bottom" and not (node.each or f.context.living.watches_all_moves)
    if isinstance(node.cards.type, m.CardType) and node.facing and is_simple:
        card, pile = f.value(node.cards), f.value(node.target)
        _check_fit(b.list_of(t.INT, card), pile, fits, f)
        _carry(card, f.let(b.apply(op.PILE_OF, card)), pile, op.PUT_LAST, f)
        f.change(
            events.CARD, card, f.runtime(living.lay, card, b.number(FACINGS.index(node.facing)))
        )
        return
    if node.position == "bottom" and is_plain:
        if wholes := _whole_piles(node.cards, node.target):
            for whole in wholes:
                _move_top(whole, None, node.target, f)
            return
        if fits:
            f.runtime(piles.move_to_bottom, _listed(node.cards, f), f.expr(node.target))
            return
    moves, places = f.new_list(_MOVE), f.new_list(t.INT)

    def add() -> None:
        f.do(op.APPEND, moves, b.tuple_of(_listed(node.cards, f), f.expr(node.target)))
        if node.space:
            f.do(op.APPEND, places, f.expr(node.space))

    if node.each:
        each([node.each], add, f)
    else:
        add()
    _make(moves, node.position, fits, (node.facing, places) if is_watched else None, f)


def _make(
    moves: ir.Expr,
    position: str,
    fits: bool,
    watched: tuple[m.Facing | None, ir.Expr] | None,
    f: Writer,
) -> None:
    args = b.number(piles.POSITIONS.index(position)), moves, b.TRUE if fits else b.FALSE
    if watched:
        facing, places = watched
        f.runtime(living.move_living, *args, b.number(FACINGS.index(facing)), places)
    else:
        f.runtime(piles.move_cards, *args)


@lower_statement.register
def _draw(node: m.Draw, f: Writer) -> None:
    count = f.value(node.count)
    if not _is_watched(node.source, node.facing, f):
        _move_top(node.source, count, node.target, f)
        return
    cards, pile = f.pile(f.value(node.source)), f.value(node.target)
    places = b.list_of(t.INT, *([f.value(node.space)] if node.space else []))
    with f.when(b.greater(count, b.ZERO)):
        top = f.fix(b.typed(cards.type, op.TAKE, cards, count))
        fits = _always_fits(node.source, node.target, f)
        _make(b.list_of(_MOVE, b.tuple_of(top, pile)), "bottom", fits, (node.facing, places), f)
