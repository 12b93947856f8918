"""The language's meaning, case by case. Each case in `meaning/` states its own expectations."""

import random
from pathlib import Path

import pytest

import rulec
from rulec.testing.examples import run_examples
from tests.support.cases import assert_reports, read_cases
from tests.support.yard import yard

CASES = read_cases("*.rules", Path(__file__).parent / "meaning")


def outcome(ruleset, seed, trace, finish):
    try:
        game = ruleset.start(3, seed, trace=trace)
        finish(game)
    except rulec.RuleFailure as failure:
        assert failure.diagnostic.code != "unexpected"
        return str(failure)
    return game.state(), game.history


def step_by_step(game):
    rng = random.Random(1)
    while not game.over:
        seat = rng.choice(game.waiting)
        game.play(seat, rng.choice(game.moves(seat)))


@pytest.mark.parametrize("case", CASES, ids=[case.id for case in CASES])
def test_case(case):
    ruleset = yard(case.text)
    results = run_examples(ruleset).results
    assert results
    failures = [result.failure for result in results if result.failure]
    assert_reports(case, failures, lambda failure: failure.line - 1)
    if "too-many-steps" not in [expected.code for expected in case.expected]:
        for finish in (step_by_step, lambda game: game.playout(1)):
            assert outcome(ruleset, 1, True, finish) == outcome(ruleset, 1, False, finish)
