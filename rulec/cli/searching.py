"""Finds the rulesets that `validate` and `test` are pointed at."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import rulec
from rulec.folder import find_rulesets, locate


def main_files(paths: Sequence[str] | None) -> list[Path]:
    """The main file of every ruleset at or under the paths, once each."""
    found: dict[Path, Path] = {}
    for path in paths or ["."]:
        mains = find_rulesets(Path(path)) if Path(path).exists() else [locate(path)]
        if not mains:
            raise rulec.InvalidSettings(
                f"There is no ruleset at or under `{path}`. "
                "A ruleset is a folder with a .rules file that declares a `game`."
            )
        for main in mains:
            found.setdefault(main.resolve(), main)
    return list(found.values())
