"""The names that the language provides, alone or after a dot."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_dsl.check.typing.context import Context
from rulec_dsl.check.typing.types import PLAYERS
from rulec_dsl.model.built_ins import NAMES, PROPERTIES, properties_of

_TYPES: dict[str, m.Type] = {
    "players": PLAYERS,
    "truth": m.BOOL,
    "player.player": m.PLAYER,
    "player.number": m.INT,
    "card.text": m.TEXT,
    "card.truth": m.BOOL,
    "card.space": m.MaybeType(m.SPACE),
    "space.number": m.INT,
    "card.player": m.MaybeType(m.PLAYER),
}
IN_EXAMPLES = {name: _TYPES[row.signature] for name, row in NAMES.items() if row.reads == "host"}


def owners_of(type: m.Type) -> list[str]:
    """Where the fields of something of this type are declared."""
    if isinstance(type, m.CardType):
        return sorted(type.kinds)
    return ["player"] if type == m.PLAYER else []


def properties(type: m.Type) -> tuple[str, ...]:
    if isinstance(type, m.CardType):
        return properties_of("card")
    holders: dict[m.Type, str] = {m.PLAYER: "player", m.EFFECT: "effect", m.SPACE: "space"}
    return properties_of(holders.get(type, ""))


def type_of(property: str, holder: m.Type, ctx: Context) -> m.Type:
    signature = PROPERTIES[property].signature
    if signature == "card.card" and isinstance(holder, m.CardType):
        holders = frozenset(
            kind
            for kind in ctx.kinds
            for field in ctx.fields[kind].values()
            if isinstance(field.type, m.PileType) and field.type.kinds & holder.kinds
        )
        return m.MaybeType(m.CardType(holders or ctx.every_kind))
    return ctx.any_card if signature == "effect.card" else _TYPES[signature]
