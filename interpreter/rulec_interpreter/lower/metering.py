"""Charges a module's code for the work that it does. This is the last act of lowering.

Passes keep these charges, so a move costs the same in every build. Work is counted in *ticks*: one
turn of a simple loop is one. What costs little is not charged where it stands, but added to what
encloses it, so most code pays once, before its loop starts.
"""

from __future__ import annotations

from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.analysis import callees_of, functions, parts

_NODES_A_TICK = 16
# The most that is left to what encloses it: for a branch that may be rare in a long loop, for any
# other block, for a step (there are only so many in a move), and for a loop in a list of moves.
_UNPAID_IN_A_LOOP = 8 * _NODES_A_TICK
MOST_LEFT_UNPAID = 64
_UNPAID = MOST_LEFT_UNPAID * _NODES_A_TICK
_UNPAID_IN_A_STEP = 256 * _NODES_A_TICK
_UNPAID_ONCE_A_MOVE = 20_000 * _NODES_A_TICK
# A loop over a list that is sure to be this short counts as that many turns.
_FEW_ITEMS = 20
# A loop that may stop early pays turn by turn, unless a turn costs no more than this.
_TICKS_PAID_AHEAD = 2


def meter(module: ir.Module) -> None:
    unpaid: dict[object, int] = {}
    for function in functions(module):
        site = ir.Site(function.place, (b.NOTHING,) * (1 + len(function.place.origins)))
        most = _UNPAID_IN_A_STEP if function.result is t.FRAME else _UNPAID
        if function.once_a_move:
            most = _UNPAID_ONCE_A_MOVE
        function.body, cost = _Meter(unpaid, most, function.once_a_move).block(function.body, False)
        unpaid[function] = _settle(function.body, cost, most, site)


def _ticks(nodes: int) -> int:
    return -(-nodes // _NODES_A_TICK)


def _ticks_of(node: ir.Apply) -> int:
    """An operation on a list that is sure to be short costs less."""
    if not node.operation.ticks:
        return 0
    lengths = [t.most_of(one.type) for one in node.args if isinstance(one.type, t.List)]
    known = [length for length in lengths if length is not None]
    ticks = node.operation.ticks
    return min(ticks, 1 + sum(known) // 2) if known == lengths else ticks


def _stops_early(block: ir.Block) -> bool:
    return any(
        type(one) in (ir.Break, ir.Return)
        or (type(one) is ir.If and any(map(_stops_early, one.blocks)))
        for one in block
    )


def _settle(block: ir.Block, cost: int, most: int, site: ir.Site | None) -> int:
    """Has the block pay for itself if it costs too much. Gives what is left unpaid."""
    if cost <= most:
        return cost
    block.insert(0, ir.Spend((), (b.number(_ticks(cost)),), (), site, op.WORK))
    return 0


class _Meter:
    def __init__(self, unpaid: dict[object, int], most: int, once_a_move: bool) -> None:
        self._unpaid = unpaid
        self._most = most
        self._once_a_move = once_a_move

    def block(self, block: ir.Block, in_loop: bool) -> tuple[ir.Block, int]:
        """The block with its charges, and what it leaves unpaid, in nodes."""
        out: ir.Block = []
        cost = 0
        for statement in block:
            cost += self._own(statement)
            if type(statement) is ir.ForEach:
                cost += self._for_each(statement, in_loop, out)
            elif type(statement) in (ir.If, ir.Loop):
                cost += self._branches(statement, in_loop, out)
            else:
                out.append(statement)
        return out, cost

    def _own(self, statement: ir.Stmt) -> int:
        nodes = parts(statement.args)
        ticks = sum([_ticks_of(node) for node in nodes if type(node) is ir.Apply])
        if type(statement) is ir.Do or isinstance(statement.subject, ir.Routine):
            ticks += statement.subject.ticks
        elif type(statement) is ir.Call:
            return len(nodes) + ticks * _NODES_A_TICK + self._of_call(statement)
        return len(nodes) + ticks * _NODES_A_TICK

    def _of_call(self, call: ir.Call) -> int:
        if call.subject not in self._unpaid:
            costs = [self._unpaid.get(callee, 0) for callee in callees_of(call)]
            self._unpaid[call.subject] = max(costs, default=0)
        return _NODES_A_TICK // 2 + self._unpaid[call.subject]

    def _branches(self, statement: ir.Stmt, in_loop: bool, out: ir.Block) -> int:
        # A turn of an open loop is a step, which is worth something in itself.
        is_loop = type(statement) is ir.Loop
        most = _UNPAID if is_loop else _UNPAID_IN_A_LOOP if in_loop else self._most
        metered = [self.block(block, in_loop or is_loop) for block in statement.blocks]
        costs = [_settle(block, cost, most, statement.site) for block, cost in metered]
        out.append(statement.with_blocks(*(block for block, _ in metered)))
        return 0 if is_loop else max(costs)

    def _for_each(self, loop: ir.ForEach, in_loop: bool, out: ir.Block) -> int:
        body, cost = self.block(loop.blocks[0], True)
        (items,), most = loop.args, t.most_of(loop.args[0].type)
        if loop.subject or (most is not None and most <= _FEW_ITEMS):
            out.append(loop.with_blocks(body))
            return 0 if loop.subject else (most or 0) * cost
        is_free = self._once_a_move and not in_loop and most and most * cost <= _UNPAID_ONCE_A_MOVE
        if not is_free and _ticks(cost) > _TICKS_PAID_AHEAD and _stops_early(body):
            _settle(body, cost, 0, loop.site)
        elif not is_free:
            if type(items) is not ir.Var:
                items = ir.Var(items.type)
                out.append(ir.Assign((items,), loop.args))
            turns, ticks = b.length(items), _ticks(cost)
            amount = turns if ticks < 2 else b.apply(op.MULTIPLY, turns, b.number(ticks))
            out.append(ir.Spend((), (amount,), (), loop.site, op.WORK))
        out.append(ir.ForEach(loop.targets, (items,), (body,), loop.site, True))
        return 0
