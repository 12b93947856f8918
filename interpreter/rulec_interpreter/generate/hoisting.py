"""Works out before a loop what would be the same in each of its turns."""

from __future__ import annotations

from collections.abc import Collection

from rulec_dsl import model as m
from rulec_interpreter.generate.writer import Writer
from rulec_interpreter.lowering.ir import Intrinsic
from rulec_interpreter.walking import children, free_locals, walk

_FAILING = {"first", "last", "min", "max", "item", "position", "distance", "neighbours"}
_LARGE = {"subsets", "range", "effects"}


def depends_on(node: m.Expr, varying: Collection[m.Local]) -> bool:
    return any(local in varying for local in free_locals(node))


def can_fail(root: m.Expr | m.Clause) -> bool:
    """A narrowed card counts, since its test may not have been made yet."""
    return any(
        isinstance(node, m.ValueCall | m.Present | m.Chart | Intrinsic)
        or (isinstance(node, m.LocalRead) and node.type != node.local.type)
        or (isinstance(node, m.FieldRead) and node.scope == "card" and not _is_plain(node.holder))
        or (isinstance(node, m.Builtin) and node.name in _FAILING | _LARGE)
        or (
            isinstance(node, m.Binary) and node.operator in ("divide_down", "divide_up", "mod", "*")
        )
        for node in walk(root)
    )


def _is_plain(card: m.Expr | None) -> bool:
    return isinstance(card, m.LocalRead)


def invariants(node: m.Expr, varying: set[m.Local], always: bool, f: Writer) -> list[m.Expr]:
    """The largest parts that may be worked out early. `always`: the first turn needs `node`."""
    if isinstance(node, m.Literal | m.LocalRead | m.OptionRead) or node in f.known:
        return []
    if not depends_on(node, varying) and (always or not can_fail(node)):
        return [node]
    parts: list[tuple[m.Expr, bool]] = []
    inner = varying
    for index, part in enumerate(children(node)):
        if isinstance(part, m.Binder):
            parts.append((part.source, always and inner is varying))
            parts += [(part.condition, False)] if part.condition else []
            inner = inner | {part.local}
        elif isinstance(part, m.Expr):
            is_eager = isinstance(node, m.Binary | m.ValueCall | m.FieldRead | m.ListOf)
            is_first = index == 0 and not isinstance(node, m.Comprehension)
            parts.append((part, always and (is_eager or is_first)))
    return [found for part, needed in parts for found in invariants(part, inner, needed, f)]


def hoist(nodes: list[m.Expr], f: Writer) -> None:
    for node in nodes:
        f.known[node] = f.value(node)
