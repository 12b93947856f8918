"""Writes whole rulesets at random: valid, small, and sure to run most of what they say."""

from random import Random

from hypothesis import strategies as st

from tests.reference.generator.rulesets import RulesetWriter


@st.composite
def cases(draw):
    """Every decision of the writer is a draw, and its first alternative is the plainest."""
    return RulesetWriter(lambda count: draw(st.integers(0, count - 1))).case()


def seeded_case(seed):
    """The same writer without Hypothesis, so that a number names a ruleset in any process."""
    return RulesetWriter(Random(seed).randrange).case()
