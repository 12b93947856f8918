"""Moving cards, in the cases that lowering does not spell out."""

from __future__ import annotations

from collections.abc import Sequence

from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK, TRACES, WRITES
from rulec_interpreter.layout.cards import AS_PILE
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.budgets import (
    ITEMS_PER_CHANGE,
    SHORT,
    TICKS_A_HOLDER,
    count_changes,
    spend,
)
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State

POSITIONS = ("bottom", "top", "before", "after")
BOTTOM, TOP, BEFORE, AFTER = range(4)
_MOST_CARDS_TAKEN_SINGLY = 16


def face_of(game: State, card: int) -> int:
    layout = game._setup.layout
    if not layout.living.faces:
        return layout.face_of[card]
    face: int = game._s[layout.slots.face + card * layout.slots.card_width]
    return face


@routine(SPENDS_WORK | FAILS, ticks=8)
def check_fit(game: State, cards: Sequence[int], pile: int) -> None:
    layout = game._setup.layout
    for card in cards:
        face = face_of(game, card)
        if not layout.takes[pile][layout.kind_numbers[face]]:
            raise Fault(Failure.WRONG_KIND, face, pile)
        host = layout.hosts[pile]
        while host is not None:
            if host == card:
                raise Fault(Failure.HOLDS_ITSELF, face)
            spend(game, TICKS_A_HOLDER)
            host = layout.hosts[game._w[host]]


@routine(WRITES | SPENDS_WORK | TRACES | FAILS, ticks=24)
def move_cards(
    game: State, position: int, moves: Sequence[tuple[tuple[int, ...], int]], fits: bool
) -> None:
    """Makes several moves at one instant. A target is a card for `before` and `after`."""
    made = shift(game, position, moves, fits)
    if made and game._events is not None:
        spots = [(cards, game._setup.layout.spot(pile, AS_PILE)) for cards, pile in made]
        game._events.append((events.CARDS, tuple(spots)))


def shift(
    game: State, position: int, moves: Sequence[tuple[tuple[int, ...], int]], fits: bool
) -> list[tuple[list[int], int]]:
    """Gives the cards that each move took, and their pile."""
    piles, where, made, count = game._P, game._w, [], 0
    for listed, target in moves:
        if not listed:
            continue
        cards, source = list(listed), piles[where[listed[0]]]
        pile = target
        if position >= BEFORE:
            pile = where[target]
            if target in cards:
                raise Fault(Failure.BESIDE_ITSELF, position)
        if not fits:
            check_fit(game, cards, pile)
        if source[: len(cards)] == cards:
            del source[: len(cards)]
        else:
            cards = _take_out(game, cards)
        for card in cards:
            where[card] = pile
        if position == BOTTOM:
            piles[pile] += cards
        else:
            index = 0 if position == TOP else piles[pile].index(target) + position - BEFORE
            piles[pile][index:index] = cards
        count += len(listed) + (len(source) + len(piles[pile])) // SHORT * 32
        made.append((cards, pile))
    if made:
        spend(game, 2 * count)
        count_changes(game, 1 + _total(made) // ITEMS_PER_CHANGE)
    return made


def _total(made: list[tuple[list[int], int]]) -> int:
    total = 0
    for cards, _ in made:
        total += len(cards)
    return total


@routine(WRITES | SPENDS_WORK | TRACES | FAILS, ticks=24)
def move_to_bottom(game: State, cards: tuple[int, ...], pile: int) -> None:
    """The commonest case of `move_cards`, for cards that are sure to fit."""
    piles, where = game._P, game._w
    if len(cards) >= ITEMS_PER_CHANGE or len(set(cards)) < len(cards) or len(where) > SHORT:
        move_cards(game, BOTTOM, [(cards, pile)], True)
    elif cards:
        for card in cards:
            piles[where[card]].remove(card)
            where[card] = pile
        piles[pile] += cards
        count_changes(game, 1)
        if game._events is not None:
            game._events.append((events.CARDS, ((cards, game._setup.layout.spot(pile, AS_PILE)),)))


def _take_out(game: State, cards: list[int]) -> list[int]:
    """Gives each card once."""
    piles, where, leaving = game._P, game._w, dict.fromkeys(cards)
    if len(leaving) > _MOST_CARDS_TAKEN_SINGLY:
        for source in {where[card] for card in leaving}:
            spend(game, len(piles[source]))
            piles[source][:] = [card for card in piles[source] if card not in leaving]
    else:
        for card in leaving:
            piles[where[card]].remove(card)
    return list(leaving)
