"""Reads and writes saved games, and finds the ruleset that a save belongs to."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from attrs import frozen

import rulec
from rulec.common.described import described
from rulec.common.limits import SAVE_BYTES
from rulec.common.paths import on_disk, rules_files_in
from rulec.common.text import folded, in_turn, say, say_n
from rulec.common.windows import shell_line
from rulec.common.writing import write_atomically


@frozen
class Restored:
    """`stopped` says why the game did not reach the save's last move."""

    ruleset: rulec.Ruleset
    game: rulec.Game
    saved_moves: int
    rules_changed: bool
    stopped: str | None
    notes: Sequence[dict[str, Any]] = ()
    text: str = ""

    @staticmethod
    def of(ruleset: rulec.Ruleset, text: str) -> Restored:
        opened = ruleset.reopen(text)
        counts = (opened.saved_moves, opened.rules_changed)
        return Restored(ruleset, opened.game, *counts, opened.cut or None, opened.notes, text)

    def notes_for(self, seat: int | None) -> list[dict[str, Any]]:
        """With no seat, also those that may tell a hidden card."""
        return [note for note in self.notes if seat is None or not note["secret"]]

    def notice(self, seat: int | None) -> list[str]:
        """What to tell somebody who expects the game as it was saved, a line each."""
        head = [say("The rules have changed since this game was saved.")] * self.rules_changed
        if self.stopped is not None:
            head.append(
                say_n(
                    "Replayed {made} of its {n} move.",
                    "Replayed {made} of its {n} moves.",
                    self.saved_moves,
                    made=len(self.game.history),
                )
            )
            head.append(self.stopped)
        elif self.rules_changed:
            head.append(say("Its moves are all still legal, but results may differ."))
        notes = [note["text"] for note in self.notes_for(seat) if note["type"] != "cut"]
        return [in_turn(head), *notes] if head else []


def restore(
    path: Path, game: str | None, tables: Mapping[str, Path], language: str | None = None
) -> Restored:
    text, save = _read(on_disk(path))
    ruleset = _ruleset_of(path, save, game, tables)
    try:
        with ruleset.speaking(language):
            return Restored.of(ruleset, text)
    except rulec.InvalidSave as error:
        raise rulec.InvalidSave(f"{path}: {error}") from None


def check_replaceable(path: Path) -> None:
    """A slip of the keyboard must not put a save in place of somebody's rules."""
    if path.is_file() and path.stat().st_size:
        try:
            _read(path)
        except rulec.InvalidSave:
            raise rulec.InvalidSettings(
                f"`{path}` exists and is not a saved game. Choose another name."
            ) from None


def write_save(path: Path, text: str, uncut: str | None = None) -> list[str]:
    """Gives what to say of it. If the file holds `uncut`, the whole of a cut game, that is kept."""
    check_replaceable(path)
    said = [say("Saved to {file}.", file=path)]
    if uncut not in (None, text) and path.is_file() and path.stat().st_size:
        old, _ = _read(path)
        if old == uncut:
            endings = (f"-whole{f'-{n}' * (n > 1)}" for n in count(1))
            aside = next(
                p for one in endings if not (p := path.with_stem(path.stem + one)).exists()
            )
            write_atomically(aside, old)
            said.append(say("The game as it was before the cut is kept in {file}.", file=aside))
    write_atomically(path, text)
    return said


def _read(path: Path) -> tuple[str, dict[str, Any]]:
    with path.open("rb") as file:
        data = file.read(SAVE_BYTES + 1)
    if len(data) > SAVE_BYTES:
        raise rulec.InvalidSave(f"{path} is too large: a save has at most {SAVE_BYTES:,} bytes.")
    try:
        text = data.decode(json.detect_encoding(data))
        save = json.loads(text)
    except json.JSONDecodeError as error:
        raise rulec.InvalidSave(
            f"{path} is not a saved game, or is damaged at line {error.lineno}, "
            f"column {error.colno}."
        ) from None
    except (ValueError, RecursionError):
        save = None
    match save:
        case {"ruleset": str(), "moves": list()}:
            return text, save
    raise rulec.InvalidSave(f"{path} is not a saved game.")


def _ruleset_of(
    path: Path, save: dict[str, Any], game: str | None, tables: Mapping[str, Path]
) -> rulec.Ruleset:
    """Of the rulesets that have the save's name, the one with its rules, or else the first."""
    variants, saved = save.get("variants", []), save.get("tables", {})
    if not (
        isinstance(variants, list)
        and isinstance(saved, dict)
        and all(isinstance(text, str) and "\0" not in text for text in [*variants, *saved.values()])
    ):
        raise rulec.InvalidSave(f"{path} is damaged: its `variants` or `tables` are not names.")
    files = {name: Path(file) for name, file in saved.items()} | dict(tables)
    for name, file in files.items():
        if not on_disk(file).is_file():
            raise rulec.InvalidSettings(
                f"This game was played with the table `{file}`, which is not there. "
                f"Say where it is with `--table {name}=FILE`."
            )
    outcomes: list[rulec.Ruleset | rulec.Error] = []
    for place in [game] if game else _places(path, save["ruleset"]):
        try:
            ruleset = rulec.load(place, variants=variants, tables=files)
        except rulec.Error as error:
            outcomes.append(error)
            continue
        if described(ruleset).data["fingerprint"] == save.get("fingerprint"):
            return ruleset
        outcomes.append(ruleset)
    if not outcomes:
        word = shell_line(path)
        raise rulec.InvalidSettings(
            f"{path} is a game of `{save['ruleset']}`, which is not near here. Name its folder: "
            f"`rulec replay {word} --game GAME`, or `rulec play GAME --load {word}`."
        )
    if isinstance(outcomes[0], rulec.Error):
        raise outcomes[0]
    return outcomes[0]


def _places(save: Path, name: str) -> Iterator[str]:
    """Folders of this name here and near the save, then the bundled game."""
    here, near = Path(), save.parent
    folders = [here, near, near / "..", *here.glob("*"), *near.glob("*"), *here.glob("rulesets/*")]
    for folder in {folder.resolve(): folder for folder in folders}.items():
        if folded(folder[0].name) == folded(name) and rules_files_in(folder[0]):
            yield str(folder[1])
    if name in rulec.bundled():
        yield str(rulec.bundled()[name])
