"""`rulec code`."""

from __future__ import annotations

from typing import Annotated

import typer

from rulec.api.ruleset import generated_code
from rulec.cli.options import GameName, Players, Tables, Variants, load_ruleset
from rulec.terminal.output import say


def command(
    game: GameName,
    players: Players = None,
    variant: Variants = None,
    table: Tables = None,
    trace: Annotated[
        bool, typer.Option(help="The build that keeps knowledge, the log and the ledger.")
    ] = False,
) -> None:
    """Print the Python that a ruleset becomes. It is for reading, and changes between releases."""
    ruleset = load_ruleset(game, variant, table)
    say(generated_code(ruleset, ruleset.players.start if players is None else players, trace))
