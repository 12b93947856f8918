"""Short ways to build the nodes that lowering needs, all at one place in the source."""

from __future__ import annotations

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_interpreter.lower.plan.nodes import Internal, Intrinsic, Perform


def read(local: m.Local) -> m.LocalRead:
    return m.LocalRead(local.type, local.span, local)


class At:
    def __init__(self, span: Span) -> None:
        self.span = span

    def local(self, name: str, local_type: m.Type) -> m.Local:
        return m.Local(name, local_type, self.span)

    def let(self, into: list[m.Stmt], name: str, value: m.Expr) -> m.LocalRead:
        """Adds a statement that keeps the value, and gives the way to read it."""
        kept = m.INT if isinstance(value.type, m.IntType) else value.type
        local = self.local(name, kept)
        into.append(m.Let(self.span, local, value))
        return m.LocalRead(kept, self.span, local)

    def set(self, place: m.LocalRead, value: m.Expr) -> m.Assign:
        return m.Assign(self.span, place, "set", value)

    def number(self, value: int | None) -> m.Literal:
        return m.Literal(m.NOTHING if value is None else m.INT, self.span, value)

    def truth(self, value: bool) -> m.Literal:
        return m.Literal(m.BOOL, self.span, value)

    def test(self, left: m.Expr, operator: m.Operator, right: m.Expr) -> m.Binary:
        return m.Binary(m.BOOL, self.span, operator, left, right)

    def minus(self, left: m.Expr, right: m.Expr) -> m.Binary:
        return m.Binary(m.INT, self.span, "-", left, right)

    def both(self, *tests: m.Expr | None) -> m.Expr | None:
        present = tuple(test for test in tests if test is not None)
        if len(present) < 2:
            return present[0] if present else None
        return m.Logic(m.BOOL, self.span, "and", present)

    def builtin(self, result: m.Type, name: str, *arguments: m.Expr) -> m.Builtin:
        return m.Builtin(result, self.span, name, arguments)

    def list_of(self, item: m.Type, *items: m.Expr) -> m.ListOf:
        return m.ListOf(m.ListType(item), self.span, items)

    def filtered(self, binder: m.Binder) -> m.Expr:
        if binder.condition is None:
            return binder.source
        element = m.LocalRead(binder.local.type, self.span, binder.local)
        return m.Comprehension(m.ListType(element.type), self.span, element, (binder,))

    def intrinsic(self, result: m.Type, name: Internal, *arguments: m.Expr) -> Intrinsic:
        return Intrinsic(result, self.span, name, arguments)

    def perform(self, name: Internal, *arguments: m.Expr) -> Perform:
        return Perform(self.span, self.intrinsic(m.NOTHING, name, *arguments))

    def advance(self, counter: m.LocalRead) -> m.Assign:
        return m.Assign(self.span, counter, "increase", self.number(1))

    def when(self, test: m.Expr | None, *body: m.Stmt) -> m.Block:
        return body if test is None else (m.If(self.span, (m.Branch(test, body),)),)
