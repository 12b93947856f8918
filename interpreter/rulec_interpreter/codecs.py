"""How each thing that a player can pick is named and numbered.

Generated code knows a pick by its *key*. A codec turns a key into the pick's text, its value in
`Move.args`, and a code below `size`, and a code back into a key.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.layout import Layout
from rulec_interpreter.lowering.domains import Naming
from rulec_interpreter.lowering.hooks import Hooks
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.state import State


class Codec:
    size: int

    def code(self, key: Any) -> int:
        raise NotImplementedError

    def key(self, code: int) -> Any:
        raise NotImplementedError

    def text(self, key: Any) -> str:
        raise NotImplementedError

    def argument(self, key: Any) -> Any:
        return self.text(key)


class Numbers(Codec):
    def __init__(self, numbers: range) -> None:
        self._numbers = numbers
        self.size = len(numbers)

    def code(self, key: int) -> int:
        if key not in self._numbers:
            raise Fault(
                "choice-out-of-range",
                f"This choice offers {key}, but its numbers must lie between "
                f"{self._numbers.start} and {self._numbers.stop - 1}.",
                "Give the fields that it reads a range, such as `0 to 5000`.",
            )
        return key - self._numbers.start

    def key(self, code: int) -> int:
        return self._numbers[code]

    def text(self, key: int) -> str:
        return str(key)

    def argument(self, key: int) -> int:
        return key


class Listed(Codec):
    """Enum members, truths, players, and cards that need no place."""

    def __init__(
        self, keys: Iterable[Any], texts: Iterable[str], arguments: Iterable[Any] | None = None
    ) -> None:
        self._keys = list(keys)
        self._codes = {key: code for code, key in enumerate(self._keys)}
        self._texts = list(texts)
        self._arguments = self._texts if arguments is None else list(arguments)
        self.size = len(self._keys)

    def code(self, key: Any) -> int:
        return self._codes[key]

    def key(self, code: int) -> Any:
        return self._keys[code]

    def text(self, key: Any) -> str:
        return self._texts[self._codes[key]]

    def argument(self, key: Any) -> Any:
        return self._arguments[self._codes[key]]


HIDDEN = -1
_ELSEWHERE = 0


class PlacedCards(Codec):
    """Cards that may need a place.

    A key is a face, or (face, place, copy) where names clash, or (HIDDEN, place, position).
    """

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

    def _place(self, pile: int, seat: int) -> int:
        found = self._layout.piles[pile]
        name = found.field.name
        place: tuple[Any, ...]
        if found.host is not None:
            place = ("card", name, self._layout.face_of[found.host])
        elif found.seat is None:
            place = ("table", name)
        else:
            place = ("player", name) if found.seat == seat else ("player", name, found.seat)
        return self._places.get(place, _ELSEWHERE)

    def _condition(self, game: State, card: int) -> Any:
        """Equal for copies in one pile that nothing tells apart."""
        layout = self._layout
        if layout.kinds[card] not in self._changing:
            return None
        for piles in layout.card_piles.values():
            pile = piles[card]
            if pile is not None and game._P[pile]:
                return card
        return tuple(game._s[slot] for slot in layout.card_slots(card))

    def _likeness(self, game: State, seat: int, card: int) -> tuple[int, int, Any]:
        """Equal for cards that make one move."""
        pile = game._w[card]
        if self._always_seen or self._layout.sees(seat, pile, game._w):
            return self._layout.face_of[card], pile, self._condition(game, card)
        return HIDDEN, pile, game._P[pile].index(card)

    def keyed(self, game: State, seat: int, cards: Sequence[int]) -> list[tuple[Any, int]]:
        """Every card with its key, which copies may share."""
        named = self.name(game, seat, cards)
        if len(named) == len(cards):
            return list(named.items())
        keys = {self._likeness(game, seat, card): key for key, card in named.items()}
        found = ((keys.get(self._likeness(game, seat, card)), card) for card in cards)
        return [(key, card) for key, card in found if key is not None]

    def find(self, game: State, seat: int, cards: Sequence[int], key: Any) -> int:
        if self._always_seen and type(key) is int:
            face_of = self._layout.face_of
            for card in cards:
                if face_of[card] == key:
                    return card
        return self.name(game, seat, cards)[key]

    def name(self, game: State, seat: int, cards: Sequence[int]) -> dict[Any, int]:
        """The card that each key stands for."""
        if self._always_seen:
            face_of, by_face = self._layout.face_of, {}
            for card in cards:
                by_face[face_of[card]] = card
            if len(by_face) == len(cards):
                return by_face
        different: dict[Any, int] = {}
        for card in cards:
            different.setdefault(self._likeness(game, seat, card), card)
        faces = [face for face, _, _ in different]
        clashes = Counter(faces) if len(set(faces)) < len(faces) else None
        named: dict[Any, int] = {}
        for (face, pile, position), card in different.items():
            if face != HIDDEN and (not clashes or clashes[face] == 1):
                named[face] = card
                continue
            place, number = self._place(pile, seat), position if face == HIDDEN else 0
            while (face, place, number) in named:
                number += 1
            if face == HIDDEN or number < self._copies[self._ranks[face]]:
                named[face, place, number] = card
        return named

    def face(self, key: Any) -> int:
        return key if isinstance(key, int) else int(key[0])

    def code(self, key: Any) -> int:
        if isinstance(key, int):
            return self._starts[self._ranks[key]]
        face, place, number = key
        if face == HIDDEN:
            return int(self._starts[-1] + place * self._positions + number)
        rank = self._ranks[face]
        return int(self._starts[rank] + 1 + place * self._copies[rank] + number)

    def key(self, code: int) -> Any:
        rank = bisect_right(self._starts, code) - 1
        code -= self._starts[rank]
        if rank == len(self._faces):
            return (HIDDEN, *divmod(code, self._positions))
        face = self._faces[rank]
        return (face, *divmod(code - 1, self._copies[rank])) if code else face

    def text(self, key: Any) -> str:
        if isinstance(key, int):
            return self._layout.faces[key].name
        face, place, number = key
        if face == HIDDEN:
            return f"{self._labels[place]}#{number + 1}"
        copy = f", copy {number + 1}" if number else ""
        return f"{self._layout.faces[face].name} ({self._labels[place]}{copy})"

    def argument(self, key: Any) -> str:
        face = self.face(key)
        return self.text(key if face == HIDDEN else face)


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
    """A key is a card's key and the number of its effect. An effect is card × stride + number."""

    def __init__(self, cards: PlacedCards, layout: Layout, hooks: Hooks) -> None:
        self.cards = cards
        self._stride = max(hooks.most_effects, 1)
        self._suffixes = [effect_suffixes(hooks, face) for face in layout.faces]
        self.size = cards.size * self._stride

    def name(self, game: State, seat: int, effects: Sequence[int]) -> dict[Any, int]:
        named: dict[Any, int] = {}
        for key, effect in self.keyed(game, seat, effects):
            named.setdefault(key, effect)
        return named

    def keyed(self, game: State, seat: int, effects: Sequence[int]) -> list[tuple[Any, int]]:
        stride = self._stride
        cards = list(dict.fromkeys([effect // stride for effect in effects]))
        keys = {card: key for key, card in self.cards.keyed(game, seat, cards)}
        return [
            ((keys[one // stride], one % stride), one) for one in effects if one // stride in keys
        ]

    def find(self, game: State, seat: int, effects: Sequence[int], key: Any) -> int:
        return self.name(game, seat, effects)[key]

    def code(self, key: tuple[Any, int]) -> int:
        return self.cards.code(key[0]) * self._stride + key[1]

    def key(self, code: int) -> tuple[Any, int]:
        return (self.cards.key(code // self._stride), code % self._stride)

    def suffix(self, face: int, number: int) -> str:
        suffixes = [] if face == HIDDEN else self._suffixes[face]
        return suffixes[number] if number < len(suffixes) else f": effect {number + 1}"

    def text(self, key: tuple[Any, int]) -> str:
        return self.cards.text(key[0]) + self.suffix(self.cards.face(key[0]), key[1])

    def argument(self, key: tuple[Any, int]) -> str:
        return self.cards.argument(key[0])
