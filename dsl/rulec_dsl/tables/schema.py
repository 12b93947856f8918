"""Cards as JSON, and the JSON Schema that their table rows obey."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rulec_dsl import limits
from rulec_dsl.model import (
    BoolType,
    Constant,
    Enum,
    EnumType,
    Face,
    IntType,
    Kind,
    ListType,
    MaybeType,
    Type,
)
from rulec_dsl.tables.columns import columns_of


def card_schema(kind: Kind, enums: Mapping[str, Enum]) -> dict[str, Any]:
    """The schema of one card of this kind, or of a list of them, which is a YAML table."""
    properties: dict[str, Any] = {}
    columns = columns_of(kind, enums)
    for column in columns:
        schema = _type_schema(column.type, enums)
        if not column.required:
            schema["default"] = as_json(column.default, column.type, enums)
        holder = properties
        if len(column.path) == 2:
            counter = {"type": "object", "properties": {}, "additionalProperties": False}
            holder = properties.setdefault(column.path[0], counter).setdefault("properties", {})
        holder[column.path[-1]] = schema
    properties["abilities"] |= {"type": ["string", "array"], "items": {"type": "string"}}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": kind.name,
        "type": ["object", "array"],
        "properties": properties,
        "required": [column.title for column in columns if column.required],
        "items": {"$ref": "#", "type": "object"},
    }


def show_fields(face: Face, kind: Kind, enums: Mapping[str, Enum]) -> dict[str, Any]:
    """A card's fields as JSON: enums by name, `each` counters flat and others as objects."""
    shown: dict[str, Any] = {}
    for name, value in face.fields.items():
        field = kind.fields[name]
        if field.index is None or not isinstance(value, tuple):
            shown[name] = as_json(value, field.type, enums)
            continue
        entries = {
            member: as_json(entry, field.type, enums)
            for member, entry in zip(enums[field.index].members, value, strict=True)
        }
        shown |= entries if field.spread else {name: entries}
    return shown


def bounds(type_: IntType) -> tuple[int, int]:
    low = -limits.NUMBER if type_.low is None else type_.low
    return low, limits.NUMBER if type_.high is None else type_.high


def _type_schema(type_: Type, enums: Mapping[str, Enum]) -> dict[str, Any]:
    match type_:
        case IntType():
            low, high = bounds(type_)
            return {"type": "integer", "minimum": low, "maximum": high}
        case BoolType():
            return {"type": "boolean"}
        case EnumType(name):
            return {"enum": list(enums[name].members)}
        case ListType(item):
            return {"type": "array", "items": _type_schema(item, enums)}
        case MaybeType(item):
            schema = _type_schema(item, enums)
            if "enum" in schema:
                return {"enum": [*schema["enum"], None]}
            return schema | {"type": [schema["type"], "null"]}
        case _:
            return {"type": "string"}


def as_json(value: Constant, type_: Type, enums: Mapping[str, Enum]) -> Any:
    match type_:
        case MaybeType(item):
            return as_json(value, item, enums)
        case EnumType(name) if isinstance(value, int):
            return enums[name].members[value]
        case ListType(item) if isinstance(value, tuple):
            return [as_json(each, item, enums) for each in value]
        case _:
            return value
