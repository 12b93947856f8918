"""How each thing that a player can pick is named and numbered.

Compiled code knows a pick by its *key*, a number. A codec turns a key into the pick's text, its
value in `Move.args`, and a code below `size`, and a code back into a key.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.fields import Pile
from rulec_interpreter.lower.plan.domains import Naming
from rulec_interpreter.lower.plan.hooks import Hooks
from rulec_interpreter.runtime.copies import CardKeys
from rulec_interpreter.runtime.faults import Fault


class Codec:
    """Unless a codec says otherwise, a key is its own code."""

    size: int

    def code(self, key: int) -> int:
        return key

    def key(self, code: int) -> int:
        return code

    def text(self, key: int) -> str:
        raise NotImplementedError

    def argument(self, key: int) -> Any:
        return self.text(key)

    def key_of_outcome(self, item: int) -> int:
        """Chance tells no copies apart."""
        return item


class Numbers(Codec):
    def __init__(self, numbers: range) -> None:
        self.numbers = numbers
        self.size = len(numbers)

    def code(self, key: int) -> int:
        # A player's choice has been tested already, and chance has not.
        if key not in self.numbers:
            raise Fault(Failure.CHOICE_OUT_OF_RANGE, key, self.numbers.start, self.numbers.stop - 1)
        return key - self.numbers.start

    def key(self, code: int) -> int:
        return self.numbers[code]

    def text(self, key: int) -> str:
        return str(key)

    def argument(self, key: int) -> int:
        return key


class Listed(Codec):
    """Enum members, truths and players."""

    def __init__(
        self, keys: Iterable[int], texts: Iterable[str], arguments: Iterable[Any] | None = None
    ) -> None:
        self._keys = list(keys)
        self._codes = {key: code for code, key in enumerate(self._keys)}
        self._texts = list(texts)
        self._arguments = self._texts if arguments is None else list(arguments)
        self.size = len(self._keys)

    def code(self, key: int) -> int:
        return self._codes[key]

    def key(self, code: int) -> int:
        return self._keys[code]

    def text(self, key: int) -> str:
        return self._texts[self._codes[key]]

    def argument(self, key: int) -> Any:
        return self._arguments[self._codes[key]]


class NamedCards(Listed):
    """Cards that need no place. A key is the first copy in the game."""

    def __init__(self, layout: Layout, kinds: frozenset[str]) -> None:
        faces = [number for number, face in enumerate(layout.faces) if face.kind in kinds]
        super().__init__(
            [layout.copies[n][0] for n in faces], [layout.faces[n].name for n in faces]
        )
        self._samples = layout.samples

    def key_of_outcome(self, item: int) -> int:
        return self._samples[item]


HIDDEN = -1
_ELSEWHERE = 0


class PlacedCards(Codec):
    """Cards that may need a place. `CardKeys` says how they are numbered."""

    def __init__(self, layout: Layout, naming: Naming, looking: bool, changing: frozenset[str]):
        self._layout = layout
        self._changing = changing
        self._always_seen = looking or all(source.visible for source in naming.sources)
        self._labels = ["elsewhere"]
        self._places: dict[tuple[Any, ...], int] = {}
        for source in naming.sources:
            self._add_places(source.scope, source.name, source.own)
        self._faces = [n for n, face in enumerate(layout.faces) if face.kind in naming.kinds]
        self._ranks = {face: rank for rank, face in enumerate(self._faces)}
        on_cards = any(source.scope == "card" for source in naming.sources)
        self._copies = [
            len(layout.copies[face]) if on_cards or layout.faces[face].kind in changing else 1
            for face in self._faces
        ]
        sizes = [
            1 + len(self._labels) * copies * (len(layout.copies[face]) > 1)
            for face, copies in zip(self._faces, self._copies, strict=True)
        ]
        self._starts = [0, *accumulate(sizes)]
        self._positions = 0 if self._always_seen else len(layout.face_of)
        self.size = self._starts[-1] + len(self._labels) * self._positions

    def _add_places(self, scope: m.Scope, name: str, own: bool) -> None:
        layout = self._layout
        places: dict[tuple[Any, ...], str] = {}
        if scope == "card":
            for number, face in enumerate(layout.faces):
                if name in layout.model.kinds[face.kind].fields:
                    places["card", name, number] = f"{face.name}'s {name}"
        else:
            places[scope, name] = name
            if scope == "player" and not own:
                for seat in range(layout.players):
                    places[scope, name, seat] = f"Player {seat + 1}'s {name}"
        for place, label in places.items():
            if place not in self._places:
                self._places[place] = len(self._labels)
                self._labels.append(label)

    def _place(self, pile: Pile, is_own: bool) -> int:
        name = pile.field.name
        place: tuple[Any, ...]
        if pile.host is not None:
            place = ("card", name, self._layout.face_of[pile.host])
        elif pile.seat is None:
            place = ("table", name)
        else:
            place = ("player", name) if is_own else ("player", name, pile.seat)
        return self._places.get(place, _ELSEWHERE)

    @cached_property
    def keys(self) -> CardKeys:
        layout = self._layout
        ranks = [self._ranks.get(face, -1) for face in layout.face_of]
        copies = [*self._copies, 0]
        return CardKeys(
            self._always_seen,
            [self._starts[rank] for rank in ranks],
            [copies[rank] for rank in ranks],
            [kind in self._changing for kind in layout.kinds],
            [self._place(pile, True) for pile in layout.piles],
            [self._place(pile, False) for pile in layout.piles],
            self._starts[-1],
            self._positions,
        )

    def key_of_outcome(self, item: int) -> int:
        return self.keys.named[item]

    def face(self, key: int) -> int:
        rank = bisect_right(self._starts, key) - 1
        return self._faces[rank] if rank < len(self._faces) else HIDDEN

    def text(self, key: int) -> str:
        face = self.face(key)
        if face == HIDDEN:
            place, position = divmod(key - self._starts[-1], self._positions)
            return f"{self._labels[place]}#{position + 1}"
        name, rank = self._layout.faces[face].name, self._ranks[face]
        if key == self._starts[rank]:
            return name
        place, copy = divmod(key - self._starts[rank] - 1, self._copies[rank])
        return f"{name} ({self._labels[place]}{f', copy {copy + 1}' if copy else ''})"

    def argument(self, key: int) -> str:
        face = self.face(key)
        return self.text(key) if face == HIDDEN else self._layout.faces[face].name


def effect_suffixes(hooks: Hooks, face: m.Face) -> list[str]:
    """What follows a card's name to tell its effects apart."""
    labels = []
    for listener, use in hooks.effects_of(face):
        assert isinstance(listener.clause, m.Effect)
        labels.append(listener.clause.label or ("effect" if use.rule == face.name else use.rule))
    if len(labels) == 1:
        return [""]
    return [
        f": {label}" + (f" {labels[: index + 1].count(label)}" if labels.count(label) > 1 else "")
        for index, label in enumerate(labels)
    ]


class Effects(Codec):
    """A key is a card's key × stride + the number of its effect, as an effect is of its card."""

    def __init__(self, cards: PlacedCards, layout: Layout, hooks: Hooks) -> None:
        self.cards = cards
        self._stride = max(hooks.most_effects, 1)
        self._suffixes = [effect_suffixes(hooks, face) for face in layout.faces]
        self.size = cards.size * self._stride

    def key_of_outcome(self, item: int) -> int:
        card, number = divmod(item, self._stride)
        return self.cards.key_of_outcome(card) * self._stride + number

    def text(self, key: int) -> str:
        card, number = divmod(key, self._stride)
        face = self.cards.face(card)
        suffixes = [] if face == HIDDEN else self._suffixes[face]
        suffix = suffixes[number] if number < len(suffixes) else f": effect {number + 1}"
        return self.cards.text(card) + suffix

    def argument(self, key: int) -> str:
        return self.cards.argument(key // self._stride)
