"""The package as a whole: its names, its weight, and what a seed promises."""

import os
import subprocess
import sys
from importlib.resources import files

import pytest

import rulec

PUBLIC = {
    rulec.Ruleset: "about cards decks name options players restore start strategies title variants",
    rulec.Game: """all_moves all_outcomes clone history ledger log moves offers over play players
        playout preferred resample rewound rule_counts save scores seed state view waiting why_not
        winners""",
    rulec.Move: "action args id text weight",
}


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-W", "error", "-c", code],
        capture_output=True,
        text=True,
        env=os.environ | environment,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("kind", PUBLIC)
def test_no_promised_member_is_lost(kind):
    assert set(PUBLIC[kind].split()) <= set(dir(kind))


def test_every_name_can_be_imported():
    names = {}
    exec("from rulec import *", names)
    assert set(rulec.__all__) <= set(names)
    assert not hasattr(rulec, "Gane")
    assert (files("rulec") / "py.typed").is_file()


def test_errors_derive_from_error():
    for name in ("InvalidRuleset", "InvalidSettings", "IllegalMove", "RuleFailure", "InvalidSave"):
        assert issubclass(getattr(rulec, name), rulec.Error)


def test_importing_loads_nothing_else():
    code = """
import sys
before = set(sys.modules)
import rulec, rulec.adapters
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert python(code) == "rulec\n"


def test_playing_prints_nothing_and_loads_no_front_end():
    code = """
import random, sys, rulec
before = random.getstate()
game = rulec.load("kuhn_poker").start()
game.playout()
game.view(0), game.log(0), game.save()
assert random.getstate() == before
heavy = {"typer", "rich", "hypothesis", "numpy", "openpyxl", "starlette"} & set(sys.modules)
assert not heavy, heavy
"""
    assert python(code) == ""


DIGESTS = """
import hashlib, rulec
for name in "carnival_of_monsters cheat duel gift_craft hearts liars_dice nightmare_tcg".split():
    ruleset, seen = rulec.load(name), []
    game = ruleset.start(seed=7)
    for number in range(40):
        if not game.over:
            seat = game.waiting[-1]
            moves = game.moves(seat)
            seen.append([(move.id, move) for move in moves])
            game.play(seat, moves[number % len(moves)])
    guess = game.resample(0, 3)
    seen += [game.view(0), guess.state()]
    guess.playout(4)
    game.playout(5)
    seen += [guess.history, game.log(game.players - 1), game.ledger, game.rule_counts, game.save()]
    print(name, hashlib.sha256(repr(seen).encode()).hexdigest())
"""


def test_a_seed_gives_the_same_game_under_any_hash_seed():
    first = python(DIGESTS, PYTHONHASHSEED="1")
    assert "hearts " in first
    assert python(DIGESTS, PYTHONHASHSEED="2") == first
