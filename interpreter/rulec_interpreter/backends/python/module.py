"""A whole module: compiled once, and bound to the tables of each set of settings."""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable, Hashable, Mapping
from types import CodeType
from typing import Any, NamedTuple

from attrs import frozen

from rulec_interpreter.backends.python.source import FunctionWriter
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir.analysis import Effects, functions
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.runtime.faults import Fault

_BUILTINS = {
    **{name: getattr(builtins, name) for name in ("abs", "len", "map", "max", "min", "range")},
    **{"sum": sum, "tuple": tuple, "fromkeys": dict.fromkeys, "Fault": Fault},
}
_PLAIN_CODE = re.compile(r"[A-Za-z0-9_ \n()\[\]{}.,:=+\-*/%<>!]*")
_PLAIN_NAME = re.compile(r"[A-Za-z_]*")


class Bound(NamedTuple):
    steps: dict[int, Callable[..., Any]]
    exports: dict[Hashable, Callable[..., Any]]


@frozen(eq=False)
class Compiled:
    source: str
    _code: CodeType
    _constants: Mapping[str, object]
    _tables: Mapping[str, Callable[[Any], Any]]
    _steps: Mapping[int, str]
    _exports: Mapping[Hashable, str]
    _sources: Mapping[str, ir.Function]

    def bind(self, settings: object) -> Bound:
        """`settings` is what the module's tables are made from."""
        namespace = {name: make(settings) for name, make in self._tables.items()}
        namespace.update(self._constants, __builtins__=_BUILTINS)
        exec(self._code, namespace)
        # Whatever holds one of these functions can then be handed to another back end.
        for name, function in self._sources.items():
            namespace[name].ir = function
        return Bound(
            {shape: namespace[name] for shape, name in self._steps.items()},
            {key: namespace[name] for key, name in self._exports.items()},
        )


class _Globals:
    def __init__(self) -> None:
        self.constants: dict[str, object] = {}
        self.tables: dict[str, Callable[[Any], Any]] = {}
        self.switches: dict[str, ir.Switch] = {}
        self._names: dict[int, str] = {}

    def name_of(self, thing: object) -> str:
        name = self._names.get(id(thing))
        if name is None:
            name = self._names[id(thing)] = f"{self._stem(thing)}_{len(self._names)}"
            if isinstance(thing, ir.Table):
                self.tables[name] = thing.make
            elif isinstance(thing, ir.Switch):
                self.switches[name] = thing
            elif not isinstance(thing, ir.Function):
                self.constants[name] = thing.code if isinstance(thing, ir.Routine) else thing
        return name

    @staticmethod
    def _stem(thing: object) -> str:
        """Lowering starts each name with a word of its own. What follows may be the ruleset's."""
        if not isinstance(thing, ir.Function | ir.Routine | ir.Switch | ir.Table | Failure):
            return "PLACE"
        word = _PLAIN_NAME.match(thing.name)
        assert word
        return word[0] if isinstance(thing, ir.Function | ir.Routine) else word[0].upper()


def compile_module(module: ir.Module) -> Compiled:
    ordered, names = functions(module), _Globals()
    effects = Effects(ordered)

    def can_fail(call: ir.Call) -> bool:
        return bool(effects.of_callee(call.subject) & ir.FAILS)

    pieces = [FunctionWriter(names.name_of, can_fail).write(function) for function in ordered]
    for name, switch in names.switches.items():
        cases = (f"{shape}: {names.name_of(case)}" for shape, case in switch.cases.items())
        pieces.append(f"{name} = {{{', '.join(cases)}}}\n")
    source = "\n".join(pieces)
    if not _PLAIN_CODE.fullmatch(source):
        raise AssertionError("text reached the generated code")
    return Compiled(
        source,
        compile(source, "<rules>", "exec"),
        names.constants,
        names.tables,
        {shape: names.name_of(step) for shape, step in module.steps.items()},
        {key: names.name_of(function) for key, function in module.exports.items()},
        {names.name_of(one): one for one in (*module.steps.values(), *module.exports.values())},
    )
