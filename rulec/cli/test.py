"""`rulec test`."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from attrs import Factory, define, frozen

import rulec
from rulec.cli.failures import RULES_AT_FAULT
from rulec.cli.options import (
    Decks,
    Format,
    Options,
    OutputFormat,
    Paths,
    Players,
    Tables,
    Variants,
    load_ruleset,
    parse_options,
    warn_of_decks,
)
from rulec.cli.ruleset_search import main_files
from rulec.common.windows import shell_line
from rulec.common.writing import write_atomically
from rulec.terminal.output import describe_os_error, print_diagnostics, print_json, say
from rulec.terminal.saves import check_replaceable
from rulec.testing.examples import run_examples
from rulec.testing.fault_report import saved, settings_in_words, story
from rulec.testing.inside import model_of
from rulec.testing.plans import Pinned, Planner
from rulec.testing.search import SearchReport, search
from rulec.testing.trials import Finding
from rulec_dsl.diagnostics import Diagnostic
from rulec_dsl.drawing import as_json
from rulec_dsl.words import counted

_FOLDER = Path("rulec-failures")
_MOST_NAMED = 20


@frozen
class _Broken:
    """`advice` says how to replay the game, or why there is no `file`."""

    finding: Finding
    story: list[str]
    file: Path | None
    advice: str


@define
class _Report:
    """A failure with no example's title is an error that kept the ruleset from loading."""

    name: str
    passed: int = 0
    failures: list[tuple[str | None, Diagnostic]] = Factory(list)
    rules: Mapping[str, int] = Factory(dict)
    search: SearchReport = Factory(SearchReport)
    broken: list[_Broken] = Factory(list)
    note: str = ""

    @property
    def failed(self) -> int:
        return sum(title is not None for title, _ in self.failures)

    @property
    def is_well(self) -> bool:
        return not self.failures and not self.broken


def command(
    paths: Paths = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            metavar="N",
            min=0,
            help="How many games to search. By default, a few seconds' worth.",
            show_default=False,
        ),
    ] = None,
    seed: Annotated[
        int, typer.Option("--seed", metavar="N", help="Another seed searches other games.")
    ] = 0,
    players: Players = None,
    variant: Variants = None,
    option: Options = None,
    deck: Decks = None,
    table: Tables = None,
    output_format: Format = OutputFormat.text,
) -> None:
    """Run the examples of every ruleset at or under each path, and search for broken games."""
    pinned = Pinned(players, parse_options(option), deck or ())
    reports: list[_Report] = []
    files: set[Path] = set()
    for main in main_files(paths):
        try:
            ruleset = load_ruleset(str(main), variant, table)
            warn_of_decks(ruleset, deck)
            report = _run_examples(ruleset)
            if games != 0:
                _search(report, main, Planner(ruleset, pinned), games, seed, files)
        except rulec.InvalidRuleset as error:
            errors = [(None, found) for found in error.diagnostics if found.severity == "error"]
            report = _Report(main.resolve().parent.name, failures=[*errors])
        reports.append(report)
        if output_format is OutputFormat.text:
            _print(report)
    failed = [report.name for report in reports if not report.is_well]
    if output_format is OutputFormat.json:
        print_json({"rulesets": [_as_json(report) for report in reports]})
    elif len(reports) > 1:
        verdict = f"{', '.join(failed)} failed" if failed else "all well"
        say(f"\nTested {counted(len(reports), 'ruleset')}: {verdict}.")
    if failed:
        raise typer.Exit(RULES_AT_FAULT)


def _run_examples(ruleset: rulec.Ruleset) -> _Report:
    examples = run_examples(ruleset)
    report = _Report(ruleset.name, rules=examples.rules)
    for result in examples.results:
        if result.failure is None:
            report.passed += 1
        else:
            report.failures.append((result.title, result.failure))
    return report


