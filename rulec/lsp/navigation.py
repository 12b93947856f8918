"""Where a name is defined, and where it is used."""

from __future__ import annotations

from pathlib import Path

from rulec.lsp.analysis import Analysis
from rulec.lsp.index import place_of
from rulec_dsl.check.load.sources import STANDARD, Location
from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax import parse


def definitions(analysis: Analysis, path: Path, line: int, column: int) -> list[Span]:
    """A card's are its row and its own rule. A file's name leads to the file."""
    found = analysis.index.at(str(path), line, column)
    if found is None:
        return _file_at(analysis, path, line, column)
    entity = found[0]
    own_rules = [
        node.card.span
        for node in analysis.program.of(n.CardRule)
        if entity.symbol.kind == "card" and node.card.value == entity.symbol.name
    ]
    return [symbol.span for symbol in entity.definitions.values()] + own_rules


def references(
    analysis: Analysis, path: Path, line: int, column: int, with_definitions: bool
) -> list[Span]:
    found = analysis.index.at(str(path), line, column)
    if found is None:
        return []
    left_out = () if with_definitions else found[0].definitions
    return [span for span in analysis.index.mentions(found[0]) if place_of(span) not in left_out]


def _file_at(analysis: Analysis, path: Path, line: int, column: int) -> list[Span]:
    source = analysis.sources.get(path)
    for node in n.walk(parse(source).file) if source else ():
        for name in _files_named(node):
            if name.span.line == line and name.span.column <= column <= name.span.end_column:
                location = (
                    analysis.program.locate(name)
                    if isinstance(name, n.Text)
                    else Location(f"{name.text}.rules", standard=True)
                )
                files = STANDARD if location and location.standard else analysis.files
                if location and location.path in files.paths():
                    return [Span(Source(files.shown(location.path), ""), 1, 1, 1, 1)]
    return []


def _files_named(node: n.Node) -> tuple[n.Text | n.Name, ...]:
    match node:
        case n.Include():
            return (node.target,)
        case n.Cards():
            return (node.file,)
        case n.Decks():
            return node.lists
    return ()
