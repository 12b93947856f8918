"""A digest of what decides how a game plays: not its layout, sentences, examples or looks."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable

from attrs import fields

from rulec_dsl import model as m
from rulec_dsl.syntax import nodes as n
from rulec_dsl.syntax.pieces import noted

_NO_BEARING = (n.Example, n.Strategy, n.Look, n.Wording, n.Invariant)
_UNREAD = ("span", "sentence", "title", "about", "file", "sheet", "encoding", "headings", "lists")
_PARTS = {
    kind: tuple(part.name for part in fields(kind) if part.name not in _UNREAD)
    for kind in vars(n).values()
    if isinstance(kind, type) and issubclass(kind, n.Node)
}


def fingerprint(
    declarations: Iterable[n.Declaration], faces: Iterable[m.Face], decks: Iterable[m.DeckList]
) -> str:
    words: list[str] = []
    for declaration in declarations:
        if isinstance(declaration, n.Game):
            _write(tuple(line for line in declaration.lines if line.key == "players"), words)
        elif not isinstance(declaration, _NO_BEARING):
            words.append(noted(_in_words, declaration, declaration.span))
    for face in faces:
        uses = [(use.rule, use.arguments) for use in face.rules]
        words.append(ascii((face.kind, face.name, face.copies, sorted(face.fields.items()), uses)))
    for deck in decks:
        entries = [(entry.section, entry.face, entry.count) for entry in deck.entries]
        words.append(ascii((deck.name, entries)))
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:32]


def fingerprint_of(node: n.Node) -> str:
    return hashlib.sha256(_in_words(node).encode()).hexdigest()[:32]


def _in_words(declaration: n.Node) -> str:
    words: list[str] = []
    _write(declaration, words)
    return " ".join(words)


def _write(value: object, words: list[str]) -> None:
    if isinstance(value, n.Node):
        words.append(type(value).__name__)
        # Parts that are left out do not count, so new syntax leaves old fingerprints alone.
        for part in _PARTS[type(value)]:
            inner = getattr(value, part)
            if inner is not None and inner is not False and inner != ():
                words.append(part)
                _write(inner, words)
        words.append(";")
    elif isinstance(value, tuple):
        for item in value:
            _write(item, words)
    else:
        words.append(ascii(value))
