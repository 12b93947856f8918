"""Picks out the seats, bots, decks and cards whose results are more than luck."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import median
from typing import Any, TypeAlias

from attrs import evolve, frozen

from rulec.common.text import counted
from rulec.lab.measures import WIN, Use
from rulec.lab.statistics import (
    RISK,
    beyond_chance,
    critical_z,
    cumulants,
    deviation_of,
    share_z,
    sum_z,
)
from rulec.lab.tally import Tally
from rulec.lab.vocabulary import subject_of, written

# With enough games every card differs a little. These are the least effects worth a mention. For
# wins, it is 55% in place of 50%.
_LEAST_EFFECT = {"win_share": 0.1, "mean_score": 0.25}
_LEAST_PEERS = 8
_ALL_BUT_CERTAIN = 0.999

# The roles of those who made a use most often, and their games, wins and points.
_Leads: TypeAlias = list[tuple[tuple[str, ...], list[int]]]


@frozen
class _Test:
    """`effect` is in standard deviations. It and `z` are positive where the subject does well."""

    table: str
    name: str
    action: str | None
    measure: str
    games: int
    seen: float
    expected: float
    effect: float
    z: float


def findings(tally: Tally, players: int, has_rivals: bool, is_scored: bool) -> list[dict[str, Any]]:
    """The largest first, by the size that each surely has. Bots are no fault of a game: last."""
    main = {test: test.z for test in _group_tests(tally, players)}
    implied = _implied_by_winning(tally, has_rivals)
    tests = [
        test
        for test in _card_tests(tally)
        if (test.name, test.action) not in implied and (is_scored or test.measure == "win_share")
    ]
    cards = {test: test.z for test in _beside_peers(tests)}
    passed = beyond_chance(main, cards)
    bar = critical_z(len(main) + len(cards) or 1, RISK)

    def order(test: _Test) -> tuple[Any, ...]:
        surely = abs(test.effect) * max(1 - bar / abs(test.z), 0.01)
        return test.table == "bots", -surely, test.name, test.action or "", test.measure

    found: dict[tuple[str, str], list[_Test]] = {}
    for test in sorted(passed, key=order):
        if test.table == "cards":
            matters = abs(test.effect) >= _LEAST_EFFECT[test.measure]
        else:
            # Of two rivals, one's loss only repeats the other's gain.
            matters = test.z > 0 or len(tally.subjects(test.table, "win_share")) > 2
        if matters:
            found.setdefault((test.table, test.name), []).append(test)
    return [_finding(tests) for tests in found.values()]


def _implied_by_winning(tally: Tally, has_rivals: bool) -> set[Use]:
    """What every winner did, such as taking each card home in a solitaire, is how one wins.

    Among rivals, a single such card may instead be so strong that nobody wins without it.
    """
    seats = [
        tally.of("seats", "win_share", *seat).x for seat in tally.subjects("seats", "win_share")
    ]
    won: Counter[Use] = Counter()
    for (use, _), (_, wins, _) in tally.leads.items():
        won[use] = tally.of("cards", "win_share", *use).x if has_rivals else won[use] + wins
    every_win = sum(seats) if has_rivals else max(seats, default=0)
    implied = {use for use, wins in won.items() if wins == every_win > 0}
    return set() if has_rivals and len({card for card, _ in implied}) < 2 else implied


def _beside_peers(tests: list[_Test]) -> Iterator[_Test]:
    """If playing any card goes with winning, a card stands out only by what it adds to that."""
    effects = defaultdict(list)
    for test in tests:
        effects[test.action, test.measure].append(test.effect)
    usual = {kind: median(all_) for kind, all_ in effects.items() if len(all_) >= _LEAST_PEERS}
    for test in tests:
        low, high = sorted((0, test.effect))
        shared = min(max(usual.get((test.action, test.measure), 0), low), high)
        yield evolve(test, effect=test.effect - shared)


def _share_test(
    subject: tuple[str, str, str | None], won: float, expected: float, games: int, takers: int
) -> _Test:
    """The effect is Cohen's h."""
    seen, usual = won / takers, expected / takers
    effect = 2 * (math.asin(math.sqrt(min(seen, 1))) - math.asin(math.sqrt(min(usual, 1))))
    z = share_z(won, expected, games)
    return _Test(*subject, "win_share", games, seen, usual, effect, z)


