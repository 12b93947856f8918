"""What generated code reads and writes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from rulec_interpreter.game import Game
    from rulec_interpreter.moves import Move
    from rulec_interpreter.runtime.together import Race, Sealing
    from rulec_interpreter.setups import Setup

# A tuple whose first item is the number of its `Shape`. A frame is a record of a step to run,
# the frame to return to, and the locals that are still needed. Records never change, so clones
# share them.
Record: TypeAlias = tuple[Any, ...]

# `_seat` while nobody, or more than one seat, is asked.
NOBODY = -2


class State:
    __slots__ = (
        "_P",
        "_base",
        "_events",
        "_fired",
        "_forced",
        "_frame",
        "_fuel",
        "_key",
        "_lasting",
        "_marks",
        "_offered",
        "_s",
        "_seat",
        "_setup",
        "_stride",
        "_together",
        "_w",
        "_winners",
        "over",
        "waiting",
    )

    over: bool
    waiting: tuple[int, ...]
    _setup: Setup
    _base: Game | None  # where the history starts, unless that is the start of a game
    _s: list[Any]  # every field's value, laid out by `Slots` and `Layout`
    _P: list[list[int]]  # each pile's cards, top first
    _w: list[int]  # each card's pile
    _marks: frozenset[
        tuple[int, int | None, int | None]
    ]  # what was done "once per": site, card, seat
    _lasting: tuple[Record, ...]  # the clauses of running `until` statements
    _frame: Any  # the paused frame
    _seat: int
    _offered: tuple[Move, ...]
    _together: Sealing | Race | None
    _winners: tuple[int, ...] | None  # None if the scores decide
    _key: bytes  # the seed of chance
    _forced: tuple[str, ...]  # outcomes that an example has fixed
    _fuel: int  # steps left in this move
    _stride: int  # the steps that one pass over a list counts for
    _events: Any  # a list in a traced game, and otherwise None
    _fired: Any  # likewise: how often each rule has changed a value or barred a move
