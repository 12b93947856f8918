"""What is in the box, on the table and in front of each player; and how decks are built."""

from __future__ import annotations

from collections.abc import Iterator

from rulec.common.described import Described, Holder, Json
from rulec.common.text import prose
from rulec.rulebook import document as d
from rulec.rulebook.cards import Counts, kind_title, tagged
from rulec.rulebook.play import is_for_decks, rule_item

_SEEN = {
    "all": "face up",
    "nobody": "face down",
    "owner": "seen only by their owner",
    "others": "seen by all but their owner",
}
_AUDIENCES = {
    "all": "all",
    "nobody": "nobody",
    "owner": "their owner",
    "others": "all but their owner",
}
_TRACKED = {
    "all": "To keep track of:",
    "owner": "To keep secret from the others:",
    "others": "Known to all but their owner:",
    "nobody": "Known to nobody:",
}


def components(game: Described, counts: Counts) -> d.Section:
    section = d.Section("Components")
    kinds, unboxed = [], counts.tokens | counts.backs | counts.left_out
    for kind in game.kinds:
        names = [n for n, card in game.cards.items() if card["kind"] == kind and n not in unboxed]
        dealt = [name for name in names if name in counts.dealt]
        amount = counts.of(dealt) if dealt else f"{len(names)} to build decks from"
        icon = game.data["looks"].get(kind, {}).get("icon")
        if names:
            link = d.Link(kind_title(kind), f"kind {kind}")
            kinds.append(d.Item([*([f"{icon} "] if icon else []), link, f": {amount}"]))
    section.blocks += [d.List("plain", kinds)] if kinds else []
    for title, holder in (("On the table", game.table), ("Each player has", game.player)):
        if items := list(_state(game, holder)):
            section.sections.append(d.Section(title, [d.List("plain", items)]))
    if secrets := list(_secrets_on_cards(game)):
        section.sections.append(d.Section("Secrets on cards", [d.List("plain", secrets)]))
    if tokens := [name for name in game.cards if name in counts.tokens]:
        lead = "These are made during the game, as many as are needed: "
        section.sections.append(d.Section("Tokens", [d.Paragraph([lead, ", ".join(tokens), "."])]))
    return section


def _state(game: Described, holder: Holder) -> Iterator[d.Item]:
    for seen_by, words in _SEEN.items():
        piles = [
            [tagged(game, name, prose(name)), *_shape(game, pile)]
            for name, pile in holder.piles.items()
            if pile["seen_by"] == seen_by and not (pile["face_down_seen_by"] and seen_by == "all")
        ]
        if piles:
            yield d.Item([d.Strong(f"Piles {words}:"), " ", *d.joined(piles), "."])
    for name, pile in holder.piles.items():
        who = _AUDIENCES.get(pile["face_down_seen_by"])
        notes = [f"A pile whose face-down cards are seen by {who}."] if who else []
        notes += ["A card that leaves it for another sort of pile is as new."] * pile["forgets"]
        if notes:
            shape = _shape(game, pile) if who and pile["seen_by"] == "all" else []
            yield d.Item([d.Strong(f"{d.title(name)}{''.join(shape)}:"), " ", " ".join(notes)])
    tracked = [field for field in holder.fields.values() if "tracked" in field["uses"]]
    for seen_by, head in _TRACKED.items():
        if counters := [_counter(game, field) for field in tracked if field["seen_by"] == seen_by]:
            yield d.Item([d.Strong(head), " ", *d.joined(counters), "."])


def sight_note(field: Json) -> str:
    who = {"owner": "Only its owner", "others": "Everybody but its owner", "nobody": "Nobody"}
    return f" {who[field['seen_by']]} sees it." if field["seen_by"] != "all" else ""


def _secrets_on_cards(game: Described) -> Iterator[d.Item]:
    for kind, holder in game.kinds.items():
        for name, field in holder.fields.items():
            if field["seen_by"] != "all" and field["computed_from"] is None:
                yield d.Item([d.Strong(f"{kind_title(kind)}: {prose(name)}."), sight_note(field)])


def _shape(game: Described, pile: Json) -> list[str]:
    if pile["grid"] and pile["grid"]["size"]:
        return [" (a grid {} wide and {} high)".format(*pile["grid"]["size"])]
    if pile["grid"]:
        return [" (a grid that grows as cards are laid)"]
    return [f" (one {_for_each(game, pile['index'])})"] if pile["index"] else []


def _for_each(game: Described, index: str) -> str:
    is_numbered = any(one["numbered"] for one in game.data["enums"] if one["name"] == index)
    return f"for each {f'of {index}' if is_numbered else prose(index)}"


def _counter(game: Described, field: Json) -> d.Runs:
    runs = [tagged(game, field["name"], prose(field["name"]))]
    if field["index"]:
        runs.append(f" {_for_each(game, field['index'])}")
    if field["default"] and field["type"]["is"] == "int":
        runs.append(f" ({field['default']} at the start)")
    return runs


def decks(game: Described) -> d.Section:
    parts = [[prose(section["name"])] for section in game.data["deck_sections"]]
    lead: list[d.Run] = ["Each player brings a deck."]
    if len(parts) > 1:
        lead += [" Its parts are ", *d.joined(parts, " and "), "."]
    rules = [rule_item(rule) for rule in game.rules.values() if is_for_decks(rule)]
    section = d.Section("Building a deck", [d.Paragraph(lead)])
    section.blocks += [d.List("rules", rules)] if rules else []
    return section


def deck_lists(game: Described) -> d.Section:
    section = d.Section("Ready-made decks")
    for deck in game.data["decks"]:
        items = []
        for part in (one["name"] for one in game.data["deck_sections"]):
            entries = [entry for entry in deck["cards"] if entry["section"] == part]
            cards = ", ".join("{copies}\u00a0×\u00a0{name}".format(**entry) for entry in entries)
            head = f"{d.title(part)} ({sum(entry['copies'] for entry in entries)}):"
            items += [d.Item([d.Strong(head), f" {cards}."])] if entries else []
        section.sections.append(d.Section(d.title(deck["name"]), [d.List("plain", items)]))
    return section
