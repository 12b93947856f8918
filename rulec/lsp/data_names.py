"""The names inside card tables and deck lists that the checker reads but does not record."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePath

from rulec.lsp.index import NameIndex, place_of
from rulec.lsp.spelling import listed_in, spelt
from rulec_dsl import model as m
from rulec_dsl.check.load.sources import SourceProgram
from rulec_dsl.diagnostics import Span
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax.pieces import Placement
from rulec_dsl.tables import DELIMITED, TREES, WORKBOOKS
from rulec_dsl.tables.cells import Cell, Page
from rulec_dsl.tables.columns import Column, Columns
from rulec_dsl.tables.deck_lines import DeckBuilder
from rulec_dsl.tables.decoding import decode
from rulec_dsl.tables.delimited import read_delimited
from rulec_dsl.tables.layout import grid_entries
from rulec_dsl.tables.problems import Problems, TableRefused
from rulec_dsl.tables.stated import Stated, heading_key
from rulec_dsl.tables.yaml_cards import read_tree, yaml_entries

_HEADING = re.compile(r"^[ \t]*\[?(\w[\w ]*?)(?= ?(?:\(\d|[\]:：]|$))", re.MULTILINE)


def add_all(
    index: NameIndex,
    model: m.Model,
    placement: Placement,
    nodes: Iterable[n.Node],
    program: SourceProgram,
) -> None:
    used = {place_of(placement.span(line.span)) for line in model.card_sources}
    for node in nodes:
        if isinstance(node, n.Cards) and place_of(node.span) in used:
            with suppress(TableRefused):
                _add_table(index, model, node, program)
    for deck in model.deck_lists:
        _add_deck(index, model, deck)


def _add_table(index: NameIndex, model: m.Model, node: n.Cards, program: SourceProgram) -> None:
    location = program.locate(node.file)
    file = location and program.read(location, node.file.span)
    ending = PurePath(node.file.value).suffix.lower()
    if not file or ending in WORKBOOKS:
        return
    kind, sheet = model.kinds[node.kind.text], node.sheet.value if node.sheet else None
    renamed = {
        (column.replace(".", " "), heading)
        for table in model.tables
        if (table.kind, table.file) == (kind.name, file[0])
        for column, heading in table.renamed
    }
    problems, columns = Problems(), Columns(kind, model.enums, Stated(tuple(sorted(renamed))))
    page = decode(*file, node.encoding.value if node.encoding else None, problems)
    if ending in TREES:
        headers = list(_keys(page, columns))
        entries = yaml_entries(page, sheet, columns, problems)
    else:
        records = list(read_delimited(page, DELIMITED[ending], columns))
        header = columns.best_header(records)[1]
        titles = {at: cell.text for at, cell in header.cells.items()} if header else {}
        headers = [
            (cell.text, cell)
            for record in records
            if {at: cell.text for at, cell in record.cells.items()} == titles
            for cell in record.cells.values()
        ]
        entries = grid_entries(records, page.span(), columns, problems)
    lines = [line for line in node.headings if isinstance(line, n.ColumnSource)]
    named = {heading_key(line.heading.value) for line in lines}
    for title, cell in headers:
        # A heading that the rules name stays as it is.
        if heading_key(title) not in named:
            _add_header(index, columns, title, cell.span)
    for rows in node.rows:
        for column in columns.meanings(rows.heading.value):
            for value in rows.values:
                _add_members(index, model, column, [value.span])
    for entry in entries:
        for column, cell in entry.cells.items():
            if cell.text or cell.items:
                _add_members(index, model, column, [item.span for item in cell.items or (cell,)])


def _keys(page: Page, columns: Columns) -> Iterator[tuple[str, Cell]]:
    """Each key that holds a card's field, with the title of its column."""
    root = read_tree(page)
    waiting, seen = [("", root)] if root else [], set()
    while waiting:
        prefix, node = waiting.pop()
        if node in seen:
            continue
        seen.add(node)
        waiting += [("", item) for item in node.items]
        for key, value in node.pairs:
            is_counter = columns.is_counter(key.text)
            if is_counter or value.shape != "mapping":
                yield prefix + key.text, key.cell
            waiting.append((f"{key.text} " if is_counter else "", value))


def _add_header(index: NameIndex, columns: Columns, title: str, span: Span) -> None:
    column, kind = columns.find(title), columns.kind
    for name, field in kind.fields.items():
        own = column is not None and column.field == name
        if not own and not (field.index and columns.is_counter(title)):
            continue
        owner = index.find("enum", name) if field.spread else index.find("field", name, kind.name)
        after = "" if own else r"\W*$"
        for found in spelt(name, span, before=r"^\W*", after=after):
            if not field.spread or title.lower().startswith(f"{name.lower()} ") or not own:
                index.mention(owner, found)
        if own and column and column.member and field.index:
            for found in spelt(column.member, span, after=r"\W*$"):
                index.mention(index.find("member", column.member, field.index), found)


def _add_members(index: NameIndex, model: m.Model, column: Column, spans: list[Span]) -> None:
    type = column.type
    while isinstance(type, m.MaybeType | m.ListType):
        type = type.item
    if isinstance(type, m.EnumType):
        for member in model.enums[type.name].members:
            for span in spans:
                for found in listed_in(member, span):
                    index.mention(index.find("member", member, type.name), found)
    elif isinstance(type, m.NameType):
        _add_cards(index, [name for name in model.faces if name in model.makeable], spans)


def _add_cards(index: NameIndex, names: Iterable[str], spans: list[Span]) -> None:
    # The longest first, since a name may have a comma in it.
    for name in sorted(names, key=len, reverse=True):
        for span in spans:
            for found in listed_in(name, span):
                if not index.at(found.source.name, found.line, found.column):
                    index.mention(index.find("card", name), found)


def _add_deck(index: NameIndex, model: m.Model, deck: m.DeckList) -> None:
    for entry in deck.entries:
        found = next(spelt(entry.face, entry.span, before=r"(?<![^\W\dx])"), None)
        if found:
            index.mention(index.find("card", entry.face), found)
    page = Page(deck.span.source.name, deck.span.source.text)
    sections = {section.name: frozenset[str]() for section in model.deck_sections}
    reader = DeckBuilder(sections, {}, Problems())
    for heading in _HEADING.finditer(page.text):
        span = page.span(*heading.span(1))
        if (section := reader.find_section(heading[1])) and not index.meanings(span):
            index.mention(index.find("section", section), span)
