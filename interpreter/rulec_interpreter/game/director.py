"""Stands in for a traced game's list of events, to step in while a move is being played."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from rulec_interpreter.game.position import Position


class Director(list[tuple[Any, ...]]):
    """Its `append` is called just after each event, and may rearrange hidden cards."""

    def outcome(self, family: int, items: Sequence[Any], item: Any) -> Any:
        """What chance chooses, where the seed gives `item`."""
        return item

    def begin(self, game: Position) -> None:
        """Starts a game that is laid out. A base spares it its invariants, which are dear."""
        game._events = self
        game._base = game._copy(bare=True)
        self._run_setup(game)

    def _run_setup(self, game: Position) -> None:
        game._begin()
