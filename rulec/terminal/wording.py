"""Puts a ruleset's fields, values and cards into words."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from typing import Any, TypeAlias

from rich.text import Text

import rulec
from rulec.common.conditions import conditions, keywords, printed_rules, text_now
from rulec.common.described import Holder, Json, covered, described, innermost, plain
from rulec.common.hidden import HIDDEN, PRIVATE, seen
from rulec.common.text import player_name, spaced
from rulec.terminal.screen import unbroken

# As views and `Ruleset.cards` give it.
Card: TypeAlias = Mapping[str, Any]

_LONGEST_CODE = 3
_ANY: Json = {"is": "any"}


class Wording:
    def __init__(self, ruleset: rulec.Ruleset) -> None:
        self.game = game = described(ruleset)
        self.printed, self.order = game.cards, game.order
        self.chosen_from = game.used_as("chosen_from")
        self.weighed = game.used_as("weighed") | self.chosen_from
        self.backstage = game.used_as("backstage")
        self.heaps = game.used_as("heap")
        self.grows_on_top = game.used_as("grows_on_top")
        held = (pile for pile in game.player.piles.values() if "hand" in pile["uses"])
        self.hands = {pile["name"] for pile in held if pile["seen_by"] == "owner"}

    def facts(self, values: Mapping[str, Any], holder: Holder) -> list[str]:
        """`crowns 4`, `king Player 2`, `crafted`: all but piles and what is 0, false or empty."""
        facts, private, hidden = list[str](), list[str](), list[str]()
        for name, value in values.items():
            if not (field := holder.fields.get(name)):
                continue
            # What started above 0 is worth showing when it has run out, and so is a secret 0.
            is_telling = (type(value) is int and field["default"]) or field["seen_by"] != "all"
            if value is HIDDEN:
                hidden.append(spaced(name))
            elif is_telling or not _is_blank(value, field["type"]):
                group = private if name in values.get(PRIVATE, ()) else facts
                group.append(fact(name, value, field["type"]))
        groups = {"private": private, "hidden": hidden}.items()
        return facts + [f"{word} ({', '.join(group)})" for word, group in groups if group]

    def view(self, game: rulec.Game, seat: int | None) -> Json:
        return seen(self.game, game, seat)

    def card_facts(self, card: Card, *, changed_only: bool = False) -> list[str]:
        """With `changed_only`, what the card's name does not already tell."""
        kind, printed = self.game.kinds[card["kind"]], self.printed[card["name"]]["fields"]
        declared = [field for field in kind.fields.values() if field["computed_from"] is None]
        types = [field["type"] for field in declared]
        is_spread, facts = any(field["group"] for field in declared), []
        hidden = {name: value for name, value in card["fields"].items() if value is HIDDEN}
        for name, value in card["fields"].items():
            if name in hidden or not (field := kind.fields.get(name)):
                continue
            type_, changed = field["type"], name in printed and printed[name] != value
            is_member = isinstance(value, str) and innermost(type_)["is"] == "enum"
            if field["seen_by"] != "all":
                facts += self.facts({name: value}, kind)
            elif changed_only and name in printed and not changed:
                continue
            elif is_member and field in declared and types.count(type_) == 1 and not is_spread:
                facts.append(spaced(value))  # `forest` says as much as `terrain forest`.
            elif changed and _is_blank(value, type_):
                facts.append(f"{spaced(name)} {describe(value, type_)}")
            else:
                facts += self.facts({name: value}, kind)
        return facts + self.facts(hidden, kind) + conditions(self.game, card)

    def brief_facts(self, card: Card, printed: bool, said: Mapping[str, Any]) -> list[str]:
        """For a card in a list. They leave out texts, and the values in `said`."""
        declared = self.game.kinds[card["kind"]].fields
        fields = {
            name: value
            for name, value in self._in_use(card)["fields"].items()
            if not (name in said and said[name] == value)
            if name in declared and declared[name]["type"]["is"] != "text"
        }
        changed_only = not printed or self.is_plain(card)
        facts = self.card_facts({**card, "fields": fields}, changed_only=changed_only)
        return facts + (keywords(self.game, card) if printed else [])

    def about(self, card: Card, *, kind: bool = True, whole: bool = False) -> Text:
        """The card's kind where the game has several, its fields and its rule text."""
        facts = [card["kind"]] if kind and len(self.game.kinds) > 1 else []
        facts += self.card_facts(card if whole else self._in_use(card))
        text = Text.assemble((", ".join(map(unbroken, facts)), "cyan"))
        if rules := " ".join(text_now(self.game, card).split()):
            text.append(". " if text else "").append(rules, "italic")
        return text

    def effect(self, card: Card, label: str) -> Text:
        """What the move `use NAME: LABEL` does: its ability's text, or else the card's."""
        gained = [one["text"] for one in card.get("gained", ()) if one["name"] == label]
        printed = [one["text"] for one in printed_rules(self.game, card) if one["name"] == label]
        is_clear = len(printed) == 1 and "gained" not in card
        text = gained[-1] if gained else printed[0] if is_clear else text_now(self.game, card)
        return Text(" ".join(text.split()), "italic")

    def sentences(self) -> list[tuple[str, str]]:
        """The names and sentences of the game's phases, actions, rules and charts."""
        game = self.game
        parts = (*game.phases.values(), *game.actions.values(), *game.game_rules())
        found = [(part["name"], part["text"]) for part in parts]
        for name, chart in game.charts.items():
            rows = (unbroken(f"{covered(row)}: {plain(row['words'])}") for row in chart["rows"])
            found.append((name, f"{chart['text']} {'; '.join(rows)}".strip()))
        return found

    def is_plain(self, card: Card) -> bool:
        """Whether its name, such as `QS` or `7`, is a code for all that is printed on it."""
        name = card["name"]
        return (
            len(name) <= _LONGEST_CODE
            and name == name.upper()
            and name.isascii()
            and not (self.printed[name]["text"])
        )

    def sorted_by(self, pile: Json) -> str:
        """An enum field that every card of the pile has, such as its town. Or else no name."""
        first, *rest = (self.game.kinds[kind].fields for kind in pile["holds"])
        shared = (field for name, field in first.items() if all(name in other for other in rest))
        printed = (field for field in shared if field["computed_from"] is None)
        return next((field["name"] for field in printed if field["type"]["is"] == "enum"), "")

    def _in_use(self, card: Card) -> Card:
        """Without the fields that only the setup reads, or that repeat a word of its name."""
        words = card["name"].split()
        fields = {
            name: value
            for name, value in card["fields"].items()
            if name not in self.backstage and value not in words
        }
        return {**card, "fields": fields}

    def cells(self, card: Card) -> list[str]:
        declared = self.game.kinds[card["kind"]].fields
        return [describe(value, declared[name]["type"]) for name, value in card["fields"].items()]

    def piles(self, card: Card) -> dict[str, Json]:
        return self.game.kinds[card["kind"]].piles


