"""How each thing that a player can pick is named and numbered.

Compiled code knows a pick by its *key*, a number. A codec turns a key into the pick's text, its
value in `Move.args`, and a code below `size`, and a code back into a key. There is no telling
how many copies may come to differ, so some keys have no code.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.words import player_name
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.fields import Pile
from rulec_interpreter.lower.plan.domains import Domains, Naming
from rulec_interpreter.lower.plan.hooks import Hooks
from rulec_interpreter.runtime.copies import CardKeys
from rulec_interpreter.runtime.faults import Fault


class Codec:
    """Unless a codec says otherwise, a key is its own code."""

    size: int
    # Whether every key has a code.
    is_complete = True
    # Whether it has codes for copies that differ in more than their piles and fields.
    has_extra_copies = False

    def code(self, key: int) -> int | None:
        return key

    def nearest_code(self, key: int) -> int:
        """For a key with no code, that of the nearest copy, number or place that has one."""
        return self.code(key) or 0

    def key(self, code: int) -> int:
        return code

    def text(self, key: int) -> str:
        raise NotImplementedError

    def argument(self, key: int) -> Any:
        return self.text(key)

    def spelling(self, key: Any) -> list[int | None]:
        """Its codes, in a move that is put together piece by piece."""
        return [self.code(key)]

    def piece(self, code: int) -> str:
        return self.text(self.key(code))

    def key_of_outcome(self, item: Any, faces: Sequence[int]) -> int:
        """It is the same for all copies of a card."""
        return int(item)


class Numbers(Codec):
    def __init__(self, numbers: range, is_complete: bool, is_chance: bool) -> None:
        self.numbers = numbers
        self.is_complete = is_complete
        self._is_chance = is_chance
        self.size = len(numbers)

    def code(self, key: int) -> int | None:
        if key in self.numbers:
            return key - self.numbers.start
        if self._is_chance:
            raise Fault(Failure.CHOICE_OUT_OF_RANGE, key, self.numbers.start, self.numbers.stop - 1)
        return None

    def nearest_code(self, key: int) -> int:
        return max(0, min(key - self.numbers.start, self.size - 1))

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
    """Cards that need no place. A key is the first copy in the game, or else the face."""

    def __init__(self, layout: Layout, kinds: frozenset[str], by_face: bool) -> None:
        faces = [number for number, kind in enumerate(layout.kinds) if kind in kinds]
        self._of_faces = {face: face if by_face else layout.copies[face][0] for face in faces}
        self._numbers = layout.numbers
        super().__init__(self._of_faces.values(), [layout.names[face] for face in faces])

    def key_of_outcome(self, item: Any, faces: Sequence[int]) -> int:
        return self._of_faces[self._numbers[item] if isinstance(item, str) else faces[item]]


class Copies(Codec):
    """Outcomes of lazy chance. After all the names come all their second copies, and so on."""

    def __init__(self, names: Codec, most: int) -> None:
        self._names = names
        self.stride, self.size = names.size, names.size * most

    def code(self, key: int) -> int | None:
        return key if key < self.size else None

    def text(self, key: int) -> str:
        copy, code = divmod(key, self.stride)
        return self._names.text(self._names.key(code)) + (f" (copy {copy + 1})" if copy else "")

    def argument(self, key: int) -> Any:
        return self._names.argument(self._names.key(key % self.stride))

    def key_of_outcome(self, item: Any, faces: Sequence[int]) -> int:
        return self._names.nearest_code(self._names.key_of_outcome(item, faces))


HIDDEN = -1
_NO_PLACE, _ELSEWHERE = -1, 0
# The copies of a name in one place that have codes, unless the fields of a fixed number of cards
# tell them apart. And the positions in a hidden pile that do, beyond the cards at the start.
_COPIES_WITH_CODES = 4
_MORE_POSITIONS = 20


class _Numbering:
    """Numbers each name, its `copies` in each place, and then the `positions` of hidden cards."""

    def __init__(self, places: int, copies: list[int], positions: int) -> None:
        self.copies = copies
        self.positions = positions
        self.starts = [0, *accumulate(1 + places * count for count in copies)]
        self.size = self.starts[-1] + places * positions

    def parts(self, number: int) -> tuple[int, int, int]:
        """The name's rank, the place, and the copy or the position."""
        if number >= self.starts[-1]:
            return HIDDEN, *divmod(number - self.starts[-1], self.positions)
        rank = bisect_right(self.starts, number) - 1
        if number == self.starts[rank]:
            return rank, _NO_PLACE, 0
        return rank, *divmod(number - self.starts[rank] - 1, self.copies[rank])

    def number(self, rank: int, place: int, index: int) -> int | None:
        if place == _NO_PLACE:
            return self.starts[rank]
        first, room = self.starts[-1], self.positions
        if rank != HIDDEN:
            first, room = self.starts[rank] + 1, self.copies[rank]
        return first + place * room + index if index < room else None


