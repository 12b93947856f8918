"""Bots for a page, which has neither the native back end nor a thread to spare."""

from __future__ import annotations

import asyncio
import time

import rulec
from rulec.common.described import described
from rulec.web.bots import choose

SEARCH = "mcts"
_SECONDS_A_SEARCH = 1.0
_FEWEST_PLAYOUTS, _MOST_PLAYOUTS = 8, 400
# For the news of the last move to go out first.
_BREATH = 0.02


def quick_bots(ruleset: rulec.Ruleset) -> list[str]:
    """The first is the default: the strategy of the game's `bot` line, or else a search."""
    bots = [SEARCH, *ruleset.strategies, "random"]
    own = described(ruleset).data["bot"]
    return sorted(dict.fromkeys(bots), key=lambda spec: spec != own)


class Thinker:
    """Gives each search the playouts that this device managed in the time allowed."""

    def __init__(self) -> None:
        self.playouts = _FEWEST_PLAYOUTS

    async def __call__(self, ruleset: rulec.Ruleset, game: rulec.Game, seat: int, spec: str) -> str:
        await asyncio.sleep(_BREATH)
        if spec != SEARCH or spec in ruleset.strategies or len(game.shortlist(seat, 2)) == 1:
            return choose(ruleset, game, seat, spec)
        start = time.monotonic()
        move = choose(ruleset, game, seat, f"{SEARCH}:{self.playouts}")
        managed = self.playouts * _SECONDS_A_SEARCH / max(time.monotonic() - start, 0.001)
        # Playouts are short at a game's end, and long again in the next.
        self.playouts = int(max(_FEWEST_PLAYOUTS, min(managed, 4 * self.playouts, _MOST_PLAYOUTS)))
        return move
