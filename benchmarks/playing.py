"""Our side of the benchmarks: list the moves, pick one at random, play it."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from typing import Any

import rulec
from benchmarks.timing import Clock, Side

Choose = Callable[[Sequence[Any]], Any]


def finish(game: rulec.Game, choose: Choose) -> int:
    """Plays to the end, and returns how many moves that took."""
    moves = 0
    while not game.over:
        seat = game.waiting[0]
        game.play(seat, choose(game.moves(seat)))
        moves += 1
    return moves


def finish_viewing(game: rulec.Game, choose: Choose) -> int:
    moves = 0
    while not game.over:
        seat = game.waiting[0]
        game.view(seat)
        game.play(seat, choose(game.moves(seat)))
        moves += 1
    return moves


def advance(game: rulec.Game, moves: int, choose: Choose) -> rulec.Game:
    for _ in range(moves):
        if game.over:
            break
        seat = game.waiting[0]
        game.play(seat, choose(game.moves(seat)))
    return game


def whole_games(
    ruleset: rulec.Ruleset,
    *,
    count_moves: bool = False,
    loop: Callable[[rulec.Game, Choose], int] = finish,
    trace: bool = False,
    **settings: Any,
) -> Side:
    """Starting a game, with its shuffle and deal, is part of the time."""

    def side(repeats: int, clock: Clock) -> int:
        choose = random.Random(0).choice
        moves = 0
        with clock:
            for seed in range(repeats):
                moves += loop(ruleset.start(seed=seed, trace=trace, **settings), choose)
        return moves if count_moves else repeats

    return side


def moves_alone(ruleset: rulec.Ruleset, *, playout: bool = False, **settings: Any) -> Side:
    """The games are started before the clock is."""

    def side(repeats: int, clock: Clock) -> int:
        choose = random.Random(0).choice
        moves = 0
        # In batches, so that thousands of waiting games do not burden the garbage collector.
        for first in range(0, repeats, 50):
            seeds = range(first, min(first + 50, repeats))
            games = [ruleset.start(seed=seed, trace=False, **settings) for seed in seeds]
            with clock:
                for seed, game in zip(seeds, games, strict=True):
                    if playout:
                        game.playout(seed)
                    else:
                        finish(game, choose)
            moves += sum(len(game.history) for game in games)
        return moves

    return side
