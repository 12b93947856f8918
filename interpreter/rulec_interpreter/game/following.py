"""Brings a seat's changes up to date.

A patch needs the position after each move. The game itself has only the last, so the moves that a
reader has fallen behind by are played again, from a still of the last position that it read.
"""

from __future__ import annotations

from typing import Any

from rulec_dsl.speech import spoken
from rulec_interpreter.game.editing import play_again
from rulec_interpreter.game.position import Position
from rulec_interpreter.knowledge.changes import Follower
from rulec_interpreter.knowledge.observer import KNOWN, Events, Observer
from rulec_interpreter.runtime import events

# So that seats which read in turn need not each play the same moves again.
_STILLS_KEPT = 8


def followed(game: Position, seat: int | None) -> Follower:
    if game._followers is None:
        game._followers = {}
    # If this is interrupted, the seat has no follower, and starts again.
    follower = game._followers.pop(seat, None)
    if follower is None or follower.language is not spoken():
        follower = _first(game, seat)
    links, link, reached = [], game._history, follower.game._history
    while link is not reached:
        links.append(link)
        link = link[0]
    if links and follower.shared:
        follower = follower.copy()
    recorded = game._events
    for link in reversed(links):
        is_last = link is game._history
        end = len(recorded) if is_last else _next_move(recorded, follower.observer.read, 1)
        follower.take(_still(game, link, follower.game), recorded, end)
    game._followers[seat] = follower
    return follower


def _first(game: Position, seat: int | None) -> Follower:
    """Up to the first move of the history."""
    base, setup = game._base, game._setup
    opening = base and base._opening
    if opening and opening.drawn_for is not None:
        observer = base._caught_up(seat)
        follower = Follower(base, observer, observer)
        follower.go_on_from(followed(opening.game, seat if seat == opening.drawn_for else None))
        return follower
    blank = opening.game if opening else Position._laid_out(setup, 0)
    observer = blank._caught_up(seat)
    # A seat knows where every card starts, but no view or log shows it a rival's deck list.
    sight = observer if opening else Observer(setup, seat, blank._w, blank._s, KNOWN + 1)
    follower = Follower(blank, observer, sight)
    follower.start()
    still = _still(game, None, None)
    follower.take(still, game._events, _next_move(game._events, 0, 0))
    return follower


def _next_move(recorded: Events, start: int, skipped: int) -> int:
    for index in range(start, len(recorded)):
        if recorded[index][0] in events.TURNS:
            if not skipped:
                return index
            skipped -= 1
    return len(recorded)


def _still(game: Position, link: Any, before: Any) -> Position:
    """The position after the move of this link, which nothing will change."""
    for still in game._stills:
        if still._history is link:
            return still
    if link is game._history:
        still = game._copy(bare=True)
    elif link is None and game._base:
        still = game._base._copy(bare=True)
    else:
        still = before._copy(bare=True) if link else game._blank(game._setup)
        # A game with a base is spared its invariants, which held when the move was made.
        still._base, still._events, still._fired = still, [], game._fired[:]
        if link:
            play_again(still, link[1], link[2])
        else:
            still._begin()
        still._history, still._base, still._events, still._fired = link, None, None, None
    game._stills = (still, *game._stills[: _STILLS_KEPT - 1])
    return still
