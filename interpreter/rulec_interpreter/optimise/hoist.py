"""Works out once what would be the same in every turn of a loop that changes nothing in the game.

What the first turn is sure to need goes before the loop. Whatever else is dear is worked out when
it is first needed, and each later turn is charged what that cost, so the steps stay as they were.
"""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.analysis import (
    Effects,
    assignments,
    functions,
    nesting,
    operands,
    parts,
    statements,
    variables_read,
)

_LAZY = (op.AND, op.OR, op.SELECT)
_MOST_DEPTH = 25
# Runs are sought from every statement, so long ones would make compiling cubic.
_LONGEST_RUN = 40


def hoist(module: ir.Module) -> None:
    ordered = functions(module)
    effects = Effects(ordered)
    for function in ordered:
        has_loops = any(type(one) is ir.ForEach for one in statements(function.body))
        if has_loops and nesting(function.body)[1] <= _MOST_DEPTH:
            sets = assignments(function.body)
            sets.update(function.parameters)
            function.body = _hoisted(function.body, sets, effects)


def _hoisted(block: ir.Block, sets: Counter[ir.Var], effects: Effects) -> ir.Block:
    out: ir.Block = []
    for statement in block:
        if type(statement) is ir.ForEach and not effects.of([statement]) & ir.WRITES:
            out += _Loop(statement, sets, effects).rewritten()
        elif statement.blocks:
            out.append(
                statement.with_blocks(*[_hoisted(one, sets, effects) for one in statement.blocks])
            )
        else:
            out.append(statement)
    return out


def _leaves(statement: ir.Stmt, in_loop: bool = False) -> bool:
    kind = type(statement)
    if kind in (ir.Return, ir.Break, ir.Continue):
        return kind is ir.Return or not in_loop
    in_loop |= kind is not ir.If
    return any(_leaves(one, in_loop) for block in statement.blocks for one in block)


def _is_dear(run: ir.Block) -> bool:
    found = statements(run)
    nodes = parts([argument for one in found for argument in one.args])
    is_bulk = any(type(node) is ir.Apply and node.operation.ticks for node in nodes)
    return is_bulk or any(type(one) is ir.ForEach or _is_own_call(one) for one in found)


def _is_own_call(statement: ir.Stmt) -> bool:
    return type(statement) is ir.Call and not isinstance(statement.subject, ir.Routine)


class _Run(NamedTuple):
    """Statements that do the same in every turn. `is_free` if they read nothing that it sets."""

    block: ir.Block
    sets: set[ir.Var]
    is_free: bool


