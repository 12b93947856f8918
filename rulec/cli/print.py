"""`rulec print`."""

from __future__ import annotations

import enum
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer
from attrs import evolve

import rulec
from rulec.api.folder import locate
from rulec.api.needed import missing_pictures
from rulec.cli.options import (
    GameName,
    Language,
    Options,
    Tables,
    Variants,
    load_ruleset,
    parse_options,
    whole_number,
)
from rulec.common.text import counted, listed
from rulec.common.writing import check_writable, write_atomically
from rulec.printing.changes import Printed, as_printed, changes
from rulec.printing.designs import Designs
from rulec.printing.folder import file_stems, write_folder
from rulec.printing.sheets import MOST_BLEED, SIZES, Size, grid_for, size_called
from rulec.printing.stock import Card, Order, stock
from rulec.terminal.output import print_diagnostics, say

_MOST_NAMED = 12


class PrintFormat(enum.StrEnum):
    pdf = "pdf"
    png = "png"
    tts = "tts"


class Paper(enum.StrEnum):
    a4 = "a4"
    letter = "letter"


def _option(flag: str, metavar: str, help: str) -> object:
    parser = whole_number if metavar == "N" else None
    return typer.Option(flag, metavar=metavar, help=help, parser=parser)


def command(
    game: GameName,
    output: Annotated[
        Path, _option("--output", "PATH", "FILE.pdf, or a folder for `--format png` and `tts`.")
    ],
    print_format: Annotated[
        PrintFormat,
        typer.Option("--format", help="Sheets, a picture of each card, or Tabletop Simulator."),
    ] = PrintFormat.pdf,
    paper: Annotated[
        Paper, typer.Option("--paper", case_sensitive=False, help="The sheets' size.")
    ] = Paper.a4,
    size: Annotated[
        str, _option("--size", "SIZE", f"{', '.join(SIZES)}, or millimetres like 63x88.")
    ] = "poker",
    sideways: Annotated[
        bool, typer.Option("--sideways", help="Lay every card on its side.")
    ] = False,
    bleed: Annotated[float, _option("--bleed", "MM", "Go on past each edge by this much.")] = 0,
    backs: Annotated[
        bool | None,
        typer.Option(
            "--backs/--no-backs",
            help="Print on both sides. By default, sheets do so only if a card has two faces.",
        ),
    ] = None,
    cut_marks: Annotated[
        bool, typer.Option("--cut-marks/--no-cut-marks", help="Show where to cut.")
    ] = True,
    save_ink: Annotated[
        bool, typer.Option("--save-ink", help="Use outlines, and leave pictures out.")
    ] = False,
    font: Annotated[str | None, _option("--font", "FAMILY", "A font that is installed.")] = None,
    changed_since: Annotated[
        str | None,
        _option("--changed-since", "FOLDER", "Only what differs from this copy of the ruleset."),
    ] = None,
    deck: Annotated[
        list[str] | None,
        _option("--deck", "DECK", "Only this deck list, by name or file. May be repeated."),
    ] = None,
    tokens: Annotated[int | None, _option("--tokens", "N", "So many of each token.")] = None,
    players: Annotated[
        int | None, _option("--players", "N", "Cards for so many. By default, for any number.")
    ] = None,
    url: Annotated[
        str | None,
        _option("--url", "ADDRESS", "With `--format tts`: where you will put the folder."),
    ] = None,
    option: Options = None,
    variant: Variants = None,
    table: Tables = None,
    language: Language = None,
) -> None:
    """Print the cards: as sheets to cut out, as pictures, or for Tabletop Simulator."""
    # These need the extra, and `--help` does not.
    from rulec.printing.job import Job
    from rulec.printing.typesetter import Style

    _check(output, print_format, bleed, backs, tokens, url)
    cut = Size(*size_called(size), bleed)
    grid = grid_for(paper, cut) if print_format is PrintFormat.pdf else None
    ruleset = load_ruleset(game, variant, table)
    order = Order(deck or (), players, parse_options(option), tokens)
    with ruleset.speaking(language), tempfile.TemporaryDirectory(prefix="rulec-") as scratch:
        cards, designs = stock(ruleset, order), Designs(ruleset, sideways=sideways)
        if not cards:
            raise rulec.InvalidSettings(f"{ruleset.title} has no cards to print.")
        backs = True if backs is None and not grid else backs
        has_backs = _has_backs(cards, backs)
        if changed_since is not None:
            now = as_printed(cards, designs, backs=has_backs)
            before = _earlier(
                changed_since, ruleset, variant or (), order, sideways, language, backs
            )
            found = changes(before, now, cards)
            if spare := [f"{n} × {' / '.join(sorted(faces))}" for faces, n in found.spare.items()]:
                say(f"Take out of the earlier print: {listed(spare)}.")
            if not (cards := found.cards):
                say(f"No card is new or changed since {changed_since}, so nothing was written.")
                return
            say(f"New or changed: {_some([' / '.join(card.faces) for card in cards])}.")
        job = Job(cards, designs, Style(cut, save_ink, font), Path(scratch), backs=has_backs)
        if grid:
            data, sheets = job.pdf(grid, marks=cut_marks)
            write_atomically(output, data)
            say(f"Wrote {output}: {_count(cards)} on {counted(sheets, 'sheet')}.")
            how = ", on both sides, flipping on the long edge" if has_backs else ""
            say(f"Print it at its actual size (100%){how}.")
        elif print_format is PrintFormat.png:
            _write(output, job.pngs(), cards)
        else:
            (stem,) = file_stems([ruleset.name])
            address = url or f"file:///{output.resolve().as_posix().lstrip('/')}"
            _write(output, job.tabletop(stem, f"{address.rstrip('/')}/"), cards)
            say(f"Copy {stem}.json and {stem}.png to Tabletop Simulator's Saves/Saved Objects.")
    if ruleset.decks and not deck:
        say(f"For a deck to play with, add `--deck` and its name: {listed(ruleset.decks, 'or')}.")
    if tokens is None and any(card.get("token") for card in ruleset.cards):
        say("Its rules make tokens. `--tokens 4` prints four of each.")
    print_diagnostics(missing_pictures(locate(game), variant or ()), stream=sys.stderr)
    for warning in job.warnings:
        say(f"warning: {warning}", stream=sys.stderr)


