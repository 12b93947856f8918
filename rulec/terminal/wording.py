"""Puts a ruleset's fields, values and cards into words."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from rich.text import Text

import rulec
from rulec.common.conditions import conditions, keywords, printed_rules, text_now
from rulec.common.described import Holder, Json, covered, described, innermost, plain
from rulec.common.faces import Faces
from rulec.common.hidden import seen
from rulec.common.labels import label
from rulec.common.text import Voice, in_a_row, in_turn, say, say_as, say_n, spaced, term
from rulec.terminal.screen import unbroken

# As views and `Ruleset.cards` give it.
Card: TypeAlias = Mapping[str, Any]

_LONGEST_CODE = 3
_ANY: Json = {"is": "any"}


class Wording:
    def __init__(self, ruleset: rulec.Ruleset) -> None:
        self.game = game = described(ruleset)
        self.faces = Faces(game)
        self.printed, self.order = game.cards, game.order
        self.chosen_from = game.used_as("chosen_from")
        self.weighed = game.used_as("weighed") | self.chosen_from
        self.backstage = game.used_as("backstage")
        self.heaps = game.used_as("heap")
        self.grows_on_top = game.used_as("grows_on_top")
        held = (pile for pile in game.player.piles.values() if "hand" in pile["uses"])
        self.hands = {pile["name"] for pile in held if pile["seen_by"] == "owner"}

    def name(self, name: str, owner: str | None = None) -> str:
        return label(self.game, name, owner)

    def view(self, game: rulec.Game, seat: int | None) -> Json:
        return seen(self.game, game, seat)

    def facts(self, values: Mapping[str, Any], holder: Holder) -> list[str]:
        """`crowns 4`, `king Player 2`, `crafted`: all but piles and what is 0, false or empty."""
        return _grouped(
            fact
            for fact in self.faces.facts(values, holder)
            # What started above 0 is worth showing when it has run out.
            if not fact.get("blank")
            or (fact["type"] == "number" and holder.fields[fact["name"]]["default"])
        )

    def notes(self, values: Mapping[str, Any], holder: Holder, pile: str) -> list[list[str]]:
        """What lies on each card of the pile, such as hints."""
        return [list(map(_in_words, one)) for one in self.faces.notes(values, holder, pile)]

    def card_facts(
        self, card: Card, wanted: Callable[[Json], bool], *, changed_only: bool = False
    ) -> list[str]:
        """With `changed_only`, what the card's name does not already tell."""
        printed, declared = self.printed[card["name"]]["fields"], self.game.kinds[card["kind"]]
        facts, costs = list[Json](), list[Json]()
        for fact in filter(wanted, self.faces.face(card)["facts"]):
            name = fact["name"]
            is_changed = name in printed and printed[name] != card["fields"][name]
            is_secret = declared.fields[name]["seen_by"] != "all"
            is_known = changed_only and name in printed
            if not (is_changed or is_secret) and (is_known or fact.get("blank")):
                continue
            if fact["place"] == "cost" and fact["type"] != "hidden":
                costs.append(fact)
            else:
                facts.append(fact)
        cost = [_cost(costs)] if costs else []
        sorts = [fact for fact in facts if fact["place"] == "line"]
        others = _grouped(fact for fact in facts if fact not in sorts)
        # `forest` says as much as `terrain forest`.
        return [*(one["value"] for one in sorts), *cost, *others, *conditions(self.game, card)]

    def brief_facts(self, card: Card, printed: bool, said: Mapping[str, Any]) -> list[str]:
        """For a card in a list. They leave out texts, and the values in `said`."""
        declared, values = self.game.kinds[card["kind"]].fields, card["fields"]

        def wanted(fact: Json) -> bool:
            name = fact["name"]
            is_said = name in said and said[name] == values[name]
            is_text = declared[name]["type"]["is"] == "text"
            return self._is_in_use(card, fact) and not (is_said or is_text)

        facts = self.card_facts(card, wanted, changed_only=not printed or self.is_plain(card))
        return facts + (keywords(self.game, card) if printed else [])

    def about(self, card: Card, *, kind: bool = True, whole: bool = False) -> Text:
        """The card's kind where the game has several, its fields and its rule text."""
        facts = self.card_facts(card, lambda fact: whole or self._is_in_use(card, fact))
        sort = self.faces.face(card)["kind"]
        return self._with_text(card, [sort] * (kind and bool(sort)) + facts)

    def as_read(self, card: Card) -> Text:
        """For a designer: each cell that is filled, by its own name, whatever the look says."""
        declared = self.game.kinds[card["kind"]].fields
        cells = ((name, value, declared[name]["type"]) for name, value in card["fields"].items())
        return self._with_text(card, [fact(*one) for one in cells if not _is_blank(*one[1:])])

    def _with_text(self, card: Card, facts: Sequence[str]) -> Text:
        text = Text.assemble((in_a_row(map(unbroken, facts)), "cyan"))
        if rules := " ".join(text_now(self.game, card).split()):
            # Translators: the facts of a card, and then its text.
            text.append(say("{facts}. {text}", facts="", text="") if text else "").append(
                rules, "italic"
            )
        return text

    def effect(self, card: Card, name: str) -> Text:
        """What the move `use CARD: NAME` does: its ability's text, or else the card's."""
        gained = [one["text"] for one in card.get("gained", ()) if one["name"] == name]
        printed = [one["text"] for one in printed_rules(self.game, card) if one["name"] == name]
        is_clear = len(printed) == 1 and "gained" not in card
        own = term(gained[-1] if gained else printed[0] if is_clear else "")
        return Text(" ".join((own or text_now(self.game, card)).split()), "italic")

    def sentences(self) -> list[tuple[str, str]]:
        """The names and sentences of the game's phases, actions, rules and charts."""
        game = self.game
        parts = (*game.phases.values(), *game.actions.values(), *game.game_rules())
        found = [(self.name(part["name"]), term(part["text"])) for part in parts]
        for name, chart in game.charts.items():
            rows = (
                unbroken(say("{keys}: {value}", keys=covered(row), value=plain(row["words"])))
                for row in chart["rows"]
            )
            found.append((self.name(name), in_turn([term(chart["text"]), "; ".join(rows)])))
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

    def _is_in_use(self, card: Card, fact: Json) -> bool:
        """Not if only the setup reads it, or it repeats a word of the card's name."""
        name = fact["name"]
        return name not in self.backstage and card["fields"][name] not in card["name"].split()

    def cells(self, card: Card) -> list[str]:
        declared = self.game.kinds[card["kind"]].fields
        return [describe(value, declared[name]["type"]) for name, value in card["fields"].items()]

    def piles(self, card: Card) -> dict[str, Json]:
        return self.game.kinds[card["kind"]].piles


