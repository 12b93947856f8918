"""An index of the checked code, for the checks that look at the whole ruleset."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeVar

from rulec_dsl import model as m
from rulec_dsl.model.walking import walk
from rulec_dsl.syntax.pieces import noted

_T = TypeVar("_T")
_Index = dict[type, list[tuple[Any, object]]]


class Survey:
    """The nodes of the game itself, by class. Each comes with the declaration that it stands in."""

    def __init__(self, declarations: Iterable[object]) -> None:
        self._nodes: _Index = defaultdict(list)
        for one in declarations:
            own = noted(_index, one, one.span) if isinstance(one, m.Rule) else _index(one)
            for kind, nodes in own.items():
                self._nodes[kind] += nodes

    def of(self, kind: type[_T]) -> list[_T]:
        return [node for node, _ in self._nodes[kind]]

    def placed(self, kind: type[_T]) -> list[tuple[_T, object]]:
        return self._nodes[kind]


def _index(declaration: object) -> _Index:
    nodes: _Index = defaultdict(list)
    for node in walk(declaration):
        nodes[type(node)].append((node, declaration))
    return nodes
