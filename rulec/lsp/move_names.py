"""The names inside the move texts of examples: `"lay Cotton Bale face_down"`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rulec.lsp.index import Entity, NameIndex
from rulec.lsp.spelling import part, written
from rulec_dsl.diagnostics import Span
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import quote

_WORD = re.compile(r"[^\s,:()\[\]#'\\\"]+")
_BOUNDARY = re.compile(r"$|[\s,:()\[\]#']")
# What follows a pile's name in a blind pick: `hand#2`, or in a row, `columns 3#2`.
_POSITION = re.compile(r"( \w+)?#")


def add_all(index: NameIndex, nodes: Iterable[n.Node]) -> None:
    cards = {
        quote(entity.symbol.name)[1:-1]: entity
        for entity in index.entities.values()
        if entity.symbol.kind == "card"
    }
    longest = max(map(len, cards), default=0)
    for text in _move_texts(nodes):
        _add(index, part(text.span, 1, len(written(text.span)) - 1), cards, longest)


def _move_texts(nodes: Iterable[n.Node]) -> Iterator[n.Text]:
    for node in nodes:
        if isinstance(node, n.Plays | n.ExpectMove):
            yield node.move
        elif isinstance(node, n.Expect):
            inner = list(n.walk(node))
            if any(isinstance(one, n.Call) and one.name.text == "moves" for one in inner):
                yield from (one for one in inner if isinstance(one, n.Text))


def _add(index: NameIndex, span: Span, cards: dict[str, Entity], longest: int) -> None:
    text = written(span)
    first = _WORD.search(text)
    if not first or index.meanings(span):
        return
    action = index.find("action", first[0])
    index.mention(action, part(span, *first.span()))
    types = {type for _, type in action.symbol.parameters} if action else set()
    at = first.end()
    while at < len(text):
        ends = range(min(len(text), at + longest), at, -1)
        end = next((e for e in ends if text[at:e] in cards and _BOUNDARY.match(text, e)), None)
        word = _WORD.match(text, at)
        if end is None and word is None:
            at += 1
            continue
        end = end or (word.end() if word else at)
        name = text[at:end]
        meant = _meanings(index, name, text[:at], text[end:], types)
        meant += [cards[name]] if name in cards else []
        if len(meant) == 1:
            index.mention(meant[0], part(span, at, end))
        elif meant:
            index.doubts.append((name, part(span, at, end)))
        at = end


def _meanings(
    index: NameIndex, word: str, before: str, after: str, types: set[str]
) -> list[Entity]:
    piles = [one for one in index.named(word, "field") if "pile of" in one.symbol.type]
    is_picked = any(type.startswith("pile") for type in types) or _POSITION.match(after)
    if after.startswith("#") or before.endswith(("(", "'s ")) or (piles and is_picked):
        return [one for one in piles if one.symbol.owner != "table" or not before.endswith("'s ")]
    if before.endswith(": "):
        return index.named(word, "effect") or index.named(word, "ability")
    members = index.named(word, "member")
    return [one for one in members if one.symbol.owner in types] or members
