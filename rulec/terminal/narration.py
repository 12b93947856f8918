"""Tells what happened in a game, and how it ended."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

import rulec
from rulec.common.text import listed, player_name, spaced
from rulec.terminal.screen import Screen

_STYLES = {"move": "bold", "tell": "", "show": "", "chance": "", "over": "bold"}
_STYLES |= dict.fromkeys(("create", "remove", "turn", "transform", "ability"), "")


def show_events(screen: Screen, events: Sequence[Mapping[str, Any]], indent: int = 0) -> None:
    """Each move on a line, and under it what followed from it."""
    following: list[Text] = []

    def flush() -> None:
        if following:
            screen.line(Text(" ").join(following), indent=indent + 2)
            following.clear()

    for (kind, words), same in groupby(events, lambda event: (event["type"], event["text"])):
        times = len(list(same))
        text = Text.assemble((words, _STYLES.get(kind, "dim")), f" ({times} times)" * (times > 1))
        if kind in ("move", "tell", "over"):
            flush()
            screen.hanging(Text(" " * indent), text, indent + 2)
        else:
            following.append(text)
    flush()


def show_score_sheet(screen: Screen, game: rulec.Game, names: Sequence[str]) -> None:
    seats = range(len(names))
    points: dict[str, Counter[int]] = {}
    for entry in game.ledger:
        points.setdefault(entry.rule, Counter())[entry.seat] += entry.points
    sheet = Table(box=box.SIMPLE, show_edge=False, pad_edge=False, show_footer=True)
    sheet.add_column("Points for", "Total", overflow="fold")
    for seat in seats:
        title = player_name(seat) if len(seats) <= 5 else f"P{seat + 1}"
        sheet.add_column(title, str(game.scores[seat]), justify="right", overflow="fold")
    order = {rule: number for number, rule in enumerate(game.rule_counts)}
    for rule, given in sorted(points.items(), key=lambda row: order.get(row[0], -1)):
        sheet.add_row(spaced(rule), *(str(given[seat]) if seat in given else "." for seat in seats))
    screen.heading("Final scores")
    screen.console.print(sheet)
    screen.line()
    screen.line(_verdict([names[seat] for seat in game.winners]), style="bold green")


def _verdict(winners: Sequence[str]) -> str:
    if len(winners) > 1:
        return f"{listed(winners)} share the win."
    return f"{winners[0] if winners else 'Nobody'} wins."
