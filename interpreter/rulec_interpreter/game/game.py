"""A running game: the class that embedders hold."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeVar

from attrs import frozen

from rulec_dsl import limits
from rulec_dsl.diagnostics import Span
from rulec_dsl.speech import by_default, in_a_row, say
from rulec_dsl.voice import VOICE
from rulec_dsl.words import shortened
from rulec_interpreter.errors import (
    Error,
    IllegalMove,
    InvalidEdit,
    InvalidSettings,
    Reason,
    RuleFailure,
)
from rulec_interpreter.game import saves
from rulec_interpreter.game.draws import Draw, list_draws, redraw
from rulec_interpreter.game.editing import check_moment, run_edit
from rulec_interpreter.game.explaining import explain
from rulec_interpreter.game.following import followed
from rulec_interpreter.game.playouts import Finish, playouts
from rulec_interpreter.game.position import Position
from rulec_interpreter.game.resampling import resample
from rulec_interpreter.game.strategies import strategy_for
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.knowledge import refusals
from rulec_interpreter.knowledge.observer import Observer
from rulec_interpreter.knowledge.offers import Offer, list_offers
from rulec_interpreter.knowledge.views import View
from rulec_interpreter.layout.fields import CHANCE, HOST
from rulec_interpreter.lower.tracing import Tracing
from rulec_interpreter.moves.any_order import same_cards
from rulec_interpreter.moves.commas import but_for_commas
from rulec_interpreter.program.edits import checked, refused
from rulec_interpreter.program.settings import unknown
from rulec_interpreter.program.setup import Components, Running
from rulec_interpreter.runtime import control, events
from rulec_interpreter.runtime.amounts import Amounts, amounts_among
from rulec_interpreter.runtime.driver import advance, first_luck, play_out
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.move import Move
from rulec_interpreter.runtime.shortlists import AMOUNTS_OFFERED, shortlist
from rulec_interpreter.runtime.simultaneous import paused_frame
from rulec_interpreter.runtime.state import State
from rulec_interpreter.runtime.strategies import preferred

_P = ParamSpec("_P")
_T = TypeVar("_T")
_SEED_LIMIT = 2**256
_LONGEST_SET = 20_000
_LONGEST_QUOTE = 2 * limits.PARAMETERS * limits.CARD_NAME_CHARACTERS


@frozen
class Points:
    """An entry of the ledger."""

    seat: int
    rule: str
    points: int


@frozen
class Example:
    """`ends_with` is the phase with which the game stops, unless it goes on to its real end."""

    title: str
    ends_with: str | None
    notice: str


def check_seed(seed: Any) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(12))
    # NumPy's integers are welcome.
    with suppress(TypeError):
        if abs(number := int(operator.index(seed))) < _SEED_LIMIT:
            return number
    raise InvalidSettings("A seed is a whole number of at most 256 bits.")


def _worded(method: Callable[Concatenate[Game, _P], _T]) -> Callable[Concatenate[Game, _P], _T]:
    """What it gives is in the ruleset's own language, unless another is being spoken."""

    @wraps(method)
    def spoken(self: Game, /, *arguments: _P.args, **settings: _P.kwargs) -> _T:
        if (language := self._setup.components.compiler.own_language) is None:
            return method(self, *arguments, **settings)
        with by_default(language):
            return method(self, *arguments, **settings)

    return spoken


