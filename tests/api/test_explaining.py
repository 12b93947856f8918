"""`game.explain`, failed expectations, and the cards that are only text."""

import json
from random import Random

import pytest

import rulec
from rulec.common import by_hand
from tests.api.test_by_hand import BAZAAR, game, sealing  # noqa: F401
from tests.support.games import random_move
from tests.support.meddling import FILES, check_explanations, numbers

UNKNOWN = {"value": None, "known": False, "steps": []}


def brief(steps):
    return [(step["rule"], step["operation"], step["amount"], step["value"]) for step in steps]


def test_a_value_has_its_base_and_each_rule_that_changed_it(game):
    game.play(0, "buy Scales")
    told = game.explain('cost(player 1, "Rug")')
    assert told["value"] == 2
    assert brief(told["steps"]) == [
        (None, "base", 4, 4),
        ("tax", "increase", 1, 5),
        ("haggles", "decrease", 4, 1),
        ("floor", "at_least", 2, 2),
    ]
    assert [(step["text"], step["card"]) for step in told["steps"][::2]] == [
        ("What a ware costs.", None),
        ("Your wares cost 4 less.", "Scales"),
    ]
    assert game.explain("cost(player 1, player 1.hand[1])", 0) == told
    assert brief(game.explain('cost(player 2, "Rug")')["steps"])[1:] == [("tax", "increase", 1, 5)]


def test_a_base_tells_of_the_values_that_it_reads(game):
    game.play(0, "buy Rug")
    (base,) = game.explain(by_hand.expression(game, 1, ("players", 0, "wealth")), 1)["steps"]
    (part,) = base["parts"]
    assert (base["value"], part["name"], part["args"]) == (0 + 5, "cost", ["Player 1", "Rug"])
    assert brief(part["steps"]) == [(None, "base", 4, 4), ("tax", "increase", 1, 5)]


@pytest.mark.parametrize("seat", [None, 1])
def test_a_field_has_its_history(game, seat):
    for mover, move in ((0, "rest"), (1, "rest"), (0, "buy Scales")):
        game.play(mover, move)
    game.edit("increase player 1.coins by 6")
    assert brief(game.explain("player 1.coins", seat)["steps"]) == [
        (None, "base", 5, 5),
        ("wages", "increase", 2, 7),
        (None, "decrease", 3, 4),
        ("the host", "increase", 6, 10),
    ]


def test_a_score_has_its_ledger_which_a_seat_sees_at_the_end(game):
    text = by_hand.expression(game, 0, ("result", "scores", 0))
    game.play(0, "buy Rug")
    game.edit("score -3 for player 1")
    steps = [(None, "base", 0, 0), ("buy", "increase", 2, 2), ("the host", "decrease", 3, -1)]
    assert (brief(game.explain(text)["steps"]), game.explain(text, 1)) == (steps, UNKNOWN)
    while not game.over:
        game.play(game.waiting[0], "rest")
    assert brief(game.explain(text, 1)["steps"]) == steps


HIDDEN = [
    "player 1.purse",
    "luck(player 1)",
    "player 1.plots[1]",
    'any(c is "Scales" for c in deck)',
    'cost(player 1, market[2]) + count(c in player 1.plots where c.price > 2)',
    "count(moves(player 1))",
]


def test_twins_are_explained_alike_to_a_seat_that_cannot_tell_them_apart(game):
    twins = []
    for amount, card in ((0, "Lamp"), (3, "Scales")):
        twins.append(twin := game.clone())
        twin.edit("shuffle deck")
        twin.edit(f'move first(c in deck where c is "{card}") to player 1.plots')
        twin.play(0, f"plot {amount}")
    assert twins[0].changes(1) == twins[1].changes(1)
    for text in (*HIDDEN[:-1], "cost(player 1, market[2])"):
        assert twins[0].explain(text) != twins[1].explain(text), text
        assert [twin.explain(text, 1) for twin in twins] == [UNKNOWN] * 2, text
    assert twins[0].explain(HIDDEN[-1], 1) == UNKNOWN
    for text, seat, value in (
        ("player 1.purse", 0, 3),
        ("player 1.plots[1]", 0, "Scales"),
        ("count(player 1.plots)", 1, 1),
        ("cost(player 2, player 2.hand[1])", 1, 4),
    ):
        assert twins[1].explain(text, seat)["value"] == value



def test_each_number_of_a_view_is_explained_from_what_the_seat_knows():
    played, random = rulec.load("carnival_of_monsters").start(seed=1), Random(1)
    for _ in range(30):
        played.play(*random_move(played, random))
    shown = random.sample(numbers(played.view(0)), 10)
    texts = [by_hand.expression(played, 0, path) for path, _ in shown]
    assert [played.explain(text, 0)["value"] for text in texts] == [value for _, value in shown]
    assert check_explanations(played, 0, [*texts, "deck[1]"]) == 10


def test_a_mistake_in_an_expression_is_named(game):
    with pytest.raises(rulec.InvalidEdit, match=r"expression:1:1: .*cots"):
        game.explain("cots(player 1, deck[1])")
    with pytest.raises(rulec.RuleFailure, match="no item 9"):
        game.explain("deck[9]")
    with pytest.raises(rulec.InvalidSettings, match="no seat"):
        game.explain("1", 2)
