"""Statements. A `Fault` is thrown with nothing in it: Python plays again for the words."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from rulec_interpreter.backends.wasm import code as c
from rulec_interpreter.backends.wasm import kinds as k
from rulec_interpreter.backends.wasm.code import Value
from rulec_interpreter.backends.wasm.kinds import Form, Untranslatable
from rulec_interpreter.backends.wasm.library import sequences
from rulec_interpreter.backends.wasm.subset.calls import Calls
from rulec_interpreter.backends.wasm.subset.expressions import settle

FAIL = "throw $fault"
_LEAVING = (ast.Return, ast.Raise, ast.Break, ast.Continue)


class Translator(Calls):
    _has_left = False

    def block(self, body: Sequence[ast.stmt]) -> str:
        lines = []
        self._has_left = False
        for statement in body:
            try:
                lines.append(self._statement(statement))
            except Untranslatable as error:
                error.add_note(f"{self.callers[-1].__code__.co_filename}:{statement.lineno}")
                raise
            if self._has_left or isinstance(statement, _LEAVING):
                self._has_left = True
                break
        return "\n".join(lines)

    def _inner(self, body: Sequence[ast.stmt]) -> str:
        """A block that may not run."""
        code = self.block(body)
        self._has_left = False
        return code

    def _statement(self, node: ast.stmt) -> str:
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                copies = [self.f.copied(self.value(one)) for one in values]
                settings = map(self.assign, targets, [local for _, local in copies])
                return " ".join([*(code for code, _ in copies), *settings])
            case ast.Assign(targets=[target], value=value):
                return self.assign(target, self.value(value))
            case ast.Assign(targets=targets, value=value):
                before, (held,) = self.f.held(self.value(value))
                return " ".join([before, *(self.assign(target, held) for target in targets)])
            case ast.AnnAssign(target=target, annotation=annotation, value=value):
                given = self.value(value) if value else None
                if isinstance(target, ast.Name):
                    self.names[target.id] = self.f.variable(self.annotation(annotation))
                return self.assign(target, given) if given else ""
            case ast.AugAssign():
                return self._change(node)
            case ast.Expr(value=value):
                return self.dropped(self.value(value))
            case ast.If():
                return self._if(node)
            case ast.For(target=target, iter=items, body=body, orelse=[]):
                return self.each(target, items, lambda: self._inner(body), is_own=False)
            case ast.While(test=test, body=body, orelse=[]):
                out, again = labels = self.f.label(), self.f.label()
                is_over = self.test(self.negated(self.condition(test)))
                self.loops.append(labels)
                inside = self._inner(body)
                self.loops.pop()
                return (
                    f"block {out} loop {again} {is_over} br_if {out}\n{inside}\nbr {again} end end"
                )
            case ast.Break() | ast.Continue():
                return f"br {self.loops[-1][isinstance(node, ast.Continue)]}"
            case ast.Return(value=value):
                result = self.value(value) if value else c.literal(None)
                self.returned.append(result.kind)
                return f"{result.of(self.result).word} {self.leaving}"
            case ast.Raise(exc=ast.Call(func=ast.Name(id="Fault"))):
                return FAIL
            case ast.Try(
                handlers=[ast.ExceptHandler(type=ast.Name(id="Fault"), name=None) as handler],
                orelse=[],
                finalbody=[],
            ):
                done, caught = self.f.label(), self.f.label()
                return (
                    f"block {done} block {caught} try_table (catch_all {caught})\n"
                    f"{self._inner(node.body)}\nend br {done} end\n{self._inner(handler.body)}\nend"
                )
            case ast.Delete(targets=[ast.Subscript(value=items, slice=ast.Slice(step=None) as at)]):
                return self.do(sequences.delete, self.value(items), *self.bounds(at))
            case ast.Assert() | ast.Pass():
                return ""
        raise Untranslatable(f"`{ast.unparse(node).splitlines()[0]}`")

    def _if(self, node: ast.If) -> str:
        test = self.condition(node.test)
        if test.known is not c.UNKNOWN:
            return self.block(node.body if test.known else node.orelse)
        code = f"{self.test(test)} if\n{self._inner(node.body)}"
        return f"{code}\nelse\n{self._inner(node.orelse)}\nend" if node.orelse else f"{code}\nend"

    def _change(self, node: ast.AugAssign) -> str:
        target, before = node.target, ""
        holders: list[Value] = []
        if isinstance(target, ast.Attribute):
            before, holders = self.f.held(self.value(target.value))
            old = self.attribute(holders[0], target.attr)
        elif isinstance(target, ast.Subscript):
            before, holders = self.f.held(self.value(target.value), self.value(target.slice))
            old = self.at(*holders)
        else:
            old = self.value(target)
        more = self.value(node.value)
        if old.kind.form is Form.LIST and isinstance(node.op, ast.Add):
            settle(old.kind, more.kind.item)
            return f"{before} {self.do(sequences.extend, old, self.in_memory(more))}"
        if old.kind.is_keyed or (old.kind.form is Form.ANY and more.kind.is_sequence):
            raise Untranslatable("changing in place what is not annotated as a list")
        new = self.arithmetic(type(node.op), old, more)
        if isinstance(target, ast.Attribute):
            return f"{before} {self.set_attribute(holders[0], target.attr, new)}"
        if new.kind is k.REAL and old.kind is k.NUMBER:
            raise Untranslatable(f"`{ast.unparse(target)}` began as a whole number: annotate it")
        if holders:
            return f"{before} {self.put(holders[0], holders[1], new)}"
        return self.assign(target, new)
