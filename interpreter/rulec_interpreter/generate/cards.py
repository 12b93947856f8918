"""Statements that move cards. The common cases are spelt out; the rest go to the runtime."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_interpreter import events
from rulec_interpreter.generate.lists import each
from rulec_interpreter.generate.writer import Writer, write_statement
from rulec_interpreter.runtime import piles
from rulec_interpreter.slots import is_pile
from rulec_interpreter.walking import kinds_in


def _fields(target: m.Expr, f: Writer) -> list[tuple[bool, m.Field]]:
    """The pile fields that the target may be, each with whether it is a card's."""
    if isinstance(target, m.Conditional):
        return _fields(target.then, f) + _fields(target.otherwise, f)
    model = f.module.model
    fields = [(False, field) for field in (*model.table.values(), *model.player.values())]
    fields += [(True, field) for kind in model.kinds.values() for field in kind.fields.values()]
    name = target.name if isinstance(target, m.FieldRead) else None
    return [(held, one) for held, one in fields if is_pile(one) and name in (None, one.name)]


def _always_fits(cards: m.Expr, target: m.Expr, f: Writer) -> bool:
    kinds = kinds_in(cards.type)
    are_hosts = any(any(map(is_pile, f.module.model.kinds[kind].fields.values())) for kind in kinds)
    return all(
        kinds <= kinds_in(field.type) and not (held and are_hosts)
        for held, field in _fields(target, f)
    )


def _listed(cards: m.Expr, f: Writer) -> str:
    if isinstance(cards.type, m.CardType):
        return f"({f.expr(cards)},)"
    return f"tuple(P[{f.expr(cards)}])" if isinstance(cards.type, m.PileType) else f.kept(cards)


def _move_one(node: m.Move, f: Writer) -> None:
    card, pile = f.value(node.cards), f.value(node.target)
    if not _always_fits(node.cards, node.target, f):
        f.line(f.call(piles.check_fit, f"({card},)", pile))
    f.line(f"P[w[{card}]].remove({card})")
    f.line(
        f"P[{pile}].insert(0, {card})" if node.position == "top" else f"P[{pile}].append({card})"
    )
    f.line(f"w[{card}] = {pile}")
    f.record(events.CARD, card, pile)


def _move_top(source: str, count: str, node: m.Expr, target: m.Expr, f: Writer) -> None:
    """Moves the top of a pile, or with no count all of it."""
    cards, pile = f.temp(f"P[{source}]"), f.value(target)
    fits = _always_fits(node, target, f)
    with f.block(f"if {cards}" + (f" and {count} > 0" if count and not count.isdigit() else "")):
        if count == "1":
            card = f.temp(f"{cards}.pop(0)")
            if not fits:
                f.line(f.call(piles.check_fit, f"({card},)", pile))
            f.line(f"P[{pile}].append({card})")
            f.line(f"w[{card}] = {pile}")
            f.record(events.CARD, card, pile)
            return
        moved, card = f.temp(f"{cards}[:{count}]"), f.fresh()
        if not fits:
            f.line(f.call(piles.check_fit, moved, pile))
        f.line(f"del {cards}[:{count}]")
        f.line(f"P[{pile}] += {moved}")
        f.line(f"for {card} in {moved}: w[{card}] = {pile}")
        f.note_pass()
        f.charge(moved)
        f.record(events.CARDS, f"(({moved}, {pile}),)")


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


@write_statement.register
def _move(node: m.Move, f: Writer) -> None:
    is_beside = node.position in ("before", "after")
    if isinstance(node.cards.type, m.CardType) and not is_beside and not node.each:
        _move_one(node, f)
        return
    if node.position == "bottom" and not node.each:
        if wholes := _whole_piles(node.cards, node.target):
            for whole in wholes:
                _move_top(f.expr(whole), "", whole, node.target, f)
            return
        if _always_fits(node.cards, node.target, f):
            f.note_pass()
            f.line(f.call(piles.move_to_bottom, _listed(node.cards, f), f.expr(node.target)))
            return
    moves = f.temp("[]")

    def add() -> None:
        f.line(f"{moves}.append(({_listed(node.cards, f)}, {f.expr(node.target)}))")

    if node.each:
        each([node.each], [], add, f)
    else:
        add()
    f.note_pass()
    fits = str(_always_fits(node.cards, node.target, f))
    f.line(f.call(piles.move_cards, f.module.constant(node.position), moves, fits))


@write_statement.register
def _draw(node: m.Draw, f: Writer) -> None:
    count = f.value(node.count)
    if count != "0":
        _move_top(f.expr(node.source), count, node.source, node.target, f)
