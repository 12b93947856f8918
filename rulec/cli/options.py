"""The arguments and options that several commands share.

A command declares `players: Players = None`, `variant: Variants = None` and so on, and hands the
lists to `load_ruleset` and `parse_options`. A mistake in them raises `rulec.InvalidSettings`.
"""

from __future__ import annotations

import enum
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

import rulec
from rulec.api.deck_warnings import deck_warnings
from rulec.terminal.output import print_diagnostics


class OutputFormat(enum.StrEnum):
    text = "text"
    json = "json"


def whole_number(text: str) -> int:
    """An option's `parser`. Typer's own does not say what was typed."""
    try:
        return int(text)
    except ValueError:
        raise typer.BadParameter(f"`{text}` is not a whole number.") from None


GameName = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help="A ruleset's folder, its main .rules file, or a bundled name."
    ),
]
Paths = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[PATH]...",
        help="Folders to search, main files or bundled names. By default, this folder.",
    ),
]
Players = Annotated[
    int | None, typer.Option("--players", metavar="N", parser=whole_number, help="How many play.")
]
Seed = Annotated[
    int | None,
    typer.Option(
        "--seed", metavar="N", parser=whole_number, help="The same seed gives the same result."
    ),
]
Variants = Annotated[
    list[str] | None,
    typer.Option("--variant", metavar="NAME", help="Apply a variant. May be repeated."),
]
Options = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="Set a game's option. May be repeated."),
]
Tables = Annotated[
    list[str] | None,
    typer.Option(
        "--table",
        metavar="NAME=FILE",
        help="Read FILE in place of the card table whose file stem is NAME. May be repeated.",
    ),
]
Decks = Annotated[
    list[str] | None,
    typer.Option(
        "--deck", metavar="DECK", help="A deck list's file or bundled name, once for each seat."
    ),
]
From = Annotated[
    str | None,
    typer.Option("--from", metavar="TITLE", help="Start at the position of this example."),
]
SeatedBots = Annotated[
    str | None,
    typer.Option("--bots", metavar="A,B,...", help="The bots, given to their seats in turn."),
]
Seat = Annotated[
    int | None,
    typer.Option("--seat", metavar="N", parser=whole_number, help="See the game as Player N does."),
]
Language = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", help="What players read is in this language: ja."),
]
Format = Annotated[OutputFormat, typer.Option("--format", help="For people, or for programs.")]


def load_ruleset(
    game: str, variants: Sequence[str] | None = None, tables: Sequence[str] | None = None
) -> rulec.Ruleset:
    return rulec.load(game, variants=tuple(variants or ()), tables=parse_tables(tables))


def warn_of_decks(ruleset: rulec.Ruleset, decks: Sequence[str] | None) -> None:
    print_diagnostics(deck_warnings(ruleset, decks), stream=sys.stderr)


def parse_options(options: Sequence[str] | None) -> dict[str, str]:
    return _pairs(options, "--option", "NAME=VALUE")


def parse_seat(number: int | None, players: int) -> int | None:
    """People count players from 1, and the API counts seats from 0."""
    if number is not None and not 1 <= number <= players:
        raise rulec.InvalidSettings(f"There is no Player {number}. `--seat` takes 1 to {players}.")
    return None if number is None else number - 1


def parse_tables(tables: Sequence[str] | None) -> dict[str, Path]:
    pairs = _pairs(tables, "--table", "NAME=FILE")
    # A shell leaves the `~` of `plush=~/plush.csv` as it is.
    return {name: Path(file).expanduser() for name, file in pairs.items()}


def _pairs(items: Sequence[str] | None, flag: str, shape: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for item in items or ():
        name, _, value = (part.strip() for part in item.partition("="))
        if not name or not value:
            raise rulec.InvalidSettings(f"Write `{flag} {shape}`, not `{flag} {item}`.")
        if pairs.setdefault(name, value) != value:
            raise rulec.InvalidSettings(f"`{flag}` gives `{name}` twice, with different values.")
    return pairs
