"""Moves: shared objects, each with a text and a number, made when first offered."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from operator import attrgetter
from typing import Any, SupportsIndex, cast, overload

from rulec_dsl import model as m
from rulec_dsl.words import player_name
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.fields import ChanceMode
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.plan import Plan
from rulec_interpreter.moves.codecs import (
    Codec,
    Copies,
    Effects,
    Listed,
    NamedCards,
    Numbers,
    PlacedCards,
    Targets,
)
from rulec_interpreter.moves.places import Piles, Sets, Spaces
from rulec_interpreter.moves.ranges import Ranges
from rulec_interpreter.runtime.copies import CardKeys
from rulec_interpreter.runtime.move import NO_ID, Move

_NAMED = (m.CardType, m.EffectType, m.TargetType, m.NameType, m.ListType, m.PileType)
# Sets and amounts can make any number of different moves.
_MOST_MOVES_KEPT = 100_000
# Where cards are made: the copies of one that chance has ids for, beyond the cards at the start.
_MORE_COPIES = 20
_id_of = attrgetter("id")


def is_set(parameter: plan.Parameter) -> bool:
    return isinstance(parameter.binder.local.type, m.ListType)


def is_alone(family: plan.Family) -> bool:
    """Whether a set needs no brackets, since it is the move's only pick."""
    return len(family.parameters) == 1


def join_words(action: str, parameters: Sequence[plan.Parameter], texts: Sequence[str]) -> str:
    """Card names hold spaces, so a comma parts two that stand side by side."""
    out, after_card = action, False
    for parameter, text in zip(parameters, texts, strict=True):
        is_card = isinstance(parameter.binder.local.type, _NAMED)
        out += (", " if is_card and after_card else " ") + text
        after_card = is_card
    return out


