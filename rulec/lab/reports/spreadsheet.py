"""Results as one CSV table, with a row for each figure."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rulec.common.spreadsheets import as_text
from rulec.common.text import player_name
from rulec.lab.vocabulary import MEASURES, left_out

EFFECT_HEADING = "trials,effect,low,high"
_COUNTS = ("games", "finished", "failed", "unfinished", "times_offered", "times_taken")


def _written(heading: str, rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Excel needs the byte order mark. Quotes keep a name whole where `;` parts the cells.
    text.write(f"\ufeff{heading}\r\n")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def simulated(data: Mapping[str, Any]) -> str:
    return _written("table,name,action,measure,value,low,high", _figures(data))


def _figures(data: Mapping[str, Any]) -> Iterator[list[object]]:
    subjects = [
        ("run", "", data),
        *(("seats", player_name(row["seat"]), row) for row in data["seats"]),
        *((table, name, row) for table in ("bots", "decks") for name, row in data[table].items()),
        ("game", "", data["game"]),
        *(("points", row["rule"], row) for row in data["points"]),
        *(("cards", row["name"], row) for row in data["cards"]),
        *(("rules", row["rule"], row) for row in data["rules"]),
    ]
    shown = {*MEASURES, "fair_share"} - left_out(data)
    for table, name, row in subjects:
        for measure, value in row.items():
            if measure in _COUNTS or (table != "run" and measure in shown):
                interval = row.get(f"{measure}_interval") or (None, None)
                yield [table, name, row.get("action"), measure, value, *interval]


def compared(data: Mapping[str, Any]) -> str:
    rows = (
        [
            change["label"],
            row["table"],
            player_name(row["name"]) if row["table"] == "seats" else row["name"],
            *(row[key] for key in ("action", "measure", "before", "after", "difference")),
            *(row["difference_interval"] or (None, None)),
            "yes" if row["clear"] else "no",
        ]
        for change in data["changes"]
        for row in change["differences"]
    )
    return _written("change,table,name,action,measure,before,after,difference,low,high,clear", rows)


def rated(data: Mapping[str, Any]) -> str:
    rows = (
        [card["name"], card["kind"], card["got"], *_effect(card), card["typical"], card["verdict"]]
        for card in data["cards"]
    )
    return _written(f"name,kind,got,{EFFECT_HEADING},typical,verdict", rows)


def tuned(data: Mapping[str, Any]) -> str:
    rows = (
        [
            data["card"],
            data["column"],
            row["value"],
            *_effect(row),
            "yes" if row["value"] == data["best"] else "no",
        ]
        for row in data["values"]
    )
    return _written(f"name,column,value,{EFFECT_HEADING},best", rows)


def _effect(row: Mapping[str, Any]) -> list[object]:
    figures = [row["effect"], *row["effect_interval"]] if row["trials"] else [None] * 3
    return [row["trials"], *figures]
