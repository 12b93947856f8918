"""Finds the procedures that can pause, and cuts them into numbered steps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.walking import free_locals, walk
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.nodes import Internal
from rulec_interpreter.lower.plan.shorthand import At, read

# Longer chains of plain calls become steps, so that Python's own stack stays short.
_PLAIN_DEPTH = 30

_PAUSES = (plan.Ask, plan.AskChance, plan.Fork)
_Graph = Mapping[plan.Procedure, set[plan.Procedure]]


def callees_of(node: object) -> Iterable[plan.Procedure]:
    if isinstance(node, plan.Invoke | plan.Fork):
        return [node.procedure]
    return node.candidates.values() if isinstance(node, plan.Dispatch) else ()


def _peel(edges: _Graph, reverse: _Graph) -> dict[plan.Procedure, int]:
    """The length of the longest path from each procedure that leads to no cycle."""
    waiting = {procedure: len(targets) for procedure, targets in edges.items()}
    ready = [procedure for procedure, count in waiting.items() if not count]
    depths: dict[plan.Procedure, int] = {}
    while ready:
        procedure = ready.pop()
        depths[procedure] = 1 + max((depths[target] for target in edges[procedure]), default=0)
        for source in reverse[procedure]:
            waiting[source] -= 1
            if not waiting[source]:
                ready.append(source)
    return depths


def mark_stepped(procedures: list[plan.Procedure]) -> None:
    calls: dict[plan.Procedure, set[plan.Procedure]] = {
        procedure: set() for procedure in procedures
    }
    callers: dict[plan.Procedure, set[plan.Procedure]] = {
        procedure: set() for procedure in procedures
    }
    # The listeners that one place may call are all called in the same way.
    fellows: dict[plan.Procedure, list[dict[int, plan.Procedure]]] = defaultdict(list)
    for procedure in procedures:
        for node in walk(*procedure.body):
            procedure.stepped |= isinstance(node, (*_PAUSES, m.End, m.Winners))
            for callee in callees_of(node):
                calls[procedure].add(callee)
                callers[callee].add(procedure)
                if isinstance(node, plan.Dispatch):
                    fellows[callee].append(node.candidates)
    below, above = _peel(calls, callers), _peel(callers, calls)
    for procedure in procedures:
        procedure.recursive = procedure not in below and procedure not in above
        procedure.stepped |= below.get(procedure, _PLAIN_DEPTH) >= _PLAIN_DEPTH
    pending = [procedure for procedure in procedures if procedure.stepped]
    spread: set[int] = set()
    while pending:
        procedure = pending.pop()
        affected = list(callers[procedure])
        for group in fellows[procedure]:
            if id(group) not in spread:
                spread.add(id(group))
                affected += group.values()
        for other in affected:
            if not other.stepped:
                other.stepped = True
                pending.append(other)


def _is_cut(statement: m.Stmt) -> bool:
    return any(
        isinstance(node, _PAUSES) or any(callee.stepped for callee in callees_of(node))
        for node in walk(statement)
    )


class Steps:
    """The steps of one stepped procedure. The first takes its parameters."""

    def __init__(self, procedure: plan.Procedure, shapes: plan.Shapes) -> None:
        self._procedure = procedure
        self._shapes = shapes
        self._loop_around: Span | None = None
        self._counters: list[tuple[m.For | m.Repeat, m.Local]] = []
        self.steps: list[plan.Step] = []
        entry = self._new(procedure.span)
        self._cut(procedure.body, self._follow(entry, procedure.span))
        for step in self.steps:
            for target in step.targets:
                target.sources += 1
        self._find_live_locals()
        entry.live = (*(procedure.captured or ()), *procedure.parameters)
        for step in self.steps:
            shapes[step.number].locals, shapes[step.number].loop = step.live, step.loop

    def _new(self, span: Span) -> plan.Step:
        procedure = self._procedure
        shape = plan.Shape(span, procedure.origin, (), procedure.this, True, procedure.phase)
        self.steps.append(plan.Step(self._shapes.add(shape), procedure, loop=self._loop_around))
        self.steps[-1].counters = tuple(self._counters)
        return self.steps[-1]

    def _follow(self, step: plan.Step, span: Span) -> plan.Step:
        step.targets.append(self._new(span))
        return step.targets[-1]

    def _cut(self, statements: Iterable[m.Stmt], step: plan.Step) -> plan.Step:
        """Adds the statements after `step`, and gives the step in which they end."""
        for statement in statements:
            if _is_cut(statement):
                step = self._cut_one(statement, step)
            else:
                step.statements.append(statement)
        return step

    def _cut_one(self, statement: m.Stmt, step: plan.Step) -> plan.Step:
        at = At(statement.span)
        match statement:
            case m.If(branches=branches, otherwise=otherwise):
                ends = []
                for branch in branches:
                    step.exit = branch.condition
                    ends.append(self._cut(branch.body, self._follow(step, at.span)))
                    step = self._follow(step, at.span)
                return self._join([*ends, self._cut(otherwise, step)], at)
            case m.While(condition=condition, body=body):
                spending = (at.perform(Internal.SPEND), *body)
                return self._open_loop(step, at, condition, spending)
            case m.Repeat(count=count, body=body):
                left = at.let(step.statements, "left", count)
                fewer = m.Assign(at.span, left, "decrease", at.number(1))
                more = at.test(left, ">", at.number(0))
                self._counters.append((statement, left.local))
                counting = (at.perform(Internal.SPEND), fewer, *body)
                return self._out_of_count(self._open_loop(step, at, more, counting))
            case m.For(binder=binder, body=body):
                rest = at.let(step.statements, "rest", binder.source)
                first = at.intrinsic(binder.local.type, Internal.AT, rest, at.number(0))
                later = at.intrinsic(rest.type, Internal.STARTING_AT, rest, at.number(1))
                turn: list[m.Stmt] = [m.Let(at.span, binder.local, first), at.set(rest, later)]
                if binder.condition or not any(isinstance(one, plan.Ask) for one in body):
                    turn.append(at.perform(Internal.SPEND))
                more_items = m.Not(m.BOOL, at.span, at.builtin(m.BOOL, "empty", rest))
                self._counters.append((statement, rest.local))
                turn += at.when(binder.condition, *body)
                return self._out_of_count(self._loop(step, at, more_items, tuple(turn)))
            case plan.Ask() | plan.AskChance():
                step = self._follow(step, at.span)
        step.exit = statement
        if isinstance(statement, plan.Ask) and not statement.sealed:
            options = statement.options
            return self._join([self._cut(o.body, self._follow(step, at.span)) for o in options], at)
        return self._follow(step, at.span)

    def _out_of_count(self, after: plan.Step) -> plan.Step:
        self._counters.pop()
        after.counters = tuple(self._counters)
        return after

    def _join(self, ends: list[plan.Step], at: At) -> plan.Step:
        if len(ends) == 1:
            return ends[0]
        joined = self._new(at.span)
        for end in ends:
            end.targets.append(joined)
        return joined

    def _open_loop(self, step: plan.Step, at: At, condition: m.Expr, body: m.Block) -> plan.Step:
        """A loop that no list bounds, and so is to blame if a move passes a limit."""
        outer, self._loop_around = self._loop_around, at.span
        after = self._loop(step, at, condition, body)
        after.loop = self._loop_around = outer
        return after

    def _loop(self, step: plan.Step, at: At, condition: m.Expr, body: m.Block) -> plan.Step:
        head = self._follow(step, at.span)
        head.exit = condition
        self._cut(body, self._follow(head, at.span)).targets.append(head)
        return self._follow(head, at.span)

    def _find_live_locals(self) -> None:
        """A frame keeps only the locals that are read later."""
        order: dict[m.Local, int] = {}
        needs: dict[plan.Step, set[m.Local]] = {}
        binds: dict[plan.Step, set[m.Local]] = {}
        for step in self.steps:
            needs[step], binds[step] = set(), set()
            for node in [*step.statements, step.exit]:
                used, bound = _use(node)
                for local in used:
                    order.setdefault(local, len(order))
                needs[step] |= set(used) - binds[step]
                binds[step] |= set(bound)
            # Failures name the card whose rule was running.
            if self._procedure.this:
                order.setdefault(self._procedure.this, len(order))
                needs[step].add(self._procedure.this)
        changed = True
        while changed:
            changed = False
            for step in reversed(self.steps):
                later = set().union(*(needs[target] for target in step.targets))
                if not later - binds[step] <= needs[step]:
                    needs[step] |= later - binds[step]
                    changed = True
        for step in self.steps:
            step.live = tuple(sorted(needs[step], key=order.__getitem__))


def _use(node: m.Stmt | m.Expr | None) -> tuple[list[m.Local], list[m.Local]]:
    """The locals that a node needs from before it, and those that it binds for later."""
    if isinstance(node, m.Let):
        return free_locals(node.value), [node.local]
    if isinstance(node, m.Create):
        return free_locals(node), [node.local]
    if isinstance(node, plan.AskChance):
        return free_locals(node.items), [node.local]
    if not isinstance(node, plan.Ask):
        return free_locals(node), []
    used = [local for local in free_locals(node.prompt, node.left) if local is not node.seat]
    used += free_locals(node.chosen, node.sealed.seats if node.sealed else read(node.seat))
    for option in node.options:
        used += free_locals(option.guard, *option.given)
        if not option.family.action:
            used += free_locals(*(parameter.binder for parameter in option.family.parameters))
    if node.sealed:
        return used, [node.sealed.local]
    return used, [local for option in node.options for local in option.results]
