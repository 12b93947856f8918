"""The sides of `--sweep SUBJECT=VALUES`, and changes for one seat."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from attrs import evolve

import rulec
from rulec.common.text import fold
from rulec.lab.recipes import MOST_SIDES, Recipe, table_for

_RANGE = re.compile(r"([-+]?[0-9]{1,12})\s*\.\.\s*([-+]?[0-9]{1,12})")
_SHAPE = 'Write `--sweep OPTION=a,b,c` or `--sweep "Card name.column=2..5"`'


def swept(text: str, recipe: Recipe) -> dict[str, Recipe]:
    """A recipe for each value, by its label. One that changes nothing is `recipe` itself."""
    subject, _, values = (part.strip() for part in text.rpartition("="))
    if not subject or not values:
        raise rulec.InvalidSettings(f"{_SHAPE}, not `--sweep {text}`.")
    if "." in subject:
        card, column = find_cell(recipe, subject)
        sides = with_each(recipe, (card, column), values)
        return {f"{card}.{column}={value}": side for value, side in sides.items()}
    sides = {}
    for value in _values(values):
        changed = with_options(recipe, {subject: value})
        sides[f"{subject}={value}"] = recipe if _options(changed) == _options(recipe) else changed
    return sides


def with_each(recipe: Recipe, cell: tuple[str, str], values: str) -> dict[str, Recipe]:
    """A recipe for each of the cell's values. One that changes nothing is `recipe` itself."""
    cards, sides = table_for(recipe).ruleset.cards, {}
    for value in _values(values):
        changed = evolve(recipe, cells=(*recipe.cells, (cell, value)))
        is_same = table_for(changed).ruleset.cards == cards
        sides[value] = recipe if is_same else changed
    return sides


def with_options(recipe: Recipe, options: Mapping[str, str]) -> Recipe:
    changed = evolve(recipe, options=tuple({**dict(recipe.options), **options}.items()))
    _options(changed)
    return changed


def _options(recipe: Recipe) -> object:
    """Their values, however they were spelt. It raises what is wrong with them."""
    with suppress(rulec.RuleFailure):
        return json.loads(table_for(recipe).start(0).save())["options"]
    return recipe.options


def find_cell(recipe: Recipe, subject: str) -> tuple[str, str]:
    """The card and the column of `Card name.column`. Either may hold full stops itself.

    What is not found is given as it was typed, for `Ruleset.edited` to refuse.
    """
    cards = {fold(card["name"]): card for card in table_for(recipe).ruleset.cards}
    splits = [(subject[:at], subject[at + 1 :]) for at, sign in enumerate(subject) if sign == "."]
    for name, column in reversed(splits):
        if card := cards.get(fold(name.strip())):
            titles = {fold(title): title for title in (*cells_of(card), "abilities")}
            return card["name"], titles.get(fold(column.strip()), column.strip())
    return splits[-1]


def cells_of(card: dict[str, Any]) -> dict[str, Any]:
    """One of `Ruleset.cards`, by column."""
    cells = {"copies": card["copies"]}
    for name, value in card["fields"].items():
        is_counter = isinstance(value, dict)
        cells |= {f"{name}.{key}": value[key] for key in value} if is_counter else {name: value}
    return cells


def for_seat(before: Recipe, after: Recipe, seat: int) -> Recipe:
    """`before`, with the cells that differ in `after` changed for one seat."""
    old, new = (table_for(recipe).described for recipe in (before, after))
    rows = [{card["name"]: cells_of(card) for card in side["cards"]} for side in (old, new)]
    if rows[0].keys() != rows[1].keys() or old["card_rules"] != new["card_rules"]:
        raise rulec.InvalidSettings(
            "`--seat` can change the values in cards' columns. It cannot add or remove a card, or "
            "change its abilities."
        )
    cells = [
        ((name, column), tuple(value) if isinstance(value, list) else value)
        for name, row in rows[1].items()
        for column, value in row.items()
        if value != rows[0][name].get(column)
    ]
    if not cells:
        return before
    recipe = evolve(before, cells=tuple(cells), seat=seat)
    table_for(recipe)
    return recipe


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
