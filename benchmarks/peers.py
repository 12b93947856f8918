"""rulec beside OpenSpiel and RLCard. Each peer is driven the quickest way we know."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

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


def adapters(timer: Timer) -> Iterator[Ratio]:
    """Hearts decisions a second with a tensor for each, through the adapters."""
    import pyspiel

    from rulec.adapters import openspiel_game, pettingzoo_env

    env = pettingzoo_env("hearts", options=NO_PASSING)

    def zoo(repeats: int, clock: Clock) -> int:
        choose, decisions = random.Random(0).choice, 0
        with clock:
            for seed in range(repeats):
                env.reset(seed)
                while not env.terminations[env.agent_selection]:
                    env.step(choose(env.last()[0]["action_mask"].nonzero()[0]))
                    decisions += 1
        return decisions

    game = openspiel_game("hearts", options=NO_PASSING, chance="lazy")
    sides = {
        "OpenSpiel, observations": _observed(game, "observation_tensor"),
        "OpenSpiel, information states": _observed(game, "information_state_tensor"),
        "PettingZoo": zoo,
    }
    # This is the only tensor that OpenSpiel's Hearts has.
    peer = _observed(pyspiel.load_game("hearts", {"pass_cards": False}), "information_state_tensor")
    theirs, *rates = timer.rates(peer, *sides.values())
    for name, ours in zip(sides, rates, strict=True):
        title, measured = (
            f"Hearts, {name}: speed / OpenSpiel's",
            per_second(ours, theirs, "decisions"),
        )
        yield Ratio(title, ours / theirs, measured, at_least=None if "states" in name else 0.5)


def _observed(game: Any, tensor: str) -> Side:
    def side(repeats: int, clock: Clock) -> int:
        choose, decisions = random.Random(0).choice, 0
        with clock:
            for _ in range(repeats):
                state = game.new_initial_state()
                while not state.is_terminal():
                    if not state.is_chance_node():
                        getattr(state, tensor)()
                        decisions += 1
                    state.apply_action(choose(state.legal_actions()))
        return decisions

    return side


def cfr(timer: Timer) -> Iterator[Ratio]:
    """An iteration of OpenSpiel's C++ CFR on Leduc, with lazy chance, against its own Leduc."""
    import pyspiel

    from rulec.adapters import openspiel_game

    def iterations(game: Any) -> Side:
        solver = pyspiel.CFRSolver(game)
        return _copies(solver.evaluate_and_update_policy)

    games = openspiel_game("leduc_poker", chance="lazy"), pyspiel.load_game("leduc_poker")
    ours, theirs = timer.rates(*map(iterations, games))
    measured = microseconds(ours, theirs, "CFR iteration")
    yield Ratio("CFR on Leduc: time / that on OpenSpiel's own", theirs / ours, measured)


def leduc(timer: Timer) -> Iterator[Ratio]:
    """Leduc decisions a second, against RLCard's game class."""
    from rlcard.games.leducholdem.game import LeducholdemGame

    peer = _rlcard_games(LeducholdemGame(), lambda state: state["legal_actions"])
    yield _beside_rlcard(timer, "Leduc", "leduc_poker", peer, at_least=1)


def gin_rummy(timer: Timer) -> Iterator[Ratio]:
    """Gin Rummy decisions a second, against RLCard's game class."""
    from rlcard.games.gin_rummy.game import GinRummyGame

    game = GinRummyGame()
    peer = _rlcard_games(game, lambda _: game.judge.get_legal_actions())
    yield _beside_rlcard(timer, "Gin Rummy", "gin_rummy", peer, at_least=0.5)


def dou_dizhu(timer: Timer) -> Iterator[Ratio]:
    """Dou Dizhu decisions a second, against RLCard's game class."""
    from rlcard.games.doudizhu.game import DoudizhuGame

    peer = _rlcard_games(DoudizhuGame(), lambda state: state["actions"])
    yield _beside_rlcard(timer, "Dou Dizhu", "dou_dizhu", peer, at_least=0.5)


def _rlcard_games(game: Any, legal_actions: Callable[[Any], Sequence[Any]]) -> Side:
    def side(repeats: int, clock: Clock) -> int:
        choose = random.Random(0).choice
        game.np_random.seed(0)
        decisions = 0
        with clock:
            for _ in range(repeats):
                state, _ = game.init_game()
                while not game.is_over():
                    state, _ = game.step(choose(legal_actions(state)))
                    decisions += 1
        return decisions

    return side


def _beside_rlcard(timer: Timer, title: str, name: str, peer: Side, at_least: float) -> Ratio:
    ours, theirs = timer.rates(whole_games(rulec.load(name), count_moves=True), peer)
    measured = per_second(ours, theirs, "decisions")
    return Ratio(f"{title}: speed / RLCard's", ours / theirs, measured, at_least=at_least)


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
