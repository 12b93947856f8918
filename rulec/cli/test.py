"""`rulec test`."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import typer
from attrs import Factory, define

import rulec
from rulec.cli.failures import RULES_AT_FAULT
from rulec.cli.options import Format, OutputFormat, Paths, Tables, load_ruleset
from rulec.cli.output import counted, print_diagnostics, print_json, say
from rulec.cli.searching import main_files
from rulec.testing.examples import run_examples
from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.drawing import as_json


@define
class _Report:
    """A failure with no example's title is an error that kept the ruleset from loading."""

    name: str
    passed: int = 0
    failures: list[tuple[str | None, Diagnostic]] = Factory(list)
    rules: Mapping[str, int] = Factory(dict)

    @property
    def failed(self) -> int:
        return sum(title is not None for title, _ in self.failures)


def command(
    paths: Paths = None, table: Tables = None, output_format: Format = OutputFormat.text
) -> None:
    """Run the examples of every ruleset at or under each path, and report rule coverage."""
    reports = []
    for main in main_files(paths):
        reports.append(_test(main, table))
        if output_format is OutputFormat.text:
            _print(reports[-1])
    if output_format is OutputFormat.json:
        print_json({"rulesets": [_as_json(report) for report in reports]})
    elif len(reports) > 1:
        failed = [report.name for report in reports if report.failures]
        verdict = f"{', '.join(failed)} failed" if failed else "all well"
        say(f"\nTested {counted(len(reports), 'ruleset')}: {verdict}.")
    if any(report.failures for report in reports):
        raise typer.Exit(RULES_AT_FAULT)


def _test(main: Path, tables: list[str] | None) -> _Report:
    try:
        ruleset = load_ruleset(str(main), tables=tables)
        examples = run_examples(ruleset)
    except rulec.InvalidRuleset as error:
        errors = [found for found in error.diagnostics if found.severity == "error"]
        return _Report(main.resolve().parent.name, failures=[(None, found) for found in errors])
    report = _Report(ruleset.name, rules=examples.rules)
    for result in examples.results:
        if result.failure is None:
            report.passed += 1
        else:
            report.failures.append((result.title, result.failure))
    return report


def _print(report: _Report) -> None:
    for title, diagnostic in report.failures:
        if title is not None:
            say(f'Example "{title}" failed:')
        print_diagnostics([diagnostic])
    if report.failures and not report.failed:
        say(f"{report.name}: not tested, because of {counted(len(report.failures), 'error')}.")
        return
    unused = [rule for rule, times in report.rules.items() if not times]
    summary = f"{report.name}: {counted(report.passed, 'example')} passed"
    if report.failed:
        summary += f", {report.failed} failed"
    if report.rules:
        total = len(report.rules)
        summary += f"; {total - len(unused)} of {counted(total, 'rule')} covered"
    say(f"{summary}.")
    for rule in unused:
        say(f"  No example is decided by {rule}")


def _as_json(report: _Report) -> dict[str, Any]:
    return {
        "name": report.name,
        "examples": {"passed": report.passed, "failed": report.failed},
        "games": 0,
        "rules": dict(report.rules),
        "failures": [{"example": title, **as_json(found)} for title, found in report.failures],
    }
