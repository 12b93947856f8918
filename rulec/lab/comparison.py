"""Differences between sides that played the same seeds, as `schemas/compare.json` describes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulec.lab.measures import Key
from rulec.lab.recipes import table_for
from rulec.lab.running import Run
from rulec.lab.statistics import beyond_chance
from rulec.lab.summary import run_facts, summarise
from rulec.lab.tally import PairTally
from rulec.lab.vocabulary import MEASURES, as_json, subject_of, written
from rulec_dsl import model as m
from rulec_dsl.words import counted

_TABLES = ("seats", "bots", "decks", "game", "points", "cards", "rules")
_MAIN_TABLES = ("seats", "bots", "decks", "game")
_USAGE = ("offered", "taken", "take_rate")
# With fewer games on a side, a ratio is too uneven for a normal approximation.
_LEAST_GAMES = 15
_MOST_CHANGED_CARDS = 10


def compare(run: Run, labels: Sequence[str]) -> dict[str, Any]:
    """One allowance for chance covers all the sides of a sweep."""
    models = [table_for(recipe).model for recipe in run.recipes]
    changed = sorted({name for model in models[1:] for name in _changed_cards(models[0], model)})
    watched = changed if len(changed) <= _MOST_CHANGED_CARDS else []
    main: dict[tuple[int, Key], float] = {}
    details: dict[tuple[int, Key], float] = {}
    for side, pair in enumerate(run.pairs):
        for key in _keys(pair):
            paired = pair.of(*key)
            if min(paired.before.games, paired.after.games) >= _LEAST_GAMES:
                is_main = key[0] in _MAIN_TABLES or (key[0] == "cards" and key[2] in watched)
                (main if is_main else details)[side, key] = paired.z()
    clear = beyond_chance(main, details)
    tests, players = main | details, run.recipes[0].players
    changes = []
    for side, pair in enumerate(run.pairs):
        rows = {key: _difference(pair, key, players, (side, key) in clear) for key in _keys(pair)}
        found: dict[Key, Key] = {}
        for *_, key in sorted(
            (_rank(key, watched), -abs(tests[side, key]), key)
            for key in rows
            if (side, key) in clear
        ):
            # The three measures of how often a card is used mostly say the same.
            found.setdefault(key[2:] if key[1] in _USAGE else key, key)
        changes.append(
            {
                "label": labels[side + 1],
                "pairs": pair.pairs,
                "identical": pair.identical,
                "verdict": _verdict(pair, list(rows.values())),
                "findings": [_finding(rows[key]) for key in found.values()],
                "differences": list(rows.values()),
            }
        )
    return {
        "ruleset": models[0].name,
        "title": models[0].title,
        **run_facts(run),
        "changed_cards": changed,
        "changes": changes,
        "sides": [{"label": label, **summarise(run, side)} for side, label in enumerate(labels)],
    }


def _rank(key: Key, watched: Sequence[str]) -> tuple[int, bool]:
    """Who wins, then the changed cards, then the game, then the rest."""
    if key[0] == "cards" and key[2] in watched:
        return 1, key[1] != "win_share"
    if key[0] in _MAIN_TABLES:
        return (0 if key[1] == "win_share" else 2), False
    return 3, key[1] != "win_share"


def _changed_cards(before: m.Model, after: m.Model) -> list[str]:
    def row(face: m.Face) -> object:
        return face.copies, face.fields, [(use.rule, use.arguments) for use in face.rules]

    old = before.faces
    return [
        name for name, face in after.faces.items() if name in old and row(old[name]) != row(face)
    ]


def _keys(pair: PairTally) -> list[Key]:
    """Without the results of a lone seat, bot or deck, which only repeat the game's."""
    measures = list(MEASURES)
    keys = [key for key in pair.sums if key[0] in _TABLES and key[1] in MEASURES]
    for table in ("seats", "bots", "decks"):
        if len({key[2] for key in keys if key[0] == table}) == 1:
            keys = [key for key in keys if key[0] != table]
    return sorted(
        keys,
        key=lambda key: (
            _TABLES.index(key[0]),
            int(key[2]) if key[0] == "seats" else key[2:],
            measures.index(key[1]),
        ),
    )


def _difference(pair: PairTally, key: Key, players: int, is_clear: bool) -> dict[str, Any]:
    table, measure, *subject = key
    paired = pair.of(*key)
    scale = 1 / players if MEASURES[measure].per_player else 1
    return {
        "table": table,
        "name": int(subject[0]) if table == "seats" else subject[0] if subject else None,
        "action": subject[1] if table == "cards" else None,
        "measure": measure,
        "before": paired.before.mean().scaled(scale).value,
        "after": paired.after.mean().scaled(scale).value,
        **as_json("difference", paired.difference().scaled(scale)),
        "clear": is_clear,
    }


def describe(row: dict[str, Any]) -> str:
    """What a difference is a difference of."""
    title = MEASURES[row["measure"]].title
    if row["table"] == "game":
        return title.capitalize()
    return f"{subject_of(row['table'], row['name'], row['action'])}: {title}"


def _finding(row: dict[str, Any]) -> dict[str, Any]:
    is_share = MEASURES[row["measure"]].is_share
    before, after = (written(row[side], is_share) for side in ("before", "after"))
    low, high = (written(end, is_share, signed=True) for end in row["difference_interval"])
    verb = "rose" if row["difference"] > 0 else "fell"
    change = "" if low == high else f" (a change of {low} to {high})"
    text = f"{describe(row)} {verb} from {before} to {after}{change}."
    return {**{key: row[key] for key in ("table", "name", "action", "measure")}, "text": text}


def _verdict(pair: PairTally, rows: list[dict[str, Any]]) -> str:
    pairs = f"{counted(pair.pairs, 'pair')} of games"
    if not pair.pairs:
        return "Nothing can be compared: no seed gave a finished game on both sides."
    if pair.identical == pair.pairs:
        return f"No difference: each of {pairs} came out exactly the same."
    if clear := sum(row["clear"] for row in rows):
        return f"{clear:,} of {len(rows):,} measures clearly changed, in {pairs}."
    if pair.pairs < _LEAST_GAMES:
        return f"No difference to see in only {pairs}. Play more with --games."
    ends = [
        abs(end)
        for row in rows
        if (row["table"], row["measure"]) == ("seats", "win_share")
        for end in row["difference_interval"]
    ]
    limit = (
        f" A change of up to {max(ends):.1%} in a seat's win share could be hidden." if ends else ""
    )
    return (
        f"No difference to see: in {pairs}, none of {len(rows):,} measures changed by more than "
        f"chance explains.{limit if any(ends) else ''}"
    )
