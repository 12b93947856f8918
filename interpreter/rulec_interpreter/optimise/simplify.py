"""Folds constants, reads through copies, and drops what nothing reads."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable

from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.analysis import GROWING, assignments, ends, functions, parts
from rulec_interpreter.optimise.rewriting import substituted

_ON_CONSTANTS: dict[op.Operation, Callable[[int, int], int]] = {
    op.ADD: operator.add,
    op.SUBTRACT: operator.sub,
    op.MULTIPLY: operator.mul,
    op.EQUAL: operator.eq,
    op.UNEQUAL: operator.ne,
    op.LESS: operator.lt,
    op.AT_MOST: operator.le,
    op.GREATER: operator.gt,
    op.AT_LEAST: operator.ge,
}
_LARGEST_MERGED = 30


def simplify(module: ir.Module) -> None:
    for function in functions(module):
        tidy(function)


def tidy(function: ir.Function) -> None:
    """Passes that copy code call this to clear up after themselves."""
    sets = assignments(function.body)
    sets.update(function.parameters)
    forward = _Forward(sets)
    function.body = _Backward(sets, forward.reads).block(forward.block(function.body))


def _fold(node: ir.Apply) -> ir.Expr:
    operation, args = node.operation, node.args
    first = args[0]
    if operation is op.AND or operation is op.OR:
        # A constant that does not decide can go, and one that does ends the list.
        decides, kept = operation is op.OR, list[ir.Expr]()
        for one in args:
            if type(one) is not ir.Const:
                kept.append(one)
            elif bool(one.value) == decides:
                return one
        return (b.either if decides else b.both)(*kept)
    is_sure = first.type in (t.INT, t.BOOL) or isinstance(first.type, t.List)
    if operation is op.IS_NOTHING and type(first) is ir.Apply and is_sure:
        return b.FALSE
    if type(first) is not ir.Const:
        return b.not_(first) if operation is op.NOT else node
    if operation is op.NOT:
        return b.FALSE if first.value else b.TRUE
    if operation is op.SELECT:
        return args[1 if first.value else 2]
    if operation is op.IS_NOTHING:
        return b.TRUE if first.value is None else b.FALSE
    last = args[-1]
    if (
        operation in _ON_CONSTANTS
        and type(last) is ir.Const
        and None not in (first.value, last.value)
    ):
        return ir.Const(node.type, _ON_CONSTANTS[operation](first.value or 0, last.value or 0))
    return node


class _Forward:
    """Replaces each variable that only copies another, and counts the reads that are left."""

    def __init__(self, sets: Counter[ir.Var]) -> None:
        self._sets = sets
        self._copies: dict[ir.Expr, ir.Expr] = {}
        self.reads: Counter[ir.Expr] = Counter()

    def _expression(self, node: ir.Expr) -> ir.Expr:
        if type(node) is not ir.Apply:
            return self._copies.get(node, node)
        if not node.args:
            return node
        args = tuple([self._expression(one) for one in node.args])
        return _fold(node if args == node.args else ir.Apply(node.type, node.operation, args))

    def _is_constant(self, value: ir.Expr) -> bool:
        """Whether it has one value wherever it can be read."""
        if type(value) is ir.Var:
            return self._sets[value] == 1
        return type(value) is ir.Const or type(value) is ir.Table

    def block(self, block: ir.Block) -> ir.Block:
        out: ir.Block = []
        for statement in block:
            kind, site = type(statement), statement.site
            args = tuple([self._expression(one) for one in statement.args])
            if (
                kind is ir.Assign
                and self._sets[statement.targets[0]] == 1
                and self._is_constant(args[0])
            ):
                self._copies[statement.targets[0]] = args[0]
                continue
            if kind is ir.If and type(args[0]) is ir.Const:
                out += self.block(statement.blocks[0 if args[0].value else 1])
            else:
                if site and kind is not ir.If:
                    site = ir.Site(site.place, tuple([self._copies.get(v, v) for v in site.values]))
                else:
                    site = None
                blocks = tuple([self.block(inner) for inner in statement.blocks])
                out.append(kind(statement.targets, args, blocks, site, statement.subject))
                self.reads.update(_reads(out[-1]))
            if ends(out):
                break
        return out


def _reads(statement: ir.Stmt) -> list[ir.Expr]:
    """Adding to a list is no read of it."""
    args = statement.args[1:] if statement.subject in GROWING else statement.args
    found = parts(args + statement.site.values if statement.site else args)
    return [part for part in found if type(part) is ir.Var]


class _Backward:
    """Drops what is never read, and moves what is read once into the statement after it."""

    def __init__(self, sets: Counter[ir.Var], reads: Counter[ir.Expr]) -> None:
        self._sets = sets
        self._reads = reads

    def block(self, block: ir.Block) -> ir.Block:
        out: ir.Block = []
        for statement in reversed(block):
            if statement.blocks:
                statement = statement.with_blocks(*[self.block(one) for one in statement.blocks])
            if self._is_dead(statement):
                self._reads.subtract(_reads(statement))
            elif not (out and type(statement) is ir.Assign and self._merge(statement, out)):
                out.append(statement)
        return out[::-1]

    def _is_dead(self, statement: ir.Stmt) -> bool:
        kind = type(statement)
        if kind is ir.Assign or kind is ir.Unpack:
            return not any(map(self._reads.__getitem__, statement.targets))
        if kind is ir.Do:
            return statement.subject in GROWING and not self._reads[statement.args[0]]
        return (kind is ir.If or kind is ir.ForEach) and not any(statement.blocks)

    def _merge(self, assign: ir.Stmt, later: ir.Block) -> bool:
        (target,), (value,), following = assign.targets, assign.args, later[-1]
        if self._reads[target] != 1 or self._sets[target] != 1:
            return False
        inside = parts(following.args)
        if target not in inside or len(inside) + len(parts([value])) > _LARGEST_MERGED:
            return False
        if t.is_fixed(target.type) != t.is_fixed(value.type) and type(following) is ir.Assign:
            return False
        later[-1] = following.with_args(
            *[substituted(one, {target: value}) for one in following.args]
        )
        return True
