"""`rulec replay`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

from rulec.cli.failures import RULES_AT_FAULT
from rulec.cli.options import Format, OutputFormat, Seat, Tables, parse_seat, parse_tables
from rulec.terminal.board import Board
from rulec.terminal.log_digest import digest
from rulec.terminal.narration import show_events, show_score_sheet
from rulec.terminal.output import print_json
from rulec.terminal.saves import Restored, restore
from rulec.terminal.screen import Screen
from rulec.terminal.wording import Wording
from rulec_dsl.words import counted, player_name


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="The ruleset, if it is not found by its name."),
    ] = None,
    seat: Seat = None,
    table: Tables = None,
    output_format: Format = OutputFormat.text,
) -> None:
    """Show a saved game, move by move: every move, or with --seat only what one player saw."""
    restored = restore(file, game, parse_tables(table))
    viewer = parse_seat(seat, restored.game.players)
    if output_format is OutputFormat.json:
        print_json(replay_as_json(restored, viewer))
    else:
        show_replay(restored, viewer)
    if restored.stopped is not None:
        raise typer.Exit(RULES_AT_FAULT)


def show_replay(restored: Restored, seat: int | None) -> None:
    screen, wording, game = Screen(), Wording(restored.ruleset), restored.game
    names = [player_name(other) for other in range(game.players)]
    screen.heading(f"{restored.ruleset.title}, {counted(game.players, 'player')}")
    if seat is None:
        _show_every_move(screen, restored, wording.backstage)
    else:
        show_events(screen, digest(game.log(seat), wording.backstage))
    screen.heading("At the end" if game.over else "Where the game stands")
    view = game.state() if seat is None else wording.view(game, seat)
    Board(screen, wording, names).draw(view, seat)
    if game.over:
        show_score_sheet(screen, game, names)
    else:
        screen.line(f"Waiting for {', '.join(map(player_name, game.waiting))}.")
    if notice := restored.notice(seat):
        screen.line()
        for line in notice:
            screen.line(line, style="bold yellow")


def _show_every_move(screen: Screen, restored: Restored, ignored: frozenset[str]) -> None:
    """Each move in full, secret or not, and then what a spectator saw follow."""
    history = restored.game.history
    game = restored.game.rewound(0)
    log = game.log(None)
    show_events(screen, digest(log, ignored))
    told = len(log)
    digits = len(str(len(history)))
    for number, (mover, move) in enumerate(history, 1):
        game.play(mover, move)
        log = game.log(None, told)
        told += len(log)
        text = Text(f"{player_name(mover)}: {move}", "bold")
        screen.hanging(Text(f"{number:>{digits}}. "), text)
        news = digest(log, ignored)
        show_events(screen, [event for event in news if event["type"] != "move"], digits + 2)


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
