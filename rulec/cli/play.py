"""`rulec play`."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from typing import Annotated

import typer

import rulec
from rulec.api.folder import bundled
from rulec.bots import default_bot
from rulec.cli.options import (
    Decks,
    Format,
    From,
    Language,
    Options,
    OutputFormat,
    Players,
    Seat,
    SeatedBots,
    Seed,
    Tables,
    Variants,
    load_ruleset,
    parse_options,
    parse_seat,
    parse_tables,
    warn_of_decks,
)
from rulec.cli.replay import replay_as_json
from rulec.common.text import counted, in_a_row, say, spaced, term
from rulec.common.writing import check_writable
from rulec.terminal.match import Match
from rulec.terminal.output import bots_aside, print_json
from rulec.terminal.prompt import Prompt
from rulec.terminal.saves import Restored, check_replaceable, restore, write_save
from rulec.terminal.wording import fact, title_of


def command(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]", help="A ruleset's folder, its main .rules file, or a bundled name."
        ),
    ] = None,
    players: Players = None,
    seat: Seat = None,
    watch: Annotated[bool, typer.Option("--watch", help="Let bots fill every seat.")] = False,
    bots: SeatedBots = None,
    seed: Seed = None,
    variant: Variants = None,
    option: Options = None,
    table: Tables = None,
    deck: Decks = None,
    example: From = None,
    load: Annotated[
        Path | None, typer.Option("--load", metavar="FILE", help="Go on with a saved game.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option("--save", metavar="FILE", help="Save the game on leaving.")
    ] = None,
    language: Language = None,
    output_format: Format = OutputFormat.text,
) -> None:
    """Play in the terminal against bots. You are Player 1 unless --seat says otherwise."""
    restored = None
    if output_format is OutputFormat.json and not watch:
        raise rulec.InvalidSettings(
            "`--format json` needs `--watch`. A program can take a seat through `rulec engine`."
        )
    if save is not None:
        check_replaceable(save)
        check_writable(save)
    if load is not None:
        if example is not None:
            raise rulec.InvalidSettings("Give `--load` or `--from`, not both.")
        if players is not None or seed is not None or variant or option or deck:
            raise rulec.InvalidSettings(
                "A saved game keeps its players, seed, variants, options and decks. "
                "Leave them out with `--load`."
            )
        restored = restore(load, game, parse_tables(table), language)
        ruleset, started = restored.ruleset, restored.game
    elif game is not None:
        ruleset = load_ruleset(game, variant, table)
        started = ruleset.start(
            players, seed, options=parse_options(option), decks=deck or None, example=example
        )
        warn_of_decks(ruleset, deck)
    else:
        raise rulec.InvalidSettings(f"Name a ruleset's folder, or one of: {', '.join(bundled())}.")

    viewer = parse_seat(1 if seat is None and not watch else seat, started.players)
    with ExitStack() as speech:

        def speak(rules: rulec.Ruleset) -> None:
            speech.enter_context(rules.speaking(language))

        speak(ruleset)
        match = _seat_bots(ruleset, started, viewer, watch, bots)
        if restored and restored.stopped:
            match.uncut = restored.text
        if output_format is OutputFormat.json:
            _watch_as_json(match, viewer, restored, save)
        else:
            _introduce(match, viewer, restored)
            _play(match, None if watch else viewer, speak, save)


def _watch_as_json(
    match: Match, viewer: int | None, restored: Restored | None, save: Path | None
) -> None:
    ruleset, started = match.ruleset, match.game
    try:
        with bots_aside():
            match.finish_quietly()
    finally:
        if save is not None:
            write_save(save, started.save(), match.uncut)
    changed, notes = (restored.rules_changed, restored.notes) if restored else (False, ())
    played = Restored(ruleset, started, len(started.history), changed, None, notes)
    print_json(replay_as_json(played, viewer) | {"seed": started.seed})


def _introduce(match: Match, viewer: int | None, restored: Restored | None) -> None:
    ruleset, started = match.ruleset, match.game
    match.screen.heading(title_of(ruleset, started))
    if ruleset.about:
        match.screen.line(term(ruleset.about))
    if settings := _settings_in_words(ruleset, started):
        match.screen.line(say("Playing with: {settings}.", settings=settings))
    if started.example:
        match.screen.line(
            started.example.notice, style="bold yellow" * bool(started.example.ends_with)
        )
    if restored:
        match.skip_old_news()
    for line in restored.notice(viewer) if restored else ():
        match.screen.line(line, style="bold yellow")


def _play(
    match: Match, seat: int | None, speak: Callable[[rulec.Ruleset], None], save: Path | None
) -> None:
    try:
        if seat is None:
            match.watch()
        else:
            Prompt(match, seat, speak, saves_on_leaving=save is not None).run()
    finally:
        if save is not None:
            match.save_to(save)
        match.screen.line(say("The seed was {seed}.", seed=match.game.seed), style="dim")


def _settings_in_words(ruleset: rulec.Ruleset, game: rulec.Game) -> str:
    saved = json.loads(game.save())
    options = ruleset.options | saved.get("options", {})
    facts = (fact(name, value) for name, value in options.items() if value)
    return in_a_row([*(term(spaced(name)) for name in saved.get("variants", ())), *facts])


def _seat_bots(
    ruleset: rulec.Ruleset, game: rulec.Game, viewer: int | None, watch: bool, bots: str | None
) -> Match:
    seats = [seat for seat in range(game.players) if watch or seat != viewer]
    specs = [spec.strip() for spec in (bots or "").split(",") if spec.strip()]
    if len(specs) > len(seats):
        raise rulec.InvalidSettings(
            f"`--bots` names {counted(len(specs), 'bot')} for {counted(len(seats), 'seat')}. "
            "Name fewer, or raise `--players`."
        )
    chosen = dict(zip(seats, cycle(specs or [default_bot(ruleset)])))
    return Match(ruleset, game, chosen, viewer)
