"""A game's position: how one starts, is copied, and lists its moves. `Game` adds the rest."""

from __future__ import annotations

from typing import Any, NamedTuple, Self

from rulec_dsl import limits
from rulec_interpreter.errors import InvalidSettings, RuleFailure
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.knowledge.changes import Follower
from rulec_interpreter.knowledge.log import Unkept
from rulec_interpreter.knowledge.observer import KNOWN, Observer
from rulec_interpreter.knowledge.refusals import barred_moves
from rulec_interpreter.layout.fields import CHANCE
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.program.setup import Running, Setup
from rulec_interpreter.runtime.budgets import STEPS_PER_MOVE, WORK_PER_MOVE
from rulec_interpreter.runtime.driver import begin, moves_together
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.state import NOBODY

_MOST_MOVES = limits.MOVES_PER_GAME
_MOST_CHANGES = limits.EVENTS_PER_GAME
_NO_MARKS: frozenset[Any] = frozenset()
_ALL_IN_ORDER: dict[int, int] = {}

_new = object.__new__
_copy_list = list.copy


class Opening(NamedTuple):
    """What came before a base: an example as it was laid out, or the game of a seat's resample."""

    game: Position
    drawn_for: int | None = None


class Position(Running):
    __slots__ = ("_chronicle", "_followers", "_observers", "_opening", "_stills")

    _chronicle: Any  # what chance had given at the last save
    _observers: dict[int | None, Observer] | None
    _followers: dict[int | None, Follower] | None
    _stills: tuple[Position, ...]
    _opening: Opening | None  # only a base has one

    @classmethod
    def _laid_out(cls, setup: Setup, seed: int) -> Self:
        game, layout = _new(cls), setup.opening
        game._setup = setup
        game._s = layout.values[:]
        game._P = list(map(_copy_list, layout.contents))
        game._w = layout.where[:]
        game._key = b"%d" % seed
        game._marks, game._open = _NO_MARKS, _ALL_IN_ORDER
        game.over = game._is_edited = False
        game.waiting = game._offered = game._lasting = game._winners = game._forced = ()
        game._frame = game._together = game._history = game._base = game._observers = None
        game._followers = game._opening = game._chronicle = None
        game._stills = ()
        game._seat = NOBODY
        game._steps = STEPS_PER_MOVE
        game._work = game._work_to_test = WORK_PER_MOVE
        game._changes = _MOST_CHANGES
        game._moves_left = _MOST_MOVES
        if setup.traced:
            game._events, game._fired = [], [0] * len(setup.model.rules)
        else:
            game._events = game._fired = None
        return game

    def _blank(self, setup: Setup) -> Self:
        """Laid out again, with the same chance to come. A key may hold more than the seed."""
        game = self._laid_out(setup, 0)
        game._key = self._key
        return game

    def _begin(self, phase: str = "main", arguments: tuple[Any, ...] = ()) -> None:
        try:
            first = self._setup.beginnings[phase]
            begin(self, first(self, *arguments) if arguments else first(self))
        except Exception as error:
            raise self._explained(error, is_move=True) from None

    def _become_base(self, opening: Opening | None = None) -> None:
        """Makes this position the one that the game's history starts from."""
        self._history = self._base = None
        self._base = self._copy()
        self._base._base, self._base._opening = self._base, opening

    def moves(self, seat: int) -> tuple[Move, ...]:
        """The seat's legal moves. It has none unless it is in `waiting`."""
        if seat == self._seat != NOBODY:
            return self._offered
        if seat not in self.waiting:
            if seat != CHANCE:
                self._check_seat(seat)
            return ()
        try:
            return moves_together(self, int(seat))
        except Exception as error:
            raise self._explained(error, is_move=False) from None

    def _copy(self, trace: bool | None = None, bare: bool = False) -> Self:
        """It is traced if this game is, unless `trace` is false. A `bare` one cannot be played."""
        other = _new(type(self))
        other._setup = self._setup
        other._s = self._s[:]
        other._P = list(map(_copy_list, self._P))
        other._w = self._w[:]
        other._key = self._key
        other._marks = self._marks
        other._lasting = self._lasting
        other._frame = self._frame
        other._seat = self._seat
        other._offered = self._offered
        other._together = self._together
        other._winners = self._winners
        other._forced, other._open = self._forced, self._open
        other._steps = self._steps
        other._work, other._work_to_test = self._work, WORK_PER_MOVE
        other._changes = self._changes
        other._history = self._history
        other._moves_left = self._moves_left
        other._base = self._base
        other._chronicle = self._chronicle
        other._is_edited = self._is_edited
        other.over = self.over
        other.waiting = self.waiting
        other._events = other._fired = other._observers = other._followers = other._opening = None
        other._stills = ()
        if self._events is None or bare:
            return other
        if trace is None or trace:
            other._events, other._fired = self._events[:], self._fired[:]
            other._observers = self._observers and self._observers.copy()
            for observer in (self._observers or {}).values():
                observer.shared = True
            if self._followers:
                other._followers = self._followers.copy()
                for follower in self._followers.values():
                    follower.shared = True
        else:
            other._setup = self._setup.components.setup(Tracing.OFF)
        return other

    def _check_seat(self, seat: object) -> None:
        players = self._setup.layout.players
        if seat not in range(players):
            raise InvalidSettings(f"There is no seat {seat!r}. They are 0 to {players - 1}.")

    def _caught_up(self, seat: int | None, logs: bool = True) -> Observer:
        """If this is interrupted, the seat's observer is left half way through an event.

        Without `logs` it may keep no log. One that is then asked for its log starts again.
        """
        if self._observers is None:
            self._observers = {}
        observer = self._observers.get(seat)
        if observer is None or (logs and not observer.log.is_kept):
            setup = self._setup
            # Everybody knows where a game's cards start, but not where an example has put them.
            pool = KNOWN + 1 if setup.example else KNOWN
            observer = Observer(setup, seat, setup.opening.where, setup.opening.values, pool)
            if not logs:
                observer.log = Unkept(setup)
        elif observer.shared and observer.read < len(self._events):
            observer = observer.copy()
        self._observers[seat] = observer
        observer.catch_up(self._events, len(self._events))
        return observer

    def _explained(self, error: Exception, is_move: bool) -> RuleFailure:
        if isinstance(error, Fault) and error.failure is Failure.NO_MOVE:
            error.details += tuple(barred_moves(self, *error.details))
        return self._setup.explained(error, self if is_move else None)
