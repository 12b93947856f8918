"""Plays many games of a ruleset, looking for broken ones."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from random import Random

from attrs import Factory, define

import rulec
from rulec.testing import endless_games, leaks, stuck_strategies
from rulec.testing.idle_rules import Usage
from rulec.testing.inside import model_of
from rulec.testing.plans import Planner
from rulec.testing.play_styles import mixed
from rulec.testing.shrinking import shrink
from rulec.testing.trials import Finding, play

# Unless told how many games to play, a search stops at either of these. They count work and not
# time, so that a seed gives the same result on any machine.
DEFAULT_GAMES = 200
DEFAULT_MOVES = 10_000
# Twins get as much work as the games themselves, and this many moves' worth more.
_TWIN_MOVES = 3_000
_MOST_FINDINGS = 3


@define
class SearchReport:
    games: int = 0
    findings: list[Finding] = Factory(list)
    idle_rules: list[str] = Factory(list)
    idle_cards: list[str] = Factory(list)


def search(
    planner: Planner, games: int | None, seed: int, progress: Callable[[int], None] | None = None
) -> SearchReport:
    report, random = SearchReport(), Random(seed)
    tally = Usage(model_of(planner.ruleset(planner.simplest.variants)))
    faults: set[object] = set()
    moves = twin_moves = 0
    looks = defaultdict[object, Counter[object]](Counter)
    plans = planner.plans(seed)
    while report.games < (DEFAULT_GAMES if games is None else games):
        plan = next(plans)
        ruleset: rulec.Ruleset = planner.ruleset(plan.variants)
        trial = play(ruleset, plan, mixed(random, ruleset.strategies))
        report.games += 1
        moves += trial.length
        finding, leak = trial.finding, None
        if trial.game:
            tally.add(trial.game)
            if not finding and twin_moves < _TWIN_MOVES + moves:
                leak, work = leaks.look(trial.game, random)
                twin_moves += work
            if not (finding or leak):
                leak = leaks.look_at_rare_moves(trial.game, looks[plan.variants], random)
            finding = leak.finding(plan) if leak else finding
        if finding and finding.fault not in faults:
            shrunk = shrink(planner, finding, leak)
            if shrunk.fault not in faults:
                report.findings.append(shrunk)
            faults |= {finding.fault, shrunk.fault}
            if (
                len(report.findings) == _MOST_FINDINGS
                or finding.diagnostic.code == endless_games.CODE
            ):
                break
        if games is None and moves >= DEFAULT_MOVES:
            break
        if progress:
            progress(report.games)
    if report.games and not report.findings:
        report.findings += stuck_strategies.look(ruleset, plan)
    report.idle_rules, report.idle_cards = tally.idle_rules(), tally.idle_cards()
    return report
