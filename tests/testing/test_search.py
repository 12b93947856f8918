"""`rulec test` on a small game, with one fault at a time."""

import shlex
from itertools import islice
from pathlib import Path

import pytest

import rulec
from rulec.testing.plans import Pinned, Planner
from tests.support.cli import check_schema, run
from tests.support.games import load, write_game

CARDS = ["name,copies,rank", "Ant,9,1", "Bee,9,2", "Cat,9,3", "Dog,1,4", "Yak,3,50"]
RULES = """
game "Zoo":
    players 2 to 4
    scores 0 to 40
    moves up to 20
option toll: 0 to 3 = 0 "What a card costs."
card Item:
    rank: int
table:
    deck: pile of Item, seen by nobody
    pit: pile of Item
    round: int
player:
    hand: pile of Item, seen by owner
    coins: 0 or more = 15
cards Item from "items.csv" into deck
phase main:
    shuffle deck
    while round < 5:
        increase round by 1
        for p in players:
            draw 1 from deck to p.hand
            do turn(p)
phase turn(p: Player):
    p acts: lay, wait
action lay(card in me.hand):
    move card to pit
    decrease me.coins by toll
    score card.rank for me
action wait
rule small "Only small animals are laid.":
    lay(card) requires card.rank < 10
rule lucky "A seventh card in hand scores.":
    when wait if count(me.hand) > 6:
        score 1 for me
variant rich "Coins are free.":
    rule gift "Waiting earns a coin.":
        when wait:
            increase me.coins by 1
invariant "The pit is small.":
    count(pit) <= 20
"""


@pytest.fixture
def test(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("rulec.testing.shrinking._MOVES_A_STAGE", 1000)
    monkeypatch.setattr("rulec.testing.search._MOST_FINDINGS", 1)
    monkeypatch.setattr("rulec.testing.search._TWIN_MOVES", 1500)
    monkeypatch.setattr("rulec.testing.plans._BATCH", 20)

    def test(old="", new="", *words, games=20):
        assert old in RULES
        write_game(tmp_path / "zoo", RULES.replace(old, new), CARDS)
        return run("test", "zoo", "--games", games, *words)

    return test


def report_of(outcome):
    [report] = check_schema("test", outcome.json)["rulesets"]
    return report


def failure_of(test, old, new, *words):
    outcome = test(old, new, *words, "--format", "json")
    assert outcome.status == 1
    failure = report_of(outcome)["failures"][0]
    line = Path(failure["file"]).read_text(encoding="utf-8").splitlines()[failure["line"] - 1]
    return failure, line.strip()


def test_rows_that_no_game_holds_are_not_called_idle():
    outcome = run("test", "euchre", "--games", "1", "--format", "json")
    assert all(name[0] in "9TJQKA" for name in report_of(outcome)["never_mattered"]["cards"])


def test_a_sound_game_passes_and_its_idle_rules_and_cards_are_listed(test, tmp_path):
    status, out, err = test()
    assert (status, err) == (0, "")
    assert "20 games searched, none broken" in out
    assert "Rules that never mattered in those games: lucky." in out
    assert "Cards that never mattered in those games: Yak." in out
    assert [path.name for path in tmp_path.iterdir()] == ["zoo"]
    report = report_of(test("", "", "--format", "json", games=0))
    assert (report["games"], report["never_mattered"]) == (0, {"rules": [], "cards": []})


def test_a_broken_invariant_is_shrunk_told_and_replayed(test):
    fault = "count(pit) <= 20", "count(c in pit where c.rank == 3) < 2"
    failure, line = failure_of(test, *fault)
    assert (failure["code"], line) == ("broken-invariant", fault[1])
    game = failure["game"]
    assert (game["players"], game["variants"], game["options"], game["moves"]) == (2, [], {}, 2)
    out = test(*fault).out
    assert "1. Player 1: lay Cat\n" in out
    assert "2. Player 2: lay Cat  <- this goes wrong" in out
    _, *command = shlex.split(out.partition("To see it all: ")[2].splitlines()[0])
    replay = run(*command)
    assert replay.status == 1
    assert "The pit is small" in " ".join(replay.out.split())
    test()
    assert run(*command).status == 0


def test_the_settings_that_matter_are_kept(test):
    broken = "increase me.coins by (if count(players) > 2 and toll == 3 then -99 else 1)"
    outcome = test("increase me.coins by 1", broken, "--format", "json", games=150)
    [failure] = report_of(outcome)["failures"]
    game = failure["game"]
    assert (game["players"], game["variants"], game["options"]) == (3, ["rich"], {"toll": 3})
    assert (failure["code"], game["moves"], game["chain"][-1]) == ("out-of-range", 1, "rule gift")


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ("p acts: lay, wait", "p acts: lay", "no-legal-move", "p acts: lay"),
        ("by toll", "by 0 * first(me.hand).rank", "empty-list", "decrease me.coins"),
        ("0 to 40", "0 to 9", "past-score-bound", "scores 0 to 9"),
        ("up to 20", "up to 19", "past-move-bound", "moves up to 19"),
        ("p acts:", 'p chooses n in 1 to 2 "{first(pit)}?"\n    p acts:', "empty-list", "p ch"),
        ("decrease me.coins by toll", "set me.coins to first(deck).rank", "leak", "set me.coins"),
        ("card.rank < 10", "card.rank < first(deck).rank", "leak", "rule small"),
        ("p acts: lay, wait", "if first(deck).rank > 1:\n        p acts: lay, wait", "leak", ""),
        ("action wait", "action wait\nshown value top: int = first(deck).rank", "leak", "shown"),
    ],
)  # fmt: skip
def test_a_fault_is_found_at_its_line(test, old, new, code, line):
    failure, found = failure_of(test, old, new)
    assert failure["code"] == code
    assert found.startswith(line)


