"""What is in the box, on the table and in front of each player; and how decks are built."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from rulec.rulebook import document as d
from rulec.rulebook.cards import Counts, kind_title, tagged
from rulec.rulebook.phrases import Phrases
from rulec.rulebook.play import is_for_decks, rule_item
from rulec_dsl import model as m
from rulec_dsl.model.walking import walk

_SEEN = {
    "all": "Face up",
    "nobody": "Face down",
    "owner": "Seen only by their owner",
    "others": "Seen by all but their owner",
}
_AUDIENCES = {
    "all": "all",
    "nobody": "nobody",
    "owner": "their owner",
    "others": "all but their owner",
}


def components(model: m.Model, counts: Counts) -> d.Section:
    section = d.Section("Components")
    kinds = []
    for kind in model.kinds:
        faces = (face for face in model.faces.values() if face.kind == kind)
        names = [face.name for face in faces if face.name not in counts.tokens | counts.backs]
        names = [name for name in names if name not in counts.left_out]
        dealt = [name for name in names if name in counts.dealt]
        amount = counts.of(dealt) if dealt else f"{len(names)} to build decks from"
        look = model.looks.get(kind)
        icon = [f"{look.icon} "] if look and look.icon else []
        if names:
            kinds.append(d.Item([*icon, d.Link(kind_title(kind), f"kind {kind}"), f": {amount}"]))
    section.blocks += [d.List("plain", kinds)] if kinds else []
    for title, fields in (("On the table", model.table), ("Each player has", model.player)):
        if items := list(_state(model, fields)):
            section.sections.append(d.Section(title, [d.List("plain", items)]))
    if tokens := [name for name in model.faces if name in counts.tokens]:
        lead = "These are made during the game, as many as are needed: "
        section.sections.append(d.Section("Tokens", [d.Paragraph([lead, ", ".join(tokens), "."])]))
    return section


def _state(model: m.Model, fields: Mapping[str, m.Field]) -> Iterator[d.Item]:
    for seen_by, words in _SEEN.items():
        piles = [
            [tagged(model, field.name, d.spaced(field.name)), *_shape(model, field)]
            for field in fields.values()
            if isinstance(field.type, m.PileType) and field.seen_by == seen_by
            if not (field.face_down and seen_by == "all")
        ]
        if piles:
            head = f"Piles {words[0].lower()}{words[1:]}:"
            yield d.Item([d.Strong(head), " ", *d.joined(piles), "."])
    for field in fields.values():
        notes = (
            [f"A pile whose face-down cards are seen by {_AUDIENCES[field.face_down]}."]
            if field.face_down
            else []
        )
        notes += ["A card that leaves it for another sort of pile is as new."] * field.forgets
        if notes:
            shape = _shape(model, field) if field.face_down and field.seen_by == "all" else []
            head = f"{d.title(field.name)}{''.join(shape)}:"
            yield d.Item([d.Strong(head), " ", " ".join(notes)])
    used = _fields_read(model)
    counters = [
        _counter(model, field)
        for field in fields.values()
        if not isinstance(field.type, m.PileType) and field.name in used
    ]
    if counters:
        yield d.Item([d.Strong("To keep track of:"), " ", *d.joined(counters), "."])


def _shape(model: m.Model, pile: m.Field) -> list[str]:
    if pile.grid and pile.grid.size:
        return [" (a grid {} wide and {} high)".format(*pile.grid.size)]
    if pile.grid:
        return [" (a grid that grows as cards are laid)"]
    return [f" (one {_for_each(model, pile.index)})"] if pile.index else []


def _for_each(model: m.Model, index: str) -> str:
    return f"for each {d.spaced(index) if model.enums[index].first is None else f'of {index}'}"


def _fields_read(model: m.Model) -> set[str]:
    """A field that only an invariant reads is no part of the game as it is played."""
    parts = (model.values, model.phases, model.actions, model.rules, model.table, model.player)
    nodes = list(walk(*(one for part in parts for one in part.values())))
    reads = Counter(node.name for node in nodes if isinstance(node, m.FieldRead))
    checked = {node.name for node in walk(model.invariants) if isinstance(node, m.FieldRead)}
    writes = Counter(
        node.place.name
        for node in nodes
        if isinstance(node, m.Assign) and isinstance(node.place, m.FieldRead)
    )
    return {name for name in reads if reads[name] > writes[name] or name not in checked}


def _counter(model: m.Model, field: m.Field) -> d.Runs:
    names = model.enums[field.name].members if field.spread else (field.name,)
    runs = d.joined([tagged(model, name, d.spaced(name))] for name in names)
    if field.index and not field.spread:
        runs.append(f" {_for_each(model, field.index)}")
    if field.default and isinstance(field.type, m.IntType):
        runs.append(f" ({Phrases(model).constant(field.default, field.type)} at the start)")
    return runs


def decks(model: m.Model) -> d.Section:
    parts = d.joined(([d.spaced(section.name)] for section in model.deck_sections), " and ")
    lead: list[d.Run] = ["Each player brings a deck."]
    if len(model.deck_sections) > 1:
        lead += [" Its parts are ", *parts, "."]
    rules = [rule_item(rule) for rule in model.rules.values() if is_for_decks(rule)]
    section = d.Section("Building a deck", [d.Paragraph(lead)])
    section.blocks += [d.List("rules", rules)] if rules else []
    return section


def deck_lists(model: m.Model) -> d.Section:
    section = d.Section("Ready-made decks")
    for deck in model.deck_lists:
        items = []
        for part in model.deck_sections:
            entries = [entry for entry in deck.entries if entry.section == part.name]
            cards = ", ".join(f"{entry.count}\u00a0×\u00a0{entry.face}" for entry in entries)
            head = f"{d.title(part.name)} ({sum(entry.count for entry in entries)}):"
            items += [d.Item([d.Strong(head), f" {cards}."])] if entries else []
        section.sections.append(d.Section(d.title(deck.name), [d.List("plain", items)]))
    return section
