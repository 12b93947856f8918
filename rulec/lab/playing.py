"""Plays the games of some seeds."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from attrs import frozen

import rulec
from rulec.lab.recipes import Dealer
from rulec.lab.seating import Seats


@frozen
class Mishap:
    """A game with no result. It has no save if it failed while being set up."""

    seed: int
    kind: Literal["failed", "unfinished"]
    place: str
    message: str
    save: str | None

    @classmethod
    def of(cls, record: rulec.Record, seed: int, move_limit: int) -> Mishap:
        error = record.error
        if error is None:
            message = f"The game was not over after {move_limit:,} moves."
            return cls(seed, "unfinished", "", message, record.save)
        if isinstance(error, rulec.RuleFailure):
            place = f"{error.diagnostic.file}:{error.diagnostic.line}"
            return cls(seed, "failed", place, " ".join(str(error).split("\n  ")), record.save)
        return cls(seed, "failed", str(error).partition(": ")[0], str(error), record.save)


def play(table: Dealer, seeds: Iterable[int]) -> dict[int, tuple[Seats, rulec.Record]]:
    """The games of one seating are asked for together, which is quicker."""
    seatings: dict[Seats, list[int]] = {}
    for seed in seeds:
        seatings.setdefault(table.seating.of(seed), []).append(seed)
    played: dict[int, tuple[Seats, rulec.Record]] = {}
    for seats, own in seatings.items():
        records = table.autoplay(seats.bots).games(own, options=table.options, decks=seats.decks)
        played |= {seed: (seats, record) for seed, record in zip(own, records, strict=True)}
    return played
