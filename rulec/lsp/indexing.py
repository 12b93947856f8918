"""Builds the index from the checker's symbols, and adds the names that the checker leaves out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rulec.lsp import data_names, move_names
from rulec.lsp.index import Entity, NameIndex, key_of, place_of
from rulec.lsp.spelling import listed_in, part, spelt, written
from rulec_dsl.check import Checked, Symbol
from rulec_dsl.check.load.sources import SourceProgram
from rulec_dsl.diagnostics import Span
from rulec_dsl.syntax import nodes as n


def build_index(
    checks: Sequence[Checked], trees: Sequence[n.File], program: SourceProgram
) -> NameIndex:
    index = NameIndex()
    rules_files = {tree.span.source.name for tree in trees}
    for checked in checks:
        for symbol in checked.symbols.definitions:
            _add(index, symbol, rules_files)
    nodes = [node for tree in trees for node in n.walk(tree)]
    _define_effects(index, nodes)
    _add_unrecorded(index, nodes)
    move_names.add_all(index, nodes)
    for checked in checks:
        if checked.model:
            data_names.add_all(index, checked.model, checked.placement, nodes, program)
    return index


def _add(index: NameIndex, symbol: Symbol, rules_files: set[str]) -> None:
    kind, name = symbol.kind, symbol.name
    # The fields of `each Resource` are written as that enum's members. `me` is written nowhere.
    if kind in ("field", "local") and symbol.span.text != name:
        return
    key = place_of(symbol.span) if kind == "local" else key_of(kind, name, symbol.owner)
    entity = index.define(key, symbol)
    for span in (symbol.span, *symbol.references):
        if span.source.name in rules_files:
            index.mention(entity, _unquoted(span))
        elif kind == "card":
            index.mention(entity, next(spelt(name, span), span))
        else:
            # In an `abilities` cell, a name that stands twice is placed at the whole cell.
            for found in listed_in(name, span):
                index.mention(entity, found)


def _unquoted(span: Span) -> Span:
    text = written(span)
    return part(span, 1, len(text) - 1) if text.startswith(tuple('"“”„＂')) else span


def _define_effects(index: NameIndex, nodes: Iterable[n.Node]) -> None:
    for node in nodes:
        if isinstance(node, n.Effect) and (label := node.label):
            symbol = Symbol("effect", label.text, label.span, "", "", ())
            index.mention(index.define(key_of("effect", label.text), symbol), label.span)


def _add_unrecorded(index: NameIndex, nodes: Sequence[n.Node]) -> None:
    def link(name: n.Name, *kinds: str) -> None:
        if not index.meanings(name.span):
            for entity in index.named(name.text, *kinds):
                index.mention(entity, name.span)

    for node in nodes:
        match node:
            case n.Drop(name=n.Name() as name):
                link(name, "rule", "ability")
            # The checker passes over one that another file replaces or drops.
            case n.Value() | n.Chart() | n.Phase() | n.Action() | n.Option() | n.Rule():
                link(node.name, "value" if type(node) is n.Chart else type(node).__name__.lower())
            case n.Drop(name=n.Text() as card):
                index.mention(index.find("card", card.value), _unquoted(card.span))
            case n.Is(what=n.Name() as name):
                index.mention(index.find("effect", name.text), name.span)
            # The fields of `each Resource` are written as that enum's members.
            case n.WordingLine(subject=n.Name() as name):
                link(name, "member")
            case n.DecksRequire():
                for inner in n.walk(node):
                    if isinstance(inner, n.Name) and not _is_after_dot(inner):
                        link(inner, "section")
            case n.Preference(subject=n.Subject(name=word, parameters=[*_, name])):
                if not index.meanings(word.span):
                    for entity in _choices(index, nodes, word.text, name.text):
                        index.mention(entity, name.span)


def _is_after_dot(name: n.Name) -> bool:
    span = name.span
    return span.source.lines[span.line - 1][: span.column - 1].rstrip().endswith(".")


def _choices(index: NameIndex, nodes: Iterable[n.Node], word: str, name: str) -> Iterator[Entity]:
    """A strategy's `choose(victim)` means every choice that binds that name."""
    for node in nodes:
        if isinstance(node, n.Choose | n.MayChoose | n.Pay):
            its_word = "pay" if isinstance(node, n.Pay) else "choose"
            if (its_word, node.binder.name.text) == (word, name):
                yield from tuple(index.meanings(node.binder.name.span))