class _Loop:
    def __init__(self, loop: ir.Stmt, sets: Counter[ir.Var], effects: Effects) -> None:
        self._loop = loop
        self._sets = sets
        self._effects = effects
        # What the loop sets, and which of those come out the same in each turn.
        self._inside: set[ir.Expr] = set(assignments([loop]))
        self._steady: set[ir.Expr] = set()
        self._before: ir.Block = []

    def rewritten(self) -> ir.Block:
        loop = self._loop
        body = _hoisted(self._block(loop.blocks[0], True, True), self._sets, self._effects)
        if not self._before:
            return [loop.with_blocks(body)]
        (items,), out = loop.args, list[ir.Stmt]()
        if type(items) is ir.Apply:
            items = self._let(items, out)
        guarded = [*self._before, loop.with_args(items).with_blocks(body)]
        # The test is saved where working these out for no turn at all would be harmless and rare.
        is_cheap = type(items) is ir.Table or all(map(_is_placeholder, self._before))
        if is_cheap and not (
            self._effects.of(self._before) or any(map(_has_partial, self._before))
        ):
            return out + guarded
        return [*out, ir.If((), (b.has_items(items),), (guarded, []))]

    def _let(self, value: ir.Expr, into: ir.Block, type_: t.Type | None = None) -> ir.Var:
        variable = ir.Var(type_ or value.type)
        self._sets[variable] += 1
        into.append(ir.Assign((variable,), (value,)))
        return variable

    def _block(self, block: ir.Block, is_body: bool, is_sure: bool) -> ir.Block:
        """`is_sure` holds for as long as the first turn gets this far, and has done nothing yet."""
        out: ir.Block = []
        index = 0
        while index < len(block):
            run = self._run_at(block, index)
            if run is None:
                statement = block[index]
                if is_body:
                    statement = statement.with_args(
                        *[self._lifted(one, is_sure) for one in statement.args]
                    )
                is_sure &= type(statement) in (ir.Assign, ir.Unpack)
                if statement.blocks:
                    statement = statement.with_blocks(
                        *[self._block(one, False, False) for one in statement.blocks]
                    )
                out.append(statement)
                index += 1
                continue
            index += len(run.block)
            if is_sure and run.is_free and not self._effects.of(run.block) & ir.SPENDS_WORK:
                self._before += _hoisted(run.block, self._sets, self._effects)
                self._inside -= run.sets
            else:
                out += self._remembered(run) if _is_dear(run.block) else run.block
                self._steady |= run.sets
                is_sure = False
        return out

    def _run_at(self, block: ir.Block, start: int) -> _Run | None:
        """The longest that holds everything that sets its variables."""
        sets: Counter[ir.Var] = Counter()
        found, is_free = None, True
        for index in range(start, min(len(block), start + _LONGEST_RUN)):
            statement = block[index]
            if not self._reads_only(parts(operands(statement)), sets):
                break
            sets += assignments([statement])
            nodes = parts([one for inner in statements([statement]) for one in operands(inner)])
            if not self._reads_only(nodes, sets) or _leaves(statement):
                break
            if self._effects.of([statement]) & ir.TRACES:
                break
            is_free &= not any(node in self._inside and node not in sets for node in nodes)
            if all(self._sets[variable] == count for variable, count in sets.items()):
                found = _Run(block[start : index + 1], set(sets), is_free)
        return found

    def _reads_only(self, nodes: list[ir.Expr], own: Counter[ir.Var]) -> bool:
        """Whether they read nothing that changes from turn to turn, but the run's own variables."""
        for node in nodes:
            if type(node) is ir.Read and node.register is op.WORK:
                return False
            if node in self._inside and node not in self._steady and node not in own:
                return False
        return True

    def _remembered(self, run: _Run) -> ir.Block:
        read_later = Counter(variables_read([self._loop])) - Counter(variables_read(run.block))
        for variable in read_later:
            if variable in run.sets:
                self._before.append(ir.Assign((variable,), (b.unset(variable.type),)))
                self._sets[variable] += 1
        cost = self._let(b.number(-1), self._before)
        self._sets[cost] += 1
        is_new = b.less(cost, b.ZERO)
        if not self._effects.of(run.block) & ir.SPENDS_WORK:
            return [ir.If((), (is_new,), ([*run.block, ir.Assign((cost,), (b.ZERO,))], []))]
        first: ir.Block = []
        had = self._let(b.read(op.WORK), first)
        first += [*run.block, ir.Assign((cost,), (b.subtract(had, b.read(op.WORK)),))]
        again = ir.Spend((), (cost,), (), self._loop.site, op.WORK)
        return [ir.If((), (is_new,), (first, [again]))]

    def _lifted(self, node: ir.Expr, is_sure: bool) -> ir.Expr:
        """The expression, with its largest parts that never change worked out before the loop."""
        if type(node) is not ir.Apply or not node.args:
            return node
        inside = parts([node])
        is_fixed = not any(part in self._inside or type(part) is ir.Read for part in inside)
        operations = [part.operation for part in inside if type(part) is ir.Apply]
        is_safe = is_sure or not any(one.partial or one.ticks for one in operations)
        if is_fixed and is_safe and set(operations) - {op.NOT, op.IS_EMPTY, op.NARROW, op.NEW_LIST}:
            return self._let(node, self._before)
        args = [
            self._lifted(one, is_sure and not (index and node.operation in _LAZY))
            for index, one in enumerate(node.args)
        ]
        return ir.Apply(node.type, node.operation, tuple(args))


def _is_placeholder(statement: ir.Stmt) -> bool:
    return type(statement) is ir.Assign and len(parts(statement.args)) == 1


def _has_partial(statement: ir.Stmt) -> bool:
    nodes = parts([argument for one in statements([statement]) for argument in one.args])
    return any(type(node) is ir.Apply and node.operation.partial for node in nodes)
