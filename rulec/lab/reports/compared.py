"""Lays out the results of `rulec compare`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulec.common.text import player_name
from rulec.lab.comparison import describe
from rulec.lab.reports.document import (
    Document,
    Figure,
    Label,
    ReportColumn,
    ReportRow,
    ReportTable,
    Verdict,
)
from rulec.lab.reports.simulated import (
    BOTS_ARE_NOT_PEOPLE,
    Data,
    facts,
    failure_warnings,
    list_warning,
    stop_warning,
    text_warning,
    without_scores,
)
from rulec.lab.vocabulary import MEASURES

_MOST_CARDS_APART = 10
_SECTIONS = {
    "Seats, bots and decks": ("seats", "bots", "decks"),
    "Changed cards": (),
    "The game": ("game",),
    "Points by rule": ("points",),
    "Cards": ("cards",),
    "Rules": ("rules",),
}
_IN_THE_TERMINAL = ("Changed cards", "Seats, bots and decks", "The game")


def lay_out(data: Data, command: str) -> Document:
    sides, changes = data["sides"], data["changes"]
    warnings = [text for side in sides for text in failure_warnings(side, f"{side['label']}: ")]
    verdicts = [
        Verdict(
            f"{change['label']}, against {sides[0]['label']}",
            change["verdict"],
            [finding["text"] for finding in change["findings"]],
        )
        for change in changes
    ]
    only = [] if data["seat"] is None else [f"changed for {player_name(data['seat'])} only"]
    differing = [change for change in changes if change["identical"] < change["pairs"]]
    sheets = [sheet for change in differing for sheet in _sheets(data, change)]
    return Document(
        data["title"],
        [f"{facts(sides[0])[0]} a side", *facts(sides[0])[1:], *only],
        [*stop_warning(data), *warnings, *list_warning(data), *text_warning(data)],
        verdicts,
        [],
        without_scores([*_sweep(data), *sheets], any(side["scored"] for side in sides)),
        [
            "Every side played the same seeds, with the same bots and decks in the same seats. "
            "The small figures and the lines through the dots are 95% confidence intervals. "
            "A difference of shares is in percentage points.",
            "One interval in twenty misses 0 by luck alone. A change is called clear only after "
            "allowing for the number of measures compared.",
            BOTS_ARE_NOT_PEOPLE,
        ],
        command,
    )


def _watched(data: Data) -> list[str]:
    cards: list[str] = data["changed_cards"]
    return cards if len(cards) <= _MOST_CARDS_APART else []


def _sweep(data: Data) -> Iterator[ReportTable]:
    """The sides in one table, where there are several to set beside each other."""
    sides = [side for side in data["sides"] if side["finished"]]
    if len(data["sides"]) < 3 or not sides:
        return
    numbers = [re.search(r"=([-+]?[0-9]+)( \(as it is\))?$", side["label"]) for side in sides]
    if all(numbers):
        order = [int(number[1]) for number in numbers if number]
        sides = [sides[place] for place in sorted(range(len(sides)), key=order.__getitem__)]
    yield _sweep_of_wins(data, sides)
    uses = {(card["name"], card["action"]) for side in sides for card in side["cards"]}
    for name, action in sorted(use for use in uses if use[0] in _watched(data)):
        rows = [
            ReportRow(
                [
                    Label(side["label"]),
                    Figure.of(card, "offered"),
                    Figure.of(card, "take_rate"),
                    Figure.of(card, "mean_score"),
                    Figure.of(card, "win_share", side["seats"][0]["fair_share"]),
                ]
            )
            for side in sides
            for card in side["cards"]
            if (card["name"], card["action"]) == (name, action)
        ]
        titles = [
            ReportColumn("On offer", minor=True),
            ReportColumn("Taken if offered"),
            ReportColumn("Their score"),
            ReportColumn("Their win share", chart=True),
        ]
        about = "The takers' win share is a correlation, not a cause."
        yield ReportTable(
            f"The sweep: {name} ({action})", about, [ReportColumn("Side"), *titles], rows
        )


def _sweep_of_wins(data: Data, sides: list[Data]) -> ReportTable:
    rivals = next((table for table in ("bots", "decks") if len(sides[0][table]) > 1), "")
    rivals, seat = rivals * (data["seat"] is None), data["seat"] or 0
    first = next(iter(sides[0][rivals])) if rivals else player_name(seat)
    rows = []
    for side in sides:
        group = side[rivals][first] if rivals else side["seats"][seat]
        figures = [Figure.of(side["game"], measure) for measure in ("score", "moves")]
        share = Figure.of(group, "win_share", group["fair_share"])
        rows.append(ReportRow([Label(side["label"]), *figures, share]))
    titles = [
        ReportColumn("Mean score"),
        ReportColumn("Moves a game"),
        ReportColumn(f"Win share: {first}", chart=True),
    ]
    return ReportTable("The sweep", "", [ReportColumn("Side"), *titles], rows)


def _sheets(data: Data, change: Data) -> Iterator[ReportTable]:
    differences, watched = change["differences"], _watched(data)
    own = [row for row in differences if row["table"] == "cards" and row["name"] in watched]
    sections = {
        title: [row for row in differences if row["table"] in tables and row not in own]
        for title, tables in _SECTIONS.items()
    } | {"Changed cards": own}
    is_sweep = len(data["changes"]) > 1
    columns = [
        ReportColumn("Measure"),
        ReportColumn("Before"),
        ReportColumn("After"),
        ReportColumn("Difference", chart=True),
    ]
    for title, found in sections.items():
        is_main = title in _IN_THE_TERMINAL
        if not is_main:
            found.sort(key=lambda row: not row["clear"])
        rows = [_row(row) for row in found if row["before"] or row["after"]]
        if is_sweep:
            yield ReportTable(f"{change['label']}: {title}", "", columns, rows, [], "folded")
        else:
            yield ReportTable(title, "", columns, rows, rows if is_main else [])


def _row(row: Data) -> ReportRow:
    is_share = MEASURES[row["measure"]].is_share
    return ReportRow(
        [
            Label(describe(dict(row))),
            Figure(row["before"], is_share=is_share),
            Figure(row["after"], is_share=is_share),
            Figure(row["difference"], row["difference_interval"], is_share, signed=True, mark=0),
        ],
        ("up" if row["difference"] > 0 else "down") if row["clear"] else "",
    )
