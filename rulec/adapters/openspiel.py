"""The OpenSpiel adapter. Importing it registers the game `rulec` with `pyspiel.load_game`.

Every pick of chance is a chance node, and simultaneous play is taken in seat order.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pyspiel  # type: ignore[import-not-found,import-untyped,unused-ignore]

import rulec
from rulec.adapters import game_strings
from rulec.adapters.position import Position
from rulec.adapters.task import Task
from rulec.common import limits
from rulec.common.text import player_name

_Type = pyspiel.GameType
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_OF_CHANCE = (rulec.CHANCE,)
# OpenSpiel adds the chance nodes to this, in 32 bits.
_LONGEST_GAME = 2**30


def _game_type(title: str, players: range, utility: Any, recalls: bool = False) -> Any:
    return _Type(
        short_name="rulec",
        long_name=title,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Type.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=recalls,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=game_strings.DEFAULTS,
        default_loadable=False,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Made by `rulec.adapters.openspiel_game` or `pyspiel.load_game`."""

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        self._task = task = game_strings.task_of(parameters)
        zero_sum = parameters.get("zero_sum", False)
        self._total, utility = None, _Type.Utility.GENERAL_SUM
        if zero_sum and task.reward == "score":
            self._total, utility = 0.0, _Type.Utility.ZERO_SUM
        elif zero_sum:
            self._total, utility = 1.0, _Type.Utility.CONSTANT_SUM
        bounds = pyspiel.GameInfo(
            num_distinct_actions=task.actions.count,
            max_chance_outcomes=len(task.sample.all_outcomes),
            num_players=task.players,
            min_utility=task.reward_range[0],
            max_utility=task.reward_range[1],
            utility_sum=self._total,
            max_game_length=min(task.most_moves * task.actions.longest, _LONGEST_GAME),
        )
        parameters = game_strings.parameters_of(task, zero_sum)
        ruleset = task.ruleset
        # `rl_environment` goes by this, and programs with manual chance expect an observation.
        kind = _game_type(ruleset.title, ruleset.players, utility, recalls=task.chance == "lazy")
        super().__init__(kind, bounds, parameters)

    @property
    def observation_names(self) -> list[str]:
        """What each number of an observation tensor stands for."""
        return self._task.encoder.names[:]

    @property
    def information_state_names(self) -> list[str]:
        """Likewise for an information state tensor."""
        return self._task.encoder.names + self._task.recall.names

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return limits.MOVES_PER_GAME

    def make_py_observer(self, kind: Any = None, params: Any = None) -> _Observer:
        # Where no kind is asked for, OpenSpiel's C++ side passes the parameters first.
        if isinstance(kind, dict):
            kind, params = None, kind
        if params:
            raise rulec.InvalidSettings(f"Observations take no parameters, not {params!r}.")
        return _Observer(self._task, kind or pyspiel.IIGObservationType(perfect_recall=False))

    def __reduce__(self) -> tuple[Any, ...]:
        ruleset, parameters = self._task.ruleset, self.get_parameters()
        # No name leads to a ruleset that is in memory.
        return (SpielGame, (parameters,)) if ruleset.path else (_loaded, (ruleset, parameters))


