"""rulec beside OpenSpiel, RLCard and pyminion. Each peer is driven the quickest way we know."""

from __future__ import annotations

import logging
import math
import random
from collections import Counter
from collections.abc import Callable, Iterator

import rulec
from benchmarks.playing import advance, whole_games
from benchmarks.report import Ratio, microseconds, per_second
from benchmarks.timing import Clock, Side, Timer

NO_PASSING = {"passing": "none"}
HALF_THE_TRICKS = 26
DUELS = 2_000
STRATEGIES = ("big_money", "big_draw")


def hearts(timer: Timer) -> Iterator[Ratio]:
    """Hearts games a second, against OpenSpiel's C++."""
    import pyspiel

    peer_game = pyspiel.load_game("hearts", {"pass_cards": False})

    def peer(repeats: int, clock: Clock) -> int:
        choose = random.Random(0).choice
        with clock:
            for _ in range(repeats):
                state = peer_game.new_initial_state()
                # The deal is uniform, so the slower `chance_outcomes` is not needed.
                while not state.is_terminal():
                    state.apply_action(choose(state.legal_actions()))
        return repeats

    ours, theirs = timer.rates(whole_games(rulec.load("hearts"), options=NO_PASSING), peer)
    measured = per_second(ours, theirs, "games")
    yield Ratio("Hearts, no passing: speed / OpenSpiel's", ours / theirs, measured, at_least=0.35)


def leduc(timer: Timer) -> Iterator[Ratio]:
    """Leduc decisions a second, against RLCard's game class."""
    from rlcard.games.leducholdem.game import LeducholdemGame

    game = LeducholdemGame()

    def peer(repeats: int, clock: Clock) -> int:
        choose = random.Random(0).choice
        game.np_random.seed(0)
        decisions = 0
        with clock:
            for _ in range(repeats):
                state, _ = game.init_game()
                while not game.is_over():
                    state, _ = game.step(choose(state["legal_actions"]))
                    decisions += 1
        return decisions

    ours, theirs = timer.rates(whole_games(rulec.load("leduc_poker"), count_moves=True), peer)
    measured = per_second(ours, theirs, "decisions")
    yield Ratio("Leduc: speed / RLCard's", ours / theirs, measured, at_least=1)


def clone(timer: Timer) -> Iterator[Ratio]:
    """Copying a Hearts game in mid-play, against OpenSpiel."""
    import pyspiel

    choose = random.Random(0).choice
    game = rulec.load("hearts").start(seed=0, options=NO_PASSING, trace=False)
    advance(game, HALF_THE_TRICKS, choose)
    state = pyspiel.load_game("hearts", {"pass_cards": False}).new_initial_state()
    while state.is_chance_node():
        state.apply_action(choose(state.legal_actions()))
    for _ in range(HALF_THE_TRICKS):
        state.apply_action(choose(state.legal_actions()))

    ours, theirs = timer.rates(_copies(game.clone), _copies(state.clone))
    measured = microseconds(ours, theirs, "copy")
    yield Ratio("Copying a Hearts game: time / OpenSpiel's", theirs / ours, measured, at_most=5)


def _copies(copy: Callable[[], object]) -> Side:
    def side(repeats: int, clock: Clock) -> int:
        with clock:
            for _ in range(repeats):
                copy()
        return repeats

    return side


def pyminion(timer: Timer) -> Iterator[Ratio]:
    """big_money against big_draw: speed and results, against pyminion."""
    duels = (_our_duels(), _pyminion_duels())
    ours, theirs = timer.rates(*map(_timed_duels, duels))
    measured = per_second(ours, theirs, "games")
    yield Ratio("big_money v big_draw: speed / pyminion's", ours / theirs, measured, at_least=2)

    our_results, their_results = (Counter(map(duel, range(DUELS))) for duel in duels)
    for outcome in (*STRATEGIES, "tie"):
        ours, theirs = our_results[outcome] / DUELS, their_results[outcome] / DUELS
        standard_error = math.sqrt((ours * (1 - ours) + theirs * (1 - theirs)) / DUELS)
        yield Ratio(
            f"  {outcome}: difference from pyminion / standard error",
            abs(ours - theirs) / standard_error,
            f"{ours:.1%} against {theirs:.1%} of {DUELS:,} games each",
            at_most=3,
        )


def _timed_duels(duel: Callable[[int], str]) -> Side:
    def side(repeats: int, clock: Clock) -> int:
        with clock:
            for seed in range(repeats):
                duel(seed)
        return repeats

    return side


def _our_duels() -> Callable[[int], str]:
    ruleset = rulec.load("deck_builder")

    def duel(seed: int) -> str:
        choose = random.Random(seed).choice
        strategies = STRATEGIES[::-1] if seed % 2 else STRATEGIES
        game = ruleset.start(players=2, seed=seed, trace=False)
        while not game.over:
            seat = game.waiting[0]
            game.play(seat, choose(game.preferred(seat, strategies[seat])))
        return strategies[game.winners[0]] if len(game.winners) == 1 else "tie"

    return duel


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
