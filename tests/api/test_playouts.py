"""`game.playouts` gives the same list on either back end."""

from collections import Counter

import pytest

import rulec
from rulec_interpreter.runtime.positions import play_outs
from tests.support.yard import yard

DIE = """
phase main:
    player 1 chooses bet in 1 to 2
    chance chooses pips in 1 to 3
    score bet * 10 + pips for player 1
    score 15 for player 2
"""


@pytest.fixture(scope="module")
def die():
    return yard(DIE).start(2, 1)


def test_every_move_and_every_roll_is_as_likely(die):
    counts = Counter(die.playouts(6_000, 4))
    assert counts.keys() == {
        rulec.Finish((10 * bet + pips, 15), (0,) if bet == 2 else (1,))
        for bet in (1, 2)
        for pips in (1, 2, 3)
    }
    # With 5 degrees of freedom, one sample in a thousand passes 20.5.
    assert sum((count - 1_000) ** 2 / 1_000 for count in counts.values()) < 20.5
    assert die.history == () and not die.over


def test_the_seed_decides_and_a_longer_list_starts_alike(die):
    assert die.playouts(100, 2**200)[:30] == die.playouts(30, 2**200) != die.playouts(30, -1)
    assert die.playouts(0, 1) == []


def test_a_finished_game_finishes_as_it_did(die):
    game = die.clone()
    game.playout(1)
    assert game.playouts(2) == [rulec.Finish(game.scores, game.winners)] * 2


@pytest.mark.parametrize("n", [-1, 2.0, "3", None])
def test_a_count_that_is_none_is_refused(die, n):
    with pytest.raises(rulec.InvalidSettings, match="number of playouts"):
        die.playouts(n)


def test_an_unknown_back_end_is_named(die, monkeypatch):
    monkeypatch.setenv("RULEC_BACKEND", "pyton")
    with pytest.raises(rulec.InvalidSettings, match="`native` or `python`, and not `pyton`"):
        die.playouts(1)


def test_both_back_ends_agree_in_a_race(monkeypatch):
    game = rulec.load("hearts").start(4, 3)
    game.play(2, game.moves(2)[0])
    native = game.playouts(40, 7)
    runner = game.clone(False)._setup.runner(play_outs, lambda: None)
    assert runner._instance and not runner.fallbacks
    monkeypatch.setenv("RULEC_BACKEND", "python")
    monkeypatch.setattr(runner, "_instance", "not to be used")
    assert game.playouts(40, 7) == native
    assert {sum(finish.scores) for finish in native} <= {26, 78, -26, -78}


@pytest.mark.parametrize("chance", ["manual", "lazy"])
def test_a_game_whose_host_supplies_chance_is_played_in_python(chance):
    game = yard(DIE).start(2, chance=chance)
    assert len(set(game.playouts(200, 1))) == 6


def test_a_rule_that_fails_is_worded_alike(monkeypatch):
    rules = "phase main:\n    player 1 chooses x in 0 to 40\n    score 1 mod x for player 1\n"
    game, words = yard(rules).start(2, 1), []
    for backend in ("native", "python"):
        monkeypatch.setenv("RULEC_BACKEND", backend)
        with pytest.raises(rulec.RuleFailure) as failure:
            game.playouts(1_000, 1)
        words.append(str(failure.value))
    assert words[0] == words[1] and failure.value.diagnostic.code == "division-by-zero"
