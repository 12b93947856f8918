"""The lowered form: the model's plain statements, and these."""

from __future__ import annotations

from typing import Literal

from attrs import define, field, frozen

from rulec_dsl import model as m
from rulec_dsl.diagnostics import Span

# The type of a `Record`, which says what it holds by its own first item.
RECORD = m.EnumType("")
RECORDS = m.ListType(RECORD)

# The local that keeps the state of `cancel` for the event around this one. No ruleset can name it.
OUTER_EVENT = "(outer event)"


@frozen
class Origin:
    """The declaration that a piece of code stands in."""

    kind: str
    name: str
    sentence: str = ""

    def __str__(self) -> str:
        return f'card "{self.name}"' if self.kind == "card" else f"{self.kind} {self.name}"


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


class Shapes(list[Shape]):
    def add(self, shape: Shape) -> int:
        self.append(shape)
        return len(self) - 1


# The steps that the runtime supplies: below `main`, below each seat's stretch of `at once`, and
# past a `secretly` that nobody takes part in.
GAME_END, STRETCH_END, NOBODY_SEALS = OWN_STEPS = range(3)


@define(eq=False)
class Routine:
    """Statements with parameters. A listener's routine takes a record that holds `captured`."""

    origin: Origin | None
    parameters: tuple[m.Local, ...]
    span: Span
    body: m.Block = ()
    captured: tuple[m.Local, ...] | None = None
    this: m.Local | None = None
    phase: str | None = None
    stepped: bool = False
    recursive: bool = False


@frozen(eq=False)
class Intrinsic(m.Expr):
    """An operation of the runtime, by name."""

    name: str
    arguments: tuple[m.Expr, ...] = ()


@frozen(eq=False)
class Listeners(m.Expr):
    """The records of the listeners in batch `number` that are in force now."""

    number: int
    arguments: tuple[m.Expr, ...]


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
class Call(m.Stmt):
    routine: Routine
    arguments: tuple[m.Expr, ...]


@frozen(eq=False)
class Dispatch(m.Stmt):
    """Calls the routine of whichever listener the record names."""

    record: m.Expr
    arguments: tuple[m.Expr, ...]
    candidates: dict[int, Routine]


@frozen(eq=False)
class Return(m.Stmt):
    pass


@frozen(eq=False)
class Parameter:
    """Something that a player picks, and what its moves must be able to name."""

    binder: m.Binder
    # What the binder's items are drawn from, where that says more than its own source.
    source: m.Expr
    chooser: m.Local | None = None
    looking: bool = False


@frozen(eq=False)
class Family:
    """The moves of one action or built-in choice, or the outcomes of one kind of chance."""

    number: int
    name: str
    parameters: tuple[Parameter, ...]
    action: m.Action | None = None
    is_chance: bool = False


@frozen(eq=False)
class Option:
    """A family on offer. `given` stand for an action's own; the picks are put in `results`."""

    family: Family
    results: tuple[m.Local, ...]
    body: m.Block
    given: tuple[m.LocalRead, ...] = ()
    guard: m.Expr | None = None


@frozen(eq=False)
class Ask(m.Stmt):
    """Pauses for a move. With `sealed`, `seat` is each of several seats in turn."""

    seat: m.Local
    options: tuple[Option, ...]
    prompt: m.Template
    chosen: m.Expr | None = None
    sealed: Sealed | None = None


@frozen(eq=False)
class Sealed:
    """`local` gets a record for each seat: option i has the shape `shapes[i]`."""

    seats: m.Expr
    local: m.Local
    shapes: tuple[int, ...]


@frozen(eq=False)
class AskChance(m.Stmt):
    local: m.Local
    items: m.Expr
    family: Family


@frozen(eq=False)
class Fork(m.Stmt):
    """Runs the routine for each seat. Its parameters are the seat and the arguments."""

    seats: m.Expr
    routine: Routine
    arguments: tuple[m.Expr, ...]


@define(eq=False)
class Block:
    """A step: plain statements, and then a way out.

    `exit` is None (go on to the one target, or return if there is none), a condition (two
    targets), or a statement that pauses or calls. An `Ask` or `AskChance` has a block to itself,
    with a target for each option.
    """

    number: int
    routine: Routine
    statements: list[m.Stmt] = field(factory=list)
    exit: m.Expr | m.Stmt | None = None
    targets: list[Block] = field(factory=list)
    sources: int = 0
    live: tuple[m.Local, ...] = ()


Timing = Literal["before", "when"]