def fold(text: str) -> str:
    """Typing without its case, its width, its spacing, and `_` for a space."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def fact(name: str, value: Any, type_: Json = _ANY) -> str:
    if value is True:
        return spaced(name)
    is_several = isinstance(value, list) and len(value) > 1 and not _is_space(value, type_)
    words = describe(value, type_)
    return f"{spaced(name)} {f'({words})' if is_several or isinstance(value, dict) else words}"


def describe(value: Any, type_: Json = _ANY) -> str:
    """A JSON value in words. Only its type tells a seat from a number."""
    if isinstance(value, dict):
        entries = ((key, entry) for key, entry in value.items() if not _is_blank(entry, type_))
        return ", ".join(f"{spaced(key)} {describe(v, type_)}" for key, v in entries) or "none"
    if _is_space(value, type_):
        return ",".join(map(str, value))
    if isinstance(value, list):
        return ", ".join("-" if item is None else describe(item, type_) for item in value) or "none"
    if value is None or value is HIDDEN:
        return "nothing" if value is None else "hidden"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return player_name(value) if isinstance(value, int) and _holds_players(type_) else str(value)


def _is_space(value: Any, type_: Json) -> bool:
    is_pair = isinstance(value, list) and bool(value) and isinstance(value[0], int)
    return is_pair and innermost(type_)["is"] == "space"


def _holds_players(type_: Json) -> bool:
    return innermost(type_)["is"] in ("player", "target")


def _is_blank(value: Any, type_: Json) -> bool:
    if isinstance(value, dict):
        return all(_is_blank(entry, type_) for entry in value.values())
    if isinstance(value, list):
        return all(item is None for item in value)
    if value == 0 and (_holds_players(type_) or type_["is"] == "maybe"):
        return value is False
    return not value
