"""What a card says, and what has become of it in a view, beyond its fields."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rulec.common.described import Described, Json
from rulec.common.labels import label
from rulec.common.text import fill, in_turn, say, say_as, term


class Mark(NamedTuple):
    """`sort` is `keyword`, `down`, `token`, `gained` or `lost`. `brief` fits a small card."""

    sort: str
    text: str
    brief: str


class Paragraph(NamedTuple):
    """An alternative can be used in place of the paragraph before it."""

    text: str
    is_alternative: bool = False


def marks(game: Described, card: Mapping[str, Any]) -> list[Mark]:
    return [*(Mark("keyword", word, word) for word in keywords(game, card)), *_changes(game, card)]


def conditions(game: Described, card: Mapping[str, Any]) -> list[str]:
    """`face down`, `token`, `gained flying`, `lost its own rule`."""
    return [mark.text for mark in _changes(game, card)]


def _changes(game: Described, card: Mapping[str, Any]) -> Iterator[Mark]:
    if card.get("facing") == "down":
        yield Mark("down", say("face down"), say("face down"))
    if card.get("token"):
        yield Mark("token", say_as("card", "token"), say_as("card", "token"))
    gained, lost = (_names(card, change) for change in ("gained", "lost"))
    for words in (label(game, name) for name in gained):
        yield Mark("gained", say("gained {ability}", ability=words), f"+ {words}")
    for name in (name for name in lost if name not in gained):
        if name == card["name"]:
            yield Mark("lost", say("lost its own rule"), f"− {say_as('card', 'rule')}")
        else:
            words = label(game, name)
            yield Mark("lost", say("lost {ability}", ability=words), f"− {words}")


def keywords(game: Described, card: Mapping[str, Any]) -> list[str]:
    """The printed abilities that are only a word, such as `guard`, and that it still has."""
    printed = dict.fromkeys(rule["name"] for rule in printed_rules(game, card))
    lost = _names(card, "lost")
    return [label(game, n) for n in printed if not game.rules[n]["clauses"] and n not in lost]


def printed_rules(game: Described, card: Mapping[str, Any]) -> list[Json]:
    return list(game.data["card_rules"].get(card["name"], ()))


def _names(card: Mapping[str, Any], change: str) -> list[str]:
    return list(dict.fromkeys(ability["name"] for ability in card.get(change, ())))


def text_now(game: Described, card: Mapping[str, Any]) -> str:
    """Its paragraphs, run together."""
    return in_turn(
        say("Or: {effect}", effect=one.text) if one.is_alternative else one.text
        for one in paragraphs(game, card)
    )


def paragraphs(game: Described, card: Mapping[str, Any]) -> list[Paragraph]:
    """What the card says, without the abilities that it has lost and with those it has gained."""
    rules, written = printed_rules(game, card), game.cards[card["name"]]["text"]
    lost, gained = card.get("lost", ()), list(card.get("gained", ()))
    if written == in_turn(rule["text"] for rule in rules):
        gone = _names(card, "lost")
        return _of_rules(game, card, [one for one in rules if one["name"] not in gone] + gained)
    # A table's own text may word the abilities otherwise.
    text, notes = "" if lost and len(lost) == len(rules) else term(written), []
    for sentence in (term(one["text"]) for one in lost):
        if text and sentence not in text:
            notes.append(say("Lost: {ability}", ability=sentence))
        text = text.replace(sentence, "", 1)
    own = [Paragraph(words) for words in (text.strip(), *notes) if words]
    return own + _of_rules(game, card, gained)


def _of_rules(game: Described, card: Mapping[str, Any], rules: list[Json]) -> list[Paragraph]:
    said = [(rule, words) for rule in rules if (words := rule_sentence(game, rule))]
    picks_one = any(k["one_effect"] for k in game.data["kinds"] if k["name"] == card["kind"])
    effects = [words for rule, words in said if picks_one and _has_effect(game, rule)]
    others = [words for rule, words in said if not (picks_one and _has_effect(game, rule))]
    return [*map(Paragraph, others), *(Paragraph(one, n > 0) for n, one in enumerate(effects))]


def _has_effect(game: Described, rule: Json) -> bool:
    return any(clause["type"] == "effect" for clause in game.rules[rule["name"]]["clauses"])


def rule_sentence(game: Described, rule: Json) -> str:
    if "arguments" not in rule:
        return term(rule["text"])
    declared = game.rules[rule["name"]]
    pairs = zip(declared["parameters"], rule["arguments"], strict=True)
    gaps = {one["name"]: _in_words(game, value, one["type"]) for one, value in pairs}
    return fill(term(declared["text"]), gaps)


def _in_words(game: Described, value: Any, type_: Json) -> str:
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    return label(game, value) if type_["is"] == "enum" else term(str(value))
