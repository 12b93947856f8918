"""The comparison notices a build that makes one move of copies that differ."""

import pytest

from rulec_interpreter.runtime import copies
from tests.reference.builds import BUILDS, Build
from tests.reference.comparison import Disagreement, Tally, compare
from tests.support.yard import yard

SETUP = """
phase main:
    move take(1, (c in deck where c is "Awl")) to tools
    move take(1, (c in deck where c is "Saw")) to tools
    move (c in deck where c is "Awl") to tools
    repeat 3 times:
        do turn
"""
IN_STRUCTURE, IN_BEHAVIOUR = "copies that differ are one move", "a merged move plays otherwise"
CASES = {
    "a lasting bonus": (
        IN_STRUCTURE,
        """
value strength(card: Tool): int = card.size
action rally(target in tools):
    until end of main:
        strength(card) increases by 2 if card == target
action strike(card in tools):
    score strength(card) for me
phase turn:
    player 1 acts: rally, strike
""",
    ),
    "named by a field": (
        IN_STRUCTURE,
        """
player:
    champion: maybe Tool
action crown(card in tools):
    set me.champion to card
action strike(card in tools):
    score (if card == me.champion then 3 else 1) for me
phase turn:
    player 1 acts: crown, strike
""",
    ),
    "a place in a market": (
        IN_BEHAVIOUR,
        """
action buy(card in tools):
    score position(card, tools) for me
    move card to me.bench
phase turn:
    player 1 acts: buy
""",
    ),
    "a name in a paused rule": (
        IN_BEHAVIOUR,
        """
phase turn:
    player 1 chooses one in tools
    player 1 chooses other in tools
    score (if one == other then 1 else 2) for player 1
""",
    ),
}


def play(rules):
    ruleset, tally = yard(SETUP + rules), Tally()
    for seed in range(6):
        compare(ruleset, seed, builds={"traced": BUILDS["traced"]}, tally=tally)
    return tally


@pytest.mark.parametrize("case", CASES)
def test_copies_that_are_not_told_apart_are_noticed(monkeypatch, case):
    about, rules = CASES[case]
    assert set(play(rules).endings) == {"over"}
    monkeypatch.setattr(copies, "_told_apart", lambda *arguments: [])
    with pytest.raises(Disagreement) as raised:
        play(rules)
    assert raised.value.about == about


def test_moves_that_lose_nothing_are_merged_and_tried():
    rules = """
action sell(card in tools):
    score card.size for me
    move card to pool
phase turn:
    player 1 acts: sell
"""
    tally = play(rules)
    assert tally.merges > tally.trials > 0


def test_a_plain_text_that_means_a_later_copy_is_noticed():
    rules = CASES["a place in a market"][1]
    backwards = yard(SETUP + rules.replace("card in tools", "card in reversed(tools)"))
    build = Build(lambda ruleset, **settings: backwards.start(**settings), traced=True)
    with pytest.raises(Disagreement) as raised:
        compare(yard(SETUP + rules), 1, builds={"backwards": build})
    assert raised.value.about == "the plain text is not the first copy"


def test_merged_sets_that_differ_are_noticed():
    """The first Awl with the Saw, and the Saw with the last Awl, are not in one order."""
    rules = """
phase turn:
    player 1 chooses cards in subsets(tools, 2) where any(c is "Saw" for c in cards)
    score first(cards).size for player 1
"""
    assert set(play(rules).endings) == {"over"}
    merging = yard(SETUP + rules.replace("first(cards).size", "1"))
    build = Build(lambda ruleset, **settings: merging.start(**settings), traced=True)
    with pytest.raises(Disagreement) as raised:
        compare(yard(SETUP + rules), 1, builds={"merging": build})
    assert raised.value.about == IN_BEHAVIOUR
