"""The examples that have a sentence, which a rulebook tells as worked cases."""

from __future__ import annotations

from collections.abc import Iterator

from rulec.api.description.types import Json
from rulec_dsl import model as m
from rulec_dsl.model.walking import walk
from rulec_dsl.speech import term


def worked_examples(model: m.Model) -> list[Json]:
    return [
        {
            "title": term(example.title),
            "text": term(example.sentence),
            "phase": example.phase if isinstance(example, m.Example) else None,
            "rules": list(dict.fromkeys(_rules(example))),
            "cards": list(dict.fromkeys(_cards(example))),
        }
        for example in model.examples
        if example.sentence
    ]


def _rules(example: m.Example | m.DeckExample) -> Iterator[str]:
    """Those that refuse something in it, or whose points it counts."""
    if isinstance(example, m.DeckExample):
        yield from example.because
        return
    for node in walk(example.steps):
        if isinstance(node, m.ExpectMove) and node.because:
            yield node.because
        elif isinstance(node, m.Builtin) and node.name == "points":
            yield from (str(one.value) for one in node.arguments[1:] if isinstance(one, m.Literal))


def _cards(example: m.Example | m.DeckExample) -> Iterator[str]:
    for line in example.given if isinstance(example, m.Example) else ():
        yield from line.names if isinstance(line, m.GivenCards) else ()
