"""Phases, actions, events, rules, values and charts."""

from __future__ import annotations

from collections.abc import Iterator

from rulec.api.description import uses
from rulec.api.description.steps import StepWriter
from rulec.api.description.types import Json, constant, parameters, source_of, type_data
from rulec_dsl import model as m
from rulec_dsl.model.walking import walk
from rulec_dsl.speech import term


class Declarations:
    """`folder` starts the shown path of each of the ruleset's own files."""

    def __init__(self, model: m.Model, folder: str) -> None:
        self._model, self._folder = model, folder
        self._steps = StepWriter(model, folder)
        self._claims, self._in_play = uses.claims(model), uses.values_in_play(model)

    def data(self) -> Json:
        model = self._model
        return {
            "phases": list(map(self._phase, model.phases.values())),
            "actions": list(map(self._action, model.actions.values())),
            "events": list(map(self._reacted_to, model.events.values())),
            "rules": list(map(self._rule, model.rules.values())),
            "values": list(map(self._value, model.values.values())),
            "charts": [
                self._chart(value, value.base)
                for value in model.values.values()
                if isinstance(value.base, m.Chart)
            ],
            "options": list(map(self._option, model.options.values())),
        }

    def _named(self, one: m.Phase | m.Action | m.Event | m.Rule | m.Value | m.Option) -> Json:
        source = source_of(one.span, self._folder)
        return {"name": one.name, "text": term(one.sentence), "source": source}

    def _reacted_to(self, one: m.Phase | m.Action | m.Event) -> Json:
        how = one.reactions
        first = how.first and self._steps.formula(how.first, ())
        order = {"looks_back": how.looks_back, "first": first, "owners_choose": how.owners_choose}
        return self._named(one) | {"reactions": order}

    def _phase(self, phase: m.Phase) -> Json:
        steps = self._steps.of_phase(phase)
        is_bookkeeping = phase.name in self._model.bookkeeping
        return self._reacted_to(phase) | {"steps": steps, "bookkeeping": is_bookkeeping}

    def _action(self, action: m.Action) -> Json:
        steps = self._steps.of_action(action)
        return self._reacted_to(action) | {
            "arguments": [
                {"name": one.local.name, "type": type_data(one.local.type), "secret": one.secret}
                for one in action.chosen
            ],
            "claim": action.name in self._claims,
            "steps": steps,
        }

    def _rule(self, rule: m.Rule) -> Json:
        return self._named(rule) | {
            "origin": rule.origin,
            "parameters": parameters(rule.parameters),
            "clauses": list(_clauses(rule)),
            "leads_to": self._steps.leads_to(walk(rule)),
        }

    def _value(self, value: m.Value) -> Json:
        words = self._steps.formula(value.base, value.parameters, value.sentence)
        return self._named(value) | {
            "parameters": parameters(value.parameters),
            "type": type_data(value.type),
            "words": [] if isinstance(value.base, m.Chart) else words,
            "leads_to": self._steps.leads_to(walk(value)),
            "in_play": value.name in self._in_play,
            "bookkeeping": value.name in self._model.bookkeeping,
        }

    def _chart(self, value: m.Value, chart: m.Chart) -> Json:
        model, (key,) = self._model, value.parameters

        def end(number: int | None) -> object:
            return bool(number) if key.type == m.BOOL else constant(model, number, key.type)

        def result(node: m.Expr) -> Json:
            fixed = constant(model, node.value, node.type) if isinstance(node, m.Literal) else None
            return {"value": fixed, "words": self._steps.formula(node, value.parameters)}

        rows = [{"low": end(r.low), "high": end(r.high)} | result(r.result) for r in chart.rows]
        return self._named(value) | {"key": parameters([key])[0], "rows": rows}

    def _option(self, option: m.Option) -> Json:
        allowed: list[object] | None = [False, True] if option.type == m.BOOL else None
        if isinstance(option.type, m.EnumType):
            allowed = list(self._model.enums[option.type.name].members)
        return self._named(option) | {
            "type": type_data(option.type),
            "default": constant(self._model, option.default, option.type),
            "values": allowed,
        }


def _clauses(rule: m.Rule) -> Iterator[Json]:
    for clause in rule.clauses:
        match clause:
            case m.Reaction():
                yield {"type": clause.timing, "subject": clause.subject}
            case m.Requirement():
                yield {"type": "requires", "subject": clause.subject}
            case m.Change():
                yield {"type": "changes", "subject": clause.subject}
            case m.Bound():
                yield {"type": "bounds", "subject": clause.subject}
            case m.OncePer():
                yield {"type": "once_per", "subject": clause.action}
            case m.Effect():
                yield {"type": "effect", "subject": clause.label}
            case m.DeckRequirement():
                yield {"type": "deck", "subject": None}
