"""One Python function being translated: its source, its names, and calls written out in it."""

from __future__ import annotations

import ast
import builtins
import linecache
from collections.abc import Callable, Sequence
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from rulec_interpreter.backends.wasm import code as c
from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.code import Function, Value
from rulec_interpreter.backends.wasm.kinds import Form, Kind, Untranslatable
from rulec_interpreter.backends.wasm.library import instructions
from rulec_interpreter.backends.wasm.library.instructions import INLINED, INSTRUCTIONS
from rulec_interpreter.backends.wasm.library.twins import TWINS
from rulec_interpreter.backends.wasm.linker import Linker

# The engine inlines nothing, so a function with no loop and at most so many nodes is written out.
_FEW_NODES = 70
_DEEPEST_INLINING = 3
_NAMED = Kind(Form.FUNCTION)
_LOOPS = (ast.For, ast.While, ast.comprehension, ast.Try)


class Source(NamedTuple):
    body: list[ast.stmt]
    parameters: dict[str, Kind]
    result: Kind
    assigned: frozenset[str]
    is_small: bool


@cache
def _definitions(path: str) -> dict[int, ast.FunctionDef]:
    """By the line of the first decorator, which is what a code object knows."""
    found = {}
    for outer in ast.parse("".join(linecache.getlines(path))).body:
        for node in outer.body if isinstance(outer, ast.ClassDef) else [outer]:
            if isinstance(node, ast.FunctionDef):
                found[min([node.lineno, *(one.lineno for one in node.decorator_list)])] = node
    return found


@cache
def source_of(function: Any) -> Source:
    code = getattr(function, "__code__", None)
    node = code and _definitions(code.co_filename).get(code.co_firstlineno)
    if not node:
        raise Untranslatable(f"{function} is not a function at the top of a file or a class")
    hints, owner = dict(k.hints_of(function)), function.__qualname__.rpartition(".")[0]
    hints.setdefault("self", function.__globals__.get(owner))
    body = node.body[ast.get_docstring(node) is not None :]
    nodes = [inner for statement in body for inner in ast.walk(statement)]
    names = [one for one in nodes if isinstance(one, ast.Name)]
    size = sum(isinstance(one, ast.expr | ast.stmt) for one in nodes)
    return Source(
        body,
        {one.arg: k.kind_of(hints[one.arg]) for one in node.args.args},
        k.kind_of(hints["return"]),
        frozenset(one.id for one in names if isinstance(one.ctx, ast.Store)),
        size <= _FEW_NODES and not any(isinstance(one, _LOOPS) for one in nodes),
    )