class Game(Position):
    """A game in progress. `Ruleset.start` and `Ruleset.restore` make one."""

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError("Start a game with `ruleset.start(...)`.")

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self._setup.layout.players

    @property
    def seed(self) -> int | None:
        """The seed, which tells every hidden card. A resample has none."""
        return int(self._key) if self._base is None else None

    @property
    @_worded
    def example(self) -> Example | None:
        """The example that it started from, and how far it goes on."""
        opening = self._setup.example
        return Example(opening.title, opening.rest.ends_with, opening.notice()) if opening else None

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

    def play(self, seat: int, move: Move | str) -> None:
        """Make a move. If this raises, the game is as it was."""
        if seat is self._seat:
            offered = self._offered
        elif type(seat) is int and seat == HOST:
            return self.edit(move)
        else:
            # A NumPy integer must not reach the history or the state.
            offered, seat = self.moves(seat), int(seat)
        try:
            move = offered[offered.index(move)]
        except ValueError:
            move = self._meant(move, offered) or self._refuse(seat, move)
        history = self._history
        try:
            try:
                return advance(self, seat, move, 0)
            except Exception as error:
                self._fail(error)
        except BaseException:
            # Nothing is called here, so a second interruption finds no place to land.
            self._history, self.__class__ = history, _Undone
            raise

    def edit(self, text: str) -> None:
        """Run statements of the language as the host. If this raises, the game is as it was."""
        text = _text(text, "An edit")
        phase, wider = checked(self._setup.components, text)
        check_moment(self, phase)
        game = self._widened(wider, phase.span) if wider else self
        history = game._history
        try:
            try:
                run_edit(game, text)
            except InvalidEdit:
                raise
            except Exception as error:
                game._fail(error)
        except BaseException:
            game._history, game.__class__ = history, _Undone
            raise
        if game is not self:
            _take_over(self, game)

    @_worded
    def explain(
        self, text: str, seat: int | None = None, spectator: bool = False
    ) -> dict[str, Any]:
        """An expression's `value`, and as `steps` its base and each rule that changed it.

        With a seat, it tells only what that seat knows; with `spectator`, what everybody knows.
        """
        observer = None
        if spectator or seat is not None:
            self._require_trace("explain")
            observer = self._observer(None if spectator else seat, logs=False)
        return explain(self, _text(text, "An expression"), observer)

    def playout(self, seed: int | None = None) -> None:
        """Finish the game with uniformly random moves, and outcomes of chance by their weights."""
        luck, history = first_luck(seed if type(seed) is int else check_seed(seed)), self._history
        try:
            try:
                return play_out(self, luck)
            except Exception as error:
                self._fail(error)
        except RuleFailure:
            raise
        except BaseException:
            self._history, self.__class__ = history, _Undone
            raise

    def playouts(self, n: int, seed: int | None = None) -> list[Finish]:
        """So many random finishes of this position, each with its own chance. It is unchanged."""
        if not hasattr(n, "__index__") or n < 0:
            raise InvalidSettings(f"`n` is a number of playouts, and not {n!r}.")
        return playouts(self, int(n), check_seed(seed))

    @_worded
    def why_not(self, seat: int, text: str) -> list[Reason]:
        """What forbids a move. Empty if it is legal."""
        legal = self.moves(seat)
        if self.over:
            return [Reason(None, say("The game is over."))]
        if seat not in self.waiting:
            names = in_a_row(
                say("chance") if one == CHANCE else VOICE.player(one) for one in self.waiting
            )
            return [
                Reason(
                    None,
                    say("It is not your move. The game is waiting for {players}.", players=names),
                )
            ]
        if not isinstance(text, str):
            return [Reason(None, "A move is a `Move` or its text.")]
        if text in legal or self._meant(text, legal):
            return []
        seat = int(seat)
        return refusals.why_not(
            self, paused_frame(self, seat), seat, shortened(text, _LONGEST_QUOTE), legal
        )

    def amounts(self, seat: int) -> list[Amounts]:
        """The long runs of numbers among the seat's moves: each has an `action` and `numbers`."""
        return amounts_among(self.moves(seat), self._setup.moves.table)

    def shortlist(self, seat: int, most: int = AMOUNTS_OFFERED) -> tuple[Move, ...]:
        """The seat's moves, with only the ends and a few more of each long run of amounts."""
        return shortlist(self.moves(seat), most)

    @_worded
    def offers(self, seat: int) -> list[Offer]:
        """The seat's legal moves and the barred ones, with their cards' places in its view."""
        self._require_trace("offers")
        legal = self.moves(seat)
        return list_offers(self, self._observer(seat), legal) if legal and seat != CHANCE else []

    def preferred(
        self, seat: int, strategy: str, among: Sequence[str] | None = None
    ) -> tuple[Move, ...]:
        """The seat's legal moves, or those `among` them, that a strategy ranks best."""
        setup, legal = self._setup, self._offered if seat is self._seat else self.moves(seat)
        if not isinstance(strategy, str) or strategy not in setup.model.strategies:
            raise unknown("strategy", strategy, setup.model.strategies)
        if among is not None:
            legal = tuple([legal[legal.index(move)] for move in among if move in legal])
        ranking = setup.strategies.get(strategy) or strategy_for(setup, strategy)
        try:
            return tuple(preferred(self, int(seat), legal, ranking))
        except Exception as error:
            raise setup.explained(error) from None

    @_worded
    def view(self, seat: int | None) -> dict[str, Any]:
        """What the seat knows now, as JSON data. The seat None is a spectator."""
        self._require_trace("view")
        return View(self, self._observer(seat, logs=False)).data()

    @_worded
    def log(self, seat: int | None, start: int = 0) -> list[dict[str, Any]]:
        """The seat's own moves and all that it has observed, as JSON data, from entry `start`."""
        self._require_trace("log")
        if not hasattr(start, "__index__") or start < 0:
            raise InvalidSettings(f"`start` counts the log's entries from 0, and is not {start!r}.")
        return self._observer(seat).log.entries(start)

    @_worded
    def changes(self, seat: int | None, since: int = 0) -> list[dict[str, Any]]:
        """All that the seat has observed, with patches to its view, from entry `since` on."""
        self._require_trace("changes")
        if not hasattr(since, "__index__") or since < 0:
            raise InvalidSettings(f"`since` counts the changes from 0, and is not {since!r}.")
        if seat is not None:
            self._check_seat(seat)
            seat = int(seat)
        return followed(self, seat).entries(since)

    @_worded
    def state(self) -> dict[str, Any]:
        """Everything, in the shape of a view."""
        return View(self, None).data()

    def clone(self, trace: bool | None = None) -> Game:
        """An independent copy, traced as this game is unless `trace` says otherwise."""
        return (
            self._replayed(self._history, True)
            if trace and self._events is None
            else self._copy(trace)
        )

    def resample(
        self, seat: int, seed: int | None = None, trace: bool = True, infer: bool = False
    ) -> Game:
        """A copy with all that the seat does not know drawn afresh. It cannot be saved.

        With `infer`, it also agrees with what play has shown.
        """
        self._require_trace("resample")
        self._check_seat(seat)
        seeing, spectator = self._observer(seat), self._observer(None) if trace else None
        return resample(self, seeing, spectator, check_seed(seed), bool(infer))

    @property
    def draws(self) -> list[Draw]:
        """Each card that chance has given to a seat, where another could have come instead."""
        self._require_whole("draws")
        return list_draws(self, self.history)

    def redrawn(self, draw: Draw) -> Game | None:
        """A copy just after that draw, in which a random other card came. It cannot be saved.

        This game may be the one with the draw, or a copy from just before it, which is quicker.
        None if the rules gave the seat the same card again, so that it was no matter of chance.
        """
        self._require_whole("redrawn")
        if (move := draw.move) is None:
            return redraw(self._blank(self._setup), draw, Game._begin)
        is_before = len(self.history) == draw.moves - 1
        game = self.clone() if is_before else self.rewound(draw.moves - 1)
        return redraw(game, draw, lambda copy: copy.play(*move))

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
        return saves.save_of(self, self.history)

    def __copy__(self) -> Game:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Game:
        return self.clone()

    def __reduce__(self) -> NoReturn:
        raise TypeError("A game cannot be pickled. Send `game.save()` and restore it.")

    def __repr__(self) -> str:
        stage = "over" if self.over else f"waiting for {list(self.waiting)}"
        return f"<Game of {self._setup.model.name}, {self.players} players, {stage}>"

    def _require_trace(self, member: str) -> None:
        if self._events is None:
            raise InvalidSettings(f"`{member}` needs a traced game, and this has `trace=False`.")

    def _require_whole(self, member: str) -> None:
        self._require_trace(member)
        if self._base is not None:
            raise InvalidSettings(f"`{member}` needs a game that was played from its start.")

    def _observer(self, seat: int | None, logs: bool = True) -> Observer:
        if seat is not None:
            self._check_seat(seat)
            seat = int(seat)
        try:
            return self._caught_up(seat, logs)
        except BaseException:
            self.__class__ = _Undone
            raise

    @staticmethod
    def _meant(text: object, legal: Sequence[Move]) -> Move | None:
        """A set's cards may be written in any order, and commas between picks be left out."""
        if not isinstance(text, str) or len(text) > _LONGEST_SET:
            return None
        listed = shortlist(legal, 2)
        return next(iter(same_cards(text, listed)), None) or but_for_commas(text, listed)

    def _refuse(self, seat: int, move: str) -> NoReturn:
        reasons = self.why_not(seat, move)
        message = f"`{shortened(move, _LONGEST_QUOTE)}` is refused. {' '.join(map(str, reasons))}"
        raise IllegalMove(message, reasons) from None

    def _fail(self, error: Exception) -> NoReturn:
        try:
            raise self._explained(error, is_move=not self._is_last_straw(error)) from None
        finally:
            self.__class__ = _Undone

    def _is_last_straw(self, error: Exception) -> bool:
        """Whether the game passed its limit on changes mostly through earlier moves."""
        if not isinstance(error, Fault) or error.failure is not Failure.TOO_MANY_CHANGES:
            return False
        return self._replayed(self._history, traced=False)._changes < limits.EVENTS_PER_GAME // 2

    def _widened(self, wider: Components, span: Span) -> Game:
        """This game again, in a build that has room for an edit."""
        if self._base is None:
            with suppress(Error):
                game = self._replayed(self._history, self._events is not None, wider)
                if (game.state(), game.scores) == (self.state(), self.scores):
                    return game
        message = "This edit adds to the rules, and this game cannot be played again under them."
        raise refused(message, span, "Keep to moving cards, and to fields that the rules change.")

    def _replayed(self, history: Any, traced: bool, parts: Components | None = None) -> Game:
        base: Game | None = self._base
        if base is None:
            parts = parts or self._setup.components.unedited
            setup = parts.setup(Tracing.ON if traced else Tracing.OFF)
            game = self._blank(setup)
            game._begin()
        elif traced and base._events is None:
            raise InvalidSettings("A game resampled with `trace=False` cannot be traced again.")
        else:
            game = base.clone(traced)
        made = []
        while history is not None:
            made.append(history[1:])
            history = history[0]
        for seat, move in reversed(made):
            game.play(seat, move)
        return game


def _text(text: object, what: str) -> str:
    if not isinstance(text, str):
        raise InvalidSettings(f"{what} is a text, not {shortened(repr(text), 80)}.")
    return str(text)


def _take_over(game: Game, other: Game) -> None:
    for part in (*State.__slots__, *Running.__slots__, *Position.__slots__):
        setattr(game, part, getattr(other, part))


class _Undone(Game):
    """A game that an exception has left half changed. Only its history and its start still hold.

    Failures are rare, so a move keeps no copy. When the game is next touched, it is played again,
    and becomes a `Game` once more. If that is interrupted in its turn, nothing is lost.
    """

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        stub = object.__new__(Game)
        for part in ("_setup", "_key", "_base", "_history", "_events"):
            setattr(stub, part, object.__getattribute__(self, part))
        _take_over(self, stub._replayed(stub._history, stub._events is not None))
        self.__class__ = Game  # type: ignore[assignment]
        return getattr(self, name)
