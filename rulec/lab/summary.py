"""One side's results, as `schemas/simulate.json` describes them."""

from __future__ import annotations

import re
from collections import Counter
from itertools import count
from typing import Any

from rulec.lab.findings import findings
from rulec.lab.recipes import Recipe, table_for
from rulec.lab.running import Run
from rulec.lab.tally import Tally
from rulec.lab.vocabulary import CARD_MEASURES, GAME_MEASURES, MEASURES, as_json
from rulec_dsl import model as m
from rulec_dsl.words import listed

_MOST_BARS = 24
_OFFERS_WORTH_A_NOTE = 30


def summarise(run: Run, side: int = 0) -> dict[str, Any]:
    recipe, tally = run.recipes[side], run.sides[side]
    model, players = table_for(recipe).model, recipe.players

    def figures(table: str, measures: tuple[str, ...], *subject: str) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for name in measures:
            measure, sums = MEASURES[name], tally.of(table, name, *subject)
            sums = sums.per(players) if measure.per_player else sums
            found |= as_json(name, sums.share() if measure.is_share else sums.mean())
        return found

    def group(table: str, name: str) -> dict[str, Any]:
        fair = tally.of(table, "fair_share", name)
        return {
            "games": fair.games,
            **figures(table, ("win_share", "mean_score"), name),
            "fair_share": fair.mean().value,
        }

    cards = [
        {
            "name": name,
            "kind": model.faces[name].kind,
            "action": action,
            "times_offered": tally.of("cards", "offered", name, action).x,
            "times_taken": tally.of("cards", "taken", name, action).x,
            **figures("cards", CARD_MEASURES, name, action),
        }
        for name, action in tally.subjects("cards", "offered")
    ]
    points = [
        {"rule": rule, "text": _sentence(model, rule), **figures("points", ("points",), rule)}
        for (rule,) in tally.subjects("points", "points")
    ]
    rules = [
        {"rule": rule, "text": _sentence(model, rule), **figures("rules", ("times",), rule)}
        for rule in model.rules
    ]
    offered = {card["name"] for card in cards}
    never_offered = [name for name in model.faces if name not in offered]
    return {
        "ruleset": model.name,
        "title": model.title,
        **run_facts(run),
        "finished": tally.finished,
        "failed": tally.mishaps["failed"],
        "unfinished": tally.mishaps["unfinished"],
        "settings": _settings(recipe),
        "failures": _failures(run, side),
        "findings": findings(tally, players),
        "notes": _notes(recipe, model, cards, rules) if tally.finished else [],
        "seats": [{"seat": seat, **group("seats", str(seat))} for seat in range(players)],
        "bots": {bot.spec: group("bots", bot.spec) for bot in recipe.bots},
        "decks": {deck.name: group("decks", deck.name) for deck in recipe.decks},
        "game": figures("game", GAME_MEASURES),
        "histograms": {kind: _histogram(tally, kind) for kind in ("score", "margin", "moves")},
        "points": sorted(points, key=lambda row: -row["points"]),
        "cards": cards,
        "never_offered": never_offered,
        "rules": rules,
        "records": {
            kind: {"value": -value if kind in ("shortest", "lowest_score") else value, "seed": seed}
            for kind, (value, seed) in tally.records.items()
        },
    }


def run_facts(run: Run) -> dict[str, Any]:
    listing = run.folder.list
    return {
        "seed": run.seed,
        "games": run.done,
        "games_wanted": run.games,
        "stopped": run.stopped if run.done < run.games else None,
        "failure_list": listing and str(listing),
    }


def _settings(recipe: Recipe) -> dict[str, Any]:
    return {
        "players": recipe.players,
        "bots": [bot.spec for bot in recipe.bots],
        "decks": [deck.name for deck in recipe.decks],
        "variants": list(recipe.rules.variants),
        "options": dict(recipe.options),
        "tables": {stem: path for stem, (path, _) in recipe.rules.tables},
        "max_moves": recipe.move_limit,
    }


def _sentence(model: m.Model, name: str) -> str:
    declared = model.rules.get(name) or model.phases.get(name) or model.actions.get(name)
    # An ability's gaps are filled by each card.
    return re.sub(r"\{(\w+)\}", r"[\1]", declared.sentence) if declared else ""


def _failures(run: Run, side: int) -> list[dict[str, Any]]:
    return [
        {
            "outcome": cause.first.kind,
            "games": cause.games,
            "message": cause.first.message,
            "seed": cause.first.seed,
            "save": run.folder.first_save(side, place),
        }
        for place, cause in run.sides[side].causes.items()
    ]


def _notes(
    recipe: Recipe, model: m.Model, cards: list[dict[str, Any]], rules: list[dict[str, Any]]
) -> list[str]:
    notes = []
    if model.bot and {bot.spec for bot in recipe.bots} == {"random"}:
        notes.append(
            f"These bots moved at random. For results more like people's, use --bots {model.bot}."
        )
    taken = {card["name"] for card in cards if card["times_taken"]}
    offered = [card["name"] for card in cards if card["times_offered"] >= _OFFERS_WORTH_A_NOTE]
    if shunned := [name for name in dict.fromkeys(offered) if name not in taken]:
        notes.append(f"Often on offer, but never taken: {listed(shunned, most=6)}.")
    idle = [row["rule"] for row in rules if not row["times"] and _acts(model.rules[row["rule"]])]
    if idle:
        notes.append(f"Rules that never applied: {listed(idle, most=6)}.")
    return notes


def _acts(rule: m.Rule) -> bool:
    """A rule for building decks has no part in a game."""
    return not all(isinstance(clause, m.DeckRequirement) for clause in rule.clauses)


def _histogram(tally: Tally, kind: str) -> list[dict[str, int]]:
    counts = tally.spread(kind)
    if not counts:
        return []
    low, high = min(counts), max(counts)
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if high // width - low // width < _MOST_BARS)
    bars: Counter[int] = Counter()
    for value, n in counts.items():
        bars[value // width] += n
    return [
        {"from": bar * width, "to": bar * width + width - 1, "count": bars[bar]}
        for bar in range(low // width, high // width + 1)
    ]
