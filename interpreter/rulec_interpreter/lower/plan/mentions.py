"""Which locals of a frame or a lasting rule hold cards, and what becomes of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.walking import children, free_locals, innermost, kinds_in, walk
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.hooks import Hooks
from rulec_interpreter.lower.plan.order import Order
from rulec_interpreter.lower.plan.steps import callees_of
from rulec_interpreter.runtime.state import ENDS, FORGETS, KEEPS, Mention


def mention(at: int, held: m.Type, is_ordered: bool, hooks: Hooks, on_reset: int) -> Mention | None:
    depth = 0
    while isinstance(held, m.ListType | m.MaybeType):
        held, depth = held.item, depth + isinstance(held, m.ListType)
    strides = {m.CardType: 1, m.TargetType: 1, m.EffectType: max(hooks.most_effects, 1)}
    stride = 0 if held is plan.RECORD else strides.get(type(held))
    if stride is None:
        return None
    return Mention(at, depth, stride, is_ordered, on_reset if kinds_in(held) else KEEPS)


def _on_reset(local: m.Local, clause: m.Clause) -> int:
    """A clause that only compares with a card forgets it. One that acts on it ends."""
    uses = set()
    places = {node.place for node in walk(clause) if isinstance(node, m.Assign)}
    for node in walk(clause):
        for part in children(node):
            if isinstance(part, m.LocalRead) and part.local is local:
                is_test = isinstance(node, m.Binary) and node.operator in ("==", "!=", "in")
                is_read = isinstance(node, m.Expr) and not kinds_in(node.type)
                is_read = (is_read or _is_dot(node)) and node not in places
                uses.add(FORGETS if is_test else KEEPS if is_read else ENDS)
    return uses.pop() if len(uses) == 1 else ENDS


def _is_dot(node: object) -> bool:
    return isinstance(node, m.FieldRead) or (isinstance(node, m.Builtin) and node.name == "holder")


class Mentions:
    def __init__(
        self,
        model: m.Model,
        shapes: plan.Shapes,
        hooks: Hooks,
        order: Order,
        steps: Mapping[plan.Procedure, list[plan.Step]],
    ) -> None:
        self._every_kind = frozenset(model.kinds)
        self._shapes, self._hooks, self._order, self._steps = shapes, hooks, order, steps
        # A frame keeps `this` to name it in a failure, even if nothing reads it.
        self._idle = {
            (step.number, procedure.this)
            for procedure, own in steps.items()
            if procedure.this and procedure.this not in _later_reads(procedure)
            for step in own
        }
        self.by_shape = [tuple(filter(None, self._of(shape))) for shape in range(len(shapes))]

    def _held(self, number: int) -> Iterator[tuple[int, m.Local]]:
        shape, listener = self._shapes[number], self._hooks.listeners.get(number)
        read = free_locals(listener.clause) if listener and listener.until else shape.locals
        for at, local in enumerate(shape.locals, 1 + shape.is_frame):
            if local in read and (number, local) not in self._idle:
                yield at, local

    def _of(self, number: int) -> Iterator[Mention | None]:
        listener = self._hooks.listeners.get(number)
        for at, local in self._held(number):
            on_reset = ENDS
            if listener and listener.until and not isinstance(local.type, m.ListType):
                on_reset = _on_reset(local, listener.clause)
            is_ordered = local.name != plan.LEFT_TO_PICK and self._order.is_read(local)
            yield mention(at, local.type, is_ordered, self._hooks, on_reset)

    def _kinds_in(self, number: int) -> frozenset[str]:
        kinds = frozenset[str]()
        for _, local in self._held(number):
            is_any = innermost(local.type) in (m.EFFECT, plan.RECORD)
            kinds |= self._every_kind if is_any else kinds_in(local.type)
        return kinds

    def of_lasting_rules(self) -> frozenset[str]:
        return frozenset[str]().union(*map(self._kinds_in, self._hooks.durations))

    def at_choices(self) -> dict[plan.Family, frozenset[str]]:
        """The kinds of card that paused rules may hold while a family is on offer."""
        below = defaultdict[plan.Procedure, frozenset[str]](frozenset)
        waiting = list(self._steps)
        while waiting:
            caller = waiting.pop()
            for step in self._steps[caller]:
                for callee in callees_of(step.exit):
                    held = below[caller] | self._kinds_in(step.targets[0].number)
                    if isinstance(step.exit, plan.Fork):
                        held = self._every_kind if self._holds_cards(callee) else held
                    if not held <= below[callee]:
                        below[callee] |= held
                        waiting.append(callee)
        found = defaultdict[plan.Family, frozenset[str]](frozenset)
        for procedure, steps in self._steps.items():
            for step in steps:
                for option in step.exit.options if isinstance(step.exit, plan.Ask) else ():
                    found[option.family] |= below[procedure] | self._kinds_in(step.number)
        return found

    def chances_with_cards(self) -> set[Span]:
        """Where chance may be asked while a paused rule holds a card. In `at once`, any may."""
        steps = [step for own in self._steps.values() for step in own]
        below = [
            callee
            for step in steps
            for callee in callees_of(step.exit)
            if isinstance(step.exit, plan.Fork) or self.by_shape[step.targets[0].number]
        ]
        reached = set[plan.Procedure]()
        while below:
            if (procedure := below.pop()) not in reached:
                reached.add(procedure)
                below += [one for step in self._steps[procedure] for one in callees_of(step.exit)]
        return {
            step.exit.span
            for step in steps
            if isinstance(step.exit, plan.AskChance)
            and (step.procedure in reached or self.by_shape[step.number])
        }

    def _holds_cards(self, stretch: plan.Procedure) -> bool:
        """Whether one player's part of an `at once` may hold a card while another chooses."""
        reached = [stretch]
        for procedure in reached:
            for step in self._steps[procedure]:
                paused = step if isinstance(step.exit, plan.Ask) else None
                for callee in callees_of(step.exit):
                    paused = step.targets[0]
                    reached += [callee] * (callee not in reached)
                if paused and self._kinds_in(paused.number):
                    return True
        return False


def _later_reads(procedure: plan.Procedure) -> list[m.Local]:
    """What its statements read, without the test that lets it start."""
    match procedure.body:
        case (m.If(branches=(m.Branch(condition=test, body=body),)),) if test is procedure.test:
            return _with_choices(body)
    return _with_choices(procedure.body)


def _with_choices(block: m.Block) -> list[m.Local]:
    families = (one.family for one in walk(block) if isinstance(one, plan.Alternative))
    return free_locals(block, *(one.binder for family in families for one in family.parameters))
