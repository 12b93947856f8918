"""Card tables and deck lists: bytes as people save them in, typed rows and diagnostics out."""

from rulec_dsl.tables.cards import DELIMITED, TREES, WORKBOOKS, CardTable, read_table
from rulec_dsl.tables.decks import read_deck
from rulec_dsl.tables.rows import Row
from rulec_dsl.tables.schema import card_schema, show_fields

__all__ = [
    "DELIMITED",
    "TREES",
    "WORKBOOKS",
    "CardTable",
    "Row",
    "card_schema",
    "read_deck",
    "read_table",
    "show_fields",
]
