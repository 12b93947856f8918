"""What a game says about the whole table: its winners, and a value for each member of an enum."""

import pytest

import rulec
from tests.support.yard import yard

ENDING = """
phase main:
    player 1 acts: stop
    winners are player 2
action stop
invariant "The right player wins." at end:
    winners == [player {}]
"""


def test_an_invariant_at_the_end_reads_the_winners():
    yard(ENDING.format(2)).start(2, 1).play(0, "stop")
    with pytest.raises(rulec.RuleFailure, match="The right player wins"):
        yard(ENDING.format(1)).start(2, 1).play(0, "stop")


def test_a_shown_value_of_an_enum_is_a_counter_of_the_table():
    rules = """
shown value laid(colour: Colour): int = count(c in tools where c.colour == colour)
phase main:
    draw 4 from deck to tools
"""
    view = yard(rules).start(2, 1).view(0)
    assert view["table"]["laid"] == {"red": 3, "green": 1, "blue": 0}
    assert "laid" not in view["players"][0]
