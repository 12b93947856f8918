import pickle
import shutil

import pytest

import rulec
from tests.support.lab import write_draw, write_game


def test_an_edited_ruleset_travels_without_its_files(tmp_path):
    folder = write_draw(tmp_path, {"Ace": 1}, own_decks=True)
    ruleset = rulec.load(folder)
    edited = ruleset.edited({("Ace", "power"): 5}).edited({("Ace", "power"): "7"}, seat=1)
    packed = pickle.dumps(edited)
    shutil.rmtree(folder)
    assert pickle.loads(packed).start().scores == edited.start().scores == (5, 7)
    assert ruleset.start().scores == (1, 1)
    assert edited.describe()["fingerprint"] != ruleset.describe()["fingerprint"]


def test_a_seats_own_card_stays_changed_on_a_shared_pile(tmp_path):
    rules = """\
table:
    stack: pile of Unit
player:
    hand: pile of Unit
cards Unit from "cards.csv" into each player's hand
phase main:
    for p in players:
        move p.hand to stack
        score sum(c.power for c in stack) for p
"""
    ruleset = rulec.load(write_game(tmp_path, rules, {"Ace": 1, "Two": 2}))
    assert ruleset.edited({("Ace", "power"): 10}, seat=0).start().scores == (12, 12 + 3)


@pytest.mark.parametrize(
    ("cells", "seat", "message"),
    [
        ({"Ace.power": 1}, None, "for each (card, column)"),
        ({("Ase", "power"): 1}, None, "Did you mean `Ace`?"),
        ({("Ace", "power"): 1.5}, None, "whole number"),
        ({("Ace", "power"): 1}, 2, "no seat 2"),
    ],
)
def test_a_wrong_edit_is_named(tmp_path, cells, seat, message):
    with pytest.raises(rulec.InvalidSettings) as caught:
        rulec.load(write_draw(tmp_path, {"Ace": 1})).edited(cells, seat=seat)
    assert message in str(caught.value)
