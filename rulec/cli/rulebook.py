"""`rulec rulebook`."""

from __future__ import annotations

import enum
import io
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import rulec
from rulec.cli.options import GameName, Tables, Variants, load_ruleset
from rulec.common.writing import write_atomically
from rulec.rulebook.book import book
from rulec.rulebook.html import as_html
from rulec.rulebook.markdown import as_markdown
from rulec.terminal.output import say


class BookFormat(enum.StrEnum):
    markdown = "markdown"
    html = "html"


_ENDINGS = {".md": BookFormat.markdown, ".html": BookFormat.html, ".htm": BookFormat.html}


def command(
    game: GameName,
    output: Annotated[
        Path | None,
        typer.Option("--output", metavar="FILE", help="Write FILE.md or FILE.html, and not print."),
    ] = None,
    book_format: Annotated[
        BookFormat | None, typer.Option("--format", help="What to print. By default, Markdown.")
    ] = None,
    variant: Variants = None,
    table: Tables = None,
) -> None:
    """Write the rulebook: components, the order of play, rules, variants and cards."""
    if output is not None:
        book_format = _format_of(output, book_format)
    ruleset = load_ruleset(game, variant, table)
    applied, others = variant or [], {}
    for name in ruleset.variants:
        if name not in applied:
            # It may clash with a chosen variant. Any other fault of it stops the command.
            with suppress(*[rulec.InvalidRuleset] if applied else []):
                others[name] = load_ruleset(game, [*applied, name], table)
    text = (as_html if book_format is BookFormat.html else as_markdown)(book(ruleset, others))
    if output is not None:
        write_atomically(output, text)
        say(f"Wrote {output}.")
        return
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)


def _format_of(output: Path, asked: BookFormat | None) -> BookFormat:
    found = _ENDINGS.get(output.suffix.lower())
    if found is None:
        raise rulec.InvalidSettings(f"`--output` takes a `.md` or `.html` file, not `{output}`.")
    if asked not in (None, found):
        raise rulec.InvalidSettings(f"`{output}` cannot hold {asked}. Leave out `--format`.")
    return found
