"""Where batches are played: other processes of this machine, or a Dask cluster."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple, Protocol

from attrs import frozen

import rulec
from rulec.common import windows
from rulec.common.garbage import collect_seldom
from rulec.lab.batches import Done, Task
from rulec.lab.neighbours import Received

_SECONDS_TO_CONNECT = 10
_BRIEF_SECONDS = 1
_RECEIVED = Received()
_PLAYING = threading.Lock()


class Pending(Protocol):
    def done(self) -> bool: ...

    def result(self) -> Done: ...


class Pool(NamedTuple):
    """`width` is how many batches can be played at a time, which a cluster may change."""

    submit: Callable[[Task], Pending]
    wait_briefly: Callable[[Any], object]
    width: Callable[[], int]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_method() -> str:
    # A fork inherits the compiled rules, but is safe only on Linux and with no other thread.
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


@contextmanager
def processes(jobs: int) -> Iterator[Pool]:
    jobs, context = windows.usable_processes(jobs), multiprocessing.get_context(start_method())
    others = set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(jobs, context, initializer=_become_worker)

    def submit(task: Task) -> Pending:
        with _holding_ctrl_c():
            return executor.submit(task.done)

    try:
        yield Pool(submit, lambda future: wait([future], _BRIEF_SECONDS), lambda: jobs)
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        executor.shutdown()


class Workers(ExitStack):
    """Keeps processes from one run to the next, as each takes seconds to compile the rules."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most
        self.pool: Pool | None = None

    @contextmanager
    def lent(self, jobs: int) -> Iterator[Pool]:
        self.pool = self.pool or self.enter_context(processes(min(jobs, self._most)))
        try:
            yield self.pool
        except BaseException as error:
            self.pool = None
            self.__exit__(type(error), error, error.__traceback__)
            raise


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """A process started meanwhile inherits this, and so does not die noisily in its imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _become_worker() -> None:
    # What a Python bot prints must not mix with the results.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def cluster(address: str, neighbours: Mapping[str, bytes]) -> Iterator[Pool]:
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
        submit = partial(
            client.submit, _play_remotely, version("rulec"), _Parcel(neighbours), pure=False
        )
        yield Pool(submit, wait_briefly, lambda: sum(client.nthreads().values()))


@frozen
class _Parcel:
    """Dask would look through a plain mapping for tasks of its own."""

    files: Mapping[str, bytes]


def _play_remotely(wanted: str, neighbours: _Parcel, task: Task) -> Done:
    # Another version might play other games from the same seeds.
    if (found := version("rulec")) != wanted:
        raise rulec.InvalidSettings(f"A worker has rulec {found}, and this is {wanted}.")
    with _PLAYING:
        _RECEIVED.install(neighbours.files)
        return task.done()