class Scope:
    """`callers` are the functions that are being written out, outermost first."""

    def __init__(self, linker: Linker, f: Function, callers: tuple[Any, ...] = ()) -> None:
        self.linker = linker
        self.f = f
        self.callers = callers
        self.names: dict[str, Value] = {}
        # Each loop's labels for `break` and `continue`.
        self.loops: list[tuple[str, str]] = []
        self.leaving = "return"
        self.result = k.ANY
        self.returned: list[Kind] = []

    def block(self, body: Sequence[ast.stmt]) -> str:
        raise NotImplementedError

    def value(self, node: ast.expr) -> Value:
        raise NotImplementedError

    def whole_function(self, function: Any) -> str:
        source = source_of(function)
        self.callers, self.result = (function,), source.result
        for (name, kind), value in zip(source.parameters.items(), self.f.parameters, strict=True):
            self.names[name] = value.of(kind)
        return self.f.text(self.block(source.body))

    def use(self, function: Callable[..., Any], *arguments: Value | int | None) -> Value:
        """Calls a function of the subset."""
        function = TWINS.get(function, function)
        given = [one if isinstance(one, Value) else c.literal(one) for one in arguments]
        if function in INSTRUCTIONS:
            return self._instruction(function, given)
        source, variables = source_of(function), dict[Any, Kind]()
        if len(given) != len(source.parameters):
            raise Untranslatable(f"`{function.__name__}` takes {len(source.parameters)} arguments")
        for value, wanted in zip(given, source.parameters.values(), strict=True):
            k.note_variables(wanted, value.kind, variables)
        given = [
            value if wanted.form is Form.ANY else value.of(k.with_variables(wanted, variables))
            for value, wanted in zip(given, source.parameters.values(), strict=True)
        ]
        result = k.with_variables(source.result, variables)
        is_library = function.__module__.startswith(instructions.__package__ or "")
        is_near = (
            not is_library
            and len(self.callers) <= _DEEPEST_INLINING
            and function not in self.callers
        )
        if function in INLINED or (source.is_small and is_near):
            return self._inlined(function, given, result)
        passed = " ".join([one.word for one in given])
        return Value(f"{passed} call {self.linker.name_of(function)}", result)

    def do(self, function: Callable[..., Any], *arguments: Value | int | None) -> str:
        return self.dropped(self.use(function, *arguments))

    @staticmethod
    def dropped(value: Value) -> str:
        return "" if value.is_atom else f"{value.code} drop"

    @staticmethod
    def _instruction(function: Any, given: list[Value]) -> Value:
        pattern, leaves = INSTRUCTIONS[function]
        code = pattern.format(*[one.small for one in given], w=[one.word for one in given])
        if not leaves:
            return c.literal(None).after(code)
        is_same = pattern == "{w[0]}" and given[0].held_as == "i64"
        return Value(
            code, _GIVES.get(function, k.NUMBER), leaves, is_atom=is_same and given[0].is_atom
        )

    def _inlined(self, function: Any, given: list[Value], result: Kind) -> Value:
        """It is translated once for each mix of kinds and constants, and keeps the same locals."""
        key = (function, *[(one.kind.signature, repr(one.known)) for one in given])
        pieces = self.linker.pieces
        if key not in pieces:
            f = Function("", 0, f"i{self.linker.new_number()}_")
            inner = type(self)(self.linker, f, (*self.callers, function))
            pieces[key] = inner._written_out(source_of(function), given, result), f.locals
        body, own_locals = pieces[key]
        self.f.locals |= own_locals
        return body.after(" ".join([one.word for one in given if one.known is c.UNKNOWN]))

    def _written_out(self, source: Source, given: list[Value], result: Kind) -> Value:
        """Its code takes from the stack the arguments that are not known."""
        before: list[str] = []
        for name, value in zip(source.parameters, given, strict=True):
            self.names[name] = value
            if value.known is c.UNKNOWN:
                local = self.names[name] = self.f.local(value.kind)
                before.insert(0, c.taking(local))
            elif name in source.assigned:
                local = self.names[name] = self.f.local(value.kind)
                before.append(self.f.set(local, value))
        match source.body:
            case [ast.Return(value=ast.expr() as only)]:
                value = self.value(only).after(" ".join(before))
                return value if result is k.ANY else value.of(result)
        label = self.f.label()
        self.leaving, self.result = f"br {label}", result
        body = self.block(source.body)
        if result is k.ANY and self.returned:
            result = Kind(Form.ROW, tuple(self.returned)).item
        code = f"{' '.join(before)} block {label} (result i64) {body} i64.const {w.NOTHING} end"
        return Value(code, result)

    def global_named(self, name: str) -> Any:
        found = self.callers[-1].__globals__.get(name, getattr(builtins, name, c.UNKNOWN))
        if found is c.UNKNOWN:
            raise Untranslatable(f"`{name}` is read before it is set")
        return found

    def constant(self, value: Any) -> Value:
        if value is None or isinstance(value, int | float):
            return c.literal(value)
        if isinstance(value, ModuleType | type) or callable(value):
            return Value("", _NAMED, known=value, is_atom=True)
        return self.linker.slot(id(value), lambda _: value, k.kind_of_constant(value))

    def as_data(self, value: Value) -> Value:
        """A function is given a place in the table only if it is used as a value."""
        if value.code:
            return value
        if not isinstance(value.known, FunctionType):
            raise Untranslatable(f"{value.known} is used as a value")
        kind = Kind(Form.FUNCTION, (source_of(value.known).result,))
        return Value(f"i64.const {self.linker.number_of(value.known)}", kind, is_atom=True)

    def annotation(self, node: ast.expr) -> Kind:
        return k.kind_of(eval(ast.unparse(node), self.callers[-1].__globals__))


_GIVES = {
    instructions.peek: k.ANY,
    instructions.typed: k.ANY,
    instructions.is_address: k.TRUTH,
}
