"""What a seat remembers of its log, as numbers. An information state has them after a view's."""

from __future__ import annotations

import re
from functools import lru_cache
from hashlib import blake2b
from math import inf
from typing import NamedTuple

from rulec.adapters.observations import Entries, Vector
from rulec.common.described import Described, Json

MOST_MOVES = 64
_BUILT_IN = ("choose", "skip", "accept", "pay")
# Of 24 bits each, which is what a `float32` holds.
_DIGEST_NUMBERS = 4


class Memory(NamedTuple):
    """Of the first `read` entries of a log: its moves, and when each card was last seen to move."""

    read: int
    made: int
    moves: tuple[list[tuple[int, int]], ...]
    cards: dict[int, int]


NO_MEMORY = Memory(0, 0, (), {})


class Recall(Entries):
    """Its numbers follow the `start` numbers of an observation."""

    def __init__(self, described: Described, players: int, start: int) -> None:
        super().__init__(described, players)
        self._start = start
        self._most = min(described.data["most_moves"] or MOST_MOVES, MOST_MOVES)
        # The entries of one move. A space is two numbers.
        arguments = max([1, *(len(action["arguments"]) for action in described.actions.values())])
        self._by = list(self._one_hot("by", self._seats).values())
        self._action = self._one_hot("action", dict.fromkeys([*described.actions, *_BUILT_IN]))
        self._holds = self._one_hot("holds", self._words, inf)
        self._numbers = list(self._one_hot("number", range(1, 2 * arguments + 1)).values())
        self._width = len(self.names)
        self.names = [f"recall/{n + 1}/{name}" for n in range(self._most) for name in self.names]
        self._seen = self._one_hot("recall/seen", described.cards, inf)
        self._digest = list(self._one_hot("digest", range(1, _DIGEST_NUMBERS + 1)).values())
        words = "|".join(map(re.escape, sorted(self._words, key=len, reverse=True)))
        self._picks = re.compile(rf"(?<!\w)(?:{words or 'true'}|true|false|-?[0-9]+)(?!\w)")
        self._move = lru_cache(maxsize=2**14)(self._entries_of)

    def after(self, memory: Memory, log: list[Json], seat: int) -> Memory:
        """`log` has the entries that follow the memory's."""
        made, moves, cards = memory.made, memory.moves, memory.cards.copy()
        for entry in log:
            if entry["type"] == "move":
                move = self._move(entry["move"], entry["seat"] - seat)
                made, moves = made + 1, (*moves, move)[-self._most :]
            for name in filter(None, entry.get("cards", ())):
                cards[self._start + self._seen[name]] = made + 1
        return Memory(memory.read + len(log), made, moves, cards)

    def _entries_of(self, move: str, steps: int) -> list[tuple[int, int]]:
        """Of a move by the seat that is so many steps to the left."""
        action, _, rest = move.partition(" ")
        picks = self._picks.findall(rest)
        numbers = (_number(one) for one in picks if one not in self._holds or one.isdecimal())
        return [
            (self._by[steps], 1),
            (self._action[action], 1),
            *((self._holds[one], 1) for one in picks if one in self._holds),
            *zip(self._numbers, numbers, strict=False),
        ]

    def write(self, out: Vector, memory: Memory, text: str) -> None:
        """`text` is the information state string."""
        first = self._start
        for move in memory.moves:
            for index, number in move:
                out[first + index] += number
            first += self._width
        for index, number in memory.cards.items():
            out[index] += number
        digest = blake2b(text.encode(errors="surrogatepass")).digest()
        for at, index in enumerate(self._digest):
            out[self._start + index] = int.from_bytes(digest[3 * at : 3 * at + 3]) / 2**24


def _number(word: str) -> int:
    return int(word == "true") if word.isalpha() else int(word)
