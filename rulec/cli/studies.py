"""What the lab's commands share: options, the run with its progress bar, and reports."""

from __future__ import annotations

import json
import os
import secrets
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

import rulec
from rulec.bots.entrants import parse_bots
from rulec.cli.failures import INTERRUPTED, RULES_AT_FAULT
from rulec.cli.options import OutputFormat, warn_of_decks, whole_number
from rulec.common.windows import shell_line
from rulec.common.writing import check_writable, write_atomically
from rulec.lab.failed_games import MishapFolder
from rulec.lab.pools import Workers
from rulec.lab.recipes import Recipe, make_recipe, table_for
from rulec.lab.reports import terminal
from rulec.lab.reports.document import Document
from rulec.lab.reports.page import page
from rulec.lab.reports.spreadsheet import EFFECT_HEADING
from rulec.lab.running import Run
from rulec.lab.seating import MOST_GAMES
from rulec.lab.study import Study
from rulec.terminal.console import make_console
from rulec.terminal.output import bots_aside, describe_os_error, print_json, say
from rulec_dsl import limits

USUAL_GAMES = 1_000
EXPERIMENTER = "learned"
USUAL_FOLDER = Path("rulec-games")
_MOST_JOBS = 1_024
_LARGEST_SEED = 2**128


def _up_to(most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not 1 <= whole_number(text) <= most:
            raise typer.BadParameter(f"`{text}` is not from 1 to {most:,}.")
        return int(text)

    return parse


Games = Annotated[
    int, typer.Option("--games", metavar="N", parser=_up_to(MOST_GAMES), help="How many to play.")
]
Branches = Annotated[
    int | None,
    typer.Option(
        "--games",
        metavar="N",
        parser=_up_to(MOST_GAMES),
        help="How many the experiments branch from. By default, more if they are short.",
    ),
]
Bots = Annotated[
    str | None,
    typer.Option(
        "--bots",
        metavar="A,B,...",
        help="Rotated through the seats: random (the default), learned, expert, greedy, mcts, "
        "mcts:200, a strategy's name, or FILE.py:NAME.",
    ),
]
Experimenters = Annotated[
    str | None,
    typer.Option(
        "--bots", metavar="A,B,...", help=f"As for simulate, but by default {EXPERIMENTER}."
    ),
]
RotatedDecks = Annotated[
    list[str] | None,
    typer.Option(
        "--deck",
        metavar="DECK",
        help="A deck list's file or bundled name. May be repeated. By default, all of the game's.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", metavar="N", parser=_up_to(_MOST_JOBS), help="Processes. By default, one a core."
    ),
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]
Reports = Annotated[
    list[Path] | None,
    typer.Option(
        "--report", metavar="FILE", help="Write a .html, .csv or .json file too. May be repeated."
    ),
]
MaxMoves = Annotated[
    int | None,
    typer.Option(
        "--max-moves",
        metavar="N",
        parser=_up_to(limits.MOVES_PER_GAME),
        help="Count a longer game as unfinished.",
    ),
]
SaveFolder = Annotated[
    Path | None,
    typer.Option(
        "--save-to",
        metavar="FOLDER",
        help=f"Where failed games go (by default {USUAL_FOLDER}), or the game of --replay.",
    ),
]
Replay = Annotated[
    int | None,
    typer.Option(
        "--replay",
        metavar="SEED",
        parser=whole_number,
        help="Show one game of the run, move by move.",
    ),
]


class Layouts(NamedTuple):
    kind: str
    document: Callable[[Mapping[str, Any], str], Document]
    spreadsheet: Callable[[Mapping[str, Any]], str]


def check_reports(reports: Sequence[Path]) -> None:
    """Before the games are played, not after."""
    for path in reports:
        if path.suffix.lower() not in (".html", ".csv", ".json"):
            raise rulec.InvalidSettings(f"A report ends in .html, .csv or .json, unlike `{path}`.")
        if path.is_dir():
            raise rulec.InvalidSettings(f"`{path}` is a folder.")
        check_writable(path)
        if path.is_file() and path.stat().st_size and not _is_replaceable(path):
            raise rulec.InvalidSettings(f"`{path}` exists and is no report. Choose another name.")


def _is_replaceable(path: Path) -> bool:
    """A slip of the keyboard must not put a report in place of a card table."""
    if path.suffix.lower() != ".csv":
        return True
    with path.open("rb") as file:
        heading = file.readline(1_000)
    is_of_effects = EFFECT_HEADING.encode() in heading
    return is_of_effects or all(word in heading for word in (b"table", b"action", b"measure"))


def recipe_of(
    game: str,
    variants: Sequence[str] | None,
    tables: Mapping[str, Path],
    options: Mapping[str, str],
    players: int | None,
    bots: str | None,
    decks: Sequence[str] | None,
    max_moves: int | None,
    warns: bool = True,
) -> Recipe:
    ruleset = rulec.load(game, variants or (), tables)
    with bots_aside():
        recipe = make_recipe(
            ruleset, players, parse_bots(bots), decks or (), options, max_moves, tables
        )
    if warns:
        warn_of_decks(ruleset, decks)
    return recipe


@contextmanager
def study_of(
    recipes: Sequence[Recipe],
    seed: int | None,
    games: int | None,
    jobs: int | None,
    scheduler: str | None,
    folder: Path | None,
) -> Iterator[Study]:
    if jobs is not None and scheduler is not None:
        raise rulec.InvalidSettings("Give `--jobs` or `--scheduler`, not both.")
    if seed is None:
        # Small, so that games' seeds stay exact in spreadsheets and JavaScript.
        seed = secrets.randbelow(10**6)
    elif abs(seed) > _LARGEST_SEED:
        raise rulec.InvalidSettings("A run's seed is a whole number of at most 128 bits.")

    def play(run: Run, title: str) -> None:
        with _progress(run, title) as progress, bots_aside():
            run.play(jobs, scheduler, progress, workers)

    names = [table_for(recipe).ruleset.name for recipe in recipes]
    with Workers(games or MOST_GAMES) as workers:
        yield Study(seed, games, MishapFolder(folder or USUAL_FOLDER, names, seed), play)


@contextmanager
def _progress(run: Run, title: str) -> Iterator[Callable[[int, str], None]]:
    if not sys.stderr.isatty():
        said = {""}

        def say_once(done: int, note: str) -> None:
            if note not in said:
                said.add(note)
                say(f"{note}.", stream=sys.stderr)

        yield say_once
        return
    from rich import progress

    # With no thread to refresh it, the process can still be forked.
    bar = progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=make_console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    usual = f"{title} (Ctrl-C for the results so far)"
    task = bar.add_task(usual, total=run.games, completed=run.done)
    with bar:
        yield lambda done, note: bar.update(
            task, completed=done, description=note or usual, refresh=True
        )


def command_line(run: Run, words: Sequence[str], **options: object) -> str:
    """A command that gives the same results. An option's value may be a list, or None."""
    given = {**options, "games": run.done or run.games, "seed": run.seed}
    flags = [
        word
        for name, value in given.items()
        for one in (value if isinstance(value, list) else [value])
        if one is not None
        for word in (f"--{name.replace('_', '-')}", str(one))
    ]
    return shell_line("rulec", *words, *flags)


def deliver(
    run: Run,
    data: Mapping[str, Any],
    layouts: Layouts,
    command: str,
    reports: Sequence[Path],
    output_format: OutputFormat,
) -> None:
    """Files come first, as a reader of the terminal's output may stop early."""
    document = layouts.document(data, command)
    contents = {
        ".html": lambda: page(document, layouts.kind),
        ".csv": lambda: layouts.spreadsheet(data),
        ".json": lambda: json.dumps(data, indent=2, ensure_ascii=False) + "\n",
    }
    troubles = [run.folder.trouble] if run.folder and run.folder.trouble else []
    written = []
    for path in reports:
        content = contents[path.suffix.lower()]().encode(errors="replace")
        try:
            write_atomically(path, content)
            written.append(os.fspath(path))
        except OSError as error:
            troubles.append(error)
            # It may have been opened in a spreadsheet program while the games were played.
            with suppress(OSError):
                written.append(_write_beside(path, content))
    if output_format is OutputFormat.json:
        print_json(data)
    else:
        terminal.show(document, make_console())
    sys.stdout.flush()
    if written:
        say(f"Wrote {', '.join(written)}.", stream=sys.stderr)
    for trouble in troubles:
        say(f"error: {describe_os_error(trouble)}", stream=sys.stderr)
    if run.interrupted:
        raise typer.Exit(INTERRUPTED)
    if troubles or run.stopped or data.get("spoilt") or any(side.mishaps for side in run.sides):
        raise typer.Exit(RULES_AT_FAULT)


def _write_beside(path: Path, content: bytes) -> str:
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    free = next(name for name in names if not os.path.lexists(name))
    write_atomically(free, content)
    return os.fspath(free)
