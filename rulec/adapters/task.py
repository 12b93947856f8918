"""What every toolkit needs of a game: its settings, its bounds, its rewards and its actions."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal

import rulec
from rulec.adapters.actions import Actions
from rulec.adapters.observations import Encoder
from rulec.api.ruleset import PathName, model_of
from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.drawing import harmless
from rulec_dsl.model.walking import walk


class Task:
    """One ruleset with one set of settings. It never changes."""

    def __init__(
        self,
        ruleset: rulec.Ruleset | PathName,
        players: int | None,
        options: Mapping[str, int | bool | str] | None,
        decks: Sequence[PathName] | None,
        reward: str | None,
    ) -> None:
        if reward not in (None, "score", "win"):
            raise rulec.InvalidSettings(f'`reward` is "score" or "win", not {reward!r}.')
        self.ruleset = ruleset if isinstance(ruleset, rulec.Ruleset) else rulec.load(ruleset)
        sample = self.ruleset.start(players, 0, options=options, decks=decks)
        model = model_of(self.ruleset)
        self.players = sample.players
        self.options = dict(options or {})
        self.decks = [
            str(deck) if deck in self.ruleset.decks else os.path.abspath(deck)
            for deck in ([decks] if isinstance(decks, str | os.PathLike) else decks or ())
        ]
        self.reward = reward or ("score" if _gives_points(model) else "win")
        self.actions = Actions(sample, model.title)
        # The first way of numbering moves had no ids for such copies.
        self.numbering = 2 if sample._setup.moves.has_extra_copies else 1
        self.most_moves = model.most_moves or limits.MOVES_PER_GAME
        scores = model.score_range or (-limits.NUMBER, limits.NUMBER)
        self.reward_range = scores if self.reward == "score" else (0, 1)

    def start(self, seed: int, chance: Literal["seeded", "manual"] = "seeded") -> rulec.Game:
        return self.ruleset.start(
            self.players, seed, options=self.options, decks=self.decks, chance=chance
        )

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(model_of(self.ruleset), self.players, self.actions)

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
        return (Task, (self.ruleset, self.players, self.options, self.decks, self.reward))


def story(game: rulec.Game, start: int = 0) -> list[str]:
    """What a spectator has seen, in lines that are safe to print."""
    return [harmless(entry["text"]) for entry in game.log(None)[start:]]


def _gives_points(model: m.Model) -> bool:
    code = walk(*model.phases.values(), *model.actions.values(), *model.rules.values())
    return any(isinstance(node, m.Score) for node in code)
