"""The PettingZoo adapter. Chance is inside the environment, and follows the seed of `reset`."""

from __future__ import annotations

import operator
import random
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped,unused-ignore]

import rulec
from rulec.adapters.task import Pending, Task
from rulec.common.text import harmless

Observation: TypeAlias = dict[str, NDArray[Any]]
_RENDER_MODES = ("ansi", "human")


class Environment(AECEnv[str, Observation, int | None]):  # type: ignore[misc,unused-ignore]
    """Made by `rulec.adapters.pettingzoo_env`. `player_0` is seat 0."""

    def __init__(self, task: Task, max_moves: int | None, render_mode: str | None) -> None:
        if render_mode not in (None, *_RENDER_MODES):
            raise rulec.InvalidSettings(f'`render_mode` is "ansi" or "human", not {render_mode!r}.')
        if max_moves is not None and not (
            isinstance(max_moves, int | np.integer) and max_moves > 0
        ):
            raise rulec.InvalidSettings(f"`max_moves` is 1 or more, not {max_moves!r}.")
        self._task = task
        self._max_moves = max_moves or task.most_moves
        self._game: rulec.Game | None = None
        self._moves_made = self._lines_shown = 0
        self._pending: Pending = ()
        self._seeds = random.Random()
        self.render_mode = render_mode
        self.metadata = {
            "name": f"rulec_{task.ruleset.name}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(task.players)]
        self._make_spaces()

    def _make_spaces(self) -> None:
        count, agents = self._task.actions.count, self.possible_agents
        low, high = np.array(self._task.encoder.bounds, np.float32).T.copy()
        self.state_space = spaces.Box(low, high, dtype=np.float32)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (count,), dtype=np.int8),
            )
            for agent in agents
        }

    @property
    def game(self) -> rulec.Game:
        """The game in progress, to read or clone. Make its moves with `step`."""
        if self._game is None:
            raise rulec.InvalidSettings("There is no game until `reset` is called.")
        return self._game

    @property
    def observation_names(self) -> list[str]:
        """What each number of an observation stands for."""
        return self._task.encoder.names[:]

    def actions_of(self, move: str) -> tuple[int, ...]:
        """The actions that make this legal move of the agent whose turn it is."""
        return self._task.actions_of(self.game, move)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` is not used: the game's own options decide the spaces, and so are fixed."""
        task, own = self._task, self._seeds.getrandbits(96) if seed is None else seed
        self._game = task.ruleset.start(task.players, own, options=task.options, decks=task.decks)
        if seed is not None:
            self._seeds.seed(f"after {operator.index(seed)}")
        self._moves_made = self._lines_shown = 0
        self._pending = ()
        self.agents = self.possible_agents[:]
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.agent_selection = self.agents[0]
        self._follow_game()

    def step(self, action: int | None) -> None:
        game = self.game
        if not self.agents:
            raise rulec.InvalidSettings("Every agent has finished. Call `reset`.")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._pending = self._task.actions.take(game, game.waiting[0], self._pending, action)
        self._moves_made += not self._pending
        self._follow_game()

    def observe(self, agent: str) -> Observation:
        if agent not in self.possible_agents:
            raise rulec.InvalidSettings(f"There is no agent {agent!r}.")
        game, seat = self.game, self.possible_agents.index(agent)
        task, is_asked = self._task, game.waiting[:1] == (seat,)
        mask = np.zeros(task.actions.count, np.int8)
        if is_asked:
            mask[task.actions.following(game, seat, self._pending)] = 1
        numbers = self._numbers(game.view(seat), seat, self._pending if is_asked else ())
        return {"observation": numbers, "action_mask": mask}

    def state(self) -> NDArray[np.float32]:
        """What `player_0` would observe if nothing were hidden."""
        return self._numbers(self.game.state(), 0, self._pending)

    def _numbers(self, view: dict[str, Any], seat: int, pending: Pending) -> NDArray[np.float32]:
        numbers = np.zeros(len(self._task.encoder.names), np.float32)
        self._task.encoder.write(numbers.data, view, seat, pending)
        return numbers

    def render(self) -> str | None:
        """What a spectator has seen: all of it as text, or what is new on standard output."""
        if self.render_mode == "ansi":
            return "\n".join(self._story(0))
        if self.render_mode == "human":
            for line in self._story(self._lines_shown):
                print(line)
                self._lines_shown += 1
        return None

    def close(self) -> None:
        pass

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_game": self._game and self._game.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An earlier release had no begun moves, and may have had other spaces.
        self.__dict__.update({"_pending": ()} | state)
        self._make_spaces()
        if state["action_spaces"] == self.action_spaces:
            # They keep their seeds.
            self.action_spaces = state["action_spaces"]
        self._game = state["_game"] and self._task.ruleset.restore(state["_game"])

    def _story(self, start: int) -> list[str]:
        return [harmless(entry["text"]) for entry in self.game.log(None, start)]

    def _follow_game(self) -> None:
        game = self.game
        cut_short = not game.over and bool(self._moves_made >= self._max_moves)
        self.terminations = dict.fromkeys(self.agents, game.over)
        self.truncations = dict.fromkeys(self.agents, cut_short)
        self.rewards = dict(zip(self.agents, self._task.rewards(game), strict=True))
        self._accumulate_rewards()
        if not game.over:
            self.agent_selection = self.agents[game.waiting[0]]
        if self.render_mode == "human":
            self.render()
