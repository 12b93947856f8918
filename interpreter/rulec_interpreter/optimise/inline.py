"""Writes small functions out where they are called."""

from __future__ import annotations

from collections import Counter

from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir.analysis import ends, functions, nesting, statements
from rulec_interpreter.optimise.rewriting import copied
from rulec_interpreter.optimise.simplify import tidy

# In statements: for any call; for the only one, or one in a loop over moves; and for the caller.
_SMALL, _LARGE, _MOST_GROWTH = 16, 120, 500
_MOST_LOOPS, _MOST_DEPTH = 6, 30


def inline(module: ir.Module) -> None:
    ordered = functions(module)
    calls = Counter[object](
        one.subject for f in ordered for one in statements(f.body) if type(one) is ir.Call
    )
    # Callees come first, so one that is missing here is in a cycle, or too large.
    bodies: dict[object, _Body] = {}
    for function in ordered:
        inliner = _Inliner(bodies, calls, function.once_a_move)
        function.body = inliner.block(function.body, 0, 0)
        if inliner.growth:
            tidy(function)
        size = len(statements(function.body))
        if calls[function] and size <= _LARGE:
            result = ir.Var(function.result) if function.result else None
            if (block := _without_returns(function.body, result)) is not None:
                bodies[function] = _Body(function, block, result, size)


class _Body:
    """A function's statements, which set `result` where the function returns."""

    def __init__(self, function: ir.Function, block: ir.Block, result: ir.Var | None, size: int):
        self.parameters = function.parameters
        self.block = block
        self.result = result
        self.size = size
        self.loops, self.depth = nesting(block)


def _without_returns(block: ir.Block, result: ir.Var | None) -> ir.Block | None:
    """None if that would take a jump, or a second copy of some statements."""
    for index, statement in enumerate(block):
        if type(statement) is ir.Return:
            return block[:index] + ([ir.Assign((result,), statement.args)] if result else [])
        if any(type(one) is ir.Return for one in statements([statement])):
            rest = block[index + 1 :]
            if type(statement) is not ir.If or (rest and not any(map(ends, statement.blocks))):
                return None
            then, otherwise = (
                _without_returns(branch if ends(branch) else branch + rest, result)
                for branch in statement.blocks
            )
            if then is None or otherwise is None:
                return None
            return [*block[:index], statement.with_blocks(then, otherwise)]
    return block


class _Inliner:
    def __init__(self, bodies: dict[object, _Body], calls: Counter[object], is_hot: bool) -> None:
        self._bodies = bodies
        self._calls = calls
        self._is_hot = is_hot
        self.growth = 0

    def block(self, block: ir.Block, loops: int, depth: int) -> ir.Block:
        out: ir.Block = []
        for statement in block:
            body = self._bodies.get(statement.subject) if type(statement) is ir.Call else None
            if statement.blocks:
                inner = loops + (type(statement) is not ir.If)
                blocks = [self.block(one, inner, depth + 1) for one in statement.blocks]
                out.append(statement.with_blocks(*blocks))
            elif (
                body
                and (
                    body.size <= _SMALL
                    or self._calls[statement.subject] == 1
                    or (loops and self._is_hot)
                )
                and loops + body.loops <= _MOST_LOOPS
                and depth + body.depth <= _MOST_DEPTH
                and self.growth + body.size <= _MOST_GROWTH
            ):
                self.growth += body.size + 1
                out += _expanded(statement, body)
            else:
                out.append(statement)
        return out


def _expanded(call: ir.Stmt, body: _Body) -> ir.Block:
    assert call.site
    outer, (frame, *cards) = call.site.place, call.site.values
    places: dict[int, ir.Place] = {}

    def relocate(site: ir.Site) -> ir.Site:
        span, origins, loop = inner = site.place
        if id(inner) not in places:
            places[id(inner)] = ir.Place(span, outer.origins + origins, loop or outer.loop)
        return ir.Site(places[id(inner)], (frame, *cards, *site.values[1:]))

    own = [ir.Var(one.type, one.name) for one in body.parameters]
    renamed: dict[ir.Expr, ir.Expr] = dict(zip(body.parameters, own, strict=True))
    if body.result and call.targets:
        renamed[body.result] = call.targets[0]
    passing = [ir.Assign((one,), (value,)) for one, value in zip(own, call.args, strict=True)]
    return [*passing, *copied(body.block, renamed, relocate)]
