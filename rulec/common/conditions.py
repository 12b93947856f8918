"""Words for what has become of a card in a view, beyond its fields."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from rulec.common.described import Described, Json
from rulec.common.text import spaced


def conditions(card: Mapping[str, Any]) -> list[str]:
    """`face down`, `token`, `gained flying`, `lost its own rule`."""
    found = [f"face {card['facing']}"] if card.get("facing") == "down" else []
    found += ["token"] if card.get("token") else []
    gained, lost = (_names(card, change) for change in ("gained", "lost"))
    found += [f"gained {spaced(name)}" for name in gained]
    for name in (name for name in lost if name not in gained):
        found.append(f"lost {'its own rule' if name == card['name'] else spaced(name)}")
    return found


def keywords(game: Described, card: Mapping[str, Any]) -> list[str]:
    """The printed abilities that are only a word, such as `guard`, and that it still has."""
    printed = dict.fromkeys(rule["name"] for rule in printed_rules(game, card))
    lost = _names(card, "lost")
    return [spaced(one) for one in printed if not game.rules[one]["clauses"] and one not in lost]


def printed_rules(game: Described, card: Mapping[str, Any]) -> list[Json]:
    return list(game.data["card_rules"].get(card["name"], ()))


def _names(card: Mapping[str, Any], change: str) -> list[str]:
    return list(dict.fromkeys(ability["name"] for ability in card.get(change, ())))


def text_now(game: Described, card: Mapping[str, Any]) -> str:
    """What the card says, without the abilities that it has lost and with those it has gained."""
    lost = [one["text"] for one in card.get("lost", ())]
    is_bare = lost and len(lost) == len(printed_rules(game, card))
    text: str = "" if is_bare else game.cards[card["name"]]["text"]
    for sentence in lost:
        # A table's own text may word the ability otherwise.
        text = (
            text.replace(sentence, "", 1)
            if sentence in text
            else text and f"{text} Lost: {sentence}"
        )
    return " ".join(filter(None, [text.strip(), *(one["text"] for one in card.get("gained", ()))]))
