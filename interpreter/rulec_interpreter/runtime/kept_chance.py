"""The chance of a game that has been carried over a change of its rules.

The seed would deal other cards now, so its key also holds what each shuffle and roll must give.
Whatever copies the key keeps that, and whatever gives the game new chance drops it. This file is
outside the runtime's subset: native code gets only games that have used all of it up.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from rulec_interpreter.layout.fields import DRAWS
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.piles import face_of
from rulec_interpreter.runtime.primitives import random_numbers
from rulec_interpreter.runtime.state import State


class Order(NamedTuple):
    """Some cards leave to wait outside, and some join. Then the pile is arranged by `places`."""

    places: tuple[int, ...]
    leaving: tuple[int, ...] = ()
    joining: tuple[int, ...] = ()


class KeptKey(bytes):
    """`orders` and `rolls` go by the counter of chance. A roll is a count of items, and an index.

    A new card *waits* outside where it would have changed what was dealt. `waiting` has the pile
    that each was taken from, and the other cards of that pile.
    """

    def __init__(self, _: bytes) -> None:
        self.orders: dict[int, Order] = {}
        self.rolls: dict[int, tuple[int, int]] = {}
        self.waiting: dict[int, tuple[int, frozenset[int]]] = {}
        self.last = 0
        # Until then a director arranges the cards, and fills it.
        self.is_ready = False


def rolled(key: bytes, counter: int, limit: int) -> int:
    if type(key) is KeptKey:
        count, index = key.rolls.get(counter, (0, 0))
        if count == limit:
            return index
    return random_numbers(key, counter, 1)[0] % limit


def keep_order(game: State, pile: int) -> None:
    """Follows the seed's shuffle. After an undo, play may have led to another one than was kept."""
    key = game._key
    if type(key) is not KeptKey or not key.is_ready:
        return
    cards, order = game._P[pile], key.orders.get(game._s[DRAWS])
    waiting = waiting_for(game, pile)
    if not (
        order
        and len(order.places) == len(cards) - len(order.leaving) + len(order.joining)
        and all(game._w[card] == pile for card in order.leaving)
        and set(order.joining) <= set(waiting)
    ):
        places = list(range(len(cards)))
        for luck in random_numbers(key, -game._s[DRAWS], len(waiting)):
            places.insert(luck % (len(places) + 1), len(places))
        order = Order(tuple(places), (), tuple(waiting))
    arrange(game, pile, order)


def arrange(game: State, pile: int, order: Order) -> None:
    _move(game, order.leaving, game._setup.layout.slots.outside)
    _move(game, order.joining, pile)
    cards = game._P[pile]
    cards[:] = [cards[place] for place in order.places]


def _move(game: State, cards: Sequence[int], pile: int) -> None:
    layout = game._setup.layout
    for card in cards:
        game._P[game._w[card]].remove(card)
        game._P[pile].append(card)
        game._w[card] = pile
    if cards and game._events is not None:
        moves = tuple([((one,), layout.spot(pile, layout.facing(one, game._s))) for one in cards])
        game._events.append((events.CARDS, moves))


def waiting_cards(game: State) -> list[int]:
    key = game._key
    if type(key) is not KeptKey:
        return []
    return [card for card in game._P[game._setup.layout.slots.outside] if card in key.waiting]


def waiting_for(game: State, pile: int) -> list[int]:
    """Those that may join a shuffle of this pile: their own, or one that is made of its cards."""
    key, layout, found = game._key, game._setup.layout, []
    for card in waiting_cards(game):
        assert type(key) is KeptKey
        home, others = key.waiting[card]
        if pile == home or (
            layout.seats[pile] == layout.seats[home]
            and not layout.is_hand(pile)
            and layout.takes[pile][layout.kind_numbers[face_of(game, card)]]
            and not others.isdisjoint(game._P[pile])
        ):
            found.append(card)
    return found


def has_kept_chance_to_come(game: State) -> bool:
    key = game._key
    return type(key) is KeptKey and (game._s[DRAWS] < key.last or bool(waiting_cards(game)))