class MoveTable(dict[Any, Move]):
    """One family's moves by key: a parameter's own if there is just one, or else a tuple.

    Moves that hold a set are *spelt*. Then the ids are those of pieces, one parameter's after
    another's, and a move's `parts` are its pieces.
    """

    def __init__(self, family: plan.Family, codecs: list[Codec], start: int) -> None:
        self.family = family
        self.codecs = codecs
        self.start = start
        self.is_spelt = any(map(is_set, family.parameters))
        sizes = [codec.size for codec in codecs]
        self._firsts = list(accumulate(sizes, initial=start))
        self.size = sum(sizes) if self.is_spelt else prod(sizes)
        self.tells_copies = any(isinstance(codec, Copies) for codec in codecs)
        self._outcome = lru_cache(_MOST_MOVES_KEPT)(self._new_outcome)
        self._by_card: list[Move] = []

    @property
    def amounts(self) -> range | None:
        """If a number is the only pick, those that have ids."""
        is_amount = len(self.codecs) == 1 and isinstance(self.codecs[0], Numbers)
        return cast(Numbers, self.codecs[0]).numbers if is_amount else None

    def __missing__(self, key: Any) -> Move:
        if len(self) >= _MOST_MOVES_KEPT:
            self.clear()
        return self.setdefault(key, self.make((key,) if len(self.codecs) == 1 else key))

    def make(self, keys: tuple[Any, ...]) -> Move:
        pairs = list(zip(self.codecs, keys, strict=True))
        code: int | None = None if self.is_spelt else 0
        for codec, key in () if self.is_spelt else pairs:
            own = codec.code(key)
            code = None if code is None or own is None else code * codec.size + own
        texts = [codec.text(key) for codec, key in pairs]
        family = self.family
        move = Move(
            texts[0] if family.is_chance else join_words(family.name, family.parameters, texts)
        )
        move.action = family.name
        move.args = tuple(codec.argument(key) for codec, key in pairs)
        move.id = NO_ID if code is None else self.start + code
        move.parts = self._spelling(pairs) if code is None else (move.id,)
        move.weight = 1
        move._family = family.number
        move._keys = keys
        return move

    def _spelling(self, pairs: list[tuple[Codec, Any]]) -> tuple[int, ...]:
        """Empty if it cannot be spelt either."""
        parts = []
        for first, (codec, key) in zip(self._firsts, pairs if self.is_spelt else (), strict=False):
            for code in codec.spelling(key):
                if code is None:
                    return ()
                parts.append(first + code)
        return tuple(parts)

    def _piece(self, number: int) -> Move:
        index = bisect_right(self._firsts, number) - 1
        name = self.family.parameters[index].binder.local.name
        words = self.codecs[index].piece(number - self._firsts[index])
        piece = Move(f"{self.family.name} … {name}: {words}")
        piece.action, piece.args, piece.id, piece.parts = self.family.name, (), number, (number,)
        piece.weight, piece._family, piece._keys = 1, self.family.number, ()
        return piece

    def outcomes(
        self, items: Sequence[Any], faces: Sequence[int], likenesses: Sequence[Hashable]
    ) -> tuple[Move, ...]:
        """What chance can make of the items. An outcome's key is the first that it stands for.

        If the table `tells_copies`, those that differ in their likenesses are different outcomes.
        """
        codec = self.codecs[0]
        keys = [codec.key_of_outcome(item, faces) for item in items]
        if isinstance(codec, Copies):
            kinds = defaultdict[int, dict[Hashable, int]](dict)
            keys = [
                key + codec.stride * kinds[key].setdefault(likeness, len(kinds[key]))
                for key, likeness in zip(keys, likenesses, strict=True)
            ]
        firsts, weights = dict(zip(reversed(keys), reversed(items), strict=True)), Counter(keys)
        found = map(self._outcome, weights, map(firsts.get, weights), weights.values())
        return tuple(sorted(found, key=_id_of))

    def single_cards(self, cards: Sequence[int], faces: Sequence[int]) -> tuple[Move, ...]:
        """The `outcomes` of a shuffle, in a game whose cards all differ and stay as they are."""
        if not self._by_card:
            self._by_card = [self.outcomes([c], faces, [c])[0] for c in range(len(faces))]
        return tuple(sorted(map(self._by_card.__getitem__, cards), key=_id_of))

    def _new_outcome(self, key: int, item: Any, weight: int) -> Move:
        outcome = self.make((key,))
        outcome._keys, outcome.weight = (item,), weight
        return outcome

    def numbered(self, number: int) -> Move:
        if self.is_spelt:
            return self._piece(number)
        code, keys = number - self.start, []
        for codec in reversed(self.codecs):
            code, own = divmod(code, codec.size)
            keys.append(codec.key(own))
        return self.make(tuple(reversed(keys)))


class NumberedMoves(Sequence[Move]):
    """The moves that have some range of ids. Each is made when it is asked for."""

    def __init__(self, space: MoveSpace, ids: range) -> None:
        self._space, self._ids = space, ids

    def __len__(self) -> int:
        return len(self._ids)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> NumberedMoves: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Move | NumberedMoves:
        if isinstance(index, slice):
            return NumberedMoves(self._space, self._ids[index])
        return self._space.numbered(self._ids[index])

    def __repr__(self) -> str:
        return f"<Moves with ids in {self._ids}>"


