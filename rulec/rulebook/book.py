"""Puts the rulebook together."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import rulec
from rulec.api.ruleset import model_of
from rulec.rulebook import document as d
from rulec.rulebook.cards import Counts, players_text, reference
from rulec.rulebook.components import components, deck_lists, decks
from rulec.rulebook.play import Play, chart_blocks, rule_item
from rulec.rulebook.steps import StepWriter, numbered
from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.walking import walk


def book(ruleset: rulec.Ruleset, variants: Mapping[str, rulec.Ruleset]) -> d.Section:
    """`variants` has the ruleset with each further variant that it can take."""
    model, counts = model_of(ruleset), Counts(ruleset)
    steps = StepWriter(model)
    play = Play(model, steps)
    lines = [model.about, f"For {players_text(model.players)}."]
    lines += [
        f"With the variant “{d.spaced(name)}”. {model.variants[name]}" for name in model.applied
    ]
    sections = [
        components(model, counts),
        *([decks(model)] if model.deck_sections else []),
        *play.sections(),
        d.Section("Terms", list(_terms(model, play, steps))),
        d.Section("Options", list(_options(model, steps))),
        d.Section(
            "Variants", [], [_variant(name, model, model_of(one)) for name, one in variants.items()]
        ),
        d.Section("Card reference", [], list(reference(model, counts))),
        deck_lists(model),
    ]
    return d.Section(
        model.title,
        [d.Paragraph([line]) for line in lines if line],
        [section for section in sections if section.blocks or section.sections],
    )


def _terms(model: m.Model, play: Play, steps: StepWriter) -> Iterator[d.Block]:
    values = _values_in_play(model)
    charts = [value for value in values.values() if isinstance(value.base, m.Chart)]
    items = [
        d.Item([d.Strong(f"{d.title(name)}."), " ", value.sentence])
        for name, value in sorted(values.items())
        if value.sentence and value not in charts
    ]
    if items:
        yield d.List("plain", items)
    for chart in charts:
        if chart.name not in play.told:
            yield from chart_blocks(chart, steps)


def _values_in_play(model: m.Model) -> dict[str, m.Value]:
    """Not those that only bots and tests read."""
    found = {name: value for name, value in model.values.items() if value.shown}
    parts = (model.phases, model.actions, model.rules, model.table, model.player, found)
    waiting: list[object] = [one for part in parts for one in part.values()]
    while waiting:
        for node in walk(waiting.pop()):
            if isinstance(node, m.ValueCall) and node.name not in found:
                found[node.name] = model.values[node.name]
                waiting.append(found[node.name])
    return found


def _options(model: m.Model, steps: StepWriter) -> Iterator[d.Block]:
    items = [_option(model, option, steps) for option in model.options.values()]
    if items:
        yield d.Paragraph(["Agree on these before you start."])
        yield d.List("plain", items)


def _option(model: m.Model, option: m.Option, steps: StepWriter) -> d.Item:
    usual, type = steps.words.constant(option.default, option.type), option.type
    if isinstance(type, m.EnumType):
        choices = f"One of {', '.join(map(d.spaced, model.enums[type.name].members))}; usually"
    elif isinstance(type, m.IntType) and type.low is not None and type.high is not None:
        choices = f"From {type.low} to {type.high}; usually"
    else:
        choices, usual = "Usually", {"yes": "on", "no": "off"}.get(usual, usual)
    return d.Item([d.Strong(f"{d.title(option.name)}."), f" {option.sentence} {choices} {usual}."])


def _variant(name: str, plain: m.Model, changed: m.Model) -> d.Section:
    """Its sentence, and what it takes out, replaces and adds."""
    steps, blocks = StepWriter(changed), list[d.Block]()
    if plain.variants[name]:
        blocks.append(d.Paragraph([plain.variants[name]]))
    dropped = [rule_item(rule) for key, rule in plain.rules.items() if key not in changed.rules]
    if dropped:
        blocks += [d.Paragraph(["Play without:"]), d.List("rules", dropped)]
    added = [
        rule_item(rule)
        for key, rule in changed.rules.items()
        if _place(rule.span) != (key in plain.rules and _place(plain.rules[key].span))
    ]
    old = {_place(one.span) for one in _parts(plain)}
    for part in _parts(changed):
        if _place(part.span) not in old:
            added += _part(changed, part, steps)
    if added:
        blocks += [d.Paragraph(["Play with:"]), d.List("rules", added)]
    if cards := [face for face in changed.faces if face not in plain.faces]:
        blocks.append(d.Paragraph([f"Add these cards: {', '.join(cards)}."]))
    return d.Section(d.title(name), blocks)


def _place(span: Span) -> tuple[str, int]:
    return span.source.name, span.line


def _parts(model: m.Model) -> list[m.Value | m.Phase | m.Action | m.Option]:
    parts = (model.values, model.phases, model.actions, model.options)
    return [one for part in parts for one in part.values()]


def _part(
    model: m.Model, part: m.Value | m.Phase | m.Action | m.Option, steps: StepWriter
) -> list[d.Item]:
    head = d.Strong(f"{d.title(part.name)}.")
    if isinstance(part, m.Option):
        return [_option(model, part, steps)]
    if isinstance(part, m.Value) and isinstance(part.base, m.Chart):
        return [d.Item([head], chart_blocks(part, steps))]
    if part.sentence:
        return [d.Item([head, " ", part.sentence])]
    if isinstance(part, m.Value):
        return [d.Item([head, " It is ", steps.words.of(part.base), "."])]
    told = steps.of_action(part) if isinstance(part, m.Action) else steps.of_phase(part)
    return [d.Item([head], numbered(told))]
