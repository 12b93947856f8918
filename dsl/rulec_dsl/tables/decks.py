"""Deck lists, as players type them or in YAML."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import PurePath

from rulec_dsl import limits
from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.encodings import LEGACY, likeliest_encoding
from rulec_dsl.model import DeckList, Face
from rulec_dsl.tables.deck_lines import DeckBuilder
from rulec_dsl.tables.deck_text import read_typed_deck
from rulec_dsl.tables.decoding import read_as
from rulec_dsl.tables.problems import Problems, TableRefused, check_size, whole_file


def read_deck(
    name: str, data: bytes, sections: Mapping[str, frozenset[str]], faces: Mapping[str, Face]
) -> tuple[DeckList | None, tuple[Diagnostic, ...]]:
    """Read a deck list; there is none if it has errors. `sections` gives the kinds each takes."""
    likeliest = likeliest_encoding(data[: limits.FILE_BYTES])
    # Every name must be a card's, so the right encoding is the one under which they are.
    codecs = [likeliest] if likeliest not in LEGACY else list(LEGACY)
    readings = [_read(name, data, codec, sections, faces) for codec in codecs]
    return min(readings, key=lambda reading: _badness(reading[1]))


def _badness(diagnostics: tuple[Diagnostic, ...]) -> tuple[bool, int]:
    errors = [found.code for found in diagnostics if found.severity == "error"]
    return "unknown-encoding" in errors, len(errors)


def _read(
    name: str,
    data: bytes,
    codec: str,
    sections: Mapping[str, frozenset[str]],
    faces: Mapping[str, Face],
) -> tuple[DeckList | None, tuple[Diagnostic, ...]]:
    problems = Problems()
    deck = DeckBuilder(sections, faces, problems)
    path = PurePath(name)
    try:
        check_size(name, data)
        if data.startswith(b"PK\x03\x04"):
            message = "A deck list is plain text or YAML, and this file is neither."
            raise TableRefused("table-format", message, whole_file(name), "Save it as plain text.")
        page = read_as(name, data, codec)
        if path.suffix.lower() in (".yaml", ".yml"):
            from rulec_dsl.tables.yaml_decks import read_yaml_deck

            read_yaml_deck(page, deck, problems)
        else:
            read_typed_deck(page, deck, problems)
        if not deck.entries and not problems.errors:
            help = "Write a line for each card: how many, then its name."
            raise TableRefused("empty-deck", "This deck list has no cards.", page.span(), help)
    except TableRefused as refusal:
        return None, (*problems.found, refusal.diagnostic)
    problems.found.sort(key=lambda found: found.line)
    if problems.errors:
        return None, tuple(problems.found)
    span = page.span(0, len(page.source.lines[0]))
    return DeckList(path.stem, tuple(deck.entries), span), tuple(problems.found)
