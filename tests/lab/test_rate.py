import csv
import json
import shlex
from pathlib import Path

import pytest
from pytest import approx

from tests.support.cli import run
from tests.support.lab import covers, rate, tune, write_draw, write_duel, write_game

# A die decides who leads by 100. Only the leader can take the Lap, and nothing can catch up.
LAP = """\
table:
    rack: pile of Unit
cards Unit from "cards.csv" into rack
phase main:
    chance chooses luck in 1 to 4
    score 100 for p for p in players where p.number == luck
    all players secretly: pick
    for p in players:
        chance chooses face in 1 to 6
        score face for p
action pick(card in rack where card is not "Lap" or me.score >= 100):
    score card.power for me
strategy best:
    prefer pick(card) by card.power
"""

# Each is dealt three cards, keeps one, and passes the rest on.
DRAFT = """\
include standard drafting
table:
    deck: pile of Unit, seen by nobody
player:
    hand: pile of Unit, seen by owner
    kept: pile of Unit
cards Unit from "cards.csv" into deck
phase main:
    shuffle deck
    draw 3 from deck to p.hand for p in players
    repeat 2 times:
        all players secretly: pick
        do pass_hands_left
action pick(card in me.hand):
    move card to me.kept
    score card.power for me
"""


def by_name(result):
    return {card["name"]: card for card in result["cards"]}


def test_a_dealt_card_has_the_effect_worked_out_on_paper(tmp_path):
    # Against a card of 1 to 4, the card k wins (k - 1/2) / 4. The others' mean is (10 - k) / 3.
    folder = write_draw(tmp_path, {"A": 1, "B": 2, "C": 3, "D": 4}, own_decks=True)
    result = rate(folder, "--bots", "random", "--games", 500)
    assert [(card["name"], card["got"]) for card in result["cards"]] == [
        (n, "dealt") for n in "DCBA"
    ]
    for card, k in zip(result["cards"], (4, 3, 2, 1), strict=True):
        assert covers(card, "effect", (k - (10 - k) / 3) / 4)
    assert [(one["name"], one["verdict"]) for one in result["findings"]] == [
        ("D", "strong"),
        ("C", "strong"),
        ("A", "weak"),
        ("B", "weak"),
    ]


def test_a_deck_that_is_always_drawn_out_is_pointed_out(tmp_path):
    for more, piles in (("", []), ("    move p.deck to p.hand for p in players\n", ["deck"])):
        folder = write_draw(tmp_path, {"A": 1, "B": 2}, own_decks=True, more=more)
        assert rate(folder, "--games", 2)["drawn_out"] == piles


def test_a_card_that_only_the_winner_plays_is_not_named(tmp_path):
    folder = write_game(tmp_path, LAP, {"Lap": 9, "Axe": 3, "Bow": 1, "Club": 1, "Dart": 1})
    words = [folder, "--bots", "best", "--games", 300]
    assert run("simulate", *words, "--format", "json").json["findings"][0]["name"] == "Lap"
    result = rate(*words)
    cards = by_name(result)
    assert cards["Lap"]["trials"] > 100 and cards["Lap"]["effect"] == 0
    assert [one["name"] for one in result["findings"]] == ["Axe"]
    # In half of the games the dice decide. Two behind, a player wins 6 rolls of 36 and ties 4.
    assert covers(cards["Axe"], "effect", (1 / 2 - 8 / 36) / 2)
    assert covers(cards["Bow"], "effect", -(1 / 2 - 8 / 36) / 2)


def test_a_planted_card_leads_a_draft_and_those_in_doubt_get_more_games(tmp_path):
    cards = {f"Unit {n}": n % 4 for n in range(19)} | {"Giant": 20}
    result = rate(write_game(tmp_path, DRAFT, cards), "--bots", "random", "--games", 250)
    first = result["cards"][0]
    assert (first["name"], first["got"], result["findings"][0]["name"]) == (
        "Giant",
        "chosen",
        "Giant",
    )
    assert first["trials"] > 3 * min(card["trials"] for card in result["cards"])
    assert sorted(by_name(result)) == sorted(cards)


def test_intervals_hold_though_games_go_to_the_cards_that_look_odd(tmp_path):
    # Cards only stir the dice. So every effect is 0, and every trial is noisy.
    stir = "        repeat first(p.hand).power times:\n            shuffle deck\n"
    roll = f"{stir}        chance chooses n in 1 to 6\n        score n for p\n"
    folder = write_draw(tmp_path, {f"Unit {n}": n for n in range(16)}, more=roll)
    rules = folder / "small.rules"
    rules.write_text(rules.read_text().replace("score first(p.hand).power", "score 0"))
    results = [rate(folder, "--bots", "random", "--games", 200, "--seed", n) for n in range(4)]
    ends = [card["effect_interval"] for result in results for card in result["cards"]]
    assert len(ends) == 64 and sum(not low < 0 < high for low, high in ends) <= 5
    assert not [one for result in results for one in result["findings"]]


def test_it_says_which_findings_another_bot_would_change(tmp_path):
    # The Key is worth 10 to a player who then names 7, out of 50. The Gem needs no skill.
    rules = """\
player:
    deck: pile of Unit, seen by nobody
    hand: pile of Unit, seen by owner
cards Unit from "cards.csv" into each player's deck
phase main:
    for p in players:
        shuffle p.deck
        draw 1 from p.deck to p.hand
        p acts: name
action name(n in 1 to 50):
    score first(me.hand).power + (if first(me.hand) is "Key" and n == 7 then 10 else 0) for me
strategy best:
    prefer name(n) if n == 7
"""
    folder = write_game(tmp_path, rules, {"Key": 0, "Gem": 10} | dict.fromkeys("ABC", 0))
    words = [folder, "--bots", "best", "--games", 600, "--check-with", "random", "--seed", 1]
    result = rate(*words, "--report", "r.html")
    outcomes = {one["name"]: one["other_bots"][0]["outcome"] for one in result["findings"]}
    assert (outcomes["Key"], outcomes["Gem"]) == ("changes", "holds")
    assert result["other_bots"][0]["strength"] == "weaker"
    assert "random (weaker): it would change Key" in Path("r.html").read_text(encoding="utf-8")


