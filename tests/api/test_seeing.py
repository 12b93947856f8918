"""Views, logs, and copies of a game."""

import copy
import json
import pickle

import pytest

import rulec
from tests.support.cli import check_schema
from tests.support.embedding import BUNDLED, advanced, dealt, load, positions


def token(name, worth):
    return {"kind": "Token", "name": name, "fields": {"worth": worth}}


def test_a_view_holds_what_the_seat_knows(sealing):
    view = sealing.view(0)
    assert view["table"] == {"bag": [None, None]}
    assert view["players"] == [
        {"hand": [token("Gold", 3), token("Lead", 0)], "staked": [], "nerve": 1},
        {"hand": [None, None], "staked": [], "nerve": 1},
    ]
    assert (view["phase"], view["waiting"]) == (["main"], [0, 1])
    assert [one["hand"] for one in sealing.view(None)["players"]] == [[None, None]] * 2
    assert sealing.state()["table"] == {"bag": [token("Tin", 1), token("Lead", 0)]}


def test_a_sealed_move_shows_only_to_its_seat(sealing):
    before = sealing.log(1)
    sealing.play(0, "stake Gold")
    assert sealing.view(0)["sealed"] == "stake Gold"
    assert sealing.log(1) == before
    assert "Gold" not in json.dumps([sealing.view(1), sealing.view(None), sealing.log(None)])


def test_a_log_does_not_depend_on_hidden_cards(fair, sealing):
    other = dealt(fair, "Gold", "Lead", "Lead", "Tin", "Tin", "Tin")
    assert other.log(0) == sealing.log(0)
    assert other.log(1) != sealing.log(1)


def scribble(data):
    for item in list(data.values() if isinstance(data, dict) else data):
        if isinstance(item, dict | list):
            scribble(item)
    data.clear()


@pytest.mark.parametrize("name", BUNDLED)
def test_real_games_fit_the_schemas_and_share_nothing_with_them(name):
    ruleset = load(name)
    middle = advanced(ruleset.start(seed=2), 1 if "poker" in name else 13)
    ended = middle.clone()
    ended.playout(2)
    assert ended.view(0)["result"] == {"scores": list(ended.scores), "winners": list(ended.winners)}
    for seat, score in enumerate(ended.scores):
        assert sum(one.points for one in ended.ledger if one.seat == seat) == score
    for game in (ruleset.start(chance="manual"), middle, ended):
        check_schema("save", json.loads(game.save()))
        check_schema("view", game.view(0))
        log = game.log(game.players - 1)
        check_schema("log", log[:40] + log[-40:])
        for ask in (
            lambda g: g.view(0),
            lambda g: g.view(None),
            lambda g: g.log(g.players - 1),
            rulec.Game.state,
        ):
            data = ask(game)
            plain = json.loads(json.dumps(data))
            assert data == plain
            scribble(data)
            assert ask(game) == plain
    check_schema("view", middle.state())


@pytest.mark.parametrize("clone", [rulec.Game.clone, copy.copy, copy.deepcopy])
def test_a_clone_is_independent(clone):
    game = advanced(load("gift_craft").start(3, 1), 4)
    before = game.state(), game.log(0), game.view(1), game.history, game.ledger, game.rule_counts
    twin = clone(game)
    twin.playout(1)
    ending = twin.log(0)
    assert before == (
        (game.state(), game.log(0), game.view(1), game.history, game.ledger, game.rule_counts)
    )
    game.playout(1)
    assert game.log(0) == ending


def test_a_game_is_not_pickled(sealing):
    with pytest.raises(TypeError, match="save"):
        pickle.dumps(sealing)


def test_a_resample_keeps_what_the_seat_knows_and_redraws_the_rest(sealing):
    sealing.play(1, "stake Tin")
    before, hands = sealing.state(), set()
    for seed in range(40):
        guess = sealing.resample(0, seed)
        assert (guess.view(0), guess.log(0)) == (sealing.view(0), sealing.log(0))
        assert guess.moves(0) == sealing.moves(0)
        hands.add(tuple(sorted(card["name"] for card in guess.state()["players"][1]["hand"])))
    assert hands == {("Lead", "Tin"), ("Tin", "Tin")}
    assert sealing.state() == before


def test_a_resample_tells_no_secret_of_its_game():
    game = advanced(load("hearts").start(seed=1), 2)
    guess = game.resample(0, 1)
    assert guess.state() == game.resample(0, 1, trace=False).state() != game.resample(0).state()
    assert (guess.seed, guess.history) == (None, ())
    for one in (guess, guess.clone(), guess.rewound(0)):
        with pytest.raises(rulec.InvalidSettings, match="cannot be saved"):
            one.save()


def test_rewound(betting):
    assert betting.rewound(0).waiting == (rulec.CHANCE,)
    assert betting.rewound(7).waiting == (1,)
    assert betting.rewound(8).save() == betting.save()
    for moves in (-1, 9, "1", None, 1.5, 1.0):
        with pytest.raises(rulec.InvalidSettings, match="8 moves"):
            betting.rewound(moves)


def test_a_log_can_be_read_piece_by_piece():
    game, pieces = rulec.load("hearts").start(seed=1), []
    while not game.over:
        pieces += game.log(1, len(pieces))
        game.clone().playout(1)
        game.play(game.waiting[0], game.moves(game.waiting[0])[0])
    pieces += game.log(1, len(pieces))
    assert pieces == rulec.load("hearts").restore(game.save()).log(1)
    assert game.log(1, len(pieces) + 1) == []
    with pytest.raises(rulec.InvalidSettings, match="from 0"):
        game.log(1, -1)


@pytest.mark.parametrize("name", ["cheat", "duel", "gift_craft", "liars_dice"])
def test_a_seat_that_never_reads_its_log_knows_the_same(name):
    reader, viewer = (load(name).start(seed=1) for _ in range(2))
    for _, seat in zip(range(60), positions(reader), strict=False):
        for made in reader.history[len(viewer.history) :]:
            viewer.play(*made)
        reader.log(seat)
        assert viewer.view(seat) == reader.view(seat)
    assert viewer.clone().log(0) == viewer.log(0) == reader.rewound(len(viewer.history)).log(0)
