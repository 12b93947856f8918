"""One side's results, as `schemas/simulate.json` describes them."""

from __future__ import annotations

import re
from collections import Counter
from itertools import count
from typing import Any

from rulec.common.text import listed
from rulec.lab.findings import findings
from rulec.lab.recipes import Recipe, table_for
from rulec.lab.running import Run
from rulec.lab.tally import Tally
from rulec.lab.vocabulary import CARD_MEASURES, GAME_MEASURES, MEASURES, as_json

_MOST_BARS = 24
_OFFERS_WORTH_A_NOTE = 30


def summarise(run: Run, side: int = 0) -> dict[str, Any]:
    recipe, tally = run.recipes[side], run.sides[side]
    described, players = table_for(recipe).described, recipe.players
    kinds = {card["name"]: card["kind"] for card in described["cards"]}
    sentences = _sentences(described)
    is_scored = described["gives_points"] and not _scores_are_wins(tally)
    has_rivals = players > 1 and not described["cooperative"]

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
            "kind": kinds[name],
            "action": action,
            "times_offered": tally.of("cards", "offered", name, action).x,
            "times_taken": tally.of("cards", "taken", name, action).x,
            **figures("cards", CARD_MEASURES, name, action),
        }
        for name, action in tally.subjects("cards", "offered")
    ]
    points = [
        {"rule": rule, "text": sentences.get(rule, ""), **figures("points", ("points",), rule)}
        for (rule,) in tally.subjects("points", "points")
    ]
    rules = [
        {"rule": rule, "text": sentences[rule], **figures("rules", ("times",), rule)}
        for rule in (one["name"] for one in described["rules"])
    ]
    offered = {card["name"] for card in cards}
    never_offered = [name for name in kinds if name not in offered]
    return {
        "ruleset": described["name"],
        "title": described["title"],
        "scored": is_scored,
        "rivals": has_rivals,
        **run_facts(run),
        **side_facts(run, side),
        "findings": findings(tally, players, has_rivals, is_scored),
        "notes": _notes(recipe, described, cards, rules) if tally.finished else [],
        "seats": [{"seat": seat, **group("seats", str(seat))} for seat in range(players)],
        "bots": {bot.spec: group("bots", bot.spec) for bot in recipe.bots},
        "decks": {deck: group("decks", deck) for deck in recipe.decks},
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


def _scores_are_wins(tally: Tally) -> bool:
    """A point for each winner, and none for anything else, is no score."""
    winning = tally.of("game", "winning_score")
    is_all_for_winning = winning.x == winning.n == tally.of("game", "score").x
    return is_all_for_winning and list(tally.spread("score")) == [0, 1]


def run_facts(run: Run) -> dict[str, Any]:
    listing = run.folder and run.folder.list
    return {
        "seed": run.seed,
        "games": run.done,
        "games_wanted": run.games,
        "stopped": run.stopped if run.done < run.games else None,
        "by_hand": _text_only(run),
        "failure_list": str(listing) if listing else None,
    }


def _text_only(run: Run) -> list[str]:
    cards = (card for recipe in run.recipes for card in table_for(recipe).described["cards"])
    return list(dict.fromkeys(card["name"] for card in cards if card.get("by_hand")))


def side_facts(run: Run, side: int = 0) -> dict[str, Any]:
    tally = run.sides[side]
    return {
        "finished": tally.finished,
        "failed": tally.mishaps["failed"],
        "unfinished": tally.mishaps["unfinished"],
        "settings": _settings(run.recipes[side]),
        "failures": _failures(run, side),
    }


def _settings(recipe: Recipe) -> dict[str, Any]:
    return {
        "players": recipe.players,
        "bots": [bot.spec for bot in recipe.bots],
        "decks": list(recipe.decks),
        "variants": table_for(recipe).described["applied"],
        "options": dict(recipe.options),
        "tables": dict(recipe.tables),
        "max_moves": recipe.move_limit,
    }


def _sentences(described: dict[str, Any]) -> dict[str, str]:
    """An ability's gaps are filled as on its first card, or left open if no card prints it."""
    found = {
        one["name"]: one["text"]
        for part in ("actions", "phases", "rules")
        for one in described[part]
    }
    printed: dict[str, dict[str, str]] = {}
    for card, uses in described["card_rules"].items():
        for use in uses:
            printed.setdefault(use["name"], {}).setdefault(use["text"], card)
    for name in (rule["name"] for rule in described["rules"] if rule["origin"] == "ability"):
        if name in printed:
            (text, card), *others = printed[name].items()
            found[name] = f"As on {card}: {text}" if others else text
        else:
            found[name] = re.sub(r"\{\w+\}", "…", found[name])
    return found


def _failures(run: Run, side: int) -> list[dict[str, Any]]:
    return [
        {
            "outcome": cause.first.kind,
            "games": cause.games,
            "message": cause.first.message,
            "seed": cause.first.seed,
            "save": run.folder and run.folder.first_save(side, place),
        }
        for place, cause in run.sides[side].causes.items()
    ]


def _notes(
    recipe: Recipe,
    described: dict[str, Any],
    cards: list[dict[str, Any]],
    rules: list[dict[str, Any]],
) -> list[str]:
    notes = []
    if described["bot"] and {bot.spec for bot in recipe.bots} == {"random"}:
        notes.append(
            f"These bots moved at random. For results more like people's, use "
            f"--bots {described['bot']}."
        )
    taken = {card["name"] for card in cards if card["times_taken"]}
    offered = [card["name"] for card in cards if card["times_offered"] >= _OFFERS_WORTH_A_NOTE]
    if shunned := [name for name in dict.fromkeys(offered) if name not in taken]:
        notes.append(f"Often on offer, but never taken: {listed(shunned, most=6)}.")
    # A rule for building decks has no part in a game.
    acting = {
        rule["name"]
        for rule in described["rules"]
        if any(clause["type"] != "deck" for clause in rule["clauses"])
    }
    idle = [row["rule"] for row in rules if not row["times"] and row["rule"] in acting]
    if idle:
        notes.append(f"Rules that never applied: {listed(idle, most=6)}.")
    return notes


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