class PlacedCards(Codec):
    """Cards that may need a place. `CardKeys` says how they are numbered."""

    def __init__(self, layout: Layout, naming: Naming, looking: bool, domains: Domains) -> None:
        self._layout = layout
        self._domains = domains
        self._naming = naming
        self._changing = domains.changing_in(naming.sources)
        self._always_seen = looking or all(source.visible for source in naming.sources)
        self._labels = ["elsewhere"]
        self._places: dict[tuple[Any, ...], int] = {}
        for source in naming.sources:
            self._add_places(source.scope, source.name, source.own)
        self._faces = [n for n, face in enumerate(layout.faces) if face.kind in naming.kinds]
        self._ranks = {face: rank for rank, face in enumerate(self._faces)}
        on_cards = any(source.scope == "card" for source in naming.sources)
        is_seen, places, cards = self._always_seen, len(self._labels), len(layout.face_of)
        if layout.living.faces:
            most, ranks = limits.CARDS_IN_GAME, len(self._faces)
            self._keys = _Numbering(places, [most] * ranks, 0 if is_seen else most)
            positions = 0 if is_seen else cards + _MORE_POSITIONS
            self._codes = _Numbering(places, [_COPIES_WITH_CODES] * ranks, positions)
        else:
            keys, codes = [], []
            for face in self._faces:
                count = len(layout.copies[face]) if len(layout.copies[face]) > 1 else 0
                has_fields = on_cards or layout.kinds[face] in self._changing
                keys.append(count if has_fields or naming.may_differ else min(count, 1))
                codes.append(count if has_fields else min(keys[-1], _COPIES_WITH_CODES))
                self.has_extra_copies |= codes[-1] > 1 and not has_fields
            self._keys = _Numbering(places, keys, 0 if is_seen else cards)
            self._codes = _Numbering(places, codes, 0 if is_seen else cards)
        self.size = self._codes.size
        self.is_complete = self._keys.size == self.size

    def code(self, key: int) -> int | None:
        return self._codes.number(*self._keys.parts(key))

    def nearest_code(self, key: int) -> int:
        rank, place, index = self._keys.parts(key)
        room = self._codes.positions if rank == HIDDEN else self._codes.copies[rank]
        return self._codes.number(rank, place, min(index, room - 1)) or 0

    def key(self, code: int) -> int:
        return self._keys.number(*self._codes.parts(code)) or 0

    def _add_places(self, scope: m.Scope, name: str, own: bool) -> None:
        layout = self._layout
        places: dict[tuple[Any, ...], str] = {}
        if scope == "card" and not layout.living.faces:
            for number, face in enumerate(layout.faces):
                if name in layout.model.kinds[face.kind].fields:
                    places["card", name, number] = f"{face.name}'s {name}"
        else:
            row = (pile.label for pile in layout.slots.piles if pile.field.name == name)
            for label in [name] if scope == "card" else dict.fromkeys(row):
                places[scope, label] = label
                for seat in range(layout.players if scope == "player" and not own else 0):
                    places[scope, label, seat] = f"Player {seat + 1}'s {label}"
        for place, label in places.items():
            if place not in self._places:
                self._places[place] = len(self._labels)
                self._labels.append(label)

    def _places_of_piles(self, is_own: bool) -> list[int]:
        layout, places = self._layout, self._places

        def place(pile: Pile) -> int:
            name = pile.label
            if pile.seat is not None:
                return places.get(("player", name, *[pile.seat] * (not is_own)), _ELSEWHERE)
            scope = "table" if layout.model.table.get(pile.field.name) is pile.field else "card"
            return places.get((scope, name), _ELSEWHERE)

        found = layout.by_pile(place)
        for number, host in enumerate(() if layout.living.faces else layout.hosts):
            if host is not None:
                held = ("card", layout.piles[number].field.name, layout.face_of[host])
                found[number] = places.get(held, _ELSEWHERE)
        return found

    @cached_property
    def keys(self) -> CardKeys:
        layout, numbering, domains = self._layout, self._keys, self._domains
        ranks = [self._ranks.get(face, -1) for face in range(len(layout.faces))]
        copies = [*numbering.copies, 0]
        return CardKeys(
            self._always_seen,
            [numbering.starts[rank] for rank in ranks],
            [copies[rank] for rank in ranks],
            [kind in self._changing for kind in layout.kinds],
            self._places_of_piles(is_own=True),
            self._places_of_piles(is_own=False),
            numbering.starts[-1],
            numbering.positions,
            self._naming.may_differ,
            self._naming.place_matters,
            layout.by_pile(lambda pile: pile.field.name in self._naming.ordered),
            layout.by_pile(lambda pile: bool(pile.field.in_play)),
            [name in domains.taking_turns for name in layout.names],
        )

    def key_of_outcome(self, item: Any, faces: Sequence[int]) -> int:
        return self.keys.named[faces[int(item)]]

    def face(self, key: int) -> int:
        rank = self._keys.parts(key)[0]
        return HIDDEN if rank == HIDDEN else self._faces[rank]

    def text(self, key: int) -> str:
        rank, place, number = self._keys.parts(key)
        if rank == HIDDEN:
            return f"{self._labels[place]}#{number + 1}"
        name = self._layout.names[self._faces[rank]]
        if place == _NO_PLACE:
            return name
        return f"{name} ({self._labels[place]}{f', copy {number + 1}' if number else ''})"

    def argument(self, key: int) -> str:
        face = self.face(key)
        return self.text(key) if face == HIDDEN else self._layout.names[face]


