"""The fields of a card, a player or the table, ready to be drawn.

A fact has its field's `name`, a `label`, a `type` and a `value`, and any `colour`, `icon` and
`image`. A `blank` one says nothing new. A counter or a list has `entries`.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rulec.common.described import Described, Holder, Json
from rulec.common.hidden import HIDDEN, PRIVATE
from rulec.common.labels import label, label_of, look, look_of
from rulec.common.text import Voice, in_a_row, say, say_as, term

_PICTURED = ("colour", "icon", "image")


class Facts:
    def __init__(self, game: Described) -> None:
        self.game = game

    def address(self, path: str) -> str:
        """What stands for a picture of the ruleset."""
        return path

    def hints(self, name: str) -> Json:
        """The colour, icon and image of a card, a kind, an enum member, a field or a pile."""
        return self._pictured(look(self.game, name))

    def _pictured(self, hints: Json) -> Json:
        found = {key: hints[key] for key in _PICTURED if key in hints}
        return found | {"image": self.address(found["image"])} if "image" in found else found

    def facts(self, values: Mapping[str, Any], holder: Holder) -> list[Json]:
        """The fields and shown values, but for those that a look hides or lays on cards."""
        private = values.get(PRIVATE, ())
        return [
            self._fact(field, value) | ({"private": True} if name in private else {})
            for name, value in values.items()
            if (field := holder.fields.get(name))
            if look_of(self.game, field).keys().isdisjoint(("hidden", "on"))
        ]

    def notes(self, values: Mapping[str, Any], holder: Holder, pile: str) -> list[list[Json]]:
        """For each card of the pile, the entries that lie on it. Empty if no list lies there."""
        looks = ((field, look_of(self.game, field)) for field in holder.fields.values())
        lists = [field for field, one in looks if one.get("on") == pile and "hidden" not in one]
        notes: list[list[Json]] = [[] for _ in values[pile]] if lists else []
        for field in (field for field in lists if isinstance(values[field["name"]], list)):
            for on_card, entry in zip(notes, values[field["name"]], strict=False):
                if entry is not None and entry is not False:
                    on_card.append(self._named(field) | self._value(entry, field["type"]["item"]))
        return notes

    def _named(self, field: Json) -> Json:
        hints = self._pictured(look_of(self.game, field))
        return {"name": field["name"], "label": label_of(self.game, field), **hints}

    def _fact(self, field: Json, value: Any) -> Json:
        fact, type_ = self._named(field), field["type"]
        if field["computed_from"] is not None and self.game.values[field["name"]]["text"]:
            fact["about"] = term(self.game.values[field["name"]]["text"])
        is_secret = field["seen_by"] != "all"
        if isinstance(value, dict):
            counter = self._counter(value, type_)
            return fact | (counter | _none() if is_secret and counter["blank"] else counter)
        if field["group"]:
            fact["group"] = field["group"]
        fact |= self._value(value, type_)
        if is_secret and value is False:
            fact["type"] = "words"
        # A printed 0, such as a cost, is worth showing. So is a secret one.
        is_telling = is_secret or (field["required"] and not field["group"])
        return fact | {"blank": False} if is_telling else fact

    def _counter(self, value: Json, type_: Json) -> Json:
        entries = [
            {"name": member, "label": label(self.game, member), **self.hints(member), **shown}
            for member, entry in value.items()
            if not (shown := self._value(entry, type_)).get("blank")
        ]
        words = in_a_row(say("{name} {value}", name=e["label"], value=e["value"]) for e in entries)
        return {"type": "counter", "value": words, "entries": entries, "blank": not entries}

    def _value(self, value: Any, type_: Json) -> Json:
        if value is HIDDEN:
            return {"type": "hidden", "value": say_as("value", "hidden")}
        if value is None or value == [] or value == "":
            return _none() | {"blank": True}
        match type_["is"]:
            case "maybe":
                return self._value(value, type_["item"]) | {"blank": value is False}
            case "int":
                return {"type": "number", "value": value, "blank": not value}
            case "bool":
                words = say("yes") if value else say("no")
                return {"type": "truth", "value": words, "blank": not value}
            case "player":
                return {"type": "seat", "value": Voice().player(value), "seat": value}
            case "enum":
                words = label(self.game, value)
                return {"type": "member", "value": words, "look": self.hints(value)}
            case "space":
                return {"type": "words", "value": ",".join(map(str, value))}
            case "list":
                entries = [self._value(one, type_["item"]) for one in value]
                words = in_a_row(str(entry["value"]) for entry in entries)
                return {"type": "list", "value": words, "entries": entries}
            case "target" if isinstance(value, int):
                return {"type": "words", "value": Voice().player(value), "seat": value}
            case "card" | "target" | "name":
                return {"type": "card", "value": term(value)}
        return {"type": "words", "value": term(str(value))}


def _none() -> Json:
    return {"type": "words", "value": say_as("value", "none"), "blank": False}
