"""A whole payment at a glance, which the game asks for a source at a time."""

from __future__ import annotations

from typing import Any

from attrs import frozen

import rulec
from rulec.common.runs import Outlook


@frozen
class Source:
    """The move that takes `n` from it is `pay {n} {word}`. `value` is as in a move's `args`."""

    value: Any
    word: str
    most: int


@frozen
class Payment:
    due: int
    sources: tuple[Source, ...]


def payment(game: rulec.Game, seat: int) -> Payment | None:
    """None unless the seat is paying, and no other question or news comes between the sources."""
    asking = game.view(seat).get("asking")
    if not asking or asking["kind"] != "pay":
        return None
    outlook, due, sources = Outlook(game, seat), asking["due"], list[Source]()
    try:
        # Paying the least each time meets every source, and leaves each free to give its most.
        while True:
            moves = sorted(outlook.game.shortlist(seat), key=lambda move: move.args[0])
            (least, value), most = moves[0].args, moves[-1].args[0]
            sources.append(Source(value, moves[0].removeprefix(f"pay {least} "), most))
            if not (due := due - least):
                return Payment(asking["due"], tuple(sources))
            if not outlook.play(moves[0]):
                return None
            if outlook.game.view(seat).get("asking", {}).get("due") != due:
                return None
    except rulec.RuleFailure:
        return None
