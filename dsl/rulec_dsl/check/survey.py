"""An index of the checked code, for the checks that look at the whole ruleset."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from attrs import fields, has

from rulec_dsl import model as m

_T = TypeVar("_T")
_NO_CODE = ("span", "type", "local", "me", "this", "owner", "parameters")


_PARTS = {
    kind: tuple(part.name for part in reversed(fields(kind)) if part.name not in _NO_CODE)
    for kind in vars(m).values()
    if isinstance(kind, type) and has(kind) and kind is not m.Literal
}


def walk(*roots: object) -> Iterator[Any]:
    """Every node in and under these, in source order."""
    waiting = list(reversed(roots))
    while waiting:
        node = waiting.pop()
        kind = type(node)
        if isinstance(node, tuple):
            waiting += reversed(node)
        elif kind in _PARTS:
            yield node
            for part in _PARTS[kind]:
                waiting.append(getattr(node, part))


def parts_of(node: m.Expr) -> Iterator[m.Expr]:
    """The expressions directly inside one that binds no name."""
    for name in _PARTS.get(type(node), ()):
        part = getattr(node, name)
        for inner in part if isinstance(part, tuple) else (part,):
            if isinstance(inner, m.Expr):
                yield inner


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
