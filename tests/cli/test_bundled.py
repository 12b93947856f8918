"""Real output of every bundled game, against the schemas and the width of a terminal."""

import json
import random
import re

import pytest
from jsonschema import Draft202012Validator, ValidationError
from rich.cells import cell_len

import rulec
from rulec.api.folder import bundled
from tests.support.cli import check_schema, run, schemas


@pytest.mark.parametrize("name", schemas())
def test_each_schema_is_a_schema(name):
    Draft202012Validator.check_schema(schemas()[name])


def test_the_view_schema_refuses_a_card_that_could_be_tracked():
    card = {"kind": "Land", "name": "Reef", "fields": {"points": 1}, "id": 7}
    with pytest.raises(ValidationError):
        check_schema(
            "view", {"table": {"row": [card]}, "players": [{}], "phase": [], "waiting": []}
        )


@pytest.mark.parametrize("name", bundled())
def test_views_logs_saves_and_replays_fit_their_schemas(name, tmp_path):
    game = rulec.load(name).start(seed=1)
    chance = random.Random(1)
    while not game.over and len(game.history) < 150:
        seat = game.waiting[0]
        if len(game.history) in (0, 1, 40):
            check_schema("view", game.view(seat))
            check_schema("view", game.view(0))
        game.play(seat, chance.choice(game.moves(seat)))
    check_schema("view", game.view(None))
    check_schema("view", game.state())
    check_schema("log", game.log(0))
    check_schema("save", json.loads(game.save()))
    (tmp_path / "game.json").write_text(game.save(), encoding="utf-8")
    replayed = run("replay", tmp_path / "game.json", "--format", "json").json
    assert check_schema("replay", replayed)["view"] == game.state()


@pytest.mark.parametrize("name", bundled())
def test_cards_fit_their_schema(name):
    listed = check_schema("cards", run("cards", name, "--format", "json").json)["cards"]
    assert len(listed) == len(rulec.load(name).cards)


@pytest.mark.parametrize("name", bundled())
def test_a_person_can_play_at_80_columns(name):
    status, out, err = run("play", name, "--seed", 1, typed="1\n" * 12 + "look\n")
    assert (status, err) == (0, "")
    assert max(map(cell_len, out.splitlines())) <= 80
    assert "\x1b" not in out


def screens(*words, typed):
    """What a person is shown for each of their moves."""
    return run("play", *words, typed="".join(f"{line}\n" for line in typed)).out.split("\n> ")


def test_both_towns_are_plain_to_see_and_a_follow_up_shows_only_ones_own():
    shown = screens("nightmare_tcg", "--seed", 1, "--deck", "christmas", "--deck", "christmas",
                    typed=["1"] * 40)  # fmt: skip
    boards = [screen.count("Christmas town:") for screen in shown]
    assert (max(boards), boards[-2] > 0) == (2, True)
    assert [screen.count("Halloween town:") for screen in shown[-9:]] == boards[-9:]
    settling = [screen for screen in shown if "> entrance" in screen]
    assert settling
    assert not any("Player 2 (" in screen for screen in settling)
    assert any(re.search(r"Frosted Signpost \(draw cards\) +Draw \d cards\.\n", s) for s in shown)
    assert not any("cards brought" in screen or "opening hand" in screen for screen in shown)


def test_news_does_not_repeat_the_moves_and_sums_up_each_player():
    first, second, *_ = screens("gift_craft", "--seed", 1, typed=["2"])
    assert "box" not in first
    assert "starred" not in first
    news = " ".join(second.partition("──")[0].split())
    assert "Player 1 gains 1 deco and 1 heart." in news
    assert "Everybody passes 6 cards." in news
    assert "drafted" not in news
    assert "shown" not in news


def test_why_not_lists_the_barred_moves_by_rule_and_the_rules_give_their_charts():
    *_, barred, chart, _ = screens(
        "gift_craft", "--seed", 1, typed=["2", "2", "why not", "rules surplus"]
    )
    assert "at most two cards face down.\n  It bars: Lay " in barred
    assert "face up" not in barred
    assert "4: -10; 5 or more: -15" in " ".join(chart.split())


def test_playing_cards_are_known_by_their_names_alone():
    [first, *_, asked, _] = screens("hearts", "--seed", 1, typed=["card qs"])
    assert "rank" not in first
    assert "Playing with: passing left." in first
    assert "spades, rank 12" in asked


def test_the_score_sheet_follows_the_order_of_the_rules():
    out = run("play", "carnival_of_monsters", "--watch", "--bots", "random", "--seed", 1).out
    rows = re.findall(r"^(\w+) points ", out.partition("Final scores")[2], flags=re.MULTILINE)
    assert len(rows) > 3
    assert rows == sorted(rows, key=["monster", "goal", "crown", "token", "trophy", "loan"].index)


def test_six_bots_reach_a_score_sheet_that_fits():
    status, out, _ = run("play", "gift_craft", "--players", 6, "--watch", "--seed", 1)
    assert status == 0
    assert "Final scores" in out
    assert max(map(cell_len, out.splitlines())) <= 80
