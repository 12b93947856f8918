"""Saves of each released format open whole, under the rulesets as they were then.

Each folder has a frozen ruleset, a save of it, and what that release made of the save. A later
release adds a folder for a new format, and changes none of these.
"""

import json
from pathlib import Path

import pytest

import rulec
from tests.support.cli import run

SAVES = sorted(Path(__file__).parent.glob("format_*/*/save.json"))


def test_the_first_format_has_a_save_of_each_game_of_its_release():
    assert len([save for save in SAVES if save.parents[1].name == "format_1"]) == 8


@pytest.mark.parametrize("save", SAVES, ids=lambda save: "/".join(save.parts[-3:-1]))
def test_a_released_save_opens_whole(save):
    text = save.read_text(encoding="utf-8")
    then = json.loads((save.parent / "result.json").read_text(encoding="utf-8"))
    game = rulec.load(save.parent).restore(text)
    assert list(map(list, game.history)) == json.loads(text)["moves"]
    assert game.over
    assert (list(game.scores), list(game.winners)) == (then["scores"], then["winners"])
    assert [[entry.seat, entry.rule, entry.points] for entry in game.ledger] == then["ledger"]
    assert json.loads(game.save())["fingerprint"] == json.loads(text)["fingerprint"]


def test_replay_finds_the_frozen_rules_beside_a_save():
    status, out, _ = run("replay", str(SAVES[0]), "--format", "json")
    assert (status, json.loads(out)["rules_changed"]) == (0, False)
