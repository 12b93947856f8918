"""Moving, showing and speaking of cards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter import events
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.lists import ITEMS_A_STEP, charge
from rulec_interpreter.state import State

_MOST_CARDS_TAKEN_SINGLY = 16


def check_fit(game: State, cards: Iterable[int], pile: int) -> None:
    layout = game._setup.layout
    target = layout.piles[pile]
    for card in cards:
        if layout.kinds[card] not in target.kinds:
            raise Fault(
                "wrong-kind",
                f'"{layout.names[card]}" is a {layout.kinds[card]}, and cannot lie in '
                f"`{target.field.name}`, a pile of {' or '.join(sorted(target.kinds))}.",
            )
        host = target.host
        while host is not None:
            if host == card:
                raise Fault("card-holds-itself", f'"{layout.names[card]}" cannot lie in itself.')
            host = layout.piles[game._w[host]].host


def move_cards(
    game: State, position: str, moves: Iterable[tuple[Sequence[int], int]], fits: bool
) -> None:
    """Makes several moves at one instant. Their lists of cards are already fixed."""
    piles, where, made = game._P, game._w, []
    beside = position in ("before", "after")
    for listed, target in moves:
        if not listed:
            continue
        cards, source = list(listed), piles[where[listed[0]]]
        pile = where[target] if beside else target
        if beside and target in cards:
            raise Fault("beside-itself", f"A card cannot be moved {position} itself.")
        if not fits:
            check_fit(game, cards, pile)
        if source[: len(cards)] == cards:
            del source[: len(cards)]
        else:
            cards = _take_out(game, cards)
        for card in cards:
            where[card] = pile
        if position == "bottom":
            piles[pile] += cards
        else:
            index = piles[pile].index(target) + (position == "after") if beside else 0
            piles[pile][index:index] = cards
        if len(cards) > ITEMS_A_STEP and game._events is not None:
            charge(game, cards)
        made.append((cards, pile))
    if made and game._events is not None:
        game._events.append((events.CARDS, tuple(made)))


def move_to_bottom(game: State, cards: Sequence[int], pile: int) -> None:
    """The commonest case of `move_cards`, for cards that are sure to fit."""
    if len(cards) > _MOST_CARDS_TAKEN_SINGLY or len(set(cards)) < len(cards):
        move_cards(game, "bottom", [(cards, pile)], fits=True)
    elif cards:
        piles, where = game._P, game._w
        for card in cards:
            piles[where[card]].remove(card)
            where[card] = pile
        piles[pile] += cards
        if game._events is not None:
            game._events.append((events.CARDS, ((cards, pile),)))


def _take_out(game: State, cards: list[int]) -> list[int]:
    """Gives each card once."""
    piles, where, leaving = game._P, game._w, dict.fromkeys(cards)
    if len(leaving) > _MOST_CARDS_TAKEN_SINGLY:
        for source in {where[card] for card in leaving}:
            piles[source][:] = [card for card in piles[source] if card not in leaving]
    else:
        for card in leaving:
            piles[where[card]].remove(card)
    return list(leaving)


def copy_in(game: State, card: int, pile: int) -> int:
    """If the card has left the pile, an identical copy that is still there; or else the card."""
    if game._w[card] == pile:
        return card
    layout = game._setup.layout

    def state(one: int) -> list[Any]:
        owned = (piles[one] for piles in layout.card_piles.values())
        held = [game._P[own] for own in owned if own is not None]
        return [*held, *(game._s[slot] for slot in layout.card_slots(one))]

    copies = (one for one in game._P[pile] if layout.face_of[one] == layout.face_of[card])
    return next((one for one in copies if state(one) == state(card)), card)


def owner(game: State, card: int) -> int | None:
    return game._setup.layout.owner(game._w[card], game._w)


def holder(game: State, card: int) -> int | None:
    return game._setup.layout.piles[game._w[card]].host


def tell(game: State, template: m.Template, values: tuple[Any, ...], seats: Any) -> None:
    parts = [part for part in template.parts if isinstance(part, m.Expr)]
    places = {
        card: (game._w[card], game._P[game._w[card]].index(card))
        for part, value in zip(parts, values, strict=True)
        for card in game._setup.words.cards_in(value, part.type)
    }
    game._events.append((events.TELL, template, values, places, seats))
