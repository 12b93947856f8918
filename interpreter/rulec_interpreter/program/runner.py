"""Runs functions of the runtime's subset: natively where that can be done, and else in Python."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from math import inf
from threading import Lock
from time import perf_counter, process_time
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from rulec_interpreter.errors import InvalidSettings
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.fields import ChanceMode, Slots
from rulec_interpreter.layout.living import Living
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime.kept_chance import has_kept_chance_to_come
from rulec_interpreter.runtime.state import Machine, State

if TYPE_CHECKING:
    from rulec_interpreter.backends.wasm.instance import Instance

_P = ParamSpec("_P")
_R = TypeVar("_R")

_SECONDS_TO_COMPILE, _SECONDS_TO_CROSS = 0.3, 0.00015
_SECONDS_A_BATCH, _GROWTH, _LARGEST_BATCH = 0.1, 8, 20_000


def is_native() -> bool:
    wanted = os.environ.get("RULEC_BACKEND") or "native"
    if wanted not in ("native", "python"):
        raise InvalidSettings(f"`RULEC_BACKEND` is `native` or `python`, and not `{wanted}`.")
    # In a browser, Python is itself WebAssembly, and has no `wasmtime`.
    return wanted == "native" and sys.platform != "emscripten"


class _Tab:
    """What native code would have saved so far, in all the games that would share its module."""

    seconds = 0.0


class Runner:
    """Its entries must change none of their arguments, and give what their annotations say.

    `shared` objects never change, and are copied across only once. An argument may hold only those
    functions that they do. `fallbacks` counts the calls that native code has left to Python.
    """

    def __init__(
        self, setup: Setup, entries: Sequence[Callable[..., Any]], shared: Sequence[object] = ()
    ) -> None:
        assert not (setup.traced and setup.model.invariants), "only a `Game` tests invariants"
        self._setup, self._entries, self._shared = setup, entries, shared
        self._lock = Lock()
        self._instance: Instance | None = None
        self._compiler, parts = setup.components.compiler, setup.components
        # Outcomes that a host supplies, or that an example has fixed, are texts.
        self._can_be_native = parts.settings.chance == ChanceMode.SEEDED
        self._build = (parts.scale, setup.traced, *entries)
        self._tab = self._compiler.once((_Tab, self._build), _Tab)
        self.fallbacks = 0

    def run(self, entry: Callable[_P, _R], *arguments: _P.args, **_: _P.kwargs) -> _R:
        assert all(one._setup is self._setup for one in arguments if isinstance(one, State))
        is_fixed = any(
            one._forced or has_kept_chance_to_come(one)
            for one in arguments
            if isinstance(one, State)
        )
        if is_native() and self._can_be_native and not is_fixed:
            from rulec_interpreter.backends.wasm.instance import GaveUp

            with self._lock:
                try:
                    result: _R = self._compiled().call(entry, arguments)
                    return result
                except GaveUp:
                    self.fallbacks += 1
        return self._in_python(entry, *arguments)

    def run_thriftily(self, entry: Callable[_P, _R], *arguments: _P.args, **_: _P.kwargs) -> _R:
        """For short calls. They stay in Python until they have cost about what compiling does."""
        if self._tab.seconds > _SECONDS_TO_COMPILE:
            return self.run(entry, *arguments, **_)
        began = process_time()
        result = self._in_python(entry, *arguments)
        self._tab.seconds += process_time() - began - _SECONDS_TO_CROSS
        return result

    def _in_python(self, entry: Callable[..., _R], *arguments: Any) -> _R:
        try:
            return entry(*arguments)
        except (RecursionError, MemoryError) as error:
            raise self._setup.explained(error) from None

    def _compiled(self) -> Instance:
        from rulec_interpreter.backends.wasm.instance import GaveUp, Instance
        from rulec_interpreter.backends.wasm.linker import Surroundings
        from rulec_interpreter.backends.wasm.module import Module

        if self._instance is None:
            setup, layout, compiler = self._setup, self._setup.layout, self._compiler
            sole = {Machine: setup, Layout: layout, Slots: layout.slots, Living: layout.living}
            absent = [] if setup.traced else [(State, "_events"), (State, "_fired")]
            binding = setup.components.binding
            around = Surroundings(binding, sole, (Slots, Living), absent, layout.living.creates)
            with compiler.lock:
                module = compiler.once((Module, self._build), lambda: Module(self._entries, around))
                try:
                    self._instance = Instance(module, around, self._shared, setup.moves)
                except GaveUp:
                    self._can_be_native = False
                    raise
            self._tab.seconds = inf
        return self._instance


def batches(count: int) -> Iterator[range]:
    """Each is as long as still lets Ctrl-C be heard soon: native code does not hear it."""
    first, size = 0, 1
    while first < count:
        began = perf_counter()
        yield range(first, min(first + size, count))
        first += size
        if perf_counter() - began < _SECONDS_A_BATCH / _GROWTH:
            size = min(_GROWTH * size, _LARGEST_BATCH)
