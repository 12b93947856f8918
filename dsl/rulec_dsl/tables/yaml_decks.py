"""Finding the sections and cards of a deck list in a YAML file."""

from __future__ import annotations

from attrs import evolve

from rulec_dsl.tables.cells import Page, quoted
from rulec_dsl.tables.columns import loose
from rulec_dsl.tables.deck_lines import DeckBuilder
from rulec_dsl.tables.deck_text import read_typed_deck
from rulec_dsl.tables.headings import COPIES_WORDS
from rulec_dsl.tables.problems import Problems
from rulec_dsl.tables.yaml_nodes import DataNode, read_yaml

_NOTES = frozenset({"name", "title", "deck", "author", "description", "note", "notes", "comment"})
_COUNTS = frozenset({"copies", *COPIES_WORDS})


def read_yaml_deck(page: Page, deck: DeckBuilder, problems: Problems) -> None:
    root = read_yaml(page)
    if root is None:
        return
    if root.shape == "text" and root.plain:
        # Typed lines are one long value to YAML, with their line breaks lost.
        read_typed_deck(page, deck, problems)
    elif root.shape != "mapping":
        _read_cards(root, deck, problems)
    for key, value in root.pairs:
        deck.section = deck.find_section(key.text)
        is_count = value.shape == "text" and value.text.strip().isdigit()
        is_section = deck.section and not (is_count and deck.is_card(key.text))
        if is_section or (loose(key.text) in ("cards", "deck") and value.shape != "text"):
            _read_cards(value, deck, problems)
        elif loose(key.text) in _NOTES and not deck.is_card(key.text):
            continue
        elif value.shape == "text":
            deck.section = None
            deck.add_card(key.cell, value.cell)
        else:
            deck.unknown_section(key.text, key.cell)
            _read_cards(value, deck, problems)


def _read_cards(node: DataNode, deck: DeckBuilder, problems: Problems) -> None:
    if node.shape == "text" and not node.is_null:
        cell, at = node.cell, node.start
        for line in filter(None, map(str.strip, node.text.split("\n"))):
            found = node.page.text.find(line, at, node.end)
            if found >= 0:
                at = found + len(line)
                cell = evolve(cell, start=found, end=at)
            deck.add_line(deck.read_line(evolve(cell, text=line)))
    for name, count in node.pairs:
        deck.add_card(name.cell, count.cell)
    for item in node.items:
        keys = [loose(key.text) for key, _ in item.pairs]
        if any(key in ("name", "card") and not deck.is_card(key) for key in keys):
            _read_record(item, deck, problems)
        elif item.shape == "text" and item.text:
            deck.add_line(deck.read_line(item.cell))
        elif len(item.pairs) == 1 and not item.pairs[0][1].text.strip(" xX×").isdigit():
            _read_split_line(item, deck)
        else:
            _read_cards(item, deck, problems)


def _read_split_line(item: DataNode, deck: DeckBuilder) -> None:
    """YAML takes `- 2 Ada: Night Shift` for a key and a value."""
    key, value = item.pairs[0]
    if deck.is_card(key.text):
        deck.add_card(key.cell, value.cell)
    else:
        line = evolve(key.cell, text=f"{key.text}: {value.text}", end=max(key.end, value.end))
        deck.add_line(deck.read_line(line))


def _read_record(item: DataNode, deck: DeckBuilder, problems: Problems) -> None:
    """`{name: Night Porter, copies: 4}`."""
    given: dict[str, DataNode] = {}
    for key, value in item.pairs:
        word = loose(key.text)
        role = "name" if word in ("name", "card") else "copies" if word in _COUNTS else None
        if role in given:
            message = f"This card's `{role}` is given twice."
            problems.error("duplicate-key", message, key.span, first=given[role].span)
        elif role:
            given[role] = value
        elif word not in _NOTES:
            message = f"A card in a deck list has no {quoted(key.text)}."
            problems.error("unknown-column", message, key.span, "Write `name` and `copies`.")
    deck.add_card(given["name"].cell, given["copies"].cell if "copies" in given else None)