def fold(text: str) -> str:
    """Typing without its case, its width, its spacing, and `_` for a space."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def player(seat: int) -> str:
    return Voice().player(seat)


def title_of(ruleset: rulec.Ruleset, game: rulec.Game) -> str:
    title = term(ruleset.title)
    return say_n("{title}, {n} player", "{title}, {n} players", game.players, title=title)


def in_brackets(facts: Iterable[str]) -> str:
    """To follow a name."""
    return say("{name} ({detail})", name="", detail=in_a_row(facts))


def headed(words: str) -> str:
    return say("{heading}:", heading=words)


def _grouped(facts: Iterable[Json]) -> list[str]:
    plain_, private, hidden = list[str](), list[str](), list[str]()
    for one in facts:
        if one["type"] == "hidden":
            hidden.append(one["label"])
        else:
            (private if one.get("private") else plain_).append(_in_words(one))
    return [
        *plain_,
        *[say("private ({facts})", facts=in_a_row(private))] * bool(private),
        *[say("hidden ({facts})", facts=in_a_row(hidden))] * bool(hidden),
    ]


def _in_words(fact: Json) -> str:
    if fact["type"] == "truth" and not fact["blank"]:
        return str(fact["label"])
    if fact.get("entries") and (fact["type"] == "counter" or fact["entries"][1:]):
        return say("{name} ({value})", name=fact["label"], value=fact["value"])
    return say("{name} {value}", name=fact["label"], value=fact["value"])


def _cost(parts: Sequence[Json]) -> str:
    """`cost 3`, or with what it is paid in: `cost (cotton 1, yarn 2)`."""
    if not parts[1:] and parts[0]["type"] == "number" and not parts[0]["label"]:
        return say("cost {n}", n=parts[0]["value"])
    amounts = (_in_words(one) if one["label"] else str(one["value"]) for one in parts)
    return say("cost ({amounts})", amounts=in_a_row(amounts))


def fact(name: str, value: Any, type_: Json = _ANY) -> str:
    """Of a value as JSON has it, such as an option's."""
    if value is True:
        return term(spaced(name))
    words = {"name": term(spaced(name)), "value": describe(value, type_)}
    is_several = isinstance(value, list) and len(value) > 1 and not _is_space(value, type_)
    if is_several or isinstance(value, dict):
        return say("{name} ({value})", **words)
    return say("{name} {value}", **words)


def describe(value: Any, type_: Json = _ANY) -> str:
    """A JSON value in words. Only its type tells a seat from a number."""
    if _is_space(value, type_):
        return ",".join(map(str, value))
    if isinstance(value, dict):
        entries = (fact(key, one, type_) for key, one in value.items() if not _is_blank(one, type_))
        return in_a_row(entries) or say_as("value", "none")
    if isinstance(value, list):
        items = ("-" if item is None else describe(item, type_) for item in value)
        return in_a_row(items) or say_as("value", "none")
    if value is None:
        return say("nothing")
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    if isinstance(value, int):
        return player(value) if _holds_players(type_) else str(value)
    return term(str(value))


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
