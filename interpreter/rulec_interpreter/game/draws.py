"""Finds the cards that chance gave to each seat, and plays a move again with another in its place.

Two cards change places in their pile before the move. A shuffle goes by places, so the result is
a game that chance could have given, with all other luck the same.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from attrs import field, frozen

from rulec_dsl import model as m
from rulec_interpreter.errors import IllegalMove, InvalidSettings
from rulec_interpreter.game.position import Position
from rulec_interpreter.layout.cards import BY_NOBODY
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.primitives import shuffled
from rulec_interpreter.runtime.state import NOBODY

_Game = TypeVar("_Game", bound=Position)


@frozen
class Draw:
    """`move` is the seat and text of the move that led to it, the last of `moves`; or None."""

    seat: int
    card: str
    moves: int
    move: tuple[int, str] | None
    # The card, those that could have come instead, and their pile if its order is random.
    _cards: tuple[int, tuple[int, ...], int | None] = field(repr=False)


class _Follower:
    """Follows the cards through a game's events. A card is `fresh` until it leaves its shuffle."""

    def __init__(self, game: Position) -> None:
        self._layout = layout = game._setup.layout
        self.faces = list(layout.face_of)
        self._where = list(game._setup.opening.where)
        self._fresh: dict[int, dict[int, None]] = {}
        # Piles from which chance has picked a card, without a shuffle.
        self._unordered: set[int] = set()
        self._key, self._picks = game._key, 0
        self.begin_move()

    def begin_move(self) -> None:
        # The pile in which each card that has moved began this move.
        self._origins: dict[int, int] = {}
        # Each card that left its shuffle, that pile, and the seat that got it.
        self.dealt: list[tuple[int, int, int | None]] = []
        for pile in self._unordered:
            self._fresh[pile] = {}

    def follow(self, event: Any) -> None:
        for card, spot in _moved(event):
            self._move(card, spot)
        match event:
            case (events.SHUFFLE, pile):
                self._fresh[pile] = dict.fromkeys(self._cards_in(pile))
                self._unordered.discard(pile)
            case (events.CHANCE | events.SECRET_CHANCE, m.CardType(), card, *_) if card is not None:
                pile, self._picks = self._where[card], self._picks + 1
                cards = shuffled(self._key, -self._picks, self._cards_in(pile))
                self._fresh[pile] = dict.fromkeys(cards)
                self._unordered.add(pile)
            case (events.CREATE, card, face, spot):
                self.faces.append(face)
                self._where.append(self._layout.opened(spot)[0])
                self._origins[card] = -1 - card
            case (events.TRANSFORM, card, face, _):
                self.faces[card] = face

    def _cards_in(self, pile: int) -> list[int]:
        return [card for card, own in enumerate(self._where) if own == pile]

    def _move(self, card: int, spot: int) -> None:
        source, pile = self._where[card], self._layout.opened(spot)[0]
        self._origins.setdefault(card, source)
        self._where[card] = pile
        if card in self._fresh.get(source, ()):
            del self._fresh[source][card]
            if pile != source:
                self.dealt.append((card, source, self._layout.owner(pile, self._where)))

    def draws(self) -> Iterator[tuple[int, int, tuple[int, ...], int | None]]:
        """This move's: each seat, and the `_cards` of its draw."""
        for card, source, seat in self.dealt:
            if seat is None:
                continue
            elsewhere = [one for one, pile, to in self.dealt if pile == source and to != seat]
            origin, face = self._origins[card], self.faces[card]
            others = [
                other
                for other in (*elsewhere, *self._fresh.get(source, ()))
                if self.faces[other] != face
                and self._origins.get(other, self._where[other]) == origin
            ]
            if others:
                yield seat, card, tuple(others), None if source in self._unordered else source


def list_draws(game: Position, history: Sequence[tuple[int, str]]) -> list[Draw]:
    follower, found, moves = _Follower(game), list[Draw](), 0
    for event in (*game._events, (events.MOVE,)):
        if event[0] not in events.TURNS:
            follower.follow(event)
            continue
        move = history[moves - 1] if moves else None
        for seat, card, others, pile in follower.draws():
            name = game._setup.layout.names[follower.faces[card]]
            found.append(Draw(seat, name, moves, move, (card, others, pile)))
        follower.begin_move()
        moves += 1
    return found


def redraw(game: _Game, draw: Draw, step: Callable[[_Game], None]) -> _Game | None:
    """`game` stands before the draw's move, which `step` makes. It is changed."""
    card, others, source = draw._cards
    first, drawn = len(game._events), game._copy()
    step(drawn)
    # The card at the bottom is as random as any, and from there the drawn one seldom returns.
    left = [] if source is None else [one for one in drawn._P[source] if one in others]
    other = (left or others)[-1]
    pile = game._P[game._w[card]]
    if other not in pile:
        raise InvalidSettings(f"{draw} is not a draw of this game.")
    # Moves pick cards by their places: those on offer are listed again, but not sealed ones.
    if game._together is not None and game._setup.layout.sights[game._w[card]] != BY_NOBODY:
        return None
    here, there = pile.index(card), pile.index(other)
    pile[here], pile[there] = other, card
    if game._seat != NOBODY:
        listing = game._setup.listings[game._frame[0]]
        game._offered = game._setup.ask(game, listing, game._frame, game._seat)
    try:
        step(game)
    except IllegalMove:
        return None
    if _stop(game._events[first:], other) != _stop(drawn._events[first:], card):
        return None
    game._become_base()
    return game


def _stop(happened: Sequence[Any], card: int) -> int | None:
    """The spot that a card went to first."""
    return next((spot for event in happened for one, spot in _moved(event) if one == card), None)


def _moved(event: Any) -> list[tuple[int, int]]:
    if event[0] == events.CARDS:
        return [(card, spot) for cards, spot in event[1] for card in cards]
    return [event[1:3]] if event[0] == events.CARD else []
