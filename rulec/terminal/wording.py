"""Puts a ruleset's fields, values and cards into words."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping
from typing import Any, TypeAlias

from rich.text import Text

import rulec
from rulec.api.ruleset import model_of
from rulec.common import relevance
from rulec.common.conditions import conditions, keywords, text_now
from rulec.common.places import SPACES
from rulec.terminal.screen import unbroken
from rulec_dsl import model as m
from rulec_dsl.model import EnumType, Field, ListType, MaybeType, PileType, PlayerType, Type
from rulec_dsl.model.walking import innermost, kinds_in
from rulec_dsl.sentences import fill
from rulec_dsl.words import player_name, spaced

# As views and `Ruleset.cards` give it.
Card: TypeAlias = Mapping[str, Any]

_LONGEST_CODE = 3


class Wording:
    def __init__(self, ruleset: rulec.Ruleset) -> None:
        self.model = model_of(ruleset)
        self.printed: dict[str, Card] = {card["name"]: card for card in ruleset.cards}
        self.order = {name: number for number, name in enumerate(self.printed)}
        self.chosen_from = relevance.chosen_from(self.model)
        self.weighed = relevance.weighed(self.model) | self.chosen_from
        self.backstage = relevance.backstage(self.model)
        self.heaps = relevance.heaps(self.model)
        self.grows_on_top = relevance.grows_on_top(self.model)
        held = relevance.hands(self.model)
        self.hands = {name for name in held if self.model.player[name].seen_by == "owner"}

    def facts(self, values: Mapping[str, Any], declared: Mapping[str, Field]) -> list[str]:
        """`crowns 4`, `king Player 2`, `crafted`: all but piles and what is 0, false or empty."""
        facts = []
        for name, value in values.items():
            type_ = self._type_of(name, declared)
            # What started above 0 is worth showing when it has run out.
            ran_out = (
                name in declared and value == 0 and type(value) is int and declared[name].default
            )
            is_pile = isinstance(type_, PileType) or name.endswith(SPACES)
            if is_pile or (_is_blank(value, type_) and not ran_out):
                continue
            words = describe(value, type_)
            if value is True:
                facts.append(spaced(name))
            elif isinstance(value, dict) or (
                isinstance(value, list) and len(value) > 1 and not _is_space(value, type_)
            ):
                facts.append(f"{spaced(name)} ({words})")
            else:
                facts.append(f"{spaced(name)} {words}")
        return facts

    def card_facts(self, card: Card, *, changed_only: bool = False) -> list[str]:
        """With `changed_only`, what the card's name does not already tell."""
        declared = self.model.kinds[card["kind"]].fields
        printed = self.printed[card["name"]]["fields"]
        types: list[Type | None] = [field.type for field in declared.values()]
        facts = []
        for name, value in card["fields"].items():
            changed = name in printed and printed[name] != value
            if changed_only and name in printed and not changed:
                continue
            type_ = self._type_of(name, declared)
            if (
                isinstance(type_.item if isinstance(type_, MaybeType) else type_, EnumType)
                and name in declared
                and types.count(type_) == 1
                and not any(field.spread for field in declared.values())
                and isinstance(value, str)
            ):
                facts.append(spaced(value))  # `forest` says as much as `terrain forest`.
            elif changed and _is_blank(value, type_):
                facts.append(f"{spaced(name)} {describe(value, type_)}")
            else:
                facts += self.facts({name: value}, declared)
        return facts + conditions(card)

    def brief_facts(self, card: Card, printed: bool, said: Mapping[str, Any]) -> list[str]:
        """For a card in a list. They leave out texts, and the values in `said`."""
        declared = self.model.kinds[card["kind"]].fields
        fields = {
            name: value
            for name, value in self._in_use(card)["fields"].items()
            if not (name in said and said[name] == value)
            and not isinstance(self._type_of(name, declared), m.TextType)
        }
        changed_only = not printed or self.is_plain(card)
        facts = self.card_facts({**card, "fields": fields}, changed_only=changed_only)
        return facts + (keywords(self.model, card) if printed else [])

    def about(self, card: Card, *, kind: bool = True, whole: bool = False) -> Text:
        """The card's kind where the game has several, its fields and its rule text."""
        facts = [card["kind"]] if kind and len(self.model.kinds) > 1 else []
        facts += self.card_facts(card if whole else self._in_use(card))
        text = Text.assemble((", ".join(map(unbroken, facts)), "cyan"))
        if rules := " ".join(text_now(self.model, card).split()):
            text.append(". " if text else "").append(rules, "italic")
        return text

    def effect(self, card: Card, label: str) -> Text:
        """What the move `use NAME: LABEL` does: its ability's text, or else the card's."""
        uses = [use for use in self.model.faces[card["name"]].rules if use.rule == label]
        if len(uses) != 1 or "gained" in card:
            gained = [one["text"] for one in card.get("gained", ()) if one["name"] == label]
            text = gained[-1] if gained else text_now(self.model, card)
            return Text(" ".join(text.split()), "italic")
        rule = self.model.rules[label]
        words = {
            local.name: spaced(self.model.enums[local.type.name].members[value])
            if isinstance(local.type, EnumType) and isinstance(value, int)
            else describe(value)
            for local, value in zip(rule.parameters, uses[0].arguments, strict=True)
        }
        return Text(fill(rule.sentence, words), "italic")

    def sentences(self) -> list[tuple[str, str]]:
        """The names and sentences of the game's phases, actions, rules and charts."""
        model = self.model
        rules = [rule for rule in model.rules.values() if rule.origin == "game"]
        parts: list[m.Phase | m.Action | m.Rule] = [*model.phases.values(), *model.actions.values()]
        found = [(part.name, part.sentence) for part in parts + rules]
        for value in model.values.values():
            if isinstance(value.base, m.Chart):
                rows = (self._chart_row(row, value.base.key.type) for row in value.base.rows)
                found.append((value.name, f"{value.sentence} {'; '.join(rows)}".strip()))
        return found

    def _chart_row(self, row: m.ChartRow, key: Type) -> str:
        if isinstance(key, EnumType):
            keys = self.model.enums[key.name].members[row.low or 0]
        elif isinstance(key, m.BoolType):
            keys = describe(bool(row.low))
        elif row.low is None or row.high is None:
            keys = f"{row.high} or less" if row.low is None else f"{row.low} or more"
        else:
            keys = str(row.low) if row.low == row.high else f"{row.low} to {row.high}"
        return unbroken(f"{keys}: {row.result.span.text}")

    def is_plain(self, card: Card) -> bool:
        """Whether its name, such as `QS` or `7`, is a code for all that is printed on it."""
        name = card["name"]
        return (
            len(name) <= _LONGEST_CODE
            and name == name.upper()
            and name.isascii()
            and not (self.printed[name]["text"])
        )

    def sorted_by(self, pile: Field) -> str:
        """An enum field that every card of the pile has, such as its town. Or else no name."""
        kinds = [self.model.kinds[kind].fields for kind in sorted(kinds_in(pile.type))]
        shared = (name for name in kinds[0] if all(name in fields for fields in kinds))
        return next((name for name in shared if isinstance(kinds[0][name].type, EnumType)), "")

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
        declared = self.model.kinds[card["kind"]].fields
        return [describe(v, self._type_of(name, declared)) for name, v in card["fields"].items()]

    def piles(self, card: Card) -> dict[str, Field]:
        return piles_among(self.model.kinds[card["kind"]].fields)

    def _type_of(self, name: str, declared: Mapping[str, Field]) -> Type | None:
        if name in declared:
            return declared[name].type
        for field in declared.values():
            if field.spread and field.index and name in self.model.enums[field.index].members:
                return field.type
        return self.model.values[name].type if name in self.model.values else None