class _Position:
    """OpenSpiel deep-copies this to clone a state, and pickles it to store one."""

    __slots__ = ("held",)

    def __init__(self, held: Position | None = None) -> None:
        self.held = held

    def __deepcopy__(self, memo: object) -> _Position:
        return _Position(self.held and self.held.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel stores the history, which is enough to play the game again.
        if self.held and self.held.game.seed is None:
            raise rulec.InvalidSettings("A resampled state has no history, and cannot be stored.")
        return (_Position, ())


class SpielState(pyspiel.State):  # type: ignore[misc]
    """It also has the busiest of OpenSpiel's own methods, which would only call back to Python."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._position = _Position()

    def _now(self) -> Position:
        position = self._position.held
        if position is None:
            task: Task = self.get_game()._task
            position = Position(task, task.sample.clone())
            for action in self.history():
                _apply(position, action)
            self._position.held = position
        return position

    @property
    def game(self) -> rulec.Game:
        """The rulec game, to read or clone. Make its moves with `apply_action`."""
        return (self._position.held or self._now()).game

    def actions_of(self, move: str) -> tuple[int, ...]:
        """The actions that make this legal move of the current player."""
        if self.is_chance_node():
            raise _refusal("It is chance's turn, and no player's.")
        return self._now().task.actions_of(self.game, move)

    def current_player(self) -> int:
        waiting = self.game.waiting
        return _TERMINAL if not waiting else _CHANCE if waiting == _OF_CHANCE else waiting[0]

    def is_terminal(self) -> bool:
        return self.game.over

    def is_chance_node(self) -> bool:
        return self.game.waiting == _OF_CHANCE

    def legal_actions(self, player: int | None = None) -> list[int]:
        position = self._now()
        waiting = position.game.waiting
        if waiting == _OF_CHANCE:
            first = position.task.first_outcome
            return [outcome.id - first for outcome in _outcomes(position)]
        if waiting and player in (None, waiting[0]):
            return position.task.actions.following(position.game, waiting[0], position.pending)
        return list(super().legal_actions(_TERMINAL if player is None else player))

    def _legal_actions(self, player: int) -> list[int]:
        return self.legal_actions()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        position = self._now()
        outcomes, first = _outcomes(position), position.task.first_outcome
        total = sum([outcome.weight for outcome in outcomes])
        return [(outcome.id - first, outcome.weight / total) for outcome in outcomes]

    def _apply_action(self, action: int) -> None:
        _apply(self._now(), action)

    def _action_to_string(self, player: int, action: int) -> str:
        task = self._now().task
        if player != _CHANCE:
            return task.actions.name(action)
        outcomes = task.sample.all_outcomes
        return str(outcomes[action]) if 0 <= action < len(outcomes) else f"no action {action}"

    def observation_tensor(self, player: int | None = None) -> list[float]:
        return self._tensor(player, False, super().observation_tensor)

    def information_state_tensor(self, player: int | None = None) -> list[float]:
        return self._tensor(player, True, super().information_state_tensor)

    def _tensor(
        self, player: int | None, recalls: bool, refuse: Callable[[int], list[float]]
    ) -> list[float]:
        position, seat = self._now(), self.current_player() if player is None else player
        if seat not in range(position.task.players):
            return refuse(seat)
        numbers = [0.0] * _size(position.task, recalls)
        position.write(numbers, int(seat), recalls)
        return numbers

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        """A state that the player cannot tell from this one. Its history starts here."""
        position, other = self._now(), SpielState(self.get_game())
        other._position.held = position.resampled(player, int(sampler() * 2**53))
        return other

    def returns(self) -> list[float]:
        game: SpielGame = self.get_game()
        rewards = game._task.rewards(self.game)
        if (
            game._total is not None
            and self.game.over
            and not math.isclose(sum(rewards), game._total)
        ):
            raise rulec.InvalidSettings(
                f"`zero_sum` is set, but a game ended with {rewards}, which does not add up to "
                f"{game._total:g}."
            )
        return rewards

    def __str__(self) -> str:
        position = self._now()
        lines = "\n".join(f"{player_name(seat)}: {text}" for seat, text in position.game.history)
        return (lines + position.begun(position.pending)).lstrip("\n")

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __copy__(self) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        self._position.__reduce__()
        return (_replayed, (self.get_game(), self.history()))


def _outcomes(position: Position) -> tuple[rulec.Move, ...]:
    """In the order of their ids."""
    outcomes = position.game.moves(rulec.CHANCE)
    if outcomes and outcomes[0].id < 0:
        raise rulec.InvalidSettings(
            f"Chance may pick `{outcomes[0]}`, which has no id. OpenSpiel needs one for each."
        )
    return outcomes


def _apply(position: Position, action: int) -> None:
    game, task = position.game, position.task
    if game.waiting != _OF_CHANCE:
        seat = game.waiting[0] if game.waiting else 0
        position.pending = task.actions.take(game, seat, position.pending, action)
        return
    number = task.first_outcome + action
    for outcome in game.moves(rulec.CHANCE):
        if outcome.id == number:
            return game.play(rulec.CHANCE, outcome)
    raise _refusal(f"Action {action} is not on offer.")


def _refusal(message: str) -> rulec.IllegalMove:
    return rulec.IllegalMove(message, [rulec.Reason(None, message)])


def _size(task: Task, recalls: bool) -> int:
    return len(task.encoder.names) + (len(task.recall.names) if recalls else 0)


class _Observer:
    """With perfect recall it gives the seat's log, and otherwise its view."""

    def __init__(self, task: Task, kind: Any) -> None:
        private = kind.private_info
        if not kind.public_info or private == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise rulec.InvalidSettings("An observation is one player's or a spectator's.")
        self._recalls = recalls = kind.perfect_recall
        self._is_private = private == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self.tensor = np.zeros(_size(task, recalls), np.float32) if self._is_private else None
        name = "info_state" if recalls else "observation"
        self.dict = {name: self.tensor} if self._is_private else {}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor.fill(0)
            state._now().write(self.tensor.data, player, self._recalls)

    def string_from(self, state: SpielState, player: int) -> str:
        position, seat = state._now(), player if self._is_private else None
        return position.recollection(seat) if self._recalls else position.sight(seat)


def _loaded(ruleset: rulec.Ruleset, parameters: Mapping[str, Any]) -> SpielGame:
    game_strings.keep_in_use(ruleset, parameters)
    return SpielGame(parameters)


def _replayed(game: SpielGame, history: list[int]) -> SpielState:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


# OpenSpiel lets go of this after Python has ended. A class survives that, and a function crashes.
pyspiel.register_game(
    _game_type("A rulec ruleset", range(1, limits.PLAYERS + 1), _Type.Utility.GENERAL_SUM),
    SpielGame,
)
