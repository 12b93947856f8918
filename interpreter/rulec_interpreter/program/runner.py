"""Runs functions of the runtime's subset: natively where that can be done, and else in Python."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from threading import Lock
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from rulec_interpreter.errors import InvalidSettings
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.fields import ChanceMode, Slots
from rulec_interpreter.layout.living import Living
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime.state import Machine, State

if TYPE_CHECKING:
    from rulec_interpreter.backends.wasm.instance import Instance

_P = ParamSpec("_P")
_R = TypeVar("_R")


def is_native() -> bool:
    wanted = os.environ.get("RULEC_BACKEND") or "native"
    if wanted not in ("native", "python"):
        raise InvalidSettings(f"`RULEC_BACKEND` is `native` or `python`, and not `{wanted}`.")
    # In a browser, Python is itself WebAssembly, and has no `wasmtime`.
    return wanted == "native" and sys.platform != "emscripten"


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
        self.fallbacks = 0

    def run(self, entry: Callable[_P, _R], *arguments: _P.args, **_: _P.kwargs) -> _R:
        assert all(one._setup is self._setup for one in arguments if isinstance(one, State))
        # Outcomes that a host supplies, or that an example has fixed, are texts.
        is_fixed = any(one._forced for one in arguments if isinstance(one, State))
        if (
            is_native()
            and self._setup.components.settings.chance == ChanceMode.SEEDED
            and not is_fixed
        ):
            from rulec_interpreter.backends.wasm.instance import GaveUp

            with self._lock:
                try:
                    result: _R = self._compiled().call(entry, arguments)
                    return result
                except GaveUp:
                    self.fallbacks += 1
        return entry(*arguments, **_)

    def _compiled(self) -> Instance:
        from rulec_interpreter.backends.wasm.instance import Instance
        from rulec_interpreter.backends.wasm.linker import Surroundings

        if self._instance is None:
            setup, layout = self._setup, self._setup.layout
            sole = {Machine: setup, Layout: layout, Slots: layout.slots, Living: layout.living}
            absent = [] if setup.traced else [(State, "_events"), (State, "_fired")]
            binding = setup.components.binding
            surroundings = Surroundings(binding, sole, absent, layout.living.creates)
            self._instance = Instance(self._entries, self._shared, surroundings, setup.moves)
        return self._instance
