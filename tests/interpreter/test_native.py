"""What the generated rulesets seldom reach: native code at the limits, and with long runs."""

import pytest

import rulec
from rulec_dsl import limits
from rulec_interpreter.program import runner
from rulec_interpreter.runtime.positions import play_outs
from tests.support.native import native_playout, natively
from tests.support.yard import yard

LIMITS = """
action steps:
    while n == 0:
        let unused = 0
action work:
    repeat 100000 times:
        set n to count(x for x in 1 to 90000 where x mod 7 == n)
action changes:
    repeat 900000 times:
        set n to 1 - n
action depth:
    announce echo
action moves:
    while n == 0:
        player 2 chooses x in 1 to 2
event echo
rule again "":
    when echo:
        player 1 chooses x in 1 to 2
        announce echo
phase main:
    set n to 0
    player 1 chooses way in 1 to 5
    while true:
        if way == 1:
            player 1 acts: steps
        else if way == 2:
            player 1 acts: work
        else if way == 3:
            player 1 acts: changes
        else if way == 4:
            player 1 acts: depth
        else:
            player 1 acts: moves
"""
AMOUNTS = """
action bet(x in 1 to 900000000):
    score x mod 1000 for me
action odd(x in 1 to 30000 where x mod 7 != 0):
    score x for me
action few(x in -5000 to 5000):
    score x for me
action fold
strategy middling "":
    prefer bet(x) by 0 - abs(x - 4000)
    prefer odd(x) by x mod 100
phase main:
    player 1 acts: fold, bet, odd
    player 2 acts: odd, fold
    player 1 acts: few
    all players secretly: bet
    player 1 chooses x in [1]
    player 1 chooses y in [1]
"""


@pytest.fixture(scope="module")
def at_the_limits():
    return yard(LIMITS).start(2, 1, trace=False)


@pytest.mark.parametrize(("way", "code"), [(1, "too-many-steps"), (4, "too-deep")])
def test_a_limit_is_met_at_the_same_tick(at_the_limits, way, code):
    game = at_the_limits.clone()
    game.play(0, game.moves(0)[way - 1])
    assert native_playout(game, 1)[1]
    with pytest.raises(rulec.RuleFailure) as failure:
        game.playouts(1, 1)
    assert failure.value.diagnostic.code == code


@pytest.mark.parametrize("way", [3, 5], ids=["changes", "moves"])
def test_a_game_without_end_stops_at_the_same_move(at_the_limits, way):
    """With so many moves, memory is tidied many times under a growing history."""
    game = at_the_limits.clone()
    game.play(0, game.moves(0)[way - 1])
    game._changes = game._moves_left = 20_000
    made, has_failed = native_playout(game, 1)
    assert has_failed and len(made) == (0 if way == 3 else 20_000)


def test_work_runs_out_natively(at_the_limits):
    """Python takes too long over this to be asked."""
    game = at_the_limits.clone()
    game.play(0, game.moves(0)[1])
    assert natively(runner.Runner(game._setup, [play_outs]), play_outs, game, b"", 1, 0, 1) == []


def test_long_runs_of_amounts(monkeypatch):
    ruleset = yard(AMOUNTS)
    for seed in range(3):
        made, _ = native_playout(ruleset.start(2, 1, trace=False), seed)
        assert [move.action for _, move in made[:5]] == ["bet", "odd", "few", "bet", "bet"]
    monkeypatch.setattr(runner, "_SECONDS_TO_COMPILE", -1)
    auto = rulec.Autoplay(ruleset, ["middling", "random"])
    assert auto.games([1, 2]) == [auto._recorded(seed, None, None) for seed in (1, 2)]
    # These are moves of two families.
    assert auto.games([1])[0].made[0]["choose 1"] == 2
    (table,) = ruleset.start(2, 1)._setup._runners.values()
    assert table.runner._instance and not table.runner.fallbacks


def recursions(count):
    """Each goes as deep as it may, and then starts the next."""
    most = limits.RECURSION_DEPTH
    ends = ["0", *(f"v{at}({most})" for at in range(count))]
    values = "".join(
        f"value v{at}(k: int): int = if k == 0 then {ends[at]} else 1 + v{at}(k - 1)\n"
        for at in range(count)
    )
    return f"{values}phase main:\n    player 1 chooses x in [1]\n    score {ends[-1]} for player 1"


def test_no_game_loads_that_is_too_deep_for_python_alone():
    game = yard(recursions(limits.RECURSIONS_IN_CHAIN)).start(2, 1)
    assert not native_playout(game, 1)[1]
    assert game.playouts(1, 1)[0].scores[0] == limits.RECURSIONS_IN_CHAIN * limits.RECURSION_DEPTH
    with pytest.raises(rulec.InvalidRuleset, match="values that read themselves"):
        yard(recursions(limits.RECURSIONS_IN_CHAIN + 1))


@pytest.mark.parametrize("more", ["", "    player 1 chooses y in 1 to 2"], ids=["freed", "tidied"])
def test_memory_that_a_move_took_is_given_back(more):
    hungry = "    repeat 20 times:\n        set n to first(reversed(x to 90000))\n"
    game = yard(f"phase main:\n    player 1 chooses x in 1 to 2\n{hungry}{more}").start(
        2, 1, trace=False
    )
    own = runner.Runner(game._setup, [play_outs])
    for _ in range(2):
        assert natively(own, play_outs, game, b"", 1, 0, 1) == [0, 0, 0b11]
        assert not any(own._instance._words[2**20 : 2**20 + 2**17])
