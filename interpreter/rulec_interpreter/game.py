"""A running game: the class that embedders hold."""

from __future__ import annotations

import operator
import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NoReturn

from attrs import frozen

from rulec_dsl import limits
from rulec_interpreter import events, invariants, refusals, strategies
from rulec_interpreter.errors import IllegalMove, InvalidSettings, Reason, RuleFailure
from rulec_interpreter.failures import placed
from rulec_interpreter.knowledge.observer import KNOWN, Observer
from rulec_interpreter.knowledge.views import View
from rulec_interpreter.moves import Move
from rulec_interpreter.offers import Offer, list_offers
from rulec_interpreter.playout import play_in_turn, play_together
from rulec_interpreter.resample import resample
from rulec_interpreter.runtime import control, faults, together
from rulec_interpreter.runtime.chance import LUCK_MODULUS
from rulec_interpreter.settings import unknown
from rulec_interpreter.setups import Setup
from rulec_interpreter.slots import CHANCE
from rulec_interpreter.state import NOBODY, State
from rulec_interpreter.words import player

_STEPS = limits.STEPS_PER_MOVE
_MOST_MOVES = limits.MOVES_PER_GAME
_NO_MARKS: frozenset[Any] = frozenset()
_SEED_LIMIT = 2**256
_LONGEST_QUOTE = 2 * limits.PARAMETERS * limits.CARD_NAME_CHARACTERS

_new = object.__new__
_copy = list.copy


@frozen
class Points:
    """An entry of the ledger."""

    seat: int
    rule: str
    points: int


def check_seed(seed: Any) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(12))
    # NumPy's integers are welcome.
    with suppress(TypeError):
        if abs(number := int(operator.index(seed))) < _SEED_LIMIT:
            return number
    raise InvalidSettings("A seed is a whole number of at most 256 bits.")


def _cut(move: object) -> str:
    """A refused move is quoted, and may be anybody's input."""
    text = str(move)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


