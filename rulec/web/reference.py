"""What a page shows of the ruleset itself: its sentences, and the settings of a new game."""

from __future__ import annotations

from rulec.common.described import Described, Json, described
from rulec.common.labels import bot_label, label
from rulec.common.text import say, spoken, term
from rulec.web.table import Table


def rules(game: Described) -> Json:
    data = game.data
    sections = {
        say("Order of play"): data["phases"],
        say("Moves"): data["actions"],
        say("Rules"): game.game_rules(),
        say("Variants in play"): [v for v in data["variants"] if v["name"] in data["applied"]],
    }
    return {
        "title": term(data["title"]),
        "about": term(data["about"]),
        "gives_points": data["gives_points"],
        "sections": [
            {"title": title, "lines": lines}
            for title, parts in sections.items()
            if (lines := [[label(game, p["name"]), term(p["text"])] for p in parts if p["text"]])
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
    options = save["options"]
    chosen = {name: options[name] for name in save.get("chosen", options) if name in options}

    def caption(setting: Json) -> Json:
        game = described(ruleset)
        members = (one for one in setting.get("values") or () if isinstance(one, str))
        return {
            "label": label(game, setting["name"]),
            "text": term(setting["text"]),
            "labels": {member: label(game, member) for member in members},
        }

    rules = described(ruleset)
    bots, example = table.bots(), table.game.example and table.game.example.title
    # Only worked examples are translated. The designer's tests are left to the game's own language.
    is_own = spoken().code.partition("-")[0] == ruleset.language.partition("-")[0]
    worked = {one["title"] for one in data["worked_examples"]}
    examples = [one for one in ruleset.examples if is_own or one == example or term(one) in worked]
    return {
        "players": data["players"],
        "bots": bots,
        "botLabels": {spec: bot_label(rules, spec) for spec in bots},
        "deckLabels": {name: label(rules, name) for name in ruleset.decks},
        "exampleLabels": {title: term(title) for title in examples if term(title) != title},
        "decks": decks(table),
        "decksInPlay": [deck["name"] for deck in save["decks"] or ()],
        "variants": [
            one | caption(one) | {"on": one["name"] in save["variants"]} for one in data["variants"]
        ],
        "options": [
            option | caption(option) | {"value": chosen.get(option["name"], option["default"])}
            for option in data["options"]
        ],
        "examples": examples,
        "example": example,
    }
