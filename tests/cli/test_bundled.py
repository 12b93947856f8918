"""Real output of every bundled game, against the schemas and the width of a terminal."""

import json
import random

import pytest
from jsonschema import Draft202012Validator, ValidationError
from rich.cells import cell_len
from rulec.folder import bundled

import rulec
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
    while not game.over and len(game.history) < 1000:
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
    assert check_schema("cards", run("cards", name, "--format", "json").json)["cards"]


@pytest.mark.parametrize("name", bundled())
def test_a_person_can_play_at_80_columns(name):
    status, out, err = run("play", name, "--seed", 1, typed="1\n" * 25 + "look\n")
    assert (status, err) == (0, "")
    assert max(map(cell_len, out.splitlines())) <= 80
    assert "\x1b" not in out


def test_six_bots_reach_a_score_sheet_that_fits():
    status, out, _ = run("play", "gift_craft", "--players", 6, "--watch", "--seed", 1)
    assert status == 0
    assert "Final scores" in out
    assert max(map(cell_len, out.splitlines())) <= 80
