"""Checked expressions. They are pure, and every conversion in them is explicit."""

from __future__ import annotations

import typing

from rulec_dsl.diagnostics import Span
from rulec_dsl.model.types import Constant, Type
from rulec_dsl.records import record

Scope: typing.TypeAlias = typing.Literal["table", "player", "card"]


@record
class Local:
    """One binding of a name: a parameter, a `let`, a loop's name, `me`, `this` or `owner`."""

    name: str
    type: Type
    span: Span


@record
class Expr:
    type: Type
    span: Span


@record
class Binder:
    """`local in source where condition`. The source is a list; the local has its item type.

    Others do not learn what a player or chance picks for a `secret` one.
    """

    local: Local
    source: Expr
    condition: Expr | None = None
    secret: bool = False


@record
class Literal(Expr):
    """A constant. An enum's name, used as a list, is the tuple of its indexes."""

    value: Constant


@record
class CardName(Literal):
    """A card's name as a value."""


@record
class LocalRead(Expr):
    """`type` may be narrower than the local's own, after a test such as `card is Land`."""

    local: Local


@record
class OptionRead(Expr):
    name: str


@record
class FieldRead(Expr):
    """A field. `holder` is None for the table; `index` is given exactly for a counter."""

    scope: Scope
    name: str
    holder: Expr | None = None
    index: Expr | None = None


@record
class Contents(Expr):
    """The cards of a pile, as a list."""

    pile: Expr


@record
class Present(Expr):
    """Something that a test has shown to be there, or to be of fewer kinds.

    It fails if the state has changed since, and it no longer has this type.
    """

    operand: Expr


@record
class ValueCall(Expr):
    """A value or a chart, after all the rules that change it."""

    name: str
    arguments: tuple[Expr, ...]


@record
class ChartRow:
    """Covers `low` to `high`; None is an open end. Enum members and truths count as numbers."""

    low: int | None
    high: int | None
    result: Expr


@record
class Chart(Expr):
    key: Expr
    rows: tuple[ChartRow, ...]


Operator: typing.TypeAlias = typing.Literal[
    "+", "-", "*", "divide_down", "divide_up", "mod", "==", "!=", "<", "<=", ">", ">=", "in"
]


@record
class Binary(Expr):
    """`+` also joins two lists. `in` takes a list on the right. `-x` is `0 - x`."""

    operator: Operator
    left: Expr
    right: Expr


@record
class Logic(Expr):
    operator: typing.Literal["and", "or"]
    operands: tuple[Expr, ...]


@record
class Not(Expr):
    operand: Expr


@record
class Conditional(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@record
class IsKind(Expr):
    """False for `nothing`."""

    card: Expr
    kinds: frozenset[str]


@record
class IsNamed(Expr):
    """False for `nothing`."""

    card: Expr
    name: str


@record
class Has(Expr):
    """Whether the card has the ability now."""

    card: Expr
    ability: str


@record
class Printed(Expr):
    """What the row of this name prints for a field. `index` is given exactly for a counter."""

    row: Expr
    name: str
    index: Expr | None = None


@record
class AsItWas(Expr):
    """`operand`, in the `past` if one of `cards` has moved since and is out of play."""

    operand: Expr
    cards: tuple[Expr, ...]
    past: Expr


@record
class Named(Expr):
    """A `let` of a value: `result`, with `local` standing for `value`."""

    local: Local
    value: Expr
    result: Expr


@record
class ListOf(Expr):
    items: tuple[Expr, ...]


@record
class Comprehension(Expr):
    """A list. In `(x in xs where test)` the element is a read of `x`."""

    element: Expr
    binders: tuple[Binder, ...]


@record
class Ranked(Expr):
    """Keys are numbers, truths, enums, players or lists of those; `groups` also takes text."""

    function: typing.Literal["highest", "lowest", "sorted", "groups", "runs", "connected"]
    binder: Binder
    keys: tuple[Expr, ...]


@record
class Builtin(Expr):
    """A row of `built_ins.py`. `min(a, b)` arrives as `min([a, b])`."""

    name: str
    arguments: tuple[Expr, ...]


@record
class Template:
    """Text for people, with expressions between its pieces."""

    parts: tuple[str | Expr, ...]
    # Each gap as it is written.
    written: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """With its gaps, as a translator sees it."""
        gaps = iter(self.written)
        return "".join(
            part.replace("{", "{{").replace("}", "}}")
            if isinstance(part, str)
            else f"{{{next(gaps)}}}"
            for part in self.parts
        )
