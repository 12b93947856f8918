"""Players that the computer plays."""

from __future__ import annotations

import random
from typing import Protocol

import rulec
from rulec.ruleset import model_of


class Bot(Protocol):
    def choose(self, game: rulec.Game, seat: int) -> rulec.Move:
        """One of `game.moves(seat)`."""


class _Ranking:
    """Picks by chance among the moves that a strategy ranks best, or among all."""

    def __init__(self, strategy: str | None, seed: int) -> None:
        self._strategy = strategy
        self._random = random.Random(seed)

    def choose(self, game: rulec.Game, seat: int) -> rulec.Move:
        moves = game.preferred(seat, self._strategy) if self._strategy else game.moves(seat)
        return self._random.choice(moves)


def make_bot(spec: str, ruleset: rulec.Ruleset, seed: int) -> Bot:
    """`spec` is `random` or the name of one of the ruleset's strategies."""
    if spec in ruleset.strategies:
        return _Ranking(spec, seed)
    if spec == "random":
        return _Ranking(None, seed)
    known = ", ".join(["random", *ruleset.strategies])
    raise rulec.InvalidSettings(f"There is no bot `{spec}`. This game has: {known}.")


def default_bot(ruleset: rulec.Ruleset) -> str:
    return model_of(ruleset).bot or "random"
