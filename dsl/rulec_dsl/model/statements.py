"""Checked statements, and the clauses that rules are made of."""

from __future__ import annotations

from typing import Literal, TypeAlias

from rulec_dsl.diagnostics import Span
from rulec_dsl.model.expressions import (
    Binder,
    Expr,
    FieldRead,
    Local,
    LocalRead,
    Scope,
    Template,
)
from rulec_dsl.records import record


@record
class Stmt:
    span: Span


Block: TypeAlias = tuple[Stmt, ...]
Facing: TypeAlias = Literal["up", "down"]


@record
class Let(Stmt):
    local: Local
    value: Expr


@record
class Assign(Stmt):
    place: FieldRead | LocalRead
    operation: Literal["set", "increase", "decrease"]
    value: Expr


@record
class Move(Stmt):
    """`cards` is a card, a list or a pile. `target` is a card for `before` and `after`."""

    cards: Expr
    position: Literal["bottom", "top", "before", "after"]
    target: Expr
    each: Binder | None = None
    facing: Facing | None = None
    space: Expr | None = None


@record
class Draw(Stmt):
    count: Expr
    source: Expr
    target: Expr
    facing: Facing | None = None
    space: Expr | None = None


@record
class Turn(Stmt):
    """`cards` is a list, here and in the statements below."""

    cards: Expr
    facing: Facing


@record
class Create(Stmt):
    """`what` is a name, or a card to copy. It binds `local` for the rest of the block."""

    what: Expr
    pile: Expr
    facing: Facing | None
    local: Local
    space: Expr | None = None


@record
class Transform(Stmt):
    """`what` is a name, or a card to copy."""

    cards: Expr
    what: Expr
    keeps_changes: bool = False


@record
class Flip(Stmt):
    cards: Expr


@record
class Reset(Stmt):
    cards: Expr


@record
class Remove(Stmt):
    cards: Expr


@record
class Grant(Stmt):
    """The cards gain an ability with the `given` arguments, or lose it. None is all of them.

    It lasts as a `Lasting` does or, with no `phase`, until the card is reset.
    """

    cards: Expr
    gains: bool
    ability: str | None
    given: tuple[Expr, ...]
    phase: str | None = None
    next_start: bool = False
    arguments: tuple[Expr, ...] = ()
    only_printed: bool = False


@record
class Shuffle(Stmt):
    pile: Expr


@record
class Show(Stmt):
    """Both are lists. No audience means everybody, spectators too.

    With a hidden `field`, that is shown, and there are no cards.
    """

    cards: Expr
    audience: Expr | None
    field: FieldRead | None = None


@record
class Tell(Stmt):
    message: Template
    audience: Expr | None


@record
class Score(Stmt):
    points: Expr
    player: Expr


@record
class Branch:
    condition: Expr
    body: Block


@record
class If(Stmt):
    branches: tuple[Branch, ...]
    otherwise: Block = ()


@record
class For(Stmt):
    binder: Binder
    body: Block


@record
class AtOnce(Stmt):
    binder: Binder
    body: Block


@record
class While(Stmt):
    condition: Expr
    body: Block


@record
class Repeat(Stmt):
    count: Expr
    body: Block


@record
class Do(Stmt):
    phase: str
    arguments: tuple[Expr, ...]


@record
class Announce(Stmt):
    """`body` is what happens, between the `before` and the `when` reactions.

    With `each` there is an event for each item, and all happen at one instant.
    """

    event: str
    arguments: tuple[Expr, ...]
    body: Block = ()
    each: Binder | None = None


@record
class Offer:
    """An action on offer, with its given arguments. `final` ones end an `until`."""

    action: str
    arguments: tuple[Expr, ...]
    final: bool = True


@record
class Acts(Stmt):
    player: Expr
    offers: tuple[Offer, ...]
    prompt: Template | None = None


@record
class Secretly(Stmt):
    """The prompt may read each player as `me`."""

    players: Expr
    offers: tuple[Offer, ...]
    prompt: Template | None = None
    me: Local | None = None


@record
class Claim(Secretly):
    """The first of the players to take an action ends it. Each may `skip`, in the open."""


@record
class Choose(Stmt):
    """An optional choice binds its local in `body`; a required one, for the rest of the block."""

    player: Expr
    binder: Binder
    looking: bool
    prompt: Template | None
    optional: bool = False
    body: Block = ()
    otherwise: Block = ()


@record
class ChooseMany(Stmt):
    """Binds `local`, a list, for the rest of the block."""

    player: Expr
    local: Local
    source: Expr
    count: Expr
    exactly: bool
    looking: bool
    prompt: Template | None
    least: Expr | None = None


@record
class May(Stmt):
    player: Expr
    prompt: Template
    body: Block
    otherwise: Block = ()


@record
class Pay(Stmt):
    """`body` runs for each source that gives something. `capacity` may read the source."""

    player: Expr
    total: Expr
    sources: Binder
    capacity: Expr
    amount: Local
    body: Block
    prompt: Template | None = None
    # What is left to pay, for the prompt.
    due: Local | None = None


@record
class Chance(Stmt):
    binder: Binder


@record
class Resolve(Stmt):
    """`subject` is a card or an effect."""

    subject: Expr
    player: Expr


@record
class Cancel(Stmt):
    pass


@record
class End(Stmt):
    phase: str


@record
class Winners(Stmt):
    players: Expr


@record
class Once(Stmt):
    phase: str
    player: Expr | None
    body: Block


@record
class Lasting(Stmt):
    """Clauses that hold until `phase` ends or, with `next_start`, next starts with `arguments`.

    No arguments match any start. The clauses read the locals around them as they are now.
    """

    phase: str
    next_start: bool
    arguments: tuple[Expr, ...]
    clauses: tuple[Clause, ...]


@record
class Clause:
    span: Span


@record
class Hook(Clause):
    """A clause about the action, value, field, phase or event called `subject`.

    `parameters` has one local for each of the subject's, named or not. For an action the first
    is `me`, then come the given parameters, then the chosen ones. For a field there is its
    holder, unless that is the table.
    """

    subject: str
    parameters: tuple[Local, ...]
    guard: Expr | None


@record
class Requirement(Hook):
    condition: Expr
    if_able: bool = False


@record
class Change(Hook):
    operation: Literal["set", "increase", "decrease", "multiply", "at_least", "at_most"]
    amount: Expr


@record
class Bound(Hook):
    scope: Scope
    operation: Literal["at_least", "at_most"]
    amount: Expr


@record
class Reaction(Hook):
    """It has a `past` if it reads a card as it was before an event that looks back."""

    timing: Literal["before", "when"]
    body: Block
    past: Local | None = None


@record
class OncePer(Clause):
    """Only in the game's own rules."""

    action: str
    phase: str


@record
class Effect(Clause):
    """Only directly in a card's rule or an ability."""

    label: str | None
    guard: Expr | None
    once_per: str | None
    body: Block
    for_owner: bool = False


@record
class DeckRequirement(Clause):
    """`sections` has a list of cards for each deck section. It reads no state and no options."""

    sections: tuple[Local, ...]
    each: Binder | None
    condition: Expr
