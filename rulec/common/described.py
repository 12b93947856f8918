"""A ruleset's description, with its parts looked up by name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias
from weakref import WeakKeyDictionary

from rulec.common.text import is_speaking, say, spoken

if TYPE_CHECKING:
    import rulec

Json: TypeAlias = dict[str, Any]


class Holder(NamedTuple):
    """What a view has for the table, a player or a kind of card."""

    piles: dict[str, Json]
    fields: dict[str, Json]


class Described:
    """`data` is the description itself. Nothing may change it."""

    def __init__(self, data: Json) -> None:
        self.data = data
        self.cards = by_name(data["cards"])
        self.order = {name: number for number, name in enumerate(self.cards)}
        self.phases = by_name(data["phases"])
        self.actions = by_name(data["actions"])
        self.events = by_name(data["events"])
        self.rules = by_name(data["rules"])
        self.values = by_name(data["values"])
        self.charts = by_name(data["charts"])
        self.enums: dict[str, list[str]] = {one["name"]: one["members"] for one in data["enums"]}
        self.table, self.player = Holder({}, {}), Holder({}, {})
        self.kinds = {kind["name"]: Holder({}, {}) for kind in data["kinds"]}
        owners = {"table": self.table, "player": self.player}
        for part in Holder._fields:
            for one in data[part]:
                holder = owners.get(one["owner"]) or self.kinds[one["kind"]]
                getattr(holder, part)[one["name"]] = one

    def used_as(self, use: str) -> frozenset[str]:
        """The names of the piles and fields that have this hint."""
        parts = (*self.data["piles"], *self.data["fields"])
        return frozenset(one["name"] for one in parts if use in one["uses"])

    def sentence(self, name: str) -> str:
        """Of the rule, card, phase or action that has this name. An ability's may have gaps."""
        found = self.rules.get(name) or self.phases.get(name) or self.actions.get(name)
        return "" if found is None or found.get("parameters") else str(found["text"])

    def game_rules(self) -> list[Json]:
        return [rule for rule in self.rules.values() if rule["origin"] == "game"]


_known: WeakKeyDictionary[rulec.Ruleset, dict[object, Described]] = WeakKeyDictionary()


def described(ruleset: rulec.Ruleset) -> Described:
    """In the language that is being spoken."""
    known, language = _known.setdefault(ruleset, {}), is_speaking() and spoken()
    return known.get(language) or known.setdefault(language, Described(ruleset.describe()))


def by_name(items: Iterable[Json]) -> dict[str, Json]:
    return {item["name"]: item for item in items}


def innermost(type_: Json) -> Json:
    """What is left of a type without `list of` and `maybe`."""
    while "item" in type_:
        type_ = type_["item"]
    return type_


def covered(row: Json) -> str:
    """The keys of a chart's row: `3`, `1 to 2`, `3 or more`."""
    low, high = row["low"], row["high"]
    if low is None or high is None:
        return say("{n} or less", n=high) if low is None else say("{n} or more", n=low)
    if isinstance(low, bool):
        return say("yes") if low else say("no")
    return str(low) if low == high else say("{low} to {high}", low=low, high=high)


def plain(words: Iterable[str | Json]) -> str:
    """Words, without their links or their marks for code."""
    return "".join(part if isinstance(part, str) else part["text"] for part in words)
