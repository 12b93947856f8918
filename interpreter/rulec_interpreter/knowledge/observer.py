"""Follows a game's events as one seat sees them.

Each card is known, or belongs to a *pool*: the cards that the seat cannot tell apart. A hand's
order means nothing to those who do not see it, so which card leaves it is hidden unless shown.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter import events
from rulec_interpreter.knowledge.log import Log
from rulec_interpreter.moves import Move
from rulec_interpreter.setups import Setup
from rulec_interpreter.slots import CHANCE

KNOWN = 0
_NEXT_MOVE = (events.MOVE, events.SEAL)


class Observer:
    """The seat None is a spectator."""

    def __init__(self, setup: Setup, seat: int | None, where: Sequence[int], pool: int) -> None:
        """Every card that the seat does not see starts in `pool`, which may be `KNOWN`."""
        self.seat = seat
        self.log = Log(setup.layout, setup.words)
        self.read = 0
        # Set once two games hold this observer. Each then goes on with a copy.
        self.shared = False
        self._setup = setup
        self._layout = setup.layout
        self._pools = [pool] * len(where)
        self._merged_into = list(range(pool + 1))
        self._shown: set[int] = set()
        self._place(where)

    def _place(self, where: Sequence[int]) -> None:
        self._where = list(where)
        self._piles: list[set[int]] = [set() for _ in self._layout.piles]
        for card, pile in enumerate(where):
            self._piles[pile].add(card)
        self._look_at(range(len(self._piles)))

    def copy(self) -> Observer:
        other = copy(self)
        other.shared, other.log = False, self.log.copy()
        other._where, other._pools = self._where[:], self._pools[:]
        other._merged_into, other._shown = self._merged_into[:], set()
        other._piles = [set(pile) for pile in self._piles]
        return other

    def transplanted(
        self, seat: int | None, swap: dict[int, int], where: Sequence[int]
    ) -> Observer:
        """This knowledge, given to a seat of a game whose cards have changed places."""
        other = self.copy()
        other.seat = seat
        for old, new in swap.items():
            other._pools[new] = self._pools[old]
        other._place(where)
        return other

    def knows(self, card: int) -> bool:
        return self._pools[card] == KNOWN

    def name(self, card: int) -> str | None:
        return self._layout.names[card] if self._pools[card] == KNOWN else None

    def pool(self, card: int) -> int:
        found = self._pools[card]
        while self._merged_into[found] != found:
            found = self._merged_into[found]
        self._pools[card] = found
        return found

    def sees(self, pile: int) -> bool:
        return self._layout.sees(self.seat, pile, self._where)

    def is_closed_hand(self, pile: int) -> bool:
        return self._layout.is_hand(pile) and not self.sees(pile)

    def catch_up(self, recorded: list[tuple[Any, ...]]) -> None:
        for index in range(self.read, len(recorded)):
            event = recorded[index]
            kind = event[0]
            if kind == events.CARD:
                self._move([((event[1],), event[2])])
            elif kind == events.CARDS:
                self._move(event[1])
            elif kind == events.SET:
                self.log.set(self.name, *event[1:])
            elif kind in _NEXT_MOVE:
                self._shown.clear()
                self.log.start_move()
                if event[1] == self.seat:
                    self.log.own_move(event[1], event[2])
                if kind == events.MOVE and event[1] != CHANCE:
                    self._choices([event[1:]], recorded, index)
            elif kind == events.REVEAL:
                self._choices(event[1], recorded, index)
            else:
                self._other(event, recorded, index)
        self.read = len(recorded)

    def _other(self, event: tuple[Any, ...], recorded: list[tuple[Any, ...]], index: int) -> None:
        match event:
            case (events.SHUFFLE, pile):
                if not self.sees(pile):
                    self._mix(self._piles[pile])
                self.log.shuffle(pile, self.name)
            case (events.SHOW, cards, seats) if seats is None or self.seat in seats:
                self._reveal(cards)
                self.log.show([(card, self._where[card]) for card in cards], seats, self.name)
            case (events.TELL, template, values, places, seats):
                if seats is None or self.seat in seats:
                    self.log.tell(template, values, places, self.name)
            case (events.CHANCE, type_, value):
                hidden = self._chosen(self._setup.words.cards_in(value, type_), recorded, index)
                self.log.chance(
                    value, type_, lambda card: None if card in hidden else self.name(card)
                )
            case (events.OVER, scores, winners):
                self.log.over(scores, winners)

    def _choices(
        self, moves: Iterable[tuple[Any, ...]], recorded: list[tuple[Any, ...]], index: int
    ) -> None:
        for seat, move, values in moves:
            self._choice(seat, move, values, recorded, index)

    def _choice(
        self, seat: int, move: Move, values: Sequence[Any], recorded: list[tuple[Any, ...]], at: int
    ) -> None:
        parameters = self._setup.lowered.families[move._family].parameters
        hidden: set[int] = set()
        places: dict[int, str] = {}
        for parameter, value, argument in zip(parameters, values, move.args, strict=True):
            type_ = parameter.binder.local.type
            if isinstance(type_, m.CardType | m.EffectType):
                (card,) = self._setup.words.cards_in(value, type_)
                pile = self._where[card]
                blind = not parameter.looking and not self._layout.sees(seat, pile, self._where)
                if blind:
                    places[card] = argument
                # Anybody can follow a place, unless it is in a hand.
                if self._layout.is_hand(pile) if blind else seat != self.seat:
                    hidden |= self._chosen([card], recorded, at)

        def name(card: int) -> str | None:
            return places.get(card) or (None if card in hidden else self.name(card))

        if seat != self.seat:
            self.log.move(seat, move.action, parameters, values, name)

    def _chosen(
        self, cards: Iterable[int], recorded: list[tuple[Any, ...]], index: int
    ) -> set[int]:
        """Takes in that somebody picked these cards. Gives those that stay hidden."""
        hidden = set()
        for card in cards:
            pile = self._where[card]
            if self.sees(pile):
                continue
            shown = self._is_about_to_be_shown(card, recorded, index)
            if not (shown and self._layout.is_hand(pile)):
                self._mix(self._piles[pile])
            if shown:
                self._reveal([card])
                self._shown.add(card)
            else:
                hidden.add(card)
        return hidden

    def _is_about_to_be_shown(self, card: int, recorded: list[tuple[Any, ...]], index: int) -> bool:
        """Whether the seat sees the card in this very move, before it is mixed with others."""
        for later in range(index + 1, len(recorded)):
            match recorded[later]:
                case (events.MOVE | events.SEAL, *_):
                    break
                case (events.SHOW, cards, seats) if card in cards:
                    if seats is None or self.seat in seats:
                        return True
                case (events.CARD, moved, pile) if moved == card:
                    return self.sees(pile)
                case (events.CARDS, moves):
                    for cards, pile in moves:
                        if card in cards:
                            return self.sees(pile)
        return False

    def _mix(self, cards: Collection[int]) -> None:
        faces, pools = self._layout.face_of, self._pools
        if len({(faces[card], pools[card]) for card in cards}) < 2 and (
            len(cards) < 2 or pools[next(iter(cards))] == KNOWN
        ):
            return
        new = len(self._merged_into)
        self._merged_into.append(new)
        for old in {self.pool(card) for card in cards} - {KNOWN}:
            self._merged_into[old] = new
        for card in cards:
            pools[card] = new

    def _reveal(self, cards: Collection[int]) -> None:
        faces, pools = self._layout.face_of, self._pools
        for card in cards:
            if pools[card] == KNOWN:
                continue
            pile = self._where[card]
            if self._layout.is_hand(pile):
                # A known copy goes first, or it would show that the hand held two.
                for other in self._piles[pile]:
                    if pools[other] == KNOWN and faces[other] == faces[card] and other not in cards:
                        pools[other] = pools[card]
                        break
            pools[card] = KNOWN

    def _look_at(self, piles: Iterable[int]) -> None:
        for pile in piles:
            if self._piles[pile] and self.sees(pile):
                for card in self._piles[pile]:
                    self._pools[card] = KNOWN

    def _move(self, moves: Sequence[tuple[Sequence[int], int]]) -> None:
        where, piles = self._where, self._piles
        for cards, target in moves:
            sources: dict[int, list[int]] = {}
            for card in cards:
                sources.setdefault(where[card], []).append(card)
            for source, leaving in sources.items():
                self._leave(leaving, source, target)
        for cards, target in moves:
            for card in cards:
                piles[where[card]].remove(card)
                piles[target].add(card)
                where[card] = target
        for owned in self._layout.card_piles.values():
            if any(owned[card] is not None for cards, _ in moves for card in cards):
                self._look_at(range(len(self._layout.slots.piles), len(piles)))
                break

    def _leave(self, cards: list[int], source: int, target: int) -> None:
        unordered = False
        if self.sees(target):
            self._reveal(cards)
        elif self.is_closed_hand(source) and not self._shown.issuperset(cards):
            unordered = True
            whole = len(cards) == len(self._piles[source])
            if not (whole and self._layout.is_hand(target)):
                self._mix(self._piles[source])
        self.log.cards(cards, source, target, unordered, self.name)
