"""The whole games of examples/games."""

import random
from pathlib import Path

import pytest

import rulec
from tests.support.cli import run

GAMES = Path(__file__).parents[2] / "examples" / "games"


@pytest.mark.parametrize("name", sorted(main.parent.name for main in GAMES.glob("*/*.rules")))
def test_a_game_is_valid_tidy_covered_and_unbroken(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command in (["validate", "--strict"], ["fmt", "--check"]):
        status, out, err = run(*command, GAMES / name)
        assert status == 0, out + err
    tested = run("test", GAMES / name, "--games", 4, "--format", "json")
    assert tested.status == 0, tested.out + tested.err
    (report,) = tested.json["rulesets"]
    assert report["examples"]["passed"] and report["games"]
    assert all(report["rules"].values())


def test_the_careful_bot_launches_only_what_it_was_told_fits():
    game, rng = rulec.load(GAMES / "sky_lanterns").start(players=3, seed=1), random.Random(1)
    while not game.over:
        (seat,) = game.waiting
        game.play(seat, rng.choice(game.preferred(seat, "careful")))
    assert game.state()["table"]["matches"] == 3
    assert game.scores[0] >= 10


def test_a_hand_that_faces_outwards_is_drawn_in_order_without_empty_hints():
    words = ("play", GAMES / "sky_lanterns", "--players", 5, "--seed", 2)
    game = rulec.load(GAMES / "sky_lanterns").start(players=5, seed=2)
    hands = [[card["name"] for card in p["hand"]] for p in game.view(0)["players"][1:]]
    assert any(len(set(hand)) < len(hand) for hand in hands)
    out = run(*words, typed="quit\n").out
    assert all(f"hand: {', '.join(hand)}\n" in out for hand in hands)
    assert "heights" not in out


def test_a_long_path_still_shows_its_hazards():
    out = run("play", GAMES / "sunken_galleon", "--seed", 2, typed="stay\n" * 60).out
    last_path = out.rpartition("path:")[2].partition("gone:")[0]
    assert last_path.count(",") >= 10 and "Riptide" in last_path
