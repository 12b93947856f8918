"""Every term of the game in one list, with those that the book uses and nothing explains."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from rulec.common.described import Described, Json
from rulec.common.labels import label, look_of
from rulec.common.text import say
from rulec.rulebook import document as d
from rulec.rulebook.cards import cards_of, parts_of
from rulec.rulebook.components import enum_sentences, state_of
from rulec.rulebook.counts import Counts
from rulec.rulebook.steps import leads, runs, sentence
from rulec.rulebook.terms import is_bookkeeping, lacking, name_of, sight_note


class _Terms:
    """One word may have several meanings, such as a land's terrain and a monster's."""

    def __init__(self) -> None:
        self.meanings: dict[str, list[d.Runs]] = defaultdict(list)
        self.names: dict[str, str] = {}

    def add(self, name: str, *said: d.Runs) -> None:
        self.names.setdefault(name.casefold(), name)
        meanings, meaning = self.meanings[name.casefold()], d.sentences(*said)
        meanings += [meaning] if meaning and meaning not in meanings else []

    def has(self, name: str) -> bool:
        word = name.casefold()
        return any(form in self.names for form in (word, word + "s", word.removesuffix("s")))

    def items(self) -> Iterator[d.Item]:
        for key, meanings in sorted(self.meanings.items()):
            if len(meanings) > 1:
                yield d.entry(self.names[key], blocks=d.listed("plain", map(d.Item, meanings)))
            elif meanings:
                yield d.entry(self.names[key], *meanings)


def glossary(game: Described, counts: Counts, book: d.Section) -> d.Section:
    """`book` has all that is written so far."""
    terms = _Terms()
    _add_things(game, counts, terms)
    values = [v for v in game.values.values() if v["in_play"] and not is_bookkeeping(game, v)]
    text, played = "\n".join(map(d.plain, book.lines())), _values_played_with(game)
    shown = {one["name"]: one for one in game.data["fields"] if one["computed_from"] is not None}
    for value in values:
        if value["name"] in game.charts:
            terms.add(label(game, value["name"]))
        elif value["text"] and _is_worth_telling(game, value, played, text):
            note = sight_note(shown[value["name"]]) if value["name"] in shown else ""
            terms.add(label(game, value["name"]), [value["text"]], note)
    holes = list(_add_what_is_mentioned(game, values, terms, text))
    blocks = d.listed("terms", terms.items()) + ([d.Paragraph(holes)] if holes else [])
    return d.Section(say("Glossary"), blocks, style="glossary")


def _values_played_with(game: Described) -> set[str]:
    """Those that are shown, or that phases and actions come to read."""
    found = {one["name"] for one in game.data["fields"] if one["computed_from"] is not None}
    waiting = [*game.data["phases"], *game.data["actions"]]
    for part in waiting:
        names = {lead["name"] for lead in leads(part) if lead["type"] == "value"} - found
        found |= names
        waiting += [game.values[name] for name in names]
    return found


def _is_worth_telling(game: Described, value: Json, played: set[str], text: str) -> bool:
    """A rule's sentence speaks for the tools of the standard library that it uses."""
    is_tool = value["source"]["file"].startswith("standard/") and value["name"] not in played
    return not is_tool or _mentions(text, label(game, value["name"]))


def _add_things(game: Described, counts: Counts, terms: _Terms) -> None:
    for name, meaning in enum_sentences(game):
        terms.add(label(game, name), meaning)
    for part in state_of(game, game.table) + state_of(game, game.player):
        terms.add(name_of(game, part), part["text"])
    for kind in game.data["kinds"]:
        if cards_of(game, kind["name"], counts):
            name = label(game, kind["name"])
            terms.add(name, kind["text"])
            for part in parts_of(game, kind["name"], counts):
                said = say("On {kind} cards: {meaning}", kind=name, meaning=part["text"])
                if kind["name"].endswith("Card"):
                    # Translators: the kind's name ends in "card".
                    said = say("On {kind}s: {meaning}", kind=name, meaning=part["text"])
                terms.add(name_of(game, part), part["text"] and said)


def _add_what_is_mentioned(
    game: Described, values: list[Json], terms: _Terms, text: str
) -> Iterator[d.Unexplained]:
    """A value with no sentence is told by its formula, where that is the whole truth."""
    text = "\n".join([text, *map(d.plain, d.lines_in(d.listed("terms", terms.items())))])
    spelt_out = [one for one in (*game.data["phases"], *game.data["actions"]) if not one["text"]]
    in_steps = {lead.get("name") for lead in leads(*spelt_out)}
    rules = game.rules.values()
    changed = {one["subject"] for rule in rules for one in rule["clauses"]}
    waiting = [value for value in values if not terms.has(label(game, value["name"]))]
    while found := [value for value in waiting if _mentions(text, label(game, value["name"]))]:
        waiting = [value for value in waiting if value not in found]
        for value in found:
            is_plain = value["name"] in in_steps or not value["parameters"]
            formula = runs(value["words"])
            if is_plain and value["name"] not in changed and isinstance(formula[0], str):
                terms.add(label(game, value["name"]), sentence(formula))
                text += "\n" + d.plain(formula)
                in_steps |= {lead.get("name") for lead in leads(value)}
            elif value["name"] in in_steps or _is_noun(value):
                yield lacking(value, "value")
    for part in (*game.data["piles"], *game.data["fields"]):
        name, is_value = name_of(game, part), part.get("computed_from") is not None
        is_unlisted = not (part["bookkeeping"] or is_value or terms.has(name))
        if is_unlisted and "hidden" in look_of(game, part) and _mentions(text, name):
            yield lacking(part, "pile" if "holds" in part else "field")


def _is_noun(value: Json) -> bool:
    """A sentence may well say "pays for" or "locale of" without meaning the value of that name."""
    is_phrase = value["name"].endswith(("_of", "_for", "_on", "_in", "_to", "_at", "_up", "_down"))
    return value["type"]["is"] != "bool" and not is_phrase


def _mentions(text: str, name: str) -> bool:
    """Only some scripts put spaces between words."""
    return bool(re.search(rf"(?<![a-z]){re.escape(name)}s?(?![a-z])", text, re.IGNORECASE))
