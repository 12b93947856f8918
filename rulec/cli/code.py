"""`rulec code`."""

from __future__ import annotations

from typing import Annotated

import typer

from rulec.cli.options import GameName, Players, Tables, Variants, load_ruleset
from rulec.terminal.output import say
from rulec.testing.inside import generated_code, with_passes_off


def command(
    game: GameName,
    players: Players = None,
    variant: Variants = None,
    table: Tables = None,
    trace: Annotated[
        bool, typer.Option(help="The build that keeps knowledge, the log and the ledger.")
    ] = False,
    ir: Annotated[
        bool, typer.Option("--ir", help="Print the IR, which the Python is made from.")
    ] = False,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="PASS", help="Switch off a pass. It can be repeated."),
    ] = None,
) -> None:
    """Print the Python that a ruleset becomes. It is for reading, and changes between releases."""
    ruleset = with_passes_off(load_ruleset(game, variant, table), without or ())
    say(generated_code(ruleset, ruleset.players.start if players is None else players, trace, ir))
