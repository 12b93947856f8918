"""What lasts for a phase: `once per` and `until`. A *moment* is the start or the end of a phase."""

from __future__ import annotations

from collections.abc import Sequence

from rulec_dsl import limits
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK, WRITES
from rulec_interpreter.layout.fields import STRETCH
from rulec_interpreter.runtime.budgets import spend
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import Record, State


def end_of(phase: int) -> int:
    return 2 * phase


def start_of(phase: int) -> int:
    return 2 * phase + 1


@routine(WRITES | SPENDS_WORK | FAILS)
def mark_once(game: State, site: int, card: int | None, seat: int | None) -> bool:
    """Whether this is the first time."""
    if (site, card, seat) in game._marks:
        return False
    spend(game, len(game._marks) // 4)
    game._marks = game._marks | {(site, card, seat)}
    return True


@routine(WRITES | SPENDS_WORK | FAILS)
def forget_marks(game: State, phase: int, site_phases: Sequence[int]) -> None:
    if game._marks:
        spend(game, len(game._marks))
        kept = []
        for site, card, seat in game._marks:
            concerned = seat
            if seat is None and card is not None and game._s[STRETCH]:
                concerned = game._setup.layout.owner(game._w[card], game._w)
            if site_phases[site] != phase or _is_elsewhere(game, concerned):
                kept.append((site, card, seat))
        game._marks = frozenset(kept)


def _is_elsewhere(game: State, seat: int | None) -> bool:
    """During `at once`, one seat's phases do not start or end another's."""
    stretch: int = game._s[STRETCH]
    return seat is not None and stretch != 0 and stretch != seat + 1


@routine(WRITES | SPENDS_WORK | FAILS)
def start_lasting(game: State, record: Record) -> None:
    """A record's first field is the stretch of `at once` that made it, or 0."""
    if len(game._lasting) == limits.LIST_LENGTH:
        raise Fault(Failure.LIST_TOO_LONG)
    spend(game, len(game._lasting))
    game._lasting += (record,)


@routine(WRITES | SPENDS_WORK | FAILS)
def end_lasting(game: State, moment: int) -> None:
    if game._lasting:
        spend(game, len(game._lasting))
        endings, kept = game._setup.endings, []
        for record in game._lasting:
            if endings[record[0]] != moment or (record[1] and _is_elsewhere(game, record[1] - 1)):
                kept.append(record)
        game._lasting = tuple(kept)
