"""Every key that a view has for the table, a player or a card: a pile, or else a field."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from rulec.api.description import uses
from rulec.api.description.costs import costs
from rulec.api.description.types import Json, constant, source_of, type_data
from rulec_dsl import model as m
from rulec_dsl.model.walking import kinds_in, walk
from rulec_dsl.speech import term


def piles_and_fields(model: m.Model, folder: str) -> tuple[list[Json], list[Json]]:
    users, paid = uses.by_use(model), costs(model)
    piles, fields = list[Json](), list[Json]()
    for holder, declared in _holders(model):
        for field in declared.values():
            hints: Json = {"uses": [use for use, names in users.items() if field.name in names]}
            if (key := (holder["kind"], field.name)) in paid:
                hints = {"uses": [*hints["uses"], "cost"], "paid_from": paid[key]}
            if holder["owner"] == "table" and (starts := uses.used_from(model, field)):
                hints["used_from"] = starts
            hints |= _said(field, field.sentence == "", folder)
            if isinstance(field.type, m.PileType):
                piles.append({"name": field.name, **holder, **_pile(field), **hints})
            else:
                fields += [{**one, **holder, **hints} for one in _fields(model, field)]
        fields += [{**one, **holder, "uses": []} for one in _shown(model, holder, folder)]
    return piles, fields


def _said(part: m.Field | m.Value, is_bookkeeping: bool, folder: str) -> Json:
    source = source_of(part.span, folder)
    return {"text": term(part.sentence or ""), "bookkeeping": is_bookkeeping, "source": source}


def _holders(model: m.Model) -> Iterator[tuple[Json, Mapping[str, m.Field]]]:
    yield {"owner": "table", "kind": None}, model.table
    yield {"owner": "player", "kind": None}, model.player
    for kind in model.kinds.values():
        yield {"owner": "card", "kind": kind.name}, kind.fields


def _pile(field: m.Field) -> Json:
    grid = field.grid
    return {
        "holds": sorted(kinds_in(field.type)),
        "seen_by": field.seen_by,
        "face_down_seen_by": field.face_down,
        "index": field.index,
        "grid": grid and {"size": grid.size and list(grid.size)},
        "in_play": field.in_play is not None,
        "forgets": field.forgets,
    }


def _fields(model: m.Model, field: m.Field) -> Iterator[Json]:
    """`each Resource` is a field for each member."""
    names = model.enums[field.name].members if field.spread else (field.name,)
    for name in names:
        yield {
            "name": name,
            "type": type_data(field.type),
            "index": None if field.spread else field.index,
            "group": field.index if field.spread else None,
            "default": None if field.required else constant(model, field.default, field.type),
            "required": field.required,
            "changes": field.changes,
            "seen_by": field.seen_by,
            "computed_from": None,
        }


def _shown(model: m.Model, holder: Json, folder: str) -> Iterator[Json]:
    for value in model.values.values():
        types, index = [local.type for local in value.parameters], None
        if types and isinstance(last := types[-1], m.EnumType):
            types, index = types[:-1], last.name
        owner = "table" if not types else "player" if types[0] == m.PLAYER else "card"
        is_here = owner == holder["owner"]
        if value.shown and is_here and (owner != "card" or holder["kind"] in kinds_in(types[0])):
            reads = (node.name for node in walk(value.base) if isinstance(node, m.FieldRead))
            yield {
                "name": value.name,
                "type": type_data(value.type),
                "index": index,
                "group": None,
                "default": None,
                "required": False,
                "changes": True,
                "seen_by": value.shown_to,
                "computed_from": list(dict.fromkeys(reads)),
                **_said(value, value.name in model.bookkeeping, folder),
            }
