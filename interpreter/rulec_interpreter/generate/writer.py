"""Writes one Python function, line by line.

In every function `g` is the game, `s` its values, `P` its piles and `w` each card's pile.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import singledispatch
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_interpreter.generate.module import Module, Site
from rulec_interpreter.lowering.ir import Intrinsic, Origin
from rulec_interpreter.runtime import faults, lists
from rulec_interpreter.walking import free_locals, item_type

# Python compiles at most 20 nested loops and 100 levels of indentation.
_MOST_LOOPS = 17
_MOST_INDENT = 70

_ATOM = re.compile(r"\w+")
_STATE = {name: re.compile(rf"\b{name}\[") for name in "sPw"}

Line = tuple[int, str, Site]


@singledispatch
def write_expression(node: m.Expr, f: Writer) -> str:
    raise NotImplementedError(type(node))


@singledispatch
def write_statement(node: m.Stmt, f: Writer) -> None:
    raise NotImplementedError(type(node))


def packed(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({listed[0]},)" if len(listed) == 1 else f"({', '.join(listed)})"


def _is_seats(node: m.Expr | None) -> bool:
    return isinstance(node, m.Builtin) and node.name in ("players", "clockwise", "others")


def _is_rest(node: m.Expr) -> bool:
    """What a loop that pauses has yet to go through: a slice of a list that was kept."""
    match node:
        case Intrinsic(name="starting_at", arguments=(m.LocalRead(), _)):
            return True
    return False


class Writer:
    def __init__(self, module: Module, span: Span, origin: Origin | None = None) -> None:
        self.module = module
        self.span = span
        self.origins: tuple[Origin, ...] = (origin,) if origin else ()
        self.names: dict[m.Local, str] = {}
        # Expressions that were worked out before a loop.
        self.known: dict[m.Expr, str] = {}
        # Expressions whose values are noted, to explain a refusal or a failed expectation.
        self.watched: dict[m.Expr, int] = {}
        self.returning = "return"
        # The phase whose body this is, if any.
        self.phase: str | None = None
        self.lines: list[Line] = []
        self._indent = 1
        self._loops = 0
        self._passes = 0
        self._count = 0
        self._calls = False

    def line(self, code: str, span: Span | None = None, empty: str = "") -> None:
        self.lines.append((self._indent, code, Site(span or self.span, self.origins, empty)))

    def fresh(self) -> str:
        self._count += 1
        return f"v{self._count}"

    def temp(self, code: str, span: Span | None = None, empty: str = "") -> str:
        name = self.fresh()
        self.line(f"{name} = {code}", span, empty)
        return name

    def atom(self, code: str) -> str:
        """The code itself if it is cheap to repeat, or else a name for its value."""
        return code if _ATOM.fullmatch(code) else self.temp(code)

    def name(self, local: m.Local) -> str:
        if local not in self.names:
            self.names[local] = self.fresh()
        return self.names[local]

    def declare(self, locals_: Iterable[m.Local]) -> list[str]:
        """New variables for the locals, whatever they stood for before."""
        names = []
        for local in locals_:
            self.names[local] = self.fresh()
            names.append(self.names[local])
        return names

    def expr(self, node: m.Expr) -> str:
        """Python for the value. It may add lines that must run first."""
        if node in self.known:
            return self.known[node]
        if self.is_deep and not isinstance(node, m.Literal | m.LocalRead):
            return self._outline(node)
        code = write_expression(node, self)
        if node in self.watched:
            code = self.atom(code)
            self.line(f"notes.append(({self.watched[node]}, {code}))")
        return code

    def value(self, node: m.Expr) -> str:
        return self.atom(self.expr(node))

    def kept(self, node: m.Expr) -> str:
        """Like `expr`, but a list will not change when a pile does."""
        code = self.expr(node)
        is_list = isinstance(node.type, m.ListType)
        is_fixed = isinstance(node, m.Literal | m.FieldRead) or _is_seats(node) or _is_rest(node)
        if isinstance(node.type, m.MaybeType) and isinstance(node.type.item, m.ListType):
            code = self.atom(code)
            return f"(None if {code} is None else tuple({code}))"
        if not is_list or is_fixed:
            return code
        # `1 to n` costs nothing until it is written out here.
        if isinstance(item_type(node.type), m.IntType):
            self.note_pass()
        return f"tuple({code})"

    def run(self, statements: Iterable[m.Stmt]) -> None:
        for statement in statements:
            self.span = statement.span
            write_statement(statement, self)

    def call(self, function: Callable[..., Any], *arguments: str) -> str:
        """A call of a runtime function, which takes the game first."""
        return f"{self.module.helper(function)}({', '.join(['g', *arguments])})"

    def call_own(self, function: str, *arguments: str) -> str:
        self._calls = True
        return f"{function}({', '.join(['g', *arguments])})"

    def fail(self, fault: Callable[..., Exception], *arguments: str) -> None:
        self.line(f"raise {self.module.helper(fault)}({', '.join(arguments)})")

    def charge(self, items: str) -> None:
        """For a list that is about to be recorded."""
        if self.module.traced:
            self.line(f"if len({items}) > {lists.ITEMS_A_STEP}: {self.call(lists.charge, items)}")

    def record(self, *items: str | int) -> None:
        if self.module.traced:
            self.line(f"g._events.append({packed(map(str, items))})")

    def credit(self, origin: Origin, test: str = "") -> None:
        """Counts that a rule decided something."""
        is_rule = origin.kind not in ("phase", "action")
        if self.module.traced and is_rule:
            with self.only_if(test):
                self.line(f"g._fired[{self.module.rule_numbers[origin.name]}] += 1")

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.line(f"{head}:")
        start = len(self.lines)
        self._indent += 1
        yield
        if len(self.lines) == start:
            self.line("pass")
        self._indent -= 1

    @contextmanager
    def only_if(self, test: str) -> Iterator[None]:
        if test:
            with self.block(f"if {test}"):
                yield
        else:
            yield

    @contextmanager
    def guarded(self, condition: m.Expr | None) -> Iterator[None]:
        with self.only_if(self.expr(condition) if condition else ""):
            yield

    @contextmanager
    def loop(self, head: str, spends: bool = False, over: m.Expr | None = None) -> Iterator[None]:
        """A single pass over a list is free. A loop that holds another pays for each turn.

        Seats are few, so an outermost loop `over` them is free too.
        """
        is_free = _is_seats(over) and not self._loops
        self.note_pass()
        passes, span = self._passes, self.span
        self._loops += 1
        with self.block(head):
            start = len(self.lines)
            yield
            if spends or (self._passes > passes and not is_free):
                self.lines[start:start] = self._spending(self._indent, span)
        self._loops -= 1

    def note_pass(self) -> None:
        """Notes that the code goes through a list."""
        self._passes += 1

    def _spending(self, indent: int, span: Span) -> list[Line]:
        site = Site(span, self.origins)
        return [
            (indent, "g._fuel = fuel = g._fuel - g._stride", site),
            (indent, f"if fuel < 0: raise {self.module.helper(faults.too_many_steps)}()", site),
        ]

    def spend(self) -> None:
        self.lines += self._spending(self._indent, self.span)

    @contextmanager
    def scope(self, origin: Origin | None = None) -> Iterator[None]:
        """For code from another declaration, or one that is written here more than once."""
        outer = (self.names, self.known, self.origins, self.span)
        self.names, self.known = dict(self.names), dict(self.known)
        if origin:
            self.origins += (origin,)
        yield
        self.names, self.known, self.origins, self.span = outer

    def aside(self, node: m.Expr) -> tuple[list[Line], str]:
        """An expression's lines and value, with the lines not yet added: see `replay`."""
        outer, self.lines = self.lines, []
        self._indent += 1
        code = self.expr(node)
        self._indent -= 1
        lines, self.lines = self.lines, outer
        return [(indent - self._indent - 1, text, site) for indent, text, site in lines], code

    def replay(self, lines: list[Line]) -> None:
        self.lines += [(self._indent + indent, text, site) for indent, text, site in lines]

    @property
    def is_deep(self) -> bool:
        return self._loops >= _MOST_LOOPS or self._indent >= _MOST_INDENT

    @property
    def has_room(self) -> bool:
        """Whether a whole routine's statements would still fit here."""
        return self._loops <= 1 and self._indent <= 12

    def _outline(self, node: m.Expr) -> str:
        needed, origins = free_locals(node), self.origins

        def write(name: str) -> None:
            inner = Writer(self.module, node.span)
            inner.origins = origins
            parameters = inner.declare(needed)
            inner.line(f"return {inner.expr(node)}")
            inner.finish(name, parameters)

        function = self.module.function("part", node, write)
        return self.call_own(function, *map(self.name, needed))

    def finish(self, name: str, parameters: Sequence[str], spends: bool = True) -> None:
        """A function that loops or calls pays on entry, so its callers need not."""
        site = self.lines[0][2] if self.lines else Site(self.span, self.origins)
        body = "\n".join(text for _, text, _ in self.lines)
        head: list[Line] = [(0, f"def {name}({', '.join(['g', *parameters])}):", site)]
        head += [(1, f"{key} = g._{key}", site) for key, use in _STATE.items() if use.search(body)]
        if spends and (self._calls or self._passes):
            head += self._spending(1, site.span)
        lines = head + (self.lines or [(1, "pass", site)])
        self.module.add([("    " * indent + text, site) for indent, text, site in lines])
