"""Where a step returns a frame that it has just made, goes straight on with that frame's step.

That saves a turn of the main loop, and often the frame. Steps that nothing leads to any more go.
"""

from __future__ import annotations

from typing import TypeAlias

from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.analysis import callees_of, nesting, parts, statements
from rulec_interpreter.optimise.rewriting import copied
from rulec_interpreter.optimise.simplify import tidy

# A frame's shape, and variables that hold its fields and never change.
_Frame: TypeAlias = tuple[int, list[ir.Var]]

# In statements: the largest step that is copied, and all that one function may gain.
_LARGEST_STEP, _MOST_GROWTH = 40, 90
_LONGEST_PATH, _MOST_DEPTH = 8, 20


def thread(module: ir.Module) -> None:
    small = {
        shape: (step.parameters[0], step.body, size)
        for shape, step in module.steps.items()
        if (size := len(statements(step.body))) <= _LARGEST_STEP
        and nesting(step.body)[1] < _MOST_DEPTH
    }
    # A listener that went on to call listeners would grow the machine's stack, and not the frames.
    flat = {shape: step for shape, step in small.items() if not _hands_over(step[1])}
    outermost = {*module.exports.values(), *module.steps.values()}
    waiting, seen, needed = list(module.exports.values()), set[object](), set[int]()
    while waiting:
        function = waiting.pop()
        if function in seen:
            continue
        seen.add(function)
        if function.result is t.FRAME:
            threader = _Threader(small if function in outermost else flat)
            function.body = threader.block(function.body, (), 0)
            if threader.growth:
                tidy(function)
        for statement in statements(function.body):
            if type(statement) is ir.Call and statement.subject not in seen:
                waiting += callees_of(statement)
            for part in parts(statement.args):
                if (shape := _shape_of(part)) in module.steps:
                    needed.add(shape)
                    waiting.append(module.steps[shape])
    module.steps = {shape: step for shape, step in module.steps.items() if shape in needed}


def _hands_over(body: ir.Block) -> bool:
    calls = [one.subject for one in statements(body) if type(one) is ir.Call]
    return any(isinstance(callee, ir.Switch) and callee.result is t.FRAME for callee in calls)


def _shape_of(node: ir.Expr) -> int:
    """-1 unless it makes a record."""
    if (
        type(node) is ir.Apply
        and node.operation is op.MAKE_RECORD
        and type(node.args[0]) is ir.Const
    ):
        return node.args[0].value or 0
    return -1


class _Threader:
    def __init__(self, steps: dict[int, tuple[ir.Var, ir.Block, int]]) -> None:
        self._steps = steps
        self._frames: dict[ir.Expr, _Frame] = {}
        self.growth = 0

    def block(self, block: ir.Block, path: tuple[int, ...], depth: int) -> ir.Block:
        out: ir.Block = []
        for statement in block:
            kind = type(statement)
            if kind is ir.If:
                out.append(
                    statement.with_blocks(
                        *[self.block(one, path, depth + 1) for one in statement.blocks]
                    )
                )
            elif kind is ir.Unpack and statement.args[0] in self._frames:
                _, fields = self._frames[statement.args[0]]
                for target, field in zip(statement.targets, fields, strict=True):
                    out.append(ir.Assign((target,), (field,)))
                # The first field is the frame to return to, and no step sets that.
                if fields[0] in self._frames:
                    self._frames[statement.targets[0]] = self._frames[fields[0]]
            elif kind is ir.Return and self._can_follow(statement.args[0], path, depth):
                frame = self._kept(statement.args[0], out)
                shape, _ = self._frames[frame]
                parameter, body, size = self._steps[shape]
                self.growth += size
                out += self.block(copied(body, {parameter: frame}), (*path, shape), depth)
            else:
                out.append(statement)
        return out

    def _can_follow(self, frame: ir.Expr, path: tuple[int, ...], depth: int) -> bool:
        shape = self._frames[frame][0] if frame in self._frames else _shape_of(frame)
        if shape not in self._steps or shape in path or len(path) == _LONGEST_PATH:
            return False
        return depth < _MOST_DEPTH and self.growth + self._steps[shape][2] <= _MOST_GROWTH

    def _kept(self, value: ir.Expr, out: ir.Block) -> ir.Var:
        """A variable of its own for the value, and likewise for each field of a new frame."""
        kept = ir.Var(value.type)
        if value in self._frames:
            self._frames[kept] = self._frames[value]
        elif isinstance(value, ir.Apply) and _shape_of(value) >= 0:
            fields = [self._kept(field, out) for field in value.args[1:]]
            self._frames[kept] = (_shape_of(value), fields)
            value = ir.Apply(value.type, value.operation, (value.args[0], *fields))
        out.append(ir.Assign((kept,), (value,)))
        return kept
