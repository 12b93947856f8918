import csv
import json
from pathlib import Path

import pytest
from pytest import approx

import rulec
from rulec.api.folder import bundled
from tests.support.cli import run
from tests.support.lab import covers, simulate, write_duel, write_game

FAILING = "score 1 / (face - 1) rounded down for p"


def test_the_figures_of_a_fair_game_are_those_worked_out_on_paper(tmp_path):
    result = simulate(write_duel(tmp_path), "--games", 3000)
    game, (dice, pick), axe = result["game"], result["points"], result["cards"][0]
    assert result["games"] == result["finished"] == 3000
    assert sum(seat["win_share"] for seat in result["seats"]) == approx(1)
    for seat in result["seats"]:
        assert covers(seat, "win_share", 1 / 2) and covers(seat, "mean_score", 4.5)
    assert result["bots"]["random"]["win_share"] == 1
    # Two dice are equal 6 times in 36, differ by 70/36 on average, and the higher is 161/36.
    assert covers(game, "shared_wins", 1 / 6) and covers(game, "margin", 70 / 36)
    assert covers(game, "winning_score", 1 + (161 + 21) / 42)
    assert (game["moves"], game["choices"], game["forced"]) == (2, 4, 0)
    assert (dice["rule"], pick["rule"], pick["points"]) == ("dice", "pick", 1)
    assert dice["points"] + 1 == approx(game["score"])
    assert (axe["name"], axe["action"], axe["offered"], axe["times_offered"]) == (
        "Axe",
        "pick",
        1,
        6000,
    )
    assert covers(axe, "take_rate", 1 / 4) and covers(axe, "win_share", 1 / 2)
    assert {row["rule"]: row["times"] for row in result["rules"]} == {"dice": 2, "first_seat": 0}
    assert [bar["from"] for bar in result["histograms"]["score"]] == [2, 3, 4, 5, 6, 7]
    assert sum(bar["count"] for bar in result["histograms"]["score"]) == 6000
    assert result["findings"] == []
    assert result["notes"] == ["Rules that never applied: first_seat."]


def test_a_shared_win_is_split(tmp_path):
    words = ["--option", "sides=1", "--players", "3", "--bots", "best,random", "--games", "30"]
    result = simulate(write_duel(tmp_path), *words)
    assert [seat["win_share"] for seat in result["seats"]] == [1 / 3] * 3
    best = result["bots"]["best"]
    assert best["win_share"] == best["fair_share"] == 2 / 3
    assert (result["game"]["shared_wins"], result["findings"]) == (1, [])


def test_games_that_nobody_wins_are_counted(tmp_path):
    folder = write_duel(tmp_path, "\nevent rolled", "    winners are []\n\nevent rolled")
    result = simulate(folder, "--games", 40)
    assert (result["game"]["no_winner"], result["game"]["margin"]) == (1, None)
    assert (result["seats"][0]["win_share"], result["findings"]) == (0, [])
    assert "Games that nobody won" in run("simulate", folder, "--games", 40).out


def test_kuhn_poker_is_worth_an_eighth_to_the_first_seat():
    assert covers(simulate("kuhn_poker", "--games", 5000)["seats"][0], "mean_score", 1 / 8)


def test_big_draw_beats_big_money_as_it_does_in_pyminion():
    # Of 20,000 games of pyminion 0.4.0, `big_draw` won 11,409 and 5,368 were tied.
    result = simulate("deck_builder", "--bots", "big_money,big_draw", "--games", 500)
    assert covers(result["bots"]["big_draw"], "win_share", (11_409 + 5_368 / 2) / 20_000)
    assert covers(result["game"], "shared_wins", 5_368 / 20_000)


def test_a_seat_advantage_is_found_and_not_blamed_on_a_bot(tmp_path):
    words = ["--option", "head_start=1", "--bots", "best,random", "--games", "600"]
    result = simulate(write_duel(tmp_path), *words)
    assert covers(result["seats"][0], "win_share", (21 + 5 / 2) / 36)
    assert [(one["table"], one["name"]) for one in result["findings"]] == [("seats", 0)]


