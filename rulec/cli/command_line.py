"""Reads a command line with `typer`, and runs its command."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand

from rulec.cli.failures import UsageMistake
from rulec.common.windows import expand_wildcards

# Typer exports no name for the base of its usage errors, and it has moved between releases.
_UsageError: Any = typer.BadParameter.__base__


class _Command(TyperCommand):
    """Its help has each argument as its `metavar` says. Typer would add braces and Python types."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(name for name, _ in self._arguments())]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        options = (one for one in self.get_params(ctx) if not isinstance(one, TyperArgument))
        records = list(filter(None, (one.get_help_record(ctx) for one in options)))
        for title, rows in (("Arguments", self._arguments()), ("Options", records)):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def _arguments(self) -> list[tuple[str, str]]:
        arguments = (one for one in self.params if isinstance(one, TyperArgument))
        return [(one.metavar or "", one.help or "") for one in arguments]


def run(words: list[str], commands: Mapping[str, str]) -> object:
    words = expand_wildcards(words)
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_top)
    chosen = next((word for word in words if not word.startswith("-")), None)
    for name, summary in commands.items():
        function = import_module(f"rulec.cli.{name}").command if name == chosen else lambda: None
        app.command(name, short_help=summary, cls=_Command)(function)
    try:
        return typer.main.get_command(app).main(words, prog_name="rulec", standalone_mode=False)
    except typer.Abort:
        raise KeyboardInterrupt from None
    except _UsageError as error:
        raise UsageMistake(error.format_message(), error.ctx and error.ctx.command_path) from None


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
