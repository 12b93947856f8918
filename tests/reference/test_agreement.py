"""Every build plays as the reference evaluator does."""

from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings

import rulec
from rulec.api.folder import find_rulesets
from tests.reference.builds import some_builds
from tests.reference.comparison import Disagreement, Tally, compare
from tests.reference.generator import cases, seeded_case
from tests.reference.shrinking import shrink
from tests.support.cases import read_cases
from tests.support.games import FOLDERS, ROOT, tables
from tests.support.yard import yard

SLOW_TO_EVALUATE = {"four_in_line"}


@pytest.mark.parametrize("first", range(0, 100, 25))
def test_seeded_rulesets(first):
    """`scripts/compare_with_reference.py --seed N --rulesets 1` shrinks one that fails."""
    for seed in range(first, first + 25):
        try:
            seeded_case(seed).compare(builds=some_builds(seed, 1))
        except rulec.InvalidRuleset:
            continue
        except AssertionError as error:
            error.add_note(f"This is ruleset {seed}.")
            raise


def test_rulesets_that_hypothesis_writes():
    """Hypothesis takes minutes to shrink a failure, where shrinking its text takes seconds."""
    tried = []

    @settings(
        max_examples=10,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases())
    def agrees(case):
        tried.append(case)
        try:
            case.compare()
        except rulec.InvalidRuleset:
            assume(False)

    try:
        agrees()
    except Disagreement as found:
        case, disagreement = shrink(tried[-1], found)
        pytest.fail(f"{disagreement}\n{case!r}", pytrace=False)


@pytest.mark.parametrize("name", FOLDERS)
def test_bundled_games(name):
    """Between them they include every file of the standard library."""
    tally = Tally()
    for seed, table in enumerate(tables(name, ["seeded"])):
        more = {"builds": some_builds(seed, 3 if seed == 0 else 1), "tally": tally}
        compare(table.ruleset, seed, table.players, table.options, **more)
    assert tally.moves and set(tally.endings) <= {"over", "unfinished"}


@pytest.mark.parametrize(
    "main", find_rulesets(ROOT / "examples" / "games"), ids=lambda main: main.stem
)
def test_example_games(main):
    tally = Tally()
    builds = some_builds(0, 1 if main.stem in SLOW_TO_EVALUATE else 6)
    compare(rulec.load(main), 1, builds=builds, moves=100, tally=tally)
    assert tally.endings["over"] and set(tally.endings) <= {"over", "unfinished"}


@pytest.mark.parametrize(
    "case", read_cases("rare_meetings.rules", Path(__file__).parent), ids=lambda case: case.id
)
def test_rare_meetings(case):
    ruleset, tally = yard(case.text), Tally()
    for seed in range(6):
        compare(ruleset, seed, players=3, builds=some_builds(seed, 2), tally=tally)
    assert tally.moves
