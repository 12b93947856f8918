"""`game.save` and `ruleset.restore`."""

import json

import pytest

import rulec
from tests.support.cli import write_market
from tests.support.embedding import BUNDLED, advanced, dealt, load, write_fair


@pytest.mark.parametrize("name", BUNDLED)
def test_a_restored_game_goes_on_as_the_first(name):
    game = advanced(load(name).start(seed=3**60), 1 if "poker" in name else 13)
    twin = load(name).restore(game.save())
    game.playout(1), twin.playout(1)
    assert (twin.save(), twin.log(0)) == (game.save(), game.log(0))


def test_a_save_holds_the_settings_and_the_texts(fair):
    game = dealt(fair, seed=-5, options={"mood": "wild"})
    game.play(1, "stake Tin")
    saved = json.loads(game.save())
    assert (saved["format"], saved["players"], saved["seed"]) == (2, 2, -5)
    assert saved["options"] == {"rounds": 1, "mood": "wild", "loud": False}
    assert saved["moves"][-2:] == [[-1, "Lead"], [1, "stake Tin"]]
    twin = fair.restore(game.save())
    assert (twin.waiting, twin.view(1)["sealed"]) == ((0,), "stake Tin")


def test_a_save_survives_editors_and_other_json_writers(tmp_path):
    market = rulec.load(write_market(tmp_path))
    game = market.start()
    game.play(0, "sell ワタ")
    text = game.save()
    forms = [
        text.encode(),
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        bytearray(text.encode()),
        "\ufeff" + text.replace("\n", "\r\n"),
        json.dumps(json.loads(text), sort_keys=True),
    ]
    assert [market.restore(form).save() for form in forms] == [text] * len(forms)


def test_an_unseeded_save_survives_a_reader_whose_numbers_are_doubles():
    game = load("hearts").start()
    through_javascript = json.loads(game.save(), parse_int=lambda digits: int(float(digits)))
    assert load("hearts").restore(json.dumps(through_javascript)).state() == game.state()


def test_under_changed_rules_it_is_replayed_as_far_as_it_is_legal(betting, tmp_path):
    betting.play(0, "rest")
    richer = rulec.load(write_fair(tmp_path, ("Gold,1,3", "Gold,1,4")))
    assert richer.restore(betting.save()).scores == (4, 1)
    stricter = rulec.load(write_fair(tmp_path, ("gamble, rest,", "gamble,")))
    with pytest.raises(rulec.InvalidSave, match="Move 9, `rest` by Player 1") as caught:
        stricter.restore(betting.save())
    game = caught.value.game
    assert game.history == betting.history[:8]
    game.play(0, "gamble")


@pytest.mark.parametrize("text", ["", "{", "[]", "{}", b"\xff", None, 3, {"format": 1}])
def test_what_is_no_save_has_no_game(fair, text):
    with pytest.raises(rulec.InvalidSave) as caught:
        fair.restore(text)
    assert caught.value.game is None


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 3}, "newer rulec"),
        ({"players": 9}, "1 to 3 players"),
        ({"moves": [[7, "rest"]]}, "Move 1"),
        ({"moves": [[0, "stake Gold"]]}, "Move 1"),
    ],
)
def test_a_save_that_does_not_fit_says_why(fair, betting, change, words):
    with pytest.raises(rulec.InvalidSave, match=words):
        fair.restore(json.dumps(json.loads(betting.save()) | change))


def test_a_save_of_another_game_says_so(fair):
    game = advanced(load("kuhn_poker").start(), 1)
    with pytest.raises(rulec.InvalidSave, match="kuhn_poker"):
        fair.restore(game.save())
