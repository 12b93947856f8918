"""`rulec tune`."""

from __future__ import annotations

from typing import Annotated

import typer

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
from rulec.lab.reports import rated, spreadsheet
from rulec.lab.tuning import sides_of, tune

_LAYOUTS = studies.Layouts("Tuning", rated.tuned, spreadsheet.tuned)


def command(
    game: GameName,
    cell: Annotated[
        str,
        typer.Argument(
            metavar="CARD.COLUMN=VALUES",
            help='The values to try: "Owl.cost=1..9" or "Owl.cost=2,4,8".',
        ),
    ],
    games: studies.Branches = None,
    bots: studies.Experimenters = None,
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
    """Find by experiment the value at which a card is nearest to fair."""
    studies.check_reports(report or ())
    tables, options = parse_tables(table), parse_options(option)
    recipe = studies.recipe_of(
        game, variant, tables, options, players, bots or studies.EXPERIMENTER, deck, max_moves
    )
    found, sides = sides_of(cell, recipe)
    recipes = list(sides.values())
    if replay is not None:
        from rulec.cli.rerun import rerun

        rerun(recipes, [f"{found[1]}={value}" for value in sides], replay, save_to, output_format)
        return
    with studies.study_of(recipes, seed, games, jobs, scheduler, save_to) as study:
        run, results = tune(study, recipe, found, sides)
    line = studies.command_line(
        run,
        ["tune", game, cell],
        players=players,
        bots=bots,
        variant=variant,
        option=option,
        table=table,
        deck=deck,
        max_moves=max_moves,
    )
    studies.deliver(run, results, _LAYOUTS, line, report or (), output_format)
