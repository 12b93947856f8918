"""A bare number may be a line of the menu, or the number in a move. It must never be the other."""

from __future__ import annotations

from collections.abc import Sequence

import rulec
from rulec.common.amounts import Amount
from rulec.terminal.blanks import Blank
from rulec.terminal.wording import fold

_MOST_DIGITS = 10


def bare_number(typed: str) -> int | None:
    key = fold(typed)
    return int(key) if key.isdecimal() and len(key) <= _MOST_DIGITS else None


def _split(text: str) -> tuple[str, int, str] | None:
    """Round the one word that is a number: `bid 3`, `play 7`, `choose Player 2`, `pay 2 forest`."""
    words = text.split(" ")
    numbers = [(at, n) for at, word in enumerate(words) if (n := bare_number(word)) is not None]
    if len(numbers) != 1:
        return None
    ((at, number),) = numbers
    return " ".join(words[:at]), number, " ".join(words[at + 1 :])


class Numbers:
    """For one choice. Barred moves count, as whoever types one has meant no other."""

    def __init__(self, offers: Sequence[rulec.Offer | Amount]) -> None:
        self._amounts = [one for one in offers if isinstance(one, Amount)]
        self._moves: dict[int, list[str]] = {}
        for offer in offers:
            if not isinstance(offer, Amount) and (parts := _split(offer.move)):
                self._moves.setdefault(parts[1], []).append(offer.move)

    def moves_with(self, number: int) -> list[str]:
        amounts = (one for one in self._amounts if any(number in run for run in one.runs))
        return self._moves.get(number, []) + [f"{a.before}{number}{a.after}" for a in amounts]

    def would_mislead(self, lines: Sequence[rulec.Move | Blank]) -> bool:
        """Whether the lines differ only in a number, which their own numbers would clash with."""
        parts = [None if isinstance(line, Blank) else _split(line) for line in lines]
        frames = {one and (one[0], one[2]) for one in parts}
        if len(frames) != 1 or not parts[0] or parts[0][0] != lines[0].action:
            return False
        return any(self.moves_with(at) not in ([], [line]) for at, line in enumerate(lines, 1))
