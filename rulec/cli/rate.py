"""`rulec rate`."""

from __future__ import annotations

from typing import Annotated

import typer

from rulec.bots.entrants import parse_bots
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
from rulec.lab.rating import rate
from rulec.lab.recipes import table_for
from rulec.lab.reports import rated, spreadsheet
from rulec.terminal.output import bots_aside

_LAYOUTS = studies.Layouts("Card ratings", rated.rated, spreadsheet.rated)


def command(
    game: GameName,
    games: studies.Branches = None,
    bots: studies.Experimenters = None,
    check_with: Annotated[
        str | None,
        typer.Option(
            "--check-with",
            metavar="A,B,...",
            help="The bots that try the largest findings again, or none. By default two quick "
            "ones.",
        ),
    ] = None,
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
    """Find by experiment what each card does to its player's chance of winning."""
    studies.check_reports(report or ())
    tables, options = parse_tables(table), parse_options(option)
    recipe = studies.recipe_of(
        game, variant, tables, options, players, bots or studies.EXPERIMENTER, deck, max_moves
    )
    if replay is not None:
        from rulec.cli.rerun import rerun

        rerun([recipe], [""], replay, save_to, output_format)
        return
    others = None if check_with is None else [] if check_with == "none" else parse_bots(check_with)
    with bots_aside():
        for bot in others or ():
            bot.make(table_for(recipe).ruleset, 0)
    with studies.study_of([recipe], seed, games, jobs, scheduler, save_to) as study:
        run, results = rate(study, recipe, others)
    line = studies.command_line(
        run,
        ["rate", game],
        players=players,
        bots=bots,
        check_with=check_with,
        variant=variant,
        option=option,
        table=table,
        deck=deck,
        max_moves=max_moves,
    )
    studies.deliver(run, results, _LAYOUTS, line, report or (), output_format)
