"""Plays the game of one seed."""

from __future__ import annotations

import json
from random import Random
from typing import Literal, NamedTuple

from attrs import frozen

import rulec
from rulec.bots.entrants import BotFailure
from rulec.lab.recipes import Dealer
from rulec.lab.seating import Seats


class FinishedGame(NamedTuple):
    """A finished game. `offered` and `made` have each seat's moves."""

    game: rulec.Game
    seats: Seats
    offered: list[set[rulec.Move]]
    made: list[list[rulec.Move]]
    choices: int
    forced: int


@frozen
class Mishap:
    """A game with no result. It has no save if it failed while being set up."""

    seed: int
    kind: Literal["failed", "unfinished"]
    place: str
    message: str
    save: str | None


def play(table: Dealer, seed: int) -> FinishedGame | Mishap:
    ruleset, recipe, seats = table.ruleset, table.recipe, table.seating.of(seed)
    random = Random(f"bots {seed}").random
    offered: list[set[rulec.Move]] = [set() for _ in seats.bots]
    made: list[list[rulec.Move]] = [[] for _ in seats.bots]
    choices = forced = 0
    game = move = None
    try:
        game = ruleset.start(recipe.players, seed, options=table.options, decks=seats.decks)
        choosers = [bot.make(ruleset, int(random() * 2**53)).choose for bot in seats.bots]
        for _ in range(recipe.move_limit):
            if game.over:
                break
            waiting = game.waiting
            seat = waiting[0] if len(waiting) == 1 else waiting[int(random() * len(waiting))]
            moves = game.moves(seat)
            offered[seat].update(game.shortlist(seat))
            choices += len(moves)
            forced += len(moves) == 1
            move = choosers[seat](game, seat)
            game.play(seat, move)
            made[seat].append(move)  # type: ignore[arg-type]
            move = None
    except rulec.RuleFailure as failure:
        save = game.save() if game else None
        if save and move is not None:
            save = _with_move(save, seat, move)
        place = f"{failure.diagnostic.file}:{failure.diagnostic.line}"
        return Mishap(seed, "failed", place, " ".join(str(failure).split("\n  ")), save)
    except BotFailure as failure:
        place = str(failure).partition(": ")[0]
        return Mishap(seed, "failed", place, str(failure), game.save() if game else None)
    if not game.over:
        message = f"The game was not over after {recipe.move_limit:,} moves."
        return Mishap(seed, "unfinished", "", message, game.save())
    return FinishedGame(game, seats, offered, made, choices, forced)


def _with_move(save: str, seat: int, move: str) -> str:
    """The failing move is kept, so that a replay runs into the same failure."""
    data = json.loads(save)
    data["moves"].append([seat, move])
    return json.dumps(data, ensure_ascii=False) + "\n"
