"""An example covers a rule only if it would fail without the rule."""

import pytest

from rulec.testing.examples import run_examples
from tests.support.yard import yard

RULES = """\
action bid(amount in 1 to 5)
value prize: int = 1
phase main:
    player 1 acts: bid
    set n to prize
rule small "Bid at most 3.":
    bid(amount) requires amount <= 3
rule modest "Never bid 5.":
    bid(amount) requires amount != 5
rule reward "A bid scores.":
    when bid:
        score 1 for me
rule generous "The prize is larger.":
    prize increases by 1
card "Saw" "A bid earns a coin.":
    when bid:
        increase owner.coins by 1
card "Axe" "A bid earns the neighbour a coin.":
    when bid:
        increase owner.left.coins by 1
invariant "The prize is paid." at end:
    n == 2
example "":
    given 2 players in main:
        player 1.bench: "Saw", "Axe"
"""
BID = 'player 1 plays "bid 1"'


@pytest.mark.parametrize(
    ("steps", "covered"),
    [
        (["expect 1 == 1"], []),
        (['expect player 1 can "bid 1"'], []),
        (['expect player 1 cannot "bid 4"'], ["small"]),
        (['expect player 1 cannot "bid 5"'], []),
        (['expect player 1 cannot "bid 5" because modest'], ["modest"]),
        (["expect prize == 2"], ["generous"]),
        ([BID, "expect over"], []),
        ([BID, "expect player 1.score == 1"], ["reward"]),
        ([BID, "expect n == 2"], ["generous"]),
        ([BID, "expect player 2.coins == 1"], ["Axe"]),
        ([BID, "expect player 1.coins + player 2.coins == 2"], ["Axe", "Saw"]),
    ],
)
def test_what_an_example_covers(steps, covered):
    report = run_examples(yard(RULES + "".join(f"    {step}\n" for step in steps)))
    assert [result.failure for result in report.results] == [None]
    assert len(report.rules) == 6
    assert sorted(rule for rule, times in report.rules.items() if times) == covered
