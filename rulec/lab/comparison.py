"""Differences between sides that played the same seeds, as `schemas/compare.json` describes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve

from rulec.common.text import counted
from rulec.lab.measures import Key
from rulec.lab.recipes import table_for
from rulec.lab.running import Run
from rulec.lab.statistics import beyond_chance
from rulec.lab.summary import run_facts, summarise
from rulec.lab.tally import PairTally
from rulec.lab.vocabulary import MEASURES, as_json, left_out, subject_of, written, written_range

_TABLES = ("seats", "bots", "decks", "game", "points", "cards", "rules")
_MAIN_TABLES = ("seats", "bots", "decks", "game")
_USAGE = ("offered", "taken", "take_rate")
# With fewer games on a side, a ratio is too uneven for a normal approximation.
_LEAST_GAMES = 15
_MOST_CHANGED_CARDS = 10


def compare(run: Run, labels: Sequence[str], seat: int | None = None) -> dict[str, Any]:
    """One allowance for chance covers all the sides of a sweep. Only `seat` got the changes."""
    sides = [{"label": label, **summarise(run, side)} for side, label in enumerate(labels)]
    first, *later = (table_for(evolve(recipe, seat=None)).described for recipe in run.recipes)
    changed = sorted({name for described in later for name in _changed_cards(first, described)})
    watched = changed if len(changed) <= _MOST_CHANGED_CARDS else []
    keys = [
        _keys(pair, left_out(sides[0]) & left_out(side), side["rivals"])
        for pair, side in zip(run.pairs, sides[1:], strict=True)
    ]
    main: dict[tuple[int, Key], float] = {}
    details: dict[tuple[int, Key], float] = {}
    for side, pair in enumerate(run.pairs):
        for key in keys[side]:
            paired = pair.of(*key)
            if min(paired.before.games, paired.after.games) >= _LEAST_GAMES:
                is_main = key[0] in _MAIN_TABLES or (key[0] == "cards" and key[2] in watched)
                (main if is_main else details)[side, key] = paired.z()
    clear = beyond_chance(main, details)
    tests, players = main | details, run.recipes[0].players
    changes = []
    for side, pair in enumerate(run.pairs):
        rows = {key: _difference(pair, key, players, (side, key) in clear) for key in keys[side]}
        winner = _who_wins(list(rows.values()), seat)
        found: dict[Key, dict[str, Any]] = {}
        for *_, key in sorted(
            (row is not winner, _rank(key, watched), -abs(tests[side, key]), key)
            for key, row in rows.items()
            if row["clear"] and not _is_implied(row, changed, rows.get(("game", "score")))
        ):
            found.setdefault(_topic(key, rows), rows[key])
        changes.append(
            {
                "label": labels[side + 1],
                "pairs": pair.pairs,
                "identical": pair.identical,
                "verdict": _verdict(pair, winner, len(found)),
                "findings": list(map(_finding, found.values())),
                "differences": list(rows.values()),
            }
        )
    return {
        "ruleset": first["name"],
        "title": first["title"],
        **run_facts(run),
        "seat": seat,
        "changed_cards": changed,
        "changes": changes,
        "sides": sides,
    }


def _who_wins(rows: list[dict[str, Any]], seat: int | None) -> dict[str, Any] | None:
    """The win share to lead with: the changed seat's, or else the one that rose most."""
    shares = [
        row
        for row in rows
        if row["table"] in _MAIN_TABLES
        and row["measure"] == "win_share"
        and row["difference_interval"]
    ]
    if seat is not None:
        shares = [row for row in shares if (row["table"], row["name"]) == ("seats", seat)] or shares
    return max(shares, key=lambda row: (row["clear"], row["difference"]), default=None)


def _is_implied(row: dict[str, Any], changed: Sequence[str], score: dict[str, Any] | None) -> bool:
    """A cheaper card is on offer more, a richer one scores more, a dropped rule does nothing."""
    if row["table"] == "cards":
        if row["measure"] == "mean_score" and score and score["clear"]:
            # Where all scores rise, so do those of each card's takers.
            low, high = row["difference_interval"]
            if low <= score["difference"] <= high:
                return True
        return row["name"] in changed and row["measure"] in ("offered", "taken", "mean_score")
    return row["table"] in ("points", "rules") and not (row["before"] and row["after"])