class MoveSpace:
    """Every move of games with one set of settings. Outcomes of chance are numbered last."""

    def __init__(self, game: Plan, layout: Layout) -> None:
        self._plan = game
        self._layout = layout
        self._ranges = Ranges(layout, game.hooks)
        self._in_order: list[MoveTable] = []
        self.size = 0
        for family in sorted(game.families, key=lambda family: family.is_chance):
            codecs = [self._codec(family, index) for index in range(len(family.parameters))]
            if family.is_chance and game.chance == ChanceMode.LAZY:
                codecs = [self._with_copies(family, *codecs)]
            self._in_order.append(MoveTable(family, codecs, self.size))
            self.size += self._in_order[-1].size
        self.tables = sorted(self._in_order, key=lambda table: table.family.number)

    def table(self, family: int) -> MoveTable:
        return self.tables[family]

    def move_for(self, family: int, keys: tuple[Any, ...]) -> Move:
        """From keys in which a truth is a number."""
        table = self.tables[family]
        types = (parameter.binder.local.type for parameter in table.family.parameters)
        own = tuple(bool(key) if t == m.BOOL else key for key, t in zip(keys, types, strict=True))
        return table[own[0] if len(own) == 1 else own]

    @property
    def incomplete(self) -> list[MoveTable]:
        """Those that could offer a player a move with neither an id nor parts."""
        tables = (table for table in self.tables if not table.family.is_chance)
        return [table for table in tables if not all(one.is_complete for one in table.codecs)]

    @property
    def has_extra_copies(self) -> bool:
        codecs = (codec for table in self.tables for codec in table.codecs)
        return any(getattr(codec, "cards", codec).has_extra_copies for codec in codecs)

    def nearest_id(self, move: Move) -> int | None:
        """The move's id, or else that of the most like it, if any of its family has one."""
        table, code = self.tables[move._family], 0
        if table.is_spelt or not table.size:
            return None
        for codec, key in zip(table.codecs, move._keys, strict=True):
            code = code * codec.size + codec.nearest_code(key)
        return table.start + code

    def card_keys(self, family: int, parameter: int) -> CardKeys:
        codec = self.tables[family].codecs[parameter]
        assert isinstance(codec, PlacedCards | Effects | Targets | Sets)
        return (codec if isinstance(codec, PlacedCards) else codec.cards).keys

    def listed(self, of_chance: bool) -> NumberedMoves:
        first = sum(table.size for table in self.tables if not table.family.is_chance)
        return NumberedMoves(self, range(first, self.size) if of_chance else range(first))

    def numbered(self, number: int) -> Move:
        index = bisect_right(self._in_order, number, key=lambda table: table.start) - 1
        return self._in_order[index].numbered(number)

    def _with_copies(self, family: plan.Family, names: Codec) -> Codec:
        layout, naming = self._layout, self._plan.domains.naming(family, 0)
        most = max(map(len, layout.copies), default=0)
        if layout.living.faces:
            most = len(layout.where) + _MORE_COPIES
        return Copies(names, most) if naming and most > 1 else names

    def _codec(self, family: plan.Family, index: int) -> Codec:
        layout, domains, is_chance = self._layout, self._plan.domains, family.is_chance
        parameter, naming = family.parameters[index], domains.naming(family, index)
        item = parameter.binder.local.type
        if naming is None:
            if item == m.SPACE:
                return Spaces(layout.model)
            if isinstance(item, m.PileType):
                return Piles(layout, item.kinds, domains.piles_on_offer(parameter))
            if isinstance(item, m.NameType):
                return NamedCards(layout, item.kinds, by_face=True)
            if isinstance(item, m.EnumType):
                members = layout.model.enums[item.name].members
                return Listed(range(len(members)), members)
            if item == m.BOOL:
                return Listed([False, True], ["false", "true"], [False, True])
            if item == m.PLAYER:
                seats = range(layout.players)
                return Listed(seats, map(player_name, seats), seats)
            ranges, source = self._ranges, parameter.source
            return Numbers(ranges.offered(source), ranges.is_whole(source), is_chance)
        if isinstance(item, m.CardType) and (naming.by != "place" or is_chance):
            return NamedCards(layout, naming.kinds, by_face=layout.living.faces)
        cards = PlacedCards(layout, naming, parameter.looking or is_chance, domains)
        if isinstance(item, m.ListType):
            return Sets(cards, is_alone(family))
        if isinstance(item, m.TargetType):
            return Targets(cards, layout.players)
        return Effects(cards, layout, self._plan.hooks) if item == m.EFFECT else cards
