"""An index of the checked code, for the checks that look at the whole ruleset."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeVar

from rulec_dsl.model.walking import walk

_T = TypeVar("_T")


class Survey:
    """The nodes of the game itself, by class. Each comes with the declaration that it stands in."""

    def __init__(self, declarations: Iterable[object]) -> None:
        self._nodes: dict[type, list[tuple[Any, object]]] = defaultdict(list)
        for declaration in declarations:
            for node in walk(declaration):
                self._nodes[type(node)].append((node, declaration))

    def of(self, kind: type[_T]) -> list[_T]:
        return [node for node, _ in self._nodes[kind]]

    def placed(self, kind: type[_T]) -> list[tuple[_T, object]]:
        return self._nodes[kind]