def test_no_waiting_seat_always_acts_last(tmp_path):
    folder = write_duel(
        tmp_path, "all players secretly: pick", "for p in players at once:\n        p acts: pick"
    )
    rules = folder / "duel.rules"
    rules.write_text(rules.read_text().replace("score tool.power", "winners are me\n    score 0"))
    assert covers(simulate(folder, "--games", 300)["seats"][0], "win_share", 1 / 2)


@pytest.mark.parametrize("bots", ["random", "best,random"])
def test_a_card_made_too_strong_is_the_first_finding(tmp_path, bots):
    result = simulate(write_duel(tmp_path, "Club,1", "Club,9"), "--bots", bots, "--games", 300)
    first = result["findings"][0]
    assert (first["name"], first["action"], first["verdict"]) == ("Club", "pick", "strong")


@pytest.mark.parametrize(
    ("game", "file", "row", "stronger", "more"),
    [
        ("gift_craft", "plush", "Little Duckling,25,,", "70", "--bots thrifty --games 150"),
        ("gift_craft", "plush", "Button Bear,1,true,", "100", "--games 1000"),
        ("carnival_of_monsters", "monsters", "Moss Hopper,4,forest,1,", "60", "--games 50"),
    ],
)
def test_so_it_is_among_a_real_games_cards(game, file, row, stronger, more):
    before, found, after = (bundled()[game] / f"{file}.csv").read_text().partition(row)
    Path("strong.csv").write_text(before + found + stronger + after[after.index(",") :])
    first = simulate(game, "--table", f"{file}=strong.csv", *more.split())["findings"][0]
    assert (first["name"], first["verdict"]) == (row.split(",")[0], "strong")


def test_where_the_lowest_score_wins_a_high_scoring_card_is_weak(tmp_path):
    folder = write_duel(tmp_path, "Club,1", "Club,30")
    rules, ending = (
        folder / "duel.rules",
        "    winners are lowest(p in players by p.score)\n\nevent",
    )
    rules.write_text(rules.read_text().replace("\nevent", ending))
    first = simulate(folder, "--games", 300)["findings"][0]
    assert (first["name"], first["verdict"]) == ("Club", "weak")


def test_a_card_is_not_credited_with_the_strength_of_the_bot_that_likes_it(tmp_path):
    # Tools do nothing. `best` takes the Axe, and claims a prize that `random` often misses.
    folder = write_duel(
        tmp_path, "secretly: pick", "secretly: pick\n    all players secretly: claim"
    )
    rules = folder / "duel.rules"
    text = rules.read_text().replace("by tool.power", 'if tool is "Axe"\n    prefer claim(n) by n')
    rules.write_text(f"{text}\naction claim(n in 0 to 20):\n    score n for me\n")
    result = simulate(folder, "--bots", "best,random", "--games", 600)
    assert result["cards"][0]["win_share_interval"][0] > 0.7
    assert [(one["table"], one["name"]) for one in result["findings"]] == [("bots", "best")]


def test_many_equal_cards_seldom_give_a_finding(tmp_path):
    folder = write_duel(tmp_path, "Axe,1\n", "".join(f"Axe {n},1\n" for n in range(16)))
    words = [folder, "--players", 4, "--games", 120, "--seed"]
    results = [simulate(*words, seed) for seed in range(12)]
    assert sum(bool(result["findings"]) for result in results) <= 2
    # Each interval alone would have raised an alarm in most of the runs.
    ends = [card["win_share_interval"] for result in results for card in result["cards"]]
    assert sum(not low < 1 / 4 < high for low, high in ends) > 5


