"""`rulec fmt`."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Sequence
from difflib import unified_diff
from pathlib import Path
from typing import Annotated, Literal

import typer

import rulec
from rulec.cli.failures import RULES_AT_FAULT
from rulec.common.paths import on_disk
from rulec.common.writing import write_atomically
from rulec.terminal.output import describe_os_error, print_diagnostics, say
from rulec_dsl import limits
from rulec_dsl.formatter import format_source
from rulec_dsl.syntax import parse, read_source
from rulec_dsl.words import counted


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH]...", help="Rules files, or folders to search. By default, this folder."
        ),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing, and fail if a file would change.")
    ] = False,
    diff: Annotated[
        bool, typer.Option("--diff", help="As --check, and show what would change.")
    ] = False,
) -> None:
    """Put rules files in the standard layout. Their meaning and their comments stay."""
    write = not (check or diff)
    files = _rules_files(paths or [Path()])
    outcomes = Counter(_format(path, write=write, diff=diff) for path in files)
    summary = f"{counted(outcomes['changed'], 'file')} {'changed' if write else 'would change'}"
    summary += f", {outcomes['tidy']:,} already tidy"
    if outcomes["failed"]:
        summary += f", {outcomes['failed']:,} could not be formatted"
    say(f"{summary}.", stream=sys.stderr if diff else sys.stdout)
    if outcomes["failed"] or (outcomes["changed"] and not write):
        raise typer.Exit(RULES_AT_FAULT)


def _rules_files(paths: Sequence[Path]) -> list[Path]:
    found: dict[Path, Path] = {}
    for path in map(on_disk, paths):
        if not path.exists():
            raise rulec.InvalidSettings(f"There is no file or folder `{path}`.")
        files = [file for file in _candidates(path) if file.suffix.lower() == ".rules"]
        if not files:
            raise rulec.InvalidSettings(f"There is no .rules file at or under `{path}`.")
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _candidates(path: Path) -> list[Path]:
    """Hidden folders are not searched, and a link is followed only if it is named."""
    if not path.is_dir():
        return [path] if path.is_file() else []
    entries = sorted(e for e in path.iterdir() if not e.name.startswith(".") and not e.is_symlink())
    return [file for entry in entries for file in _candidates(entry)]


def _format(path: Path, *, write: bool, diff: bool) -> Literal["tidy", "changed", "failed"]:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
        source, problems = read_source(str(path), data)
        # A guessed encoding is only a warning, but writing the guess back would make it final.
        text = None if problems else format_source(source)
        if text is None:
            print_diagnostics(problems or parse(source).diagnostics, stream=sys.stderr)
            return "failed"
        if text == source.text:
            return "tidy"
        if write:
            write_atomically(path, text.replace("\n", "\r\n") if b"\r\n" in data else text)
    except OSError as error:
        say(f"error: {describe_os_error(error)}", stream=sys.stderr)
        return "failed"
    if diff:
        _print_diff(str(path), source.text, text)
    else:
        say(f"{'Formatted' if write else 'Would format'} {path}")
    return "changed"


def _print_diff(name: str, old: str, new: str) -> None:
    def lines(text: str) -> list[str]:
        *whole, rest = text.split("\n")
        return [*whole, f"{rest}\n\\ No newline at end of file"] if rest else whole

    say("\n".join(unified_diff(lines(old), lines(new), name, name, lineterm="")))
