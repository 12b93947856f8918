"""Asks where a card's copies lie, in place of searching a long pile for one.

It is for `any(other.name == card.name for other in supply)`, and the same with any printed field.
"""

from __future__ import annotations

from typing import Any

from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.analysis import functions
from rulec_interpreter.runtime.routine import ROUTINES
from rulec_interpreter.runtime.samples import holds_any


def search_by_name(module: ir.Module) -> None:
    for function in functions(module):
        _rewrite(function.body, function.place)


def _rewrite(block: ir.Block, place: ir.Place) -> None:
    for index, statement in enumerate(block):
        for inner in statement.blocks:
            _rewrite(inner, place)
        if type(statement) is ir.ForEach and index >= 2:
            block[index] = _shortcut(block[index - 2 : index + 1], place) or statement


def _alike(column: ir.Table) -> ir.Table:
    """For each card, all that have the same in the column."""

    def make(settings: object) -> list[list[int]]:
        values, cards = column.make(settings), dict[Any, list[int]]()
        for card, value in enumerate(values):
            cards.setdefault(value, []).append(card)
        return [cards[value] for value in values]

    return ir.Table(t.List(t.List(t.INT)), "alike", make)


def _shortcut(search: ir.Block, place: ir.Place) -> ir.Stmt | None:
    match search:
        case [
            ir.Assign(targets=(cards,), args=(ir.Apply(operation=op.PILE, args=(pile,)),)),
            ir.Spend(),
            ir.ForEach(
                targets=(item,),
                args=(items,),
                blocks=(
                    [
                        ir.If(
                            args=(ir.Apply(operation=op.EQUAL, args=(left, right)),),
                            blocks=([ir.Assign(args=(ir.Const(),)) as found, ir.Break()], []),
                        )
                    ],
                ),
            ) as loop,
        ] if items is cards:
            for one, other in ((left, right), (right, left)):
                match one, other:
                    case (
                        ir.Apply(operation=op.LOOK_UP, args=(ir.Table() as column, each)),
                        ir.Apply(operation=op.LOOK_UP, args=(same, ir.Var() as card)),
                    ) if each is item and same is column and card is not item:
                        copies, is_there = b.look_up(_alike(column), card), ir.Var(t.BOOL)
                        site = ir.Site(place, (b.NOTHING,) * (1 + len(place.origins)))
                        asking: ir.Block = [
                            ir.Call((is_there,), (pile, copies), (), site, ROUTINES[holds_any]),
                            ir.If((), (is_there,), ([found], [])),
                        ]
                        is_quicker = b.less(b.length(copies), b.length(cards))
                        return ir.If((), (is_quicker,), (asking, [loop]))
    return None
