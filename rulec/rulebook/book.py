"""Puts the rulebook together."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import rulec
from rulec.common.described import Described, Json, described
from rulec.common.text import prose
from rulec.rulebook import document as d
from rulec.rulebook.cards import Counts, players_text, reference
from rulec.rulebook.components import components, deck_lists, decks, sight_note
from rulec.rulebook.play import Play, chart_blocks, rule_item
from rulec.rulebook.steps import in_full, runs


def book(ruleset: rulec.Ruleset, variants: Mapping[str, rulec.Ruleset]) -> d.Section:
    """`variants` has the ruleset with each further variant that it can take."""
    game, counts = described(ruleset), Counts(ruleset)
    play, said = Play(game), {one["name"]: one["text"] for one in game.data["variants"]}
    lines = [ruleset.about, f"For {players_text(ruleset.players)}."]
    lines += [f"With the variant “{prose(name)}”. {said[name]}" for name in game.data["applied"]]
    changes = [_variant(name, said[name], game, described(one)) for name, one in variants.items()]
    sections = [
        components(game, counts),
        *([decks(game)] if game.data["deck_sections"] else []),
        *play.sections(),
        d.Section("Terms", list(_terms(game, play))),
        d.Section("Options", list(_options(game))),
        d.Section("Variants", [], changes),
        d.Section("Card reference", [], list(reference(game, counts))),
        deck_lists(game),
    ]
    return d.Section(
        ruleset.title,
        [d.Paragraph([line]) for line in lines if line],
        [section for section in sections if section.blocks or section.sections],
    )


def _terms(game: Described, play: Play) -> Iterator[d.Block]:
    values = {name: value for name, value in game.values.items() if value["in_play"]}
    shown = (field for field in game.data["fields"] if field["computed_from"] is not None)
    notes = {field["name"]: sight_note(field) for field in shown}
    items = [
        d.Item([d.Strong(f"{d.title(name)}."), " ", value["text"], notes.get(name, "")])
        for name, value in sorted(values.items())
        if value["text"] and name not in game.charts
    ]
    if items:
        yield d.List("plain", items)
    for name, chart in game.charts.items():
        if name in values and name not in play.told:
            yield from chart_blocks(chart)


def _options(game: Described) -> Iterator[d.Block]:
    if items := list(map(_option, game.data["options"])):
        yield d.Paragraph(["Agree on these before you start."])
        yield d.List("plain", items)


def _option(option: Json) -> d.Item:
    usual, type_ = option["default"], option["type"]
    if type_["is"] == "bool":
        choices = f"Usually {'on' if usual else 'off'}"
    elif type_["is"] == "enum":
        choices = f"One of {', '.join(map(prose, option['values']))}; usually {prose(usual)}"
    elif None in (type_["low"], type_["high"]):
        choices = f"Usually {usual}"
    else:
        choices = f"From {type_['low']} to {type_['high']}; usually {usual}"
    return d.Item([d.Strong(f"{d.title(option['name'])}."), f" {option['text']} {choices}."])


def _variant(name: str, text: str, plain: Described, changed: Described) -> d.Section:
    """Its sentence, and what it takes out, replaces and adds."""
    blocks: list[d.Block] = [d.Paragraph([text])] if text else []
    dropped = [rule_item(rule) for key, rule in plain.rules.items() if key not in changed.rules]
    if dropped:
        blocks += [d.Paragraph(["Play without:"]), d.List("rules", dropped)]
    added = []
    for sort in ("rules", "values", "phases", "actions", "options"):
        old = {one["name"]: one["source"] for one in plain.data[sort]}
        new = (one for one in changed.data[sort] if one["source"] != old.get(one["name"]))
        added += [_part(changed, sort, one) for one in new]
    if added:
        blocks += [d.Paragraph(["Play with:"]), d.List("rules", added)]
    if cards := [card for card in changed.cards if card not in plain.cards]:
        blocks.append(d.Paragraph([f"Add these cards: {', '.join(cards)}."]))
    return d.Section(d.title(name), blocks)


def _part(game: Described, sort: str, part: Json) -> d.Item:
    head = d.Strong(f"{d.title(part['name'])}.")
    if sort in ("rules", "options"):
        return rule_item(part) if sort == "rules" else _option(part)
    if part["name"] in game.charts:
        return d.Item([head], chart_blocks(game.charts[part["name"]]))
    if part["text"]:
        return d.Item([head, " ", part["text"]])
    if sort == "values":
        return d.Item([head, " It is ", *runs(part["words"]), "."])
    return d.Item([head], in_full(part["steps"]))
