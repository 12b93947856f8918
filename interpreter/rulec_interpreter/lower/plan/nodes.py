"""The plan is made of the model's plain statements, and of these."""

from __future__ import annotations

from enum import Enum, auto
from typing import Literal

from attrs import define, field, frozen

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.walking import ELSEWHERE
from rulec_interpreter.ir.nodes import Origin

# The type of a `Record`, which says what it holds by its own first item.
RECORD = m.EnumType("")
RECORDS = m.ListType(RECORD)

# The local that keeps the state of `cancel` for the event around this one. No ruleset can name it.
OUTER_EVENT = "(outer event)"
# Likewise the one with what is left of a choice of several. Its order is of no account.
# No ruleset can write this name.
REACTION = "next reaction"
LEFT_TO_PICK = "(left to pick)"


def origin_of(rule: m.Rule) -> Origin:
    return Origin("rule" if rule.origin == "game" else rule.origin, rule.name, rule.sentence)


@define(eq=False)
class Shape:
    """What a record holds after its number. A frame's first item is the frame to return to."""

    span: Span
    origin: Origin | None = None
    locals: tuple[m.Local, ...] = ()
    this: m.Local | None = None
    is_frame: bool = False
    phase: str | None = None
    # The `while` or `repeat` that a frame's step stands in.
    loop: Span | None = None


class Shapes(list[Shape]):
    def add(self, shape: Shape) -> int:
        self.append(shape)
        return len(self) - 1


@define(eq=False)
class Procedure:
    """Statements with parameters. A listener's procedure takes a record that holds `captured`."""

    origin: Origin | None
    parameters: tuple[m.Local, ...]
    span: Span
    body: m.Block = ()
    captured: tuple[m.Local, ...] | None = None
    this: m.Local | None = None
    phase: str | None = None
    stepped: bool = False
    recursive: bool = False
    # What must hold for a listener's statements to run.
    test: m.Expr | None = None


class Internal(Enum):
    """What the plan needs, and no ruleset can write. `lower/internals.py` has each one's IR."""

    AT = auto()
    STARTING_AT = auto()
    WITHOUT = auto()
    STRETCH = auto()
    SET_ACTOR = auto()
    SPEND = auto()
    IN_PLAY = auto()
    ALL_EFFECTS = auto()
    ONE_EFFECT = auto()
    COPY_IN = auto()
    COPIES_IN = auto()
    CHECK_PAYMENT = auto()
    PAYABLE = auto()
    PICK = auto()
    NOTE_OUTCOME = auto()
    NOTE_SECRET_OUTCOME = auto()
    NOTE_SECRET_SCORING = auto()
    NOTE_SECRET_SETTING = auto()
    SHUFFLE = auto()
    NOTE_SHUFFLE = auto()
    PLACE_AT = auto()
    LEAVE_OPEN = auto()
    OPEN_CARDS = auto()
    OPEN_AMONG = auto()
    OPEN_EVENT = auto()
    EVENT_STANDS = auto()
    CLOSE_EVENT = auto()
    CANCEL = auto()
    MARK_ONCE = auto()
    START_LASTING = auto()
    GRANT = auto()
    ACTOR = auto()
    REMEMBER = auto()
    ROUND_FROM = auto()
    IN_ORDER_OF = auto()
    LISTENING_CARD = auto()
    LISTENING_OWNER = auto()


@frozen(eq=False)
class Intrinsic(m.Expr):
    operation: Internal
    arguments: tuple[m.Expr, ...] = ()


@frozen(eq=False)
class PhaseStarts(m.Stmt):
    phase: str
    arguments: tuple[m.Expr, ...]


@frozen(eq=False)
class PhaseEnds(m.Stmt):
    phase: str


@frozen(eq=False)
class Listeners(m.Expr):
    """The records of the listeners in batch `number` that are in force now."""

    number: int
    arguments: tuple[m.Expr, ...]


@frozen(eq=False)
class WouldReact(m.Expr):
    """Whether the record's listener passes its test."""

    record: m.Expr
    arguments: tuple[m.Expr, ...]
    candidates: dict[int, Procedure]


