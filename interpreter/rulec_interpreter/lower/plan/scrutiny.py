"""Tells how closely rules look at a card, and so whether one copy can stand for the others."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from rulec_dsl import model as m
from rulec_dsl.model.walking import children, kinds_in, walk
from rulec_interpreter.lower.plan import nodes as plan
from rulec_interpreter.lower.plan.hooks import Hooks, holders_of


class Looks(IntEnum):
    AT_FACE = 0  # only at what is printed on it
    AT_STATE = 1  # also at its pile, and at fields that change
    AT_COPY = 2  # also at which copy it is


class Scrutiny:
    def __init__(self, model: m.Model, hooks: Hooks) -> None:
        self._model = model
        self._hooks = hooks
        self._changing = {
            name for kind in model.kinds.values() for name, f in kind.fields.items() if f.changes
        }
        self._of_values: dict[tuple[str, int], Looks] = {}

    def compares_cards(self, family: plan.Family) -> bool:
        """Whether a test on the move asks if a card is this very one."""
        stages = self._hooks.stages("requires", family.name) if family.action else ()
        waiting: list[object] = [one.clause for stage in stages for one in holders_of(stage)]
        waiting += [parameter.binder for parameter in family.parameters]
        followed: set[str] = set()
        while waiting:
            for node in walk(waiting.pop()):
                if isinstance(node, m.Binary) and node.operator in ("==", "!=", "in"):
                    if kinds_in(node.left.type) and kinds_in(node.right.type):
                        return True
                elif isinstance(node, m.Builtin) and node.name == "without":
                    if kinds_in(node.type):
                        return True
                elif isinstance(node, m.ValueCall) and node.name not in followed:
                    followed.add(node.name)
                    changes = self._hooks.stages("change", node.name)
                    waiting += [one.clause for stage in changes for one in holders_of(stage)]
                    waiting.append(self._model.values[node.name].base)
        return False

    def of(self, card: m.Local, roots: Iterable[object]) -> Looks:
        looks, waiting = Looks.AT_FACE, list(roots)

        def is_it(node: object) -> bool:
            while True:
                match node:
                    case m.Present(operand=inner) | m.Builtin(name="card", arguments=(inner,)):
                        node = inner
                    case _:
                        return isinstance(node, m.LocalRead) and node.local is card

        while waiting:
            node = waiting.pop()
            if is_it(node):
                return Looks.AT_COPY
            parts = node.arguments if isinstance(node, m.ValueCall) else children(node)
            others = [part for part in parts if not is_it(part)]
            if len(others) < len(parts):
                positions = [index for index, part in enumerate(parts) if is_it(part)]
                looks = max(looks, *(self._use(node, position) for position in positions))
            waiting += others
        return looks

    def _use(self, node: object, position: int) -> Looks:
        match node:
            case m.IsKind() | m.IsNamed() | m.Builtin(name="name" | "is_player"):
                return Looks.AT_FACE
            case m.FieldRead(name=name):
                return Looks.AT_STATE if name in self._changing else Looks.AT_FACE
            case m.Builtin(name="owner" | "holder" | "face_up" | "first_owner" | "token"):
                return Looks.AT_STATE
            case m.Binary(operator="in", right=m.Contents()):
                return Looks.AT_STATE
            case m.ValueCall(name=name):
                if (name, position) not in self._of_values:
                    value = self._model.values[name]
                    # For a value that reads itself meanwhile.
                    self._of_values[name, position] = Looks.AT_COPY
                    self._of_values[name, position] = max(
                        self.of(value.parameters[position], [value.base]),
                        self.of_hooks("change", name, position),
                    )
                return self._of_values[name, position]
        return Looks.AT_COPY

    def of_hooks(self, kind: str, subject: str, position: int) -> Looks:
        """How the clauses about a subject look at one of its parameters."""
        looks = Looks.AT_FACE
        for stage in self._hooks.stages(kind, subject):
            for holder in holders_of(stage):
                assert isinstance(holder.clause, m.Hook)
                looks = max(looks, self.of(holder.clause.parameters[position], [holder.clause]))
        return looks
