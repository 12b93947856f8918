"""Types and constants as JSON data."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.tables.schema import as_json

Json: TypeAlias = dict[str, Any]

_NAMES: dict[type, str] = {
    m.IntType: "int",
    m.BoolType: "bool",
    m.TextType: "text",
    m.PlayerType: "player",
    m.EffectType: "effect",
    m.NothingType: "nothing",
    m.EnumType: "enum",
    m.CardType: "card",
    m.NameType: "name",
    m.TargetType: "target",
    m.SpaceType: "space",
    m.PileType: "pile",
    m.ListType: "list",
    m.MaybeType: "maybe",
}


def type_data(type_: m.Type) -> Json:
    data: Json = {"is": _NAMES[type(type_)]}
    match type_:
        case m.IntType():
            data |= {"low": type_.low, "high": type_.high}
        case m.EnumType():
            data["enum"] = type_.name
        case m.CardType() | m.NameType() | m.TargetType() | m.PileType():
            data["kinds"] = sorted(type_.kinds)
        case m.ListType() | m.MaybeType():
            data["item"] = type_data(type_.item)
    return data


def parameters(locals_: Iterable[m.Local]) -> list[Json]:
    return [{"name": local.name, "type": type_data(local.type)} for local in locals_]


def constant(model: m.Model, value: m.Constant, type_: m.Type) -> Any:
    """As a view would give it."""
    return as_json(value, type_, model.enums)


def source_of(span: Span, folder: str) -> Json:
    """`folder` starts the shown path of each of the ruleset's own files."""
    return {"file": span.source.name.removeprefix(folder).replace("\\", "/"), "line": span.line}
