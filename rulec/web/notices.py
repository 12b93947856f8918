"""What the table says of an undo, a reload or a loaded save, to each page in what it may know."""

from __future__ import annotations

import secrets
from collections.abc import Sequence

from attrs import field, frozen

import rulec
from rulec.common.described import Json
from rulec.common.narration import Narrator
from rulec.common.text import say
from rulec.common.undoing import Step
from rulec.web.games import Played

_MOST_LINES_OF_A_STEP = 6


@frozen
class Reader:
    is_host: bool
    seat: int | None
    names: tuple[str, ...]
    has_host: bool = True


@frozen(eq=False)
class Notice:
    """`at` is how long the history was. A seat reads the notice until its next move."""

    at: int = field(kw_only=True)
    id: str = field(init=False, factory=lambda: secrets.token_hex(4))

    def words(self, reader: Reader) -> list[str]:
        """A title and some lines, or nothing."""
        return []


@frozen(eq=False)
class Begun(Notice):
    game: rulec.Game

    def words(self, reader: Reader) -> list[str]:
        return [self.game.example.notice] if self.game.example else []


@frozen(eq=False)
class Reloaded(Notice):
    notes: Sequence[Json]

    def words(self, reader: Reader) -> list[str]:
        lines = _allowed(self.notes, reader)
        return [say("The rules were edited."), *lines] if lines else []


@frozen(eq=False)
class Loaded(Notice):
    notes: Sequence[Json]
    has_seats: bool

    def words(self, reader: Reader) -> list[str]:
        lines = [say("The host loaded a saved game.") if reader.has_host else say("Game loaded.")]
        if self.has_seats:
            lines.append(say("Everybody has the seat that they had then."))
        elif reader.is_host or not reader.has_host:
            lines.append(say("It does not say who sat where. Look under Seats before you play on."))
        return [*lines, *_allowed(self.notes, reader)]


@frozen(eq=False)
class Undone(Notice):
    """`game` has the step in it."""

    step: Step
    ruleset: rulec.Ruleset
    game: rulec.Game

    def words(self, reader: Reader) -> list[str]:
        step, narrator = self.step, Narrator(self.ruleset, reader.seat)
        narrator.follow(self.game, reader.names)
        # Only what this seat was told at the time: a sealed move stays sealed.
        since = [line for line in narrator.lines if line.move > step.start]
        if step.seat == rulec.HOST:
            told = [line for line in since if line.move == step.start + 1 and line.type != "edit"]
        else:
            told = [line for line in since if line.seat == step.seat and line.type == "move"]
        name = None if step.seat == rulec.HOST else reader.names[step.seat]
        title = self._title(name) if reader.has_host else self._title_with_no_host()
        return [title, *(line.text for line in told[:_MOST_LINES_OF_A_STEP])]

    def _title(self, name: str | None) -> str:
        if name is None:
            return say("The host took back a change by hand.")
        return say("The host took back {name}'s move.", name=name)

    def _title_with_no_host(self) -> str:
        return say("A move was taken back.")


@frozen(eq=False)
class Redone(Undone):
    def _title(self, name: str | None) -> str:
        if name is None:
            return say("The host brought back a change by hand.")
        return say("The host brought back {name}'s move.", name=name)

    def _title_with_no_host(self) -> str:
        return say("A move was brought back.")


def on_opening(played: Played) -> Notice:
    made = len(played.game.history)
    return Reloaded(played.notes, at=made) if played.notes else Begun(played.game, at=made)


def _allowed(notes: Sequence[Json], reader: Reader) -> list[str]:
    """Nor is a guest told how many moves were made, as some may have been secret."""
    hidden = [] if reader.is_host else [n for n in notes if n["secret"] or n["type"] == "cut"]
    return [note["text"] for note in notes if note not in hidden]