@frozen(eq=False)
class Perform(m.Stmt):
    operation: Intrinsic


@frozen(eq=False)
class Credited(m.Stmt):
    """Marks the start or end of a rule's statements, so a trace can tell if they did anything."""

    rule: str
    start: bool


@frozen(eq=False)
class CheckInvariant(m.Stmt):
    number: int
    arguments: tuple[m.Expr, ...]


@frozen(eq=False)
class Award(m.Stmt):
    points: m.Expr
    player: m.Expr
    rule: str


@frozen(eq=False)
class Invoke(m.Stmt):
    procedure: Procedure = field(metadata=ELSEWHERE)
    arguments: tuple[m.Expr, ...]


@frozen(eq=False)
class Dispatch(m.Stmt):
    """Calls the procedure of whichever listener the record names."""

    record: m.Expr
    arguments: tuple[m.Expr, ...]
    candidates: dict[int, Procedure]


@frozen(eq=False)
class Leave(m.Stmt):
    """Returns from the procedure."""


@frozen(eq=False)
class Parameter:
    """Something that a player picks, and what its moves must be able to name."""

    binder: m.Binder
    # What the binder's items are drawn from, where that says more than its own source.
    source: m.Expr
    chooser: m.Local | None = None
    looking: bool = False
    # Whether its cards may have left their piles since the list was fixed.
    may_scatter: bool = False


@frozen(eq=False)
class Family:
    """The moves of one action or built-in choice, or the outcomes of one kind of chance."""

    number: int
    name: str
    parameters: tuple[Parameter, ...]
    action: m.Action | None = None
    is_chance: bool = False


@frozen(eq=False)
class Alternative:
    """A family on offer. `given` stand for an action's own; the picks are put in `results`."""

    family: Family = field(metadata=ELSEWHERE)
    results: tuple[m.Local, ...]
    body: m.Block
    given: tuple[m.LocalRead, ...] = ()
    guard: m.Expr | None = None


@frozen(eq=False)
class Ask(m.Stmt):
    """Pauses for a move. With `sealed`, `seat` is each of several seats in turn.

    The view tells the `kind`, the `least` picks in all, and the picks or the amount still `left`.
    """

    seat: m.Local
    options: tuple[Alternative, ...]
    prompt: m.Template | None
    kind: str
    chosen: m.Expr | None = None
    sealed: Sealed | None = None
    least: m.Expr | None = None
    left: m.Expr | None = None
    # Where there is no prompt: the sentence of what asks for an action, or the name of the pick.
    about: str = ""


@frozen(eq=False)
class Sealed:
    """`local` gets a record for each seat: option i has the shape `shapes[i]`."""

    seats: m.Expr
    local: m.Local
    shapes: tuple[int, ...]
    # Then the last option is `skip`, and `local` gets only the first seat's that does not.
    is_claim: bool = False


@frozen(eq=False)
class AskChance(m.Stmt):
    local: m.Local
    items: m.Expr
    family: Family = field(metadata=ELSEWHERE)
    is_shuffle: bool = False


@frozen(eq=False)
class Fork(m.Stmt):
    """Runs the procedure for each seat. Its parameters are the seat and the arguments."""

    seats: m.Expr
    procedure: Procedure = field(metadata=ELSEWHERE)
    arguments: tuple[m.Expr, ...]


@define(eq=False)
class Step:
    """Plain statements, and then a way out.

    `exit` is None (go on to the one target, or return if there is none), a condition (two
    targets), or a statement that pauses or calls. An `Ask` or `AskChance` has a step to itself,
    with a target for each option.
    """

    number: int
    procedure: Procedure
    statements: list[m.Stmt] = field(factory=list)
    exit: m.Expr | m.Stmt | None = None
    targets: list[Step] = field(factory=list)
    sources: int = 0
    live: tuple[m.Local, ...] = ()
    loop: Span | None = None
    # Each `for` and `repeat` that it stands in, outermost first, with the local for what is left.
    counters: tuple[tuple[m.For | m.Repeat, m.Local], ...] = ()


Timing = Literal["before", "when"]
