"""Lays out what happened in a game, and how it ended."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich import box
from rich.table import Table
from rich.text import Text

import rulec
from rulec.common.described import Described
from rulec.common.narration import Line
from rulec.common.sheet import score_sheet
from rulec.common.text import all_of, between_sentences, say, say_n
from rulec.terminal.screen import Screen
from rulec.terminal.wording import player

_MOST_PLAYERS_NAMED = 5


def _styled(line: Line) -> Text:
    if line.bookkeeping:
        return Text(line.text, "dim")
    return Text(line.text, "bold magenta" if line.key else "bold" * (line.type == "move"))


def show_lines(screen: Screen, lines: Iterable[Line], indent: int = 0) -> None:
    """Each move and key moment on a line, and under it what followed. Bookkeeping is left out."""
    following: list[Text] = []

    def flush() -> None:
        if following:
            screen.line(Text(between_sentences()).join(following), indent=indent + 2)
            following.clear()

    for _, same in groupby((one for one in lines if not one.bookkeeping), lambda one: one.text):
        line, *again = same
        text = _styled(line)
        if again:
            text.plain = say("{sentence} ({n} times)", sentence=line.text, n=len(again) + 1)
        if line.type == "move" or line.key:
            flush()
            screen.hanging(Text(" " * indent), text, indent + 2)
        else:
            following.append(text)
    flush()


def show_log(screen: Screen, lines: Sequence[Line]) -> None:
    """In full, with the numbers that `explain` takes."""
    digits = len(str(len(lines)))
    for number, line in enumerate(lines, 1):
        depth = "" if line.type == "move" or line.key else "  "
        screen.hanging(Text(f"{number:>{digits}}  {depth}", "dim"), _styled(line))


def show_score_sheet(
    screen: Screen, rules: Described, game: rulec.Game, lines: Sequence[Line], names: Sequence[str]
) -> None:
    sheet = score_sheet(rules, game, lines)
    table = Table(box=box.SIMPLE, show_edge=False, pad_edge=False, show_footer=True)
    table.add_column(say("Points for"), say("Total"), overflow="fold")
    is_crowded = game.players > _MOST_PLAYERS_NAMED
    for seat, total in enumerate(game.scores):
        title = say("P{n}", n=seat + 1) if is_crowded else player(seat)
        table.add_column(title, str(total), justify="right", overflow="fold")
    for row in sheet.rows:
        table.add_row(row.rule, *("." if points is None else str(points) for points in row.points))
    if sheet.rows or rules.data["gives_points"]:
        screen.heading(say("Final scores"))
        screen.console.print(table)
    screen.line()
    for nought in sheet.noughts:
        screen.line(Text.assemble(nought.text, between_sentences(), (nought.why, "dim")))
    screen.line(_verdict([names[seat] for seat in game.winners]), style="bold green")


def _verdict(winners: Sequence[str]) -> str:
    if not winners:
        return say("Nobody wins.")
    players = all_of(winners)
    return say_n("{players} wins.", "{players} share the win.", len(winners), players=players)
