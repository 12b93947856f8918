"""Follows a game's events as one seat sees them. `docs/knowledge.md` has the rules that it keeps.

Each card is known, or belongs to a *pool*: the cards that the seat cannot tell apart. A hand's
order means nothing to those who do not see it, so which card leaves it is hidden unless shown.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from typing import Any, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.model.walking import kinds_in
from rulec_interpreter.knowledge.log import Log
from rulec_interpreter.layout.fields import CHANCE
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.move import Move

KNOWN = 0
_NEXT_MOVE = (events.MOVE, events.SEAL)

Events: TypeAlias = list[tuple[Any, ...]]


class Observer:
    """The seat None is a spectator."""

    def __init__(self, setup: Setup, seat: int | None, where: Sequence[int], pool: int) -> None:
        """Every card that the seat does not see starts in `pool`, which may be `KNOWN`."""
        self.seat = seat
        self.log = Log(setup.layout, setup.words)
        self.read = 0
        # Set once two games hold this observer. Each then goes on with a copy.
        self.shared = False
        # What others have worked out from the present knowledge. The next event empties it.
        self.derived: dict[object, Any] = {}
        self._setup = setup
        self._layout = layout = setup.layout
        self._hands = [layout.is_hand(pile) for pile in range(len(layout.piles))]
        # The piles of cards whose sight changes with the card's owner.
        self._private = [
            number
            for number, pile in enumerate(layout.piles)
            if pile.host is not None and pile.field.seen_by in ("owner", "others")
        ]
        self._pools = [pool] * len(where)
        self._merged_into = list(range(pool + 1))
        self._shown: set[int] = set()
        # Cards picked from a hand by a `choose` that is still going on, each with its seat and
        # move family. They are often shown after the last pick, so the hand is not mixed yet.
        self._picks: dict[int, tuple[int, int]] = {}
        self._place(where)

    def _place(self, where: Sequence[int]) -> None:
        self._where = list(where)
        self._piles: list[set[int]] = [set() for _ in self._layout.piles]
        for card, pile in enumerate(where):
            self._piles[pile].add(card)
        self.sees = [False] * len(self._piles)
        self._look_at(range(len(self._piles)))

    def copy(self) -> Observer:
        other = copy(self)
        other.shared, other.log, other.derived = False, self.log.copy(), {}
        other._where, other._pools, other.sees = self._where[:], self._pools[:], self.sees[:]
        other._merged_into, other._shown = self._merged_into[:], set()
        other._piles, other._picks = list(map(set.copy, self._piles)), self._picks.copy()
        return other

    def settled(self) -> Observer:
        """The knowledge to show now: picks that are still hidden have mixed their hands."""
        if not self._picks:
            return self
        if "settled" not in self.derived:
            settled = self.copy()
            settled._settle()
            self.derived["settled"] = settled
        found: Observer = self.derived["settled"]
        return found

    def transplanted(self, seat: int | None, swap: Sequence[int], where: Sequence[int]) -> Observer:
        """This knowledge, given to a seat of a game whose cards have changed places."""
        other = self.copy()
        other.seat = seat
        for new, pool in zip(swap, self._pools, strict=True):
            other._pools[new] = pool
        other._place(where)
        return other

    def knows(self, card: int) -> bool:
        return not self._pools[card]

    def known(self, cards: Iterable[int]) -> list[int]:
        pools = self._pools
        return [card for card in cards if not pools[card]]

    def name(self, card: int) -> str | None:
        return None if self._pools[card] else self._layout.names[card]

    def pool(self, card: int) -> int:
        found = self._pools[card]
        while self._merged_into[found] != found:
            found = self._merged_into[found]
        self._pools[card] = found
        return found

    def is_closed_hand(self, pile: int) -> bool:
        return self._hands[pile] and not self.sees[pile]

    def catch_up(self, recorded: Events) -> None:
        if self.read == len(recorded):
            return
        self.derived = {}
        for index in range(self.read, len(recorded)):
            event = recorded[index]
            kind = event[0]
            if kind == events.CARD:
                self._leave([event[1]], self._where[event[1]], event[2])
                self._arrive((((event[1],), event[2]),))
            elif kind == events.SET:
                if self._picks and (event[1] == "card" or kinds_in(event[2].type)):
                    self._settle()
                self.log.set(self.name, *event[1:])
            elif kind in _NEXT_MOVE:
                self._begin_move(event[1], event[2])
                if kind == events.MOVE and event[1] != CHANCE:
                    self._choice(event[1], event[2], event[3], recorded, index)
            elif kind == events.CARDS:
                self._move(event[1])
            elif kind != events.RULE:
                self._other(event, recorded, index)
        self.read = len(recorded)

    def _other(self, event: tuple[Any, ...], recorded: Events, index: int) -> None:
        match event:
            case (events.REVEAL, moves):
                for seat, move, values in moves:
                    self._choice(seat, move, values, recorded, index)
            case (events.SHUFFLE, pile):
                if not self.sees[pile]:
                    self._mix(self._piles[pile])
                self.log.shuffle(pile, self.name)
            case (events.SHOW, cards, seats) if seats is None or self.seat in seats:
                self._reveal(cards)
                self.log.show([(card, self._where[card]) for card in cards], seats, self.name)
            case (events.TELL, template, values, places, seats):
                if seats is None or self.seat in seats:
                    if places:
                        self._settle()
                    self.log.tell(template, values, places, self.name)
            case (events.CHANCE, type_, value):
                cards = self._setup.words.cards_in(value, type_)
                hidden = [card for card in cards if self._stays_hidden(card, recorded, index)]
                self.log.chance(
                    value, type_, lambda card: None if card in hidden else self.name(card)
                )
            case (events.OVER, scores, winners):
                self.log.over(scores, winners)

    def _begin_move(self, seat: int, move: Move) -> None:
        self._shown.clear()
        self.log.start_move()
        if seat == self.seat:
            self.log.move_as_made(seat, move)
        if self._picks and move.action != "skip":
            choices = self._picks.values()
            if any(picker == seat and family != move._family for picker, family in choices):
                self._settle()

    def _choice(
        self, seat: int, move: Move, values: Sequence[Any], recorded: Events, at: int
    ) -> None:
        if not values:
            if seat != self.seat:
                self.log.move_as_made(seat, move)
            return
        family = self._setup.plan.families[move._family]
        picker = None if family.action else (seat, family.number)
        names: dict[int, str | None] = {}
        for parameter, value, argument in zip(family.parameters, values, move.args, strict=True):
            type_ = parameter.binder.local.type
            if isinstance(type_, m.CardType | m.EffectType):
                (card,) = self._setup.words.cards_in(value, type_)
                pile = self._where[card]
                blind = not parameter.looking and not self._layout.sees(seat, pile, self._where)
                # Anybody can follow a place, unless it is in a hand.
                is_unseen = self._hands[pile] if blind else seat != self.seat
                hidden = is_unseen and self._stays_hidden(card, recorded, at, picker)
                names[card] = argument if blind else None if hidden else self.name(card)
        if seat != self.seat:
            self.log.move(seat, move.action, family.parameters, values, names.__getitem__)

    def _stays_hidden(
        self, card: int, recorded: Events, index: int, picker: tuple[int, int] | None = None
    ) -> bool:
        """Takes in that somebody picked this card."""
        pile = self._where[card]
        if self.sees[pile]:
            return False
        shown = self._is_about_to_be_shown(card, recorded, index)
        if not self._hands[pile] or not (shown or picker):
            self._mix(self._piles[pile])
        elif picker and not shown:
            self._picks[card] = picker
        if shown:
            self._reveal([card])
            self._shown.add(card)
        return not shown

    def _is_about_to_be_shown(self, card: int, recorded: Events, index: int) -> bool:
        """Whether the seat sees the card in this very move, before it is mixed with others."""
        for later in range(index + 1, len(recorded)):
            event = recorded[later]
            kind = event[0]
            if kind == events.CARD and event[1] == card:
                return bool(self.sees[event[2]])
            if kind == events.CARDS:
                for cards, pile in event[1]:
                    if card in cards:
                        return bool(self.sees[pile])
            elif kind == events.SHOW:
                if card in event[1] and (event[2] is None or self.seat in event[2]):
                    return True
            elif kind in _NEXT_MOVE:
                break
        return False

    def _settle(self) -> None:
        for pile in sorted({self._where[card] for card in self._picks}):
            self._mix(self._piles[pile])
        self._picks = {}

    def _mix(self, cards: Collection[int]) -> None:
        faces, pools = self._layout.face_of, self._pools
        old = {self.pool(card) for card in cards}
        if len(old) < 2 and (KNOWN not in old or len({faces[card] for card in cards}) < 2):
            return
        new = len(self._merged_into)
        self._merged_into.append(new)
        for pool in old - {KNOWN}:
            self._merged_into[pool] = new
        for card in cards:
            pools[card] = new

    def _reveal(self, cards: Collection[int]) -> None:
        faces, pools = self._layout.face_of, self._pools
        for card in cards:
            if self._picks:
                self._picks.pop(card, None)
            if pools[card] == KNOWN:
                continue
            pile = self._where[card]
            if self._hands[pile]:
                # A known copy goes first, or it would show that the hand held two.
                for other in self.known(self._piles[pile]):
                    is_spare = other not in cards and other not in self._shown
                    if faces[other] == faces[card] and is_spare:
                        pools[other] = pools[card]
                        break
            pools[card] = KNOWN

    def _look_at(self, piles: Iterable[int]) -> None:
        for pile in piles:
            self.sees[pile] = self._layout.sees(self.seat, pile, self._where)
            if self.sees[pile]:
                for card in self._piles[pile]:
                    self._pools[card] = KNOWN

    def _move(self, moves: Sequence[tuple[Sequence[int], int]]) -> None:
        for cards, target in moves:
            sources: dict[int, list[int]] = {}
            for card in cards:
                sources.setdefault(self._where[card], []).append(card)
            for source, leaving in sources.items():
                self._leave(leaving, source, target)
        self._arrive(moves)

    def _leave(self, cards: list[int], source: int, target: int) -> None:
        if self._picks:
            hands = {self._where[card] for card in self._picks}
            if target in hands or (source in hands and not self.sees[target]):
                self._settle()
        unordered = False
        if self.sees[target]:
            self._reveal(cards)
        elif self.is_closed_hand(source) and not self._shown.issuperset(cards):
            unordered = len(cards) > 1
            if len(cards) < len(self._piles[source]) or not self._hands[target]:
                self._mix(self._piles[source])
        names = list(map(self.name, cards))
        if unordered:
            names.sort(key=lambda name: (name is None, name))
        self.log.cards(names, source, target, self.name)

    def _arrive(self, moves: Sequence[tuple[Sequence[int], int]]) -> None:
        where, piles = self._where, self._piles
        for cards, target in moves:
            for card in cards:
                piles[where[card]].remove(card)
                piles[target].add(card)
                where[card] = target
        if self._private:
            self._look_at(self._private)
