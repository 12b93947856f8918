"""`rulec simulate`."""

from __future__ import annotations

from rulec.cli import studies
from rulec.cli.options import (
    Format,
    GameName,
    Options,
    OutputFormat,
    Players,
    Seed,
    Tables,
    Variants,
    parse_options,
    parse_tables,
)
from rulec.lab.reports import simulated, spreadsheet
from rulec.lab.summary import summarise

_LAYOUTS = studies.Layouts("Balance report", simulated.lay_out, spreadsheet.simulated)


def command(
    game: GameName,
    games: studies.Games = studies.USUAL_GAMES,
    bots: studies.Bots = None,
    players: Players = None,
    seed: Seed = None,
    variant: Variants = None,
    option: Options = None,
    table: Tables = None,
    deck: studies.RotatedDecks = None,
    report: studies.Reports = None,
    jobs: studies.Jobs = None,
    scheduler: studies.Scheduler = None,
    max_moves: studies.MaxMoves = None,
    replay: studies.Replay = None,
    save_to: studies.SaveFolder = None,
    output_format: Format = OutputFormat.text,
) -> None:
    """Let bots play many games, and report on the seats, decks, cards and rules."""
    studies.check_reports(report or ())
    tables, options = parse_tables(table), parse_options(option)
    recipe = studies.recipe_of(game, variant, tables, options, players, bots, deck, max_moves)
    if replay is not None:
        from rulec.cli.rerun import rerun

        rerun([recipe], [""], replay, save_to, output_format)
        return
    with studies.study_of([recipe], seed, games, jobs, scheduler, save_to) as study:
        run = study.played([recipe])
    line = studies.command_line(
        run,
        ["simulate", game],
        players=players,
        bots=bots,
        variant=variant,
        option=option,
        table=table,
        deck=deck,
        max_moves=max_moves,
    )
    studies.deliver(run, summarise(run), _LAYOUTS, line, report or (), output_format)
