"""The `given` block that lays out a position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.words import counted, quote
from rulec_interpreter.game.entrances import Entrance
from rulec_interpreter.game.likeness import card_values, held_values, piles_in_use
from rulec_interpreter.layout.cards import FACINGS
from rulec_interpreter.layout.fields import HOST
from rulec_interpreter.layout.spaces import coordinates
from rulec_interpreter.program.settings import default_decks

_WIDTH = 88


class Unwritable(Exception):
    """Something that the language has no way to name."""


def seat_name(seat: int) -> str:
    return "host" if seat == HOST else f"player {seat + 1}"


class Given:
    """`to_come` has the outcomes of chance that are fixed beyond the entrance's own."""

    def __init__(self, entrance: Entrance, to_come: Sequence[str]) -> None:
        self._entrance, self._to_come = entrance, to_come
        self._game = game = entrance.position
        self._layout, self._model = game._setup.layout, game._setup.model
        self._name = game._setup.words.openly(game._s)
        self._piles = list(piles_in_use(game))
        self._cards = [card for pile in self._piles for card in game._P[pile]]
        self._copies = Counter(map(self._name, self._cards))

    def lines(self) -> list[str]:
        entrance = self._entrance
        parameters = self._model.phases[entrance.phase].parameters
        pairs = zip(entrance.arguments, parameters, strict=True)
        arguments = ", ".join(self._value(value, local.type) for value, local in pairs)
        head = f"given {counted(self._layout.players, 'player')} in {entrance.phase}"
        head += f"({arguments})" if arguments else ""
        block = [
            *self._options(),
            *(f"repeat {n} more time{'s' * (n != 1)} in {phase}" for phase, n in entrance.repeats),
            *self._pile_lines(),
            *self._fields(),
            *self._chance(),
            *(
                f"{seat_name(seat)} plays {quote(line)}"
                for seat, move in entrance.moves
                for line in _as_one_statement(move)
            ),
        ]
        return [head + ":" * bool(block), *(f"    {line}" for line in block)]

    def _options(self) -> Iterator[str]:
        for name, option in self._model.options.items():
            if (value := self._layout.options[name]) != option.default:
                yield f"option {name}: {self._value(value, option.type)}"

    def _pile_lines(self) -> Iterator[str]:
        game, layout = self._game, self._layout
        settings = game._setup.components.settings
        is_usual = not self._model.deck_sections or (
            self._model.deck_lists and settings.decks == default_decks(self._model, layout.players)
        )
        is_untouched = layout.contents == game._P and game._s == layout.values
        if is_usual and is_untouched and not settings.extra:
            return
        sections = {section.pile for section in self._model.deck_sections}
        for pile in self._piles:
            is_filled = pile < len(layout.slots.piles) and (
                layout.contents[pile] or layout.piles[pile].field.name in sections
            )
            if game._P[pile] or is_filled:
                items = _with_copies([self._laid(card) for card in game._P[pile]])
                yield from _wrapped(f"{self._pile(pile)}: ", items or ["[]"])

    def _laid(self, card: int) -> str:
        layout, values = self._layout, self._game._s
        words = quote(self._name(card) or "")
        if layout.grids[self._game._w[card]]:
            place = values[layout.slots.place + card * layout.slots.card_width]
            words += f" at {self._value(place, m.SPACE)}"
        facing = FACINGS[layout.facing(card, values)]
        return f"{words} face {facing}" if facing else words

    def _fields(self) -> Iterator[str]:
        for seat, field, index, value in held_values(self._game):
            if _differs(value, field.default):
                yield self._field(
                    "" if seat is None else f"{seat_name(seat)}.", field, index, value
                )
        for card in self._cards:
            for field, index, value, printed in card_values(self._game, card):
                if _differs(value, printed):
                    yield self._field(f"{self._card(card)}.", field, index, value)
        for seat, points in enumerate(self._game.scores):
            if points:
                yield f"{seat_name(seat)}.score: {points}"

    def _field(self, holder: str, field: m.Field, index: int, value: Any) -> str:
        entry = f"[{self._member(field.index, index)}]" if field.index else ""
        return f"{holder}{field.name}{entry}: {self._value(value, field.type)}"

    def _chance(self) -> Iterator[str]:
        outcomes = [self._outcome(*one) for one in self._entrance.chance]
        outcomes += [quote(one) if one in self._model.faces else one for one in self._to_come]
        for row in _rows(_with_copies(outcomes), _WIDTH - len("chance: ")):
            yield f"chance: {row}"

    def _outcome(self, type_: m.Type, value: Any) -> str:
        if isinstance(type_, m.EnumType):
            return self._model.enums[type_.name].members[int(value)]
        return self._value(value, type_)

    def _member(self, enum: str, index: int) -> str:
        member = self._model.enums[enum].members[index]
        sharing = sum(member in one.members for one in self._model.enums.values())
        return f"{enum}.{member}" if sharing > 1 and member.isidentifier() else member

    def _pile(self, number: int) -> str:
        pile, host = self._layout.piles[number], self._layout.hosts[number]
        name = pile.field.name + (f"[{pile.member}]" if pile.member else "")
        if host is not None:
            return f"{self._card(host)}.{name}"
        return name if pile.seat is None else f"{seat_name(pile.seat)}.{name}"

    def _card(self, card: int) -> str:
        """By its name, or among copies by its place."""
        game, layout, name = self._game, self._layout, self._name(card) or ""
        if card not in self._cards:
            raise Unwritable
        if self._copies[name] == 1:
            return quote(name)
        pile, faces = game._w[card], layout.faces_in(game._s)
        kind, place = layout.kinds[faces[card]], self._pile(pile)
        alike = [one for one in game._P[pile] if layout.kinds[faces[one]] == kind]
        if layout.piles[pile].kinds != {kind}:
            place = f"(one in {place} where one is {kind})"
        return f"{place}[{alike.index(card) + 1}]"

    def _value(self, value: Any, type_: m.Type) -> str:
        if value is None:
            return "nothing"
        match type_:
            case m.MaybeType(item=item):
                return self._value(value, item)
            case m.ListType(item=item):
                return f"[{', '.join(self._value(one, item) for one in value)}]"
            case m.BoolType():
                return "true" if value else "false"
            case m.IntType():
                return str(value)
            case m.TextType() | m.NameType():
                return quote(value)
            case m.EnumType(name=enum):
                return self._member(enum, value)
            case m.PlayerType():
                return seat_name(value)
            case m.CardType() | m.TargetType():
                return self._card(value) if value >= 0 else seat_name(~value)
            case m.PileType():
                return self._pile(value)
            case m.SpaceType():
                return "space({}, {})".format(*coordinates(value))
        raise Unwritable