def _search(
    report: _Report, main: Path, planner: Planner, games: int | None, seed: int, files: set[Path]
) -> None:
    model = model_of(planner.ruleset(planner.simplest.variants))
    if model.deck_sections and not model.deck_lists and not planner.simplest.decks:
        report.note = "No game was searched: it has no deck lists. Give some with `--deck`."
        return

    def progress(played: int) -> None:
        print(f"\rSearching: {counted(played, 'game')}", end="", file=sys.stderr, flush=True)

    is_watched = sys.stderr.isatty()
    try:
        report.search = search(planner, games, seed, progress if is_watched else None)
    finally:
        if is_watched:
            print(f"\r{' ' * 32}\r", end="", file=sys.stderr, flush=True)
    for finding in report.search.findings:
        ruleset = planner.ruleset(finding.plan.variants)
        names = (_FOLDER / f"{ruleset.name}-{number}.json" for number in range(1, len(files) + 2))
        file = next(name for name in names if name not in files)
        files.add(file)
        advice = "To see it all: " + shell_line("rulec", "replay", file, "--game", main)
        problem = _write(file, saved(ruleset, finding))
        written = None if problem else file
        report.broken.append(_Broken(finding, story(ruleset, finding), written, problem or advice))


def _write(file: Path, text: str) -> str:
    try:
        file.parent.mkdir(exist_ok=True)
        check_replaceable(file)
        write_atomically(file, text)
    except OSError as error:
        return f"The game could not be saved. {describe_os_error(error)}"
    except rulec.InvalidSettings:
        return f"The game was not saved: `{file}` exists and is not a saved game."
    return ""


def _print(report: _Report) -> None:
    for title, diagnostic in report.failures:
        if title is not None:
            say(f'Example "{title}" failed:')
        print_diagnostics([diagnostic])
    if report.failures and not report.failed:
        say(f"{report.name}: not tested, because of {counted(len(report.failures), 'error')}.")
        return
    for broken in report.broken:
        say(f"A broken game of {report.name} ({settings_in_words(broken.finding)}):")
        say("\n".join(f"  {line}" for line in broken.story))
        print_diagnostics([broken.finding.diagnostic])
        if broken.finding.chain:
            say(f"It happened in: {' > '.join(broken.finding.chain)}")
        say(f"{broken.advice}\n")
    unused = [rule for rule, times in report.rules.items() if not times]
    summary = f"{report.name}: {counted(report.passed, 'example')} passed"
    if report.failed:
        summary += f", {report.failed} failed"
    if report.rules:
        total = len(report.rules)
        summary += f"; {total - len(unused)} of {counted(total, 'rule')} covered"
    if report.search.games:
        found = f"{counted(len(report.broken), 'fault')} found" if report.broken else "none broken"
        summary += f"; {counted(report.search.games, 'game')} searched, {found}"
    say(f"{summary}.")
    # A failed example covers nothing, whatever it is about.
    for rule in () if report.failed else unused:
        say(f"  No example checks {rule}")
    # Games that broke off early say little about what can matter.
    if not report.broken:
        _print_names("Rules that never mattered in those games", report.search.idle_rules)
        _print_names("Cards that never mattered in those games", report.search.idle_cards)
    if report.note:
        say(f"  {report.note}")
    sys.stdout.flush()


def _print_names(title: str, names: Sequence[str]) -> None:
    if names:
        more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
        text = f"{title}: {', '.join(names[:_MOST_NAMED])}{more}."
        say(textwrap.fill(text, 100, initial_indent="  ", subsequent_indent="    "))


def _as_json(report: _Report) -> dict[str, Any]:
    failures = [{"example": title, **as_json(found)} for title, found in report.failures]
    for broken in report.broken:
        plan = broken.finding.plan
        game = {
            "players": plan.players,
            "variants": plan.variants,
            "options": plan.options,
            "decks": plan.decks,
            "seed": plan.seed,
            "moves": len(broken.finding.moves),
            "story": broken.story,
            "chain": broken.finding.chain,
            "replay": broken.file and str(broken.file),
        }
        failures.append({"example": None, **as_json(broken.finding.diagnostic), "game": game})
    return {
        "name": report.name,
        "examples": {"passed": report.passed, "failed": report.failed},
        "games": report.search.games,
        "rules": dict(report.rules),
        "never_mattered": {"rules": report.search.idle_rules, "cards": report.search.idle_cards},
        "failures": failures,
    }
