"""Abilities that a card has gained or lost. Each such change is a lasting record.

An *entry* is a listener's record that still lacks its card and owner.
"""

from __future__ import annotations

from collections.abc import Sequence

from rulec_interpreter.ir.nodes import FAILS, SPENDS_WORK
from rulec_interpreter.runtime.budgets import spend
from rulec_interpreter.runtime.durations import start_lasting
from rulec_interpreter.runtime.routine import routine
from rulec_interpreter.runtime.state import NONE, Grant, Record, State

# Stands in a card's list of effects where it has none. No listener has this shape.
NO_EFFECT: Record = (0,)


def grants_on(game: State, card: int) -> list[tuple[Grant, Record]]:
    """Oldest first, each with its record."""
    spend(game, len(game._lasting))
    grants, found = game._setup.grants, []
    for record in game._lasting:
        grant = grants[record[0]]
        if grant is not None and record[grant.at] == card:
            found.append((grant, record))
    return found


def _is_blank(grants: list[tuple[Grant, Record]]) -> bool:
    return True in [grant.only_printed for grant, _ in grants]


def copy_grants(game: State, records: list[tuple[Grant, Record]], card: int) -> None:
    """The card gains and loses what these whole records say, for as long as they last."""
    slots = game._setup.layout.slots
    for grant, record in records:
        start_lasting(game, record[: grant.at] + (card,) + record[grant.at + 1 :])  # noqa: RUF005
        game._s[slots.altered + card * slots.card_width] = True


@routine(SPENDS_WORK | FAILS, ticks=8)
def has_now(game: State, card: int, rule: int, is_printed: bool) -> bool:
    grants = grants_on(game, card)
    has = is_printed and not _is_blank(grants)
    for grant, _ in grants:
        if grant.rule in (rule, NONE) and not grant.only_printed:
            has = grant.gains
    return has


@routine(SPENDS_WORK | FAILS, ticks=16)
def listeners_now(
    game: State, card: int, printed: Sequence[Record], by_rule: Sequence[Sequence[int]]
) -> tuple[Record, ...]:
    """`by_rule` has the shapes of the listeners that are looked for."""
    grants, rules = grants_on(game, card), game._setup.listener_rules
    entries = [] if _is_blank(grants) else list(printed)
    for grant, record in grants:
        spend(game, 1 + len(entries))
        arguments = record[grant.at + 1 :]
        if grant.gains:
            entries += [(shape,) + arguments for shape in by_rule[grant.rule]]  # noqa: RUF005
        elif not grant.only_printed:
            entries = [entry for entry in entries if grant.rule not in (rules[entry[0]], NONE)]
    return tuple(entries)


@routine(SPENDS_WORK | FAILS, ticks=16)
def effects_now(
    game: State, card: int, printed: Sequence[Record], first: int, gainable: Sequence[int]
) -> tuple[Record, ...]:
    """Effects keep their places. From `first` on there is one for each shape in `gainable`."""
    grants, rules = grants_on(game, card), game._setup.listener_rules
    entries = [] if _is_blank(grants) else list(printed)
    entries += [NO_EFFECT] * (first + len(gainable) - len(entries))
    for grant, record in grants:
        spend(game, len(entries))
        arguments = record[grant.at + 1 :]
        for index in range(len(entries)):
            if not grant.gains:
                if grant.rule in (rules[entries[index][0]], NONE) and not grant.only_printed:
                    entries[index] = NO_EFFECT
            elif index >= first and rules[gainable[index - first]] == grant.rule:
                entries[index] = (gainable[index - first],) + arguments  # noqa: RUF005
    return tuple(entries)
