"""What is in the box, what is on a card, and what lies on the table and before each player."""

from __future__ import annotations

from collections.abc import Iterator

from rulec.common.described import Described, Holder, Json, by_name, innermost
from rulec.common.labels import label, look, look_of
from rulec.common.text import all_of, in_a_row, one_of, say, say_as, term
from rulec.rulebook import document as d
from rulec.rulebook.cards import cards_of, parts_of, sample
from rulec.rulebook.counts import Counts
from rulec.rulebook.steps import leads, runs
from rulec.rulebook.terms import (
    is_component,
    kind_title,
    name_of,
    sentence_of,
    sight_note,
    tagged,
)

# More would be a list to look things up in, which the card reference is.
_MOST_MEMBERS = 12


def components(game: Described, counts: Counts) -> d.Section:
    section = d.Section(say("Components"), d.listed("plain", _box(game, counts)))
    sorts = (d.entry(label(game, name), said) for name, said in enum_sentences(game))
    section.blocks += d.listed("terms", sorts)
    for kind in game.data["kinds"]:
        name = kind["name"]
        if cards_of(game, name, counts):
            parts = (_part(game, part) for part in parts_of(game, name, counts))
            blocks = [d.Paragraph(sentence_of(kind, "kind of card")), *d.listed("terms", parts)]
            pictured = d.Pictured(blocks, sample(game, name, counts))
            section.sections.append(d.Section(kind_title(game, name), [pictured]))
    for title, holder in ((say("On the table"), game.table), (say("Each player has"), game.player)):
        if items := [_part(game, part) for part in state_of(game, holder)]:
            section.sections.append(d.Section(title, d.listed("terms", items)))
    return section


def enum_sentences(game: Described) -> Iterator[tuple[str, d.Runs]]:
    """Each enum that has a sentence, with that and its members."""
    for enum in (enum for enum in game.data["enums"] if enum["text"]):
        members = d.joined(([tagged(game, m, label(game, m))] for m in enum["members"]), all_of)
        listing = d.fill(say_as("a list that stands alone", "{members}."), members=members)
        yield enum["name"], d.sentences(listing, [enum["text"]])


def state_of(game: Described, holder: Holder) -> list[Json]:
    parts = (*holder.piles.values(), *holder.fields.values())
    return list({p.get("group") or p["name"]: p for p in parts if is_component(game, p)}.values())


def _box(game: Described, counts: Counts) -> Iterator[d.Item]:
    unboxed = counts.tokens | counts.backs | counts.paired | counts.left_out
    for kind in game.kinds:
        names = [n for n, card in game.cards.items() if card["kind"] == kind and n not in unboxed]
        dealt = [name for name in names if name in counts.dealt]
        amount = counts.of(dealt) if dealt else say("{n} to build decks from", n=len(names))
        link, icon = d.Link(kind_title(game, kind), f"kind {kind}"), look(game, kind).get("icon")
        if names:
            name: d.Runs = [d.Tag("", icon, None), link] if icon else [link]
            yield d.Item(d.fill(say("{name}: {value}"), name=name, value=amount))
    if tokens := [term(name) for name in game.cards if name in counts.tokens]:
        yield d.Item([say("Tokens, as many as are needed: {cards}", cards=in_a_row(tokens))])
    rolled = leads(*game.data["phases"], *game.data["actions"], *game.data["rules"])
    dice = {d.plain(runs(lead["faces"])) for lead in rolled if is_die(lead)}
    yield from (d.Item([say("Dice whose faces are {faces}", faces=one)]) for one in sorted(dice))


def is_die(lead: Json) -> bool:
    return lead["type"] == "die" and all(isinstance(run, str) for run in lead["faces"])


def _part(game: Described, part: Json) -> d.Item:
    is_pile = "holds" in part
    notes = _pile_notes(game, part) if is_pile else _field_notes(game, part)
    icon = None if part.get("group") else look_of(game, part).get("icon")
    said = sentence_of(part, "pile" if is_pile else "field")
    return d.entry(name_of(game, part), said, *notes, icon=icon)


def _pile_notes(game: Described, pile: Json) -> Iterator[d.Runs]:
    if pile["grid"] and pile["grid"]["size"]:
        wide, high = pile["grid"]["size"]
        yield say("It is a grid, {wide} wide and {high} high.", wide=wide, high=high)
    elif pile["grid"]:
        yield say("It is a grid that grows as cards are laid.")
    yield _for_each(game, pile["index"])
    match pile["seen_by"]:
        case "nobody":
            yield say("The pile lies face down.")
        case "owner":
            yield say("Only its owner may look through the pile.")
        case "others":
            yield say("Everybody but its owner may look through the pile.")
    match pile["face_down_seen_by"]:
        case "all":
            yield say("Anybody may look at its face-down cards.")
        case "nobody":
            yield say("Nobody may look at its face-down cards.")
        case "owner":
            yield say("Only its owner may look at its face-down cards.")
        case "others":
            yield say("Everybody but its owner may look at its face-down cards.")
    if pile["forgets"]:
        yield say("A card that leaves it for another sort of pile is as new.")


def _field_notes(game: Described, field: Json) -> Iterator[d.Runs]:
    enum = field["group"] or innermost(field["type"]).get("enum")
    members = [[tagged(game, one, label(game, one))] for one in game.enums.get(enum or "", ())]
    enums = by_name(game.data["enums"])
    if field["group"] and not (field["text"] and enums[field["group"]]["text"]):
        yield d.fill(say("They are {members}."), members=d.joined(members, all_of))
    elif 1 < len(members) <= _MOST_MEMBERS and not field["text"]:
        yield d.fill(say("It is {members}."), members=d.joined(members, one_of))
    yield "" if field["text"] else _for_each(game, field["index"])
    yield sight_note(field)


def _for_each(game: Described, index: str | None) -> str:
    if index is None:
        return ""
    members = game.enums[index]
    if any(one["numbered"] for one in game.data["enums"] if one["name"] == index):
        return say("They are numbered {low} to {high}.", low=members[0], high=members[-1])
    return say(
        "There is one for each of {members}.", members=all_of(label(game, m) for m in members)
    )