FIELDS = """\
table:
    arena: pile of Unit, in play
    bin: pile of Unit
player:
    field: pile of Unit, in play
    hand: pile of Unit, seen by owner
cards Unit from "cards.csv" into each player's field
value units(p: Player): list of Unit = (c in p.field where count(p.left.field) >= 0)
phase main:
    move last(p.field) to arena for p in players
    player 1 acts: act
"""


@pytest.mark.parametrize(
    ("action", "is_taken"),
    [
        ("(c in me.left.field):\n    move c to bin", False),
        ("(c in units(me.left)):\n    score c.power for me", False),
        ("(c in arena):\n    move c to bin", False),
        (":\n    let foes = me.left.field\n    me chooses c in foes\n    move c to bin", False),
        (":\n    me chooses c in me.field\n    score c.power for me", False),
        ("(c in units(me)):\n    score c.power for me", True),
        ("(c in me.left.field):\n    move c to me.hand", True),
        ("(c in arena):\n    move c to me.hand", True),
    ],
)
def test_a_card_that_is_aimed_at_is_not_taken(tmp_path, action, is_taken):
    folder = write_game(tmp_path, f"{FIELDS}action act{action}\n", {"A": 1, "B": 2, "C": 3})
    assert bool(simulate(folder, "--games", 4)["cards"]) == is_taken


TOGETHER = """\
table:
    rack: pile of Unit
    home: pile of Unit
cards Unit from "cards.csv" into rack
phase main:
    for p in players:
        p acts: save, rest
    winners are (p in players where count(home) == 2)
action save(card in rack):
    move card to home
action rest
"""


def test_a_co_operative_win_is_whole_and_what_it_needs_is_no_finding(tmp_path):
    words = [write_game(tmp_path, TOGETHER, {"A": 1, "B": 1}), "--games", 600]
    result = simulate(*words, "--report", "r.html", "--report", "r.csv")
    # Both must save a card: two moves of three do, and then one of two.
    won = 1 - result["game"]["no_winner"]
    assert covers(result["seats"][0], "win_share", 1 / 3)
    for group in (*result["seats"], result["bots"]["random"]):
        assert group["win_share"] == group["fair_share"] == approx(won)
    assert result["cards"][0]["win_share_interval"][0] > won and result["findings"] == []
    text = run("simulate", *words).out
    assert "Games won" in text and "Shared wins" not in text
    # Nothing scores in this game.
    texts = [
        text,
        run("compare", *words).out,
        *(Path(f"r.{end}").read_text() for end in ("html", "csv")),
    ]
    assert not [one for one in texts if "score" in one.lower() or "Winner's margin" in one]


def test_the_duel_shows_no_gap_of_an_ability_and_no_score():
    result = simulate("duel", "--games", 1)
    texts = {row["rule"]: row["text"] for row in result["rules"]}
    assert not result["scored"]
    assert not [text for text in texts.values() if set(text) & set("{}[]")]
    assert any(text.startswith("As on ") for text in texts.values())


def test_the_games_own_decks_all_meet():
    result = simulate("nightmare_tcg", "--games", 24)
    assert {name: deck["games"] for name, deck in result["decks"].items()} == dict.fromkeys(
        ["halloween", "christmas", "creations", "surprises"], 12
    )
    assert sum(deck["win_share"] for deck in result["decks"].values()) == approx(2)
    assert "copy_limit" not in "".join(result["notes"])


def test_runs_with_neighbouring_seeds_share_no_games(tmp_path):
    folder = write_duel(tmp_path)
    seeds = [
        simulate(folder, "--games", 1, "--seed", n)["records"]["longest"]["seed"] for n in (1, 2)
    ]
    assert seeds == [1_000_000_000, 2_000_000_000]


def test_a_game_is_replayed_by_its_seed():
    words = ["gift_craft", "--bots", "thrifty,random", "--players", 3]
    best = simulate(*words, "--games", 20)["records"]["highest_score"]
    shown = run("simulate", *words, "--replay", best["seed"], "--save-to", "kept")
    assert shown.status == 0 and "thrifty" in shown.out and "lay " in shown.out
    replayed = run("replay", f"kept/gift_craft-{best['seed']}.json", "--format", "json").json
    assert max(replayed["scores"]) == best["value"]
    assert run("simulate", *words, "--replay", best["seed"], "--format", "json").json == replayed


