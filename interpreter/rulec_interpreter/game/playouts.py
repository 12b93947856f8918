"""Many random finishes of one position."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from attrs import frozen

from rulec_interpreter.game.position import Position
from rulec_interpreter.program.runner import Runner, batches
from rulec_interpreter.runtime.driver import LUCK_MODULUS
from rulec_interpreter.runtime.positions import play_outs, reseed
from rulec_interpreter.runtime.primitives import key_for, random_below


@frozen
class Finish:
    """How one playout ended."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


@lru_cache(1024)
def _seats(bits: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(bits.bit_length()) if bits >> seat & 1)


def playouts(game: Position, count: int, seed: int, is_thrifty: bool = False) -> list[Finish]:
    start = game if game._events is None and not game._forced else game._copy(trace=False)
    start._forced = ()
    setup, width = start._setup, start._setup.layout.players + 1
    runner = setup.runner(play_outs, lambda: Runner(setup, [play_outs]))
    run, prefix = runner.run_thriftily if is_thrifty else runner.run, b"playout %d " % seed
    luck = random_below(prefix, 0, LUCK_MODULUS)
    found: list[Finish] = []
    for batch in batches(count):
        numbers = run(play_outs, start, prefix, luck, batch.start, len(batch))
        scores = zip(*(numbers[seat::width] for seat in range(width - 1)), strict=True)
        found += map(Finish, scores, map(_seats, numbers[width - 1 :: width]))
        if len(found) < batch.stop:
            # A game that is played in Python words the failure.
            failing: Any = start._copy()
            reseed(failing, key_for(prefix, len(found)))
            failing._become_base()
            failing.playout(luck + len(found))
            raise AssertionError("a playout failed in one back end only")
    return found
