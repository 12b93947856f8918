"""Whole processes: checking a ruleset."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Ratio
from benchmarks.timing import Clock, Side, Timer
from rulec.api.folder import bundled, locate


def _python(*arguments: str) -> None:
    # With bytecode kept, as it is for any installed package.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=environment)


def processes(*arguments: str) -> Side:
    def side(repeats: int, clock: Clock) -> int:
        with clock:
            for _ in range(repeats):
                _python(*arguments)
        return repeats

    return side


def _rules_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*.rules"))


def largest_game() -> Path:
    return max((locate(name).parent for name in bundled()), key=_rules_bytes)


def validate(timer: Timer) -> Iterator[Ratio]:
    """`rulec validate` on the largest bundled game, against importing our libraries."""
    folder = largest_game()
    ours, imports = timer.rates(
        processes("-m", "rulec", "validate", str(folder)),
        processes("-c", "import lark, attrs, yaml, jsonschema"),
    )
    measured = f"{1000 / ours:,.0f} against {1000 / imports:,.0f} ms"
    yield Ratio(f"validate {folder.name}: time / imports'", imports / ours, measured, at_most=4.2)