def _as_one_statement(move: str) -> list[str]:
    """A text has one line. Those of an edit belong together if all but the first are indented."""
    lines = [line for line in move.strip().splitlines() if line.strip()]
    if all(line[0].isspace() for line in lines[1:]):
        return lines
    return ["if true:", *(f"    {line}" for line in lines)]


def _differs(value: Any, usual: Any) -> bool:
    """A list may be kept as a tuple or not."""
    if isinstance(value, list | tuple) and isinstance(usual, list | tuple):
        return list(value) != list(usual)
    return bool(value != usual)


def _with_copies(items: Sequence[str]) -> list[str]:
    runs = ((item, len(list(same))) for item, same in groupby(items))
    return [
        one
        for item, count in runs
        for one in ([f"{count} of {item}"] if count > 1 and item[0] == '"' else [item] * count)
    ]


def _rows(items: Sequence[str], width: int) -> Iterator[str]:
    row = ""
    for item in items:
        if row and len(row) + len(item) + 2 > width:
            yield row
            row = ""
        row += f", {item}" if row else item
    if row:
        yield row


def _wrapped(lead: str, items: Sequence[str]) -> Iterator[str]:
    """Only brackets let a line go on, and a turned card cannot stand first in them."""
    line = lead + ", ".join(items)
    if len(line) <= _WIDTH or not all(item.endswith('"') for item in items):
        yield line
        return
    yield f"{lead}["
    yield from (f"    {row}," for row in _rows(items, _WIDTH - 5))
    yield "]"