class Game(State):
    """A game in progress. `Ruleset.start` and `Ruleset.restore` make one."""

    __slots__ = ("_history", "_moves_left", "_observers")

    _history: Any  # (the history before, seat, move), or None
    _moves_left: int
    _observers: dict[int | None, Observer] | None

    def __init__(self) -> None:
        raise TypeError("Start a game with `ruleset.start(...)`.")

    @staticmethod
    def _laid_out(setup: Setup, seed: int) -> Game:
        game, layout = _new(Game), setup.layout
        game._setup = setup
        game._s = layout.values[:]
        game._P = list(map(_copy, layout.contents))
        game._w = layout.where[:]
        game._key = b"%d" % seed
        game._marks = _NO_MARKS
        game.over = False
        game.waiting = game._offered = game._lasting = game._winners = game._forced = ()
        game._frame = game._together = game._history = game._base = game._observers = None
        game._seat = NOBODY
        game._fuel = _STEPS
        game._stride = setup.stride
        game._moves_left = _MOST_MOVES
        if setup.traced:
            game._events, game._fired = [], [0] * len(setup.model.rules)
        else:
            game._events = game._fired = None
        return game

    @staticmethod
    def _start(setup: Setup, seed: int) -> Game:
        game = Game._laid_out(setup, seed)
        game._begin()
        return game

    def _begin(self, *arguments: Any) -> None:
        steps = self._setup.steps
        try:
            frame = self._setup.begin(self, *arguments)
            while frame:
                frame = steps[frame[0]](self, frame)
            if self._seat != NOBODY:
                frame = self._frame
                self._offered = self._setup.listings[frame[0]](self, frame, self._seat)
            else:
                together.list_offers(self, NOBODY)
            if self._events is not None:
                invariants.check_after_move(self)
        except Exception as error:
            raise self._explained(error) from None

    def _become_base(self) -> None:
        """Makes this position the one that the game's history starts from."""
        self._history = self._base = None
        self._base = self.clone()
        self._base._base = self._base

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self._setup.layout.players

    @property
    def seed(self) -> int | None:
        """The seed, which tells every hidden card. A resample has none."""
        return int(self._key) if self._base is None else None

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's points so far."""
        return tuple(control.scores(self))

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won. Empty until the game is over, and if everybody lost."""
        return control.winners(self)

    @property
    def history(self) -> tuple[tuple[int, str], ...]:
        """The seat and text of every move so far, secret ones too."""
        made, link = [], self._history
        while link is not None:
            link, seat, move = link
            made.append((seat, move.text))
        return tuple(reversed(made))

    @property
    def ledger(self) -> list[Points]:
        """Every point given so far. It sums to `scores`."""
        self._require_trace("ledger")
        score = events.SCORE
        return [Points(*event[1:]) for event in self._events if event[0] == score]

    @property
    def rule_counts(self) -> dict[str, int]:
        """How often each rule, card rule and ability has decided something."""
        self._require_trace("rule_counts")
        counts, rule = dict(zip(self._setup.model.rules, self._fired, strict=True)), events.RULE
        for event in self._events:
            if event[0] == rule:
                counts[event[1]] += 1
        return counts

    @property
    def all_moves(self) -> Sequence[Move]:
        """Every move that has an id in games with these settings: `all_moves[move.id] == move`."""
        return self._setup.moves.listed(of_chance=False)

    @property
    def all_outcomes(self) -> Sequence[Move]:
        """Likewise every outcome of chance. Their ids go on from `len(all_moves)`."""
        return self._setup.moves.listed(of_chance=True)

    def moves(self, seat: int) -> tuple[Move, ...]:
        """The seat's legal moves. It has none unless it is in `waiting`."""
        if seat == self._seat != NOBODY:
            return self._offered
        if seat not in self.waiting:
            if seat != CHANCE:
                self._check_seat(seat)
            return ()
        assert self._together
        offered = self._together.offers.get(seat)
        if offered is None:
            self._fuel = _STEPS
            try:
                offered = together.list_moves(self, int(seat))
            except Exception as error:
                raise self._explained(error) from None
        return offered

    def play(self, seat: int, move: Move | str) -> None:
        """Make a move. If this raises, the game is as it was."""
        if seat is self._seat:
            offered = self._offered
        else:
            # A NumPy integer must not reach the history or the state.
            offered, seat = self.moves(seat), int(seat)
        try:
            move = offered[offered.index(move)]
        except ValueError:
            self._refuse(seat, move)
        steps = self._setup.steps
        self._fuel = _STEPS
        try:
            if self._together is None:
                frame = self._frame
                frame = steps[frame[0]](self, frame, move)
            else:
                frame = self._together.take(self, seat, move)
            while frame:
                frame = steps[frame[0]](self, frame)
            if self._seat != NOBODY:
                frame = self._frame
                self._offered = self._setup.listings[frame[0]](self, frame, self._seat)
            elif self._together:
                together.list_offers(self, seat)
            if self._events is not None:
                invariants.check_after_move(self)
            if not self._moves_left:
                raise faults.endless_game()
        except BaseException as error:
            self._recover(error)
        self._moves_left -= 1
        self._history = (self._history, seat, move)

    def playout(self, seed: int | None = None) -> None:
        """Finish the game with uniformly random moves, and outcomes of chance by their weights."""
        if type(seed) is not int:
            seed = check_seed(seed)
        # Neighbouring seeds must not give related games.
        luck = seed % LUCK_MODULUS ^ 0x15A4E35
        luck = (luck * luck % LUCK_MODULUS ^ luck >> 3) % LUCK_MODULUS or 1
        # Only the first choice has been listed.
        listed = self._offered if self._seat >= 0 else ()
        try:
            while not self.over:
                if self._seat == NOBODY:
                    luck = play_together(self, luck)
                else:
                    luck = play_in_turn(self, luck, listed)
                listed = ()
        except BaseException as error:
            self._recover(error)

    def why_not(self, seat: int, text: str) -> list[Reason]:
        """What forbids a move. Empty if it is legal."""
        legal = self.moves(seat)
        if self.over:
            return [Reason(None, "The game is over.")]
        if seat not in self.waiting:
            names = ", ".join("chance" if one == CHANCE else player(one) for one in self.waiting)
            return [Reason(None, f"It is not your move. The game is waiting for {names}.")]
        if not isinstance(text, str):
            return [Reason(None, "A move is a `Move` or its text.")]
        if text in legal:
            return []
        seat = int(seat)
        return refusals.why_not(self, together.paused_frame(self, seat), seat, _cut(text), legal)

    def offers(self, seat: int) -> list[Offer]:
        """The seat's legal moves and the barred ones, with their cards' places in its view."""
        self._require_trace("offers")
        legal = self.moves(seat)
        return list_offers(self, self._observer(seat), legal) if legal and seat != CHANCE else []

    def preferred(self, seat: int, strategy: str) -> tuple[Move, ...]:
        """The seat's legal moves that one of the ruleset's strategies ranks best."""
        setup, legal = self._setup, self._offered if seat is self._seat else self.moves(seat)
        if not isinstance(strategy, str) or strategy not in setup.model.strategies:
            raise unknown("strategy", strategy, setup.model.strategies)
        if len(legal) < 2 or seat == CHANCE:
            return legal
        frame = self._frame if self._together is None else together.paused_frame(self, seat)
        rank = setup.rankings.get((strategy, frame[0]))
        rank = rank or strategies.ranking(setup, strategy, frame[0])
        return tuple(setup.ask(self, rank, frame, int(seat), legal))

    def view(self, seat: int | None) -> dict[str, Any]:
        """What the seat knows now, as JSON data. The seat None is a spectator."""
        self._require_trace("view")
        return View(self, self._observer(seat)).data()

    def log(self, seat: int | None, start: int = 0) -> list[dict[str, Any]]:
        """The seat's own moves and all that it has observed, as JSON data, from entry `start`."""
        self._require_trace("log")
        if not hasattr(start, "__index__") or start < 0:
            raise InvalidSettings(f"`start` counts the log's entries from 0, and is not {start!r}.")
        return self._observer(seat).log.entries(start)

    def state(self) -> dict[str, Any]:
        """Everything, in the shape of a view."""
        return View(self, None).data()

    def clone(self, trace: bool | None = None) -> Game:
        """An independent copy, traced as this game is unless `trace` says otherwise."""
        other = _new(Game)
        other._setup = self._setup
        other._s = self._s[:]
        other._P = list(map(_copy, self._P))
        other._w = self._w[:]
        other._key = self._key
        other._marks = self._marks
        other._lasting = self._lasting
        other._frame = self._frame
        other._seat = self._seat
        other._offered = self._offered
        other._together = self._together
        other._winners = self._winners
        other._forced = self._forced
        other._fuel = self._fuel
        other._stride = self._stride
        other._history = self._history
        other._moves_left = self._moves_left
        other._base = self._base
        other.over = self.over
        other.waiting = self.waiting
        other._events = other._fired = other._observers = None
        if self._events is None:
            return self._replayed(self._history, True) if trace else other
        if trace is None or trace:
            other._events, other._fired = self._events[:], self._fired[:]
            other._observers = self._observers and self._observers.copy()
            for observer in (self._observers or {}).values():
                observer.shared = True
        else:
            other._setup = self._setup.components.setup(False, self._setup.phase)
        return other

    def resample(self, seat: int, seed: int | None = None, trace: bool = True) -> Game:
        """A copy with all that the seat does not know drawn afresh. It cannot be saved."""
        self._require_trace("resample")
        self._check_seat(seat)
        return resample(self, int(seat), check_seed(seed), trace)

    def rewound(self, moves: int) -> Game:
        """A copy of the game as it was after this many moves of its `history`."""
        links = [self._history]
        while links[-1] is not None:
            links.append(links[-1][0])
        if not hasattr(moves, "__index__") or moves not in range(len(links)):
            raise InvalidSettings(f"This game has had {len(links) - 1} moves, not {moves!r}.")
        return self._replayed(links[-1 - moves], self._events is not None)

    def save(self) -> str:
        """JSON text for `Ruleset.restore`. It tells every hidden card."""
        if self._base is not None:
            raise InvalidSettings("A resampled game cannot be saved.")
        from rulec_interpreter import saves

        return saves.write(self)

    def __copy__(self) -> Game:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Game:
        return self.clone()

    def __reduce__(self) -> NoReturn:
        raise TypeError("A game cannot be pickled. Send `game.save()` and restore it.")

    def __repr__(self) -> str:
        stage = "over" if self.over else f"waiting for {list(self.waiting)}"
        return f"<Game of {self._setup.model.name}, {self.players} players, {stage}>"

    def _check_seat(self, seat: object) -> None:
        if seat not in range(self.players):
            raise InvalidSettings(f"There is no seat {seat!r}. They are 0 to {self.players - 1}.")

    def _require_trace(self, member: str) -> None:
        if self._events is None:
            raise InvalidSettings(f"`{member}` needs a traced game, and this has `trace=False`.")

    def _observer(self, seat: int | None) -> Observer:
        if seat is not None:
            self._check_seat(seat)
            seat = int(seat)
        if self._observers is None:
            self._observers = {}
        observer = self._observers.get(seat)
        if observer is None:
            observer = Observer(self._setup, seat, self._setup.layout.where, KNOWN)
        elif observer.shared and observer.read < len(self._events):
            observer = observer.copy()
        self._observers[seat] = observer
        observer.catch_up(self._events)
        return observer

    def _refuse(self, seat: int, move: str) -> NoReturn:
        reasons = self.why_not(seat, move)
        message = f"`{_cut(move)}` is refused. {' '.join(map(str, reasons))}"
        raise IllegalMove(message, reasons) from None

    def _explained(self, error: Exception) -> RuleFailure:
        if isinstance(error, faults.NoMove):
            error = refusals.no_move(self, error)
        return placed(error, self._setup)

    def _recover(self, error: BaseException) -> NoReturn:
        """Failures are rare, so a move keeps no copy: the game is played again from its base."""
        try:
            raise self._explained(error) if isinstance(error, Exception) else error from None
        finally:
            before = self._replayed(None, self._events is not None)
            try:
                # A playout's history may end in the move that fails. It then fails again here.
                before._play_again(self._history)
            finally:
                for name in (*State.__slots__, *Game.__slots__):
                    setattr(self, name, getattr(before, name))

    def _replayed(self, history: Any, traced: bool) -> Game:
        base = self._base
        if base is None:
            game = Game._start(self._setup.components.setup(traced, "main"), int(self._key))
        elif traced and base._events is None:
            raise InvalidSettings("A game resampled with `trace=False` cannot be traced again.")
        else:
            game = base.clone(traced)
        game._play_again(history)
        return game

    def _play_again(self, history: Any) -> None:
        made = []
        while history is not None:
            made.append(history[1:])
            history = history[0]
        for seat, move in reversed(made):
            self.play(seat, move)
