"""The native back end: its playouts beside Python's and OpenSpiel's, its compiling and memory."""

from __future__ import annotations

import os
import random
import subprocess
import sys
from collections.abc import Iterator
from unittest.mock import patch

import rulec
from benchmarks.bundled import rulesets
from benchmarks.commands import largest_game, processes
from benchmarks.peers import NO_PASSING
from benchmarks.report import Ratio, microseconds, per_second
from benchmarks.timing import Clock, Side, Timer

MAIN_GAMES = ("carnival_of_monsters", "gift_craft", "nightmare_tcg")
DEALS = 8
_MEMORY = """
import resource, rulec
game = rulec.load("hearts").start(4, 1, trace=False)
for seed in range(100):
    game.playouts(10_000, seed)
    if seed in (1, 99):
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def _playouts(games: list[rulec.Game], backend: str) -> Side:
    def side(repeats: int, clock: Clock) -> int:
        with patch.dict(os.environ, RULEC_BACKEND=backend), clock:
            for game in games:
                game.playouts(repeats, 0)
        return repeats * len(games)

    return side


def playouts(timer: Timer) -> Iterator[Ratio]:
    """`playouts` from the start of each bundled game, natively against in Python."""
    for ruleset, players in rulesets():
        games = [ruleset.start(players, 0, trace=False)]
        native, python = timer.rates(_playouts(games, "native"), _playouts(games, "python"))
        yield Ratio(
            f"{ruleset.name}: native playouts / Python's",
            native / python,
            per_second(native, python, "playouts"),
            at_least=15 if ruleset.name in MAIN_GAMES else None,
        )


def rollouts(timer: Timer) -> Iterator[Ratio]:
    """Hearts playouts from a dealt position, against the rollouts of OpenSpiel's C++ search."""
    import pyspiel

    peer_game, states = pyspiel.load_game("hearts", {"pass_cards": False}), []
    for seed in range(DEALS):
        state, choose = peer_game.new_initial_state(), random.Random(seed).choice
        while state.is_chance_node():
            state.apply_action(choose(state.legal_actions()))
        # The first lead is forced, and a search may skip a forced move.
        state.apply_action(state.legal_actions()[0])
        states.append(state)

    def peer(repeats: int, clock: Clock) -> int:
        # Two simulations of very many rollouts each, so that the tree costs next to nothing.
        evaluator = pyspiel.RandomRolloutEvaluator(repeats, 0)
        bot = pyspiel.MCTSBot(peer_game, evaluator, 2, 2, 1_000, False, 0, False)
        with clock:
            roots = [bot.mcts_search(state) for state in states]
        return repeats * sum(root.explore_count for root in roots)

    ruleset = rulec.load("hearts")
    games = [ruleset.start(4, seed, options=NO_PASSING, trace=False) for seed in range(DEALS)]
    for game in games:
        game.play(game.waiting[0], game.moves(game.waiting[0])[0])
    ours, theirs = timer.rates(_playouts(games, "native"), peer)
    work, measured = "Hearts playouts: speed / OpenSpiel's", microseconds(ours, theirs, "playout")
    yield Ratio(work, ours / theirs, measured, at_least=1)


def compiling(timer: Timer) -> Iterator[Ratio]:
    """A process that loads the largest bundled game and makes one playout, against `validate`."""
    folder = largest_game()
    code = f"import rulec; rulec.load({folder.name!r}).start(2, 0, trace=False).playouts(1, 0)"
    ours, validating = timer.rates(
        processes("-c", code), processes("-m", "rulec", "validate", str(folder))
    )
    measured = f"{1000 / ours:,.0f} against {1000 / validating:,.0f} ms"
    work = f"compile {folder.name}: time / validate's"
    yield Ratio(work, validating / ours, measured, at_most=3)


def memory(timer: Timer) -> Iterator[Ratio]:
    """A process's peak memory after a million Hearts playouts, against after 20,000."""
    done = subprocess.run([sys.executable, "-c", _MEMORY], check=True, capture_output=True)
    early, late = map(int, done.stdout.split())
    measured = f"{late:,} against {early:,}, in `getrusage`'s units"
    yield Ratio("peak memory: a million playouts / 20,000", late / early, measured, at_most=1.05)
