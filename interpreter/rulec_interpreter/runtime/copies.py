"""Copies of a card: which make one move, and how a move names each.

A *key* is a pick's number among all that its parameter could ever offer.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from attrs import define

from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State

_HIDDEN = -1
_NO_CONDITION: tuple[Any, ...] = ()


@define(eq=False)
class CardKeys:
    """The keys of one parameter whose cards may need a place.

    A card's name has the key `named[card]`. After it come those of its name with each place, and
    in each place `copies[card]` of them. Hidden cards come last, by place and position.
    """

    always_seen: bool
    named: list[int]
    copies: list[int]
    can_change: list[bool]
    # By pile: its place if it is the chooser's own, and if not.
    own_places: list[int]
    places: list[int]
    first_hidden: int
    positions: int


def _condition(game: State, card: int) -> tuple[Any, ...]:
    """Equal for two copies that hold no cards, and whose fields are the same."""
    layout = game._setup.layout
    for piles in layout.pile_columns:
        pile = piles[card]
        if pile is not None and game._P[pile]:
            return (_HIDDEN, card, _HIDDEN)
    values: list[Any] = [0]
    for offset, width in layout.card_values:
        values += game._s[offset + card * width : offset + (card + 1) * width]
    return tuple(values)


def _likeness(game: State, keys: CardKeys, seat: int, card: int) -> tuple[int, int, Any]:
    """Equal for cards that make one move."""
    pile = game._w[card]
    if keys.always_seen or game._setup.layout.sees(seat, pile, game._w):
        condition = _condition(game, card) if keys.can_change[card] else _NO_CONDITION
        return keys.named[card], pile, condition
    return _HIDDEN, pile, card


@routine(ticks=24)
def one_of_each(
    game: State, keys: CardKeys, seat: int, cards: Sequence[int]
) -> list[tuple[int, int]]:
    """Each key on offer, with the first card that it stands for."""
    found: dict[int, int] = {}
    if keys.always_seen:
        named = keys.named
        for card in cards:
            found[named[card]] = card
        if len(found) == len(cards):
            return list(found.items())
        found = {}
    different: dict[tuple[int, int, Any], int] = {}
    clashes: dict[int, bool] = {}
    for card in cards:
        likeness = _likeness(game, keys, seat, card)
        if likeness not in different:
            different[likeness] = card
            clashes[likeness[0]] = likeness[0] in clashes
    positions: dict[int, int] = {}
    for (key, pile, _), card in different.items():
        if key != _HIDDEN and not clashes[key]:
            found[key] = card
            continue
        is_own = game._setup.layout.seats[pile] == seat
        place = keys.own_places[pile] if is_own else keys.places[pile]
        first = key + 1 + place * keys.copies[card]
        end = first + keys.copies[card]
        if key == _HIDDEN:
            if card not in positions:
                for position in range(len(game._P[pile])):
                    positions[game._P[pile][position]] = position
            first = keys.first_hidden + place * keys.positions + positions[card]
            end = keys.first_hidden + (place + 1) * keys.positions
        while first in found:
            first += 1
        if first < end:
            found[first] = card
    return list(found.items())


@routine(ticks=24)
def every_copy(
    game: State, keys: CardKeys, seat: int, cards: Sequence[int]
) -> list[tuple[int, int]]:
    """Every card with its key, which copies may share."""
    firsts = one_of_each(game, keys, seat, cards)
    if len(firsts) == len(cards):
        return firsts
    known = {_likeness(game, keys, seat, card): key for key, card in firsts}
    found = []
    for card in cards:
        likeness = _likeness(game, keys, seat, card)
        if likeness in known:
            found.append((known[likeness], card))
    return found


@routine(ticks=24)
def card_with_key(game: State, keys: CardKeys, seat: int, cards: Sequence[int], key: int) -> int:
    if keys.always_seen:
        named = keys.named
        for card in cards:
            if named[card] == key:
                return card
    return dict(one_of_each(game, keys, seat, cards))[key]


@routine(ticks=48)
def every_effect(
    game: State, keys: CardKeys, seat: int, effects: Sequence[int], stride: int
) -> list[tuple[int, int]]:
    """An effect is its card times `stride`, plus its number. So is its key, from the card's key."""
    cards = list(dict.fromkeys([effect // stride for effect in effects]))
    known = {card: key for key, card in every_copy(game, keys, seat, cards)}
    return [
        (known[effect // stride] * stride + effect % stride, effect)
        for effect in effects
        if effect // stride in known
    ]


@routine(ticks=48)
def one_of_each_effect(
    game: State, keys: CardKeys, seat: int, effects: Sequence[int], stride: int
) -> list[tuple[int, int]]:
    found: dict[int, int] = {}
    for key, effect in every_effect(game, keys, seat, effects, stride):
        if key not in found:
            found[key] = effect
    return list(found.items())


@routine(ticks=48)
def effect_with_key(
    game: State, keys: CardKeys, seat: int, effects: Sequence[int], stride: int, key: int
) -> int:
    return dict(one_of_each_effect(game, keys, seat, effects, stride))[key]


@routine(ticks=24)
def spare_copy(game: State, card: int, pile: int) -> int:
    """If the card has left the pile, an identical copy that is still there; or else the card."""
    if game._w[card] != pile:
        faces = game._setup.layout.face_of
        for other in game._P[pile]:
            if faces[other] == faces[card] and _condition(game, other) == _condition(game, card):
                return other
    return card
