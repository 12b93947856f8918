"""`rulec compare`."""

from __future__ import annotations

from typing import Annotated

import typer
from attrs import evolve

import rulec
from rulec.cli import studies
from rulec.cli.options import (
    Format,
    GameName,
    OutputFormat,
    Players,
    Seed,
    parse_options,
    parse_seat,
    parse_tables,
    whole_number,
)
from rulec.lab.comparison import compare
from rulec.lab.recipes import Recipe
from rulec.lab.reports import compared, spreadsheet
from rulec.lab.sweeps import for_seat, swept, with_options

_LAYOUTS = studies.Layouts("Comparison", compared.lay_out, spreadsheet.compared)
_UNCHANGED = "the game as it is"
_Many = list[str] | None


def _flag(name: str, metavar: str, help: str) -> object:
    return typer.Option(name, metavar=metavar, help=f"{help} May be repeated.")


def command(
    game: GameName,
    other: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="A changed copy of the game.")
    ] = None,
    variant: Annotated[_Many, _flag("--variant", "NAME", "Try a variant.")] = None,
    option: Annotated[_Many, _flag("--option", "NAME=VALUE", "Try an option's value.")] = None,
    table: Annotated[_Many, _flag("--table", "NAME=FILE", "Try another card table.")] = None,
    sweep: Annotated[
        _Many,
        typer.Option(
            "--sweep",
            metavar="WHAT=VALUES",
            help='Try each value of an option or a cell: rounds=3,5,8 or "Owl.cost=2..5".',
        ),
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option(
            "--seat", metavar="N", parser=whole_number, help="Change the cards of Player N only."
        ),
    ] = None,
    base_variant: Annotated[_Many, _flag("--base-variant", "NAME", "On every side.")] = None,
    base_option: Annotated[_Many, _flag("--base-option", "NAME=VALUE", "On every side.")] = None,
    base_table: Annotated[_Many, _flag("--base-table", "NAME=FILE", "On every side.")] = None,
    games: studies.Games = studies.USUAL_GAMES,
    bots: studies.Bots = None,
    players: Players = None,
    seed: Seed = None,
    deck: studies.RotatedDecks = None,
    report: studies.Reports = None,
    jobs: studies.Jobs = None,
    scheduler: studies.Scheduler = None,
    max_moves: studies.MaxMoves = None,
    replay: studies.Replay = None,
    save_to: studies.SaveFolder = None,
    output_format: Format = OutputFormat.text,
) -> None:
    """Play the same seeds with and without a change, and report what differs."""
    studies.check_reports(report or ())
    if sweep and len(sweep) > 1:
        raise rulec.InvalidSettings(
            "Sweep one thing at a time. For several changes, use `--table`."
        )
    if seat is not None and (other or variant or option or (sweep and "." not in sweep[0])):
        raise rulec.InvalidSettings(
            "Rules and options hold for the whole table. `--seat` goes with a change to cards: "
            '`--table`, or `--sweep "Card name.column=2..5"`.'
        )
    variants, tables, options = (
        base_variant or [],
        parse_tables(base_table),
        parse_options(base_option),
    )
    before = after = studies.recipe_of(
        game, variants, tables, options, players, bots, deck, max_moves
    )
    changed_seat = parse_seat(seat, before.players)
    options |= parse_options(option)
    if other or variant or table:
        variants = list(dict.fromkeys([*variants, *(variant or ())]))
        tables |= parse_tables(table)
        after = studies.recipe_of(
            other or game, variants, tables, options, before.players, bots, deck, max_moves, False
        )
        after = evolve(after, decks=_shared_decks(before, after))
    elif option:
        after = with_options(before, options)
    changes = [*[other or ""] * bool(other), *(variant or ()), *(option or ()), *(table or ())]
    first = game if other and other != game else _UNCHANGED
    recipes, labels = _sides(before, first, after, changes, sweep[0] if sweep else None)
    if changed_seat is not None:
        recipes[1:] = [for_seat(before, recipe, changed_seat) for recipe in recipes[1:]]
    if replay is not None:
        from rulec.cli.rerun import rerun

        rerun(recipes, labels, replay, save_to, output_format)
        return
    with studies.study_of(recipes, seed, games, jobs, scheduler, save_to) as study:
        run = study.played(recipes)
    line = studies.command_line(
        run,
        ["compare", game, *([other] if other else [])],
        variant=variant,
        option=option,
        table=table,
        sweep=sweep,
        seat=seat,
        base_variant=base_variant,
        base_option=base_option,
        base_table=base_table,
        players=players,
        bots=bots,
        deck=deck,
        max_moves=max_moves,
    )
    results = compare(run, labels, changed_seat)
    studies.deliver(run, results, _LAYOUTS, line, report or (), output_format)


def _shared_decks(before: Recipe, after: Recipe) -> tuple[str, ...]:
    """Games are paired only if the same decks sit in the same seats."""
    if sorted(before.decks) != sorted(after.decks):
        raise rulec.InvalidSettings(
            "The two sides list different decks. Choose some with `--deck`."
        )
    return before.decks


def _sides(
    before: Recipe, first: str, after: Recipe, changes: list[str], sweep: str | None
) -> tuple[list[Recipe], list[str]]:
    if sweep is None:
        return [before, after], [first, ", ".join(changes) or "no change"]
    sides = {", ".join([*changes, label]): one for label, one in swept(sweep, after).items()}
    same = [label for label, recipe in sides.items() if recipe == before]
    if same and len(sides) > 1:
        del sides[same[0]]
        first = f"{same[0]} (as it is)"
    return [before, *sides.values()], [first, *sides]
