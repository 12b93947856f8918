"""Ranks a seat's legal moves by one of the ruleset's strategies."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rulec_dsl import limits
from rulec_interpreter.layout.fields import CHANCE
from rulec_interpreter.runtime.budgets import WORK_PER_MOVE
from rulec_interpreter.runtime.hidden_cards import Pointer, as_seen
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.shortlists import shortlist
from rulec_interpreter.runtime.simultaneous import paused_frame
from rulec_interpreter.runtime.state import State

_AMOUNTS_RANKED = 200


class Strategy(NamedTuple):
    """The functions of `lower/strategies.py`, by the shape of a paused frame."""

    ranks: dict[int, Callable[..., Sequence[Move]]]
    picks: dict[int, Callable[..., Any]]
    pointers: list[Pointer]


def preferred(
    game: State, seat: int, legal: tuple[Move, ...], strategy: Strategy
) -> Sequence[Move]:
    """It has a move's worth of work of its own."""
    if len(legal) > limits.LEGAL_MOVES:
        legal = shortlist(legal, _AMOUNTS_RANKED)
    if len(legal) < 2 or seat == CHANCE:
        return legal
    frame = game._frame if game._together is None else paused_frame(game, seat)
    rank = strategy.ranks[frame[0]]
    work, game._work = game._work, WORK_PER_MOVE
    if strategy.picks:
        picks = strategy.picks[frame[0]](game, frame, seat, legal)
        best = rank(as_seen(game, seat, strategy.pointers), frame, seat, legal, picks)
    else:
        best = rank(game, frame, seat, legal)
    game._work = work
    return best
