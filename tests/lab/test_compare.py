from pathlib import Path

import pytest
from pytest import approx

from tests.support.cli import run
from tests.support.lab import TOOLS, compare, covers, simulate, write_draw, write_duel


def difference(change, table, measure, name=None):
    (row,) = (
        row
        for row in change["differences"]
        if (row["table"], row["measure"], row["name"]) == (table, measure, name)
    )
    return row


@pytest.mark.parametrize("other", [[], ["gift_craft"]])
def test_a_game_does_not_differ_from_itself(other):
    (change,) = compare("gift_craft", *other, "--games", 40)["changes"]
    assert (change["pairs"], change["identical"], change["findings"]) == (40, 40, [])
    assert {row["difference"] for row in change["differences"]} == {0}
    assert "No difference" in run("compare", "gift_craft", *other, "--games", 10).out


def test_a_change_that_only_stirs_chance_seldom_gives_a_finding(tmp_path):
    stirred = "phase main:\n    chance chooses _wasted in 1 to 2\n    shuffle rack"
    folders = [write_duel(tmp_path), write_duel(tmp_path, "phase main:", stirred, "stirred")]
    changes = [compare(*folders, "--games", 100, "--seed", n)["changes"][0] for n in range(12)]
    assert all(change["identical"] < 20 for change in changes)
    assert sum(bool(change["findings"]) for change in changes) <= 2
    assert "No difference to see" in changes[0]["verdict"]


def test_an_option_is_measured_on_paired_seeds(tmp_path):
    result = compare(write_duel(tmp_path), "--option", "head_start=1", "--games", 800)
    (change,) = result["changes"]
    # The same dice fall on both sides, so this has no error at all.
    assert difference(change, "seats", "mean_score", 0)["difference_interval"] == [1, 1]
    assert difference(change, "points", "points", "first_seat")["difference"] == 0.5
    assert not difference(change, "seats", "mean_score", 1)["clear"]
    # Half a win is gained in 11 games of 36: ties, and losses by one.
    share = difference(change, "seats", "win_share", 0)
    assert share["clear"] and covers(share, "difference", 11 / 72)
    low, high = share["difference_interval"]
    assert (high - low) / 2 == approx(1.96 * (11 * 25 / 36**2 / 4 / 800) ** 0.5, rel=0.1)


def test_each_side_is_what_simulate_gives(tmp_path):
    words = [write_duel(tmp_path), "--games", 50, "--variant", "no_dice"]
    result = compare(*words, "--base-option", "head_start=2")
    assert result["sides"][1] == {
        "label": "no_dice",
        **simulate(*words, "--option", "head_start=2"),
    }
    assert result["sides"][0]["settings"]["options"] == {"head_start": "2"}
    assert difference(result["changes"][0], "rules", "times", "dice")["difference"] == -2


def test_a_changed_card_comes_first(tmp_path):
    Path("new.csv").write_text(TOOLS.replace("Bow,1", "Bow,5"))
    result = compare(write_duel(tmp_path), "--table", "tools=new.csv", "--games", 300)
    assert result["changed_cards"] == ["Bow"]
    assert result["changes"][0]["findings"][0]["text"].startswith("Bow (pick): win share rose")


def test_a_cell_is_swept_as_if_the_table_were_edited(tmp_path):
    words = ["--games", 60, "--bots", "best,random"]
    result = compare(write_duel(tmp_path), "--sweep", "bow.Power=0..2,9", *words)
    labels = ["Bow.power=1 (as it is)", "Bow.power=0", "Bow.power=2", "Bow.power=9"]
    assert [side.pop("label") for side in result["sides"]] == labels
    assert result["sides"][3] == simulate(write_duel(tmp_path, "Bow,1", "Bow,9"), *words)


def test_copies_and_counters_are_swept(tmp_path):
    result = compare(write_duel(tmp_path), "--sweep", "Bow.copies=0", "--games", 20)
    assert difference(result["changes"][0], "game", "choices")["difference"] == -1
    words = ["--sweep", "Little Duckling.cotton=50", "--games", 60, "--players", 2]
    (change,) = compare("gift_craft", *words, "--bots", "thrifty")["changes"]
    taken = difference(change, "cards", "taken", "Little Duckling")
    assert taken["before"] > taken["after"] == 0


def test_an_option_is_swept(tmp_path):
    words = [write_duel(tmp_path), "--sweep", "head_start=3..0", "--games", 20]
    changes = compare(*words)["changes"]
    assert [difference(one, "seats", "mean_score", 0)["difference"] for one in changes] == [3, 2, 1]
    table = run("compare", *words).out.partition("The sweep")[2]
    assert table.index("head_start=1") < table.index("head_start=3")


