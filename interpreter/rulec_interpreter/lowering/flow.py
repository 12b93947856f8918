"""Finds the routines that can pause, and cuts them into numbered steps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_interpreter.lowering import ir
from rulec_interpreter.lowering.building import At
from rulec_interpreter.walking import free_locals, read, walk

# Longer chains of plain calls become steps, so that Python's own stack stays short.
_PLAIN_DEPTH = 30

_PAUSES = (ir.Ask, ir.AskChance, ir.Fork)
_Graph = Mapping[ir.Routine, set[ir.Routine]]


def _callees(node: object) -> Iterable[ir.Routine]:
    if isinstance(node, ir.Call | ir.Fork):
        return [node.routine]
    return node.candidates.values() if isinstance(node, ir.Dispatch) else ()


def _peel(edges: _Graph, reverse: _Graph) -> dict[ir.Routine, int]:
    """The length of the longest path from each routine that leads to no cycle."""
    waiting = {routine: len(targets) for routine, targets in edges.items()}
    ready = [routine for routine, count in waiting.items() if not count]
    depths: dict[ir.Routine, int] = {}
    while ready:
        routine = ready.pop()
        depths[routine] = 1 + max((depths[target] for target in edges[routine]), default=0)
        for source in reverse[routine]:
            waiting[source] -= 1
            if not waiting[source]:
                ready.append(source)
    return depths


def mark_stepped(routines: list[ir.Routine]) -> None:
    calls: dict[ir.Routine, set[ir.Routine]] = {routine: set() for routine in routines}
    callers: dict[ir.Routine, set[ir.Routine]] = {routine: set() for routine in routines}
    # The listeners that one place may call are all called in the same way.
    fellows: dict[ir.Routine, list[dict[int, ir.Routine]]] = defaultdict(list)
    for routine in routines:
        for node in walk(*routine.body):
            routine.stepped |= isinstance(node, (*_PAUSES, m.End, m.Winners))
            for callee in _callees(node):
                calls[routine].add(callee)
                callers[callee].add(routine)
                if isinstance(node, ir.Dispatch):
                    fellows[callee].append(node.candidates)
    below, above = _peel(calls, callers), _peel(callers, calls)
    for routine in routines:
        routine.recursive = routine not in below and routine not in above
        routine.stepped |= below.get(routine, _PLAIN_DEPTH) >= _PLAIN_DEPTH
    pending = [routine for routine in routines if routine.stepped]
    spread: set[int] = set()
    while pending:
        routine = pending.pop()
        affected = list(callers[routine])
        for group in fellows[routine]:
            if id(group) not in spread:
                spread.add(id(group))
                affected += group.values()
        for other in affected:
            if not other.stepped:
                other.stepped = True
                pending.append(other)


def _is_cut(statement: m.Stmt) -> bool:
    return any(
        isinstance(node, _PAUSES) or any(callee.stepped for callee in _callees(node))
        for node in walk(statement)
    )


class Steps:
    """The blocks of one stepped routine. The first takes its parameters."""

    def __init__(self, routine: ir.Routine, shapes: ir.Shapes) -> None:
        self._routine = routine
        self._shapes = shapes
        self.blocks: list[ir.Block] = []
        entry = self._new(routine.span)
        self._cut(routine.body, self._follow(entry, routine.span))
        for block in self.blocks:
            for target in block.targets:
                target.sources += 1
        self._find_live_locals()
        entry.live = (*(routine.captured or ()), *routine.parameters)
        for block in self.blocks:
            shapes[block.number].locals = block.live

    def _new(self, span: Span) -> ir.Block:
        routine = self._routine
        shape = ir.Shape(span, routine.origin, (), routine.this, True, routine.phase)
        self.blocks.append(ir.Block(self._shapes.add(shape), routine))
        return self.blocks[-1]

    def _follow(self, block: ir.Block, span: Span) -> ir.Block:
        block.targets.append(self._new(span))
        return block.targets[-1]

    def _cut(self, statements: Iterable[m.Stmt], block: ir.Block) -> ir.Block:
        """Adds the statements after `block`, and gives the block in which they end."""
        for statement in statements:
            if _is_cut(statement):
                block = self._cut_one(statement, block)
            else:
                block.statements.append(statement)
        return block

    def _cut_one(self, statement: m.Stmt, block: ir.Block) -> ir.Block:
        at = At(statement.span)
        match statement:
            case m.If(branches=branches, otherwise=otherwise):
                ends = []
                for branch in branches:
                    block.exit = branch.condition
                    ends.append(self._cut(branch.body, self._follow(block, at.span)))
                    block = self._follow(block, at.span)
                return self._join([*ends, self._cut(otherwise, block)], at)
            case m.While(condition=condition, body=body):
                spending = (at.perform("spend"), *body)
                return self._loop(block, at, condition, spending)
            case m.Repeat(count=count, body=body):
                left = at.let(block.statements, "left", count)
                fewer = m.Assign(at.span, left, "decrease", at.number(1))
                more = at.test(left, ">", at.number(0))
                return self._loop(block, at, more, (at.perform("spend"), fewer, *body))
            case m.For(binder=binder, body=body):
                rest = at.let(block.statements, "rest", binder.source)
                first = at.intrinsic(binder.local.type, "at", rest, at.number(0))
                later = at.intrinsic(rest.type, "starting_at", rest, at.number(1))
                turn: list[m.Stmt] = [m.Let(at.span, binder.local, first), at.set(rest, later)]
                if binder.condition or not any(isinstance(one, ir.Ask) for one in body):
                    turn.append(at.perform("spend"))
                more_items = m.Not(m.BOOL, at.span, at.builtin(m.BOOL, "empty", rest))
                return self._loop(block, at, more_items, (*turn, *at.when(binder.condition, *body)))
            case ir.Ask() | ir.AskChance():
                block = self._follow(block, at.span)
        block.exit = statement
        if isinstance(statement, ir.Ask) and not statement.sealed:
            options = statement.options
            return self._join(
                [self._cut(o.body, self._follow(block, at.span)) for o in options], at
            )
        return self._follow(block, at.span)

    def _join(self, ends: list[ir.Block], at: At) -> ir.Block:
        if len(ends) == 1:
            return ends[0]
        joined = self._new(at.span)
        for end in ends:
            end.targets.append(joined)
        return joined

    def _loop(self, block: ir.Block, at: At, condition: m.Expr, body: m.Block) -> ir.Block:
        head = self._follow(block, at.span)
        head.exit = condition
        self._cut(body, self._follow(head, at.span)).targets.append(head)
        return self._follow(head, at.span)

    def _find_live_locals(self) -> None:
        """A frame keeps only the locals that are read later."""
        order: dict[m.Local, int] = {}
        needs: dict[ir.Block, set[m.Local]] = {}
        binds: dict[ir.Block, set[m.Local]] = {}
        for block in self.blocks:
            needs[block], binds[block] = set(), set()
            for node in [*block.statements, block.exit]:
                used, bound = _use(node)
                for local in used:
                    order.setdefault(local, len(order))
                needs[block] |= set(used) - binds[block]
                binds[block] |= set(bound)
            # Failures name the card whose rule was running.
            if self._routine.this:
                order.setdefault(self._routine.this, len(order))
                needs[block].add(self._routine.this)
        changed = True
        while changed:
            changed = False
            for block in reversed(self.blocks):
                later = set().union(*(needs[target] for target in block.targets))
                if not later - binds[block] <= needs[block]:
                    needs[block] |= later - binds[block]
                    changed = True
        for block in self.blocks:
            block.live = tuple(sorted(needs[block], key=order.__getitem__))


def _use(node: m.Stmt | m.Expr | None) -> tuple[list[m.Local], list[m.Local]]:
    """The locals that a node needs from before it, and those that it binds for later."""
    if isinstance(node, m.Let):
        return free_locals(node.value), [node.local]
    if isinstance(node, ir.AskChance):
        return free_locals(node.items), [node.local]
    if not isinstance(node, ir.Ask):
        return free_locals(node), []
    used = free_locals(
        node.prompt, node.chosen, node.sealed.seats if node.sealed else read(node.seat)
    )
    for option in node.options:
        used += free_locals(option.guard, *option.given)
        if not option.family.action:
            used += free_locals(*(parameter.binder for parameter in option.family.parameters))
    if node.sealed:
        return used, [node.sealed.local]
    return used, [local for option in node.options for local in option.results]
