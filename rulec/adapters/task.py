"""What every toolkit needs of a game: its settings, its bounds, its rewards and its actions."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, TypeAlias

import rulec
from rulec.adapters.observations import Encoder
from rulec.adapters.recall import Recall
from rulec.common import limits
from rulec.common.described import described

PathName: TypeAlias = str | os.PathLike[str]
# The actions of a move that is begun.
Pending: TypeAlias = tuple[int, ...]


class Task:
    """One ruleset with one set of settings. It never changes."""

    def __init__(
        self,
        ruleset: rulec.Ruleset | PathName,
        players: int | None,
        options: Mapping[str, int | bool | str] | None,
        decks: Sequence[PathName] | None,
        reward: str | None,
        chance: Literal["seeded", "manual", "lazy"] = "seeded",
    ) -> None:
        if reward not in (None, "score", "win"):
            raise rulec.InvalidSettings(f'`reward` is "score" or "win", not {reward!r}.')
        self.ruleset = ruleset if isinstance(ruleset, rulec.Ruleset) else rulec.load(ruleset)
        self.sample = self.ruleset.start(players, 0, options=options, decks=decks, chance=chance)
        self.described = described(self.ruleset)
        about = self.described.data
        self.players, self.chance = self.sample.players, chance
        self.options = dict(options or {})
        self.decks = [
            str(deck) if deck in self.ruleset.decks else self.located(deck)
            for deck in ([decks] if isinstance(decks, str | os.PathLike) else decks or ())
        ]
        self.reward = reward or ("score" if about["gives_points"] else "win")
        self.actions = rulec.Actions(self.sample)
        self.first_outcome = len(self.sample.all_moves)
        self.most_moves = about["most_moves"] or limits.MOVES_PER_GAME
        scores = about["score_range"] or (-limits.NUMBER, limits.NUMBER)
        self.reward_range = scores if self.reward == "score" else (0, 1)

    def located(self, file: PathName) -> str:
        """A path that still holds in another folder. A ruleset in memory names its own files."""
        return os.path.abspath(file) if self.ruleset.path else os.fspath(file)

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self.described, self.players, self.actions)

    @cached_property
    def recall(self) -> Recall:
        return Recall(self.described, self.players, len(self.encoder.names))

    def actions_of(self, game: rulec.Game, move: str) -> Pending:
        """For a move of the first seat that is waiting."""
        return self.actions.of(game, game.waiting[0] if game.waiting else 0, move)

    def rewards(self, game: rulec.Game) -> list[float]:
        """Nothing until the end, since a running score can tell of hidden cards."""
        if not game.over:
            return [0.0] * self.players
        if self.reward == "score":
            return [float(score) for score in game.scores]
        winners = game.winners
        return [1 / len(winners) if seat in winners else 0.0 for seat in range(self.players)]

    def __deepcopy__(self, memo: object) -> Task:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        settings = (self.players, self.options, self.decks, self.reward, self.chance)
        return (Task, (self.ruleset, *settings))
