"""The names that the language provides, alone or after a dot."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_dsl.check.context import Context
from rulec_dsl.check.types import PLAYERS

IN_EXAMPLES: dict[str, tuple[m.BuiltinName, m.Type]] = {
    "waiting": ("waiting", PLAYERS),
    "winners": ("winners", PLAYERS),
    "over": ("over", m.BOOL),
}


def owners_of(type: m.Type) -> list[str]:
    """Where the fields of something of this type are declared."""
    if isinstance(type, m.CardType):
        return sorted(type.kinds)
    return ["player"] if type == m.PLAYER else []


def properties(type: m.Type, ctx: Context) -> dict[m.BuiltinName, m.Type]:
    if type == m.PLAYER:
        return {"left": type, "right": type, "number": m.INT, "score": m.INT}
    if isinstance(type, m.CardType):
        holders = frozenset(
            kind
            for kind in ctx.kinds
            for field in ctx.fields[kind].values()
            if isinstance(field.type, m.PileType) and field.type.kinds & type.kinds
        )
        holder = m.MaybeType(m.CardType(holders or ctx.every_kind))
        return {"name": m.TEXT, "owner": m.MaybeType(m.PLAYER), "holder": holder}
    return {"card": ctx.any_card} if type == m.EFFECT else {}
