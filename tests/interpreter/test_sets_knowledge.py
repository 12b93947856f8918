"""What seats learn from grids and sets, and long runs of amounts as programs meet them."""

import json
from random import Random

import pytest

from rulec.testing import leaks
from tests.support.yard import yard

PRIVATE_GRID = """player:
    land: 3 by 1 grid of Card, seen by owner
action back(card in me.land):
    move card to me.hand
phase main:
    shuffle deck
    draw 1 from deck to p.land at spot for p in players for spot in spaces(p.land)
    show first(player 1.land)
    p acts: back for p in players
"""


@pytest.mark.parametrize("seed", range(5))
def test_a_card_that_leaves_a_private_grid_is_followed_by_its_space(seed):
    game = yard(PRIVATE_GRID).start(2, seed)
    shown = game.view(1)["players"][0]["land"][0]
    game.play(0, game.moves(0)[-1])
    seen = game.view(1)["players"][0]
    (gone,) = {1, 2, 3} - {x for x, _ in seen["land.spaces"]}
    assert f"The card at {gone},1 is taken up." in [entry["text"] for entry in game.log(1)]
    assert gone != 1 and seen["land"][0] == shown is not None
    assert all(leaks.look(game, Random(number))[0] is None for number in range(10))


@pytest.mark.parametrize(
    ("pick", "test"),
    [
        ("one in land", "one.size > 9"),
        ("one in subsets(land, 1)", "sum(card.size for card in one) > 9"),
        ("one in spaces(land)", "land[one] is not nothing and land[one].size > 9"),
    ],
)
def test_a_refusal_says_nothing_of_a_face_down_card(pick, test):
    rules = f"""table:
    land: 1 by 1 grid of Tool, face down seen by nobody
action take({pick})
action wait
rule large "Only a large tool.":
    take(one) requires {test}
phase main:
    move first(card in deck where card is Tool) to land at space(1, 1) face down
    player 1 acts: take, wait
"""
    (reason,) = yard(rules).start(2, 1).offers(0)[0].reasons
    assert (reason.rule, reason.compared) == ("large", "")


def bidding(amounts):
    rules = f"""action bid(k in {amounts})
phase main:
    player 1 acts: bid
strategy exact:
    prefer bid(k) if k == 1234
"""
    return yard(rules).start(2, 1)


def test_amounts_within_the_limit_on_moves_are_all_listed_and_ranked():
    game = bidding("1 to 3000")
    assert json.loads(json.dumps(game.moves(0)))[-1] == "bid 3000"
    assert len(game.offers(0)) == 3000
    assert game.preferred(0, "exact") == ("bid 1234",)
    assert len(game.shortlist(0)) <= 12
    assert [run.numbers for run in game.amounts(0)] == [range(1, 3001)]


def test_many_runs_of_one_action_make_one_shortlist():
    game = bidding("1 to 90000 where k mod 21 != 0")
    assert len(game.moves(0)) == 90_000 - 90_000 // 21
    assert len(game.offers(0)) < 20