def _group_tests(tally: Tally, players: int) -> Iterator[_Test]:
    for table in ("seats", "bots", "decks"):
        names = [name for (name,) in tally.subjects(table, "win_share")]
        for name in names if len(names) > 1 else []:
            won, fair = tally.of(table, "win_share", name), tally.of(table, "fair_share", name)
            expected = fair.x / WIN / players
            yield _share_test((table, name, None), won.x / WIN, expected, won.games, won.games)


def _card_tests(tally: Tally) -> Iterator[_Test]:
    """Each player is held to what their bot and deck usually get, so a card is not credited with
    the strength of those who like it."""
    if not tally.finished:
        return
    roles = [role for (role,) in tally.subjects("roles", "wins")]
    usual_wins = {role: float(tally.of("roles", "wins", role).ratio) for role in roles}
    scores = _UsualScores(tally, roles)
    by_use: dict[Use, _Leads] = defaultdict(list)
    for (use, keenest), sums in sorted(tally.leads.items()):
        by_use[use].append((keenest, sums))
    for use, leads in by_use.items():
        games = takers = 0
        won = expected = 0.0
        for keenest, (count, wins, _) in leads:
            chance = sum(usual_wins[role] for role in keenest)
            if chance < _ALL_BUT_CERTAIN:
                games += count
                takers += count * len(keenest)
                won += wins / WIN
                expected += count * chance
        if games:
            yield _share_test(("cards", *use), won, expected, games, takers)
        if scores.deviation:
            yield scores.test(use, leads)


class _UsualScores:
    def __init__(self, tally: Tally, roles: list[str]) -> None:
        self.deviation = deviation_of(tally.spread("score"))
        self._means = {role: float(tally.of("roles", "score", role).ratio) for role in roles}
        self._spreads = {role: cumulants(tally.spread(role), self.deviation or 1) for role in roles}
        winning = tally.of("game", "winning_score")
        self._direction = -1 if winning.n and winning.ratio < tally.of("game", "score").ratio else 1

    def test(self, use: Use, leads: _Leads) -> _Test:
        """A game is one draw: its takers' mean, which varies no more than one player's score."""
        draws: dict[str, float] = defaultdict(float)
        games, scored = 0, 0.0
        for keenest, (count, _, points) in leads:
            games += count
            scored += points / len(keenest)
            for role in keenest:
                draws[role] += count / len(keenest)
        expected = sum(count * self._means[role] for role, count in draws.items())
        excess = (scored - expected) / self.deviation
        z = sum_z(excess, [(count, self._spreads[role]) for role, count in draws.items()])
        means, sign = (scored / games, expected / games), self._direction
        return _Test("cards", *use, "mean_score", games, *means, sign * excess / games, sign * z)


def _finding(tests: list[_Test]) -> dict[str, Any]:
    first = tests[0]
    verdict = "strong" if first.z > 0 else "weak"
    if first.table == "cards":
        alike = [one for one in tests if one.action == first.action and one.z * first.z > 0]
        evidence = " and ".join(map(_evidence, sorted(alike, key=lambda one: one.measure)[::-1]))
        text = f"{first.name} looks {verdict}. Those who took it most ({first.action}) {evidence}."
    else:
        text = (
            f"{subject_of(first.table, first.name)} is {'ahead' if first.z > 0 else 'behind'}. "
            f"It won {written(first.seen, True)} of {counted(first.games, 'game')}, "
            f"where {written(first.expected, True)} would be fair."
        )
    return {
        "table": first.table,
        "name": int(first.name) if first.table == "seats" else first.name,
        "action": first.action,
        "verdict": verdict,
        "text": text,
    }


def _evidence(test: _Test) -> str:
    if test.measure == "win_share":
        return (
            f"won {written(test.seen, True)} of the time in {counted(test.games, 'game')} "
            f"({written(test.expected, True)} expected)"
        )
    return f"scored {written(test.seen, False)} ({written(test.expected, False)} expected)"
