"""The `rulec` command. Each command is the function `command` of the module of its name.

Only the module of the command that runs is imported. A command takes its options from `options`,
prints through `rulec.terminal`, and raises what `failures` reports.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from itertools import pairwise

from rulec.cli.command_line import run
from rulec.cli.failures import exit_status_of
from rulec.common.garbage import collect_seldom
from rulec.terminal.output import prepare_streams

COMMANDS = {
    "new": "Start a game of your own.",
    "validate": "Check rules, card tables, decks and variants.",
    "test": "Run the examples, and search for broken games.",
    "play": "Play in the terminal against bots.",
    "serve": "Play in a browser.",
    "publish": "Write a static site that plays the game.",
    "replay": "Show a saved game, move by move.",
    "simulate": "Play many games and summarise them.",
    "compare": "Simulate with and without a change.",
    "rate": "Find what each card causes.",
    "tune": "Find the value at which a card is fair.",
    "cards": "List the cards as they were read.",
    "rulebook": "Write the rulebook.",
    "translate": "Write or update a game's catalogue for a language.",
    "print": "Print the cards, or make pictures of them.",
    "fmt": "Format rules files.",
    "code": "Print the Python that a ruleset becomes.",
    "engine": "Serve the API as JSON-RPC on standard input and output.",
    "lsp": "Serve an editor.",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and give its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    prepare_streams()
    collect_seldom()
    as_json = "--format=json" in words or ("--format", "json") in pairwise(words)
    return exit_status_of(lambda: run(words, COMMANDS), as_json=as_json)
