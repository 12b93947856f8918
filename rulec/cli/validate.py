"""`rulec validate`."""

from __future__ import annotations

from typing import Annotated

import typer

from rulec.cli.checking import check
from rulec.cli.options import Format, OutputFormat, Paths, Tables, Variants, parse_tables


def command(
    paths: Paths = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    variant: Variants = None,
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
    variants, decks = variant or (), deck or ()
    raise typer.Exit(
        check(paths, variants=variants, tables=tables, decks=decks, strict=strict, as_json=as_json)
    )
