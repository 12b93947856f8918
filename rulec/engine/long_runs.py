"""Lists legal moves for a client that is told of the long runs of amounts separately."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulec import Game, Move


def listed(game: Game, seat: int) -> Iterator[Move]:
    """Unlike a shortlist, it leaves out no move that `game.amounts` does not give."""
    moves = game.moves(seat)
    if isinstance(moves, tuple):
        yield from moves
        return
    runs = {run.move(run.numbers[0]): run for run in game.amounts(seat)}
    few, at = game.shortlist(seat), 0
    while at < len(moves):
        if run := runs.get(moves[at]):
            numbers = run.numbers
            own = (move.args[0] for move in few if move.action == run.action)
            some = {numbers[0], numbers[-1], *(number for number in own if number in numbers)}
            yield from map(run.move, sorted(some, key=numbers.index))
        else:
            yield moves[at]
        at += len(run.numbers) if run else 1
