"""What a page shows of the ruleset itself: its sentences, and the settings of a new game."""

from __future__ import annotations

import rulec
from rulec.api.ruleset import model_of
from rulec.bots import default_bot
from rulec.web.looks import Json
from rulec.web.table import Table
from rulec_dsl import model as m
from rulec_dsl.words import spaced

_BUILT_IN_BOTS = ("random", "greedy", "mcts")


def sentence(model: m.Model, name: str) -> str:
    """Of the rule, phase, action or card that has this name."""
    rule = model.rules.get(name)
    if rule is not None:
        return "" if rule.parameters else rule.sentence
    found = model.phases.get(name) or model.actions.get(name)
    return found.sentence if found else ""


def rules(ruleset: rulec.Ruleset) -> Json:
    model = model_of(ruleset)
    sections = {
        "Order of play": {name: one.sentence for name, one in model.phases.items()},
        "Moves": {name: one.sentence for name, one in model.actions.items()},
        "Rules": {name: one.sentence for name, one in model.rules.items() if one.origin == "game"},
        "Variants in play": {name: model.variants[name] for name in model.applied},
    }
    return {
        "title": model.title,
        "about": model.about,
        "sections": [
            {"title": title, "lines": lines}
            for title, sentences in sections.items()
            if (lines := [[spaced(name), text] for name, text in sentences.items() if text])
        ],
    }


def decks(table: Table) -> list[str]:
    """A page may name these only, and no other file of the host's."""
    given = table.record.command.get("decks", []) if model_of(table.latest).deck_sections else []
    return list(dict.fromkeys([*table.latest.decks, *given]))


def settings(table: Table) -> Json:
    """The choices for a new game, set as they are in this one."""
    ruleset, save = table.latest, table.played.save
    model = model_of(ruleset)
    values = ruleset.options | save["options"]
    return {
        "players": list(ruleset.players),
        "bots": list(dict.fromkeys([default_bot(ruleset), *ruleset.strategies, *_BUILT_IN_BOTS])),
        "decks": decks(table),
        "decksInPlay": [deck["name"] for deck in save["decks"] or ()],
        "variants": [
            {"name": name, "text": text, "on": name in save["variants"]}
            for name, text in model.variants.items()
        ],
        "options": [
            {"name": name, "text": option.sentence, "value": values[name], **_range(model, option)}
            for name, option in model.options.items()
        ],
    }


def _range(model: m.Model, option: m.Option) -> Json:
    match option.type:
        case m.EnumType(name=name):
            return {"members": list(model.enums[name].members)}
        case m.IntType(low=low, high=high):
            return {"low": low, "high": high}
    return {}
