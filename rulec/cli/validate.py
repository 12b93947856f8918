"""`rulec validate`."""

from __future__ import annotations

from typing import Annotated

import typer

from rulec.cli.checking import check
from rulec.cli.options import Format, OutputFormat, Paths, Tables, parse_tables


def command(
    paths: Paths = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    table: Tables = None,
    deck: Annotated[
        list[str] | None,
        typer.Option("--deck", metavar="FILE", help="Check this deck list too. May be repeated."),
    ] = None,
    output_format: Format = OutputFormat.text,
) -> None:
    """Check every ruleset at or under each path, with its tables, decks and variants."""
    as_json = output_format is OutputFormat.json
    tables = parse_tables(table)
    raise typer.Exit(check(paths, tables=tables, decks=deck or (), strict=strict, as_json=as_json))
