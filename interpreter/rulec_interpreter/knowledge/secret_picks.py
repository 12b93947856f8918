"""Where a card that was picked in secret may lie, for all that the others can tell."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.model.walking import free_locals, kinds_in, walk
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.program.setup import Setup


def piles_picked_from(
    setup: Setup, parameter: plan.Parameter, seat: int, where: Sequence[int], value: Any
) -> list[int]:
    """Those of them that hold cards. The answer tells nothing of the `value` that was picked."""
    layout, type_ = setup.layout, parameter.binder.local.type
    if isinstance(type_, m.PileType) or not (type_ == m.EFFECT or kinds_in(type_)):
        return []
    if isinstance(type_, m.CardType) and _is_one_known_pile(parameter.source, setup):
        return [where[value]]
    sources = setup.plan.domains.piles_on_offer(parameter)
    return [
        pile
        for pile in sorted(set(where))
        if sources is None
        or any(
            layout.piles[pile].field.name == one.name
            and not (one.own and layout.seats[pile] != seat)
            for one in sources
        )
    ]


def _is_one_known_pile(source: m.Expr, setup: Setup) -> bool:
    if not isinstance(source, m.Contents):
        return False
    reads = (one for one in walk(source) if isinstance(one, m.FieldRead | m.ValueCall))
    return setup.plan.secret_locals.isdisjoint(free_locals(source)) and all(
        isinstance(one, m.FieldRead) and not setup.layout.slots.field(one.scope, one.name).is_secret
        for one in reads
    )
