"""Whole processes: checking a ruleset, and simulating on two cores."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import Ratio
from benchmarks.timing import Clock, Side, Timer
from rulec.folder import bundled, locate

SIMULATED_GAMES = 4_000
SIMULATION_ROUNDS = 2


def _python(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def _processes(*arguments: str) -> Side:
    def side(repeats: int, clock: Clock) -> int:
        with clock:
            for _ in range(repeats):
                _python(*arguments)
        return repeats

    return side


def _rules_bytes(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*.rules"))


def validate(timer: Timer) -> Iterator[Ratio]:
    """`rulec validate` on the largest bundled game, against importing our libraries."""
    folder = max((locate(name).parent for name in bundled()), key=_rules_bytes)
    ours, imports = timer.rates(
        _processes("-m", "rulec", "validate", str(folder)),
        _processes("-c", "import lark, attrs, yaml, jsonschema"),
    )
    measured = f"{1000 / ours:,.0f} against {1000 / imports:,.0f} ms"
    yield Ratio(f"validate {folder.name}: time / imports'", imports / ours, measured, at_most=3)


def jobs(timer: Timer) -> Iterator[Ratio]:
    """`rulec simulate` with two jobs against one. By the wall clock: it needs two idle cores."""
    command = ["-m", "rulec", "simulate", "deck_builder", "--players", "2", "--seed", "1"]
    command += ["--bots", "big_money,big_draw", "--games", str(SIMULATED_GAMES)]
    seconds: dict[int, list[float]] = {1: [], 2: []}
    for _ in range(min(timer.rounds, SIMULATION_ROUNDS)):
        for count, times in seconds.items():
            started = time.perf_counter()
            _python(*command, "--jobs", str(count))
            times.append(time.perf_counter() - started)
    one, two = map(min, seconds.values())
    measured = f"{two:.1f} against {one:.1f} s for {SIMULATED_GAMES:,} games, by the wall clock"
    yield Ratio("simulate: speed with two jobs / one", one / two, measured, at_least=1.7)
