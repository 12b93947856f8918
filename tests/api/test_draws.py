from collections import Counter

import pytest

import rulec
from tests.support.lab import write_draw, write_game

CARDS = {"A": 1, "B": 2, "C": 3, "D": 4}


def test_another_card_comes_at_random_and_no_other_seat_is_touched(tmp_path):
    ruleset, instead = rulec.load(write_draw(tmp_path, CARDS, own_decks=True)), Counter()
    for seed in range(400):
        game = ruleset.start(seed=seed)
        first, second = game.draws
        assert (first.seat, second.seat, first.moves, first.move) == (0, 1, 0, None)
        assert (CARDS[first.card], CARDS[second.card]) == game.scores
        other = game.redrawn(first)
        assert other.scores[1] == game.scores[1]
        assert other.state()["players"][0]["deck"][-1]["name"] == first.card
        instead[game.scores[0], other.scores[0]] += 1
    # Each of the twelve pairs is expected 33 times, give or take 5.5.
    assert len(instead) == 12 and all(15 < n < 52 for n in instead.values())


@pytest.mark.parametrize(
    ("taking", "is_chance"),
    [
        ("chance chooses c in deck\n    move c to player 1.hand", True),
        ("chance chooses secret c in deck\n    move c to player 1.hand", True),
        ("shuffle deck\n    move (c in deck where c.power == 2) to player 1.hand", False),
    ],
)
def test_a_card_that_the_rules_search_for_cannot_be_redrawn(tmp_path, taking, is_chance):
    rules = f"""\
table:
    deck: pile of Unit, seen by nobody
player:
    hand: pile of Unit
cards Unit from "cards.csv" into deck
phase main:
    {taking}
"""
    game = rulec.load(write_game(tmp_path, rules, CARDS)).start(seed=1)
    (draw,) = game.draws
    assert (game.redrawn(draw) is not None) == is_chance


def test_the_move_that_leads_to_a_new_deal_keeps_its_meaning(tmp_path):
    rules = """\
table:
    middle: pile of Unit
player:
    hand: pile of Unit
cards Unit from "cards.csv" into middle
phase main:
    player 1 acts: take
    shuffle middle
    draw 1 from middle to player 2.hand
action take(cards in subsets(middle) where count(cards) == 2):
    score sum(c.power for c in cards) for me
"""
    ruleset = rulec.load(write_game(tmp_path, rules, CARDS))
    for seed in range(12):
        game = ruleset.start(seed=seed)
        game.playout(seed)
        assert game.redrawn(game.draws[0]).scores == game.scores


@pytest.mark.parametrize("name", ["hearts", "duel", "deck_builder", "gift_craft"])
def test_a_redrawn_game_is_the_same_up_to_that_draw(name):
    ruleset = rulec.load(name)
    game = ruleset.start(seed=2)
    game.playout(2)
    draws = game.draws
    for draw in (draws[0], draws[len(draws) // 2]):
        assert draw.move == (game.history[draw.moves - 1] if draw.moves else None)
        real, other = game.rewound(draw.moves), game.redrawn(draw)
        held = [
            Counter(card["name"] for card in one.view(draw.seat)["players"][draw.seat]["hand"])
            for one in (real, other)
        ]
        assert held[0] - held[1] == {draw.card: 1} and (held[1] - held[0]).total() == 1
        assert game.rewound(max(draw.moves - 1, 0)).redrawn(draw).state() == other.state()
        other.resample(draw.seat, 1).playout(1)
