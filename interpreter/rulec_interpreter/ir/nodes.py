"""Expressions, statements, functions and modules."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeAlias

from attrs import define, field, frozen

from rulec_dsl.diagnostics import Span
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.operations import Effect, Operation, Register
from rulec_interpreter.ir.types import Type

# What a statement or a function may do, as bits. Anything may read the game.
WRITES, FAILS, SPENDS_WORK, TRACES = 1, 2, 4, 8


@define(eq=False)
class Expr:
    type: Type


@define(eq=False)
class Const(Expr):
    value: int | None


@define(eq=False)
class Var(Expr):
    """`name` is only for the printer."""

    name: str = ""


@define(eq=False)
class Table(Expr):
    """Data that never changes during a game: a card column, an option, a text.

    It is made from the game's settings when the module is bound, so code holds no card's numbers.
    """

    name: str
    make: Callable[[Any], Any]


@define(eq=False)
class Read(Expr):
    register: Register


@define(eq=False)
class Apply(Expr):
    operation: Operation
    args: tuple[Expr, ...]


@frozen
class Origin:
    """The declaration that a piece of code stands in."""

    kind: str
    name: str
    sentence: str = ""

    def __str__(self) -> str:
        return f'card "{self.name}"' if self.kind == "card" else f"{self.kind} {self.name}"


class Place(NamedTuple):
    """Where in the rules a statement comes from. `loop` is the `while` or `repeat` around it."""

    span: Span
    origins: tuple[Origin, ...] = ()
    loop: Span | None = None


class Site(NamedTuple):
    """A place, and the values that say how it was reached.

    These are the frame that waits for this step, and then each origin's card. Any may be nothing.
    """

    place: Place
    values: tuple[Expr, ...]


@define(eq=False)
class Stmt:
    """All statements have one form, so that a pass need know only those that it is about."""

    targets: tuple[Var, ...] = ()
    args: tuple[Expr, ...] = ()
    blocks: tuple[Block, ...] = ()
    site: Site | None = None
    subject: Any = None

    def with_blocks(self, *blocks: Block) -> Stmt:
        return type(self)(self.targets, self.args, blocks, self.site, self.subject)

    def with_args(self, *args: Expr) -> Stmt:
        return type(self)(self.targets, args, self.blocks, self.site, self.subject)


Block: TypeAlias = list[Stmt]


class Assign(Stmt):
    """target = value"""

    __slots__ = ()


class Unpack(Stmt):
    """targets = the fields of a tuple, or those of a record after its shape"""

    __slots__ = ()


class Write(Stmt):
    """register = value"""

    __slots__ = ()
    subject: Register


class Do(Stmt):
    """effect(args)"""

    __slots__ = ()
    subject: Effect


class If(Stmt):
    """if test: first block, else: second block"""

    __slots__ = ()


class ForEach(Stmt):
    """for target in items: block. `subject` is true if lowering has already paid for the turns."""

    __slots__ = ()
    subject: bool


class Loop(Stmt):
    """The block, until a `Break` or a `Return`."""

    __slots__ = ()


class Break(Stmt):
    __slots__ = ()


class Continue(Stmt):
    __slots__ = ()


class Return(Stmt):
    """With the value, if the function gives one."""

    __slots__ = ()


class Call(Stmt):
    """[target =] callee(args). A `Switch` picks its function by the shape of the first argument."""

    __slots__ = ()
    subject: Function | Routine | Switch


class Fail(Stmt):
    """Ends the move with this failure, at `site`."""

    __slots__ = ()
    subject: Failure


class Spend(Stmt):
    """Takes an amount from a budget, and fails at `site` if that leaves less than nothing."""

    __slots__ = ()
    subject: Register


class Traced(Stmt):
    """A block that only a traced game runs. It can change nothing but the trace."""

    __slots__ = ()


@define(eq=False)
class Function:
    """`name` is only for people. A function that is `once_a_move` is never called in a loop."""

    name: str
    parameters: tuple[Var, ...]
    result: Type | None
    place: Place
    body: Block = field(factory=list)
    once_a_move: bool = False


@frozen(eq=False)
class Routine:
    """A function of the runtime. `code` is in the subset of Python that every back end takes."""

    code: Callable[..., Any]
    parameters: tuple[Type, ...]
    result: Type | None
    effects: int
    takes_game: bool
    ticks: int

    @property
    def name(self) -> str:
        return self.code.__name__


@define(eq=False)
class Switch:
    """A function for each of some shapes of record. They all have one signature."""

    name: str
    result: Type | None
    cases: dict[int, Function] = field(factory=dict)


@define(eq=False)
class Module:
    """`steps` has the function that goes on from a frame of each shape, unless that awaits a move.

    `exports` are whatever else the host calls, under keys of lowering's choosing.
    """

    steps: dict[int, Function] = field(factory=dict)
    exports: dict[Hashable, Function] = field(factory=dict)