def test_failed_games_are_counted_listed_and_saved(tmp_path):
    folder = write_duel(tmp_path, "score face for p", FAILING)
    result = simulate(folder, "--games", 200, status=1)
    (failure,) = result["failures"]
    # Either die shows 1 in 11 games of 36.
    assert 40 < result["failed"] == failure["games"] == 200 - result["finished"] < 85
    assert "duel.rules:30" in failure["message"]
    with open(result["failure_list"], encoding="utf-8-sig") as file:
        listed = list(csv.DictReader(file))
    assert len({row["seed"] for row in listed}) == result["failed"]
    assert all(Path(row["save"]).exists() for row in listed)
    replayed = run("replay", failure["save"])
    assert replayed.status == 1 and "duel.rules:30" in replayed.out.replace("\n", "")
    assert run("simulate", folder, "--replay", failure["seed"]).status == 1
    assert f"{result['failed']} failed" in run("simulate", folder, "--games", 200, "--seed", 1).out


def test_games_that_fail_in_their_setup_are_counted(tmp_path):
    folder = write_duel(
        tmp_path, "all players secretly: pick", "score 1 / head_start rounded down for player 1"
    )
    result = simulate(folder, "--games", 5, "--report", "r.html", "--report", "r.csv", status=1)
    assert (result["failed"], result["seats"][0]["win_share"]) == (5, None)
    assert "being set up" in run("simulate", folder, "--replay", 7).err


def test_games_that_never_end_are_counted_and_saved(tmp_path):
    folder = write_duel(
        tmp_path, "all players secretly: pick", "while sides > 0:\n        player 1 acts: pick"
    )
    result = simulate(folder, "--games", 3, "--max-moves", 50, status=1)
    assert (result["games"], result["unfinished"], result["failed"]) == (3, 3, 0)
    game = rulec.load(folder).restore(Path(result["failures"][0]["save"]).read_text())
    assert len(game.history) == 50 and not game.over


def test_a_bot_that_goes_round_in_circles_is_named_with_its_move(tmp_path):
    folder = write_duel(tmp_path, "all players secretly: pick", "player 1 acts until stop: pick")
    rules = folder / "duel.rules"
    rules.write_text(rules.read_text().replace("by tool.power", 'if tool is "Bow"\naction stop'))
    result = simulate(folder, "--bots", "best", "--games", 1, "--max-moves", 50, status=1)
    assert "`best` played only `pick Bow`" in result["failures"][0]["message"]


def test_results_outlive_a_folder_that_cannot_be_written(tmp_path):
    Path("taken").write_text("")
    folder = write_duel(tmp_path, "score face for p", FAILING)
    outcome = run("simulate", folder, "--games", 30, "--save-to", "taken", "--format", "json")
    assert outcome.status == 1 and "taken" in outcome.err
    assert json.loads(outcome.out)["games"] == 30


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--games 0", "not from 1 to"),
        ("--jobs many", "not a whole number"),
        ("--bots mtcs", "Did you mean `mcts`?"),
        ("--bots best,best,best --players 2", "3 bots for 2 seats"),
        ("--players 9", "2 to 4 players"),
        ("--option sides=7", "from 1 to 6"),
        ("--deck mine", "not played with deck lists"),
        ("--report out.pdf", "ends in .html"),
        ("--report nowhere/out.html", "nowhere/out.html"),
        ("--report duel/tools.csv", "is no report"),
        (f"--seed {2**250}", "128 bits"),
    ],
)
def test_mistakes_are_named_before_any_game_is_played(tmp_path, words, message):
    outcome = run("simulate", write_duel(tmp_path), *words.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err
