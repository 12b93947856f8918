"""Skips a loop that does nothing unless two numbers are equal, when they are not.

So the search for cards whose rules say `if p == owner` does not go through other players' piles.
"""

from __future__ import annotations

from collections import Counter
from typing import TypeAlias

from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.analysis import assignments, functions, statements

_Pair: TypeAlias = tuple[ir.Expr, ...]


def skip_other_owners(module: ir.Module) -> None:
    for function in functions(module):
        if any(type(one) is ir.If and _equalities(one) for one in statements(function.body)):
            function.body = _unswitched(function.body, assignments(function.body))


def _conjuncts(test: ir.Expr) -> tuple[ir.Expr, ...]:
    return test.args if type(test) is ir.Apply and test.operation is op.AND else (test,)


def _equalities(branch: ir.Stmt) -> dict[_Pair, ir.Expr]:
    """The pairs of variables that must be equal for its first block to run."""
    return {
        test.args: test
        for test in _conjuncts(branch.args[0])
        if type(test) is ir.Apply
        and test.operation is op.EQUAL
        and all(type(side) is ir.Var for side in test.args)
    }


def _unswitched(block: ir.Block, sets: Counter[ir.Var]) -> ir.Block:
    out: ir.Block = []
    for statement in block:
        if statement.blocks:
            statement = statement.with_blocks(*[_unswitched(one, sets) for one in statement.blocks])
        if type(statement) is ir.ForEach:
            varying = assignments([statement])
            tests = [one for one in statements(statement.blocks[0]) if type(one) is ir.If]
            for pair, test in {k: v for one in tests for k, v in _equalities(one).items()}.items():
                is_fixed = not any(side in varying for side in pair)
                if is_fixed and (body := _given(pair, statement.blocks[0], sets)) is not None:
                    statement = ir.If((), (test,), ([statement.with_blocks(body)], []))
                    break
            else:
                statement = _only_turn(statement, varying)
        out.append(statement)
    return out


def _only_turn(loop: ir.Stmt, varying: Counter[ir.Var]) -> ir.Stmt:
    """A loop over the seats that waits for one of them is just that seat's turn."""
    (item,), (items,), body = loop.targets, loop.args, loop.blocks[0]
    tests = {one.args[0].args for one in body if one.args and isinstance(one.args[0], ir.Apply)}
    is_guarded = all(type(one) is ir.If and not one.blocks[1] and _equalities(one) for one in body)
    jumps = any(type(one) in (ir.Break, ir.Continue) for one in statements(body))
    if not (isinstance(items.type, t.List) and items.type.distinct and is_guarded) or jumps:
        return loop
    match list(tests):
        case [(each, ir.Var() as sought)] if each is item and sought not in varying:
            turn = [
                ir.Assign((item,), (sought,)),
                *(one for test in body for one in test.blocks[0]),
            ]
            return ir.If((), (b.apply(op.CONTAINS, items, sought),), (turn, []))
    return loop


def _given(pair: _Pair, block: ir.Block, sets: Counter[ir.Var]) -> ir.Block | None:
    """The block without its tests of the pair, or None if it does anything where they differ."""
    out: ir.Block = []
    for statement in block:
        if type(statement) is ir.If and not statement.blocks[1]:
            if test := _equalities(statement).get(pair):
                others = [one for one in _conjuncts(statement.args[0]) if one is not test]
                out += [statement.with_args(b.both(*others))] if others else statement.blocks[0]
                continue
            inner = _given(pair, statement.blocks[0], sets)
            if inner is None:
                return None
            statement = statement.with_blocks(inner, [])
        elif type(statement) is not ir.Assign or sets[statement.targets[0]] > 1:
            return None
        out.append(statement)
    return out
