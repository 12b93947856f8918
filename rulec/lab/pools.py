"""Where batches are played: other processes of this machine, or a Dask cluster."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any, NamedTuple

from attrs import frozen

import rulec
from rulec.lab.batches import Batch, play_batch
from rulec.lab.recipes import Recipe

_SECONDS_TO_CONNECT = 10


class Pool(NamedTuple):
    """`width` is how many batches can be played at a time, which a cluster may change."""

    executor: Executor
    task: Callable[[tuple[Recipe, ...], range], Batch]
    width: Callable[[], int]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def processes(jobs: int) -> Iterator[Pool]:
    # A fork inherits the compiled rules, but is safe only on Linux and with no other thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    others = set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(jobs, context, initializer=_become_worker)
    try:
        yield Pool(executor, play_batch, lambda: jobs)
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        executor.shutdown()


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def cluster(address: str) -> Iterator[Pool]:
    """Dask plays a lost worker's batches again elsewhere."""
    import distributed

    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise rulec.InvalidSettings(
            f"No Dask scheduler answers at `{address}`. {error}. An address is like "
            "`tcp://localhost:8786`."
        ) from None
    with client:
        task = _SameVersion(version("rulec"))
        yield Pool(client.get_executor(pure=False), task, lambda: sum(client.nthreads().values()))


@frozen
class _SameVersion:
    """Another version might play other games from the same seeds."""

    wanted: str

    def __call__(self, recipes: tuple[Recipe, ...], seeds: range) -> Batch:
        if (found := version("rulec")) != self.wanted:
            raise rulec.InvalidSettings(f"A worker has rulec {found}, and this is {self.wanted}.")
        return play_batch(recipes, seeds)
