"""The `rulec` command. Each command is the function `command` of the module of its name.

Only the module of the command that runs is imported. A command takes its options from `options`,
prints through `output` or `console`, and raises what `failures` reports.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from typing import Annotated

import typer

from rulec.cli.failures import exit_status_of
from rulec.cli.output import prepare_streams

COMMANDS = {
    "new": "Start a game of your own.",
    "validate": "Check rules, card tables, decks and variants.",
    "test": "Run the examples and report which rules they cover.",
    "play": "Play in the terminal against bots.",
    "serve": "Play in a browser.",
    "replay": "Show a saved game, move by move.",
    "simulate": "Play many games and summarise them.",
    "compare": "Simulate with and without a change.",
    "cards": "List the cards as they were read.",
    "rulebook": "Write the rulebook.",
    "fmt": "Format rules files.",
    "code": "Print the Python that a ruleset becomes.",
    "engine": "Serve the API as JSON-RPC on standard input and output.",
    "lsp": "Serve an editor.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and give its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    prepare_streams()
    as_json = "--format=json" in words or ("--format", "json") in pairwise(words)
    return exit_status_of(lambda: _run(words), as_json=as_json)


def _run(words: list[str]) -> object:
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_top)
    chosen = next((word for word in words if not word.startswith("-")), None)
    for name, summary in COMMANDS.items():
        function = import_module(f"rulec.cli.{name}").command if name == chosen else lambda: None
        app.command(name, short_help=summary)(function)
    return typer.main.get_command(app).main(words, prog_name="rulec", standalone_mode=False)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"rulec {version('rulec')}")
        raise typer.Exit


def _top(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Write a card game's rules once; check, test, play and balance it.

    Try: rulec play gift_craft
    """
