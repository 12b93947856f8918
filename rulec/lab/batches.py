"""The work that is sent to a process or a cluster: some seeds, played on every side."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from attrs import frozen

from rulec.lab.measures import Sample, measurer_for
from rulec.lab.playing import Mishap, play
from rulec.lab.recipes import Recipe, table_for
from rulec.lab.tally import PairTally, Tally


@frozen
class Batch:
    """`pairs` sets each later side against the first. A mishap comes with its side's number."""

    sides: list[Tally]
    pairs: list[PairTally]
    mishaps: list[tuple[int, Mishap]]


Work: TypeAlias = Callable[[tuple[Recipe, ...], range], Batch]


@frozen
class Task:
    work: Work
    recipes: tuple[Recipe, ...]
    seeds: range

    def done(self) -> Done:
        for recipe in self.recipes:
            table_for(recipe)
        started = time.perf_counter()
        return Done(
            self.work(self.recipes, self.seeds), len(self.seeds), time.perf_counter() - started
        )


class Done(NamedTuple):
    batch: Batch
    games: int
    seconds: float


def play_batch(recipes: tuple[Recipe, ...], seeds: range) -> Batch:
    tables = [table_for(recipe) for recipe in recipes]
    measurers = [measurer_for(table) for table in tables]
    sides, pairs = [Tally() for _ in tables], [PairTally() for _ in tables[1:]]
    mishaps, played = [], [play(table, seeds) for table in tables]
    for seed in seeds:
        samples: dict[int, Sample] = {}
        for side, table in enumerate(tables):
            seats, record = played[side][seed]
            if not record.over:
                mishaps.append((side, Mishap.of(record, seed, table)))
                continue
            samples[side] = measurers[side].sample(record, seats)
            sides[side].add(seed, samples[side])
            if side and 0 in samples:
                pairs[side - 1].add(samples[0], samples[side])
    for side_tally in sides:
        side_tally.settle()
    for pair_tally in pairs:
        pair_tally.settle()
    return Batch(sides, pairs, mishaps)
