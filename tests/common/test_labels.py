"""What a `look` says of a name."""

from gettext import NullTranslations

import rulec
from rulec.common.described import described
from rulec.common.labels import label, look_of
from rulec_dsl.diagnostics import Source
from rulec_dsl.formatter import format_source
from rulec_dsl.model.labels import label as label_in_model
from rulec_dsl.speech import ENGLISH, speaking

RULES = """rulec 1
game "Mill":
    players 2
enum Grain: rye, wild_oats
card FlourSack:
    vp: int = 1
    each Grain: int = 0
player:
    sacks: pile of FlourSack
    vp: int
    each Grain: int
    marks: list of int
cards FlourSack from "sacks.csv" into each player's sacks
shown value worth(sack: FlourSack): int = sack.vp
phase main:
    tell "Hello."
"""
LOOK = """look:
    FlourSack.vp: label "prize", at corner
    vp: label "fame", icon "*"
    FlourSack.Grain: as cost
    FlourSack.rye: at foot
    player.Grain: hidden
    FlourSack.worth: hidden
    player.sacks: as fan, at left, grouped by vp
    marks: on sacks
"""


def mill(look=LOOK):
    return rulec.load_files({"mill.rules": RULES + look, "sacks.csv": "name\nSack\n"})


def test_one_owners_look_comes_first():
    game = described(mill())
    sack, player = game.kinds["FlourSack"].fields, game.player
    assert look_of(game, sack["vp"]) == {"label": "prize", "icon": "*", "place": "corner"}
    assert look_of(game, player.fields["vp"]) == {"label": "fame", "icon": "*"}
    assert [look_of(game, sack[name]) for name in ("rye", "wild_oats", "worth")] == [
        {"place": "foot"},
        {"place": "cost"},
        {"hidden": True},
    ]
    assert look_of(game, player.fields["rye"]) == {"hidden": True}
    assert look_of(game, player.fields["marks"]) == {"on": "sacks"}
    laid = {"drawn": "fan", "place": "left", "grouped_by": "vp"}
    assert look_of(game, player.piles["sacks"]) == laid


def test_a_label_is_a_term_of_the_ruleset():
    class Shouting(NullTranslations):
        def gettext(self, message):
            return message.upper()

    ruleset = mill()
    names = [("vp", "FlourSack"), ("vp", "player"), ("wild_oats", None), ("FlourSack", None)]
    with speaking(ENGLISH._replace(terms=Shouting())):
        for words, game in ((label, described(ruleset)), (label_in_model, ruleset._model)):
            said = [words(game, *name) for name in names]
            assert said == ["PRIZE", "FAME", "WILD OATS", "FLOUR SACK"]


def test_a_look_is_no_part_of_the_fingerprint():
    assert mill().describe()["fingerprint"] == mill("").describe()["fingerprint"]


def test_a_look_is_formatted():
    untidy = LOOK.replace(", ", " ,").replace("grouped by", "grouped  by").replace(".", " . ")
    assert format_source(Source("mill.rules", RULES + untidy)).endswith(LOOK)
