"""How a ruleset's cards and fields look: its own hints, and plain defaults for the rest."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any

from rulec.common.conditions import conditions, keywords, text_now
from rulec.common.described import Described, Holder, Json
from rulec.common.hidden import HIDDEN, PRIVATE
from rulec.common.text import player_name, spaced

_PALETTE = ("#3b6ea5", "#b5532f", "#3f8560", "#86539b", "#a3762a", "#2f8088", "#ad4468", "#5d6b7a")
_LONGEST_INDEX = 3
_COURT = ("Jack", "Queen", "King", "Ace")


class Looks:
    def __init__(self, game: Described, version: str) -> None:
        """`version` is part of each picture's address, so that an edited one is fetched again."""
        self.game, self.printed = game, game.cards
        self._version = version
        self._faces: dict[str, Json] = {}
        self._wordy = {card["kind"] for card in self.printed.values() if card["text"]}
        # The colour of each enum member that has no look.
        self.members = {
            member: _PALETTE[number % len(_PALETTE)]
            for members in game.enums.values()
            for number, member in enumerate(members)
        }

    def hints(self, name: str) -> Json:
        hints = {key: hint for key, hint in self.game.data["looks"].get(name, {}).items() if hint}
        if "image" in hints:
            hints["image"] = f"art/{picture_key(hints['image'])}?{self._version}"
        return hints

    def facts(self, values: Mapping[str, Any], holder: Holder) -> list[Json]:
        """Every field but the piles, and the shown values. A `blank` one says nothing new."""
        fields, private = holder.fields, values.get(PRIVATE, ())
        return [
            self._fact(fields[name], value) | ({"private": True} if name in private else {})
            for name, value in values.items()
            if name in fields
        ]

    def _fact(self, field: Json, value: Any) -> Json:
        name, type_ = field["name"], field["type"]
        fact: Json = {"label": spaced(name), **self.hints(name)}
        if field["computed_from"] is not None and self.game.values[name]["text"]:
            fact["about"] = self.game.values[name]["text"]
        is_secret = field["seen_by"] != "all"
        if isinstance(value, dict):
            entries = [
                {"label": spaced(member), **self.hints(member), **self._value(entry, type_)}
                for member, entry in value.items()
            ]
            entries = [entry for entry in entries if not entry.get("blank")]
            words = ", ".join(f"{entry['label']} {entry['value']}" for entry in entries)
            if is_secret and not entries:
                return fact | {"type": "words", "value": "none"}
            counter = {"type": "counter", "value": words, "entries": entries, "blank": not words}
            return fact | counter
        if field["group"]:
            fact["spread"] = True
        if type_["is"] in ("enum", "name") and not field["changes"]:
            fact["fixed" if type_["is"] == "enum" else "names"] = True
        fact |= self._value(value, type_)
        if is_secret and value is False:
            fact["type"] = "words"
        # A printed 0, such as a cost, is worth showing. So is a secret one.
        is_telling = is_secret or (field["required"] and not field["group"])
        return fact | {"blank": False} if is_telling else fact

    def _value(self, value: Any, type_: Json) -> Json:
        if value is HIDDEN:
            return {"type": "hidden", "value": "hidden"}
        if value is None or value == [] or value == "":
            return {"type": "words", "value": "none", "blank": True}
        match type_["is"]:
            case "maybe":
                return self._value(value, type_["item"]) | {"blank": value is False}
            case "int":
                return {"type": "number", "value": value, "blank": not value}
            case "bool":
                return {"type": "truth", "value": "yes" if value else "no", "blank": not value}
            case "player":
                return {"type": "seat", "value": player_name(value), "seat": value}
            case "enum":
                return {"type": "member", "value": spaced(value), "look": self.hints(value)}
            case "space":
                return {"type": "words", "value": ",".join(map(str, value))}
            case "list":
                words = (str(self._value(one, type_["item"])["value"]) for one in value)
                return {"type": "words", "value": ", ".join(words)}
            case "target" if isinstance(value, int):
                return {"type": "words", "value": player_name(value)}
            case "card" | "target" | "name":
                return {"type": "card", "value": value}
        return {"type": "words", "value": str(value)}

    def face(self, card: Mapping[str, Any]) -> Json:
        """For a card as a view or `Ruleset.cards` gives it. The result may be shared."""
        printed = self.printed[card["name"]]
        marks = keywords(self.game, card) + conditions(card)
        if marks:
            now = {"text": text_now(self.game, card), "down": card.get("facing") == "down"}
            return self._face(card) | now | {"marks": marks}
        if card["fields"] != printed["fields"]:
            return self._face(card)
        if card["name"] not in self._faces:
            self._faces[card["name"]] = self._face(card)
        return self._faces[card["name"]]

    def _face(self, card: Mapping[str, Any]) -> Json:
        name, kind = card["name"], card["kind"]
        holder = self.game.kinds[kind]
        facts, fields = self.facts(card["fields"], holder), holder.fields.values()
        # A small card shows its strength, and not the power that this is worked out from.
        shown = (field for field in fields if field["name"] in card["fields"])
        read = {spaced(source) for field in shown for source in field["computed_from"] or ()}
        for fact in facts:
            fact |= {"minor": True} if fact["type"] == "number" and fact["label"] in read else {}
        members = [
            card["fields"][field["name"]]
            for field in fields
            if field["type"]["is"] == "enum" and field["computed_from"] is None
            if not (field["index"] or field["group"] or card["fields"][field["name"]] is HIDDEN)
            # The card's colour is the same for all who see it.
            if field["seen_by"] == "all"
        ]
        own, of_kind = self.hints(name), self.hints(kind)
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
            "kind": _words(kind) if len(self.game.kinds) > 1 else "",
            "text": self.printed[name]["text"],
            "colour": colour or most.get("colour") or self._colour(kind, members),
            "icon": own.get("icon") or of_kind.get("icon") or suit.get("icon"),
            "corner": suit.get("icon") or own.get("icon") or of_kind.get("icon"),
            "image": own.get("image") or of_kind.get("image") or suit.get("image"),
            "facts": facts,
        }
        is_simple = len(numbers) <= 1 and len(facts) == len(numbers) + len(members) <= 2
        is_simple &= all(field["seen_by"] == "all" for field in fields)
        is_only_sort = len(self.game.kinds) == 1 or kind == "PlayingCard"
        if is_simple and is_only_sort and kind not in self._wordy and not face["image"]:
            face["index"] = _index(name, members, numbers)
        return face

    def _colour(self, kind: str, members: list[str]) -> str:
        if members:
            return self.members[members[0]]
        return _PALETTE[list(self.game.kinds).index(kind) % len(_PALETTE)]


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
