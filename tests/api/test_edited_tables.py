"""Bundled games go on when their card tables are edited in play."""

import json
import re
from functools import cache
from pathlib import Path
from random import Random

import pytest

import rulec
from tests.support.cli import check_schema
from tests.support.games import load, play_on
from tests.support.table_edits import Playtest, check_lives, files_of, piles, with_rows

GIFT_CRAFT = files_of("gift_craft")
THIMBLE = ["Thimble", "2", "", "", "1", "", "", "", ""]
OWL = ["Tweed Otter", "26", "", "9", "", "1", "1", "1", "1", "", "", "", ""]


@cache
def gift_craft_with(table, *row):
    files = with_rows(GIFT_CRAFT, table, lambda rows: rows.insert(3, row))
    return rulec.load_files(files, name="gift_craft")


def drafting(seed, moves=9):
    return play_on(load("gift_craft").start(3, seed), Random(seed), moves)


@pytest.mark.parametrize("seed", range(3))
def test_a_new_plush_leaves_the_display_alone(seed):
    game = drafting(seed)
    then, now = piles(game), piles(gift_craft_with("plush.csv", *OWL).restore(game.save()))
    assert now == then | {("table", "box"): [*then["table", "box"], "Tweed Otter"]}


@pytest.mark.parametrize("seed", range(3))
def test_a_new_resource_card_joins_the_deck_and_cuts_nothing(seed):
    game = drafting(seed)
    opened = gift_craft_with("resources.csv", *THIMBLE).reopen(check_text(game.save()))
    assert (opened.cut, opened.game.history) == ("", game.history)
    then, now = piles(game), piles(opened.game)
    deck = now.pop(("table", "deck"))
    assert deck.count("Thimble") == 2
    assert [name for name in deck if name != "Thimble"] == then.pop(("table", "deck"))
    assert now == then
    assert [(note["text"], note["secret"]) for note in opened.notes] == [
        ("Thimble is new.", False),
        ("All that was dealt stays as it was.", False),
        ("Thimble joins what is still undealt.", False),
    ]


def check_text(save):
    check_schema("save", json.loads(save))
    return save


def test_a_new_card_may_lie_anywhere_among_the_undealt():
    ruleset, places = gift_craft_with("resources.csv", *THIMBLE), set()
    for seed in range(12):
        deck = piles(ruleset.restore(load("gift_craft").start(6, seed).save()))["table", "deck"]
        places |= {at for at, name in enumerate(deck) if name == "Thimble"}
    assert min(places) < 3 and max(places) > len(deck) - 4


def test_a_displayed_plush_that_is_removed_costs_only_its_own_place():
    game = drafting(1)
    display = piles(game)["table", "display"]
    gone = display[0]

    def remove(rows):
        rows[:] = [row for row in rows if row[0] != gone]

    files = GIFT_CRAFT | dict.fromkeys(["examples.rules", "plush_examples.rules"], "rulec 1\n")
    opened = rulec.load_files(with_rows(files, "plush.csv", remove)).reopen(game.save())
    now = piles(opened.game)["table", "display"]
    assert [old for old, new in zip(display, now, strict=True) if old != new] == [gone]
    (note,) = (note for note in opened.notes if note["type"] == "replaced")
    assert (note["was"], note["value"]) == (gone, now[display.index(gone)])


def test_bots_finish_a_carried_game_alike_on_both_back_ends(monkeypatch):
    ruleset = gift_craft_with("resources.csv", *THIMBLE)
    game = ruleset.restore(drafting(1).save())
    check_lives(ruleset, game)
    natively = game.playouts(3, seed=1), game.resample(0, 1).playouts(3, seed=1)
    monkeypatch.setenv("RULEC_BACKEND", "python")
    assert (game.playouts(3, seed=1), game.resample(0, 1).playouts(3, seed=1)) == natively
    assert rulec.Autoplay(ruleset, ["thrifty"] * 3).finish(game, 1).over
    draw = game.draws[0]
    hand = piles(game.redrawn(draw))["players", draw.seat, "hand"]
    assert hand[0] != draw.card
    assert hand[1:] == piles(game.rewound(0))["players", draw.seat, "hand"][1:]


def test_a_first_format_save_gains_all_this_once_it_is_saved_again():
    game = drafting(2)
    new = ("chosen", "defaults", "carried", "cards", "order", "position", "outcomes")
    old = {key: value for key, value in json.loads(game.save()).items() if key not in new}
    old = json.dumps(check_schema("save", old | {"format": 1}))
    ruleset = gift_craft_with("resources.csv", *THIMBLE)
    assert [note["type"] for note in ruleset.reopen(old).notes] == ["cut", "old_format"]
    assert ruleset.restore(load("gift_craft").restore(old).save()).history == game.history


@pytest.mark.parametrize(
    ("name", "tables", "moves", "seed"),
    [
        ("gift_craft", ["resources.csv", "plush.csv"], 5, 0),
        ("deck_builder", ["actions.csv"], 30, 0),
        ("dou_dizhu", ["cards.csv"], 6, 0),
        ("leduc_poker", ["cards.csv"], 1, 0),
    ],
)
def test_a_game_lives_through_one_edit_after_another(name, tables, moves, seed):
    playtest = Playtest(name, tables, seed)
    playtest.round(moves, ["add", "reorder"])
    playtest.round(moves, ["rename", "reorder", "remove"])


def test_a_large_game_lives_through_several_edits_at_once():
    playtest = Playtest("carnival_of_monsters", ["monsters.csv", "lands.csv"], 0)
    playtest.round(60, ["rename", "reorder", "remove"])


def test_the_manuals_program_runs():
    page = (Path(__file__).parents[2] / "docs" / "saves.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
