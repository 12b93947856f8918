"""The names that the language provides, alone or after a dot."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_dsl.check.typing.context import Context
from rulec_dsl.check.typing.types import PLAYERS

IN_EXAMPLES: dict[str, tuple[m.BuiltinName, m.Type]] = {
    "waiting": ("waiting", PLAYERS),
    "winners": ("winners", PLAYERS),
    "over": ("over", m.BOOL),
}
_TYPES: dict[str, m.Type] = {
    "left": m.PLAYER,
    "right": m.PLAYER,
    "number": m.INT,
    "score": m.INT,
    "name": m.TEXT,
    "owner": m.MaybeType(m.PLAYER),
}


def owners_of(type: m.Type) -> list[str]:
    """Where the fields of something of this type are declared."""
    if isinstance(type, m.CardType):
        return sorted(type.kinds)
    return ["player"] if type == m.PLAYER else []


def properties(type: m.Type) -> tuple[m.BuiltinName, ...]:
    if type == m.PLAYER:
        return "left", "right", "number", "score"
    if isinstance(type, m.CardType):
        return "name", "owner", "holder"
    return ("card",) if type == m.EFFECT else ()


def type_of(property: m.BuiltinName, holder: m.Type, ctx: Context) -> m.Type:
    if property == "holder" and isinstance(holder, m.CardType):
        holders = frozenset(
            kind
            for kind in ctx.kinds
            for field in ctx.fields[kind].values()
            if isinstance(field.type, m.PileType) and field.type.kinds & holder.kinds
        )
        return m.MaybeType(m.CardType(holders or ctx.every_kind))
    return ctx.any_card if property == "card" else _TYPES[property]
