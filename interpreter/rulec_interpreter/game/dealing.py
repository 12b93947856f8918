"""Deals afresh the cards that a seat does not know.

The result depends on the seed and on what the seat knows, not on where those cards really are.
A tree search deals thousands of times from one position, so a `Dealer` prepares all that it can.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

from rulec_dsl.model.walking import all_fields
from rulec_interpreter.game.position import Position
from rulec_interpreter.game.scrubbing import Scrubber
from rulec_interpreter.knowledge.doubts import Doubt
from rulec_interpreter.knowledge.forms import Forms, Shown, call_of
from rulec_interpreter.knowledge.observer import Observer
from rulec_interpreter.knowledge.prepared import prepared
from rulec_interpreter.knowledge.references import SAME_CARD, SAME_KIND, Need, References
from rulec_interpreter.knowledge.views import is_shown, shown_value
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.lower.plan.secrets import reads_hidden
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime.budgets import WORK_PER_MOVE
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.living import take_another_face
from rulec_interpreter.runtime.primitives import random_numbers
from rulec_interpreter.runtime.simultaneous import list_in_race
from rulec_interpreter.runtime.state import NOBODY, Race, Sealing, State

_Game = TypeVar("_Game", bound=Position)
# An untraced game, and the card that it has in the place of each real one.
Deal: TypeAlias = tuple[_Game, Sequence[int]]
_TRIES = 400


def _shuffled(items: Sequence[int], luck: Iterator[int]) -> list[int]:
    return sorted(items, key=partial(next, luck))


class _Pool:
    """Cards that the seat cannot tell apart. A place is named by its real card."""

    def __init__(self, needs: dict[int, frozenset[str]], faces: list[int], layout: Layout) -> None:
        self._kind_of = kind_of = {card: layout.kinds[faces[card]] for card in needs}
        self.cards = sorted(needs, key=lambda card: (faces[card], card >= len(layout.where)))
        supply = Counter(kind_of[card] for card in needs)
        free: dict[frozenset[str], list[int]] = {}
        self._by_kind: dict[frozenset[str], list[int]] = {}
        for place, kinds in needs.items():
            free.setdefault(kinds.intersection(supply), []).append(place)
            self._by_kind.setdefault(frozenset([kind_of[place]]), []).append(place)
        # The choosiest places go first.
        self._free = dict(sorted(free.items(), key=lambda one: sum(supply[k] for k in one[0])))
        # How many numbers a deal takes, without and with `keeps_kinds`.
        self.luck_needed = len(needs) * len(free), len(needs) * len(supply)

    def deal(self, swap: list[int], luck: Iterator[int], keeps_kinds: bool) -> bool:
        groups = self._by_kind if keeps_kinds else self._free
        cards = self.cards
        for kinds, places in groups.items():
            taken = cards = _shuffled(cards, luck)
            if len(groups) > 1:
                taken = [card for card in cards if self._kind_of[card] in kinds][: len(places)]
                if len(taken) < len(places):
                    return False
                used = set(taken)
                cards = [card for card in cards if card not in used]
            for place, card in zip(places, taken, strict=True):
                swap[place] = card
        return True


class _DoubtfulPool:
    """A pool whose very faces the seat does not know. Its cards stay, and are given faces."""

    def __init__(self, needs: dict[int, frozenset[str]], doubt: Doubt, layout: Layout) -> None:
        self._needs, self._doubt, self._layout = needs, doubt, layout
        makeable = layout.model.faces if layout.living.copies else layout.model.makeable
        faces = [face for face, name in enumerate(layout.names) if name in makeable]
        self._made = {
            kinds: [face for face in faces if layout.kinds[face] in kinds]
            for kinds in set(needs.values())
        }
        self.luck_needed = 2 * len(needs) + len(doubt.faces)

    def deal(self, game: State, luck: Iterator[int]) -> None:
        layout, slots = self._layout, self._layout.slots
        bag, plain = _shuffled(self._doubt.faces, luck), self._doubt.plain
        for card in _shuffled(list(self._needs), luck):
            kinds, roll = self._needs[card], next(luck)
            made = self._made[kinds]
            face = next((one for one in bag if layout.kinds[one] in kinds), None)
            is_made = bool(made) and (plain <= 0 or face is None)
            if is_made:
                face = made[roll % len(made)]
            elif face is None:
                continue
            else:
                bag.remove(face)
                plain -= 1
            game._work = WORK_PER_MOVE
            take_another_face(game, card, face)
            if layout.living.tokens:
                game._s[slots.token + card * slots.card_width] = is_made


class Dealer(Generic[_Game]):
    def __init__(self, game: _Game, observer: Observer, scrubber: Scrubber | None) -> None:
        """The game is untraced."""
        self._seat = observer.seat
        self._game = game = game._copy()
        layout = game._setup.layout
        faces = layout.faces_in(game._s)
        needs: dict[int, frozenset[str] | None] = {
            card: layout.piles[pile].kinds
            for card, pile in enumerate(game._w)
            if not observer.knows(card)
        }
        mentioned: dict[int, int] = {}

        def note(card: int, need: Need) -> int:
            if card in needs:
                mentioned.setdefault(card, len(mentioned))
                kinds = needs[card]
                if kinds is None or need == SAME_CARD:
                    needs[card] = None
                else:
                    needs[card] = kinds.intersection(
                        [layout.kinds[faces[card]]] if need == SAME_KIND else need
                    )
            return card

        if scrubber:
            scrubber.forget(game)
        References(game, note, secret_names=False).rewrite()
        self._has_mentions = bool(mentioned)
        for host, cards in zip(layout.hosts, game._P, strict=False):
            if cards and host is not None:
                note(host, SAME_CARD)

        def as_the_seat_knows_it(card: int) -> tuple[int, ...]:
            pool, facing = observer.pool(card), layout.facing(card, game._s)
            look = (mentioned.get(card, -1),) if pool else observer.look_of(card)
            return pool, *look, facing

        self._hands = []
        for number, cards in enumerate(game._P):
            if len(cards) > 1 and observer.is_closed_hand(number):
                cards.sort(key=as_the_seat_knows_it)
                self._hands.append(number)
        pools: dict[int, dict[int, frozenset[str]]] = {}
        for cards in game._P:
            for card in cards:
                if (kinds := needs.get(card)) is not None:
                    pools.setdefault(observer.pool(card), {})[card] = kinds
        self._doubtful = [
            _DoubtfulPool(pools.pop(pool), observer.doubts[pool], layout)
            for pool in list(pools)
            if pool in observer.doubts
        ]
        self._pools = [_Pool(pool, faces, layout) for pool in pools.values() if len(pool) > 1]
        self._piles = sorted({game._w[card] for pool in self._pools for card in pool.cards})
        self._unchanged = list(range(len(game._w)))
        self._luck_for_hands = sum(len(game._P[hand]) for hand in self._hands) + layout.players
        self._luck_for_hands += sum(pool.luck_needed for pool in self._doubtful)
        # Whether any unknown card can lie in any of their places.
        self.moves_freely = not (mentioned or layout.living.faces or layout.pile_columns)
        self._stock: dict[int, list[int]] = {}
        for card in sorted(card for pool in self._pools for card in pool.cards):
            self._stock.setdefault(1 << faces[card], []).append(card)
        dealt = {card for cards in self._stock.values() for card in cards}
        self._unknown = [
            (
                pile,
                [card for card in game._P[pile] if card in dealt],
                [
                    (c, 1 << faces[c])
                    for c in game._P[pile]
                    if c not in dealt and pile in self._hands
                ],
            )
            for pile in self._piles
        ]
        self._watched = self._shown_values(observer)
        self._sight = self._sight_of(game)
        self._scrubber = scrubber

    def _shown_values(self, observer: Observer) -> list[Shown]:
        """Those in the seat's view that a deal could change."""
        game = self._game
        setup, forms = game._setup, prepared(Forms, game._setup)
        if not self._has_mentions and not prepared(shows_secrets, setup):
            return []
        faces = setup.layout.faces_in(game._s)
        cards = [forms.card(card, faces[card]) for card in observer.known(self._unchanged)]
        every = (forms.table, *forms.players, *cards)
        return [one for form in every for one in form.shown if is_shown(one, form, observer)]

    def _sight_of(self, game: _Game) -> Any:
        return own_moves(game, self._seat), [shown_value(game, shown) for shown in self._watched]

    def deal(self, key: bytes) -> Deal[_Game] | None:
        """None if every try leaves somebody without a move, or changes what the seat is shown."""
        for game, swap, luck in self._deals(key):
            if self._offers_again(game, luck) and self._sight_of(game) == self._sight:
                return game, swap
        return None

    def deal_so(self, faces: list[int], key: bytes) -> Deal[_Game] | None:
        """`faces` has a bit for each real card's place, but any order will do within a hand."""
        swap, stock = self._unchanged[:], {bit: cards[:] for bit, cards in self._stock.items()}
        try:
            for pile, places, known in self._unknown:
                wanted = [faces[place] for place in places] + [faces[card] for card, _ in known]
                for _, bit in known:
                    wanted.remove(bit)
                for place, bit in zip(
                    places, sorted(wanted) if pile in self._hands else wanted, strict=True
                ):
                    swap[place] = stock[bit].pop()
        except (LookupError, ValueError):
            return None
        luck = iter(random_numbers(key, -1, self._luck_for_hands))
        game = self._dealt(swap, luck)
        is_fit = self._offers_again(game, luck) and self._sight_of(game) == self._sight
        return (game, swap) if is_fit else None

    def any_deal(self, key: bytes) -> Deal[_Game]:
        """The last resort. The seat keeps its moves, though they may not suit the cards."""
        first = None
        for game, swap, luck in self._deals(key):
            first = first or (game._copy(), swap)
            if self._offers_again(game, luck) and own_moves(game, self._seat) == self._sight[0]:
                return game, swap
        assert first
        return first

    def _deals(self, key: bytes) -> Iterator[tuple[_Game, list[int], Iterator[int]]]:
        """Places keep their kinds of card only if no other deal can be made at all."""
        for keeps_kinds in (False, True):
            needed, made = sum(pool.luck_needed[keeps_kinds] for pool in self._pools), 0
            for attempt in range(_TRIES):
                luck = iter(random_numbers(key, -1 - attempt, needed + self._luck_for_hands))
                swap = self._unchanged[:]
                if all(pool.deal(swap, luck, keeps_kinds) for pool in self._pools):
                    made += 1
                    game = self._dealt(swap, luck)
                    if self._scrubber:
                        self._scrubber.scrub(game, swap, Random(key + b"/%d" % attempt).random)
                    yield game, swap, luck
            if made:
                return

    def _dealt(self, swap: list[int], luck: Iterator[int]) -> _Game:
        game = self._game._copy()
        piles, where = game._P, game._w
        for pile in self._piles:
            piles[pile] = cards = list(map(swap.__getitem__, piles[pile]))
            for card in cards:
                where[card] = pile
        self._keep_with_places(game, swap)
        for pool in self._doubtful:
            pool.deal(game, luck)
        for pile in self._hands:
            piles[pile] = _shuffled(piles[pile], luck)
        if self._has_mentions:
            References(game, lambda card, _: swap[card]).rewrite()
        return game

    def _offers_again(self, game: _Game, luck: Iterator[int]) -> bool:
        """A rule that fails on this deal rules it out."""
        try:
            if not game.over:
                self._offer_again(game, luck)
        except Fault:
            return False
        return True

    def _keep_with_places(self, game: _Game, swap: list[int]) -> None:
        """How and where a card lies is public. A first owner would tell where a table's card is."""
        layout, old = game._setup.layout, self._game._s
        slots, width = layout.slots, layout.slots.card_width
        if not (layout.living.facing or layout.living.first_owners or layout.living.grids):
            return

        def started_owned(card: int) -> bool:
            return card < len(layout.where) and layout.seats[layout.where[card]] is not None

        for place in (card for pool in self._pools for card in pool.cards):
            card = swap[place]
            if layout.living.facing:
                game._s[slots.facing + card * width] = old[slots.facing + place * width]
            if layout.living.grids:
                game._s[slots.place + card * width] = old[slots.place + place * width]
            if layout.living.first_owners and not started_owned(card):
                game._s[slots.first_owner + card * width] = old[slots.first_owner + place * width]

    def _offer_again(self, game: _Game, luck: Iterator[int]) -> None:
        list_again(game)
        if isinstance(together := game._together, Sealing):
            offers = together.offers
            sealed = {
                seat: move if seat == self._seat else offers[seat][next(luck) % len(offers[seat])]
                for seat, move in sorted(together.sealed.items())
            }
            game._together = Sealing(offers, sealed)


