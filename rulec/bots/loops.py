"""Notices bots that go round in circles, so that a game stops and says why."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence

import rulec
from rulec.common.text import all_of, say_n
from rulec_interpreter.layout.fields import DRAWS
from rulec_interpreter.runtime.simultaneous import paused_frame

_MOVES_LOOKED_AT = 100
_MOST_REPEATED = 6
_FEWEST_REPEATS = 5
# A position must come back this often, and the moves made in it be this unlikely by luck.
_RETURNS, _LUCK = 40, 1e-12
# Where a number grows with each turn of the loop, no position comes back. These count choices.
_LONGEST_TURN, _LONGEST_GAME = 1_000, 10_000


class BotLoops(rulec.Error):
    def __init__(self, bots: Iterable[str], moves: Iterable[str]) -> None:
        self.bots, self.moves = tuple(dict.fromkeys(bots)), tuple(dict.fromkeys(moves))
        names = all_of(f"`{bot}`" for bot in self.bots)
        super().__init__(
            say_n(
                "The game was stopped: the bot {bots} plays {moves} over and over.",
                "The game was stopped: the bots {bots} play {moves} over and over.",
                len(self.bots),
                bots=names,
                moves=all_of(f"`{move}`" for move in self.moves[:_MOST_REPEATED]),
            )
        )


def repeated(history: Sequence[tuple[int, str]]) -> list[tuple[int, str]]:
    """The few moves that a history ends with, over and over. None if there are more."""
    last = history[-_MOVES_LOOKED_AT:]
    few = list(dict.fromkeys(last))
    return few if len(few) <= min(_MOST_REPEATED, len(last) // _FEWEST_REPEATS) else []


class LoopWatch:
    """For one stretch of a game in which only bots move."""

    def __init__(self) -> None:
        self._made = deque[tuple[int, str]](maxlen=_MOVES_LOOKED_AT)
        self._bots: dict[int, str] = {}
        # By position: how often it was met, when last, and what was chosen in it.
        self._met: dict[int, tuple[int, int, frozenset[str]]] = {}
        self._choices = self._in_a_row = 0

    def check(self, game: rulec.Game, seat: int, move: str, bot: str) -> None:
        """Call it before the bot's move is made. A move that is forced is not the bot's fault."""
        legal = len(game.moves(seat))
        if legal < 2 or seat == rulec.CHANCE:
            return
        self._in_a_row = self._in_a_row + 1 if self._made and self._made[-1][0] == seat else 1
        self._choices += 1
        self._made.append((seat, str(move)))
        self._bots[seat] = bot
        position = _position(game, seat)
        times, last, chosen = self._met.get(position, (0, 0, frozenset()))
        times, chosen = times + 1, chosen | {str(move)}
        self._met[position] = (times, self._choices, chosen)
        loop: list[tuple[int, str]] = []
        if times >= _RETURNS and (len(chosen) / legal) ** (times - len(chosen)) < _LUCK:
            loop = list(self._made)[last - self._choices :]
        elif self._in_a_row >= _LONGEST_TURN and game.players > 1:
            loop = list(self._made)
        elif self._choices >= _LONGEST_GAME:
            loop = repeated(list(self._made))
        if loop:
            raise BotLoops((self._bots[one] for one, _ in loop), (text for _, text in loop))


def _position(game: rulec.Game, seat: int) -> int:
    """Loops' counters are in the frame, so a long `repeat` is not taken for a circle."""
    parts = (game._s[DRAWS:], game._P, game._lasting, paused_frame(game, seat), seat)
    return hash((repr(parts), game._marks))
