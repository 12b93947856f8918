"""What `resample` varies, and what it must not."""

import json
from collections import Counter
from random import Random

import pytest

import rulec
from tests.support.games import load, names_in, play_on, random_move
from tests.support.yard import yard


def held(game, seat, *piles):
    return Counter(name for pile in piles for name in names_in(game.state()["players"][seat][pile]))


def test_the_seed_decides_the_deal():
    game = load("hearts").start(seed=1)
    states = [json.dumps(game.resample(0, seed).state()) for seed in (1, 2, 3, 1)]
    assert len({*states, json.dumps(game.state())}) == 4
    assert game.resample(0, 2, trace=False).state() == game.resample(0, 2).state()


def test_every_deal_is_as_likely():
    game = load("kuhn_poker").start(3, seed=1)
    deals = Counter(
        tuple(names_in(game.resample(0, seed, trace=False).state())) for seed in range(1800)
    )
    # Three unknown cards lie in six ways. Four standard deviations are 63.
    assert len(deals) == 6
    assert all(abs(count - 300) < 63 for count in deals.values())


def test_sealed_moves_are_drawn_afresh_but_for_the_seats_own():
    game = load("goofspiel").start(3, seed=1)
    game.play(0, "bid 7")
    game.play(1, "bid 9")
    bids = []
    for seed in range(120):
        copy = game.resample(0, seed, trace=False)
        copy.play(2, "bid 1")
        bids.append([names_in(player["bids"])[0] for player in copy.state()["players"]])
    assert {own for own, _, _ in bids} == {"7"}
    assert len({other for _, other, _ in bids}) == 13


def test_future_chance_is_drawn_afresh():
    game = play_on(load("carnival_of_monsters").start(2, seed=1), Random(1), 5)
    rolls = set()
    for seed in range(12):
        copy = game.resample(0, seed)
        while not (dice := [entry for entry in copy.log(0) if entry["type"] == "chance"]):
            play_on(copy, Random(1), 20)
        rolls.add(repr(dice[:3]))
    assert len(rolls) > 3


def test_a_card_passed_in_hearts_stays_with_its_receiver():
    game = play_on(load("hearts").start(seed=4), Random(1), 12)
    passed = {text.split()[1] for seat, text in game.history if seat == 0}
    for seed in range(10):
        copy = game.resample(0, seed, trace=False)
        assert passed <= set(held(copy, 1, "hand"))
        assert "2C" in held(copy, game.waiting[0], "hand")


@pytest.mark.parametrize("name", ["gift_craft", "carnival_of_monsters"])
@pytest.mark.parametrize("players", [2, 4])
def test_a_hand_that_was_passed_on_holds_only_cards_that_the_seat_saw_in_it(name, players):
    random, checked = Random(players), 0
    game = load(name).start(players, seed=players)
    seen = {}  # by its size when the seat held it
    while not game.over:
        view = game.view(0)
        mine = Counter(names_in(view["players"][0]["hand"]))
        if mine.total() > max(seen, default=0) or mine.total() - 1 in seen:
            seen = {}
        seen[mine.total()] = mine
        if mine and mine.total() + 1 in seen and random.random() < 20 / (checked + 1) ** 2:
            receiver = 1 if view["table"].get("season_number", 1) in (1, 3) else players - 1
            copy = game.resample(0, checked, trace=False)
            assert held(copy, receiver, "hand") <= seen[mine.total() + 1]
            checked += 1
        game.play(*random_move(game, random))
    assert checked > 2


def test_kept_cards_goals_and_unused_seasons_stay_secret():
    """Two games that differ in all of these look the same to Player 1, and resample the same."""
    ruleset = load("carnival_of_monsters")
    goals = [card["name"] for card in ruleset.cards if card["kind"] == "Goal"]

    def game_with(kept, seasons_reversed):
        game = ruleset.start(2, chance="manual")
        wanted = iter([*[None] * 8, kept])
        shuffles = 0
        while game.waiting == (rulec.CHANCE,):
            outcomes = sorted(game.moves(rulec.CHANCE))
            plain = [one for one in outcomes if one not in goals] or outcomes
            is_later_season = shuffles == 1 and game.history[-1][1] in seasons
            backwards = seasons_reversed and is_later_season
            game.play(rulec.CHANCE, next(wanted, None) or plain[-1 if backwards else 0])
            shuffles += len(outcomes) == 1 and outcomes[0].weight == 1
        game.play(1, f"pick {kept}")
        game.play(0, game.moves(0)[0])
        game.play(1, f"keep {kept}")
        return game

    seasons = [card["name"] for card in ruleset.cards if card["kind"] == "Season"]
    one, other = game_with(goals[0], False), game_with(goals[1], True)
    assert one.state()["table"]["seasons"] != other.state()["table"]["seasons"]
    assert (one.view(0), one.log(0), one.moves(0)) == (other.view(0), other.log(0), other.moves(0))
    assert one.resample(0, 3).state() == other.resample(0, 3).state()
    copies = [one.resample(0, seed, trace=False) for seed in range(60)]
    assert len({next(iter(held(copy, 1, "kept"))) for copy in copies}) > 20
    assert (
        len({names_in(copy.state()["table"]["seasons"])[0] for copy in copies}) == len(seasons) - 1
    )


def test_a_resample_tells_nothing_through_its_other_members():
    game = play_on(load("hearts").start(seed=1), Random(1), 8)
    copy = game.resample(0, 1)
    assert (copy.history, copy.seed) == ((), None)
    assert copy.log(1) == copy.log(None) == game.log(None)
    with pytest.raises(rulec.InvalidSettings, match="cannot be saved"):
        copy.save()


@pytest.mark.parametrize("seat", [None, 4, rulec.CHANCE])
def test_only_a_seat_can_resample(seat):
    with pytest.raises(rulec.InvalidSettings, match="no seat"):
        load("hearts").start(seed=1).resample(seat, 1)


def test_a_choice_of_several_does_not_tell_how_many_hidden_cards_fit():
    rules = """
phase main:
    shuffle deck
    draw 3 from deck to player 2.hand
    player 2 chooses up to 3 boxes in (card in player 2.hand where card is Box)
    show boxes
"""
    game, counts = yard(rules).start(2, 1), set()
    for seed in range(40):
        guess = game.resample(0, seed)
        boxes = [
            card["name"] for card in guess.state()["players"][1]["hand"] if card["kind"] == "Box"
        ]
        assert {move.args[0] for move in guess.moves(1) if move.args} == set(boxes)
        counts.add(len(boxes))
    assert counts >= {0, 1, 2}