def fold(text: str) -> str:
    """Typing without its case, its width, its spacing, and `_` for a space."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def piles_among(fields: Mapping[str, Field]) -> dict[str, Field]:
    return {name: field for name, field in fields.items() if isinstance(field.type, PileType)}


def describe(value: Any, type_: Type | None = None) -> str:
    """A JSON value in words. Only its type tells a seat from a number."""
    if isinstance(value, dict):
        entries = ((key, entry) for key, entry in value.items() if not _is_blank(entry, type_))
        return ", ".join(f"{spaced(key)} {describe(v, type_)}" for key, v in entries) or "none"
    if _is_space(value, type_):
        return ",".join(map(str, value))
    if isinstance(value, list):
        return ", ".join("-" if item is None else describe(item, type_) for item in value) or "none"
    if value is None:
        return "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return player_name(value) if isinstance(value, int) and _holds_players(type_) else str(value)


def _is_space(value: Any, type_: Type | None) -> bool:
    is_pair = isinstance(value, list) and bool(value) and isinstance(value[0], int)
    return is_pair and isinstance(innermost(type_), m.SpaceType)


def _holds_players(type_: Type | None) -> bool:
    while isinstance(type_, ListType | MaybeType):
        type_ = type_.item
    return isinstance(type_, PlayerType | m.TargetType)


def _is_blank(value: Any, type_: Type | None) -> bool:
    if isinstance(value, dict):
        return all(_is_blank(entry, type_) for entry in value.values())
    if isinstance(value, list):
        return all(item is None for item in value)
    if value == 0 and (_holds_players(type_) or isinstance(type_, MaybeType)):
        return value is False
    return not value
