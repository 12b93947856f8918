"""Moving, showing and speaking of cards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter import events
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.state import State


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


def _put(game: State, cards: tuple[int, ...], position: str, target: int) -> int:
    piles, where = game._P, game._w
    beside = position in ("before", "after")
    pile = where[target] if beside else target
    if beside and target in cards:
        raise Fault("beside-itself", f"A card cannot be moved {position} itself.")
    check_fit(game, cards, pile)
    if len(cards) > 8:
        leaving = set(cards)
        for source in {where[card] for card in cards}:
            piles[source][:] = [card for card in piles[source] if card not in leaving]
    else:
        for card in cards:
            piles[where[card]].remove(card)
    for card in cards:
        where[card] = pile
    if beside:
        index = piles[pile].index(target) + (position == "after")
    else:
        index = 0 if position == "top" else len(piles[pile])
    piles[pile][index:index] = cards
    return pile


def move_cards(game: State, position: str, moves: Iterable[tuple[Sequence[int], int]]) -> None:
    """Makes several moves at one instant. Their lists of cards are already fixed."""
    made = []
    for cards, target in moves:
        if cards:
            once_each = tuple(dict.fromkeys(cards))
            made.append((once_each, _put(game, once_each, position, target)))
    if made and game._events is not None:
        game._events.append((events.CARDS, tuple(made)))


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
