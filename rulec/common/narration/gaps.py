"""Fills the gaps of a `wording` sentence, from what has happened and from the seat's view."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from rulec.common.described import Holder, Json
from rulec.common.narration.lines import GameVoice
from rulec.common.text import Said, fill, gaps_in, term


def said(value: Any, type_: Json) -> Said:
    """A value of a view or a change, which does not say what it is."""
    if value is None:
        return {"card": None} if type_["is"] in ("card", "target", "effect") else None
    match type_["is"]:
        case "maybe":
            return said(value, type_["item"])
        case "list":
            return [said(item, type_["item"]) for item in value]
        case "player" | "target" if isinstance(value, int):
            return {"player": value}
        case "card" | "target" | "name" | "effect":
            return {"card": value}
        case "enum":
            return {"member": str(value)}
        case "space":
            return {"space": list(value)}
        case "text" | "pile":
            return {"text": value}
    return value


def filled(template: str, given: Mapping[str, Said], view: Json, voice: GameVoice) -> str:
    """A string among `given` is words already. Other gaps are fields of the table."""
    template, game, words = term(template), voice.wording.game, {}
    for gap in gaps_in(template):
        first, _, field = gap.partition(".")
        value = given[first] if first in given else _field(view["table"], game.table, first)
        if field:
            value = _field_of(value, field, view, voice)
        words[gap] = value if isinstance(value, str) else _words(value, voice)
    return fill(template, words)


def _words(value: Said, voice: GameVoice) -> str:
    if isinstance(value, list) and value and all(_is_card(one) for one in value):
        return voice.cards([one["card"] for one in value])
    return voice.said(value)


def _is_card(value: Said) -> bool:
    return isinstance(value, dict) and value.keys() == {"card"}


def _field_of(owner: Said, name: str, view: Json, voice: GameVoice) -> Said:
    game = voice.wording.game
    match owner:
        case {"player": seat}:
            return _field(view["players"][seat], game.player, name)
        case {"card": card} if card in game.cards:
            printed = game.cards[card]
            return _field(printed["fields"], game.kinds[printed["kind"]], name)
    return {"unknown": "secret"}


def _field(values: Json, holder: Holder, name: str) -> Said:
    value, field = values.get(name), holder.fields.get(name)
    if name in holder.piles and isinstance(value, list):
        return [{"card": card and card["name"]} for card in value]
    if field is None or isinstance(value, dict) or (value is None and field["seen_by"] != "all"):
        return {"unknown": "secret"}
    return said(value, field["type"])


def cards_in(value: Said) -> Iterator[str | None]:
    """But for those that are picked by their place."""
    if isinstance(value, list):
        for item in value:
            yield from cards_in(item)
    elif _is_card(value):
        yield value["card"]