class Targets(Codec):
    """Cards and players. The players' keys are negative, and their codes come last."""

    def __init__(self, cards: PlacedCards, players: int) -> None:
        self.cards = cards
        self.size = cards.size + players
        self.is_complete = cards.is_complete

    def code(self, key: int) -> int | None:
        return self.cards.size + ~key if key < 0 else self.cards.code(key)

    def nearest_code(self, key: int) -> int:
        return self.cards.size + ~key if key < 0 else self.cards.nearest_code(key)

    def key(self, code: int) -> int:
        return self.cards.key(code) if code < self.cards.size else ~(code - self.cards.size)

    def key_of_outcome(self, item: Any, faces: Sequence[int]) -> int:
        return int(item) if item < 0 else self.cards.key_of_outcome(item, faces)

    def text(self, key: int) -> str:
        return player_name(~key) if key < 0 else self.cards.text(key)

    def argument(self, key: int) -> str | int:
        return ~key if key < 0 else self.cards.argument(key)


def effect_suffixes(hooks: Hooks, face: m.Face) -> list[str]:
    """What follows a card's name to tell its effects apart."""
    labels = []
    for listener, use in hooks.effects_of(face):
        assert isinstance(listener.clause, m.Effect)
        labels.append(listener.clause.label or ("effect" if use.rule == face.name else use.rule))
    suffixes = [
        f": {label}" + (f" {labels[: index + 1].count(label)}" if labels.count(label) > 1 else "")
        for index, label in enumerate(labels)
    ]
    suffixes = [""] if len(labels) == 1 else suffixes
    for number, gained in list(enumerate(hooks.effect_places(face)))[len(labels) :]:
        label = gained and (getattr(gained.clause, "label", None) or gained.origin.name)
        labels.append(label or f"effect {number + 1}")
        count = labels.count(labels[-1])
        suffixes.append(f": {labels[-1]}" + f" {count}" * (count > 1))
    return suffixes


class Effects(Codec):
    """A key is a card's key × stride + the number of its effect, as an effect is of its card."""

    def __init__(self, cards: PlacedCards, layout: Layout, hooks: Hooks) -> None:
        self.cards = cards
        self._stride = max(hooks.most_effects, 1)
        self._suffixes = [effect_suffixes(hooks, face) for face in layout.faces]
        self.size = cards.size * self._stride
        self.is_complete = cards.is_complete

    def code(self, key: int) -> int | None:
        card, number = divmod(key, self._stride)
        code = self.cards.code(card)
        return None if code is None else code * self._stride + number

    def nearest_code(self, key: int) -> int:
        card, number = divmod(key, self._stride)
        return self.cards.nearest_code(card) * self._stride + number

    def key(self, code: int) -> int:
        card, number = divmod(code, self._stride)
        return self.cards.key(card) * self._stride + number

    def key_of_outcome(self, item: Any, faces: Sequence[int]) -> int:
        card, number = divmod(int(item), self._stride)
        return self.cards.key_of_outcome(card, faces) * self._stride + number

    def text(self, key: int) -> str:
        card, number = divmod(key, self._stride)
        face = self.cards.face(card)
        suffixes = [] if face == HIDDEN else self._suffixes[face]
        suffix = suffixes[number] if number < len(suffixes) else f": effect {number + 1}"
        return self.cards.text(card) + suffix

    def argument(self, key: int) -> str:
        return self.cards.argument(key // self._stride)
