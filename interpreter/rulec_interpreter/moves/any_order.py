"""Finds the move that a text means, where a set's cards are written in another order."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulec_interpreter.runtime.move import Move

_SET = re.compile(r"\[([^\]]*)\]")
# A comma inside round brackets is part of a card's place.
_COMMA = re.compile(r",\s*(?![^()]*\))")


def _sorted(cards: str) -> str:
    return ", ".join(sorted(_COMMA.split(cards)))


def _in_order(text: str, move: Move) -> str:
    """The text, read as one of this move's action."""
    if _SET.search(move):
        return _SET.sub(lambda found: f"[{_sorted(found[1])}]", text)
    at = next(index for index, one in enumerate(move.args) if _is_set(one))
    cards = ", ".join(move.args[at])
    before, after = (
        (move.partition(cards)[0], move.rpartition(cards)[2])
        if cards in move
        else (f"{move.action} ", "")
    )
    if not text.startswith(before) or not text.endswith(after):
        return ""
    return before + _sorted(text[len(before) : len(text) - len(after)].strip("[]")) + after


def _is_set(argument: object) -> bool:
    return isinstance(argument, tuple) and all(isinstance(one, str) for one in argument)


def same_cards(text: str, moves: Iterable[Move]) -> list[Move]:
    action = text.partition(" ")[0]
    with_sets = (one for one in moves if one.action == action and any(map(_is_set, one.args)))
    return [move for move in with_sets if _in_order(text, move) == _in_order(move, move)]
