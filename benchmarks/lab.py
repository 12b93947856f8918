"""The balance lab: its speed beside pyminion, its use of two cores, and how well `mcts` plays."""

from __future__ import annotations

import json
import logging
import math
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import rulec
from benchmarks.report import Ratio, per_second
from benchmarks.timing import Clock, Timer
from rulec.bots.entrants import Entrant
from rulec.lab.batches import play_batch
from rulec.lab.recipes import make_recipe

STRATEGIES = ("big_money", "big_draw")
DUELS = 2_000
SIMULATED_GAMES = 200_000
SIMULATION_ROUNDS = 2
# The budget and the number of games.
MCTS_MATCHES = {
    "gift_craft": (200, 100),
    "carnival_of_monsters": (20, 40),
    "nightmare_tcg": (20, 40),
}


def _simulate(game: str, bots: str, games: int, *more: str) -> Any:
    command = [sys.executable, "-m", "rulec", "simulate", game, "--players", "2", "--seed", "1"]
    command += ["--bots", bots, "--games", str(games), "--format", "json", *more]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def pyminion(timer: Timer) -> Iterator[Ratio]:
    """big_money against big_draw: speed and results, against pyminion."""
    duel = _pyminion_duels()
    ruleset = rulec.load("deck_builder")
    bots = [Entrant(name) for name in STRATEGIES]
    recipe = make_recipe(ruleset, 2, bots)

    def bare(repeats: int, clock: Clock) -> int:
        players = [rulec.make_bot(name, ruleset, 0) for name in STRATEGIES]
        with clock:
            for seed in range(repeats):
                game = ruleset.start(2, seed, trace=False)
                seats = players[::-1] if seed % 2 else players
                while not game.over:
                    seat = game.waiting[0]
                    game.play(seat, seats[seat].choose(game, seat))
        return repeats

    def lab(repeats: int, clock: Clock) -> int:
        with clock:
            play_batch((recipe,), range(repeats))
        return repeats

    def peer(repeats: int, clock: Clock) -> int:
        with clock:
            for seed in range(repeats):
                duel(seed)
        return repeats

    # Enough games for the lab to go over to native code.
    lab(DUELS, Clock())
    *rates, theirs = timer.rates(bare, lab, peer)
    works = [
        "big_money v big_draw: speed / pyminion's",
        "  natively, with all of simulate's statistics",
    ]
    for work, ours, target in zip(works, rates, (2, 10), strict=True):
        yield Ratio(work, ours / theirs, per_second(ours, theirs, "games"), at_least=target)

    result = _simulate("deck_builder", ",".join(STRATEGIES), DUELS)
    shares = {"tie": result["game"]["shared_wins"]}
    shares |= {name: result["bots"][name]["win_share"] - shares["tie"] / 2 for name in STRATEGIES}
    their_results = Counter(map(duel, range(DUELS)))
    for outcome in (*STRATEGIES, "tie"):
        ours, theirs = shares[outcome], their_results[outcome] / DUELS
        standard_error = math.sqrt((ours * (1 - ours) + theirs * (1 - theirs)) / DUELS)
        yield Ratio(
            f"  {outcome}: difference from pyminion / standard error",
            abs(ours - theirs) / standard_error,
            f"{ours:.1%} against {theirs:.1%} of {DUELS:,} games each",
            at_most=3,
        )


def _pyminion_duels() -> Callable[[int], str]:
    from pyminion.bots.examples import BigMoney, BigMoneySmithy
    from pyminion.expansions.base import base_set, smithy
    from pyminion.game import Game

    # pyminion turns on logging for the whole process, which would slow it down.
    logging.disable(logging.INFO)
    bots = [BigMoney(STRATEGIES[0]), BigMoneySmithy(STRATEGIES[1])]

    def duel(seed: int) -> str:
        random.seed(seed)
        seats = bots[::-1] if seed % 2 else bots
        game = Game(seats, [base_set], [smithy], random_order=False, log_stdout=False)
        winners = game.play().winners
        return str(winners[0].player_id) if len(winners) == 1 else "tie"

    return duel


def jobs(timer: Timer) -> Iterator[Ratio]:
    """`rulec simulate` with two jobs against one. By the wall clock: it needs two idle cores."""
    seconds: dict[int, list[float]] = {1: [], 2: []}
    for _ in range(min(timer.rounds, SIMULATION_ROUNDS)):
        for count, times in seconds.items():
            started = time.perf_counter()
            _simulate("deck_builder", ",".join(STRATEGIES), SIMULATED_GAMES, "--jobs", str(count))
            times.append(time.perf_counter() - started)
    one, two = map(min, seconds.values())
    measured = f"{two:.1f} against {one:.1f} s for {SIMULATED_GAMES:,} games, by the wall clock"
    yield Ratio("simulate: speed with two jobs / one", one / two, measured, at_least=1.7)


def mcts(timer: Timer) -> Iterator[Ratio]:
    """`mcts` against `random` in the three main games, and its slowest answer. Some minutes."""
    for name, (budget, games) in MCTS_MATCHES.items():
        spec = f"mcts:{budget}"
        bot = _simulate(name, f"{spec},random", games)["bots"][spec]
        low, high = bot["win_share_interval"]
        measured = f"{games} games, 95% interval {low:.0%} to {high:.0%}"
        yield Ratio(f"{spec} v random, {name}: win share", bot["win_share"], measured, at_least=0.8)
        seconds = _first_answer(name, spec)
        yield Ratio("  its first answer / a second", seconds, f"{seconds:.2f} s", at_most=1)


def _first_answer(name: str, spec: str) -> float:
    """The first choice has the longest playouts. The code is compiled beforehand."""
    ruleset = rulec.load(name)
    game = ruleset.start(2, 1)
    while len(moves := game.moves(game.waiting[0])) == 1:
        game.play(game.waiting[0], moves[0])
    rulec.make_bot("greedy:1", ruleset, 1).choose(game, game.waiting[0])
    clock = Clock()
    with clock:
        rulec.make_bot(spec, ruleset, 1).choose(game, game.waiting[0])
    return clock.seconds
