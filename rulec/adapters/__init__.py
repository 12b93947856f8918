"""Any ruleset as a PettingZoo environment or an OpenSpiel game. See `docs/adapters.md`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from rulec import Ruleset
    from rulec.adapters.openspiel import SpielGame
    from rulec.adapters.pettingzoo import Environment
    from rulec.adapters.task import PathName

__all__ = ["openspiel_game", "pettingzoo_env"]


def pettingzoo_env(
    ruleset: Ruleset | PathName,
    players: int | None = None,
    *,
    options: Mapping[str, int | bool | str] | None = None,
    decks: Sequence[PathName] | None = None,
    reward: Literal["score", "win"] | None = None,
    max_moves: int | None = None,
    render_mode: Literal["ansi", "human"] | None = None,
) -> Environment:
    """An AEC environment. `ruleset` is a loaded one, or what `rulec.load` takes."""
    with _needing("pettingzoo", "pettingzoo", "gymnasium", "numpy"):
        from rulec.adapters.pettingzoo import Environment
    from rulec.adapters.task import Task

    return Environment(Task(ruleset, players, options, decks, reward), max_moves, render_mode)


def openspiel_game(
    ruleset: Ruleset | PathName,
    players: int | None = None,
    *,
    options: Mapping[str, int | bool | str] | None = None,
    decks: Sequence[PathName] | None = None,
    reward: Literal["score", "win"] | None = None,
    zero_sum: bool = False,
    chance: Literal["manual", "lazy"] = "manual",
) -> SpielGame:
    """A `pyspiel.Game`. `ruleset` is a loaded one, or what `rulec.load` takes."""
    with _needing("openspiel", "pyspiel", "numpy"):
        from rulec.adapters.openspiel import SpielGame
    from rulec.adapters.game_strings import checked, parameters_of
    from rulec.adapters.task import Task

    task = Task(ruleset, players, options, decks, reward, checked(chance))
    return SpielGame(parameters_of(task, zero_sum))


@contextmanager
def _needing(extra: str, *modules: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in modules:
            raise
        install = f'In the rulec checkout, run: pip install ".[{extra}]"'
        message = f"This needs `{error.name}`, which is not installed. {install}"
        raise ModuleNotFoundError(message, name=error.name) from None
