"""The IR as text, for `rulec code --ir` and for tests of passes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir.analysis import functions

_SIGNS = {
    op.ADD: "+",
    op.SUBTRACT: "-",
    op.MULTIPLY: "*",
    op.EQUAL: "==",
    op.UNEQUAL: "!=",
    op.LESS: "<",
    op.AT_MOST: "<=",
    op.GREATER: ">",
    op.AT_LEAST: ">=",
    op.AND: "and",
    op.OR: "or",
}


def print_module(module: ir.Module) -> str:
    printer, ordered = Printer(), functions(module)
    for function in ordered:
        printer.label(function, function.name)
    return "\n".join(map(printer.function, ordered))


class Printer:
    """Functions and tables keep their names across a module, and variables within a function."""

    def __init__(self) -> None:
        self._labels: dict[object, str] = {}
        self._uses: dict[str, int] = {}
        self._variables: dict[ir.Var, str] = {}

    def label(self, thing: object, name: str) -> str:
        if thing not in self._labels:
            count = self._uses[name] = self._uses.get(name, 0) + 1
            self._labels[thing] = name if count == 1 else f"{name}.{count}"
        return self._labels[thing]

    def function(self, function: ir.Function) -> str:
        self._variables = {}
        result = f" -> {function.result}" if function.result else ""
        name = self.label(function, function.name)
        head = f"function {name}({self._targets(function.parameters)}){result}:"
        return "\n".join([head, *self._block(function.body), ""])

    def _block(self, block: ir.Block) -> Iterator[str]:
        for statement in block:
            for line in self._statement(statement):
                yield f"    {line}"

    def _statement(self, statement: ir.Stmt) -> Iterator[str]:
        args, targets = self._listed(statement.args), self._targets(statement.targets)
        span = statement.site.place.span if statement.site else None
        place = f"  # {span.source.name}:{span.line}" if span else ""
        match statement:
            case ir.Assign():
                yield f"{targets} = {args}"
            case ir.Unpack():
                yield f"{targets} = unpack {args}"
            case ir.Write():
                yield f"game.{statement.subject.name} = {args}"
            case ir.Do():
                yield f"{statement.subject.name}({args})"
            case ir.Call(subject=callee):
                way = {ir.Function: "call", ir.Routine: "runtime", ir.Switch: "switch"}
                call = f"{way[type(callee)]} {self.label(callee, callee.name)}({args})"
                yield f"{targets} = {call}{place}" if targets else call + place
            case ir.Fail():
                yield f"fail {statement.subject.name.lower()}({args}){place}"
            case ir.Spend():
                yield f"spend {statement.subject.name} {args}"
            case ir.If():
                yield f"if {args}:"
            case ir.ForEach():
                yield f"for {targets} in {args}:"
            case _:
                word = type(statement).__name__.lower()
                yield f"{word}:" if statement.blocks else f"{word} {args}".rstrip()
        for index, block in enumerate(statement.blocks):
            if index and block:
                yield "else:"
            yield from self._block(block)

    def _targets(self, variables: Iterable[ir.Var]) -> str:
        """A variable's type stands where it first does."""
        return ", ".join(
            self._variables.get(one) or f"{self.expression(one)}: {one.type}" for one in variables
        )

    def _listed(self, expressions: Iterable[ir.Expr]) -> str:
        return ", ".join(map(self.expression, expressions))

    def expression(self, node: ir.Expr, inner: bool = False) -> str:
        match node:
            case ir.Const(value=value):
                return "nothing" if value is None else str(value).lower()
            case ir.Var(name=name):
                return self._variables.setdefault(node, f"%{name}{len(self._variables)}")
            case ir.Table(name=name):
                return f"@{self.label(node, name)}"
            case ir.Read(register=register):
                return f"game.{register.name}"
        assert isinstance(node, ir.Apply)
        if node.operation not in _SIGNS:
            return f"{node.operation.name}({self._listed(node.args)})"
        text = f" {_SIGNS[node.operation]} ".join(self.expression(one, True) for one in node.args)
        return f"({text})" if inner else text
