"""Lays out the results of `rulec rate` and `rulec tune`."""

from __future__ import annotations

from collections.abc import Iterator

from rulec.common.text import counted, listed, spaced
from rulec.lab.effects import NOTHING_SHOWS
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
)

_BRIEF_ROWS = 8
_OUTCOMES = {"changes": "would change", "holds": "agrees on", "unsure": "is unsure of"}
_METHOD = [
    "A trial plays one game on from one point twice, with the same luck. A card that is chosen or "
    "played is taken in one, and the bot's best other move is made in the other. A card that is "
    "dealt is exchanged for a random card from the same shuffle. The effect is the difference in "
    "that player's win share, in percentage points.",
    "More games go to what is still in doubt. The small figures and the lines through the dots are "
    "95% confidence intervals, which allow for that.",
    BOTS_ARE_NOT_PEOPLE,
]


def rated(data: Data, command: str) -> Document:
    findings = data["findings"]
    cards = [card for card in data["cards"] if card["got"]]
    lead = "No card differs from its kind by more than chance explains."
    if not cards:
        lead = "No card could be rated: no player was dealt one, or could choose one."
    elif not data["results_differed"]:
        lead = NOTHING_SHOWS
    elif findings:
        lead = f"{counted(len(findings), 'card')} of {len(cards):,}, the strong ones first."
    rows = [
        ReportRow(
            [
                Label(card["name"], card["kind"]),
                card["got"],
                card["trials"],
                Figure(card["typical"], is_share=True, signed=True),
                _effect(card),
            ],
            card["verdict"] or "",
        )
        for card in cards
    ]
    columns = [
        ReportColumn("Card"),
        ReportColumn("Got"),
        ReportColumn("Trials", minor=True),
        ReportColumn("Typical of its kind", minor=True),
        ReportColumn("Effect on win share", chart=True),
    ]
    about = (
        "A chosen card is set against the best other move, so most are below 0. "
        "Judge each beside the cards of its kind."
    ) * any(card["got"] != "dealt" for card in cards)
    brief = rows[:_BRIEF_ROWS] + rows[_BRIEF_ROWS:][-_BRIEF_ROWS:]
    return Document(
        data["title"],
        facts(data),
        [
            *stop_warning(data),
            *failure_warnings(data),
            *list_warning(data),
            *text_warning(data),
            *_spoilt(data),
        ],
        [Verdict("What stands out", lead, [one["text"] for one in findings])]
        * bool(data["finished"]),
        list(_notes(data)),
        [ReportTable("Cards", about, columns, rows, brief)],
        _METHOD,
        command,
    )


def _notes(data: Data) -> Iterator[str]:
    findings = data["findings"]
    checked = [one for one in findings if one["other_bots"]]
    for number, bot in enumerate(data["other_bots"]):
        names: dict[str, list[str]] = {}
        for one in checked:
            names.setdefault(one["other_bots"][number]["outcome"], []).append(one["name"])
        said = [f"{words} {listed(names[key])}" for key, words in _OUTCOMES.items() if key in names]
        yield f"Checked with {bot['bot']} ({bot['strength']}): it {'; it '.join(said)}."
    if findings and not any(bot["strength"] == "stronger" for bot in data["other_bots"]):
        yield "No stronger bot checked the findings. --check-with expert would, but is far slower."
    for pile in data["drawn_out"]:
        yield (
            f"Players draw their whole {spaced(pile)}, so its cards' effects are only those of "
            "getting them sooner. To learn more of one, use rulec compare --seat."
        )
    if unrated := [card["name"] for card in data["cards"] if not card["got"]]:
        yield f"Too seldom drawn or chosen to be rated: {listed(unrated, most=6)}."


def tuned(data: Data, command: str) -> Document:
    values = data["values"]
    rows = [
        ReportRow(
            [
                Label(str(row["value"]) + " (as it is)" * (row["value"] == data["now"])),
                row["trials"],
                _effect(row),
            ],
            "best" * (row["value"] == data["best"]),
        )
        for row in values
    ]
    columns = [
        ReportColumn(data["column"].capitalize()),
        ReportColumn("Trials"),
        ReportColumn("Effect on win share", chart=True),
    ]
    about = "The card's effect. At 0 it is fair."
    if peers := counted(len(data["peers"]), "other card") * bool(data["peers"]):
        about = f"The card's effect, less the mean of the {peers} of its kind. At 0 it is fair."
    warnings = [
        text
        for row in values
        for text in failure_warnings(
            {**row, "games": row["finished"] + row["failed"] + row["unfinished"]},
            f"{data['column']}={row['value']}: ",
        )
    ]
    return Document(
        data["title"],
        [f"up to {facts(data)[0]} a value", *facts(data)[1:]],
        [*stop_warning(data), *warnings, *list_warning(data), *text_warning(data), *_spoilt(data)],
        [Verdict("The fair value", data["verdict"], [])],
        [],
        [ReportTable(data["card"], about, columns, rows)] * bool(data["got"]),
        _METHOD,
        command,
    )


def _effect(row: Data) -> Figure:
    value, interval = (row["effect"], row["effect_interval"]) if row["trials"] else (None, None)
    return Figure(value, interval, is_share=True, signed=True, mark=0)


def _spoilt(data: Data) -> Iterator[str]:
    for one in data["spoilt"]:
        yield (
            f"{counted(one['times'], 'experiment')} gave no result, first from the game of seed "
            f"{one['seed']}: {one['message']}"
        )
