"""What a page shows of the ruleset itself: its sentences, and the settings of a new game."""

from __future__ import annotations

from rulec.bots import default_bot
from rulec.common.described import Described, Json, described
from rulec.common.text import spaced
from rulec.web.table import Table

_BUILT_IN_BOTS = ("random", "learned", "expert", "greedy", "mcts")


def rules(game: Described) -> Json:
    data = game.data
    sections = {
        "Order of play": data["phases"],
        "Moves": data["actions"],
        "Rules": game.game_rules(),
        "Variants in play": [one for one in data["variants"] if one["name"] in data["applied"]],
    }
    return {
        "title": data["title"],
        "about": data["about"],
        "sections": [
            {"title": title, "lines": lines}
            for title, parts in sections.items()
            if (lines := [[spaced(part["name"]), part["text"]] for part in parts if part["text"]])
        ],
    }


def decks(table: Table) -> list[str]:
    """A page may name these only, and no other file of the host's."""
    takes_decks = described(table.latest).data["deck_sections"]
    given = table.record.command.get("decks", []) if takes_decks else []
    return list(dict.fromkeys([*table.latest.decks, *given]))


def settings(table: Table) -> Json:
    """The choices for a new game, set as they are in this one."""
    ruleset, save, data = table.latest, table.played.save, described(table.latest).data
    return {
        "players": data["players"],
        "bots": list(dict.fromkeys([default_bot(ruleset), *ruleset.strategies, *_BUILT_IN_BOTS])),
        "decks": decks(table),
        "decksInPlay": [deck["name"] for deck in save["decks"] or ()],
        "variants": [one | {"on": one["name"] in save["variants"]} for one in data["variants"]],
        "options": [
            option | {"value": save["options"].get(option["name"], option["default"])}
            for option in data["options"]
        ],
    }
