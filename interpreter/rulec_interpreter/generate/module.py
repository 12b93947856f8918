"""A Python module in the making: its functions, its globals and the place of each line."""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable, Hashable, Mapping
from types import CodeType
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import frozen

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_interpreter.layout import Layout
from rulec_interpreter.lowering.hooks import Hooks
from rulec_interpreter.lowering.ir import Origin
from rulec_interpreter.slots import Slots

if TYPE_CHECKING:
    from rulec_interpreter.moves import MoveSpace

SITES = "__sites__"

_BUILTINS = {
    name: getattr(builtins, name)
    for name in "abs all any dict len list map max min range sorted sum tuple type zip".split()  # noqa: SIM905
}
_PLAIN_CODE = re.compile(r"[A-Za-z0-9_ \n()\[\]{}.,:=+\-*/%<>!|]*")


class Site(NamedTuple):
    """Where a generated line comes from. `empty` explains it if the line finds a list empty."""

    span: Span
    origins: tuple[Origin, ...]
    empty: str = ""


class Binding(NamedTuple):
    """What a module's globals may depend on."""

    layout: Layout
    moves: MoveSpace | None = None


@frozen(eq=False)
class Compiled:
    source: str
    code: CodeType
    sites: list[Site]
    makers: Mapping[str, Callable[[Binding], Any]]

    def bind(self, game: Binding) -> dict[str, Any]:
        namespace = {name: make(game) for name, make in self.makers.items()}
        namespace["__builtins__"] = _BUILTINS
        namespace[SITES] = self.sites
        exec(self.code, namespace)
        return namespace


class Module:
    """With `stateless`, no game exists yet, so no card is in play."""

    def __init__(self, slots: Slots, hooks: Hooks, traced: bool, stateless: bool = False) -> None:
        self.slots = slots
        self.model = slots.model
        self.hooks = hooks
        self.traced = traced
        self.stateless = stateless
        self.rule_numbers = {name: number for number, name in enumerate(self.model.rules)}
        self.sizes: dict[Hashable, int] = {}
        self._names: dict[Hashable, str] = {}
        self._makers: dict[str, Callable[[Binding], Any]] = {}
        self._pending: list[tuple[str, Callable[[str], None]]] = []
        self._lines: list[tuple[str, Site]] = []
        self._tables: list[str] = []

    def _name(self, stem: str, key: Hashable) -> str:
        self._names[key] = f"{stem}_{len(self._names)}"
        return self._names[key]

    def bound(self, stem: str, key: Hashable, make: Callable[[Binding], Any]) -> str:
        """A global that is made anew for each set of settings."""
        if (stem, key) not in self._names:
            self._makers[self._name(stem, (stem, key))] = make
        return self._names[stem, key]

    def constant(self, value: Any, stem: str = "CONSTANT") -> str:
        return self.bound(stem, id(value), lambda _: value)

    def helper(self, function: Callable[..., Any]) -> str:
        return self.constant(function, function.__name__)

    def column(self, key: Hashable, of_face: Callable[[m.Face], Any]) -> str:
        return self.bound("COLUMN", key, lambda game: game.layout.column(of_face))

    def function(self, stem: str, key: Hashable, write: Callable[[str], None]) -> str:
        """A function's name. It is written later, and only once."""
        if (stem, key) not in self._names:
            self._pending.append((self._name(stem, (stem, key)), write))
        return self._names[stem, key]

    def table(self, key: Hashable, entries: Callable[[], Mapping[int, str]]) -> str:
        """A global that maps numbers to this module's functions."""
        if ("TABLE", key) not in self._names:
            self.export(self._name("TABLE", ("TABLE", key)), entries())
        return self._names["TABLE", key]

    def export(self, name: str, entries: Mapping[int, str]) -> None:
        listed = ", ".join(f"{number}: {function}" for number, function in entries.items())
        self._tables.append(f"{name} = {{{listed}}}")

    def add(self, lines: list[tuple[str, Site]]) -> None:
        self._lines += [*lines, ("", lines[-1][1])]

    def drain(self) -> None:
        while self._pending:
            name, write = self._pending.pop()
            write(name)

    def finish(self) -> Compiled:
        self.drain()
        source = "\n".join([*(line for line, _ in self._lines), *self._tables, ""])
        if not _PLAIN_CODE.fullmatch(source):
            raise AssertionError("text reached the generated code")
        sites = [site for _, site in self._lines]
        return Compiled(source, compile(source, "<rules>", "exec"), sites, self._makers)
