"""Deals afresh the cards that a seat does not know.

The result depends on the seed and on what the seat knows, not on where those cards really are.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from rulec_interpreter.knowledge.observer import KNOWN, Observer
from rulec_interpreter.knowledge.references import SAME_CARD, SAME_KIND, Need, References
from rulec_interpreter.runtime.together import Sealing, list_moves
from rulec_interpreter.state import NOBODY, State


class Dealer:
    def __init__(self, game: State, observer: Observer, random: Callable[[], float]) -> None:
        """`game` is a copy that may be changed."""
        self._observer = observer
        self._random = random
        self._layout = layout = game._setup.layout
        self._closed = [pile for pile in range(len(game._P)) if observer.is_closed_hand(pile)]
        for hand in self._closed:
            game._P[hand].sort(key=self._as_the_seat_knows_it)
        self._needs: dict[int, frozenset[str] | None] = {}
        self._pools: dict[int, list[int]] = {}
        for pile, cards in zip(layout.piles, game._P, strict=True):
            for card in cards:
                if not observer.knows(card):
                    self._needs[card] = pile.kinds
            if cards and pile.host is not None:
                self._need(pile.host, SAME_CARD)
        References(game, self._need).rewrite()
        for card, kinds in self._needs.items():
            if kinds is not None:
                self._pools.setdefault(observer.pool(card), []).append(card)

    def _as_the_seat_knows_it(self, card: int) -> tuple[int, int]:
        pool = self._observer.pool(card)
        return pool, self._layout.face_of[card] if pool == KNOWN else 0

    def _need(self, card: int, need: Need) -> int:
        kinds = self._needs.get(card)
        if kinds is not None:
            if isinstance(need, frozenset):
                self._needs[card] = kinds & need
            else:
                self._needs[card] = (
                    frozenset([self._layout.kinds[card]]) if need == SAME_KIND else None
                )
        return card

    def _shuffled(self, items: list[Any]) -> list[Any]:
        random = self._random
        return sorted(items, key=lambda _: random())

    def swaps(self, tries: int) -> Iterator[dict[int, int]]:
        """Ways to replace each unknown card: free ones, then ones that keep each place's kind."""
        for keeps_kinds in (False, True):
            for _ in range(tries):
                swap: dict[int, int] = {}
                if all(self._deal(cards, keeps_kinds, swap) for cards in self._pools.values()):
                    yield swap

    def _deal(self, places: list[int], keeps_kinds: bool, swap: dict[int, int]) -> bool:
        kind_of = self._layout.kinds
        cards = self._shuffled(sorted(places, key=self._layout.face_of.__getitem__))
        supply = Counter(map(kind_of.__getitem__, cards))
        groups: dict[frozenset[str], list[int]] = {}
        for place in places:
            kinds = frozenset([kind_of[place]]) if keeps_kinds else self._needs[place]
            assert kinds is not None
            groups.setdefault(kinds, []).append(place)
        # The choosiest places go first.
        for kinds in sorted(groups, key=lambda kinds: sum(supply[kind] for kind in kinds)):
            wanted = groups[kinds]
            taken = [card for card in cards if kind_of[card] in kinds][: len(wanted)]
            if len(taken) < len(wanted):
                return False
            swap.update(zip(wanted, taken, strict=True))
            if len(groups) > 1:
                used = set(taken)
                cards = self._shuffled([card for card in cards if card not in used])
        return True

    def apply(self, game: State, swap: dict[int, int]) -> None:
        """Changes the cards' places, and lists again whatever is on offer."""
        where = game._w[:]
        for old, new in swap.items():
            game._w[new] = where[old]
        for pile in {where[old] for old in swap}:
            game._P[pile] = [swap.get(card, card) for card in game._P[pile]]
        for pile in self._closed:
            game._P[pile] = self._shuffled(game._P[pile])
        References(game, lambda card, _: swap.get(card, card)).rewrite()
        if game.over:
            return
        listings, frame = game._setup.listings, game._frame
        if isinstance(sealing := game._together, Sealing):
            offers = {seat: listings[frame[0]](game, frame, seat) for seat in sealing.offers}
            sealed = {
                seat: move
                if seat == self._observer.seat
                else offers[seat][int(self._random() * len(offers[seat]))]
                for seat, move in sorted(sealing.sealed.items())
            }
            game._together = Sealing(offers, sealed)
        elif game._seat != NOBODY:
            game._offered = listings[frame[0]](game, frame, game._seat)
        else:
            for seat in game.waiting:
                list_moves(game, seat)