def test_a_point_of_win_share_gets_an_interval_though_no_game_showed_it(tmp_path):
    folder = write_duel(tmp_path, "and head_start > 0", "and head_start > 5")
    (change,) = compare(folder, "--option", "head_start=1", "--games", 100)["changes"]
    assert all(
        low < 0 < high
        for low, high in (row["difference_interval"] for row in change["differences"])
    )
    assert difference(change, "seats", "win_share", 0)["difference_interval"][1] > 0.01


def test_it_leads_with_who_wins_and_counts_what_it_lists(tmp_path):
    words = [write_duel(tmp_path), "--option", "head_start=3", "--games", 200, "--seed", 1]
    (change,) = compare(*words)["changes"]
    first, *others = change["findings"]
    assert (first["name"], first["measure"]) == (0, "win_share")
    assert first["text"].endswith(" points).") and "%" not in first["text"].partition("(")[2]
    # Player 2's loss is the same news, and that the new rule acts is none.
    assert not [one for one in others if one["name"] in (1, "first_seat")]
    assert f"{len(change['findings'])} findings" in change["verdict"]


def test_that_a_cheaper_card_is_on_offer_more_is_no_finding(tmp_path):
    folder = write_duel(tmp_path, "tool in rack)", "tool in rack where tool.power < 9)")
    (change,) = compare(folder, "--sweep", "Bow.power=9", "--games", 100)["changes"]
    assert difference(change, "cards", "offered", "Bow")["clear"]
    assert change["verdict"].startswith("No difference to see in who wins")
    assert "Bow" not in [one["name"] for one in change["findings"]]


@pytest.mark.parametrize("change", ["--sweep Ace.power=9", "--table cards=new.csv"])
@pytest.mark.parametrize("deck", ["deck", "each player's deck"])
def test_cards_are_changed_for_one_seat(tmp_path, change, deck):
    folder = write_draw(tmp_path, {"Ace": 1, "Two": 2}, own_decks=deck != "deck")
    Path("new.csv").write_text("name,power\nAce,9\nTwo,2\n")
    result = compare(folder, *change.split(), "--seat", 2, "--games", 200)
    (change,) = result["changes"]
    # Player 2 has the Ace in half of the games, and then gains 8. Player 1's Ace stays a 1.
    assert covers(difference(change, "seats", "mean_score", 1), "difference", 4)
    assert difference(change, "seats", "mean_score", 0)["difference"] == 0
    assert (result["seat"], change["findings"][0]["name"]) == (1, 1)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--option sides=2 --seat 1", "hold for the whole table"),
        ("--sweep Bow.copies=2 --seat 1", "cannot differ by seat"),
        ("--sweep Bow.power=2 --seat 3", "no Player 3"),
    ],
)
def test_what_cannot_differ_by_seat_is_refused(tmp_path, words, message):
    outcome = run("compare", write_duel(tmp_path), *words.split())
    assert outcome.status == 2 and message in outcome.err


def test_a_seed_that_fails_on_one_side_is_reported_and_not_paired(tmp_path):
    failing = write_duel(tmp_path, "score face", "score 1 / (face - 1) rounded down", "failing")
    result = compare(write_duel(tmp_path), failing, "--games", 60, status=1)
    before, after = result["sides"]
    assert before["failed"] == 0 < after["failed"] == 60 - result["changes"][0]["pairs"]
    assert after["failures"][0]["save"].endswith("-side1.json")


def test_a_pair_is_replayed_by_its_seed(tmp_path):
    outcome = run("compare", write_duel(tmp_path), "--variant", "no_dice", "--replay", 5)
    before, after = outcome.out.split("no_dice, seed 5")
    assert "dice" in before and "dice" not in after


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ("Bow.power", "Write `--sweep"),
        ("Bwo.power=1", "Did you mean `Bow`?"),
        ("Bow.cost=1", "It has: power, copies."),
        ("Bow.power=100", 'The `power` of "Bow" has'),
        ("Bow.power=2 to 5", "should be a whole number"),
        ("Bow.power=1..999999999", "1 to 20 values"),
        ("Bow.abilities=x", "use `--table`"),
        ("side=1..3", "Did you mean `sides`?"),
    ],
)
def test_mistakes_in_a_sweep_are_named(tmp_path, sweep, message):
    outcome = run("compare", write_duel(tmp_path), "--sweep", sweep)
    assert outcome.status == 2 and message in outcome.err
