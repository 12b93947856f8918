"""Shares a run's games out in batches, and adds the results up in order."""

from __future__ import annotations

import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import rulec
from rulec.lab import pools
from rulec.lab.batches import Done, Task, Work, play_batch
from rulec.lab.failed_games import MishapFolder
from rulec.lab.neighbours import neighbours_of
from rulec.lab.recipes import Recipe, warm_up
from rulec.lab.seating import seed_of
from rulec.lab.tally import PairTally, Tally

_BATCH_SECONDS = 0.5
_LEAST_BATCH_SECONDS = 0.05
_MOST_BATCH_GAMES = 2_000
# Batches under way for each worker. They bound the memory that results wait in.
_BACKLOG = 3
# A run that will end sooner than this is not worth starting processes for.
_SHORT_RUN_SECONDS = 1.5
_POOL_RESTARTS = 2


class Run:
    """However it ends, it holds exactly its first `done` games. `stopped` says why not all."""

    def __init__(
        self,
        recipes: Sequence[Recipe],
        seed: int,
        games: int,
        folder: MishapFolder | None,
        work: Work = play_batch,
    ) -> None:
        self.recipes = tuple(recipes)
        self.seed = seed
        self.games = games
        self.folder = folder
        self.work = work
        self.sides = [Tally() for _ in recipes]
        self.pairs = [PairTally() for _ in recipes[1:]]
        self.done = 0
        self.interrupted = False
        self.stopped: str | None = None
        self._seconds_a_game = _BATCH_SECONDS
        self._size = 1
        self._report: Callable[[int, str], None] = lambda done, note: None

    def play(
        self,
        jobs: int | None = 1,
        scheduler: str | None = None,
        progress: Callable[[int, str], None] | None = None,
        workers: pools.Workers | None = None,
    ) -> None:
        """With no `jobs`, a run that proves long uses every core."""
        self._report = progress or self._report
        try:
            if scheduler is not None:
                self._on_cluster(scheduler)
                return
            for recipe in self.recipes:
                warm_up(recipe)
            if jobs is None:
                jobs = pools.cores()
                if not (workers and workers.pool):
                    self._here(until_long=jobs > 1)
            if jobs == 1:
                self._here(until_long=False)
            elif self.done < self.games:
                with pools.Workers(self.games - self.done) as own:
                    self._on_processes(jobs, workers or own)
        except KeyboardInterrupt:
            self.interrupted, self.stopped = True, "It was interrupted."

    def stop_like(self, other: Run) -> None:
        """For runs that are parts of one study."""
        if other.stopped:
            self.interrupted, self.stopped = other.interrupted, other.stopped

    def _here(self, until_long: bool) -> None:
        started = time.perf_counter()
        while self.done < self.games:
            is_timed = time.perf_counter() - started > 2 * _LEAST_BATCH_SECONDS
            left = (self.games - self.done) * self._seconds_a_game
            if until_long and is_timed and left > _SHORT_RUN_SECONDS:
                return
            self._take(self._task(self.done, 0).done())

    def _on_processes(self, jobs: int, workers: pools.Workers) -> None:
        from concurrent.futures.process import BrokenProcessPool

        for _ in range(1 + _POOL_RESTARTS):
            try:
                with workers.lent(jobs) as pool:
                    return self._on(pool)
            except BrokenProcessPool:
                continue
        self.stopped = "Its processes kept being killed, perhaps for want of memory."

    def _on_cluster(self, address: str) -> None:
        neighbours = neighbours_of(bot for recipe in self.recipes for bot in recipe.bots)
        with pools.cluster(address, neighbours) as pool:
            try:
                self._on(pool)
            except rulec.Error:
                raise
            except Exception as error:
                # Dask has no common base for a lost scheduler, dying workers and missing modules.
                cause = " ".join(str(error).split())
                self.stopped = f"The cluster failed: {type(error).__name__}: {cause}"

    def _on(self, pool: pools.Pool) -> None:
        under_way: deque[pools.Pending] = deque()
        sent = self.done
        while self.done < self.games:
            width = pool.width()
            self._report(self.done, "" if width else "Waiting for a worker")
            while sent < self.games and len(under_way) < _BACKLOG * max(width, 1):
                task = self._task(sent, width)
                under_way.append(pool.submit(task))
                sent += len(task.seeds)
            pool.wait_briefly(under_way[0])
            while under_way and under_way[0].done():
                self._take(under_way.popleft().result())

    def _task(self, first: int, width: int) -> Task:
        """Batches grow until they take `_BATCH_SECONDS`, and shrink to end together."""
        left = self.games - first
        size = min(self._size, left)
        if width:
            least = int(_LEAST_BATCH_SECONDS / self._seconds_a_game) or 1
            size = min(size, max(least, left // (2 * width)))
        seeds = range(seed_of(self.seed, first), seed_of(self.seed, first + size))
        return Task(self.work, self.recipes, seeds)

    def _take(self, done: Done) -> None:
        batch, games, seconds = done
        with _undisturbed():
            for side, later in zip(self.sides, batch.sides, strict=True):
                side.merge(later)
            for pair, later_pair in zip(self.pairs, batch.pairs, strict=False):
                pair.merge(later_pair)
            for number, mishap in batch.mishaps:
                self.sides[number].add_mishap(mishap)
                if self.folder:
                    self.folder.keep(number, mishap)
            self.done += games
        self._seconds_a_game = max(seconds / games, 1e-6)
        fitting = int(_BATCH_SECONDS / self._seconds_a_game) or 1
        self._size = min(fitting, 4 * games, _MOST_BATCH_GAMES)
        self._report(self.done, "")


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Ctrl-C waits, so that no batch is half added."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    pressed: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
