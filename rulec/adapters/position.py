"""What an OpenSpiel state holds: a game, a begun move, and what was read of each seat's log."""

from __future__ import annotations

import json

import rulec
from rulec.adapters.observations import Vector
from rulec.adapters.recall import NO_MEMORY, Memory
from rulec.adapters.task import Pending, Task
from rulec.common.described import Json
from rulec.common.text import player_name


class Position:
    __slots__ = ("_memories", "_texts", "game", "pending", "task")

    def __init__(self, task: Task, game: rulec.Game, pending: Pending = ()) -> None:
        self.task, self.game, self.pending = task, game, pending
        # By seat: how many entries of its log were read, and their lines.
        self._texts: dict[int | None, tuple[int, str]] = {}
        self._memories: dict[int, Memory] = {}

    def copy(self) -> Position:
        other = Position(self.task, self.game.clone(), self.pending)
        other._texts, other._memories = self._texts.copy(), self._memories.copy()
        return other

    def resampled(self, seat: int, seed: int) -> Position:
        game = self.game.resample(seat, seed, infer=True)
        other = Position(self.task, game, self.pending_of(seat))
        other._texts[seat] = self._read(seat)
        for one in range(self.task.players):
            if one != seat:
                # Its log is now a spectator's, which lacks its own cards.
                read, text = other._read(one)
                other._texts[one] = read, f"{text}\nIt now sees {other.sight(one)}"
        return other

    def pending_of(self, seat: int | None) -> Pending:
        """Nobody knows of the move that another has begun."""
        return self.pending if self.pending and self.game.waiting[0] == seat else ()

    def begun(self, pending: Pending) -> str:
        words = " > ".join(map(self.task.actions.name, pending))
        return f"\nPending: {words} {list(pending)}" if pending else ""

    def sight(self, seat: int | None) -> str:
        pending = self.pending_of(seat)
        view = self.game.view(seat) | ({"pending": pending} if pending else {})
        return json.dumps(view, ensure_ascii=False)

    def recollection(self, seat: int | None) -> str:
        text = self._read(seat)[1]
        return text + self.begun(self.pending_of(seat)) if self.pending else text

    def _read(self, seat: int | None) -> tuple[int, str]:
        read, text = self._texts.get(seat) or (0, _heading(seat))
        log = self.game.log(seat, read)
        self._texts[seat] = read + len(log), "\n".join([text, *map(_line, log)])
        return self._texts[seat]

    def write(self, out: Vector, seat: int, recalls: bool) -> None:
        """Adds an observation, or an information state, to a vector of zeros."""
        task, game = self.task, self.game
        if recalls:
            memory = self._memories.get(seat, NO_MEMORY)
            memory = task.recall.after(memory, game.log(seat, memory.read), seat)
            self._memories[seat] = memory
            task.recall.write(out, memory, self.recollection(seat))
        task.encoder.write(out, game.view(seat), seat, self.pending_of(seat))


def _heading(seat: int | None) -> str:
    return "A spectator" if seat is None else player_name(seat)


def _line(entry: Json) -> str:
    # The sentence counts the copies of a card, and so may lose their order.
    cards = entry.get("cards", ())
    return f"{entry['text']} {cards}" if len(set(cards)) > 1 else str(entry["text"])
