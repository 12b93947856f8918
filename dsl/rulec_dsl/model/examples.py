"""Checked examples."""

from __future__ import annotations

from collections.abc import Mapping

from rulec_dsl.diagnostics import Span
from rulec_dsl.model.expressions import Expr, FieldRead
from rulec_dsl.model.statements import Facing
from rulec_dsl.model.types import Constant
from rulec_dsl.records import record


@record
class GivenCards:
    """`names` has an entry for each copy. With `keeps_rest`, they go on top of what is there."""

    pile: FieldRead
    names: tuple[str, ...]
    keeps_rest: bool
    span: Span
    facings: tuple[Facing | None, ...]
    # On a grid, one for each card.
    spaces: tuple[Expr, ...] = ()


@record
class GivenValue:
    place: FieldRead
    value: Expr
    span: Span


@record
class Plays:
    """With no seat, the host changes the game by hand."""

    seat: int | None
    move: str
    span: Span


@record
class Expect:
    condition: Expr
    span: Span


@record
class ExpectMove:
    seat: int
    move: str
    legal: bool
    because: str | None
    span: Span


@record
class Example:
    """`chance` has the texts of the next outcomes.

    The moves of `lead_in` are part of the position. `repeats` has the turns that are left of the
    loops round the phase, each with the phase that the loop stands in.
    """

    title: str
    players: int
    phase: str
    arguments: tuple[Expr, ...]
    options: Mapping[str, Constant]
    chance: tuple[str, ...]
    given: tuple[GivenCards | GivenValue, ...]
    steps: tuple[Plays | Expect | ExpectMove, ...]
    span: Span
    scores: Mapping[int, int]
    repeats: tuple[tuple[str, int], ...]
    lead_in: tuple[Plays, ...]
    # It changes with the `given` block, but not with its layout.
    fingerprint: str
    # The case as a rulebook tells it.
    sentence: str = ""


@record
class DeckExample:
    """`sections` has a name for each copy. With nothing in `because`, the deck must be legal."""

    title: str
    sections: Mapping[str, tuple[str, ...]]
    because: tuple[str, ...]
    span: Span
    sentence: str = ""
