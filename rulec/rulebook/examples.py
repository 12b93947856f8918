"""Worked cases. Each is told once: under its one rule, or else where it takes place."""

from __future__ import annotations

from collections.abc import Callable, Container

from rulec.common.described import Described, Json
from rulec.common.faces import Faces
from rulec.common.text import say, term
from rulec.rulebook import document as d

_MOST_FACES = 5


class Examples:
    def __init__(self, game: Described) -> None:
        self._game, self._faces = game, Faces(game)
        self._untold: list[Json] = list(game.data["worked_examples"])

    def of_rule(self, name: str) -> list[d.Block]:
        return self._take(lambda example: example["rules"] == [name])

    def of_rules(self, names: Container[str]) -> list[d.Block]:
        """Those whose last rule is among these."""
        return self._take(lambda one: any(name in names for name in one["rules"][-1:]))

    def of_phase(self, name: str | None) -> list[d.Block]:
        return self._take(lambda example: example["phase"] == name)

    def rest(self) -> list[d.Block]:
        return self._take(lambda _: True)

    def _take(self, is_wanted: Callable[[Json], bool]) -> list[d.Block]:
        taken = list(filter(is_wanted, self._untold))
        self._untold = [example for example in self._untold if example not in taken]
        return list(map(self._block, taken))

    def _block(self, example: Json) -> d.Block:
        """A test lays out more cards than its story needs."""
        text = example["text"]
        named = [name for name in example["cards"] if term(name) in text]
        named.sort(key=lambda name: text.index(term(name)))
        faces = [self._faces.face(self._game.cards[name]) for name in named[:_MOST_FACES]]
        said = d.sentences([d.Strong(say("Example."))], [text])
        return d.Pictured([d.Paragraph(said)], faces, is_example=True)
