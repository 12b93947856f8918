"""What passes, the verifier and back ends need to know about code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op

# Every function nests at most this deep, so that any target language can hold it.
MOST_LOOPS = 17
MOST_DEPTH = 95

GROWING = (op.APPEND, op.APPEND_ALL)
_OF_EFFECTS = {op.EMIT: ir.TRACES, op.CREDIT: 0, **dict.fromkeys(GROWING, 0)}


def statements(block: Iterable[ir.Stmt]) -> list[ir.Stmt]:
    """Every statement in the block, however deep, in no particular order."""
    found = list(block)
    for statement in found:
        for inner in statement.blocks:
            found += inner
    return found


def parts(roots: Iterable[ir.Expr]) -> list[ir.Expr]:
    """Every expression at or under the roots."""
    found = list(roots)
    for part in found:
        if type(part) is ir.Apply:
            found += part.args
    return found


def operands(statement: ir.Stmt) -> tuple[ir.Expr, ...]:
    return statement.args + statement.site.values if statement.site else statement.args


def variables_read(block: Iterable[ir.Stmt]) -> list[ir.Var]:
    roots = [one for statement in statements(block) for one in operands(statement)]
    return [part for part in parts(roots) if type(part) is ir.Var]


def assignments(block: Iterable[ir.Stmt]) -> Counter[ir.Var]:
    """How many statements give each variable a value, or add to its list."""
    found: list[ir.Var] = []
    for statement in statements(block):
        found += statement.targets
        if type(statement) is ir.Do and statement.subject in GROWING:
            grown = statement.args[0]
            assert type(grown) is ir.Var
            found.append(grown)
    return Counter(found)


def ends(block: ir.Block) -> bool:
    """Whether control never reaches the end of the block."""
    if not block:
        return False
    last = block[-1]
    if type(last) is ir.If:
        return ends(last.blocks[0]) and ends(last.blocks[1])
    return type(last) in (ir.Return, ir.Fail, ir.Break, ir.Continue)


def nesting(block: ir.Block) -> tuple[int, int]:
    """How deep its loops go, and how deep all its blocks do."""
    loops = depth = 0
    for statement in block:
        for inner in statement.blocks:
            inner_loops, inner_depth = nesting(inner)
            loops = max(loops, inner_loops + (type(statement) in (ir.ForEach, ir.Loop)))
            depth = max(depth, inner_depth + 1)
    return loops, depth


def callees_of(call: ir.Call) -> Iterable[ir.Function]:
    callee = call.subject
    if isinstance(callee, ir.Switch):
        return callee.cases.values()
    return (callee,) if isinstance(callee, ir.Function) else ()


def functions(module: ir.Module) -> list[ir.Function]:
    """All that the module can run. Each comes after those that it calls, cycles aside."""
    order: list[ir.Function] = []
    seen: set[object] = set()

    def callees(function: ir.Function) -> Iterator[ir.Function]:
        for statement in statements(function.body):
            if type(statement) is ir.Call and statement.subject not in seen:
                yield from callees_of(statement)
                seen.add(statement.subject)

    roots = iter([*module.exports.values(), *module.steps.values()])
    stack: list[tuple[ir.Function | None, Iterator[ir.Function]]] = [(None, roots)]
    while stack:
        caller, waiting = stack[-1]
        function = next(waiting, None)
        if function is None:
            stack.pop()
            order += [caller] if caller else []
        elif function not in seen:
            seen.add(function)
            stack.append((function, callees(function)))
    return order


class Effects:
    """What each statement may do, with all that it calls."""

    def __init__(self, ordered: list[ir.Function]) -> None:
        self._known: dict[object, int] = {}
        self._guessed = True
        # Only a cycle of calls needs a further round.
        while self._guessed:
            before, self._guessed = dict(self._known), False
            self._switches: dict[ir.Switch, int] = {}
            self._done: set[ir.Function] = set()
            for function in ordered:
                self._known[function] = self.of(function.body)
                self._done.add(function)
            self._guessed &= before != self._known

    def of(self, block: Iterable[ir.Stmt]) -> int:
        found = 0
        for statement in statements(block):
            kind = type(statement)
            if kind is ir.Call:
                found |= self.of_callee(statement.subject)
            elif kind is ir.Do:
                found |= _OF_EFFECTS.get(statement.subject, ir.WRITES)
            elif kind is ir.Spend:
                found |= ir.FAILS | (ir.SPENDS_WORK if statement.subject is op.WORK else ir.WRITES)
            elif kind is ir.Fail:
                found |= ir.FAILS
            elif kind is ir.Write:
                found |= ir.WRITES
        return found

    def of_callee(self, callee: ir.Function | ir.Routine | ir.Switch) -> int:
        if isinstance(callee, ir.Routine):
            return callee.effects
        if isinstance(callee, ir.Function):
            self._guessed |= callee not in self._done
            return self._known.get(callee, 0)
        if callee not in self._switches:
            found = 0
            for case in callee.cases.values():
                found |= self.of_callee(case)
            self._switches[callee] = found
        return self._switches[callee]
