"""Lays out the results of `rulec simulate`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from rulec.common.text import counted, listed
from rulec.lab.reports.document import (
    Document,
    Figure,
    Histogram,
    Label,
    ReportColumn,
    ReportRow,
    ReportTable,
    Verdict,
)
from rulec.lab.seating import seed_of
from rulec.lab.vocabulary import GAME_MEASURES, MEASURES, left_out, subject_of

Data: TypeAlias = Mapping[str, Any]
Parts: TypeAlias = Sequence[ReportTable | Sequence[Histogram]]

CORRELATION = (
    "A card's win share is a correlation: players who are already ahead may be the ones who can "
    "take it. To learn what a card causes, run rulec rate."
)
BOTS_ARE_NOT_PEOPLE = "These are bots' games. People may value cards differently."
_BRIEF_ROWS = 6
_MOST_NAMED = 10
_RECORDS = {
    "highest_score": "Highest score",
    "lowest_score": "Lowest score",
    "widest_margin": "Widest margin",
    "longest": "Most moves",
    "shortest": "Fewest moves",
}
_RECORD_MEASURES = {"highest_score": "score", "lowest_score": "score", "widest_margin": "margin"}


def lay_out(data: Data, command: str) -> Document:
    findings = data["findings"]
    flags = {(one["table"], one["name"], one["action"]): one["verdict"] for one in findings}
    lead = "No seat, bot, deck or card differs by more than chance explains."
    if findings:
        lead = "The largest first." + f" {CORRELATION}" * any(key[0] == "cards" for key in flags)
    shapes = data["histograms"]
    histograms = [
        Histogram("Final scores", "score", shapes["score"] * data["scored"]),
        Histogram("Winner's margin", "game", shapes["margin"] * ("margin" not in left_out(data))),
        Histogram("Moves a game", "game", shapes["moves"]),
    ]
    parts: Parts = [
        *_groups(data, flags),
        _game(data),
        [histogram for histogram in histograms if len(histogram.bars) > 1],
        _cards(data, flags),
        _points(data),
        _rules(data),
        _records(data),
    ]
    return Document(
        data["title"],
        facts(data),
        [*stop_warning(data), *failure_warnings(data), *list_warning(data), *text_warning(data)],
        [Verdict("What stands out", lead, [one["text"] for one in findings])]
        if data["finished"]
        else [],
        data["notes"],
        without_scores(parts, data["scored"]) if data["finished"] else [],
        [
            "The small figures and the lines through the dots are 95% confidence intervals. "
            "A dashed line is a fair share. Rivals split a shared win. "
            "Bots and decks take turns in the seats.",
            "Findings allow for the number of things compared, so at most about one report in "
            "twenty points at something that is only luck. Each player is held to what their bot "
            "and deck usually achieve. A finding counts only a game's keenest takers of a card, so "
            "its figures can differ from the table's.",
            BOTS_ARE_NOT_PEOPLE,
        ],
        command,
    )


def without_scores(parts: Parts, is_scored: bool) -> Parts:
    titles = () if is_scored else ("Mean score", "Their score")
    return [part.without(titles) if isinstance(part, ReportTable) else part for part in parts]


def facts(data: Data) -> list[str]:
    settings = data["settings"]
    found = [counted(data["games"], "game"), counted(settings["players"], "player")]
    found += [
        f"{kind}: {', '.join(settings[kind])}" for kind in ("bots", "variants") if settings[kind]
    ]
    found += [
        f"{name}={value}"
        for kind in ("options", "tables")
        for name, value in settings[kind].items()
    ]
    return [*found, f"seed {data['seed']}"]


def stop_warning(data: Data) -> list[str]:
    if not data["stopped"]:
        return []
    if data["games"] == data["games_wanted"]:
        return [f"The findings were not fully checked. {data['stopped']}"]
    return [
        f"Only {data['games']:,} of {data['games_wanted']:,} games were played. {data['stopped']}"
    ]


def failure_warnings(data: Data, side: str = "") -> Iterator[str]:
    if data["failures"]:
        yield (
            f"{side}Of {counted(data['games'], 'game')}, {data['failed']:,} failed and "
            f"{data['unfinished']:,} did not finish. "
        ).rstrip() + bool(data["finished"]) * (
            f" The figures are for the other {data['finished']:,}, which may not be typical."
        )
    for failure in data["failures"]:
        saved = f", saved as {failure['save']}" if failure["save"] else ""
        yield (
            f"{counted(failure['games'], 'game')}, first seed {failure['seed']}{saved}: "
            f"{failure['message']}"
        )


def text_warning(data: Data) -> list[str]:
    names = data["by_hand"]
    if not names:
        return []
    more = [f"{len(names) - _MOST_NAMED:,} more"] * (len(names) > _MOST_NAMED)
    is_one = len(names) == 1
    return [
        f"{listed([*names[:_MOST_NAMED], *more])} {'is' if is_one else 'are'} only text so far. "
        f"What {'it says' if is_one else 'they say'} did nothing in these games: "
        f"only {'its' if is_one else 'their'} fields counted."
    ]


def list_warning(data: Data) -> list[str]:
    return [f"They are all listed in {data['failure_list']}."] * bool(data["failure_list"])


def _groups(data: Data, flags: Mapping[Any, str]) -> Iterator[ReportTable]:
    seats = {row["seat"]: row for row in data["seats"]}
    for table, groups in (("seats", seats), ("bots", data["bots"]), ("decks", data["decks"])):
        if len(groups) < 2 or not (data["rivals"] or table == "decks"):
            continue
        rows = [
            ReportRow(
                [
                    Label(subject_of(table, name) if table == "seats" else name),
                    Figure.of(row, "win_share", row["fair_share"]),
                    Figure(row["fair_share"], is_share=True),
                    Figure.of(row, "mean_score"),
                    row["games"],
                ],
                {"strong": "ahead", "weak": "behind"}.get(flags.get((table, name, None), ""), ""),
            )
            for name, row in groups.items()
        ]
        columns = [
            ReportColumn(table[:-1].capitalize()),
            ReportColumn("Win share", chart=True),
            ReportColumn("Fair", minor=table == "seats"),
            ReportColumn("Mean score"),
            ReportColumn("Games", minor=True),
        ]
        yield ReportTable(table.capitalize(), "", columns, rows)


def _game(data: Data) -> ReportTable:
    shown = [name for name in GAME_MEASURES if name != "no_winner" or data["game"][name]]
    hidden = left_out(data)
    rows = []
    if not data["rivals"]:
        hidden.add("no_winner")
        rows.append(ReportRow([Label("Games won"), Figure.of(data["seats"][0], "win_share")]))
    rows += [
        ReportRow([Label(MEASURES[name].title.capitalize()), Figure.of(data["game"], name)])
        for name in shown
        if name not in hidden and data["game"][name] is not None
    ]
    return ReportTable(
        "The game", "", [ReportColumn("Measure"), ReportColumn("Value")], rows, look="tiles"
    )


def _points(data: Data) -> ReportTable:
    rows = [
        ReportRow([Label(row["rule"], row["text"]), Figure.of(row, "points", 0)])
        for row in data["points"] * data["scored"]
    ]
    brief = sorted(rows, key=lambda row: -abs(_value(row, 1)))[: 2 * _BRIEF_ROWS]
    columns = [ReportColumn("Rule"), ReportColumn("Points a player", chart=True)]
    return ReportTable("Points by rule", "", columns, rows, [row for row in rows if row in brief])


def _value(row: ReportRow, column: int) -> float:
    figure = row.cells[column]
    assert isinstance(figure, Figure)
    return figure.value or 0


def _cards(data: Data, flags: Mapping[Any, str]) -> ReportTable:
    fair = data["seats"][0]["fair_share"]

    def surely_ahead(card: Data) -> tuple[float, float]:
        """By the near end of the interval, so that a card taken twice does not come first."""
        if card["win_share"] is None:
            return 0, 0
        low, high = card["win_share_interval"]
        return max(low - fair, 0) + min(high - fair, 0), card["win_share"] - fair

    cards = sorted(data["cards"], key=surely_ahead, reverse=True)
    rows = [
        ReportRow(
            [
                Label(card["name"], card["kind"]),
                card["action"],
                Figure.of(card, "offered"),
                Figure.of(card, "take_rate"),
                card["times_taken"],
                Figure.of(card, "mean_score"),
                Figure.of(card, "win_share", fair),
            ],
            flags.get(("cards", card["name"], card["action"]), ""),
        )
        for card in cards
    ]
    columns = [
        ReportColumn("Card"),
        ReportColumn("Action"),
        ReportColumn("On offer"),
        ReportColumn("Taken if offered"),
        ReportColumn("Takers", minor=True),
        ReportColumn("Their score", minor=True),
        ReportColumn("Their win share", chart=True),
    ]
    about = (
        "The share of players who could choose a card at some time in a game, the share of those "
        "who did, and how often they won. A win share is a correlation, not a cause."
    )
    if rows and data["never_offered"]:
        about += f" No move named {listed(data['never_offered'], most=4)}."
    brief = rows[:_BRIEF_ROWS] + rows[_BRIEF_ROWS:][-_BRIEF_ROWS:]
    by_size = sorted(
        range(len(rows)), key=lambda n: (not rows[n].flag, -abs(surely_ahead(cards[n])[0]))
    )
    return ReportTable("Cards", about, columns, [rows[n] for n in by_size], brief)


def _rules(data: Data) -> ReportTable:
    rows = [
        ReportRow([Label(row["rule"], row["text"]), Figure.of(row, "times")])
        for row in sorted(data["rules"], key=lambda row: -(row["times"] or 0))
    ]
    about = "How often each rule acted, changed a value or barred a move."
    columns = [ReportColumn("Rule"), ReportColumn("Times a game")]
    return ReportTable("Rules", about, columns, rows, rows[:_BRIEF_ROWS])


def _records(data: Data) -> ReportTable:
    records = data["records"]
    rows = [
        ReportRow([Label(title), records[kind]["value"], str(records[kind]["seed"])])
        for kind, title in _RECORDS.items()
        if kind in records and _RECORD_MEASURES.get(kind) not in left_out(data)
    ]
    first, last = (seed_of(data["seed"], number) for number in (0, data["games"] - 1))
    about = f"To see any game, add --replay SEED to the command. The seeds are {first} to {last}."
    return ReportTable(
        "Games to look at",
        about,
        [ReportColumn("Game"), ReportColumn("Value"), ReportColumn("Seed")],
        rows,
    )
