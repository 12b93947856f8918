"""The comparison notices a build that plays another game, and a failing ruleset shrinks."""

import pytest
from attrs import evolve

from tests.reference import builds
from tests.reference.comparison import Disagreement, compare
from tests.reference.generator.case import MAIN, Case
from tests.reference.shrinking import shrink
from tests.support.yard import yard

RULES = """
action take(card in pool where card is Tool):
    move card to me.hand
    score 1 for me
    set n to 6 / 2 rounded down
phase main:
    move deck to pool
    for p in players:
        p acts: take
    winners are player 1
"""


def playing(other, traced=True):
    """A build that plays the other ruleset, whichever it is asked for."""
    return builds.Build(lambda ruleset, **settings: other.start(**settings), traced)


@pytest.mark.parametrize(
    ("right", "wrong", "about"),
    [
        ("card is Tool", 'card is "Awl"', "a missing move"),
        (" where card is Tool", "", "an illegal move"),
        ("me.hand", "me.bench", "the state"),
        ("score 1", "score 2", "the scores"),
        ("score 1 for me", "score 2 for me\n    score -1 for me", "the ledger"),
        ("p acts", "p.left acts", "who is waiting"),
        ("are player 1", "are player 2", "the winners"),
        ("6 / 2", "6 / n", "division-by-zero in place of no failure"),
    ],
)
def test_a_wrong_build_is_noticed(right, wrong, about):
    ruleset = yard(RULES)
    compare(ruleset, 1, builds={"right": playing(ruleset)})
    with pytest.raises(Disagreement) as raised:
        compare(ruleset, 1, builds={"wrong": playing(yard(RULES.replace(right, wrong)))})
    assert raised.value.about == about


@pytest.mark.parametrize(
    ("right", "wrong", "about"),
    [
        ("900000 by 5", "900005 by 5", "the amounts"),
        ("by 5", "by 10", "the amounts"),
        ("1 to 2", "1 to 3", "an illegal move"),
        ("1 to 2", "2 to 2", "a missing move"),
        ("subsets(pool", "subsets(reversed(pool)", "an illegal move"),
        ("space(1, 2)", "space(2, 1)", "the state"),
    ],
)
def test_wrong_sets_amounts_and_spaces_are_noticed(right, wrong, about):
    rules = """
table:
    board: 2 by 2 grid of Card
action meld(cards in subsets(pool, 1 to 2))
action bid(amount in 0 to 900000 by 5)
phase main:
    draw 1 from deck to board at space(1, 2)
    draw 3 from deck to pool
    player 1 acts: meld, bid
"""
    ruleset = yard(rules)
    compare(ruleset, 1, builds={"right": playing(ruleset)})
    with pytest.raises(Disagreement) as raised:
        compare(ruleset, 1, builds={"wrong": playing(yard(rules.replace(right, wrong)))})
    assert raised.value.about == about


def test_a_failing_ruleset_shrinks_to_what_matters(monkeypatch):
    def with_other_dice(ruleset, seed, **settings):
        return ruleset.start(seed=seed + 1, **settings)

    monkeypatch.setitem(builds.BUILDS, "wrong", builds.Build(with_other_dice))
    head = 'rulec 1\ngame "Dice":\n    players 2\n'
    roll = "chance chooses x in 1 to 900"
    rules = f"""{head}table:
    n: int
phase main:
    increase n by 1
    if n > 0:
        {roll}
        score (x + n) for player 1
    score 3 for player 2
"""
    case = Case({MAIN: rules}, (), 2, {}, 1)
    with pytest.raises(Disagreement) as raised:
        case.compare(builds={"wrong": builds.BUILDS["wrong"]})
    shrunk, _ = shrink(case, raised.value)
    smallest = f"{head}phase main:\n    {roll}\n    score x for player 1\n"
    assert shrunk == evolve(case, files={MAIN: smallest})
