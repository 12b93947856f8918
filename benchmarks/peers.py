"""rulec beside OpenSpiel and RLCard. Each peer is driven the quickest way we know."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator

import rulec
from benchmarks.playing import advance, whole_games
from benchmarks.report import Ratio, microseconds, per_second
from benchmarks.timing import Clock, Side, Timer

NO_PASSING = {"passing": "none"}
HALF_THE_TRICKS = 26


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
