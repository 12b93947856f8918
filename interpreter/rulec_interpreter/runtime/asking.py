"""What an example's tests can ask about a game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rulec_interpreter.runtime.faults import Fault

if TYPE_CHECKING:
    from rulec_interpreter.game import Game


def waiting(game: Game) -> tuple[int, ...]:
    return game.waiting


def winners(game: Game) -> tuple[int, ...]:
    return game.winners


def over(game: Game) -> bool:
    return game.over


def moves(game: Game, seat: int) -> tuple[str, ...]:
    return tuple(move.text for move in game.moves(seat))


def points(game: Game, seat: int, rule: str) -> int:
    return sum(entry.points for entry in game.ledger if (entry.seat, entry.rule) == (seat, rule))


def knows(game: Game, seat: int, card: int) -> bool:
    return game._observer(seat).knows(card)


def named(game: Game, name: str) -> int:
    setup = game._setup
    if name not in setup.layout.names:
        raise Fault("no-such-card", f'This game has no "{name}".', "Lay one out under `given`.")
    return setup.named.get(name, setup.layout.names.index(name))


FUNCTIONS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (waiting, winners, over, moves, points, knows, named)
}
