"""`--replay SEED`: one game of a run of the lab, played again and shown."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import typer

import rulec
from rulec.cli.failures import RULES_AT_FAULT
from rulec.cli.options import OutputFormat
from rulec.cli.replay import replay_as_json, show_replay
from rulec.common.writing import write_atomically
from rulec.lab.failed_games import save_name
from rulec.lab.playing import Mishap, watched
from rulec.lab.recipes import Recipe, table_for
from rulec.terminal.output import bots_aside, print_json, say
from rulec.terminal.saves import Restored
from rulec_dsl.words import player_name


def rerun(
    recipes: Sequence[Recipe],
    labels: Sequence[str],
    seed: int,
    folder: Path | None,
    output_format: OutputFormat,
) -> None:
    as_json = output_format is OutputFormat.json
    if as_json and len(recipes) > 1:
        raise rulec.InvalidSettings(
            "`--replay` shows several sides as text. For JSON, add `--save-to`."
        )
    has_mishap = False
    for side, (recipe, label) in enumerate(zip(recipes, labels, strict=True)):
        table = table_for(recipe)
        with bots_aside():
            played = watched(table, seed)
        save = played.save if isinstance(played, Mishap) else played[1].save()
        if save is None:
            assert isinstance(played, Mishap)
            raise rulec.Error(f"This game failed while it was being set up. {played.message}")
        if folder is not None:
            folder.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / save_name(table.ruleset.name, seed, side, len(recipes)), save)
        restored = Restored.of(table.ruleset, save)
        has_mishap |= isinstance(played, Mishap)
        if as_json:
            print_json(replay_as_json(restored, None))
            continue
        bots, decks = table.seating.of(seed)
        say(f"{label}, seed {seed}" if label else f"Seed {seed}")
        for seat, bot in enumerate(bots):
            say(f"{player_name(seat)}: {bot.spec}" + (f", with {decks[seat]}" if decks else ""))
        show_replay(restored, None)
        if isinstance(played, Mishap) and restored.stopped is None:
            say(played.message)
        say()
    if has_mishap:
        raise typer.Exit(RULES_AT_FAULT)
