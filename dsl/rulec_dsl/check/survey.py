"""An index of the checked code, for the checks that look at the whole ruleset."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

from attrs import fields, has

from rulec_dsl import model as m

_T = TypeVar("_T")
_NO_CODE = ("span", "type", "local", "me", "this", "owner", "parameters")


@cache
def _parts(kind: type) -> tuple[str, ...]:
    if not has(kind) or kind in (m.Local, m.Literal):
        return ()
    return tuple(part.name for part in reversed(fields(kind)) if part.name not in _NO_CODE)


def walk(*roots: object) -> Iterator[Any]:
    """Every node in and under these, in source order."""
    waiting = list(reversed(roots))
    while waiting:
        node = waiting.pop()
        kind = type(node)
        if isinstance(node, tuple):
            waiting += reversed(node)
        elif node is not None and kind is not str and kind is not bool:
            yield node
            for part in _parts(kind):
                waiting.append(getattr(node, part))


def find(kind: type[_T], *roots: object) -> Iterator[_T]:
    return (node for node in walk(*roots) if isinstance(node, kind))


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
