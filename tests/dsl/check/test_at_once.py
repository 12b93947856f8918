import pytest

import rulec
from tests.support.cli import run

FIRST_TO_CALL = """\
rulec 1
game "First to call":
    players 2
action call:
    end window
action trust
phase window:
    for p in players at once:
        p acts: call, trust
phase main:
    do window
"""


def test_a_line_that_always_fails_is_an_error_and_the_game_plays_until_it_runs(tmp_path):
    (tmp_path / "call.rules").write_text(FIRST_TO_CALL)
    status, out, _ = run("validate", str(tmp_path))
    assert status == 1 and "error[nested-simultaneous]" in out

    game = rulec.load(tmp_path).start()
    with pytest.raises(rulec.RuleFailure, match="began outside"):
        game.play(0, "call")
    game.play(0, "trust")
    game.play(1, "trust")
    assert game.over
