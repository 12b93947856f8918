"""Says how the values of a failed `expect` came about."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from rulec_dsl import model as m
from rulec_dsl.words import quote
from rulec_interpreter.errors import Error
from rulec_interpreter.game.explaining import Json, explained
from rulec_interpreter.game.position import Position
from rulec_interpreter.lower.questions import compared

_MOST_STEPS_SHOWN = 12
_CHANGES = {
    "set": "set to {}",
    "increase": "plus {}",
    "decrease": "less {}",
    "multiply": "times {}",
    "at_least": "at least {}",
    "at_most": "at most {}",
}


def how_it_came_about(game: Position, test: m.Expr, notes: Iterable[tuple[int, Any]]) -> list[str]:
    """Lines for each value that the test read, and that a rule had a part in."""
    parts, lines = compared(test), list[str]()
    for part in (parts[index] for index in dict(notes)):
        try:
            asked = m.Value("", (), part.type, part, False, "", part.span)
            steps = explained(game, asked, None)["steps"]
        except Error:
            continue
        if any(step["rule"] or "parts" in step for step in steps):
            lines += _lines(f"`{part.span.text}`", steps, "")
    return lines


def _lines(name: str, steps: list[Json], indent: str) -> Iterator[str]:
    base, *changes = steps
    if skipped := changes[:-_MOST_STEPS_SHOWN]:
        yield f"{indent}{name} is {_written(skipped[-1]['value'])} after {len(skipped)} changes."
    else:
        yield f"{indent}{name} {'starts as' if changes else 'is'} {_written(base['value'])}."
    for part in base.get("parts", ()):
        call = f"({', '.join(map(_written, part['args']))})" * bool(part["args"])
        yield from _lines(f"It reads `{part['name']}{call}`, which", part["steps"], f"{indent}  ")
    for step in changes[-_MOST_STEPS_SHOWN:]:
        change = _CHANGES[step["operation"]].format(_written(step["amount"]))
        total = f" makes {_written(step['value'])}" * (step["amount"] != step["value"])
        yield f"{indent}  {change}{total}, {_cause(step)}"


def _cause(step: Json) -> str:
    rule, card = step["rule"], step["card"]
    if rule is None:
        return "in the course of play."
    name = quote(rule) if rule == card else f"`{rule}`" + (f" of {quote(card)}" if card else "")
    return f"by {name}: {step['text']}" if step["text"] else f"by {name}."


def _written(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    return "nothing" if value is None else str(value).lower() if type(value) is bool else str(value)
