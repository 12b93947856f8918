"""`game.explain`, failed expectations, and the cards that are only text."""

import re
from pathlib import Path
from random import Random

import pytest

import rulec
from rulec.common import by_hand
from tests.support.cli import check_schema, run
from tests.support.games import random_move
from tests.support.meddling import BAZAAR, FILES, at_first_turn, check_explanations, numbers

UNKNOWN = {"value": None, "known": False, "steps": []}


@pytest.fixture
def game():
    return at_first_turn()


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
    check_schema("explanation", game.explain("wealth(player 1)"))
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
    "cost(player 1, market[2]) + count(c in player 1.plots where c.price > 2)",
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


EXAMPLES = """
example "Haggling":
    given 2 players in turn(player 1):
        player 1.owned: "Scales"
        host plays "set \\"Scales\\".price to 9"
    expect cost(player 1, "Scales") == 9
"""


@pytest.fixture
def bazaar(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    return tmp_path


def test_a_failed_expectation_explains_its_values(bazaar):
    (bazaar / "bazaar.rules").write_text(FILES["bazaar.rules"] + EXAMPLES, "utf-8")
    status, out, _ = run("test", bazaar, "--games", 0)
    assert status == 1
    assert re.search(
        r"starts as 9\.\s+plus 1 makes 10, by `tax`: Everything costs 1 more\.\s+"
        r'less 4 makes 6, by `haggles` of "Scales": Your wares cost 4 less\.',
        out,
    )


def test_a_card_that_is_only_text_is_marked_and_listed(bazaar):
    assert [card["name"] for card in BAZAAR.describe()["cards"] if card.get("by_hand")] == ["Vase"]
    (listed,) = check_schema("validate", run("validate", bazaar, "--format", "json").json)[
        "by_hand"
    ]
    assert (listed["name"], listed["line"]) == ("Vase", 5)
    tested = FILES["bazaar.rules"].replace(
        "increases by 1\n", 'increases by 1 if ware is "Vase"\n', 1
    )
    cards = rulec.load_files(FILES | {"bazaar.rules": tested}).cards
    assert not any(card.get("by_hand") for card in cards)


def test_it_is_no_fault_and_the_lab_says_that_it_did_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", "fruit")
    table = Path("fruit/cards.csv")
    head, first, *rows = table.read_text("utf-8").splitlines()
    lines = [f"{head},text", f"{first},Take another turn.", *(f"{row}," for row in rows)]
    table.write_text("\n".join(lines), "utf-8")
    status, out, _ = run("validate", "fruit", "--strict")
    assert (status, "Apple: Take another turn." in out) == (0, True)
    few = ["--games", 4, "--jobs", 1, "--bots", "random"]
    for command in (["simulate"], ["rate"], ["compare", "--sweep", "Apple.points=3"]):
        out = " ".join(run(command[0], "fruit", *command[1:], *few).out.split())
        assert "Apple is only text so far. What it says did nothing" in out, command


def test_the_manual_s_program():
    page = (Path(__file__).parents[2] / "docs/by-hand.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