def list_again(game: Position) -> None:
    """Lists everybody's moves, after cards have changed places."""
    game._work = WORK_PER_MOVE
    listings, frame, together = game._setup.listings, game._frame, game._together
    if isinstance(together, Sealing):
        offers = {seat: listings[frame[0]](game, frame, seat) for seat in together.offers}
        game._together = Sealing(offers, together.sealed)
    elif isinstance(together, Race):
        race = Race(together.frames, together.after, together.queued, together.rolling)
        game._together = race
        for seat in game.waiting:
            list_in_race(game, race, seat)
    elif game._seat != NOBODY:
        game._offered = listings[frame[0]](game, frame, game._seat)


def own_moves(game: Position, seat: int | None) -> Any:
    """Those that it was offered, if it has sealed one."""
    assert seat is not None
    sealing = game._together
    return sealing.offers.get(seat) if type(sealing) is Sealing else game.moves(seat)


def shows_secrets(setup: Setup) -> bool:
    """Whether a `shown` value may depend on which hidden cards lie where."""
    model = setup.model
    shown = [value for value in model.values.values() if value.shown]
    hidden_rules = any(one.in_play and one.all_seen_by != "all" for one in all_fields(model))
    hooks = setup.plan.hooks
    return any(hidden_rules or reads_hidden(call_of(one), set(), model, hooks) for one in shown)
