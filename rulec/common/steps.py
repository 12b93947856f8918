"""A step with nothing to choose. It can be taken for a player, but its speed must tell nothing."""

from __future__ import annotations

import random
from collections import deque
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rulec

_REMEMBERED = 20


def only_move(game: rulec.Game, seat: int) -> rulec.Move | None:
    moves = game.moves(seat)
    return moves[0] if len(moves) == 1 else None


def has_secrets(game: rulec.Game, seat: int) -> bool:
    """Whether it knows more than a spectator. If not, all can see that it has no choice."""
    own, public = game.view(seat), game.view(None)
    return any(own[part] != public[part] for part in ("table", "players"))


class Pace:
    """How long one player takes over real choices, so that a forced step can take as long."""

    def __init__(self) -> None:
        self._times = deque[float](maxlen=_REMEMBERED)

    def note(self, seconds: float) -> None:
        self._times.append(seconds)

    def usual(self) -> float:
        return random.choice(self._times) * random.uniform(0.9, 1.1) if self._times else 0
