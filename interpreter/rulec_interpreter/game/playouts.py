"""Many random finishes of one position."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from time import perf_counter
from typing import TypeVar

from attrs import frozen

from rulec_interpreter.game.position import Position
from rulec_interpreter.program.runner import Runner
from rulec_interpreter.runtime.driver import LUCK_MODULUS
from rulec_interpreter.runtime.positions import play_outs, reseed
from rulec_interpreter.runtime.primitives import key_for, random_below

_Game = TypeVar("_Game", bound=Position)

# Ctrl-C is heard only between two calls of native code.
_SECONDS_A_CALL = 0.1
_FIRST_BATCH, _LARGEST_BATCH = 16, 20_000


@frozen
class Finish:
    """How one playout ended."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


@lru_cache(1024)
def _seats(bits: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(bits.bit_length()) if bits >> seat & 1)


def playouts(
    game: _Game, count: int, seed: int, play_out: Callable[[_Game, int], None]
) -> list[Finish]:
    """`play_out` words the failure of one that fails."""
    start = game._copy(trace=False)
    start._forced = ()
    setup, width = start._setup, start._setup.layout.players + 1
    runner = setup.runner(play_outs, lambda: Runner(setup, [play_outs]))
    prefix = b"playout %d " % seed
    luck, size = random_below(prefix, 0, LUCK_MODULUS), _FIRST_BATCH
    found: list[Finish] = []
    while len(found) < count:
        wanted, began = min(size, count - len(found)), perf_counter()
        try:
            numbers = runner.run(play_outs, start, prefix, luck, len(found), wanted)
        except (RecursionError, MemoryError) as error:
            raise setup.explained(error) from None
        scores = zip(*(numbers[seat::width] for seat in range(width - 1)), strict=True)
        found += map(Finish, scores, map(_seats, numbers[width - 1 :: width]))
        if len(numbers) < wanted * width:
            failing = start._copy()
            reseed(failing, key_for(prefix, len(found)))
            play_out(failing, luck + len(found))
            raise AssertionError("a playout failed in one back end only")
        if perf_counter() - began < _SECONDS_A_CALL / 4:
            size = min(4 * size, _LARGEST_BATCH)
    return found
