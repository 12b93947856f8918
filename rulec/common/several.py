"""Lets a person make at one go a choice of several cards, which the game takes a card at a time."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

import rulec
from rulec.common.text import say


def how_many(game: rulec.Game, seat: int) -> tuple[int, int] | None:
    """The fewest and the most cards, if the seat is starting to choose several by their names."""
    moves = [move for move in game.shortlist(seat) if move != "skip"]
    if not moves or not all(_names_a_card(move.text, move.args) for move in moves):
        return None
    # A trial in the game itself could tell the seat a secret.
    trial, count, enough = game.resample(seat, 0), 0, list[int]()
    with suppress(rulec.RuleFailure):
        while _chosen(trial, seat) == count:
            left = trial.moves(seat)
            enough += [count] if "skip" in left else []
            if not (cards := [move for move in left if move != "skip"]):
                break
            count += 1
            trial.play(seat, cards[0])
    return (min(enough, default=count), count) if count > 1 else None


def choose_all(game: rulec.Game, seat: int, moves: Sequence[str]) -> None:
    """Makes these picks, and ends the choice if it may end. A refusal leaves some made."""
    start = _chosen(game, seat) or 0
    for count, move in enumerate(moves, start):
        if count > start and _chosen(game, seat) != count:
            reason = rulec.Reason(None, say("You may choose at most {n}.", n=count))
            raise rulec.IllegalMove(reason.text, [reason])
        game.play(seat, move)
    if _chosen(game, seat) == start + len(moves) and "skip" in game.moves(seat):
        game.play(seat, "skip")


def _names_a_card(text: str, args: Sequence[object]) -> bool:
    return len(args) == 1 and text == f"choose {args[0]}" and "#" not in text


def _chosen(game: rulec.Game, seat: int) -> int | None:
    return len(game.view(seat)["asking"]["chosen"]) if seat in game.waiting else None
