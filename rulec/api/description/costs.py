"""Tells from a ruleset which fields of cards are costs, and which effects are alternatives."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.model.walking import children, game_code, innermost, kinds_in, walk


def costs(model: m.Model) -> dict[tuple[str, str], str | None]:
    """For a kind's field that is a cost, the one field that it is paid from, if there is one.

    It is a cost if somebody `pays` it, or if it is both compared with a purse and taken from it.
    Damage is only taken.
    """
    nodes = list(walk(*game_code(model)))
    amounts = _Amounts(model, nodes)
    paid, taken, compared = set[tuple[str, str]](), set[tuple[Any, str]](), set[tuple[Any, str]]()
    for node in nodes:
        match node:
            case m.Pay():
                paid |= amounts.printed(node.total)
            case m.Assign(operation="decrease", place=m.FieldRead() as purse):
                if purse.scope != "card":
                    taken |= {(field, purse.name) for field in amounts.printed(node.value)}
            case m.Binary(operator="<" | "<=" | ">" | ">="):
                purses = {read.name for read in amounts.reads(node) if read.scope != "card"}
                compared |= {(field, one) for field in amounts.printed(node) for one in purses}
    paid |= {(kind.name, "cost") for kind in model.kinds.values() if "cost" in kind.fields}
    paid |= {field for field, _ in taken & compared}
    found = {field: [purse for one, purse in taken if one == field] for field in paid}
    return {field: purses[0] if len(purses) == 1 else None for field, purses in found.items()}


class _Amounts:
    """Follows a number back through sums, names, values and phases to the fields that it reads."""

    def __init__(self, model: m.Model, nodes: list[Any]) -> None:
        self._values = model.values
        self._given: dict[m.Local, list[m.Expr]] = defaultdict(list)
        for node in nodes:
            if isinstance(node, m.Let):
                self._given[node.local].append(node.value)
            elif isinstance(node, m.Do):
                parameters = model.phases[node.phase].parameters
                for local, value in zip(parameters, node.arguments, strict=True):
                    self._given[local].append(value)
        for node in nodes:
            if isinstance(node, m.Reaction) and (phase := model.phases.get(node.subject)):
                for local, declared in zip(node.parameters, phase.parameters, strict=False):
                    self._given[local] = self._given[declared]

    def reads(self, amount: m.Expr) -> Iterator[m.FieldRead]:
        waiting, met = [amount], set[int]()
        while waiting:
            node = waiting.pop()
            if isinstance(node, m.FieldRead):
                yield node
                continue
            inner: list[object] = [] if _is_over_a_pile(node) else [*children(node)]
            if isinstance(node, m.LocalRead):
                inner += self._given.get(node.local, ())
            elif isinstance(node, m.ValueCall):
                inner.append(self._values[node.name].base)
            for one in inner:
                if isinstance(one, m.Expr) and _is_number(one) and id(one) not in met:
                    met.add(id(one))
                    waiting.append(one)

    def printed(self, amount: m.Expr) -> set[tuple[str, str]]:
        """As a kind and a field."""
        reads = (read for read in self.reads(amount) if read.scope == "card")
        return {(kind, r.name) for r in reads if r.holder for kind in kinds_in(r.holder.type)}


def _is_over_a_pile(node: m.Expr) -> bool:
    """What is paid for a whole pile is a fine or an upkeep, and no card's cost."""
    return isinstance(node, m.Comprehension) and any(
        isinstance(one, m.Contents) for one in walk(*(binder.source for binder in node.binders))
    )


def _is_number(node: m.Expr) -> bool:
    return isinstance(innermost(node.type), m.IntType)


def kinds_with_alternatives(model: m.Model) -> frozenset[str]:
    """Those of whose effects a player picks one: in a choice, or by an action that has a limit."""
    nodes = list(walk(*game_code(model)))
    limited = {node.action for node in nodes if isinstance(node, m.OncePer)}
    picks = [node.binder for node in nodes if isinstance(node, m.Choose)]
    picks += [binder for name in limited for binder in model.actions[name].chosen]
    calls = (node for node in walk(*picks) if isinstance(node, m.Builtin))
    lists = (call.arguments[0] for call in calls if call.name == "effects")
    return frozenset(kind for cards in lists for kind in kinds_in(cards.type))
