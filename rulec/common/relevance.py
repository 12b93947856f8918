"""Tells from a ruleset which fields bear on a player's decisions, so that they get the room."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, game_code, walk

_ASKING = (m.Acts, m.Secretly, m.Choose, m.ChooseMany, m.May, m.Pay, m.Resolve)


def uses(model: m.Model) -> dict[str, frozenset[str]]:
    """The piles and fields that have each use."""
    return {
        "hand": hands(model),
        "chosen_from": chosen_from(model),
        "weighed": weighed(model),
        "heap": heaps(model),
        "grows_on_top": grows_on_top(model),
        "backstage": backstage(model),
    }


def chosen_from(model: m.Model) -> frozenset[str]:
    """The fields that actions take their arguments from."""
    return _fields(walk(*(binder.source for a in model.actions.values() for binder in a.chosen)))


def hands(model: m.Model) -> frozenset[str]:
    """The players' private piles that actions choose from, or else the first of them."""
    piles = [field for field in model.player.values() if isinstance(field.type, m.PileType)]
    private = [f for f in piles if f.seen_by in ("owner", "others") and not (f.index or f.grid)]
    names = [field.name for field in private]
    return chosen_from(model).intersection(names) or frozenset(names[:1])


def heaps(model: m.Model) -> frozenset[str]:
    """The piles of used cards that no action picks among, of which the top card is enough."""
    sources = walk(*(binder.source for a in model.actions.values() for binder in a.chosen))
    searched = _fields(walk(*(node for node in sources if isinstance(node, m.Contents))))
    names = (field.name for field in all_fields(model))
    return frozenset(name for name in names if "discard" in name or "waste" in name) - searched


def claims(model: m.Model) -> frozenset[str]:
    """The actions that players race to take."""
    windows = (node for node in walk(*game_code(model)) if isinstance(node, m.Claim))
    return frozenset(offer.action for window in windows for offer in window.offers)


def grids_of(model: m.Model, action: str, index: int) -> dict[str, bool]:
    """The grids that a pick's spaces may be on, and whether each is surely the player's own."""
    grids = {field.name for field in all_fields(model) if field.grid}
    if found := model.actions.get(action):
        reads = [n for n in reached(model, [found.chosen[index].source]) if _is_read(n, grids)]
        own = [n for n in reads if isinstance(n.holder, m.LocalRead) and n.holder.local == found.me]
        if reads:
            return {read.name: len(own) == len(reads) for read in reads}
    return dict.fromkeys(grids, False)


def _is_read(node: object, names: set[str]) -> bool:
    return isinstance(node, m.FieldRead) and node.name in names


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


def reached(model: m.Model, roots: Iterable[object]) -> Iterator[Any]:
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
