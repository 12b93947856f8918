"""What a game consists of, and what it runs on."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from rulec_interpreter.ir import operations as op
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.runtime.move import Move

# A tuple whose first item is the number of its shape. A frame is a record of a step to run, the
# frame to return to, and the locals that are still needed. Records never change, so clones share
# them.
Record: TypeAlias = tuple[Any, ...]
# A place that says `once per`, and the card and the seat that it counts for.
Mark: TypeAlias = tuple[int, int | None, int | None]

# `_seat` while nobody, or more than one seat, is asked.
NOBODY = -3
# In `Machine.frame_phases` and `Machine.endings`, for a shape that has none.
NONE = -1

# `_history`, in a game of which only the end is wanted.
NOT_KEPT = False

# The steps that the runtime supplies: below `main`, below each seat's stretch of `at once`, and
# past a `secretly` that nobody takes part in.
GAME_END, STRETCH_END, NOBODY_SEALS = OWN_STEPS = range(3)


# What a record's card is replaced by, once the card has come back new. No card or player has it.
FORGOTTEN = -1000
# What coming back new does to a lasting rule that keeps the card.
KEEPS, FORGETS, ENDS = range(3)


class Mention(NamedTuple):
    """A place that holds cards, inside `depth` lists.

    An effect is its card times `stride` and more. With a stride of 0 the place holds records.
    """

    at: int
    depth: int
    stride: int
    is_ordered: bool
    on_reset: int


class Grant(NamedTuple):
    """The record has its card at `at`, and then the arguments. A `rule` of `NONE` is every one."""

    at: int
    rule: int
    gains: bool
    only_printed: bool


class Sealing:
    """`secretly`: the moves on offer to every seat that takes part, and those that are in."""

    __slots__ = ("offers", "sealed")

    offers: dict[int, tuple[Move, ...]]
    sealed: dict[int, Move]

    def __init__(self, offers: dict[int, tuple[Move, ...]], sealed: dict[int, Move]) -> None:
        self.offers = offers
        self.sealed = sealed


class Race:
    """`at once`: each unfinished seat's frame, and the moves listed since the last one.

    While the host is asked for chance, `rolling` is the seat whose stretch needs it, and `queued`
    holds the stretches that have yet to begin.
    """

    __slots__ = ("after", "frames", "offers", "queued", "rolling")

    after: Record
    frames: dict[int, Record]
    offers: dict[int, tuple[Move, ...]]
    queued: tuple[tuple[int, Record], ...]
    rolling: int | None

    def __init__(
        self,
        frames: dict[int, Record],
        after: Record,
        queued: tuple[tuple[int, Record], ...],
        rolling: int | None,
    ) -> None:
        self.offers = {}
        self.frames = frames
        self.after = after
        self.queued = queued
        self.rolling = rolling


class Machine:
    """A ruleset's code and tables, for one set of settings. The lists go by shape."""

    layout: Layout
    main: Any
    steps: list[Any]
    listings: list[Callable[..., tuple[Move, ...]]]
    decoders: list[Any]
    # The phase whose body a frame is in.
    frame_phases: list[int]
    # Where a frame keeps the state of `cancel` for the events around its own.
    open_events: list[tuple[int, ...]]
    # The moment at which a lasting rule ends, unless it awaits certain arguments.
    endings: list[int]
    # For a frame that is paused at a claim: the shape of the record of a `skip`.
    skips: list[int]
    # Where a record keeps cards.
    mentions: list[tuple[Mention, ...]]
    # Likewise the fields of the table and the players, and those of the first card.
    pointers: list[Mention]
    card_pointers: list[Mention]
    # For a record that gives or takes an ability.
    grants: list[Grant | None]
    # The number of a listener's rule.
    listener_rules: list[int]
    # By number, not by shape: what works out each expression that is read as it was.
    lookers: list[Any]
    rules: list[str]
    # By family: whether its moves pick just a number.
    amounts: list[bool]

    def check_move(self, game: Any) -> None:
        """Checks a traced game's invariants."""


REGISTERS = {
    op.PAUSED: "_frame",
    op.SEAT: "_seat",
    op.WAITING: "waiting",
    op.LASTING: "_lasting",
    op.STEPS: "_steps",
    op.WORK: "_work",
    op.CHANGES: "_changes",
}


class State:
    __slots__ = (
        "_P",
        "_changes",
        "_events",
        "_fired",
        "_forced",
        "_frame",
        "_history",
        "_key",
        "_lasting",
        "_marks",
        "_moves_left",
        "_offered",
        "_open",
        "_s",
        "_seat",
        "_setup",
        "_steps",
        "_together",
        "_w",
        "_winners",
        "_work",
        "_work_to_test",
        "over",
        "waiting",
    )

    over: bool
    waiting: tuple[int, ...]
    _setup: Machine
    _s: list[Any]  # every field's value, laid out by `Slots` and `Layout`
    _P: list[list[int]]  # each pile's cards, top first
    _w: list[int]  # each card's pile
    _marks: frozenset[Mark]  # what was done "once per"
    _lasting: tuple[Record, ...]  # the clauses of running `until` statements
    _frame: Any  # the paused frame
    _seat: int
    _offered: tuple[Move, ...]
    _together: Sealing | Race | None  # a move replaces it, so clones share it
    _winners: tuple[int, ...] | None  # None if the scores decide
    _key: bytes  # the seed of chance
    _forced: tuple[str, ...]  # outcomes that an example has fixed
    # By pile: how many cards on top lazy chance has yet to put in order. Clones share it.
    _open: dict[int, int]
    _history: Any  # (the history before, seat, move), or None
    _steps: int  # left in this move
    _work: int  # left in this move
    _work_to_test: int  # likewise for invariants, which only a traced game tests
    _changes: int  # left in this game
    _moves_left: int
    _events: Any  # a list in a traced game, and otherwise None
    _fired: Any  # likewise: how often each rule has changed a value or barred a move
