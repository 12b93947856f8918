"""The deck builder's set-up, and its strategies against pyminion's figures."""

import math
import random
from collections import Counter

import pytest

import rulec

PYMINION = {"big_money": 3_223, "big_draw": 11_409, "tie": 5_368}
GAMES = 2_000


@pytest.fixture(scope="module")
def ruleset():
    return rulec.load("deck_builder")


def duel(ruleset, strategies, seed):
    rng = random.Random(seed)
    game = ruleset.start(players=2, seed=seed, trace=False)
    while not game.over:
        seat = game.waiting[0]
        game.play(seat, rng.choice(game.preferred(seat, strategies[seat])))
    return strategies[game.winners[0]] if len(game.winners) == 1 else "tie"


def test_big_money_against_big_draw_agrees_with_pyminion(ruleset):
    orders = [("big_money", "big_draw"), ("big_draw", "big_money")]
    results = Counter(duel(ruleset, orders[seed % 2], seed) for seed in range(GAMES))

    peer_games = sum(PYMINION.values())
    for outcome, peer_count in PYMINION.items():
        share = peer_count / peer_games
        standard_error = math.sqrt(share * (1 - share) * (1 / GAMES + 1 / peer_games))
        assert results[outcome] / GAMES == pytest.approx(share, abs=3 * standard_error), outcome


@pytest.mark.parametrize(
    ("players", "pennies", "lands", "bogs"), [(2, 46, 8, 10), (3, 39, 12, 20), (4, 32, 12, 30)]
)
def test_the_supply_and_decks_suit_the_number_of_players(ruleset, players, pennies, lands, bogs):
    state = ruleset.start(players=players, seed=1).state()

    supply = Counter(card["name"] for card in state["table"]["supply"])
    expected = {"Penny": pennies, "Shilling": 40, "Sovereign": 30, "Bog": bogs}
    expected |= dict.fromkeys(["Cottage", "Farmstead", "Palace", "Allotment"], lands)
    assert {name: supply.pop(name) for name in expected} == expected
    assert list(supply.values()) == [10] * 9
    for player in state["players"]:
        assert len(player["hand"]) == 5
        names = Counter(card["name"] for card in player["hand"] + player["deck"])
        assert names == {"Penny": 7, "Cottage": 3}


def test_a_new_action_card_is_one_more_stack():
    files = {file.name: file.read_bytes() for file in rulec.bundled()["deck_builder"].glob("*.*")}
    files["actions.csv"] += b"Juggler,3,10,no,draws(1)\n"
    supply = rulec.load_files(files).start(seed=1).state()["table"]["supply"]
    assert len({card["name"] for card in supply}) == 18
