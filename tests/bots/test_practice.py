"""Practice is measured in work, so none of a ruleset's work may go uncounted."""

import pytest

import rulec
from rulec.bots.learning.descent import new_student
from rulec.bots.learning.practice import Pupil, Record, practised
from rulec.bots.learning.wiring import wiring_of
from tests.support.yard import yard

CHOICE = "    player 1 chooses x in 1 to 2\n"
LIST = "    set n to count(y for y in 1 to 60000 where y mod 7 == n)\n"
LOOP = "    while n < 3000:\n        increase n by 1\n"


@pytest.mark.parametrize(
    "main",
    [LIST + CHOICE, LOOP + CHOICE, CHOICE + LOOP],
    ids=["list in setup", "loop in setup", "loop in move"],
)
def test_a_costly_game_is_practised_less_often(main):
    setup = yard(f"phase main:\n{main}").start(2, 1, trace=False)._setup
    senses = wiring_of(setup.components).senses
    pupil = Pupil(
        new_student(senses.rows, senses.position_rows),
        new_student(senses.position_rows, senses.position_rows),
        Record(0, 0, False, 0.0, 0.0, 0.0, 0.0, 0.0),
    )
    # A game goes through 60,000 items or takes 3,000 steps: either is over 1,000 of work.
    pupil = practised(rulec.Game._laid_out(setup, 0), senses, pupil, 10_000, 10_000)
    assert 1 < pupil.record.games <= 10
