"""`random`, and the bot that follows one of the ruleset's strategies."""

from __future__ import annotations

from collections.abc import Sequence

import rulec
from rulec_interpreter.game.strategies import strategy_for
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime.driver import first_luck, next_luck
from rulec_interpreter.runtime.matches import Player, at_random, by_strategy, place_by


class RandomBot:
    """A bot that has a `player` can also play natively, and makes the same moves there."""

    def __init__(self, seed: int) -> None:
        self._luck = first_luck(seed)

    def _one_of(self, moves: Sequence[rulec.Move]) -> rulec.Move:
        self._luck = next_luck(self._luck)
        return moves[place_by(self._luck, len(moves))]

    def choose(self, game: rulec.Game, seat: int, among: Sequence[rulec.Move] = ()) -> rulec.Move:
        return self._one_of(among or game.moves(seat))

    def player(self, setup: Setup) -> Player:
        return Player(at_random, None)


class Follower(RandomBot):
    def __init__(self, strategy: str, seed: int) -> None:
        super().__init__(seed)
        self._strategy = strategy

    def choose(self, game: rulec.Game, seat: int, among: Sequence[rulec.Move] = ()) -> rulec.Move:
        return self._one_of(game.preferred(seat, self._strategy, among or None))

    def player(self, setup: Setup) -> Player:
        return Player(by_strategy, strategy_for(setup, self._strategy))
