"""The work of `rulec validate`, apart from its options."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import rulec
from rulec.cli.failures import RULES_AT_FAULT
from rulec.cli.output import counted, print_diagnostics, print_json, say
from rulec.cli.searching import main_files
from rulec.folder import Folder
from rulec.validation import Tables, validate
from rulec_dsl import drawing
from rulec_dsl.diagnostics import Diagnostic

# These come from the command line, and not from the rules.
_MISNAMED = ("unknown-variant", "unknown-table")


def check(
    paths: Sequence[str] | None,
    *,
    variants: Sequence[str] = (),
    tables: Mapping[str, Path] | None = None,
    decks: Sequence[str] = (),
    strict: bool = False,
    as_json: bool = False,
) -> int:
    """Print what is wrong with the rulesets, and give the exit status."""
    mains = main_files(paths)
    replaced: Tables = {}
    if tables:
        from rulec.ruleset import read_tables

        replaced = read_tables(tables)
    diagnostics: list[Diagnostic] = []
    for main in mains:
        name = main.resolve().parent.name
        found = validate(
            Folder(main.parent), main.name, name=name, variants=variants, tables=replaced
        )
        for unknown in (one for one in found if one.code in _MISNAMED):
            raise rulec.InvalidSettings(f"{unknown.message} {unknown.help}".strip())
        if decks and not any(one.severity == "error" for one in found):
            found += _deck_faults(rulec.load(main, variants=variants, tables=tables), decks)
        diagnostics += found
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    warnings = len(diagnostics) - errors
    if as_json:
        drawn = [drawing.as_json(diagnostic) for diagnostic in diagnostics]
        print_json({"rulesets": [str(main) for main in mains], "diagnostics": drawn})
    else:
        print_diagnostics(diagnostics)
        checked = counted(len(mains), "ruleset")
        checked += f" and {counted(len(decks), 'deck')}" if decks else ""
        verdict = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
        say(f"Checked {checked}: {verdict if diagnostics else 'all well'}.")
    return RULES_AT_FAULT if errors or (strict and warnings) else 0


def _deck_faults(ruleset: rulec.Ruleset, decks: Sequence[str]) -> Iterator[Diagnostic]:
    for deck in decks:
        try:
            ruleset.start(decks=[deck] * ruleset.players.start, trace=False)
        except rulec.InvalidRuleset as error:
            yield from error.diagnostics
