"""A whole module: its text, and the data that its memory starts with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rulec_interpreter.backends.wasm import code as c
from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.from_ir import FunctionWriter, write_switch
from rulec_interpreter.backends.wasm.image import Image
from rulec_interpreter.backends.wasm.library import keccak, memory
from rulec_interpreter.backends.wasm.library.instructions import GLOBALS
from rulec_interpreter.backends.wasm.linker import Linker, Surroundings
from rulec_interpreter.backends.wasm.results import Moves
from rulec_interpreter.backends.wasm.subset.scope import source_of
from rulec_interpreter.backends.wasm.subset.statements import Translator
from rulec_interpreter.ir import nodes as ir


class Module:
    """It has the entries and all that they can reach, through code or through data.

    An entry is exported by its number. It serves every game of one build, whatever its settings.
    """

    def __init__(self, entries: Sequence[Callable[..., Any]], surroundings: Surroundings) -> None:
        self.entries = list(entries)
        self.linker = Linker(surroundings)
        constants = self.linker.slot(keccak, lambda _: keccak.ROUND_CONSTANTS)
        self._pieces = [keccak.permutation(constants)]
        self._pieces += [self._entry(number, entry) for number, entry in enumerate(entries)]

    def data_for(self, surroundings: Surroundings, shared: Sequence[object], moves: Moves) -> Image:
        """What memory starts with. It may hold more functions, whose code may read more data."""
        linker = self.linker
        known = {id(table): family for family, table in enumerate(moves.tables)}
        known |= {id(one): w.UNREAD for one in surroundings.sole.values()}
        while True:
            while linker.unwritten:
                # If this is interrupted, the function is still to be written.
                self._pieces.append(self._written(linker.unwritten[0]))
                del linker.unwritten[0]
            image = Image(w.SLOTS, linker, known, {}, self._number_of)
            image.words += [0] * len(linker.slots)
            for index, (make, kind) in enumerate(linker.slots):
                image.words[index] = image.word(make(surroundings), kind)
            for one in shared:
                image.word(one, k.kind_of_constant(one))
            if not linker.unwritten:
                image.placed |= known
                return image

    def _number_of(self, function: Any) -> int:
        """What the Python back end made of a function of the IR still knows that function."""
        return self.linker.number_of(getattr(function, "ir", function))

    def number_in_table(self, function: Any) -> int:
        own = getattr(function, "ir", function)
        if own not in self.linker.table:
            raise k.Untranslatable(f"{function} is in an argument, and in nothing that is shared")
        return self.linker.table[own]

    def _written(self, function: Any) -> str:
        if isinstance(function, ir.Function):
            return FunctionWriter(self.linker, function).write()
        if isinstance(function, ir.Switch):
            return write_switch(self.linker, function)
        f = c.Function(self.linker.name_of(function), len(source_of(function).parameters))
        return Translator(self.linker, f).whole_function(function)

    def _entry(self, number: int, entry: Callable[..., Any]) -> str:
        """Parameters would more than double the cost of a call from Python."""
        arguments, free = (c.Value(f"i32.const {at} i64.load") for at in (w.ARGUMENTS, w.FREE))
        passed = [c.field(arguments, at).word for at in range(len(source_of(entry).parameters))]
        return (
            f'(func (export "{number}") {free.word} global.set $top {free.word} global.set $floor'
            f" i32.const {w.RESULT} {' '.join(passed)} call {self.linker.name_of(entry)} i64.store"
            f" {free.word} call {self.linker.name_of(memory.release)} drop)"
        )

    def _maker(self, cls: type) -> str:
        sort = self.linker.sort_of(cls)
        f = c.Function(f"$new_{sort}", 0)
        blank = [c.literal(None)] * len(self.linker.fields[cls])
        return f.text(f"{f.packed(blank, k.ANY, sort).word} return")

    def text(self) -> str:
        table = [self.linker.name_of(function) for function in self.linker.table]
        return "\n".join(
            [
                f'(module (memory (export "memory") {w.PAGES} {w.PAGES}) (tag $fault)',
                *(f"(global {name} (mut i64) (i64.const 0))" for name in GLOBALS),
                f"(table {len(table) + 1} {len(table) + 1} funcref)",
                f"(elem (i32.const 1) func {' '.join(table)})",
                *map(self._maker, self.linker.fields),
                *self._pieces,
                ")",
            ]
        )
