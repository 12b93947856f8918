"""A kind of card with a field of every type, and a small game's cards, for the table tests."""

import io

from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.model import (
    BOOL,
    INT,
    PLAYER,
    TEXT,
    Enum,
    EnumType,
    Face,
    Field,
    IntType,
    Kind,
    ListType,
    MaybeType,
    PileType,
)
from rulec_dsl.tables import read_deck, read_table

SPAN = Span(Source("game.rules", ""), 1, 1, 1, 1)
ENUMS = {
    "Terrain": Enum("Terrain", ("forest", "dark_caves", "sea"), SPAN),
    "Resource": Enum("Resource", ("cotton", "silk"), SPAN),
}


def field(name, type_, default, **more):
    return Field(name, type_, default, SPAN, **more)


def kind_of(*fields):
    return Kind("Land", {each.name: each for each in fields}, SPAN)


LAND = kind_of(
    field("terrain", EnumType("Terrain"), 0, required=True),
    field("land_points", IntType(-5, 5000), 0, required=True),
    field("remote", BOOL, False),
)
RICH = kind_of(
    field("Resource", INT, 0, index="Resource", spread=True),
    field("cost", IntType(0, None), 1, index="Resource"),
    field("home", MaybeType(EnumType("Terrain")), None),
    field("borders", ListType(EnumType("Terrain")), ()),
    field("steps", ListType(INT), ()),
    field("motto", TEXT, "none yet"),
    field("keeper", MaybeType(PLAYER), None),
    field("guests", PileType(frozenset({"Land"})), ()),
)
PLAIN = kind_of()
SECTIONS = {"main": frozenset({"Character"}), "locales": frozenset({"Locale"})}
KINDS = {
    **dict.fromkeys(("Night Porter", "Ada: Night Shift", "Mayor's Aide", "Café Cat"), "Character"),
    **dict.fromkeys(("No", "007", "7 Seas", "Agent #9", "ワタの精"), "Character"),
    "Old Mill": "Locale",
    "Crown": "Token",
}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def table(content, name="cards.csv", kind=LAND, **more):
    return read_table(name, as_bytes(content), kind, ENUMS, **more)


def cards(result):
    """The rows of a table that has no errors."""
    assert [d.message for d in result.diagnostics if d.severity == "error"] == []
    return [(row.name, row.copies, dict(row.fields), row.text) for row in result.rows]


def deck(content, name="decks/mine.txt", kinds=KINDS):
    faces = {card: Face(kind, card, 1, {}, (), "", SPAN) for card, kind in kinds.items()}
    return read_deck(name, as_bytes(content), SECTIONS, faces)


def workbook(change=None, **sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[0])
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
