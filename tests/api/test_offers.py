import random
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

import rulec
from rulec.api.folder import bundled, find_rulesets
from tests.support.games import write_game

GAMES = [*bundled(), *find_rulesets(Path(__file__).parents[2] / "examples" / "mechanics")]


@pytest.mark.parametrize("name", GAMES, ids=lambda name: Path(name).stem)
def test_offers_agree_with_moves_why_not_and_the_view(name):
    game, chance = rulec.load(name).start(seed=1), random.Random(1)
    while not game.over and len(game.history) < 80:
        seat = chance.choice(game.waiting)
        offers, view = game.offers(seat), game.view(seat)
        assert {one.move for one in offers if not one.reasons} == set(game.moves(seat))
        for one in offers:
            assert list(one.reasons) == game.why_not(seat, one.move)
            for argument, place in zip(one.move.args, one.places, strict=True):
                if place:
                    found = reduce(getitem, place, view)
                    if isinstance(found, list):
                        assert argument.endswith(f"{place[-2]} {place[-1]}")
                    else:
                        assert "#" in argument or found["name"] == argument
        game.play(seat, chance.choice(game.moves(seat)))


GARDENS = """
game "Gardens":
    players 3

card Plant

table:
    seeds: pile of Plant
    park: 1 by 1 grid of Plant

player:
    garden: 1 by 1 grid of Plant

cards Plant from "items.csv" into seeds

value beds(gardener: Player): list of Space = free_spaces(gardener.garden)

action sow(bed in beds(me))
action visit(host in players where host != me, bed in spaces(host.garden))
action tend(host: Player, bed in beds(host))
action donate(bed in beds(me)):
    move first(seeds) to park at bed
action point(spot in [space(1, 1)])

phase main:
    player 2 acts: sow, visit, tend(player 3), donate, point
    for p in players:
        p chooses bed in spaces(p.garden)
        tell "{bed}"
"""


def test_an_offer_of_a_space_names_its_grid(tmp_path):
    game = rulec.load(write_game(tmp_path, GARDENS, ["name", "Rose"])).start()
    gardens, park = [("players", seat, "garden") for seat in range(3)], ("table", "park")
    assert {offer.move: offer.grids for offer in game.offers(1)} == {
        "sow 1,1": ((gardens[1],),),
        "visit Player 1 1,1": ((), (gardens[0],)),
        "visit Player 3 1,1": ((), (gardens[2],)),
        "tend 1,1": ((gardens[2],),),
        "donate 1,1": ((park,),),
        "point 1,1": ((park, *gardens),),
    }
    game.play(1, "sow 1,1")
    assert [offer.grids for offer in game.offers(0)] == [((gardens[0],),)]
