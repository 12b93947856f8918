"""Plays a saved game again."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import field, frozen

from rulec_dsl.words import player_name, shortened
from rulec_interpreter.errors import Error, InvalidSave
from rulec_interpreter.game import saves
from rulec_interpreter.game.carrying import notes
from rulec_interpreter.game.carrying.cards import Tables
from rulec_interpreter.game.carrying.settings import Choices, as_saved
from rulec_interpreter.game.carrying.trials import best_trial
from rulec_interpreter.game.game import Game, check_seed
from rulec_interpreter.game.rows import Row, digests
from rulec_interpreter.layout.fields import CHANCE, HOST
from rulec_interpreter.program.program import Program
from rulec_interpreter.program.settings import Settings

# A message quotes the save, which may hold anything.
_short = partial(shortened, most=400)


@frozen
class Reopened:
    """A saved game under today's rules. `cut` says why it stops short of `saved_moves`, if it does.

    `notes` say what was kept and what changed. Those that are `secret`, and `cut`, may name
    hidden cards.
    """

    game: Game
    saved_moves: int
    rules_changed: bool
    cut: str
    notes: list[dict[str, Any]]
    _cause: Error | None = field(default=None, repr=False)


def restore(program: Program, text: str | bytes, traced: bool) -> Game:
    opened = reopen(program, text, traced)
    if opened.cut:
        raise InvalidSave(opened.cut, opened.game) from opened._cause
    return opened.game


def reopen(program: Program, text: str | bytes, traced: bool) -> Reopened:
    save, model = saves.parse(text), program.model
    example = save.get("example") or {}
    has_moved = bool(example) and example != saves.example_of(model, example["title"])
    is_changed = save["fingerprint"] != model.fingerprint or has_moved
    is_carried = (is_changed or save.get("carried")) and save.get("outcomes") is not None
    moves, trial = save["moves"], None
    if is_carried:
        saves.check_deal(save)
    try:
        seed = check_seed(int(save["seed"]))
        if is_carried:
            rows = [Row(*row) for row in save["cards"]]
            tables = Tables(rows, model, digests(program.compiler))
            choices = Choices(program, save, tables)
            trial = best_trial(program, save, tables, choices)
            game, moves = _begun(program, trial.settings, traced, trial.key), trial.moves
        else:
            game = _begun(program, as_saved(program, save), traced, b"%d" % seed)
    except Error as error:
        raise InvalidSave(f"The saved game cannot be started. {_short(error)}") from error
    cut, cause = _play(game, moves)
    if cut and save["ruleset"] != model.name:
        cut += f" This is a save of `{_short(save['ruleset'])}`, not `{model.name}`."
    said = [notes.of_cut(len(game.history), len(moves))] if cut else []
    said += [notes.of_example(example["title"])] if has_moved else []
    if is_changed and trial:
        said += [*notes.of_tables(tables, trial), *notes.of_options(save, game)]
        said += [*notes.of_decks(program, choices, trial), *notes.of_deal(save, trial, game)]
    elif is_changed:
        said += [notes.of_old_format()] * (save["chance"] == "seeded")
        said += notes.of_options(save, game)
    return Reopened(game, len(moves), is_changed, cut, said, cause)


def _begun(program: Program, settings: Settings, traced: bool, key: bytes) -> Game:
    game = Game._laid_out(program.setup(settings, traced), 0)
    game._key = key
    game._begin()
    return game


def _play(game: Game, moves: Sequence[tuple[int, str]]) -> tuple[str, Error | None]:
    for number, (seat, move) in enumerate(moves, 1):
        try:
            game.play(seat, move)
        except Error as error:
            mover = {CHANCE: "chance", HOST: "the host"}.get(seat) or player_name(seat)
            cut = f"Move {number}, `{_short(move)}` by {mover}, cannot be replayed. "
            return cut + _short(error), error
    return "", None
