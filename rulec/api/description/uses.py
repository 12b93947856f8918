"""Tells from a ruleset which fields bear on a player's decisions, so that they get the room."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.model.walking import all_fields, game_code, walk

_ASKING = (m.Acts, m.Secretly, m.Choose, m.ChooseMany, m.May, m.Pay, m.Resolve)
_MEASURES = ("ends", "position", "distance", "neighbours")


def by_use(model: m.Model) -> dict[str, frozenset[str]]:
    """The piles and fields that have each use."""
    return {
        "hand": hands(model),
        "chosen_from": chosen_from(model),
        "weighed": weighed(model),
        "heap": heaps(model),
        "grows_on_top": grows_on_top(model),
        "in_line": in_line(model),
        "backstage": backstage(model),
        "tracked": tracked(model),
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


def in_line(model: m.Model) -> frozenset[str]:
    """The piles in which it matters where a card lies, and beside which."""
    calls = (node for node in reached(model, _played(model)) if isinstance(node, m.Builtin))
    lines = [call.arguments[-1] for call in calls if call.name in _MEASURES]
    piles = (f for f in all_fields(model) if isinstance(f.type, m.PileType) and not f.grid)
    return _fields(reached(model, lines)).intersection(field.name for field in piles)


def backstage(model: m.Model) -> frozenset[str]:
    """The fields that serve only to set the game up, or to check it."""
    main = model.phases["main"].body
    opening = _before_asking(model, main)
    playing: list[object] = [*main[len(opening) :], *model.actions.values()]
    playing += [value for value in model.values.values() if value.shown]
    playing += [field.in_play for field in [*model.table.values(), *model.player.values()]]
    early = _phases(reached(model, opening)) - _phases(reached(model, playing))
    for clause in _clauses(model):
        is_early = isinstance(clause, m.Reaction) and clause.subject in early
        (opening if is_early else playing).append(clause)
    checking = [invariant.condition for invariant in model.invariants]
    return _fields(reached(model, opening + checking)) - _fields(reached(model, playing))


def _before_asking(model: m.Model, body: m.Block) -> list[object]:
    def asks_nobody(statement: object) -> bool:
        return not any(isinstance(node, _ASKING) for node in reached(model, [statement]))

    return [*takewhile(asks_nobody, body)]


def used_from(model: m.Model, field: m.Field) -> list[str]:
    """For a `Player` field: the actions that set it, and the phases that open by using it.

    Empty where that does not tell when it starts to mean somebody.
    """

    def sets(*code: object) -> bool:
        places = (node.place for node in reached(model, code) if isinstance(node, m.Assign))
        return field.name in _fields(places)

    def opens_with(phase: m.Phase) -> bool:
        opening = _before_asking(model, phase.body)
        match phase.body[len(opening) :]:
            case [m.For(binder=who) | m.Acts(player=who), *_]:
                opening.append(who)
        return field.name in _fields(reached(model, opening))

    is_role = isinstance(field.type, m.PlayerType) and not field.index and not field.default
    if not is_role or sets(*_clauses(model)) or not sets(*_played(model)):
        return []
    actions = [name for name, action in model.actions.items() if sets(action)]
    return actions + [name for name, phase in model.phases.items() if opens_with(phase)]


def tracked(model: m.Model) -> frozenset[str]:
    """A field that only an invariant reads is no part of the game as it is played."""
    nodes = list(walk(*model.values.values(), *_played(model)))
    reads = Counter(node.name for node in nodes if isinstance(node, m.FieldRead))
    places = (node.place for node in nodes if isinstance(node, m.Assign))
    writes = Counter(place.name for place in places if isinstance(place, m.FieldRead))
    checked = _fields(walk(model.invariants))
    return frozenset(name for name in reads if reads[name] > writes[name] or name not in checked)


def values_in_play(model: m.Model) -> frozenset[str]:
    """Not those that only bots and tests read."""
    shown = [value for value in model.values.values() if value.shown]
    calls = (node for node in reached(model, _played(model) + shown) if type(node) is m.ValueCall)
    return frozenset([*(value.name for value in shown), *(call.name for call in calls)])


def _played(model: m.Model) -> list[Any]:
    parts = (model.phases, model.actions, model.rules, model.table, model.player)
    return [one for part in parts for one in part.values()]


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
