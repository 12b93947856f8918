"""Lists legal moves for a client that is told of the long runs of amounts separately."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rulec_interpreter.runtime.amounts import Amounts, ManyMoves, some_of
from rulec_interpreter.runtime.move import Move

_OF_EACH_RUN = 12


def listed(moves: Sequence[Move]) -> Iterator[Move]:
    """Unlike a shortlist, it leaves out no move that `game.amounts` does not give."""
    for entry in moves.entries if isinstance(moves, ManyMoves) else moves:
        if isinstance(entry, Amounts):
            yield from map(entry.move, some_of(entry.numbers, _OF_EACH_RUN))
        else:
            yield entry
