"""Looks for an imagined game that fits, within an effort that is counted in moves played."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from rulec_dsl.limits import ITEMS_PER_STEP
from rulec_interpreter.errors import RuleFailure
from rulec_interpreter.game.imagining.replay import Misfit, Replay
from rulec_interpreter.game.imagining.routes import Routes
from rulec_interpreter.game.imagining.tables import Luck
from rulec_interpreter.game.imagining.trail import Trail
from rulec_interpreter.game.position import Position
from rulec_interpreter.program.setup import Setup
from rulec_interpreter.runtime.budgets import STEPS_PER_MOVE, WORK_PER_MOVE
from rulec_interpreter.runtime.faults import Fault

_Game = TypeVar("_Game", bound=Position)
_Result = TypeVar("_Result")

EFFORT = 10_000
# What starting a game counts as, and drawing its routes.
_START, _ROUTES = 8, 8
# A heavy move counts as one more for each so many steps.
_STEPS_A_MOVE = 500
# Whole games are drawn afresh if so many of those that a position is first tried with fit.
_PILOT_EFFORT, _PILOT_FITS = 4_000, 3
# With more options than this, a number that the seat has heard is worth a try.
_FEW_OPTIONS = 12


class _Decision(NamedTuple):
    luck: float
    number: int | None = None


class _Decisions:
    """The secret choices of one imagined game. Any beyond `made` are drawn as they come."""

    def __init__(self, luck: Luck) -> None:
        self.made: list[_Decision] = []
        self.used = 0
        self._luck = luck

    def __call__(self, options: Sequence[Any]) -> Any:
        if self.used == len(self.made):
            self.made.append(_Decision(self._luck()))
        luck, number = self.made[self.used]
        self.used += 1
        if number is not None and len(options) > _FEW_OPTIONS:
            if isinstance(options[0], int):
                options = [number] if number in options else options
            elif isinstance(options, list):
                options = [one for one in options if number in getattr(one, "args", ())] or options
        return options[int(luck * len(options))]


def _numbers_in(fact: Any) -> Iterator[int]:
    if type(fact) is int:
        yield fact
    elif type(fact) in (list, tuple):
        for part in fact:
            yield from _numbers_in(part)


class Search(Generic[_Game, _Result]):
    """`accept` has the last word on a game that fits the trail, and makes the result of it."""

    def __init__(
        self,
        kind: type[_Game],
        setup: Setup,
        trail: Trail,
        accept: Callable[[Replay[_Game]], _Result | None],
    ) -> None:
        self._class, self._setup, self._seat = kind, setup, trail.seat
        self._turns, self._accept = trail.turns[:], accept
        self.routes = Routes(trail, setup.layout)
        self._ways = [self._afresh, self._by_mending]
        luck = Random(0).random
        self._left, self._started = _PILOT_EFFORT if self.routes.exist else 0, 0
        fits = sum(self._afresh(luck) is not None for _ in range(_PILOT_FITS))
        self.always_fits = fits == self._started == _PILOT_FITS
        if fits < _PILOT_FITS:
            self._left = EFFORT if self.routes.exist and not fits else 0
            self._ways = [self._by_mending] if fits or self._by_mending(luck) else []

    def find(self, key: bytes) -> _Result | None:
        luck = Random(key).random
        for way in self._ways:
            self._left = EFFORT
            if (found := way(luck)) is not None:
                return found
        return None

    def _starts(self, luck: Luck) -> Iterator[tuple[Replay[_Game], _Decisions]]:
        while self._left > 0:
            masks = self.routes.draw(luck)
            self._left -= _ROUTES if masks is not None else EFFORT // 2
            self._started += 1
            if masks is not None:
                game, decisions = (
                    self._class._laid_out(self._setup, int(luck() * 2**53)),
                    _Decisions(luck),
                )
                yield Replay(game, self._seat, masks, decisions), decisions

    def _play(self, replay: Replay[_Game], at: int) -> tuple[Any, ...] | None:
        """Plays one turn. If it does not fit, this gives what the seat observed in its place."""
        self._left -= 1 if at else _START
        try:
            replay.play(self._turns[at])
        except Misfit as misfit:
            return misfit.args
        except (Fault, RuleFailure):
            return ()
        finally:
            game = replay.game
            steps = STEPS_PER_MOVE - game._steps + (WORK_PER_MOVE - game._work) // ITEMS_PER_STEP
            self._left -= steps // _STEPS_A_MOVE
        return None

    def _afresh(self, luck: Luck) -> _Result | None:
        """Every fitting game is as likely as it should be."""
        for replay, _ in self._starts(luck):
            fits = all(self._play(replay, at) is None for at in range(len(self._turns)))
            if fits and (found := self._accept(replay)) is not None:
                return found
        return None

    def _by_mending(self, luck: Luck) -> _Result | None:
        for replay, decisions in self._starts(luck):
            if (found := self._mend(replay, decisions, luck)) is not None:
                return found
        return None

    def _mend(self, start: Replay[_Game], decisions: _Decisions, luck: Luck) -> _Result | None:
        """Draws the last few secrets before a misfit again, and keeps them if more then fits.

        How many is itself drawn: mostly one or two, and now and then all, and the cards too.
        """
        # The turns in which secrets were chosen: the game before each, and the choices until then.
        saved: list[tuple[int, Replay[_Game], int]] = [(0, start, 0)]
        best, best_saved, best_made, heard, failures = -1, saved, decisions.made, list[int](), 0
        while self._left > 0:
            first, replay, decisions.used = saved[-1]
            replay, missed = replay.branch(), None
            for at in range(first, len(self._turns)):
                before, used = replay.branch() if at > first else None, decisions.used
                missed = self._play(replay, at)
                if before is not None and decisions.used > used:
                    saved.append((at, before, used))
                if missed is not None:
                    break
            if missed is None and (found := self._accept(replay)) is not None:
                return found
            failures += 1
            if replay.fitted >= best:
                failures = 0 if replay.fitted > best else failures
                best, best_saved, heard = replay.fitted, saved, list(_numbers_in(missed))
                best_made = decisions.made[: decisions.used]
            count = int(1 / (1 - luck()))
            if count > len(best_made) and (not best_made or failures > 100):
                return None
            kept = max(len(best_made) - count, 0)
            decisions.made = best_made[:kept] + [_Decision(luck()) for _ in best_made[kept:]]
            if heard and luck() < 0.5:
                hinted = kept + int(luck() * (len(best_made) - kept))
                decisions.made[hinted] = _Decision(luck(), heard[int(luck() * len(heard))])
            saved = [one for one in best_saved if one[2] <= kept]
        return None