@pytest.mark.parametrize("how", ['tell "The top card has {first(deck).rank}."', "show first(deck)"])
def test_what_a_rule_reveals_is_no_leak(test, how):
    assert (
        test("decrease me.coins by toll", f"set me.coins to first(deck).rank\n    {how}").status
        == 0
    )


def test_a_secret_told_to_one_player_still_leaks_to_the_others(test):
    told = "set me.coins to first(deck).rank\n    show first(deck) to me"
    assert failure_of(test, "decrease me.coins by toll", told)[0]["code"] == "leak"


def test_a_leak_is_told_with_two_cards(test):
    failure, _ = failure_of(test, "decrease me.coins by toll", "set me.coins to first(deck).rank")
    assert failure["game"]["moves"] == 1
    assert failure["help"].count('" with "') == 1


def test_an_endless_game_points_at_its_loop(test, monkeypatch):
    monkeypatch.setattr("rulec_interpreter.game.position._MOST_MOVES", 6000)
    failure, line = failure_of(test, "increase round by 1", "move pit to deck", "--players", 2)
    assert (failure["code"], line) == ("endless-game", "while round < 5:")
    assert failure["game"]["moves"] < 100


def test_a_game_that_cannot_start_is_reported(test):
    failure, line = failure_of(test, "shuffle deck", "set round to first(pit).rank")
    assert (line, failure["game"]["moves"]) == ("set round to first(pit).rank", 0)
    assert run("replay", failure["game"]["replay"]).status == 1


def test_a_file_that_is_in_the_way_is_kept(test, tmp_path):
    (tmp_path / "rulec-failures").write_text("mine")
    status, out, _ = test("p acts: lay, wait", "p acts: lay")
    assert (status, (tmp_path / "rulec-failures").read_text()) == (1, "mine")
    assert "could not be saved" in out


def test_settings_can_be_pinned(test):
    assert test("up to 20", "up to 19", "--players", 3).status == 0
    assert test("= 15", "= 2", "--option", "toll=0").status == 0
    assert test("= 15", "= 2", "--option", "toll=3", games=5).status == 1
    assert test("", "", "--players", 9).status == test("", "", "--option", "tol=1").status == 2


def test_the_seed_decides_the_plans_and_they_cover_the_settings():
    def plans(seed):
        return list(islice(Planner(load("gift_craft"), Pinned()).plans(seed), 60))

    first = plans(0)
    assert first == plans(0) != plans(1)
    assert len({plan.seed for plan in first}) == 60
    assert {plan.players for plan in first} == {2, 3, 4, 5, 6}
    assert {plan.options.get("beginner", False) for plan in first} == {False, True}


def test_an_open_ended_option_stays_near_its_default(tmp_path):
    rules = RULES.replace("toll: 0 to 3 = 0", "toll: int = 10")
    planner = Planner(rulec.load(write_game(tmp_path, rules, CARDS)), Pinned())
    tolls = {plan.options.get("toll", 10) for plan in islice(planner.plans(0), 50)}
    assert len(tolls) > 2
    assert tolls <= set(range(5, 16))
