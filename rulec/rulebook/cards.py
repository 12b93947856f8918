"""How to read each kind of card, and the card reference."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rulec.common.conditions import text_now
from rulec.common.described import Described, Json, innermost
from rulec.common.faces import Faces
from rulec.common.labels import label, look_of
from rulec.common.text import capital, say, say_as, term
from rulec.rulebook import document as d
from rulec.rulebook.counts import Counts
from rulec.rulebook.terms import is_component, kind_title, lacking, name_of, tagged


def cards_of(game: Described, kind: str, counts: Counts) -> list[Json]:
    cards = game.cards.values()
    return [card for card in cards if card["kind"] == kind and card["name"] not in counts.left_out]


def parts_of(game: Described, kind: str, counts: Counts) -> list[Json]:
    """What is printed on such cards, and then what play puts on them."""
    holder, printed = game.kinds[kind], _columns(game, kind, cards_of(game, kind, counts))
    later = (field for field in holder.fields.values() if field["changes"])
    parts = [field for field, _ in printed]
    parts += [part for part in (*later, *holder.piles.values()) if is_component(game, part)]
    return list({part.get("group") or part["name"]: part for part in parts}.values())


def sample(game: Described, kind: str, counts: Counts) -> list[Json]:
    """The face that shows the most of what such cards can have."""
    faces = list(map(Faces(game).face, cards_of(game, kind, counts)))

    def fullness(face: Json) -> int:
        return bool(face["text"]) + len({f["name"] for f in face["facts"] if not f.get("blank")})

    return [max(faces, key=fullness)] if faces else []


def reference(game: Described, counts: Counts) -> Iterator[d.Section]:
    for kind in game.kinds:
        if not (cards := cards_of(game, kind, counts)):
            continue
        names: list[d.Runs] = [[d.Strong(term(card["name"]))] for card in cards]
        columns = [(say_as("card", "Name"), names)]
        copies = [counts.of_row(card["name"]) for card in cards]
        if set(copies) - {"1", ""}:
            columns.append((say("Copies"), [[text] for text in copies]))
        for field, cells in _columns(game, kind, cards):
            is_cost = field["group"] and "cost" in field["uses"]
            columns.append((say("Cost") if is_cost else capital(name_of(game, field)), cells))
        if any(texts := [_text(game, card) for card in cards]):
            columns.append((say_as("card", "Text"), texts))
        rows = list(zip(*(cells for _, cells in columns), strict=True))
        table = d.BookTable([head for head, _ in columns], rows)
        yield d.Section(kind_title(game, kind), [table], key=f"kind {kind}")


def _columns(game: Described, kind: str, cards: list[Json]) -> list[tuple[Json, list[d.Runs]]]:
    """A field that only play fills in is printed on no card."""
    fields = {one["group"] or one["name"]: one for one in game.kinds[kind].fields.values()}
    columns = [
        (field, [_cell(game, field, card["fields"]) for card in cards])
        for field in fields.values()
        if not field["bookkeeping"] and (field["text"] or "hidden" not in look_of(game, field))
    ]
    return [one for one in columns if any(cell not in ([], ["0"]) for cell in one[1])]


def _text(game: Described, card: Json) -> d.Runs:
    uses = game.data["card_rules"].get(card["name"], ())
    text, silent = text_now(game, card), [game.rules[u["name"]] for u in uses if not u["text"]]
    # A table's own text may word what has no sentence.
    is_written = card["text"] != " ".join(use["text"] for use in uses if use["text"])
    holes = [] if is_written else [lacking(rule, rule["origin"]) for rule in silent]
    return [*[text] * bool(text), *holes]


def _cell(game: Described, field: Json, printed: Json) -> d.Runs:
    """The fields of a group share one cell, as a counter's entries do."""
    value, type_ = printed.get(field["name"]), innermost(field["type"])["is"]
    if field["group"]:
        value = {member: printed[member] for member in game.enums[field["group"]]}
    if isinstance(value, dict):
        return d.joined(
            [tagged(game, member, _entry(game, type_, member, entry))]
            for member, entry in value.items()
            if entry
        )
    if value == 0 == field["default"]:
        return []
    items = value if isinstance(value, list) else [value]
    return d.joined(
        [tagged(game, item, label(game, item)) if type_ == "enum" else _words(game, type_, item)]
        for item in items
        if item is not None and item is not False and item != "" and type_ != "player"
    )


def _entry(game: Described, type_: str, member: str, entry: Any) -> str:
    name = label(game, member)
    if entry is True:
        return name
    if type_ == "int":
        return say("{name} ×{n}", name=name, n=entry)
    return say("{name}: {value}", name=name, value=_words(game, type_, entry))


def _words(game: Described, type_: str, value: Any) -> str:
    if value is True:
        return say("yes")
    if type_ == "enum":
        return label(game, value)
    return term(value) if isinstance(value, str) else str(value)
