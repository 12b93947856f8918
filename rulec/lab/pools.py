"""Where batches are played: other processes of this machine, or a Dask cluster."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple, Protocol

import rulec
from rulec.lab.batches import Batch, play_batch
from rulec.lab.recipes import Recipe

_SECONDS_TO_CONNECT = 10
_BRIEF_SECONDS = 1


class Pending(Protocol):
    def done(self) -> bool: ...

    def result(self) -> Batch: ...


class Pool(NamedTuple):
    """`width` is how many batches can be played at a time, which a cluster may change."""

    submit: Callable[[tuple[Recipe, ...], range], Pending]
    wait_briefly: Callable[[Any], object]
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
        yield Pool(
            lambda recipes, seeds: executor.submit(play_batch, recipes, seeds),
            lambda future: wait([future], _BRIEF_SECONDS),
            lambda: jobs,
        )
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

    # What goes wrong is raised here too, and Dask's own account of it is pages of tracebacks.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise rulec.InvalidSettings(
            f"No Dask scheduler answers at `{address}`. {error}. An address is like "
            "`tcp://localhost:8786`."
        ) from None

    def wait_briefly(future: Any) -> None:
        with suppress(TimeoutError):
            dask.wait([future], timeout=_BRIEF_SECONDS)

    # Not `client.get_executor`, whose futures never end if a result is lost on its way.
    with client, client.as_current():
        submit = partial(client.submit, _play_remotely, version("rulec"), pure=False)
        yield Pool(submit, wait_briefly, lambda: sum(client.nthreads().values()))


def _play_remotely(wanted: str, recipes: tuple[Recipe, ...], seeds: range) -> Batch:
    # Another version might play other games from the same seeds.
    if (found := version("rulec")) != wanted:
        raise rulec.InvalidSettings(f"A worker has rulec {found}, and this is {wanted}.")
    return play_batch(recipes, seeds)
