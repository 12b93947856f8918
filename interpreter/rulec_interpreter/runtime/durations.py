"""What lasts for a phase: `once per` and `until`."""

from __future__ import annotations

from typing import Any

from rulec_interpreter import events
from rulec_interpreter.runtime.lists import allow
from rulec_interpreter.slots import STRETCH
from rulec_interpreter.state import State


def mark_once(game: State, site: int, card: int | None, seat: int | None) -> bool:
    """Whether this is the first time."""
    if (site, card, seat) in game._marks:
        return False
    game._marks |= {(site, card, seat)}
    return True


def start_lasting(game: State, *record: Any) -> None:
    game._lasting += (record,)
    allow(game, len(game._lasting))
    if game._events is not None:
        game._events.append((events.UNSEEN,))


def phase_starts(game: State, phase: str, *arguments: Any) -> None:
    if game._marks:
        phases = game._setup.lowered.hooks.once_phases
        game._marks = frozenset(
            (site, card, seat)
            for site, card, seat in game._marks
            if phases[site] != phase or _is_elsewhere(game, _concerned(game, card, seat))
        )
    if game._lasting:
        _expire(game, phase, True, arguments)


def phase_ends(game: State, phase: str) -> None:
    if game._lasting:
        _expire(game, phase, False, ())


def _concerned(game: State, card: int | None, seat: int | None) -> int | None:
    if seat is None and card is not None:
        return game._setup.layout.owner(game._w[card], game._w)
    return seat


def _is_elsewhere(game: State, seat: int | None) -> bool:
    """During `at once`, one seat's phases do not start or end another's."""
    return seat is not None and game._s[STRETCH] not in (0, seat + 1)


def _expire(game: State, phase: str, starting: bool, arguments: tuple[Any, ...]) -> None:
    listeners = game._setup.lowered.hooks.listeners
    kept = []
    for record in game._lasting:
        until = listeners[record[0]].until
        assert until
        awaited = len(until.arguments)
        is_due = (until.phase, until.next_start) == (phase, starting)
        if is_due and awaited:
            is_due = record[1 : 1 + awaited] == arguments[:awaited]
        elif is_due and record[-1]:
            is_due = not _is_elsewhere(game, record[-1] - 1)
        if not is_due:
            kept.append(record)
    game._lasting = tuple(kept)
