"""`rulec replay`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

import rulec
from rulec.cli.failures import RULES_AT_FAULT
from rulec.cli.options import Format, Language, OutputFormat, Seat, Tables, parse_seat, parse_tables
from rulec.common.narration import Line, Narrator
from rulec.common.text import all_of, say
from rulec.terminal.board import Board
from rulec.terminal.narration import show_lines, show_score_sheet
from rulec.terminal.output import print_json
from rulec.terminal.saves import Restored, restore
from rulec.terminal.screen import Screen
from rulec.terminal.wording import Wording, player, title_of


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="The ruleset, if it is not found by its name."),
    ] = None,
    seat: Seat = None,
    table: Tables = None,
    language: Language = None,
    output_format: Format = OutputFormat.text,
) -> None:
    """Show a saved game, move by move: every move, or with --seat only what one player saw."""
    restored = restore(file, game, parse_tables(table), language)
    viewer = parse_seat(seat, restored.game.players)
    with restored.ruleset.speaking(language):
        if output_format is OutputFormat.json:
            print_json(replay_as_json(restored, viewer))
        else:
            show_replay(restored, viewer)
    if restored.stopped is not None:
        raise typer.Exit(RULES_AT_FAULT)


def show_replay(restored: Restored, seat: int | None) -> None:
    screen, wording, game = Screen(), Wording(restored.ruleset), restored.game
    names, narrator = list(map(player, range(game.players))), Narrator(restored.ruleset, seat)
    narrator.follow(game)
    screen.heading(title_of(restored.ruleset, game))
    if seat is None:
        _show_every_move(screen, game.history, narrator.lines)
    else:
        show_lines(screen, narrator.lines)
    screen.heading(say("At the end") if game.over else say("Where the game stands"))
    view = game.state() if seat is None else wording.view(game, seat)
    Board(screen, wording, names, sees_all=seat is None).draw(view, seat)
    if game.over:
        show_score_sheet(screen, wording.game, game, narrator.lines, names)
    else:
        screen.line(say("Waiting for {players}.", players=all_of(map(player, game.waiting))))
    if notice := restored.notice(seat):
        screen.line()
        for line in notice:
            screen.line(line, style="bold yellow")


def _show_every_move(
    screen: Screen, history: Sequence[tuple[int, str]], lines: Sequence[Line]
) -> None:
    """Each move's own text, secret or not, and then what a spectator saw follow."""
    following = defaultdict[int, list[Line]](list)
    for line in lines:
        following[line.move] += [line] * (line.type not in ("move", "edit"))
    show_lines(screen, following[0])
    digits = len(str(len(history)))
    for number, (mover, move) in enumerate(history, 1):
        who = say("The host") if mover == rulec.HOST else player(mover)
        text = Text(say("{player}: {move}", player=who, move=move), "bold")
        screen.hanging(Text(f"{number:>{digits}}. "), text)
        show_lines(screen, following[number], digits + 2)


def replay_as_json(restored: Restored, seat: int | None) -> dict[str, Any]:
    game = restored.game
    data = {
        "ruleset": restored.ruleset.name,
        "players": game.players,
        "seat": seat,
        "rules_changed": restored.rules_changed,
        "saved_moves": restored.saved_moves,
        "replayed_moves": len(game.history),
        "stopped": restored.stopped,
        "notes": restored.notes_for(seat),
        "over": game.over,
        "log": game.log(seat),
        "view": game.state() if seat is None else game.view(seat),
    }
    if seat is None:
        data["moves"] = [{"seat": mover, "move": move} for mover, move in game.history]
    if game.over:
        data["scores"], data["winners"] = list(game.scores), list(game.winners)
        data["ledger"] = [{"seat": e.seat, "rule": e.rule, "points": e.points} for e in game.ledger]
    return data
