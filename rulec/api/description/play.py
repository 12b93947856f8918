"""Phases, actions, events, rules, values and charts."""

from __future__ import annotations

from collections.abc import Iterator

from rulec.api.description.types import Json, constant, parameters, type_data
from rulec.common import relevance
from rulec_dsl import model as m


def declarations(model: m.Model) -> Json:
    claims, values = relevance.claims(model), model.values.values()
    return {
        "phases": [_named(phase) for phase in model.phases.values()],
        "actions": [
            _named(action)
            | {
                "arguments": parameters(binder.local for binder in action.chosen),
                "claim": action.name in claims,
            }
            for action in model.actions.values()
        ],
        "events": [_named(event) for event in model.events.values()],
        "rules": [
            _named(rule)
            | {
                "origin": rule.origin,
                "parameters": parameters(rule.parameters),
                "clauses": list(_clauses(rule)),
            }
            for rule in model.rules.values()
        ],
        "values": [
            _named(value)
            | {"parameters": parameters(value.parameters), "type": type_data(value.type)}
            for value in values
        ],
        "charts": [
            _named(value) | _chart(model, value, value.base)
            for value in values
            if isinstance(value.base, m.Chart)
        ],
    }


def _named(one: m.Phase | m.Action | m.Event | m.Rule | m.Value) -> Json:
    return {"name": one.name, "text": one.sentence}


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


def _chart(model: m.Model, value: m.Value, chart: m.Chart) -> Json:
    (key,) = value.parameters

    def end(number: int | None) -> object:
        return bool(number) if key.type == m.BOOL else constant(model, number, key.type)

    return {
        "key": parameters([key])[0],
        "rows": [
            {
                "low": end(row.low),
                "high": end(row.high),
                "value": constant(model, row.result.value, row.result.type)
                if isinstance(row.result, m.Literal)
                else None,
            }
            for row in chart.rows
        ],
    }
