"""A move that fails changes nothing, and the error says how it came about."""

import re
from pathlib import Path

import pytest

import rulec
from rulec_dsl import limits
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.program.messages import WORDINGS
from tests.support.yard import yard

ROOT = Path(__file__).parents[2]

FEUD = """
event ping
event pong
card "Awl" "":
    when ping:
        increase n by 1
        announce pong
card "Saw" "":
    when pong:
        announce ping
action start:
    score 5 for me
    shuffle deck
    announce ping
action wait:
    draw 1 from deck to me.hand
phase main:
    move first(c in deck where c is "Awl") to player 1.bench
    move first(c in deck where c is "Saw") to player 2.bench
    shuffle deck
    repeat 3 times:
        player 1 acts: start, wait
"""


@pytest.mark.parametrize("trace", [True, False])
def test_two_cards_that_trigger_each_other_for_ever_are_named_and_undone(trace):
    game = yard(FEUD).start(2, 1, trace=trace)
    game.play(0, "wait")
    untouched = game.clone()
    with pytest.raises(rulec.RuleFailure) as raised:
        game.play(0, "start")
    assert raised.value.diagnostic.message.endswith('card "Awl", card "Saw".')
    assert raised.value.chain[:3] == ("phase main", "action start", 'card "Awl"')
    for one in game, untouched:
        one.play(0, "wait")
    assert (game.state(), game.scores, game.save()) == (untouched.state(), (0, 0), untouched.save())
    if trace:
        assert (game.log(0), game.ledger) == (untouched.log(0), [])


@pytest.mark.parametrize("trace", [True, False])
def test_a_failed_playout_stops_before_the_move_that_fails(trace):
    game = yard(FEUD.replace("repeat 3 times", "while true")).start(2, 1, trace=trace)
    with pytest.raises(rulec.RuleFailure, match="setting each other off"):
        game.playout(4)
    assert {move for _, move in game.history} <= {"wait"}
    assert (game.moves(0), game.scores) == (("start", "wait"), (0, 0))


def test_a_move_that_leaves_the_next_player_stuck_is_undone_in_a_playout_too():
    rules = "action go:\n    set n to 1\nphase main:\n    player 1 acts: go\n"
    game = yard(rules + "    player 2 chooses card in pool\n").start(2, 1)
    for make in (lambda: game.play(0, "go"), lambda: game.playout(1)):
        with pytest.raises(rulec.RuleFailure, match="Player 2 must choose"):
            make()
        assert (game.history, game.state()["table"]["n"], game.moves(0)) == ((), 0, ("go",))


def test_the_chain_names_an_ability_and_its_card():
    rules = """
event bell
value share(x: int): int = 6 / x rounded down
ability split(x: int) "":
    when bell:
        set n to share(x)
phase evening:
    announce bell
phase main:
    move deck to player 1.bench
    do evening
"""
    with pytest.raises(rulec.RuleFailure) as raised:
        yard(rules, awl="split(0)").start(2, 1)
    chain = ("phase main", "phase evening", 'ability split of "Awl"', "value share")
    assert raised.value.chain == chain
    assert (raised.value.diagnostic.file, raised.value.diagnostic.line) == ("case.rules", 4)


def test_a_game_that_never_ends_is_stopped():
    rules = "action wait\nphase main:\n    while true:\n        player 1 acts: wait\n"
    game = yard(rules).start(2, 1, trace=False)
    with pytest.raises(rulec.RuleFailure, match="has not ended after 100,000 moves"):
        game.playout(1)
    assert len(game.history) == limits.MOVES_PER_GAME


@pytest.mark.parametrize("trace", [True, False])
def test_a_playout_fails_where_a_rule_fails_on_a_move_that_it_would_not_pick(trace):
    rules = """
action go
action split(x in 0 to 9)
rule even "":
    split(x) requires 12 mod x == 0
phase main:
    player 1 acts: go
    player 1 acts: split
"""
    game = yard(rules).start(2, 1, trace=trace)
    with pytest.raises(rulec.RuleFailure, match="divides by zero"):
        game.playout(1)
    assert game.history == ()


def test_only_a_traced_game_checks_invariants():
    rules = """
action add:
    increase n by 2
invariant "It stays small.":
    n < 2
phase main:
    player 1 acts: add
"""
    ruleset = yard(rules)
    ruleset.start(2, 1, trace=False).play(0, "add")
    with pytest.raises(rulec.RuleFailure, match=r"It stays small\.") as raised:
        ruleset.start(2, 1).play(0, "add")
    assert raised.value.diagnostic.help == "Here `n` is 2."


def test_every_code_of_a_running_game_is_documented():
    sources = [path.read_text("utf-8") for path in (ROOT / "interpreter").rglob("*.py")]
    pattern = r'(?:Wording|_failure)\(\s*"([a-z-]+)"|"error",\s*"([a-z-]+)"'
    codes = {"".join(found) for source in sources for found in re.findall(pattern, source)}
    assert WORDINGS.keys() == set(Failure)
    pages = "".join(path.read_text("utf-8") for path in (ROOT / "docs" / "errors").glob("*.md"))
    assert {"too-deep", "no-legal-move", "illegal-deck"} <= codes
    assert codes - set(re.findall(r"^### (\S+)", pages, re.MULTILINE)) == set()
