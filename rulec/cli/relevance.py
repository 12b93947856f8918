"""Tells from a ruleset which piles bear on a player's decisions, so that they get the room."""

from __future__ import annotations

from collections.abc import Iterable

from rulec_dsl.model import FieldRead, Model, Requirement
from rulec_interpreter.walking import walk


def chosen_from(model: Model) -> frozenset[str]:
    """The fields that actions take their arguments from."""
    return _fields_read(binder.source for a in model.actions.values() for binder in a.chosen)


def weighed(model: Model) -> frozenset[str]:
    """The fields that values and restrictions read."""
    clauses = (clause for rule in model.rules.values() for clause in rule.clauses)
    restrictions = [clause for clause in clauses if isinstance(clause, Requirement)]
    return _fields_read([*restrictions, *(value.base for value in model.values.values())])


def _fields_read(nodes: Iterable[object]) -> frozenset[str]:
    return frozenset(node.name for node in walk(*nodes) if isinstance(node, FieldRead))
