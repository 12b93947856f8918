"""`rulec rulebook`."""

from __future__ import annotations

import enum
import io
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Annotated

import typer

import rulec
from rulec.api.folder import locate
from rulec.cli.failures import RULES_AT_FAULT
from rulec.cli.options import GameName, Language, Tables, Variants, load_ruleset
from rulec.common.described import described
from rulec.common.text import counted, is_speaking
from rulec.common.writing import write_atomically
from rulec.rulebook.book import aid_alone, book
from rulec.rulebook.check import unexplained
from rulec.rulebook.document import Section
from rulec.rulebook.html import as_html
from rulec.rulebook.markdown import as_markdown
from rulec.terminal.output import say


class BookFormat(enum.StrEnum):
    markdown = "markdown"
    html = "html"


_Load = Callable[[list[str]], rulec.Ruleset]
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
    language: Language = None,
    aid: Annotated[bool, typer.Option("--aid", help="Only the one-page player aid.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="List what the book uses and does not explain.")
    ] = False,
) -> None:
    """Write the rulebook: components, set-up, rules, examples, a glossary and a player aid."""
    if check and (output or book_format or aid):
        raise rulec.InvalidSettings(
            "`--check` writes no book. Leave out `--output`, `--format` and `--aid`."
        )
    if output is not None:
        book_format = _format_of(output, book_format)
    ruleset = load_ruleset(game, variant, table)
    with ruleset.speaking(language):
        written = _book(ruleset, lambda names: load_ruleset(game, names, table))
        if check:
            _report(written, locate(game).parent)
            return
        write = as_html if book_format is BookFormat.html else as_markdown
        text = write(aid_alone(written) if aid else written)
    if output is not None:
        write_atomically(output, text)
        say(f"Wrote {output}.")
        return
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    sys.stdout.write(text)


def html_of(ruleset: rulec.Ruleset, load: _Load | None = None) -> str:
    """For other commands: one page, in the language being spoken or else the ruleset's own.

    With `load`, which gives the ruleset with some variants, it tells those too.
    """
    with nullcontext() if is_speaking() else ruleset.speaking():
        return as_html(_book(ruleset, load))


def _book(ruleset: rulec.Ruleset, load: _Load | None) -> Section:
    applied, others = described(ruleset).data["applied"], {}
    for name in ruleset.variants:
        if load and name not in applied:
            # It may clash with a chosen variant. Any other fault of it stops the command.
            with suppress(*[rulec.InvalidRuleset] if applied else []):
                others[name] = load([*applied, name])
    return book(ruleset, others)


def _report(written: Section, folder: Path) -> None:
    holes = unexplained(written)
    if not holes:
        say("The book explains every term and step that it uses.")
        return
    for hole in holes:
        # The standard library lies in no folder of the designer's.
        path = folder / hole.file if (folder / hole.file).is_file() else hole.file
        say(f"{path}:{hole.line}: {hole.problem}")
    say(f"\nThe book leaves {counted(len(holes), 'thing')} unexplained.")
    say("Put a sentence in quotes on each line, or on the phase, action or value that holds it.")
    say('An empty sentence, "", leaves a pile, field, value or phase out as bookkeeping.')
    raise typer.Exit(RULES_AT_FAULT)


def _format_of(output: Path, asked: BookFormat | None) -> BookFormat:
    found = _ENDINGS.get(output.suffix.lower())
    if found is None:
        raise rulec.InvalidSettings(f"`--output` takes a `.md` or `.html` file, not `{output}`.")
    if asked not in (None, found):
        raise rulec.InvalidSettings(f"`{output}` cannot hold {asked}. Leave out `--format`.")
    return found
