"""Whatever the checker accepts, the interpreter runs: to a result, or to a rule's failure."""

import random

import pytest

import rulec
from rulec.api.ruleset import from_files
from tests.support.checking import Memory
from tests.support.failures import assert_not_internal
from tests.support.made_up_code import NAME, Pool, accepted, game

WRONG = 1000
# However a value is worked out, it equals itself.
EQUALS_ITSELF = """\
let x = {0}
tell "{{x}}"
if x != {0} or {0} not in [x] or [{0}] != (x for _ in [1]) or count(distinct([x, {0}])) != 1:
    score {1} for p"""


def outcomes(bodies):
    """For each body: the state after it has run, or the failure's message."""
    ruleset = from_files(Memory(game(bodies)[0]), f"{NAME}.rules", NAME)
    starts = [ruleset.start(3, seed=1, trace=trace) for trace in (True, False)]
    for number, body in enumerate(bodies):
        traced, untraced = (tried(start.clone(), number) for start in starts)
        assert traced == untraced, body
        yield traced


def tried(played, number):
    try:
        played.play(0, f"try_{number}")
        for _ in range(3):
            if played.over or (move := played.moves(played.waiting[0])[-1]).text.startswith("try_"):
                break
            played.play(played.waiting[0], move)
    except rulec.RuleFailure as failure:
        assert_not_internal(failure)
        return str(failure)
    return played.scores, played.state()


def test_made_up_code_is_refused_or_runs():
    pool = Pool(random.Random(1))
    expressions = [*pool.expressions(400), *pool.expressions(400)]
    bodies = [EQUALS_ITSELF.format(one, WRONG) for one in expressions[::2]] + pool.statements(300)
    ran = 0
    for body, outcome in zip(bodies, outcomes(bodies), strict=True):
        if not isinstance(outcome, str):
            assert outcome[0][0] != WRONG, body
            ran += 1
    assert ran > 80


def test_lists_are_equal_however_they_are_made():
    tests = [
        "[1 to 2] == [[1, 2]]",
        "(2 to 2) in [[2]]",
        "rolls != plan",
        "(r for r in rolls) == route",
        "route == (r for r in rolls)",
        "(if n > 1 then (r for r in rolls) else nothing) in grid",
        "rolls != first([nothing])",
    ]
    bodies = [f"if {test}:\n    score 1 for p" for test in tests]
    assert [outcome[0][0] for outcome in outcomes(bodies)] == [1] * len(tests)


def test_a_test_that_no_longer_holds_is_a_failure():
    other_kind, gone, never_there = outcomes(
        [
            "if chosen is Land:\n    do stir\n    move deck to chosen.guests",
            "if p.pet is not nothing:\n    do stir\n    score p.pet.power for p",
            'do stir\ndo stir\nif chosen is not Land:\n    let x = chosen\n    tell "{x}"',
        ]
    )
    assert "`chosen` is another kind of card" in other_kind
    assert "`p.pet` is nothing" in gone
    assert not isinstance(never_there, str)


@pytest.mark.parametrize(
    "body",
    [
        "let x = nothing + players",
        "let x = plan + rolls",
        "let x = sum(nothing for _ in players)",
        "let x = any([nothing])",
        "set rolls to [nothing]",
        "let x = p.hand in [[card]] and [card] in [deck]",
    ],
)
def test_what_could_not_run_is_refused(body):
    assert accepted(["do stir", body])[0] == ["do stir"]
