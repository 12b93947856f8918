"""Finding cards in a pile by name. A name is given as its *sample*: its first copy in the game.

A pile of many copies, such as a supply, is searched name by name and not card by card.
"""

from __future__ import annotations

from collections.abc import Sequence

from attrs import define

from rulec_interpreter.runtime.primitives import AllIn, bisect_left
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import State


@define(eq=False)
class Supply:
    """A pile of the table. With at least `many` cards, it is searched by name."""

    pile: int
    many: int
    # Each sample that the pile takes, with its last copy that starts there, or else with any copy.
    lasts: list[tuple[int, int]]
    # By sample: its first such copy.
    firsts: dict[int, int]
    samples: tuple[int, ...]
    # Tells from the cards' places whether the pile still has all those last copies.
    has_all: AllIn


@routine(ticks=24)
def names_in(game: State, supply: Supply) -> Sequence[int]:
    layout, pile, where = game._setup.layout, supply.pile, game._w
    cards = game._P[pile]
    if len(cards) < supply.many:
        return list(dict.fromkeys([layout.samples[card] for card in cards]))
    if supply.has_all.holds(where):
        return supply.samples
    found = []
    for sample, last in supply.lasts:
        if where[last] == pile or holds_any(game, pile, layout.copies[layout.face_of[sample]]):
            found.append(sample)
    return found


@routine(ticks=24)
def holds_any(game: State, pile: int, cards: Sequence[int]) -> bool:
    """The last cards are tried first, since a supply gives out its first."""
    where = game._w
    for card in reversed(cards):  # noqa: SIM110
        if where[card] == pile:
            return True
    return False


@routine(ticks=24)
def first_in_stock(game: State, supply: Supply, sample: int) -> int:
    """For a pile that cards only leave, and whose cards therefore stay in order."""
    cards, samples = game._P[supply.pile], game._setup.layout.samples
    index = bisect_left(cards, supply.firsts[sample])
    while samples[cards[index]] != sample:
        index += 1
    return cards[index]
