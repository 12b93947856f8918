"""The OpenSpiel adapter. Importing it registers the game `rulec` with `pyspiel.load_game`.

Every pick of chance is a chance node, and simultaneous play is taken in seat order.
"""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyspiel  # type: ignore[import-not-found,import-untyped,unused-ignore]

import rulec
from rulec.adapters import game_strings
from rulec.adapters.actions import Prefix, refusal
from rulec.adapters.task import Task
from rulec_dsl import limits
from rulec_dsl.words import player_name

_Type = pyspiel.GameType
# OpenSpiel adds the chance nodes to this, in 32 bits.
_LONGEST_GAME = 2**30


def _game_type(title: str, players: range, utility: Any) -> Any:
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
        provides_information_state_tensor=False,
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
        self._start = task.start(0, "manual")
        self._moves, self._outcomes = self._start.all_moves, self._start.all_outcomes
        self._total, utility = None, _Type.Utility.GENERAL_SUM
        if zero_sum and task.reward == "score":
            self._total, utility = 0.0, _Type.Utility.ZERO_SUM
        elif zero_sum:
            self._total, utility = 1.0, _Type.Utility.CONSTANT_SUM
        bounds = pyspiel.GameInfo(
            num_distinct_actions=task.actions.count,
            max_chance_outcomes=len(self._outcomes),
            num_players=task.players,
            min_utility=task.reward_range[0],
            max_utility=task.reward_range[1],
            utility_sum=self._total,
            max_game_length=min(task.most_moves * task.actions.longest, _LONGEST_GAME),
        )
        parameters = game_strings.parameters_of(task, zero_sum)
        ruleset = task.ruleset
        super().__init__(_game_type(ruleset.title, ruleset.players, utility), bounds, parameters)

    @property
    def observation_names(self) -> list[str]:
        """What each number of an observation tensor stands for."""
        return self._task.encoder.names[:]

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
        return (SpielGame, (self.get_parameters(),))


class _Position:
    """A state's game. OpenSpiel deep-copies this to clone a state, and pickles it to store one."""

    __slots__ = ("game", "pending")

    def __init__(self, game: rulec.Game | None = None, pending: Prefix = ()) -> None:
        self.game = game
        self.pending = pending

    def __deepcopy__(self, memo: object) -> _Position:
        return _Position(self.game and self.game.clone(), self.pending)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel stores the history, which is enough to play the game again.
        return (_Position, ())


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._position = _Position()

    @property
    def game(self) -> rulec.Game:
        """The rulec game, to read or clone. Make its moves with `apply_action`."""
        game = self._position.game
        if game is None:
            game = self.get_game()._start.clone()
            self._position.pending = ()
            for action in self.history():
                self._apply(game, action)
            self._position.game = game
        return game

    def pending(self, player: int | None) -> Prefix:
        """The actions of the move that this player has begun. Nobody else knows of them."""
        return self._position.pending if self.game.waiting[:1] == (player,) else ()

    def actions_of(self, move: str) -> tuple[int, ...]:
        """The actions that make this legal move of the current player."""
        if self.is_chance_node():
            raise refusal("It is chance's turn, and no player's.")
        game: SpielGame = self.get_game()
        return game._task.actions.of(self.game, move)

    def current_player(self) -> int:
        waiting = self.game.waiting
        if not waiting:
            return int(pyspiel.PlayerId.TERMINAL)
        return int(pyspiel.PlayerId.CHANCE) if waiting[0] == rulec.CHANCE else waiting[0]

    def is_terminal(self) -> bool:
        return self.game.over

    def _legal_actions(self, player: int) -> list[int]:
        game: SpielGame = self.get_game()
        return game._task.actions.following(self.game, player, self.pending(player))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes, first = self.game.moves(rulec.CHANCE), len(self.get_game()._moves)
        if outcomes and outcomes[0].id < 0:
            raise rulec.InvalidSettings(
                f"Chance may pick `{outcomes[0]}`, which has no id. OpenSpiel needs one for each."
            )
        total = sum(outcome.weight for outcome in outcomes)
        return sorted((outcome.id - first, outcome.weight / total) for outcome in outcomes)

    def _apply_action(self, action: int) -> None:
        self._apply(self.game, action)

    def _apply(self, game: rulec.Game, action: int) -> None:
        seat, position, own = (
            game.waiting[0] if game.waiting else 0,
            self._position,
            self.get_game(),
        )
        if seat != rulec.CHANCE:
            position.pending = own._task.actions.take(game, seat, position.pending, action)
            return
        number = len(own._moves) + action
        outcome = next((one for one in game.moves(seat) if one.id == number), None)
        if outcome is None:
            raise refusal(f"Action {action} is not on offer.")
        game.play(seat, outcome)

    def _action_to_string(self, player: int, action: int) -> str:
        game: SpielGame = self.get_game()
        if player != int(pyspiel.PlayerId.CHANCE):
            return game._task.actions.name(action)
        outcomes = game._outcomes
        return str(outcomes[action]) if 0 <= action < len(outcomes) else f"no action {action}"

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
        lines = [f"{player_name(seat)}: {text}" for seat, text in self.game.history]
        return "\n".join(lines + _begun(self.get_game()._task, self._position.pending))

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __copy__(self) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return (_replayed, (self.get_game(), self.history()))


class _Observer:
    """With perfect recall it gives the seat's log, and otherwise its view."""

    def __init__(self, task: Task, kind: Any) -> None:
        private = kind.private_info
        if not kind.public_info or private == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise rulec.InvalidSettings("An observation is one player's or a spectator's.")
        self._task = task
        self._recalls = kind.perfect_recall
        self._is_private = private == pyspiel.PrivateInfoType.SINGLE_PLAYER
        has_tensor = self._is_private and not self._recalls
        self.tensor = np.zeros(len(task.encoder.names), np.float32) if has_tensor else None
        self.dict = {"observation": self.tensor} if has_tensor else {}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._task.encoder.encode(
                state.game.view(player), state.pending(player)
            )

    def string_from(self, state: SpielState, player: int) -> str:
        seat = player if self._is_private else None
        pending = state.pending(seat)
        if not self._recalls:
            view = state.game.view(seat) | ({"pending": pending} if pending else {})
            return json.dumps(view, ensure_ascii=False)
        lines = ["A spectator" if seat is None else player_name(seat)]
        for entry in state.game.log(seat):
            # The sentence counts the copies of a card, and so may lose their order.
            cards = entry.get("cards", ())
            in_order = f" {cards}" if len(set(cards)) > 1 else ""
            lines.append(entry["text"] + in_order)
        return "\n".join(lines + _begun(self._task, pending))


def _begun(task: Task, pending: Prefix) -> list[str]:
    return [f"Pending: {task.actions.words(pending)} {list(pending)}"] if pending else []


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
