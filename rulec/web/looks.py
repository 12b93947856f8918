"""How a ruleset's cards and fields look: its own hints, and plain defaults for the rest."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any, TypeAlias

import rulec
from rulec.api.ruleset import model_of
from rulec.common.conditions import conditions, keywords, text_now
from rulec.common.places import SPACES
from rulec_dsl import model as m
from rulec_dsl.model.walking import walk
from rulec_dsl.words import player_name, spaced

Json: TypeAlias = dict[str, Any]

_PALETTE = ("#3b6ea5", "#b5532f", "#3f8560", "#86539b", "#a3762a", "#2f8088", "#ad4468", "#5d6b7a")
_NO_LOOK = m.Look()
_LONGEST_INDEX = 3
_COURT = ("Jack", "Queen", "King", "Ace")


class Looks:
    def __init__(self, ruleset: rulec.Ruleset, version: str) -> None:
        """`version` is part of each picture's address, so that an edited one is fetched again."""
        self.model = model = model_of(ruleset)
        self.printed = {card["name"]: card for card in ruleset.cards}
        self.order = {name: number for number, name in enumerate(self.printed)}
        self._version = version
        self._faces: dict[str, Json] = {}
        self._wordy = {card["kind"] for card in self.printed.values() if card["text"]}
        # The colour of each enum member that has no look.
        self.members = {
            member: _PALETTE[number % len(_PALETTE)]
            for enum in model.enums.values()
            for number, member in enumerate(enum.members)
        }

    def hints(self, name: str) -> Json:
        look = self.model.looks.get(name, _NO_LOOK)
        image = look.image and f"art/{picture_key(look.image)}?{self._version}"
        hints = {"colour": look.colour, "icon": look.icon, "image": image}
        return {key: value for key, value in hints.items() if value}

    def facts(self, values: Mapping[str, Any], declared: Mapping[str, m.Field]) -> list[Json]:
        """Every field but the piles, and the shown values. A `blank` one says nothing new."""
        return [
            self._fact(name, value, declared)
            for name, value in values.items()
            if name not in declared or not isinstance(declared[name].type, m.PileType)
            if not name.endswith(SPACES)
        ]

    def _fact(self, name: str, value: Any, declared: Mapping[str, m.Field]) -> Json:
        field = declared.get(name) or self._spreading(name, declared)
        type_ = field.type if field else self.model.values[name].type
        fact: Json = {"label": spaced(name), **self.hints(name)}
        if not field and self.model.values[name].sentence:
            fact["about"] = self.model.values[name].sentence
        if isinstance(value, dict):
            entries = [
                {"label": spaced(member), **self.hints(member), **self._value(entry, type_)}
                for member, entry in value.items()
            ]
            entries = [entry for entry in entries if not entry.get("blank")]
            words = ", ".join(f"{entry['label']} {entry['value']}" for entry in entries)
            return fact | {
                "type": "counter",
                "value": words,
                "entries": entries,
                "blank": not words,
            }
        if field and field.spread:
            fact["spread"] = True
        if field and isinstance(type_, m.EnumType) and not field.changes:
            fact["fixed"] = True
        if field and isinstance(type_, m.NameType) and not field.changes:
            fact["names"] = True
        fact |= self._value(value, type_)
        # A printed 0, such as a cost, is worth showing.
        return fact | {"blank": False} if field and field.required and not field.index else fact

    def _spreading(self, name: str, declared: Mapping[str, m.Field]) -> m.Field | None:
        for field in declared.values():
            if field.spread and field.index and name in self.model.enums[field.index].members:
                return field
        return None

    def _value(self, value: Any, type_: m.Type) -> Json:
        if value is None or value == [] or value == "":
            return {"type": "words", "value": "none", "blank": True}
        match type_:
            case m.MaybeType(item=item):
                return self._value(value, item) | {"blank": value is False}
            case m.IntType():
                return {"type": "number", "value": value, "blank": not value}
            case m.BoolType():
                return {"type": "truth", "value": "yes" if value else "no", "blank": not value}
            case m.PlayerType():
                return {"type": "seat", "value": player_name(value), "seat": value}
            case m.EnumType():
                return {"type": "member", "value": spaced(value), "look": self.hints(value)}
            case m.SpaceType():
                return {"type": "words", "value": ",".join(map(str, value))}
            case m.ListType(item=item):
                words = (str(self._value(one, item)["value"]) for one in value)
                return {"type": "words", "value": ", ".join(words)}
            case m.TargetType() if isinstance(value, int):
                return {"type": "words", "value": player_name(value)}
            case m.CardType() | m.TargetType() | m.NameType():
                return {"type": "card", "value": value}
        return {"type": "words", "value": str(value)}

    def face(self, card: Mapping[str, Any]) -> Json:
        """For a card as a view or `Ruleset.cards` gives it. The result may be shared."""
        printed = self.printed[card["name"]]
        marks = keywords(self.model, card) + conditions(card)
        if marks:
            now = {"text": text_now(self.model, card), "down": card.get("facing") == "down"}
            return self._face(card) | now | {"marks": marks}
        if card["fields"] != printed["fields"]:
            return self._face(card)
        if card["name"] not in self._faces:
            self._faces[card["name"]] = self._face(card)
        return self._faces[card["name"]]

    def _face(self, card: Mapping[str, Any]) -> Json:
        name, kind = card["name"], self.model.kinds[card["kind"]]
        facts = self.facts(card["fields"], kind.fields)
        # A small card shows its strength, and not the power that this is worked out from.
        bases = (self.model.values[one].base for one in card["fields"] if self._is_shown(one, kind))
        read = {spaced(node.name) for node in walk(*bases) if isinstance(node, m.FieldRead)}
        for fact in facts:
            fact |= {"minor": True} if fact["type"] == "number" and fact["label"] in read else {}
        members = [
            card["fields"][field.name]
            for field in kind.fields.values()
            if isinstance(field.type, m.EnumType) and not field.index
        ]
        own, of_kind = self.hints(name), self.hints(kind.name)
        suit = next((hints for hints in map(self.hints, members) if hints), {})
        # A card that stands for another, as a board's square does, takes its suit.
        named = (self.printed.get(fact["value"]) for fact in facts if fact.get("names"))
        for other in filter(None, named):
            values = (value for value in other["fields"].values() if isinstance(value, str))
            suit = suit or next((hints for hints in map(self.hints, values) if hints), {})
        numbers = [fact for fact in facts if fact["type"] == "number"]
        most = max((f for f in numbers if f.get("spread")), key=lambda f: f["value"], default={})
        colour = own.get("colour") or suit.get("colour") or of_kind.get("colour")
        face = {
            "name": name,
            "kind": _words(kind.name) if len(self.model.kinds) > 1 else "",
            "text": self.printed[name]["text"],
            "colour": colour or most.get("colour") or self._colour(kind, members),
            "icon": own.get("icon") or of_kind.get("icon") or suit.get("icon"),
            "corner": suit.get("icon") or own.get("icon") or of_kind.get("icon"),
            "image": own.get("image") or of_kind.get("image") or suit.get("image"),
            "facts": facts,
        }
        is_simple = len(numbers) <= 1 and len(facts) == len(numbers) + len(members) <= 2
        is_only_sort = len(self.model.kinds) == 1 or kind.name == "PlayingCard"
        if is_simple and is_only_sort and kind.name not in self._wordy and not face["image"]:
            face["index"] = _index(name, members, numbers)
        return face

    def _is_shown(self, name: str, kind: m.Kind) -> bool:
        return name in self.model.values and name not in kind.fields

    def _colour(self, kind: m.Kind, members: list[str]) -> str:
        if members:
            return self.members[members[0]]
        return _PALETTE[list(self.model.kinds).index(kind.name) % len(_PALETTE)]


def picture_key(path: str) -> str:
    """A picture's address says nothing of the host's files."""
    return hashlib.sha256(path.encode(errors="replace")).hexdigest()[:16]


def _words(kind: str) -> str:
    """`ResourceCard` reads `Resource Card`."""
    pairs = zip(" " + kind, kind, strict=False)
    return spaced("".join(f" {c}" if c.isupper() and last.islower() else c for last, c in pairs))


def _index(name: str, members: list[str], numbers: list[Json]) -> str:
    """The corner of a card that is only a rank and a suit: `QS` has Q, and `Blue 4` has 4."""
    rank = str(numbers[0]["value"]) if numbers else ""
    if len(name) > _LONGEST_INDEX:
        last = name.split()[-1]
        return "★" if last == "Joker" else last[0] if last in _COURT else rank or name[0]
    if members and len(name) > 1 and name[-1].lower() == members[0][0].lower():
        name = name[:-1]
    return rank if (name, rank) == ("T", "10") else name
