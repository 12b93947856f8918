"""`rulec validate`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

import rulec
from rulec.api.deck_warnings import deck_warnings
from rulec.api.folder import Folder
from rulec.api.validation import validate
from rulec.cli.failures import RULES_AT_FAULT
from rulec.cli.options import Format, OutputFormat, Paths, Tables, Variants, parse_tables
from rulec.cli.ruleset_search import main_files
from rulec.terminal.output import print_diagnostics, print_json, say
from rulec_dsl import catalogues, drawing
from rulec_dsl import model as m
from rulec_dsl.check import Checked, check_ruleset
from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.model.text_only import text_only
from rulec_dsl.words import counted, shortened

# These come from the command line, and not from the rules.
_MISNAMED = ("unknown-variant", "unknown-table")
_LONGEST_TEXT = 70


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
    mains = main_files(paths)
    variants, decks, tables = variant or (), deck or (), parse_tables(table)
    replaced = _replaced(tables)
    diagnostics: list[Diagnostic] = []
    by_hand: list[m.Face] = []
    for main in mains:
        found, model = _validated(main, variants, replaced)
        by_hand += text_only(model) if model else ()
        for unknown in (one for one in found if one.code in _MISNAMED):
            raise rulec.InvalidSettings(f"{unknown.message} {unknown.help}".strip())
        if decks and not any(one.severity == "error" for one in found):
            found += _deck_faults(rulec.load(main, variants=variants, tables=tables), decks)
        diagnostics += found
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    warnings = len(diagnostics) - errors
    if output_format is OutputFormat.json:
        drawn = [drawing.as_json(diagnostic) for diagnostic in diagnostics]
        print_json(
            {"rulesets": [str(main) for main in mains], "diagnostics": drawn} | _listed(by_hand)
        )
    else:
        print_diagnostics(diagnostics)
        _print_text_only(by_hand)
        checked = counted(len(mains), "ruleset")
        checked += f" and {counted(len(decks), 'deck')}" if decks else ""
        verdict = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
        say(f"Checked {checked}: {verdict if diagnostics else 'all well'}.")
    if errors or (strict and warnings):
        raise typer.Exit(RULES_AT_FAULT)


def _validated(
    main: Path, variants: Sequence[str], tables: Mapping[str, tuple[str, bytes]]
) -> tuple[list[Diagnostic], m.Model | None]:
    """The model is that of the game as it was asked for, which is checked first."""
    models: list[m.Model | None] = []

    def checker(*arguments: Any, **settings: Any) -> Checked:
        checked = check_ruleset(*arguments, **settings)
        models.append(checked.playable)
        return checked

    folder, name = Folder(main.parent), main.resolve().parent.name
    found = validate(
        folder, main.name, name=name, variants=variants, tables=tables, checker=checker
    )
    return [*found, *catalogues.faults(folder)], models[0]


def _listed(cards: Sequence[m.Face]) -> dict[str, Any]:
    return {
        "by_hand": [
            {
                "name": one.name,
                "text": one.text,
                "file": one.span.source.name,
                "line": one.span.line,
            }
            for one in cards
        ]
    }


def _print_text_only(cards: Sequence[m.Face]) -> None:
    """It is no fault, so it is neither a diagnostic nor counted."""
    if cards:
        is_one = len(cards) == 1
        say(f"{counted(len(cards), 'card')} {'is' if is_one else 'are'} only text so far:")
        for card in cards:
            words = shortened(" ".join(card.text.split()), _LONGEST_TEXT)
            say(f"  {card.span.source.name}:{card.span.line}: {card.name}: {words}")
        say("No rule does what such a card says. Until one does, the host can do it by hand.")
        say("Words that are only flavour go in quotation marks.\n")


def _replaced(tables: Mapping[str, Path]) -> Mapping[str, tuple[str, bytes]]:
    if not tables:
        return {}
    # It brings in the whole interpreter, which checking rules does not need.
    from rulec.api.ruleset import read_tables

    return read_tables(tables)


def _deck_faults(ruleset: rulec.Ruleset, decks: Sequence[str]) -> Iterator[Diagnostic]:

    for deck in decks:
        try:
            ruleset.start(decks=[deck] * ruleset.players.start, trace=False)
        except rulec.InvalidRuleset as error:
            yield from error.diagnostics
        else:
            yield from deck_warnings(ruleset, [deck])
