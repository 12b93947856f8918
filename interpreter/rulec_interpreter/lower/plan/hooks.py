"""Which rules touch which action, value, field and event, and in what order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

from attrs import define, field, frozen

from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, children, game_code, innermost, walk
from rulec_interpreter.ir.nodes import Origin
from rulec_interpreter.lower.plan.nodes import Shape, Shapes, origin_of

# ("requires" | "change" | "before" | "when" | a field's scope, the subject's name)
Key: TypeAlias = tuple[str, str]


@frozen(eq=False)
class Direct:
    """A clause of one of the game's own rules, which always holds."""

    origin: Origin
    clause: m.Hook


@frozen(eq=False)
class Listener:
    """A clause that holds through a card or an `until`. Its record holds `captured`."""

    number: int
    origin: Origin
    clause: m.Hook | m.Effect
    captured: tuple[m.Local, ...]
    rule: m.Rule | None
    until: m.Lasting | None = None


@define(eq=False)
class Batch:
    """Listeners that are gathered together: the cards' of one tier, or the lasting ones."""

    number: int
    tier: int | None
    listeners: list[Listener] = field(factory=list)


def holders_of(stage: Direct | Batch) -> Sequence[Direct | Listener]:
    """Whatever holds a clause in the stage."""
    return [stage] if isinstance(stage, Direct) else stage.listeners


def key_of(clause: m.Hook) -> Key:
    if isinstance(clause, m.Reaction):
        return (clause.timing, clause.subject)
    if isinstance(clause, m.Bound):
        return (clause.scope, clause.subject)
    return ("change" if isinstance(clause, m.Change) else "requires", clause.subject)


def _seats(type_: m.Type, value: m.Constant) -> list[int]:
    if innermost(type_) != m.PLAYER:
        return []
    if isinstance(value, tuple):
        return [seat for item in value for seat in _seats(type_, item)]
    return [value] if isinstance(value, int) else []


class Hooks:
    def __init__(self, model: m.Model, shapes: Shapes) -> None:
        self._model = model
        self._shapes = shapes
        self._stages: dict[Key, list[Direct | Batch]] = defaultdict(list)
        self.batches: list[Batch] = []
        self.listeners: dict[int, Listener] = {}
        self.effects: dict[str, list[Listener]] = defaultdict(list)
        # Each place that says "once per", with its phase.
        self.once_phases: list[str] = []
        self.once_sites: dict[m.Clause | m.Once, int] = {}
        self.once_actions: dict[str, list[tuple[Origin, m.OncePer]]] = defaultdict(list)
        # By shape: the statement that starts a lasting record, which says when it ends.
        self.durations: dict[int, m.Lasting | m.Grant] = {}
        for rule in model.rules.values():
            for clause in rule.clauses:
                self._add(rule, clause)
        code = list(walk(*game_code(model)))
        self.pasts = {node: at for at, node in enumerate(n for n in code if type(n) is m.AsItWas)}
        gains = (node.ability for node in code if isinstance(node, m.Grant) and node.gains)
        gains = (name for name in gains if name in model.rules)
        self.gainable = [model.rules[name] for name in dict.fromkeys(gains) if name]
        # A card's effects are numbered as it prints them, and those that it can gain after.
        self.gainable_effects = [one for rule in self.gainable for one in self.effects[rule.name]]
        self.printed_effects = max(
            (len(self.effects_of(face)) for face in model.faces.values()), default=0
        )
        self.most_effects = self.printed_effects + len(self.gainable_effects)

    @cached_property
    def highest_seat(self) -> int:
        """Of all that the rules, the fields' starting values and the cards name."""
        model = self._model
        declared = (model.phases, model.actions, model.rules, model.values, model.strategies)
        code = walk(*(one for group in declared for one in group.values()), model.invariants)
        parts = [part for node in (*code, *walk(*all_fields(model))) for part in children(node)]
        given = [(part.type, part.value) for part in parts if isinstance(part, m.Literal)]
        given += [(field.type, field.default) for field in all_fields(model)]
        for face in model.faces.values():
            fields = model.kinds[face.kind].fields
            given += [(fields[name].type, value) for name, value in face.fields.items()]
        return max((seat for type_, value in given for seat in _seats(type_, value)), default=0)

    def stages(self, kind: str, subject: str) -> list[Direct | Batch]:
        return self._stages.get((kind, subject), [])

    def effects_of(self, face: m.Face) -> list[tuple[Listener, m.RuleUse]]:
        return [(effect, use) for use in face.rules for effect in self.effects.get(use.rule, ())]

    def effect_places(self, face: m.Face) -> list[Listener | None]:
        """By their numbers: the effects that it prints, and those that it could gain."""
        own = [effect for effect, _ in self.effects_of(face)]
        if not self.gainable_effects:
            return [*own]
        return [*own, *[None] * (self.printed_effects - len(own)), *self.gainable_effects]

    def add_once(self, site: m.Clause | m.Once, phase: str) -> int:
        self.once_sites[site] = len(self.once_phases)
        self.once_phases.append(phase)
        return self.once_sites[site]

    def add_lasting(
        self,
        origin: Origin,
        rule: m.Rule | None,
        until: m.Lasting,
        clause: m.Hook,
        captured: tuple[m.Local, ...],
    ) -> Listener:
        listener = self._listener(origin, clause, captured, rule, until)
        self._batch(key_of(clause), None).listeners.append(listener)
        self.durations[listener.number] = until
        return listener

    def add_grant(self, origin: Origin, grant: m.Grant, held: tuple[m.Local, ...]) -> int:
        """Its record holds a stretch, what it awaits, the card and the ability's arguments."""
        number = self._shapes.add(Shape(grant.span, origin, held, held[1 + len(grant.arguments)]))
        self.durations[number] = grant
        return number

    def _add(self, rule: m.Rule, clause: m.Clause) -> None:
        origin = origin_of(rule)
        if isinstance(clause, m.OncePer):
            self.add_once(clause, clause.phase)
            self.once_actions[clause.action].append((origin, clause))
        elif rule.this is None or rule.owner is None:
            if isinstance(clause, m.Hook):
                self._stages[key_of(clause)].append(Direct(origin, clause))
        elif isinstance(clause, m.Hook | m.Effect):
            captured = (*rule.parameters, rule.this, rule.owner)
            listener = self._listener(origin, clause, captured, rule, None)
            if isinstance(clause, m.Hook):
                self._batch(key_of(clause), rule.tier).listeners.append(listener)
            else:
                self.effects[rule.name].append(listener)
                if clause.once_per:
                    self.add_once(clause, clause.once_per)

    def _listener(
        self,
        origin: Origin,
        clause: m.Hook | m.Effect,
        captured: tuple[m.Local, ...],
        rule: m.Rule | None,
        until: m.Lasting | None,
    ) -> Listener:
        this = rule.this if rule else None
        number = self._shapes.add(Shape(clause.span, origin, captured, this))
        self.listeners[number] = Listener(number, origin, clause, captured, rule, until)
        return self.listeners[number]

    def _batch(self, key: Key, tier: int | None) -> Batch:
        stages = self._stages[key]
        if stages and isinstance(stages[-1], Batch) and stages[-1].tier == tier:
            return stages[-1]
        batch = Batch(len(self.batches), tier)
        self.batches.append(batch)
        stages.append(batch)
        return batch
