"""Finds the rulesets that `validate` and `test` are pointed at."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import rulec
from rulec.api.folder import find_rulesets, locate, read_file
from rulec.common.paths import on_disk
from rulec.common.windows import shell_line
from rulec_dsl.files import Unreadable, folded
from rulec_dsl.syntax import read_source


def main_files(paths: Sequence[str] | None) -> list[Path]:
    """The main file of every ruleset at or under the paths, once each."""
    found: dict[Path, Path] = {}
    for path in paths or ["."]:
        place = on_disk(path)
        mains = find_rulesets(place) if place.exists() else [locate(path)]
        if not mains:
            raise rulec.InvalidSettings(
                f"There is no ruleset at or under `{path}`. "
                "A ruleset is a folder with a .rules file that declares a `game`."
            )
        if place.is_file() and not _is_part_of(place, mains[0]):
            raise rulec.InvalidSettings(
                f"`{path}` is no part of a ruleset. Check a deck list with `rulec validate GAME "
                f"--deck {shell_line(path)}`, and a card table with `rulec validate GAME "
                f"--table {shell_line(f'NAME={path}')}`."
            )
        for main in mains:
            found.setdefault(main.resolve(), main)
    return list(found.values())


def _is_part_of(file: Path, main: Path) -> bool:
    """A table or a deck list stands for its ruleset only if the rules name it."""
    if file.suffix.lower() == ".rules":
        return True
    if main == file:
        return False
    try:
        sources = (read_source(one.name, read_file(one))[0] for one in main.parent.rglob("*.rules"))
        return any(folded(file.name) in folded(source.text) for source in sources)
    except Unreadable:
        return True  # Checking the ruleset will say so.