def test_a_card_that_nobody_gets_has_a_row_that_claims_nothing(tmp_path):
    folder = write_game(
        tmp_path, LAP.replace("me.score >= 100", "false"), {"Lap": 9, "A": 1, "B": 2}
    )
    result = rate(
        folder, "--bots", "random", "--games", 30, "--report", "r.csv", "--report", "r.json"
    )
    lap = by_name(result)["Lap"]
    assert (lap["got"], lap["trials"], lap["effect_interval"]) == (None, 0, [-1, 1])
    assert json.loads(Path("r.json").read_text()) == result
    with open("r.csv", encoding="utf-8-sig") as file:
        effects = {row["name"]: row["effect"] for row in csv.DictReader(file)}
    assert (effects["Lap"], float(effects["B"])) == ("", by_name(result)["B"]["effect"])
    found = tune(folder, "Lap.power=1..2", "--bots", "random", "--games", 5, "--report", "r.csv")
    assert found["best"] is None and "No value could be tried" in found["verdict"]


def test_a_game_that_the_bots_never_win_is_not_called_fair(tmp_path):
    folder = write_draw(tmp_path, {"A": 1, "B": 2}, more="    winners are []\n")
    assert not rate(folder, "--games", 20)["results_differed"]
    assert "nothing can show" in tune(folder, "A.power=1..2", "--games", 20)["verdict"]


def test_a_failure_that_only_an_experiment_meets_is_reported(tmp_path):
    folder = write_duel(tmp_path, "score tool.power", "score 9 / tool.power rounded down")
    (folder / "tools.csv").write_text("name,power\nAxe,1\nDud,0\n")
    result = rate(folder, "--bots", "best", "--games", 20, status=1)
    assert result["failed"] == 0 and "duel.rules:26" in result["spoilt"][0]["message"]
    result = rate(folder, "--bots", "random", "--games", 20, status=1)
    assert Path(result["failures"][0]["save"]).exists()


def test_a_python_bot_is_asked_for_its_best_other_move(tmp_path):
    Path("bot.py").write_text(
        "class First:\n    def __init__(self, ruleset, seed): pass\n"
        "    def choose(self, game, seat): return game.moves(seat)[0]\n"
    )
    words = [
        "--bots",
        "bot.py:First",
        "--variant",
        "no_dice",
        "--games",
        30,
        "--check-with",
        "none",
    ]
    cards = by_name(rate(write_duel(tmp_path, "Bow,1", "Bow,5"), *words))
    # The other player takes the Axe. The next move after the Axe is the Bow, which wins outright.
    assert [cards[name]["effect"] for name in ("Axe", "Bow", "Club")] == [-0.5, 0.5, 0]


# A Gem costs its `power` in points, and gives two dice less 3: on average 4.
MARKET = """\
table:
    market: pile of Unit
cards Unit from "cards.csv" into market
phase main:
    for p in players:
        p acts: buy, pass
action buy(card in market):
    chance chooses first_die in 1 to 6
    chance chooses second_die in 1 to 6
    score first_die + second_die - 3 - card.power for me
action pass
"""


def test_tune_finds_the_fair_price(tmp_path):
    words = ["Gem.power=1..7", "--bots", "random", "--games", 300]
    result = tune(write_game(tmp_path, MARKET, {"Gem": 1}), *words)
    values = {row["value"]: row for row in result["values"]}
    assert (result["best"], result["now"], result["got"]) == (4, 1, "chosen")
    assert covers(values[4], "effect", 0)
    assert values[1]["effect_interval"][0] > 0 > values[7]["effect_interval"][1]
    assert values[4]["trials"] > 2 * values[1]["trials"]


@pytest.mark.parametrize("is_dealt", [False, True])
def test_tune_finds_the_value_that_matches_the_cards_peers(tmp_path, is_dealt):
    # A strategy always takes the 9, which makes its peers look weak as the game stands.
    cards = {"Odd": 9, "A": 3, "B": 3, "C": 3}
    rules = LAP.replace(' where card is not "Lap" or me.score >= 100', "")
    folder = write_draw(tmp_path, cards) if is_dealt else write_game(tmp_path, rules, cards)
    words = [folder, "odd.Power=1..5", "--bots", "random" if is_dealt else "best", "--games", 80]
    result = tune(*words, "--report", "r.html")
    assert (result["best"], result["peers"]) == (3, ["A", "B", "C"])
    assert result["values"][2]["effect"] == approx(0)
    page = Path("r.html").read_text(encoding="utf-8")
    command = page.partition("<pre>")[2].partition("</pre>")[0].replace("&#x27;", "'")
    assert run(*shlex.split(command)[1:], "--format", "json").json == result


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tune sides=1..3", "Name a card, a column"),
        ("tune Bow.power", "Name a card, a column"),
        ("tune Bwo.power=1..3", "Did you mean `Bow`?"),
        ("tune Bow.power=98..101", 'The `power` of "Bow" has'),
        ("rate --check-with mtcs", "Did you mean `mcts`?"),
    ],
)
def test_mistakes_are_named_before_any_game_is_played(tmp_path, words, message):
    command, *rest = words.split()
    outcome = run(command, write_duel(tmp_path), *rest, "--bots", "random")
    assert (outcome.status, outcome.out) == (2, "") and message in outcome.err
