"""`rulec validate`."""

from __future__ import annotations

from typing import Annotated

import typer

from rulec.cli.failures import RULES_AT_FAULT
from rulec.cli.options import Format, OutputFormat, Paths, Tables, parse_tables
from rulec.cli.output import counted, print_diagnostics, print_json, say
from rulec.cli.searching import main_files
from rulec.folder import Folder
from rulec.validation import validate
from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.drawing import as_json


def command(
    paths: Paths = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    table: Tables = None,
    output_format: Format = OutputFormat.text,
) -> None:
    """Check every ruleset at or under each path, with its tables, decks and variants."""
    mains = main_files(paths)
    tables = {name: (str(path), path.read_bytes()) for name, path in parse_tables(table).items()}
    diagnostics: list[Diagnostic] = []
    for main in mains:
        name = main.resolve().parent.name
        diagnostics += validate(Folder(main.parent), main.name, name=name, tables=tables)
    errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    warnings = len(diagnostics) - errors
    if output_format is OutputFormat.json:
        found = [as_json(diagnostic) for diagnostic in diagnostics]
        print_json({"rulesets": [str(main) for main in mains], "diagnostics": found})
    else:
        print_diagnostics(diagnostics)
        verdict = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
        say(f"Checked {counted(len(mains), 'ruleset')}: {verdict if diagnostics else 'all well'}.")
    if errors or (strict and warnings):
        raise typer.Exit(RULES_AT_FAULT)
