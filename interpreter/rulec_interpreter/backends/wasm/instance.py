"""Runs a module with `wasmtime`. It imports nothing, so it can reach nothing but its own memory."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

import wasmtime

from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.image import Image
from rulec_interpreter.backends.wasm.linker import Surroundings
from rulec_interpreter.backends.wasm.module import Module
from rulec_interpreter.backends.wasm.results import Moves, Reader
from rulec_interpreter.backends.wasm.subset.scope import source_of

_MOST_MODULES_KEPT = 8
# Each setting of a game has an instance, and only a new one gives back the pages that were touched.
_MOST_BYTES_KEPT = 1 << 24


class GaveUp(Exception):
    """A rule failed and nothing caught it, or the call needs something that only Python has."""


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.wasm_exceptions = True
    # Its threads would not outlive a `fork`, and the child would wait for them for ever.
    config.parallel_compilation = False
    return wasmtime.Engine(config)


@lru_cache(_MOST_MODULES_KEPT)
def _compiled(text: str) -> wasmtime.Module:
    """Games that differ only in their cards' numbers have the same text."""
    return wasmtime.Module(_engine(), text)


class Instance:
    def __init__(
        self, module: Module, surroundings: Surroundings, shared: Sequence[object], moves: Moves
    ) -> None:
        self._module, self._moves = module, moves
        self._data = module.data_for(surroundings, shared, moves)
        self._first_words = array("q", self._data.words)
        self._free, self._data.words = self._data.end, []
        try:
            self._compiled = _compiled(module.text())
            self._start()
        except wasmtime.WasmtimeError as error:
            # A function may pass the engine's limits, or the system may refuse the addresses.
            raise GaveUp from error

    def _start(self) -> None:
        self._store = store = wasmtime.Store(_engine())
        self._exports = wasmtime.Instance(store, self._compiled, []).exports(store)
        memory = self._exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        self._words = memoryview(memory.get_buffer_ptr(store)).cast("B").cast("q")
        self._reader = Reader(self._words, self._module.linker, self._moves, self._data.texts)
        self._write(w.SLOTS, self._first_words)

    def _start_again(self) -> None:
        old = self._store
        self._start()
        old.close()

    def _write(self, address: int, words: Sequence[int]) -> None:
        first = address // w.WORD
        if first + len(words) > len(self._words):
            raise GaveUp
        self._words[first : first + len(words)] = array("q", words)

    def call(self, entry: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        module, data, source = self._module, self._data, source_of(entry)
        image = Image(self._free, module.linker, data.placed, data.texts, module.number_in_table)
        given = image.word(arguments, k.Kind(k.Form.ROW, tuple(source.parameters.values())))
        self._write(image.start, image.words)
        self._write(w.ARGUMENTS, [given, w.NOTHING + image.end])
        export = self._exports[str(module.entries.index(entry))]
        assert isinstance(export, wasmtime.Func)
        try:
            export(self._store)
        except wasmtime.Trap as trap:
            self._start_again()
            raise GaveUp from trap
        result = self._reader.read(self._words[w.RESULT // w.WORD], source.result)
        if self._words[w.FURTHEST // w.WORD] - w.NOTHING - image.end > _MOST_BYTES_KEPT:
            self._start_again()
        return result
