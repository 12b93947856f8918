"""What the rules say that a seat may see, read straight from a game's events.

Twin games are judged by this. It shares nothing with the observer, so that it can catch the
observer's mistakes.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

from rulec_dsl import model as m
from rulec_interpreter.layout.cards import AS_PILE
from rulec_interpreter.moves.words import gaps
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.move import Move

_OUT_OF_SIGHT = (events.SHUFFLE, events.UNSEEN, events.TRANSFORM, events.SET_AGAIN)


class Fact(NamedTuple):
    """What the seat can tell of one event.

    A fact that is `revealed` may depend on anything: it is a player's move, a card turned up, a
    hidden field that is the seat's to see, a `show` or a `tell`. Any other must follow from those.
    """

    event: int
    revealed: bool
    content: tuple[Any, ...]


class Sight:
    def __init__(self, setup: Setup, seat: int | None) -> None:
        self._setup = setup
        self._layout = layout = setup.layout
        self._seat = seat
        self._read = 0
        self.where = layout.where[:]
        self.faces = layout.face_of[:]
        self._facings = [AS_PILE] * len(self.where)
        # The event at which each card was last turned up or shown, since it was last shuffled.
        self.seen = dict.fromkeys(range(len(self.where)), -1)
        self._has_private = bool(layout.pile_columns) and any(
            map(layout.is_private, range(len(layout.contents)))
        )
        self._shown_fields: frozenset[tuple[Any, ...]] = frozenset()
        self._secret_fields = [one for one in layout.slots.card_fields.values() if one.is_secret]
        # The cards whose changing fields have come into sight, since `counters` was last asked.
        self._turned_up: tuple[int, ...] = ()

    def copy(self) -> Sight:
        other = copy(self)
        other.where, other.faces, other._facings = self.where[:], self.faces[:], self._facings[:]
        other.seen = self.seen.copy()
        return other

    def just_seen(self, cards: Iterable[int]) -> list[int]:
        """At the last event, which names these cards. It may have opened the piles on them too."""
        cards = self.seen if self._has_private else cards
        return [card for card in cards if self.seen.get(card) == self._read - 1]

    def lose(self, cards: Iterable[int]) -> None:
        for card in cards:
            self.seen.pop(card, None)

    def sees(self, card: int) -> bool:
        return self._layout.sees(self._seat, self.where[card], self.where, self._facings[card])

    def _sees_field(self, scope: m.Scope, field: m.Field, holder: int) -> bool:
        if scope == "card" and not self.sees(holder):
            return False
        if field.seen_by in ("all", "nobody") or self._seat is None:
            return field.seen_by == "all"
        owner = self._layout.owner(self.where[holder], self.where) if scope == "card" else holder
        return (owner == self._seat) is (field.seen_by == "owner")

    def is_seen_by(self, seat: int | None, card: int) -> bool:
        return self._layout.sees(seat, self.where[card], self.where, self._facings[card])

    def unseen_in(self, pile: int) -> list[int]:
        return [card for card, at in enumerate(self.where) if at == pile and not self.sees(card)]

    def name(self, card: int) -> str:
        return self._layout.names[self.faces[card]]

    def facts(self, recorded: Sequence[tuple[Any, ...]], end: int | None = None) -> list[Fact]:
        """Of the events that it has not read yet."""
        return [
            Fact(index, revealed, content)
            for index in range(self._read, len(recorded) if end is None else end)
            for revealed, content in self.take(recorded[index])
        ]

    def counters(self, values: Sequence[Any]) -> list[tuple[Any, ...]]:
        """What a move's end reveals: the fields of the cards that it turned up, as they now are."""
        layout, slots = self._layout, self._layout.slots
        cards, self._turned_up = self._turned_up, ()

        def look(card: int) -> Iterator[Any]:
            own = layout.model.kinds[layout.kinds[self.faces[card]]].fields
            for name, start in slots.card_offsets.items():
                field, at = slots.card_fields[name], start + card * slots.card_width
                if name in own and (not field.is_secret or self._sees_field("card", field, card)):
                    for value in values[at : at + slots.width(field)]:
                        yield self._setup.words.data(value, field.type, self._name_in_sight)

        return [("counters", self.name(card), *look(card)) for card in cards]

    def _name_in_sight(self, card: int) -> str | None:
        return self.name(card) if self.sees(card) else None

    def _turn_up(self, cards: Iterable[int]) -> None:
        if self._layout.slots.card_offsets:
            self._turned_up += tuple(cards)

    def _keep_those_in_sight(self) -> None:
        """Something has happened out of sight, perhaps to a card that was only shown."""
        self._turned_up = tuple(filter(self.sees, self._turned_up))

    def take(self, event: tuple[Any, ...]) -> Iterator[tuple[bool, tuple[Any, ...]]]:
        """The facts of the next event."""
        index, self._read = self._read, self._read + 1
        if self._turned_up and event[0] in _OUT_OF_SIGHT:
            self._keep_those_in_sight()
        match event:
            case (events.CARD, card, pile):
                yield from self._move([card], pile, index)
            case (events.CARDS, moves):
                for cards, pile in moves:
                    yield from self._move(cards, pile, index)
            case (events.SET, scope, field, holder, member, value):
                if scope == "card" and not field.is_secret and not self.sees(holder):
                    self._keep_those_in_sight()
                which = field.name, self._card(holder) if scope == "card" else holder, member
                if self._sees_field(scope, field, holder):
                    yield field.is_secret, (*which, self._value(value, field.type))
                elif (field, holder, member) in self._shown_fields:
                    self._shown_fields -= {(field, holder, member)}
                    yield False, which
            case (events.SHOW_FIELD, scope, field, holder, member, value, seats):
                if seats is None or self._seat in seats:
                    self._shown_fields |= {(field, holder, member)}
                    owner = self._card(holder) if scope == "card" else holder
                    yield True, (field.name, owner, member, self._value(value, field.type), seats)
            case (events.MOVE, seat, move, values):
                yield True, self._choice(seat, move, values)
            case (events.SEAL, seat, _):
                yield True, (seat,)
            case (events.REVEAL, moves):
                yield True, tuple(self._choice(*made) for made in moves)
            case (events.SHUFFLE, pile):
                self.lose(self.unseen_in(pile))
                yield False, ("shuffle", self._pile(pile))
            case (events.SHOW, cards, seats) if seats is None or self._seat in seats:
                self.seen.update(dict.fromkeys(cards, index))
                self._turn_up(card for card in cards if not self.sees(card))
                shown = [(self.name(c), self._pile(self.where[c])) for c in cards]
                yield True, (seats, *shown)
            case (events.TELL, template, values, places, to) if to is None or self._seat in to:
                pairs = zip(values, gaps(template), strict=True)
                told = [self._value(value, part.type) for value, part in pairs]
                named = [self.name(card) for card in places if card in self.seen]
                yield True, (template, to, told, [at for _, at in places.values()], named)
            case (events.CHANCE, type_, value):
                yield False, ("chance", self._value(value, type_))
            case (events.SECRET_CHANCE, *_):
                yield False, ("chance",)
            case (events.SPACE, card, place):
                yield False, (self._card(card), place)
            case (events.VACATED, place):
                yield True, ("vacated", place)
            case (events.CREATE, card, face, spot):
                pile, facing = self._layout.opened(spot)
                self.faces.append(face)
                self.where.append(pile)
                self._facings.append(facing)
                yield from self._changed("create", card, index)
            case (events.TRANSFORM, card, face, _):
                self.faces[card] = face
                yield from self._changed("transform", card, index)
            case (events.GRANT, card, grant, arguments) if self.sees(card):
                yield False, (self._card(card), grant.ability, grant.gains, grant.phase, arguments)

    def _changed(self, how: str, card: int, index: int) -> Iterator[tuple[bool, tuple[Any, ...]]]:
        """That it happens must follow from what was revealed. What the card now is need not."""
        yield False, (how, self._pile(self.where[card]))
        self.seen.pop(card, None)
        if self.sees(card):
            self.seen[card] = index
            self._turn_up([card])
            yield True, (self.name(card),)

    def _move(
        self, cards: Sequence[int], spot: int, index: int
    ) -> Iterator[tuple[bool, tuple[Any, ...]]]:
        layout, (target, facing) = self._layout, self._layout.opened(spot)
        held = enumerate(self.where if self._has_private else ())
        closed = [card for card, pile in held if layout.is_private(pile) and not self.sees(card)]
        for card in cards:
            source, was_seen = self.where[card], self.sees(card)
            veiled = [f for f in self._secret_fields if not self._sees_field("card", f, card)]
            self.where[card], self._facings[card] = target, facing
            is_seen = self.sees(card)
            if is_seen:
                self.seen[card] = index
                if not was_seen or (
                    veiled and any(self._sees_field("card", f, card) for f in veiled)
                ):
                    self._turn_up([card])
            elif self._turned_up:
                self._keep_those_in_sight()
            name = self.name(card) if is_seen or was_seen else None
            yield is_seen and not was_seen, (name, self._pile(source), self._pile(target), facing)
        if opened := [card for card in closed if card not in cards and self.sees(card)]:
            self.seen.update(dict.fromkeys(opened, index))
            self._turn_up(opened)
            # Events do not give their order, so only the very same cards count as the same sight.
            yield True, tuple(opened)

    def _choice(self, seat: int, move: Move, values: Sequence[Any]) -> tuple[Any, ...]:
        found: list[Any] = [seat, move._family]
        parameters = self._setup.plan.families[move._family].parameters
        for parameter, value, argument in zip(parameters, values, move.args, strict=False):
            if parameter.binder.secret and seat != self._seat:
                continue
            type_ = parameter.binder.local.type
            found.append(self._value(value, type_))
            for card in self._setup.words.cards_in(value, type_):
                if not (parameter.looking or self.is_seen_by(seat, card)):
                    found.append(argument)
        return tuple(found)

    def _value(self, value: Any, type_: m.Type) -> Any:
        if isinstance(type_, m.IntType | m.EnumType):
            return value
        return self._setup.words.data(value, type_, self._card)

    def _card(self, card: int) -> str:
        return self.name(card) if self.sees(card) else f"in {self._pile(self.where[card])}"

    def _pile(self, pile: int) -> Any:
        """Identical cards may have changed parts in a twin, so their piles go by name."""
        host = self._layout.hosts[pile]
        return pile if host is None else (self._layout.piles[pile].field.name, self._card(host))


def cards_of(event: tuple[Any, ...]) -> list[int]:
    """For an event that moves, shows, creates or transforms some."""
    if event[0] not in (events.CARDS, events.SHOW):
        return [event[1]]
    return list(event[1]) if event[0] == events.SHOW else [c for cs, _ in event[1] for c in cs]
