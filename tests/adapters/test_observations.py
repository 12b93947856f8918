"""Each entry of an observation, in a game that has every type of field."""

import pytest

import rulec
from tests.support import needs
from tests.support.embedding import BUNDLED, advanced, dealt, load, write_fair

needs.module("numpy", "pettingzoo")

from rulec.adapters.task import Task  # noqa: E402

ZOO = """\
rulec 1

game "Zoo":
    players 3

enum Food: hay, fish

card Pen:
    dirt: int
    animals: pile of Animal

card Animal:
    legs: int

table:
    pens: pile of Pen
    wild: pile of Animal
    keeper: Player
    lunch: maybe Food
    star: maybe Animal
    trick: maybe Effect
    rota: list of Player
    debt: -9 to -1 = -2
    motto: text = "Roar"
    raining: bool = true

player:
    van: pile of Animal, seen by owner
    eaten: int per Food
    each Food: 0 to 5

cards Pen from "pens.csv" into pens
cards Animal from "animals.csv" into wild

shown value crowd(pen: Pen): int = count(pen.animals)
shown value load(p: Player): int = count(p.van)
shown value craving(p: Player, food: Food): int = p.eaten[food] * 2

card "Act: Seal" "It performs.":
    effect clap:
        set raining to false
    effect dive:
        set raining to true

phase main:
    set keeper to player 3
    set lunch to fish
    set star to last(wild)
    set trick to last(effects(wild))
    set rota to [player 1, player 1, player 2]
    set player 2.eaten[hay] to 4
    set player 2.fish to 5
    for pen in pens:
        increase pen.dirt by 3
        draw 1 from wild to pen.animals
    draw 1 from wild to player 1.van
    do feeding

phase feeding:
    player 2 chooses up to 2 fed in wild
    move fed to player 2.van
"""


def seen(ruleset, game, seat):
    encoder = Task(ruleset, game.players, None, None, None).encoder
    encoder.write(vector := [0] * len(encoder.names), game.view(seat), seat, ())
    assert len(set(encoder.names)) == len(vector)
    assert all(low <= n <= high for n, (low, high) in zip(vector, encoder.bounds, strict=True))
    return {name: number for name, number in zip(encoder.names, vector, strict=True) if number}


def test_every_type_of_field(tmp_path):
    (tmp_path / "zoo.rules").write_text(ZOO)
    (tmp_path / "pens.csv").write_text("name,copies\nCage,2\n")
    (tmp_path / "animals.csv").write_text("name,copies,legs\nGoat,5,4\nAct: Seal,1,0\n")
    ruleset = rulec.load(tmp_path)
    game = ruleset.start()
    game.play(1, "choose Goat")
    assert seen(ruleset, game, 1) == {
        "seat/1": 1,
        "waiting/me": 1,
        "phase/main": 1,
        "phase/feeding": 1,
        "chosen/count": 1,
        "chosen/holds/Goat": 1,
        "table/pens/count": 2,
        "table/pens/holds/Cage": 2,
        "table/pens/position/Cage": 1,
        "table/cards/Cage/dirt": 6,
        "table/cards/Cage/crowd": 2,
        "table/cards/Cage/animals/count": 2,
        "table/cards/Cage/animals/holds/Goat": 2,
        "table/wild/count": 3,
        "table/wild/holds/Goat": 2,
        "table/wild/holds/Act: Seal": 1,
        "table/wild/position/Goat": 1,
        "table/wild/position/Act: Seal": 3,
        "table/keeper/left 1": 1,
        "table/lunch/known": 1,
        "table/lunch/is/fish": 1,
        "table/star/known": 1,
        "table/star/is/Act: Seal": 1,
        "table/trick/known": 1,
        "table/trick/is/Act: Seal": 1,
        "table/rota/count": 3,
        "table/rota/holds/me": 1,
        "table/rota/holds/left 2": 2,
        "table/debt": -2,
        "table/raining": 1,
        "me/eaten/hay": 4,
        "me/craving/hay": 8,
        "me/fish": 5,
        "left 2/van/count": 1,
        "left 2/van/holds/Goat": 1,
        "left 2/load": 1,
    }


def test_hidden_cards_and_sealed_moves_change_nothing(tmp_path):
    ruleset = rulec.load(write_fair(tmp_path))
    one = dealt(ruleset, "Gold", "Lead", "Tin", "Tin", "Tin", "Lead")
    other = dealt(ruleset, "Gold", "Lead", "Lead", "Tin", "Tin", "Tin")
    for game in (one, other):
        game.play(1, "stake Tin")
    assert seen(ruleset, one, 0) == seen(ruleset, other, 0)
    assert seen(ruleset, one, 0)["left 1/hand/unknown"] == 2
    assert seen(ruleset, one, 1) != seen(ruleset, other, 1)
    assert seen(ruleset, one, 1)["sealed"] == 1


@pytest.mark.parametrize("name", BUNDLED)
def test_a_full_table_stays_in_bounds(name):
    ruleset = load(name)
    game = advanced(ruleset.start(ruleset.players[-1], 1), 120)
    assert seen(ruleset, game, game.players - 1)[f"seat/{game.players - 1}"] == 1
