"""A playout tries candidates instead of listing moves, and must still pick uniformly."""

from collections import Counter

import pytest

import rulec
from rulec.api.folder import bundled
from tests.support.yard import yard

EVERY_SORT_OF_OPTION = """
table:
    supply: pile of Tool
cards Tool from "tools.csv" into supply copies if this.size == 3 then 0 else 20
action by_name(card in tools)
action by_place(card in me.hand + pool)
action from_supply(card in supply)
action product(x in 1 to 3, c in Colour)
action dependent(x in 1 to 3, y in 1 to x)
action by_copy(card in tools)
action if_able(x in 1 to 4)
action barred
action plain
rule limits "":
    by_name(card) requires card.size < 3
    by_place(card) requires card is not "Chest"
    from_supply(card) requires card.size > 1
    product(x, c) requires x != 2 or c == red
    dependent(x, y) requires x + y != 4
    by_copy(card) requires card != first(tools)
    if_able(x) requires x > 2 if able
    barred requires n > 0
phase main:
    draw 1 from deck to player 1.hand
    move (c in deck where c is Tool) to tools
    move first(c in tools where c is "Awl") to pool
    move deck to pool
    player 1 acts: by_name, by_place, from_supply, product, dependent, by_copy, if_able, barred,
        plain
"""


def first_moves(game, times):
    made = Counter()
    for seed in range(times):
        copy = game.clone()
        copy.playout(seed)
        made[copy.history[0][1]] += 1
    return made


def chi_square(counts, shares):
    total = counts.total() / sum(shares.values())
    return sum(
        (counts[key] - total * share) ** 2 / (total * share) for key, share in shares.items()
    )


def test_every_legal_move_is_equally_likely():
    game = yard(EVERY_SORT_OF_OPTION).start(2, 1, trace=False)
    # The order of `tools` is read, so each of its 1 + 3 + 1 cards is a move of its own.
    # 4 by name, 3 by place, 1 from the supply, 7, 4, 4 by copy, 2 and 1.
    assert len(game.moves(0)) == 26
    made = first_moves(game, 11_000)
    assert made.keys() == set(game.moves(0))
    # With 21 degrees of freedom, one sample in a thousand passes 46.8.
    assert chi_square(made, dict.fromkeys(made, 1)) < 46.8


def test_outcomes_of_manual_chance_follow_their_weights():
    game = yard("phase main:\n    chance chooses x in [0, 0, 0, 1]\n").start(2, chance="manual")
    assert chi_square(first_moves(game, 2_000), {"0": 3, "1": 1}) < 10.8


def test_successive_picks_are_independent():
    rules = "phase main:\n    repeat 3 times:\n        player 1 chooses x in 1 to 4\n"
    start, made = yard(rules).start(2, 1, trace=False), Counter()
    for seed in range(6_400):
        game = start.clone()
        game.playout(seed)
        made[game.history] += 1
    assert len(made) == 64
    assert chi_square(made, dict.fromkeys(made, 1)) < 103.4


@pytest.mark.parametrize("name", bundled())
def test_a_playout_makes_legal_moves_and_the_same_in_both_builds(name):
    ruleset = rulec.load(name)
    players = min(3, ruleset.players[-1]) if 3 in ruleset.players else ruleset.players[0]
    games = [ruleset.start(players, 5, trace=trace) for trace in (True, False)]
    for game in games:
        game.play(game.waiting[-1], game.moves(game.waiting[-1])[0])
        game.playout(6)
    assert games[0].history == games[1].history
    assert ruleset.restore(games[1].save(), trace=False).state() == games[0].state()
