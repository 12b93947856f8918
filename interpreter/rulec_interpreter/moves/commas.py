"""Finds the move that a text means, where the commas between its picks are left out."""

from __future__ import annotations

from collections.abc import Iterable

from rulec_interpreter.runtime.move import Move


def but_for_commas(text: str, moves: Iterable[Move]) -> Move | None:
    """None if several fit. A comma that is there must be in its place: names may have spaces."""
    if text != text.strip():
        return None
    words = _words(text)
    fitting = [move for move in moves if _fits(words, move)]
    return fitting[0] if len(fitting) == 1 else None


def _words(text: str) -> list[str]:
    return text.replace(",", ", ").split()


def _fits(words: list[str], move: Move) -> bool:
    if words[:1] != [move.action] or ", " not in move:
        return False
    own = _words(move)
    is_one_set = len(move.args) == 1 and isinstance(move.args[0], tuple)
    if is_one_set and not any(word.endswith(",") for word in words):
        return sorted(words) == sorted(word.removesuffix(",") for word in own)
    return len(words) == len(own) and all(
        word in (right, right.removesuffix(",")) for word, right in zip(words, own, strict=True)
    )
