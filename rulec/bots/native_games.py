"""Plays whole games in one call, where every seat's bot has a `Player`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import rulec
from rulec.bots import make_bot
from rulec_interpreter.layout.fields import ChanceMode
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.program.runner import Runner, batches
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime.matches import Notes, Player, Result, finish, matches, moves_to_end
from rulec_interpreter.runtime.state import State

_T = TypeVar("_T")


class _Table(NamedTuple):
    """Any seating of the same bots shares one of these. `blank` has not begun."""

    runner: Runner
    players: dict[str, Player]
    blank: State


class NativeGames:
    """It gives None for a game that it cannot play, that fails, or that takes too many moves."""

    def __init__(self, ruleset: rulec.Ruleset, bots: Sequence[object], most_moves: int) -> None:
        self._ruleset, self._most_moves = ruleset, most_moves
        self._names = [bot for bot in bots if isinstance(bot, str)]
        self._are_all_named = len(self._names) == len(bots)

    def games(
        self,
        keys: Sequence[bytes],
        options: Mapping[str, int | bool | str] | None,
        decks: Sequence[str] | None,
    ) -> list[tuple[Result, Notes] | None]:
        table = None
        if keys and self._are_all_named:
            try:
                game = self._ruleset.start(len(self._names), 0, options=options, decks=decks)
                table = self._table(game._setup)
            except rulec.RuleFailure:
                pass
        if table is None:
            return [None] * len(keys)
        run, players = table.runner.run_thriftily, [table.players[name] for name in self._names]
        return [
            match
            for some in batches(len(keys))
            for match in run(
                matches, table.blank, players, keys[some.start : some.stop], self._most_moves
            )
        ]

    def finish(self, game: rulec.Game, key: bytes) -> Result | None:
        return self._on_from(finish, game, key)

    def moves_to_end(self, game: rulec.Game, key: bytes) -> list[tuple[int, rulec.Move]] | None:
        return self._on_from(moves_to_end, game, key)

    def _on_from(self, entry: Callable[..., _T], game: rulec.Game, key: bytes) -> _T | None:
        untraced = game._setup.components.setup(Tracing.OFF)
        table = self._table(untraced) if self._are_all_named else None
        if table is None:
            return None
        start = game if game._setup is untraced else game.clone(trace=False)
        players = [table.players[name] for name in self._names]
        return table.runner.run_thriftily(entry, start, players, key, self._most_moves)

    def _table(self, setup: Setup) -> _Table | None:
        is_tested = setup.traced and setup.model.invariants
        if is_tested or setup.components.settings.chance != ChanceMode.SEEDED:
            return None
        names = tuple(sorted(set(self._names)))
        return setup.runner((NativeGames, names), lambda: self._set_up(setup, names))

    def _set_up(self, setup: Setup, names: Sequence[str]) -> _Table | None:
        makers = [getattr(make_bot(name, self._ruleset, 0), "player", None) for name in names]
        if not all(makers):
            return None
        players = {name: make(setup) for name, make in zip(names, makers, strict=True) if make}
        blank = rulec.Game._laid_out(setup, 0)
        entries: list[Any] = [matches] if setup.traced else [finish, moves_to_end]
        runner = Runner(setup, entries, [*players.values(), blank])
        return _Table(runner, players, blank)
