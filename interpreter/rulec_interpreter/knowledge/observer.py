"""Follows a game's events as one seat sees them. `docs/knowledge.md` has the rules that it keeps.

Each card is known, or belongs to a *pool*: the cards that the seat cannot tell apart. A hand's
order means nothing to those who do not see it, so which card leaves it is hidden unless shown.
Cards are followed from spot to spot, so turning one is a move like any other.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from itertools import takewhile
from typing import Any, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.model.walking import kinds_in
from rulec_interpreter.knowledge.doubts import Doubt
from rulec_interpreter.knowledge.log import Log
from rulec_interpreter.knowledge.secret_picks import piles_picked_from
from rulec_interpreter.knowledge.veils import ABILITIES, Veils, is_among
from rulec_interpreter.layout.cards import AS_PILE, UP
from rulec_interpreter.layout.fields import CHANCE
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.state import State

KNOWN = 0

Events: TypeAlias = list[tuple[Any, ...]]


class Observer:
    """The seat None is a spectator."""

    def __init__(
        self, setup: Setup, seat: int | None, where: Sequence[int], values: list[Any], pool: int
    ) -> None:
        """Every card that the seat does not see starts in `pool`, which may be `KNOWN`."""
        self.seat = seat
        self.log = Log(setup)
        self.read = 0
        # Set once two games hold this observer. Each then goes on with a copy.
        self.shared = False
        # What others have worked out from the present knowledge. The next event empties it.
        self.derived: dict[object, Any] = {}
        # Likewise, but kept for later positions. Whoever uses it checks that it still applies.
        self.trail: Any = None
        self.veils = Veils()
        self._setup = setup
        self._layout = setup.layout
        self._pools = [pool] * len(where)
        self._merged_into = list(range(pool + 1))
        self.doubts: dict[int, Doubt] = {}
        self._shown: set[int] = set()
        # Cards picked from a hand by a `choose` that is still going on, each with its seat and
        # move family. They are often shown after the last pick, so the hand is not mixed yet.
        self._picks: dict[int, tuple[int, int]] = {}
        self._place(where, values)

    def _place(self, where: Sequence[int], values: list[Any]) -> None:
        layout = self._layout
        self._where, self._faces = list(where), layout.faces_in(values)
        self._spots = [layout.spot(pile, layout.facing(c, values)) for c, pile in enumerate(where)]
        # By spot: its pile, its cards, whether the seat sees them, and whether it is a hand.
        self._piles: list[int] = []
        self._cards: list[set[int]] = []
        self._sees: list[bool] = []
        self._hands: list[bool] = []
        # The spots on cards, whose sight changes with the card's owner.
        self._private: list[int] = []
        spots = self._add_spots()
        for card, spot in enumerate(self._spots):
            self._cards[spot].add(card)
        self._look_at(spots)

    def _add_spots(self) -> range:
        layout = self._layout
        spots = range(len(self._cards), layout.spot(layout.count_piles(len(self._where)), AS_PILE))
        for spot in spots:
            pile, facing = layout.opened(spot)
            self._piles.append(pile)
            self._cards.append(set())
            self._sees.append(False)
            self._hands.append(layout.is_hand(pile) and facing != UP)
            if layout.is_private(pile):
                self._private.append(spot)
        return spots

    def copy(self) -> Observer:
        other = copy(self)
        other.shared, other.log, other.derived = False, self.log.copy(), {}
        other.veils = self.veils.copy()
        other._where, other._spots, other._pools = self._where[:], self._spots[:], self._pools[:]
        other._merged_into, other._shown, other._sees = self._merged_into[:], set(), self._sees[:]
        other._cards, other._picks = list(map(set.copy, self._cards)), self._picks.copy()
        if self._layout.living.faces:
            other._faces, other.doubts = self._faces[:], self.doubts.copy()
            other._hands, other._private = self._hands[:], self._private[:]
            other._piles = self._piles[:]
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

    def as_seen(self) -> Observer:
        """Like `settled`, for one who asks only which cards are known."""
        for card in self._picks:
            if self.known(self._cards[self._spots[card]]):
                return self.settled()
        return self

    def transplanted(self, seat: int | None, swap: Sequence[int], game: State) -> Observer:
        """This knowledge, given to a seat of a game whose cards have changed places."""
        other = self.copy()
        other.seat, other.veils, other.trail = seat, self.veils.moved(swap), None
        for new, pool in zip(swap, self._pools, strict=True):
            other._pools[new] = pool
        other._place(game._w, game._s)
        return other

    def knows(self, card: int) -> bool:
        return not self._pools[card]

    def known(self, cards: Iterable[int]) -> list[int]:
        pools = self._pools
        return [card for card in cards if not pools[card]]

    def sees_field(self, scope: m.Scope, audience: m.Audience, holder: int) -> bool:
        """Whether a field of this holder, with this `seen by`, is the seat's to see."""
        if scope != "card":
            return is_among(audience, self.seat, holder)
        owner = self._layout.owner(self._where[holder], self._where)
        return self._sees[self._spots[holder]] and is_among(audience, self.seat, owner)

    def knows_field(self, scope: m.Scope, field: m.Field, holder: int, index: int) -> bool:
        """For a card's, given that the seat knows the card."""
        if field.is_secret:
            is_shown = (scope, field.name, holder, index) in self.veils.shown
            return is_shown or self.sees_field(scope, field.seen_by, holder)
        return scope != "card" or field.name not in self.veils.changed.get(holder, ())

    def count_known(self) -> int:
        return self._pools.count(KNOWN)

    def saw_picked(self, card: int) -> bool:
        """Whether the last move picked the card out of hiding, for the seat to see."""
        return card in self._shown

    def name(self, card: int) -> str | None:
        return None if self._pools[card] else self._layout.names[self._faces[card]]

    def pool(self, card: int) -> int:
        found = self._pools[card]
        while self._merged_into[found] != found:
            found = self._merged_into[found]
        self._pools[card] = found
        return found

    def is_closed_hand(self, pile: int) -> bool:
        return self._is_closed_hand(self._layout.spot(pile, AS_PILE))

    def _is_closed_hand(self, spot: int) -> bool:
        return self._hands[spot] and not self._sees[spot]

    def sees_in_order(self, pile: int) -> bool:
        if not self._layout.living.facing:
            return self._sees[pile]
        return not (self._unseen_in(pile) or self.is_closed_hand(pile))

    def _unseen_in(self, pile: int) -> set[int]:
        spots = self._layout.spots_of(pile)
        return set[int]().union(*(self._cards[spot] for spot in spots if not self._sees[spot]))

    def catch_up(self, recorded: Events, end: int) -> None:
        if self.read == end:
            return
        self.derived = {}
        for index in range(self.read, end):
            event = recorded[index]
            kind = event[0]
            if kind == events.CARD:
                cards = [event[1]]
                self._leave(cards, self._spots[event[1]], event[2])
                self._arrive(cards, event[2])
                if self._private:
                    self._look_at(self._private)
            elif kind == events.SET:
                self._set(event, recorded, index)
            elif kind == events.EDIT:
                self._begin_edit(recorded, index)
            elif kind in events.TURNS:
                self._begin_move(event[1], event[2])
                if kind == events.MOVE and event[1] != CHANCE:
                    self._choice(event[1], event[2], event[3], recorded, index)
            elif kind == events.CARDS:
                self._move(event[1])
            elif kind in events.RUNNING:
                self.log.running(event)
            else:
                self._other(event, recorded, index)
        self.read = end

    def _other(self, event: tuple[Any, ...], recorded: Events, index: int) -> None:
        match event:
            case (events.REVEAL, moves):
                for seat, move, values in moves:
                    self._choice(seat, move, values, recorded, index)
            case (events.SHUFFLE, pile):
                self._mix(self._unseen_in(pile))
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
            case (events.SECRET_CHANCE, _, value, family):
                self._lose(self._setup.plan.families[family].parameters[0], CHANCE, value)
                self.log.secret_chance()
            case (events.SHOW_FIELD, scope, field, holder, member, value, seats):
                if (seats is None or self.seat in seats) and (
                    scope != "card" or self.knows(holder)
                ):
                    self.veils.shown |= {(scope, field.name, holder, member)}
                    to = None if seats is None else list(seats)
                    self.log.set(self.name, scope, field, holder, member, value, shown_to=to)
            case (events.SET_AGAIN, field, card):
                if not self._is_on_its_way(card, recorded, index):
                    self._change_unseen(card, [field.name])
            case (events.SECRET_SETTING, name):
                unseen = [card for card, spot in enumerate(self._spots) if not self._sees[spot]]
                self.veils.may_have_changed(unseen, [name])
            case (events.UNSEEN, card):
                self._change_unseen(card, [*self._layout.slots.card_offsets, ABILITIES])
                self._renew(card)
            case (events.SECRET_SCORING,):
                self.veils.has_secret_scores = True
            case (events.OVER, scores, winners):
                self.log.over(scores, winners)
            case (events.SPACE, card, place):
                self.log.space(card, self.name(card), place)
            case (events.VACATED, place):
                self.log.vacated(place)
            case (events.CREATE, card, face, spot):
                self._create(card, face, spot)
            case (events.TRANSFORM, card, face, is_flip):
                self._transform(card, face, is_flip)
            case (events.GRANT, card, grant, arguments) if self._sees[self._spots[card]]:
                self.log.grant(card, self._layout.names[self._faces[card]], grant, arguments)
            case (events.GRANT, card, _, _):
                self._change_unseen(card, [ABILITIES])

    def _is_on_its_way(self, card: int, recorded: Events, at: int) -> bool:
        """Whether this move has named the card, and is about to bring it into sight."""
        return card in self._shown and self._is_about_to_be_shown(card, recorded, at)

    def _set(self, event: tuple[Any, ...], recorded: Events, at: int) -> None:
        _, scope, field, holder, index, value = event
        if self._picks and (scope == "card" or kinds_in(field.type)):
            self._settle()
        if scope == "card":
            if not field.is_secret:
                self.veils.mark(holder)
            is_covered = field.is_secret or self._is_on_its_way(holder, recorded, at)
            if not is_covered and self._change_unseen(holder, [field.name]):
                return
        if field.is_secret:
            entry = scope, field.name, holder, index
            was_shown, self.veils.shown = entry in self.veils.shown, self.veils.shown - {entry}
            if not self.sees_field(scope, field.seen_by, holder):
                if was_shown:
                    self.log.set(self.name, scope, field, holder, index, None, secret=True)
                return
        self.log.set(self.name, scope, field, holder, index, value)

    def _change_unseen(self, card: int, names: Collection[str]) -> bool:
        """If the card is out of sight, it could have been any of those beside it."""
        spot = self._spots[card]
        if not self._sees[spot]:
            self.veils.may_have_changed(self._cards[spot], names)
        return not self._sees[spot]

    def _renew(self, card: int) -> None:
        if self.veils.shown:
            self.veils.mix([card])

    def _lose(self, parameter: plan.Parameter, seat: int, value: Any) -> None:
        """Takes in a secret pick."""
        for pile in piles_picked_from(self._setup, parameter, seat, self._where, value):
            self._mix(self._unseen_in(pile))

    def _create(self, card: int, face: int, spot: int) -> None:
        self._settle()
        self._faces.append(face)
        self._where.append(self._layout.opened(spot)[0])
        self._spots.append(spot)
        self._pools.append(KNOWN)
        self._cards[spot].add(card)
        self._look_at(self._add_spots())
        if not self._sees[spot]:
            self._pools[card] = self._new_pool()
            self.doubts[self._pools[card]] = Doubt((), 0)
        self.log.create(card, spot, self.name)

    def _transform(self, card: int, face: int, is_flip: bool) -> None:
        self._settle()
        if not self._sees[self._spots[card]]:
            # The seat does not see which of them it is.
            self._merge(self._cards[self._spots[card]])
            pool = self.pool(card)
            self.doubts[pool] = self._doubt(pool).after_a_change()
        self._renew(card)
        old, self._faces[card] = self.name(card), face
        self.log.transform(card, old, self._where[card], is_flip, self.name)

    def _begin_move(self, seat: int, move: Move) -> None:
        self._shown.clear()
        if seat == self.seat:
            self.log.move_as_made(seat, move)
        elif seat == CHANCE and self.log.is_kept:
            self.log.picked_by_host()
        if self._picks and move.action != "skip":
            choices = self._picks.values()
            if any(picker == seat and family != move._family for picker, family in choices):
                self._settle()

    def _begin_edit(self, recorded: Events, at: int) -> None:
        """Points that the host gives show nowhere else until the game ends, so all are told."""
        self._shown.clear()
        self._settle()
        points = [0] * self._layout.players
        for event in takewhile(lambda one: one[0] not in events.TURNS, recorded[at + 1 :]):
            if event[0] == events.SCORE and event[2] == m.BY_HAND:
                points[event[1]] += event[3]
        self.log.edit(points)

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
        is_logged = seat != self.seat and self.log.is_kept
        for parameter, value, argument in zip(family.parameters, values, move.args, strict=True):
            type_ = parameter.binder.local.type
            is_card = type(type_) is m.CardType
            cards = [value] if is_card else list(self._setup.words.cards_in(value, type_))
            if parameter.binder.secret and seat != self.seat:
                self._lose(parameter, seat, value)
                continue
            # The cards of a set that come into sight do so together.
            for card in cards if type(type_) is m.ListType else ():
                is_in_hand = self._is_closed_hand(self._spots[card])
                if is_in_hand and self._is_about_to_be_shown(card, recorded, at):
                    self._reveal([card])
                    self._shown.add(card)
            for card in cards:
                spot = self._spots[card]
                if self._sees[spot] and not self.log.is_kept:
                    continue
                blind = not parameter.looking and not self._is_seen_by(seat, spot)
                # Anybody can follow a place, unless it is in a hand.
                is_unseen = self._hands[spot] if blind else seat != self.seat
                is_unseen &= not self._layout.grids[self._where[card]]
                hidden = is_unseen and self._stays_hidden(card, recorded, at, picker)
                if blind and not self._hands[spot]:
                    self.log.picked_by_place(card)
                if is_logged:
                    place = argument if isinstance(argument, str) else None
                    names[card] = place if blind else None if hidden else self.name(card)
        if is_logged:
            self.log.move(seat, family, move, values, names.get)

    def _stays_hidden(
        self, card: int, recorded: Events, index: int, picker: tuple[int, int] | None = None
    ) -> bool:
        """Takes in that somebody picked this card."""
        spot = self._spots[card]
        if self._sees[spot]:
            return False
        shown = self._is_about_to_be_shown(card, recorded, index)
        if not self._hands[spot] or not (shown or picker):
            self._mix(self._cards[spot])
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
                return self._will_see(event[2])
            if kind == events.CARDS:
                for cards, spot in event[1]:
                    if card in cards:
                        return self._will_see(spot)
            elif kind == events.SHOW:
                if card in event[1] and (event[2] is None or self.seat in event[2]):
                    return True
            elif kind in events.TURNS or (kind == events.TRANSFORM and event[1] == card):
                break
        return False

    def _will_see(self, spot: int) -> bool:
        """The spot may be on a card that has yet to be created."""
        return spot < len(self._sees) and self._sees[spot]

    def _is_seen_by(self, seat: int | None, spot: int) -> bool:
        layout = self._layout
        facing = layout.opened(spot)[1] if layout.living.facing else AS_PILE
        return layout.sees(seat, self._piles[spot], self._where, facing)

    def _settle(self) -> None:
        for spot in sorted({self._spots[card] for card in self._picks}):
            self._mix(self._cards[spot])
        self._picks = {}

    def _mix(self, cards: Collection[int]) -> None:
        old = {self.pool(card) for card in cards}
        if len(cards) > 1:
            self.veils.mix(cards)
        if len(old) > 1 or (KNOWN in old and len(cards) > 1 and self._may_differ(cards)):
            self._merge(cards)

    def _may_differ(self, cards: Collection[int]) -> bool:
        (face, _), *others = set(map(self.look_of, cards))
        is_marked = not self.veils.marked.isdisjoint(cards)
        return bool(others) or is_marked or self._layout.has_secrets[face]

    def look_of(self, card: int) -> tuple[int, bool]:
        """Its face, and whether it is a token."""
        return self._faces[card], card >= len(self._layout.where)

    def _new_pool(self) -> int:
        self._merged_into.append(len(self._merged_into))
        return self._merged_into[-1]

    def _merge(self, cards: Collection[int]) -> None:
        self.log.mixed(cards)
        old, new = {self.pool(card) for card in cards} - {KNOWN}, self._new_pool()
        if not old.isdisjoint(self.doubts):
            known = tuple(self._faces[card] for card in self.known(cards))
            sure = self._sure(old.difference(self.doubts))
            doubts = [self.doubts.pop(pool) for pool in old.intersection(self.doubts)]
            self.doubts[new] = Doubt.of_all([Doubt(known, len(known)), sure, *doubts])
        for pool in old:
            self._merged_into[pool] = new
        for card in cards:
            self._pools[card] = new

    def _sure(self, pools: Collection[int]) -> Doubt:
        """For pools in which nothing has changed."""
        cards = range(len(self._faces) if pools else 0)
        faces = sorted(self._faces[card] for card in cards if self.pool(card) in pools)
        return Doubt(tuple(faces), len(faces))

    def _doubt(self, pool: int) -> Doubt:
        return self.doubts[pool] if pool in self.doubts else self._sure({pool})

    def _learn(self, card: int) -> None:
        if self.doubts and (pool := self.pool(card)) in self.doubts:
            self.doubts[pool] = self.doubts[pool].after_seeing(self._faces[card])
        self._pools[card] = KNOWN
        self.veils.see(card)

    def _reveal(self, cards: Collection[int]) -> None:
        pools = self._pools
        for card in cards:
            if self._picks:
                self._picks.pop(card, None)
            if pools[card] == KNOWN:
                self.veils.see(card)
                continue
            spot = self._spots[card]
            if self._hands[spot] and self._layout.has_copies:
                # A known copy goes first, or it would show that the hand held two.
                for other in self.known(self._cards[spot]):
                    is_spare = other not in cards and other not in self._shown
                    if is_spare and self.look_of(other) == self.look_of(card):
                        pools[other], pools[card] = pools[card], KNOWN
                        self.veils.mix([other, card])
                        break
            self._learn(card)

    def _look_at(self, spots: Iterable[int]) -> None:
        for spot in spots:
            self._sees[spot] = self._is_seen_by(self.seat, spot)
            if self._sees[spot]:
                for card in self._cards[spot]:
                    self._learn(card)

    def _move(self, moves: Sequence[tuple[Sequence[int], int]]) -> None:
        for cards, target in moves:
            if len(cards) == 1:
                self._leave([cards[0]], self._spots[cards[0]], target)
                continue
            sources: dict[int, list[int]] = {}
            for card in cards:
                sources.setdefault(self._spots[card], []).append(card)
            for source, leaving in sources.items():
                self._leave(leaving, source, target)
        for cards, target in moves:
            self._arrive(cards, target)
        # A card that came into sight may since have been mixed with the rest of its hand.
        for cards, _ in moves if len(moves) > 1 else ():
            for card in cards:
                if self._sees[self._spots[card]]:
                    self._learn(card)
        if self._private:
            self._look_at(self._private)

    def _leave(self, cards: list[int], source: int, target: int) -> None:
        if self._picks:
            hands = {self._spots[card] for card in self._picks}
            if target in hands or (source in hands and not self._sees[target]):
                self._settle()
        unordered = is_whole = False
        if self.veils.shown and self._layout.forgets[self._layout.opened(source)[0]]:
            self.veils.mix(cards)
        if self._sees[target]:
            self._reveal(cards)
        elif self._hands[source] and not (self._sees[source] or self._shown.issuperset(cards)):
            unordered, is_whole = len(cards) > 1, len(cards) == len(self._cards[source])
            if not is_whole:
                self._mix(self._cards[source])
        if unordered:
            cards.sort(key=lambda card: (not self.knows(card), self.name(card)))
        if self.log.is_kept:
            self.log.cards(cards, list(map(self.name, cards)), source, target, self.name)
        if unordered and is_whole and not self._hands[target]:
            self._mix(self._cards[source])

    def _arrive(self, cards: Sequence[int], target: int) -> None:
        spots, held, pile = self._spots, self._cards, self._piles[target]
        for card in cards:
            held[spots[card]].remove(card)
            held[target].add(card)
            self._where[card], spots[card] = pile, target
