"""What a card's face holds."""

from functools import cache
from gettext import NullTranslations

import pytest

import rulec
from rulec.common.described import described
from rulec.common.faces import Faces
from rulec_dsl.speech import ENGLISH, speaking

RULES = """rulec 1
game "Fair":
    players 2
enum Paint: dark_blue, Yellow, plaid
card Stall:
    paint: Paint
    trim: maybe Paint
    rent: int
    bite: int
    height: int
table:
    row: pile of Stall
player:
    purse: int
    life: int
cards Stall from "stalls.csv" into row
ability earns(n: int, paint: Paint) "Earn {n} coin(s) for {paint}.":
    effect:
        increase owner.purse by n
ability rests "Rest.":
    effect:
        increase owner.life by 1
ability proud "It is proud.":
    when main:
        tell "Hm."
phase main:
    player 1 acts: hire
action hire(stall in row):
    let due = stall.rent + 1
    do settle(me, due)
    decrease me.left.life by stall.bite
    if me.purse < sum(one.height for one in row):
        decrease me.purse by sum(one.height for one in row)
phase settle(p: Player, amount: int):
    if amount <= p.purse:
        decrease p.purse by amount
"""
STALLS = """name,paint,trim,rent,bite,height,abilities
Tent,dark_blue,,2,3,4,"earns(1, dark_blue); proud; rests"
Booth,Yellow,,-1,3,4,
Cart,plaid,Yellow,1,1,1,
"""
USE = "action use(one in effects(row)):\n    resolve one for me\n"
ONCE = 'rule once "Use one.":\n    use is allowed once per main\n'


@cache
def fair(more=""):
    return Faces(described(rulec.load_files({"fair.rules": RULES + more, "stalls.csv": STALLS})))


def face(name, more=""):
    return fair(more).face(fair(more).printed[name])


def at(place, card):
    return [(fact["label"], fact["value"]) for fact in card["facts"] if fact["place"] == place]


def test_a_member_with_a_colours_name_has_that_colour_unless_a_look_gives_another():
    painted = [[face(name)[key] for key in ("colour", "light", "suit")] for name in fair().printed]
    yellow = ["#ffff00", True, "Yellow"]
    assert painted == [["#00008b", False, "dark blue"], yellow, yellow]
    assert face("Tent", 'look:\n    dark_blue: colour "#123"\n')["colour"] == "#123"


def test_a_cost_is_what_must_be_had_and_is_taken_but_no_damage_or_upkeep():
    assert at("cost", face("Tent")) == [("purse", 2)]
    assert {("rent", 2), ("bite", 3), ("height", 4)} <= {*at("middle", face("Tent"))}
    assert at("cost", face("Booth")) == []


def test_a_look_overrules_the_guess():
    tent = face("Tent", "look:\n    rent: at corner\n    bite: as cost\n    height: hidden\n")
    assert (at("cost", tent), at("corner", tent)) == ([("bite", 3)], [("rent", 2)])
    assert "height" not in [fact["name"] for fact in tent["facts"]]


@pytest.mark.parametrize(
    ("game", "costs"),
    [
        ("carnival_of_monsters", {("Monster", "level", None), ("Staff", "cost", "crowns")}),
        (
            "nightmare_tcg",
            {(k, "scare", "pumpkins") for k in ("Character", "Creation", "Surprise")},
        ),
        ("hearts", set()),
    ],
)
def test_the_costs_of_bundled_games(game, costs):
    fields = [one for one in rulec.load(game).describe()["fields"] if "cost" in one["uses"]]
    assert {(one["kind"], one["name"], one["paid_from"]) for one in fields} == costs


def test_effects_are_alternatives_only_where_one_is_picked():
    assert face("Tent", USE)["text"] == "Earn 1 coin for dark blue. It is proud. Rest."
    assert face("Tent", USE + ONCE)["text"] == "It is proud. Earn 1 coin for dark blue. Or: Rest."


def test_a_face_is_in_the_language_that_is_spoken():
    terms = {"Tent": "Zelt", "dark blue": "blau", "Earn {n} coin(s) for {paint}.": "{paint}: {n}"}

    class Terms(NullTranslations):
        def gettext(self, message):
            return terms.get(message, message)

    assert face("Tent")["title"] == "Tent"
    with speaking(ENGLISH._replace(code="de", terms=Terms())):
        tent = face("Tent")
    assert (tent["title"], tent["suit"], tent["paragraphs"][0]["text"]) == (
        "Zelt",
        "blau",
        "blau: 1",
    )
