"""The value at which a card is nearest to fair, as `schemas/tune.json` describes it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

import rulec
from rulec.common.text import counted, listed
from rulec.lab.effects import NOTHING_SHOWS, Effect, results_differed, spoilt
from rulec.lab.experiments import Experiments
from rulec.lab.recipes import Recipe, table_for
from rulec.lab.running import Run
from rulec.lab.statistics import RISK
from rulec.lab.study import Study
from rulec.lab.summary import run_facts, side_facts
from rulec.lab.sweeps import cells_of, find_cell, with_each

_USUAL_GAMES = 500
# The share of the games that has been played when each round ends.
_ROUNDS = (0.4, 1.0)
_RISK = RISK / len(_ROUNDS)
_TRIALS_A_GAME = 3
# An effect less its peers' can be twice as large as an effect.
_WIDEST = 2


def sides_of(text: str, recipe: Recipe) -> tuple[tuple[str, str], dict[str, Recipe]]:
    """The card and column of `CARD.COLUMN=VALUES`, and a recipe for each value."""
    subject, _, values = (part.strip() for part in text.rpartition("="))
    if "." not in subject or not values:
        raise rulec.InvalidSettings(
            f'Name a card, a column and the values to try, as in "Owl.cost=1..9", not `{text}`.'
        )
    cell = find_cell(recipe, subject)
    return cell, with_each(recipe, cell, values)


def tune(
    study: Study, recipe: Recipe, cell: tuple[str, str], sides: Mapping[str, Recipe]
) -> tuple[Run, dict[str, Any]]:
    described, (card, column) = table_for(recipe).described, cell
    cards = {one["name"]: one for one in described["cards"]}
    recipes = list(sides.values())
    # A card may come up at only one end of the range.
    surveyed = study.surveyed(list(dict.fromkeys([recipes[0], recipes[-1]])))
    ways = surveyed.ways
    way, kind = ways.get(card), cards[card]["kind"]
    alike = {
        name: one
        for name, one in ways.items()
        if way and (cards[name]["kind"], one.how) == (kind, way.how) and (one.times or name == card)
    }
    run = study.main_run(recipes, surveyed, _USUAL_GAMES)
    doubtful = list(range(len(recipes)))
    for share in _ROUNDS:
        work = Experiments(alike, _TRIALS_A_GAME, card, sides=frozenset(doubtful))
        study.go_on(run, share, work, f"Trying {counted(len(doubtful), 'value')}")
        effects = [Effect.between(tally.pair()) for tally in run.sides]
        doubtful = _in_doubt(effects, doubtful)
    rows = [
        {"value": _typed(value), **effect.as_json(_RISK, _WIDEST), **side_facts(run, side)}
        for side, (value, effect) in enumerate(zip(sides, effects, strict=True))
    ]
    now = cells_of(cards[card])[column]
    tried = [row for row in rows if row["trials"]]
    best = min(tried, key=lambda row: (abs(row["effect"]), _gap(row["value"], now)), default=None)
    verdict = _verdict(cell, best, tried) if run.done else "Nothing was played."
    if best and not results_differed(run.sides):
        verdict = NOTHING_SHOWS
    if best and (untried := [str(row["value"]) for row in rows if not row["trials"]]):
        verdict += f" At {listed(untried)} the card never came up."
    settings = rows[0]["settings"]
    return run, {
        "ruleset": described["name"],
        "title": described["title"],
        **run_facts(run),
        "settings": settings,
        "spoilt": spoilt(run.sides),
        "card": card,
        "column": column,
        "now": now,
        "got": way.how if way and best else None,
        "peers": [name for name in alike if name != card],
        "best": best and best["value"],
        "verdict": verdict,
        "values": [{key: row[key] for key in row if key != "settings"} for row in rows],
    }


def _in_doubt(effects: Sequence[Effect], sides: Sequence[int]) -> list[int]:
    """The sides that may yet prove nearest to 0."""
    ends = {side: effects[side].interval(_RISK, _WIDEST) for side in sides}
    bar = min(max(-low, high) for low, high in ends.values())
    return [side for side, (low, high) in ends.items() if max(low, -high) <= bar]


def _typed(value: str) -> int | str:
    return int(value) if re.fullmatch("[-+]?[0-9]+", value) else value


def _gap(value: object, now: object) -> int:
    return abs(value - now) if isinstance(value, int) and isinstance(now, int) else value != now


def _verdict(
    cell: tuple[str, str], best: dict[str, Any] | None, tried: Sequence[dict[str, Any]]
) -> str:
    if best is None:
        return (
            "No value could be tried: no player was dealt the card, or could choose it. Try more "
            "--games. To see what a value does to the whole game, use rulec compare --sweep."
        )
    fair = [row for row in tried if row["effect_interval"][0] <= 0 <= row["effect_interval"][1]]
    text = f"{cell[0]} is nearest to fair with {cell[1]} at {best['value']}."
    if len(fair) == len(tried):
        return f"{text} But no value is clearly unfair. Try a wider range, or more --games."
    if others := [str(row["value"]) for row in fair if row is not best]:
        return f"{text} It may also be fair at {listed(others, 'or')}."
    if fair:
        return text
    side = "strong" if best["effect"] > 0 else "weak"
    is_one_sided = len({row["effect"] > 0 for row in tried}) == 1
    advice = "Try other values, or another column." if is_one_sided else "No value is quite fair."
    return f"{text} There it is still too {side}. {advice}"
