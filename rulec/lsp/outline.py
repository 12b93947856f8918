"""A file's outline. It is made from the syntax alone, so it outlives mistakes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from attrs import frozen

from rulec_dsl.check.cache import CheckCache
from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax.outline import outline as nested_lines
from rulec_dsl.syntax.pieces import Placement, noted
from rulec_dsl.syntax.tokens import span_of

_KINDS: dict[type, str] = {n.CardRule: "card", n.DeckSection: "section", n.Name: "member"}
_TITLES = ("name", "card", "title", "file", "sentence")
_INNER = ("fields", "members", "sections", "declarations")


@frozen
class Heading:
    """`whole` takes in the block, and `span` is the name."""

    name: str
    kind: str
    sentence: str
    whole: Span
    span: Span
    inner: tuple[Heading, ...]


def outline(source: Source, cache: CheckCache) -> list[Heading]:
    parts, placement = cache.parts(source), Placement()
    placement.add(source, parts)

    def placed(one: Heading) -> Heading:
        whole, span = placement.span(one.whole), placement.span(one.span)
        return Heading(one.name, one.kind, one.sentence, whole, span, tuple(map(placed, one.inner)))

    files = (part.parsed.file for part in parts)
    return [placed(one) for file in files for one in noted(_headings_of, file, file.span)]


def _headings_of(file: n.File) -> list[Heading]:
    source = file.span.source
    extents = {
        line.tokens[0].line: span_of(source, [line.tokens[0], list(line.walk())[-1].tokens[-1]])
        for top in nested_lines(source)[0]
        for line in top.walk()
    }
    return list(_headings(file.declarations, extents))


def _headings(nodes: Iterable[n.Node], extents: dict[int, Span]) -> Iterator[Heading]:
    for node in nodes:
        whole = node.span if isinstance(node, n.Name | n.Broken) else extents[node.span.line]
        node = node.declaration if isinstance(node, n.Replace) else node
        kind = _KINDS.get(type(node), type(node).__name__.lower())
        title = next(filter(None, (getattr(node, part, None) for part in _TITLES)), node)
        if isinstance(node, n.Broken):
            kind = node.kind
        if isinstance(node, n.Include | n.Drop) or not kind:
            continue
        if isinstance(title, n.Name | n.Text):
            name = title.text if isinstance(title, n.Name) else title.value
        else:
            name = node.holder if isinstance(node, n.State) else kind
        said = getattr(node, "sentence", None)
        sentence = said.span.text[1:-1] if said and said is not title else ""
        parts = [] if isinstance(node, n.Broken) else [getattr(node, part, ()) for part in _INNER]
        inner = tuple(_headings((one for part in parts for one in part), extents))
        yield Heading(name.strip() or kind, kind, sentence, whole, title.span, inner)
