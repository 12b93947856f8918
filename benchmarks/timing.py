"""Times several sides fairly on a machine that may be busy."""

from __future__ import annotations

import gc
import os
import resource
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


class Clock:
    """Adds up the CPU time spent inside `with clock:`, that of child processes included."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def __enter__(self) -> None:
        self.seconds -= _cpu_seconds()

    def __exit__(self, *_: object) -> None:
        self.seconds += _cpu_seconds()


# A side repeats its work so many times, the same work whenever it is called, times the part that
# counts, and returns how many units (games, moves, copies) that was.
Side = Callable[[int, Clock], int]


@dataclass(frozen=True)
class Timer:
    rounds: int
    seconds: float

    def rates(self, *sides: Side) -> list[float]:
        """Units a second for each side: its best round, with the sides taking turns."""
        best = [0.0] * len(sides)
        with _one_core():
            repeats = [self._calibrate(side) for side in sides]
            for _ in range(self.rounds):
                for index, side in enumerate(sides):
                    gc.collect()
                    clock = Clock()
                    units = side(repeats[index], clock)
                    best[index] = max(best[index], units / clock.seconds)
        return best

    def _calibrate(self, side: Side) -> int:
        """How many repeats fill a round. The first call only warms the side up."""
        side(1, Clock())
        repeats = 1
        while True:
            clock = Clock()
            side(repeats, clock)
            if clock.seconds >= self.seconds / 4:
                return max(1, round(repeats * self.seconds / clock.seconds))
            repeats *= 4


@contextmanager
def _one_core() -> Iterator[None]:
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
