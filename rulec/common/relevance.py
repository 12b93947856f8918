"""Tells from a ruleset which fields bear on a player's decisions, so that they get the room."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import takewhile

from rulec_dsl import model as m
from rulec_dsl.model.walking import walk

_ASKING = (m.Acts, m.Secretly, m.Choose, m.ChooseMany, m.May, m.Pay, m.Resolve)


def chosen_from(model: m.Model) -> frozenset[str]:
    """The fields that actions take their arguments from."""
    return _fields(walk(*(binder.source for a in model.actions.values() for binder in a.chosen)))


def weighed(model: m.Model) -> frozenset[str]:
    """The fields that values, restrictions and reactions' tests read."""
    clauses = _clauses(model)
    restrictions = [clause for clause in clauses if isinstance(clause, m.Requirement)]
    tests = [clause.guard for clause in clauses if isinstance(clause, m.Reaction) and clause.guard]
    return _fields(walk(*restrictions, *tests, *(value.base for value in model.values.values())))


def grows_on_top(model: m.Model) -> frozenset[str]:
    """The piles that cards are put on top of."""
    nodes = walk(*_clauses(model), *model.actions.values(), *model.phases.values())
    moves = (node for node in nodes if isinstance(node, m.Move) and node.position == "top")
    return _fields(walk(*(move.target for move in moves)))


def backstage(model: m.Model) -> frozenset[str]:
    """The fields that serve only to set the game up, or to check it."""

    def asks_nobody(statement: object) -> bool:
        return not any(isinstance(node, _ASKING) for node in reached(model, [statement]))

    main = model.phases["main"].body
    opening: list[object] = [*takewhile(asks_nobody, main)]
    playing: list[object] = [*main[len(opening) :], *model.actions.values()]
    playing += [value for value in model.values.values() if value.shown]
    playing += [field.in_play for field in [*model.table.values(), *model.player.values()]]
    early = _phases(reached(model, opening)) - _phases(reached(model, playing))
    for clause in _clauses(model):
        is_early = isinstance(clause, m.Reaction) and clause.subject in early
        (opening if is_early else playing).append(clause)
    checking = [invariant.condition for invariant in model.invariants]
    return _fields(reached(model, opening + checking)) - _fields(reached(model, playing))


def _clauses(model: m.Model) -> list[m.Clause]:
    return [clause for rule in model.rules.values() for clause in rule.clauses]


def reached(model: m.Model, roots: Iterable[object]) -> Iterator[object]:
    """The nodes under the roots, and those of the phases and values that they use."""
    waiting, met = list(roots), set[str]()
    while waiting:
        for node in walk(waiting.pop()):
            yield node
            if isinstance(node, m.Do) and node.phase not in met:
                met.add(node.phase)
                waiting += model.phases[node.phase].body
            elif isinstance(node, m.ValueCall) and node.name not in met:
                met.add(node.name)
                waiting.append(model.values[node.name].base)


def _fields(nodes: Iterable[object]) -> frozenset[str]:
    return frozenset(node.name for node in nodes if isinstance(node, m.FieldRead))


def _phases(nodes: Iterable[object]) -> frozenset[str]:
    return frozenset(node.phase for node in nodes if isinstance(node, m.Do))
