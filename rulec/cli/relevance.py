"""Tells from a ruleset which piles bear on a player's decisions, so that they get the room."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from rulec_dsl.diagnostics import Span
from rulec_dsl.model import FieldRead, Model, Requirement


def chosen_from(model: Model) -> frozenset[str]:
    """The fields that actions take their arguments from."""
    return _fields_read(binder.source for a in model.actions.values() for binder in a.chosen)


def weighed(model: Model) -> frozenset[str]:
    """The fields that values and restrictions read."""
    clauses = (clause for rule in model.rules.values() for clause in rule.clauses)
    restrictions = [clause for clause in clauses if isinstance(clause, Requirement)]
    return _fields_read([*restrictions, *(value.base for value in model.values.values())])


def _fields_read(nodes: Iterable[object]) -> frozenset[str]:
    names, pending = set(), list(nodes)
    while pending:
        node = pending.pop()
        if isinstance(node, FieldRead):
            names.add(node.name)
        if isinstance(node, tuple):
            pending += node
        elif attrs.has(type(node)) and not isinstance(node, Span):
            pending += (getattr(node, field.name) for field in attrs.fields(type(node)))  # type: ignore[arg-type]
    return frozenset(names)
