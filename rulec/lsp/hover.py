"""What a name is: its type, its sentence, and every rule that bears on it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from attrs import evolve

from rulec.common import markup
from rulec.lsp import wording
from rulec.lsp.analysis import Analysis, path_of
from rulec.lsp.index import Entity
from rulec.lsp.spelling import written
from rulec_dsl import model as m
from rulec_dsl.check import Symbol
from rulec_dsl.diagnostics import Span
from rulec_dsl.drawing import harmless
from rulec_dsl.syntax import nodes as n
from rulec_dsl.tables import show_fields
from rulec_dsl.words import quote

_Holder: TypeAlias = n.Rule | n.CardRule | n.Ability | n.Phase | n.Action
_HEADINGS: dict[type, str] = {
    n.Change: "Changed by",
    n.Assign: "Changed by",
    n.Requires: "Restricted by",
    n.AllowedOnce: "Restricted by",
    n.Reaction: "Reacted to by",
}


class Style(NamedTuple):
    words: Callable[[str], str]
    code: Callable[[str], str]
    block: Callable[[str], str]
    heading: Callable[[str], str]
    link: Callable[[str, str], str]


MARKDOWN = Style(
    markup.escape,
    markup.code,
    lambda text: markup.code_block(text, "rules"),
    "**{}**".format,
    "[{}]({})".format,
)
PLAIN = Style(
    lambda text: harmless(" ".join(text.split())),
    harmless,
    lambda text: "\n".join(map(harmless, text.split("\n"))),
    "{}:".format,
    lambda text, address: text,
)


def hover(
    analysis: Analysis, file: str, line: int, column: int, style: Style
) -> tuple[str, Span] | None:
    found = analysis.index.at(file, line, column)
    if found is None:
        return _built_in(analysis, file, line, column, style)
    entity, span = found
    symbols = list(entity.definitions.values())
    if entity.symbol.kind == "local":
        symbols = [evolve(entity.symbol, type=_type_at(analysis, span) or entity.symbol.type)]
    heads = dict.fromkeys(_head(analysis, symbol) for symbol in symbols)
    parts = [style.block("\n".join(heads)), style.words(entity.symbol.sentence)]
    parts += _contents(analysis, entity.symbol, style)
    parts += _bearing_on(analysis, entity, style)
    return "\n\n".join(filter(None, parts)), span


def _head(analysis: Analysis, symbol: Symbol) -> str:
    """A field is shown whole, with who sees it and how it starts."""
    if symbol.kind == "field":
        for node in _nodes_around(analysis, symbol.span.source.name, symbol.span.line):
            if isinstance(node, n.Field) and node.name.span == symbol.span:
                return ("" if symbol.owner == "table" else f"{symbol.owner}.") + node.span.text
    return wording.signature(symbol)


def _type_at(analysis: Analysis, span: Span) -> str:
    for checked in analysis.checks:
        if type := checked.symbols.types.get(span):
            return checked.symbols.write(type)
    return ""


def _contents(analysis: Analysis, symbol: Symbol, style: Style) -> Iterator[str]:
    """An enum's members, a kind's fields, or a card's printed values."""
    if symbol.kind in ("enum", "kind"):
        inner = (one for one in analysis.plain.symbols.definitions if one.owner == symbol.name)
        yield ", ".join(style.code(one.name) for one in inner)
    elif symbol.kind == "card":
        models = (checked.model for checked in analysis.checks if checked.model)
        model = next((model for model in models if symbol.name in model.faces), None)
        if model:
            yield style.words(_printed(model, model.faces[symbol.name]))


def _printed(model: m.Model, face: m.Face) -> str:
    fields = {"copies": face.copies, **show_fields(face, model.kinds[face.kind], model.enums)}
    return ", ".join(f"{name}: {_in_words(value)}" for name, value in fields.items())


def _in_words(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{name} {_in_words(entry)}" for name, entry in value.items()]
    if isinstance(value, list):
        return f"[{', '.join(map(_in_words, value))}]"
    if value is None:
        return "nothing"
    return str(value).lower() if isinstance(value, bool) else str(value)


def _bearing_on(analysis: Analysis, entity: Entity, style: Style) -> Iterator[str]:
    lines: dict[str, dict[str, None]] = defaultdict(dict)
    for holder, variant in _holders(analysis):
        for node in n.walk(holder) if entity.symbol.kind != "local" else ():
            subject = _subject(node)
            if subject and entity in analysis.index.meanings(subject.span):
                lines[_HEADINGS[type(node)]][_item(holder, variant, style)] = None
    for heading, items in lines.items():
        yield f"{style.heading(heading)}\n\n" + "\n".join(items)


def _holders(analysis: Analysis) -> Iterator[tuple[_Holder, str]]:
    waiting = [(found, "") for tree in analysis.trees for found in tree.declarations][::-1]
    while waiting:
        found, variant = waiting.pop()
        if isinstance(found, n.Variant):
            waiting += [(inner, found.name.text) for inner in reversed(found.declarations)]
        elif isinstance(found, n.Replace):
            waiting.append((found.declaration, variant))
        elif isinstance(found, _Holder):
            yield found, variant


def _subject(node: n.Node) -> n.Name | None:
    if isinstance(node, n.Change | n.Requires | n.AllowedOnce | n.Reaction):
        return node.subject.name
    if isinstance(node, n.Assign):
        target = node.target.holder if isinstance(node.target, n.Index) else node.target
        target = target.name if isinstance(target, n.Attribute) else target
        return target if isinstance(target, n.Name) else None
    return None


def _item(holder: _Holder, variant: str, style: Style) -> str:
    name = quote(holder.card.value) if isinstance(holder, n.CardRule) else holder.name.text
    link = f"{path_of(holder.span.source).as_uri()}#L{holder.span.line}"
    said = holder.sentence
    sentence = said.value if isinstance(said, n.Text) else written(said.span)[1:-1] if said else ""
    item = f"- {style.link(style.code(name), link)}"
    item += f" (variant {style.code(variant)})" if variant else ""
    return f"{item}: {style.words(sentence)}" if sentence else item


def _nodes_around(analysis: Analysis, file: str, line: int) -> Iterator[n.Node]:
    """The nodes of the declaration that a line is in."""
    for tree in analysis.trees:
        if tree.span.source.name == file:
            for found in [one for one in tree.declarations if one.span.line <= line][-1:]:
                yield from n.walk(found)


def _built_in(
    analysis: Analysis, file: str, line: int, column: int, style: Style
) -> tuple[str, Span] | None:
    # A parent comes before its name, and says what sort of name it is.
    for node in _nodes_around(analysis, file, line):
        name = node.name if isinstance(node, n.Attribute | n.Call) else node
        span = name.span
        if (
            isinstance(name, n.Name)
            and span.line == line
            and span.column <= column <= span.end_column
        ):
            about = {n.Call: wording.FUNCTIONS, n.Attribute: wording.PROPERTIES}
            sentence = about.get(type(node), wording.NAMES).get(name.text)
            if sentence is None:
                return None
            heads = wording.forms_of(name.text) if isinstance(node, n.Call) else [name.text]
            result = _type_at(analysis, node.span)
            code = "\n".join(f"{head}: {result}" if result else head for head in heads)
            return f"{style.block(code)}\n\n{sentence}", span
    return None
