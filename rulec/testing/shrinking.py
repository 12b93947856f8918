"""Turns a broken game into a short and plain one that shows the same fault.

Hypothesis is too slow at shrinking hundreds of moves, so that is done here.
"""

from __future__ import annotations

from random import Random

from attrs import evolve

from rulec.testing import endless_games, leaks
from rulec.testing.leaks import Leak
from rulec.testing.plans import Plan, Planner
from rulec.testing.play_styles import Style, mixed, scripted
from rulec.testing.trials import Finding, play

# The moves that each stage may play. Starting a game counts for a few.
_MOVES_A_STAGE = 5_000
_START = 10
_TRIES_A_PLAN = 8


def shrink(planner: Planner, finding: Finding, leak: Leak | None) -> Finding:
    if finding.diagnostic.code == endless_games.CODE:
        return finding
    shrinker = _Shrinker(planner, finding, leak)
    shrinker.simplify_settings()
    shrinker.try_other_games()
    if shrinker.leak:
        return shrinker.leak.reduced().finding(shrinker.best.plan)
    shrinker.drop_moves()
    return shrinker.best


class _Shrinker:
    def __init__(self, planner: Planner, finding: Finding, leak: Leak | None) -> None:
        self.best = finding
        self.leak = leak
        self._planner = planner
        self._random = Random(finding.plan.seed)
        self._left = 0

    def _try(self, plan: Plan, style: Style, most: int) -> bool:
        """Keeps the game if it shows the fault within `most` moves."""
        trial = play(self._planner.ruleset(plan.variants), plan, style, most)
        self._left -= trial.length + _START
        finding, leak = trial.finding, None
        if self.leak and trial.game:
            leak, work = leaks.look(trial.game, self._random)
            self._left -= work
            finding = leak.finding(plan) if leak else None
        if finding is None or finding.fault != self.best.fault:
            return False
        self.best, self.leak = finding, leak
        return True

    def _try_afresh(self, plan: Plan, most: int) -> bool:
        """Players go for the moves that led up to the fault."""
        wishes = [text for _, text in self.best.moves[-self._random.choice((1, 2, 4)) :]]
        style = mixed(self._random, self._planner.ruleset(plan.variants).strategies, wishes)
        return self._try(evolve(plan, seed=self._random.randrange(1000)), style, most)

    def simplify_settings(self) -> None:
        self._left = _MOVES_A_STAGE
        while any(map(self._is_enough, self._planner.simpler(self.best.plan))):
            pass

    def _is_enough(self, plan: Plan) -> bool:
        most = 2 * len(self.best.moves)
        if self._left > 0 and self._try(plan, scripted(self.best.moves), most):
            return True
        return any(self._left > 0 and self._try_afresh(plan, most) for _ in range(_TRIES_A_PLAN))

    def try_other_games(self) -> None:
        self._left = _MOVES_A_STAGE
        while self._left > 0 and len(self.best.moves) > 1:
            # Much shorter games are cheap to try, so half the tries hope for one.
            most = len(self.best.moves) - 1
            hoped = round(most ** self._random.random()) if self._random.random() < 0.5 else most
            self._try_afresh(self.best.plan, min(hoped, most))

    def drop_moves(self) -> None:
        self._left = _MOVES_A_STAGE
        size = len(self.best.moves) // 2
        while size and self._left > 0:
            start = 0
            while start + size < len(self.best.moves) and self._left > 0:
                moves = self.best.moves
                rest = [*moves[:start], *moves[start + size :]]
                if not self._try(self.best.plan, scripted(rest), len(moves) - 1):
                    start += size
            size //= 2
