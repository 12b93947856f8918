"""Plays the games of some seeds."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from attrs import frozen

import rulec
from rulec.bots.loops import repeated
from rulec.common.text import listed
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
    def of(cls, record: rulec.Record, seed: int, table: Dealer) -> Mishap:
        error = record.error
        if error is None:
            message = f"The game was not over after {table.recipe.move_limit:,} moves."
            message += _repetition(record.save, table.seating.of(seed)) if record.save else ""
            return cls(seed, "unfinished", "", message, record.save)
        if isinstance(error, rulec.RuleFailure):
            place = f"{error.diagnostic.file}:{error.diagnostic.line}"
            return cls(seed, "failed", place, " ".join(str(error).split("\n  ")), record.save)
        return cls(seed, "failed", str(error).partition(": ")[0], str(error), record.save)


def _repetition(save: str, seats: Seats) -> str:
    """Names the few moves that a game ended with, over and over, and the bots that made them."""
    if not (loop := repeated([(seat, text) for seat, text in json.loads(save)["moves"]])):
        return ""
    bots = listed(dict.fromkeys(f"`{seats.bots[seat].spec}`" for seat, _ in loop))
    moves = listed(dict.fromkeys(f"`{text}`" for _, text in loop))
    return f" At its end, {bots} played only {moves}, over and over."


class Turn(NamedTuple):
    before: rulec.Game
    seat: int
    move: rulec.Move


def watched(table: Dealer, seed: int) -> tuple[list[Turn], rulec.Game] | Mishap:
    """The game of a seed, with a copy of it from before each move."""
    error = None
    try:
        game = table.start(seed)
        moves = table.autoplay(table.seating.of(seed).bots).play(game, seed)
        turns = [Turn(game.clone(), seat, move) for seat, move in moves]
        if game.over:
            return turns, game
    except rulec.Error as failure:
        error = failure
    # Its record has a save. Only a bot that does not keep to its seed can do better this time.
    _, record = play(table, [seed])[seed]
    return Mishap.of(rulec.Record(False, error=error) if record.over else record, seed, table)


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
