"""A seat's view as a vector of numbers, laid out by the ruleset's declarations.

Only the view is read, so a vector tells no more than the view does. `Encoder.names` and the table
in `docs/adapters.md` say what each entry is.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from math import inf
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rulec.adapters.actions import Actions, Prefix
from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, game_code, kinds_in, walk
from rulec_interpreter.errors import InvalidSettings
from rulec_interpreter.layout.living import living_of
from rulec_interpreter.moves.places import numbered_spaces

MOST_ENTRIES = 2_000_000

Vector: TypeAlias = NDArray[np.float32]
# Adds one value of a view to the vector, for the seat that sees it.
Writer: TypeAlias = Callable[[Vector, Any, int], None]


def _ignore(out: Vector, value: Any, seat: int) -> None:
    pass


class Encoder:
    def __init__(self, model: m.Model, players: int, actions: Actions) -> None:
        self._model = model
        self._players = players
        self.names: list[str] = []
        self._bounds: list[tuple[float, float]] = []
        self._seats = ["me", *(f"left {steps}" for steps in range(1, players))]
        self._card_state = {name: self._state_of(kind) for name, kind in model.kinds.items()}
        self._living = living_of(model)
        # In any other pile, a card that lies face up is just a known card.
        turning = (field.type for field in all_fields(model) if field.face_down)
        self._turning = frozenset[str]().union(*map(kinds_in, turning))
        self._grants = [node for node in walk(*game_code(model)) if isinstance(node, m.Grant)]

        self._own_seat = self._one_hot("seat", range(players))
        self._over = self._entry("over", 0, 1)
        self._sealed = self._entry("sealed", 0, 1)
        self._waiting = self._one_hot("waiting", self._seats)
        self._phase = self._one_hot("phase", model.phases, most=inf)
        self._chosen_count = self._entry("chosen/count", 0, inf)
        members = (member for enum in model.enums.values() for member in enum.members)
        self._chosen = self._one_hot(
            "chosen/holds", dict.fromkeys([*model.faces, *members]), most=inf
        )
        self._table = self._holder("table", model.table, [])
        self._holders = [self._holder(name, model.player, [m.PLAYER]) for name in self._seats]
        self._pending = [
            self._entry(f"pending/{step}", 0, actions.count) for step in range(1, actions.steps)
        ]
        self._pieces = self._one_hot("pending/holds", actions.pieces, most=inf)
        self.low, self.high = np.array(self._bounds, np.float32).T.copy()

    def encode(self, view: Mapping[str, Any], pending: Prefix = ()) -> Vector:
        out, seat = np.zeros(len(self.names), np.float32), view["seat"]
        out[self._own_seat[seat]] = 1
        out[self._over] = "result" in view
        out[self._sealed] = "sealed" in view
        for other in view["waiting"]:
            if other >= 0:
                out[self._waiting[self._relative(other, seat)]] = 1
        for phase in view["phase"]:
            out[self._phase[phase]] += 1
        for item in view["asking"]["chosen"] if "asking" in view else ():
            out[self._chosen_count] += 1
            if isinstance(item, str) and item in self._chosen:
                out[self._chosen[item]] += 1
        self._table(out, view["table"], seat)
        for steps, write in enumerate(self._holders):
            write(out, view["players"][(seat + steps) % self._players], seat)
        for step, action in enumerate(pending):
            if pending[0] in self._pieces:
                out[self._pieces[action]] += 1
            else:
                out[self._pending[step]] = action + 1
        return out

    def _relative(self, other: int, seat: int) -> str:
        return self._seats[(other - seat) % self._players]

    def _entry(self, name: str, low: float, high: float) -> int:
        if len(self.names) == MOST_ENTRIES:
            raise InvalidSettings(
                f"An observation of {self._model.title} would have more than {MOST_ENTRIES:,} "
                "numbers. Declare each pile with only the kinds of card that it holds."
            )
        self.names.append(name)
        self._bounds.append((low, high))
        return len(self.names) - 1

    def _one_hot(self, name: str, keys: Iterable[Any], most: float = 1) -> dict[Any, int]:
        return {key: self._entry(f"{name}/{key}", 0, most) for key in keys}

    def _faces(self, kinds: frozenset[str]) -> list[str]:
        return [name for name, face in self._model.faces.items() if face.kind in kinds]

    def _shown(self, fits: Callable[[list[m.Type]], bool]) -> Iterator[m.Field]:
        """Shown values stand among a view's fields. One that also takes an enum is a counter."""
        for value in self._model.values.values():
            types, index = [parameter.type for parameter in value.parameters], None
            if types and isinstance(last := types[-1], m.EnumType):
                types, index = types[:-1], last.name
            if value.shown and fits(types) and not isinstance(value.type, m.PileType):
                yield m.Field(value.name, value.type, None, value.span, index)

    def _state_of(self, kind: m.Kind) -> list[m.Field]:
        """What a card's name does not tell."""
        fields = kind.fields.values()
        own = [field for field in fields if field.changes or isinstance(field.type, m.PileType)]
        return [*own, *self._shown(lambda types: bool(types) and kind.name in kinds_in(types[0]))]

    def _holder(self, name: str, fields: Mapping[str, m.Field], takes: list[m.Type]) -> Writer:
        """The table or a player. The state of its cards is summed by their names."""
        cards: dict[str, Writer] = {}
        write = self._fields(name, [*fields.values(), *self._shown(takes.__eq__)], cards, False)
        for face in self._faces(self._kinds_under(fields.values())):
            if write_card := self._card(f"{name}/cards/{face}", self._model.faces[face], cards):
                cards[face] = write_card
        return write

    def _card(self, name: str, face: m.Face, cards: Mapping[str, Writer]) -> Writer | None:
        """None if the card's name tells all."""
        living, state = self._living, self._card_state[face.kind]
        parts = {"fields": self._fields(name, state, cards, True)} if state else {}
        if living.facing and face.kind in self._turning:
            parts["facing"] = _counting(self._one_hot(f"{name}/facing", ("up", "down"), inf))
        if living.tokens:
            parts["token"] = _adding(self._entry(f"{name}/token", 0, inf))
        grants = [grant for grant in self._grants if face.kind in kinds_in(grant.cards.type)]
        losses = {grant.ability for grant in grants if not grant.gains}
        abilities: dict[str, list[Any]] = {
            "gained": [grant.ability for grant in grants if grant.gains],
            "lost": [use.rule for use in face.rules if losses & {use.rule, None}],
        }
        for key, rules in abilities.items():
            if rules:
                parts[key] = _naming(self._one_hot(f"{name}/{key}", dict.fromkeys(rules), inf))

        def write(out: Vector, card: Mapping[str, Any], seat: int) -> None:
            for key, write_part in parts.items():
                if key in card:
                    write_part(out, card[key], seat)

        return write if parts else None

    def _kinds_under(self, fields: Iterable[m.Field]) -> frozenset[str]:
        found, unread = set[str](), list(fields)
        while unread:
            if isinstance(pile := unread.pop().type, m.PileType):
                for kind in pile.kinds - found:
                    found.add(kind)
                    unread += self._model.kinds[kind].fields.values()
        return frozenset(found)

    def _fields(
        self, name: str, fields: Iterable[m.Field], cards: Mapping[str, Writer], summed: bool
    ) -> Writer:
        writers: dict[str, Writer] = {}
        grids: list[Writer] = []
        for field in fields:
            path = f"{name}/{field.name}"
            if isinstance(field.type, m.PileType):
                ordered = not summed and field.seen_by != "owner"
                if field.index:
                    members = self._model.enums[field.index].members
                    row = {
                        one: self._pile(f"{path}/{one}", field.type, cards, ordered)
                        for one in members
                    }
                    writers[field.name] = _by_key(row)
                else:
                    writers[field.name] = self._pile(path, field.type, cards, ordered)
                if field.grid:
                    grids.append(self._grid(path, field.name, field.type, field.grid))
            elif field.index:
                entries = {
                    member: self._value(
                        f"{name if field.spread else path}/{member}", field.type, summed
                    )
                    for member in self._model.enums[field.index].members
                }
                writers |= entries if field.spread else {field.name: _by_key(entries)}
            else:
                writers[field.name] = self._value(path, field.type, summed)
        return _in_turn([_by_key(writers), *grids]) if grids else _by_key(writers)

    def _grid(self, name: str, key: str, pile: m.PileType, grid: m.Grid) -> Writer:
        """It is given all the holder's fields, since the cards and their spaces are two of them."""
        faces = self._faces(pile.kinds)
        spaces = {
            (column, row): (
                self._entry(f"{name}/at/{column},{row}/count", 0, 1),
                self._one_hot(f"{name}/at/{column},{row}/holds", faces),
            )
            for column, row in numbered_spaces(grid)
        }

        def write(out: Vector, fields: Mapping[str, Any], seat: int) -> None:
            for card, (column, row) in zip(fields[key], fields[f"{key}.spaces"], strict=True):
                if (column, row) in spaces:
                    filled, holds = spaces[column, row]
                    out[filled] = 1
                    if card is not None:
                        out[holds[card["name"]]] = 1

        return write

    def _pile(
        self, name: str, pile: m.PileType, cards: Mapping[str, Writer], ordered: bool
    ) -> Writer:
        faces, most = self._faces(pile.kinds), limits.CARDS_IN_GAME
        size, unknown = (self._entry(f"{name}/{what}", 0, most) for what in ("count", "unknown"))
        copies = self._one_hot(f"{name}/holds", faces, most)
        places = self._one_hot(f"{name}/position", faces, most) if ordered else None

        def write(out: Vector, held: list[Any], seat: int) -> None:
            if not held:
                return
            out[size] += len(held)
            out[unknown] += held.count(None)
            for position, card in enumerate(held, 1):
                if card is not None:
                    face = card["name"]
                    out[copies[face]] += 1
                    if places and not out[places[face]]:
                        out[places[face]] = position
                    if face in cards:
                        cards[face](out, card, seat)

        return write

    def _value(self, name: str, type_: m.Type, summed: bool) -> Writer:
        """`summed` entries may be added to more than once."""
        most = inf if summed else 1
        match type_:
            case m.IntType(low=low, high=high):
                # A value that is not there reads as 0.
                least = 0 if low is not None and low >= 0 else (-inf if summed else low or -inf)
                greatest = inf if summed or high is None else max(high, 0)
                return _adding(self._entry(name, least, greatest))
            case m.BoolType():
                return _adding(self._entry(name, 0, most))
            case m.SpaceType():
                column, row = (self._entry(f"{name}/{axis}", -inf, inf) for axis in "xy")
                return lambda out, space, seat: np.add.at(out, [column, row], space)
            case m.EnumType(name=enum):
                return _counting(self._one_hot(name, self._model.enums[enum].members, most))
            case m.CardType(kinds=kinds) | m.NameType(kinds=kinds):
                return _counting(self._one_hot(name, self._faces(kinds), most))
            case m.TargetType(kinds=kinds):
                card = self._value(f"{name}/card", m.CardType(kinds), summed)
                player = self._value(f"{name}/player", m.PLAYER, summed)
                return lambda out, target, seat: (card if isinstance(target, str) else player)(
                    out, target, seat
                )
            case m.EffectType():
                faces = self._one_hot(name, self._model.faces, most)
                count = _counting(faces)
                return lambda out, text, seat: count(
                    out, text if text in faces else text.rpartition(": ")[0], seat
                )
            case m.PlayerType():
                count = _counting(self._one_hot(name, self._seats, most))
                return lambda out, other, seat: count(out, self._relative(other, seat), seat)
            case m.MaybeType(item=item):
                return self._items(
                    f"{name}/known", most, self._value(f"{name}/is", item, summed), False
                )
            case m.ListType(item=item):
                return self._items(
                    f"{name}/count", inf, self._value(f"{name}/holds", item, True), True
                )
        return _ignore

    def _items(self, name: str, most: float, write_item: Writer, is_list: bool) -> Writer:
        count = self._entry(name, 0, most)

        def write(out: Vector, value: Any, seat: int) -> None:
            for item in value if is_list else [value]:
                out[count] += 1
                if item is not None:
                    write_item(out, item, seat)

        return write


def _by_key(writers: Mapping[str, Writer]) -> Writer:
    def write(out: Vector, values: Mapping[str, Any], seat: int) -> None:
        for key, write_one in writers.items():
            if values[key] is not None:
                write_one(out, values[key], seat)

    return write


def _in_turn(writers: list[Writer]) -> Writer:
    def write(out: Vector, value: Any, seat: int) -> None:
        for write_one in writers:
            write_one(out, value, seat)

    return write


def _adding(index: int) -> Writer:
    def write(out: Vector, number: int, seat: int) -> None:
        out[index] += number

    return write


def _naming(indexes: Mapping[str, int]) -> Writer:
    def write(out: Vector, abilities: Iterable[Mapping[str, str]], seat: int) -> None:
        for ability in abilities:
            out[indexes[ability["name"]]] += 1

    return write


def _counting(indexes: Mapping[Any, int]) -> Writer:
    def write(out: Vector, key: Any, seat: int) -> None:
        out[indexes[key]] += 1

    return write
