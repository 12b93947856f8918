"""What an example's tests can ask about a game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rulec_interpreter.game import Game


def waiting(game: Game) -> tuple[int, ...]:
    return game.waiting


def winners(game: Game) -> tuple[int, ...]:
    return game._winners


def over(game: Game) -> bool:
    return game.over


def moves(game: Game, seat: int) -> tuple[str, ...]:
    return tuple(move.text for move in game.moves(seat))


def points(game: Game, seat: int, rule: str) -> int:
    return sum(entry.points for entry in game.ledger if (entry.seat, entry.rule) == (seat, rule))


def knows(game: Game, seat: int, card: int) -> bool:
    return game._observer(seat).knows(card)


def named(game: Game, name: str) -> int:
    return game._setup.named_card(name)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (waiting, winners, over, moves, points, knows, named)
}
