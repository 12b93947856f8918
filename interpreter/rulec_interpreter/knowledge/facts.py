"""What a rule compared, as data that a player can be told without any code."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.model.walking import free_locals
from rulec_interpreter.lower.questions import compared
from rulec_interpreter.moves.words import Naming, Words


def facts(
    test: m.Expr,
    notes: Iterable[tuple[int, Any]],
    known: Mapping[m.Local, Any],
    words: Words,
    naming: Naming,
) -> Iterator[dict[str, Any]]:
    """Only what has a name: a field, a value or a pile's size. A sentence covers a truth."""
    parts = compared(test)
    for index, value in notes:
        part = parts[index]
        found, subjects = _named(part), free_locals(part)
        if found is None or isinstance(part.type, m.BoolType | m.ListType):
            continue
        if all(local in known for local in subjects):
            of = [words.said(known[local], local.type, naming) for local in subjects]
            yield {"of": of, "value": words.said(value, part.type, naming)} | found


def _named(part: m.Expr) -> dict[str, Any] | None:
    match part:
        case m.Present(operand=inner):
            return _named(inner)
        case m.FieldRead(holder=None | m.LocalRead(), index=None | m.LocalRead()):
            return {"is": "value", "name": part.name}
        case m.FieldRead(
            holder=m.Builtin(
                name="first",
                arguments=[m.Contents(pile=m.FieldRead(holder=None, index=None) as pile)],
            ),
            index=None,
        ):
            return {"is": "first", "name": part.name, "of": [{"pile": {"pile": pile.name}}]}
        case m.ValueCall() if all(map(_is_plain, part.arguments)):
            return {"is": "value", "name": part.name}
        case m.Builtin(
            name="count",
            arguments=[
                m.Contents(pile=m.FieldRead(holder=None | m.LocalRead(), index=None) as pile)
            ],
        ):
            return {"is": "count", "name": pile.name}
    return None


def _is_plain(argument: m.Expr) -> bool:
    """A name, or something of a card. Of `me.left`, to name `me` would mislead."""
    if isinstance(argument, m.FieldRead) and argument.scope == "card":
        return isinstance(argument.holder, m.LocalRead)
    return isinstance(argument, m.LocalRead)
