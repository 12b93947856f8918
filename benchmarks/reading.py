"""What a front end pays to learn what a move did."""

from __future__ import annotations

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass

import rulec
from benchmarks.bundled import rulesets
from benchmarks.playing import advance
from benchmarks.report import Ratio, microseconds
from benchmarks.timing import Clock, Side, Timer

# So many games go in step, as reading the clock is slow beside reading one game's changes.
GAMES_IN_STEP = 4
EARLY, LATE, STRETCH = 20, 2_000, 200

RELAY = """rulec 1

game "Relay":
    players 4

card Baton

table:
    deck: pile of Baton, seen by nobody

player:
    hand: pile of Baton, seen by owner

cards Baton from "batons.csv" into deck

phase main:
    shuffle deck
    repeat 1000 times:
        for p in players:
            draw 2 from deck to p.hand
            p acts: give

action give(card in me.hand):
    move me.hand to deck
"""


@dataclass(frozen=True)
class _Reader:
    """The first seat reads after every move. Only that is timed, and not its first reading."""

    ruleset: rulec.Ruleset
    players: int
    as_text: bool = False
    first: int = 0
    most: int = 10_000

    def side(self, of_views: bool) -> Side:
        def side(repeats: int, clock: Clock) -> int:
            return sum(self._read(batch, of_views, clock) for batch in range(repeats))

        return side

    def _read(self, batch: int, of_views: bool, clock: Clock) -> int:
        choose, reads = random.Random(batch).choice, 0
        seeds = range(batch * GAMES_IN_STEP, (batch + 1) * GAMES_IN_STEP)
        games = [advance(self.ruleset.start(self.players, s), self.first, choose) for s in seeds]
        counts = {game: len(game.view(0) if of_views else game.changes(0)) for game in games}
        for _ in range(self.most):
            if not (games := [advance(game, 1, choose) for game in games if not game.over]):
                break
            with clock:
                for game in games:
                    data = game.view(0) if of_views else game.changes(0, counts[game])
                    counts[game] += len(data)
                    if self.as_text:
                        json.dumps(data)
            reads += len(games)
        return reads


def changes(timer: Timer) -> Iterator[Ratio]:
    """Reading a move's changes, against reading the view, and late in a game against early."""
    for ruleset, players in rulesets():
        readers = _Reader(ruleset, players), _Reader(ruleset, players, as_text=True)
        rates = timer.rates(*(one.side(of_views) for one in readers for of_views in (False, True)))
        work, measured = (
            f"{ruleset.name}: time for changes / view",
            microseconds(rates[0], rates[1], "move"),
        )
        yield Ratio(work, rates[1] / rates[0], measured, at_most=0.33)
        yield Ratio("  as JSON text", rates[3] / rates[2], microseconds(rates[2], rates[3], "move"))
    names = "".join(f"Baton {number}\n" for number in range(40))
    relay = rulec.load_files({"relay.rules": RELAY, "batons.csv": f"name\n{names}"})
    readers = (
        _Reader(relay, 4, first=LATE, most=STRETCH),
        _Reader(relay, 4, first=EARLY, most=STRETCH),
    )
    late, early = timer.rates(*(one.side(of_views=False) for one in readers))
    work = f"Time for changes: after {LATE:,} moves / after {EARLY}"
    yield Ratio(work, early / late, microseconds(late, early, "move"), at_most=1.3)