def _topic(key: Key, rows: Mapping[Key, object]) -> Key:
    """Findings of one topic say the same: how often a card is used, or who of two rivals wins."""
    if key[1] in _USAGE:
        return key[2:]
    is_duel = key[1] == "win_share" and sum(other[:2] == key[:2] for other in rows) == 2
    return key[:2] if is_duel and key[0] != "cards" else key


def _rank(key: Key, watched: Sequence[str]) -> tuple[int, bool]:
    """Who wins, then the changed cards, then the game, then the rest."""
    if key[0] == "cards" and key[2] in watched:
        return 1, key[1] != "win_share"
    if key[0] in _MAIN_TABLES:
        return (0 if key[1] == "win_share" else 2), False
    return 3, key[1] != "win_share"


def _changed_cards(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    old, new = (
        {
            card["name"]: (card["copies"], card["fields"], side["card_rules"].get(card["name"]))
            for card in side["cards"]
        }
        for side in (before, after)
    )
    return [name for name, row in new.items() if old.get(name, row) != row]


def _keys(pair: PairTally, meaningless: set[str], has_rivals: bool) -> list[Key]:
    """Without the results of a lone bot or deck, which only repeat the seats'. Where all win
    together, one seat stands for them all."""
    measures = [measure for measure in MEASURES if measure not in meaningless]
    keys = [key for key in pair.sums if key[0] in _TABLES and key[1] in measures]
    for table in ("bots", "decks"):
        if len({key[2] for key in keys if key[0] == table}) == 1:
            keys = [key for key in keys if key[0] != table]
    if not has_rivals:
        repeats = [key for key in keys if key[0] == "seats" and key[1:] != ("win_share", "0")]
        keys = [key for key in keys if key not in repeats and key[1] != "no_winner"]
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
    whole = players if MEASURES[measure].per_player else 1
    scale, difference = 1 / whole, paired.difference(whole if MEASURES[measure].is_share else None)
    return {
        "table": table,
        "name": int(subject[0]) if table == "seats" else subject[0] if subject else None,
        "action": subject[1] if table == "cards" else None,
        "measure": measure,
        "before": paired.before.mean().scaled(scale).value,
        "after": paired.after.mean().scaled(scale).value,
        **as_json("difference", difference.scaled(scale)),
        "clear": is_clear,
    }


def describe(row: dict[str, Any]) -> str:
    """What a difference is a difference of."""
    title = MEASURES[row["measure"]].title
    if row["table"] == "game":
        return title.capitalize()
    return f"{subject_of(row['table'], row['name'], row['action'])}: {title}"


def _change(row: dict[str, Any]) -> str:
    is_share = MEASURES[row["measure"]].is_share
    before, after = (written(row[side], is_share) for side in ("before", "after"))
    reach = written_range(row["difference_interval"], is_share, signed=True) + " points" * is_share
    verb = "went" if not row["clear"] else "rose" if row["difference"] > 0 else "fell"
    return f"{describe(row)} {verb} from {before} to {after} (a change of {reach})."


def _finding(row: dict[str, Any]) -> dict[str, Any]:
    subject = {key: row[key] for key in ("table", "name", "action", "measure")}
    return {**subject, "text": _change(row)}


def _verdict(pair: PairTally, winner: dict[str, Any] | None, findings: int) -> str:
    pairs = f"{counted(pair.pairs, 'pair')} of games"
    if not pair.pairs:
        return "Nothing can be compared: no seed gave a finished game on both sides."
    if pair.identical == pair.pairs:
        return f"No difference: each of {pairs} came out exactly the same."
    if pair.pairs < _LEAST_GAMES or winner is None:
        return f"No difference to see in only {pairs}. Play more with --games."
    if winner["clear"]:
        return f"It changes who wins. {counted(findings, 'finding')}, from {pairs}:"
    lead = f"No difference to see in who wins, in {pairs}. {_change(winner)}"
    return f"{lead} {counted(findings, 'other finding')}:" if findings else lead
