"""Puts the rulebook together, in the language that is being spoken."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import rulec
from rulec.common.described import Described, Json, described
from rulec.common.labels import label
from rulec.common.text import in_a_row, one_of, say, term
from rulec.rulebook import document as d
from rulec.rulebook.aid import aid
from rulec.rulebook.cards import reference
from rulec.rulebook.components import components
from rulec.rulebook.counts import Counts, players_text
from rulec.rulebook.examples import Examples
from rulec.rulebook.glossary import glossary
from rulec.rulebook.play import Play, chart_blocks, rule_item
from rulec.rulebook.setting_up import before_play, deck_lists, decks
from rulec.rulebook.steps import in_full, runs, sentence
from rulec.rulebook.terms import heading, sentence_of


def book(ruleset: rulec.Ruleset, variants: Mapping[str, rulec.Ruleset]) -> d.Section:
    """`variants` has the ruleset with each further variant that it can take."""
    game, counts = described(ruleset), Counts(ruleset)
    examples, said = Examples(game), {one["name"]: one["text"] for one in game.data["variants"]}
    lines = [[game.data["about"]], [say("For {players}.", players=players_text(ruleset.players))]]
    applied = [
        d.sentences(say("With the variant “{name}”.", name=label(game, name)), said[name])
        for name in game.data["applied"]
    ]
    building = [decks(game, examples)] if game.data["deck_sections"] else []
    set_up, *play = Play(game, examples).sections()
    set_up.blocks[:0] = before_play(game, counts)
    changes = [_variant(name, said[name], game, described(one)) for name, one in variants.items()]
    rules = [
        components(game, counts),
        *building,
        set_up,
        *play,
        d.Section(say("Examples"), examples.rest()),
        d.Section(say("Options"), list(_options(game))),
        d.Section(say("Variants"), [], changes),
    ]
    cards = d.Section(say("Card reference"), [], list(reference(game, counts)))
    terms = glossary(game, counts, d.Section("", [], [*rules, cards]))
    sections = [*rules, terms, cards, deck_lists(game), aid(game, play)]
    return d.Section(
        game.data["title"],
        [d.Paragraph(line) for line in (*lines, *applied) if any(line)],
        [section for section in sections if section.blocks or section.sections],
    )


def aid_alone(whole: d.Section) -> d.Section:
    page = whole.sections[-1]
    title = say("{game}: player aid", game=whole.title)
    return d.Section(title, [], page.sections, style=page.style)


def _options(game: Described) -> Iterator[d.Block]:
    if items := [_option(game, option) for option in game.data["options"]]:
        yield d.Paragraph([say("Agree on these before you start.")])
        yield d.List("terms", items)


def _option(game: Described, option: Json) -> d.Item:
    usual, type_ = option["default"], option["type"]
    if type_["is"] == "bool":
        choices = say("This is usually on.") if usual else say("This is usually off.")
    elif type_["is"] == "enum":
        members = one_of(label(game, member) for member in option["values"])
        choices = say("It is {members}, and usually {n}.", members=members, n=label(game, usual))
    elif None in (low := type_["low"], high := type_["high"]):
        choices = say("It is usually {n}.", n=usual)
    else:
        choices = say("It is from {low} to {high}, and usually {n}.", low=low, high=high, n=usual)
    return d.entry(label(game, option["name"]), sentence_of(option, "option"), choices)


def _variant(name: str, text: str, plain: Described, changed: Described) -> d.Section:
    """Its sentence, and what it takes out, replaces and adds."""
    blocks: list[d.Block] = [d.Paragraph([text])] if text else []
    dropped = [rule for key, rule in plain.rules.items() if key not in changed.rules]
    if dropped:
        items = [rule_item(plain, rule) for rule in dropped]
        blocks += [d.Paragraph([say("Play without:")]), d.List("rules", items)]
    added = []
    for sort in ("rules", "values", "phases", "actions", "options"):
        old = {one["name"]: one["source"] for one in plain.data[sort]}
        new = (one for one in changed.data[sort] if one["source"] != old.get(one["name"]))
        added += [_part(changed, sort, one) for one in new if not one.get("bookkeeping")]
    if added:
        blocks += [d.Paragraph([say("Play with:")]), d.List("rules", added)]
    if cards := [term(card) for card in changed.cards if card not in plain.cards]:
        blocks.append(d.Paragraph([say("Add these cards: {cards}.", cards=in_a_row(cards))]))
    return d.Section(heading(plain, name), blocks)


def _part(game: Described, sort: str, part: Json) -> d.Item:
    name = label(game, part["name"])
    if sort in ("rules", "options"):
        return rule_item(game, part) if sort == "rules" else _option(game, part)
    if part["name"] in game.charts:
        return d.entry(name, blocks=chart_blocks(game, game.charts[part["name"]]))
    if part["text"]:
        return d.entry(name, part["text"])
    if sort == "values":
        return d.entry(name, sentence(runs(part["words"])))
    return d.entry(name, blocks=in_full(game, part["steps"]))
