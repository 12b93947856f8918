"""The sides of `--sweep SUBJECT=VALUES`."""

from __future__ import annotations

import re
import unicodedata

from attrs import evolve

import rulec
from rulec.lab.cells import CellChange, find_cell, with_cell
from rulec.lab.recipes import MOST_SIDES, Recipe
from rulec_interpreter.program.settings import check_options

_RANGE = re.compile(r"([-+]?[0-9]{1,12})\s*\.\.\s*([-+]?[0-9]{1,12})")
_SHAPE = 'Write `--sweep OPTION=a,b,c` or `--sweep "Card name.column=2..5"`'


def swept(text: str, recipe: Recipe) -> dict[str, Recipe]:
    """A recipe for each value, by its label. One that changes nothing is `recipe` itself."""
    subject, _, values = (part.strip() for part in text.rpartition("="))
    if not subject or not values:
        raise rulec.InvalidSettings(f"{_SHAPE}, not `--sweep {text}`.")
    model, sides = recipe.rules.model, {}
    for value in _values(values):
        if "." in subject:
            card, column = find_cell(model, subject)
            cell = CellChange(card, column, value)
            is_same = with_cell(model, cell) is model
            sides[f"{card}.{column}={value}"] = recipe if is_same else evolve(recipe, cell=cell)
        else:
            options = {**dict(recipe.options), subject: value}
            is_same = check_options(model, options) == check_options(model, dict(recipe.options))
            changed = evolve(recipe, options=tuple(options.items()))
            sides[f"{subject}={value}"] = recipe if is_same else changed
    return sides


def _values(text: str) -> list[str]:
    values: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if ends := _RANGE.fullmatch(unicodedata.normalize("NFKC", part)):
            first, last = int(ends[1]), int(ends[2])
            step = 1 if first <= last else -1
            values += map(str, range(first, last + step, step)[:MOST_SIDES])
        else:
            values.append(part)
    if not 0 < len(values) < MOST_SIDES:
        raise rulec.InvalidSettings(
            f"A sweep has 1 to {MOST_SIDES - 1} values. List those that matter, as in `2,5,10`."
        )
    return values