def _check(
    output: Path,
    asked: PrintFormat,
    bleed: float,
    backs: bool | None,
    tokens: int | None,
    url: str | None,
) -> None:
    is_pdf, is_tts, ending = (
        asked is PrintFormat.pdf,
        asked is PrintFormat.tts,
        output.suffix.lower(),
    )
    is_file = output.is_file() or (ending in (".pdf", ".png", ".json") and not output.is_dir())
    mistakes = {
        f"`--output` takes a `.pdf` file, not `{output}`. For a folder, add `--format png` or "
        "`--format tts`.": is_pdf and ending != ".pdf",
        f"`--format {asked}` fills a folder, and `{output}` names a file.": not is_pdf and is_file,
        f"`--bleed` is 0 to {MOST_BLEED} mm, not {bleed:g}.": not 0 <= bleed <= MOST_BLEED,
        f"`--tokens` is 0 or more, not {tokens}.": (tokens or 0) < 0,
        "Tabletop Simulator cuts nothing off. Leave out `--bleed`.": is_tts and bleed > 0,
        "Tabletop Simulator needs backs. Leave out `--no-backs`.": is_tts and backs is False,
        "`--url` goes with `--format tts`.": url is not None and not is_tts,
        f"`--url` starts with https:// or http://, and `{url}` does not.": url is not None
        and not url.startswith(("https://", "http://")),
    }
    if mistake := next((words for words, is_made in mistakes.items() if is_made), None):
        raise rulec.InvalidSettings(mistake)
    if is_pdf:
        check_writable(output)


def _has_backs(cards: Sequence[Card], asked: bool | None) -> bool:
    return any(card.second_side for card in cards) if asked is None else asked


def _earlier(
    folder: str,
    latest: rulec.Ruleset,
    variants: Sequence[str],
    order: Order,
    sideways: bool,
    language: str | None,
    backs: bool | None,
) -> Printed:
    """As the same command would have printed it, but for what it did not have yet."""
    ruleset = rulec.load(folder)
    if known := [name for name in variants if name in ruleset.variants]:
        ruleset = rulec.load(folder, variants=known)
    then = evolve(
        order,
        options={name: value for name, value in order.options.items() if name in ruleset.options},
        players=order.players if order.players in ruleset.players else None,
        decks=[one for deck in order.decks if (one := _earlier_list(deck, latest, ruleset))],
    )
    # These may name cards that are new, so only the latest rules can read them.
    lone = [deck for deck in order.decks if deck not in latest.decks and not _within(deck, latest)]
    for deck in lone:
        say(f"`{deck}` has no earlier copy, so cards that were added to that list are not found.")
    with ruleset.speaking(language if language in ruleset.languages else None):
        cards = stock(ruleset, then) if then.decks or not order.decks else []
        if lone:
            tokens = None if then.decks else order.tokens
            listed_now = stock(latest, evolve(order, decks=lone, tokens=tokens))
            had = {card["name"] for card in ruleset.cards}
            cards += [card for card in listed_now if had.issuperset(card.faces)]
        designs = Designs(ruleset, sideways=sideways)
        return as_printed(cards, designs, backs=_has_backs(cards, backs))


def _earlier_list(deck: str, latest: rulec.Ruleset, earlier: rulec.Ruleset) -> str | None:
    if deck in latest.decks:
        return deck if deck in earlier.decks else None
    if earlier.path and (inner := _within(deck, latest)):
        return str(file) if (file := earlier.path.parent / inner).is_file() else None
    return None


def _within(file: str, ruleset: rulec.Ruleset) -> Path | None:
    """Its path in the ruleset's folder."""
    assert ruleset.path
    path, folder = Path(file).resolve(), ruleset.path.parent.resolve()
    return path.relative_to(folder) if path.is_relative_to(folder) else None


def _write(folder: Path, files: Mapping[str, bytes], cards: Sequence[Card]) -> None:
    left = write_folder(folder, files)
    say(f"Wrote {folder}: {_count(cards)} in {counted(len(files), 'file')}.")
    if left:
        say(f"An earlier print's files are still there: {_some(left)}.")


def _count(cards: Sequence[Card]) -> str:
    two_sided = sum(card.copies for card in cards if card.second_side)
    words = counted(sum(card.copies for card in cards), "card")
    return f"{words} ({two_sided} with two faces)" if two_sided else words


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *[f"{more} more"] * (more > 0)])
