"""What a designer does in the middle of a game in the terminal."""

import json

import pytest

import rulec
from tests.support.cli import run
from tests.support.sessions import Session, at_a_terminal, write_game

RULES = """\
card Fruit:
    worth: int

table:
    deck: pile of Fruit, seen by nobody
    eaten: pile of Fruit

player:
    hand: pile of Fruit, seen by owner
    girth: int
    purse: int = 7, seen by owner

cards Fruit from "fruit.csv" into deck

shown value luck(p: Player): int = 2

phase main:
    shuffle deck
    draw 4 from deck to p.hand for p in players
    do eating

phase eating:
    while player 1.hand is not empty:
        p acts: eat for p in players

action eat(fruit in me.hand):
    move fruit to eaten

rule meals "A fruit scores its worth.":
    when eat(fruit):
        score fruit.worth for me
        increase me.girth by fruit.worth

rule clover "The first player has three more luck.":
    luck(p) increases by 3 if p == player 1

example "A pear each":
    given 2 players in eating:
        player 1.hand: "Pear", "Fig"
        player 2.hand: "Plum", "Lime"
"""
NAMES = ["Pear", "Fig", "Plum", "Lime", "Date", "Kiwi", "Apple", "Melon", "Mango", "Peach"]
FRUIT = "name,worth\n" + "".join(f"{name},{n}\n" for n, name in enumerate(NAMES, 1))


@pytest.fixture
def folder(tmp_path):
    return write_game(tmp_path, RULES, 2, fruit=FRUIT)


def changing(file, old, new, typed=""):
    def change():
        text = file.read_text("utf-8")
        assert old in text
        file.write_text(text.replace(old, new), "utf-8")
        return typed

    return change


def hand(screen):
    return [name for name in NAMES if f"Eat {name}" in screen]


def test_a_new_card_joins_the_deck_and_the_hands_stay(tmp_path, folder):
    add = changing(folder / "fruit.csv", "Pear,1\n", "Cherry,5\nPear,1\n")
    session = Session(tmp_path, folder, "1", add)
    before, after = session.screens[1:3]
    assert hand(after) == hand(before) != []
    assert "Cherry" in session.save["position"]["piles"]["deck"]
    assert "The rules were read again." in after and "Cherry" in after


def test_a_move_typed_for_the_old_table_is_not_made_on_the_new(tmp_path, folder):
    double = changing(folder / "game.rules", "score fruit.worth", "score 2 * fruit.worth", "1")
    session = Session(tmp_path, folder, double)
    assert (session.moves, "`1` was not played" in session.text) == ([], True)


def test_rules_with_a_mistake_are_not_taken(tmp_path, folder):
    slip = changing(folder / "game.rules", "fruit.worth for", "fruit.wroth for", "1")
    session = Session(tmp_path, folder, slip)
    assert "game.rules:" in session.text and "keeps its earlier rules" in session.text
    assert len(session.moves) == 1


def test_a_cut_game_waits_and_comes_back_whole(tmp_path, folder):
    rules, whole = folder / "game.rules", tmp_path / "whole.json"
    ban = 'action wait\nrule fast "No.":\n    eat requires count(me.hand) == 4 or me.number == 2\n'
    spoil = changing(rules, "eat for p in players\n", f"eat, wait for p in players\n{ban}")
    mend = changing(rules, "count(me.hand) == 4", "count(me.hand) <= 4")
    session = Session(tmp_path, folder, "1", "1", spoil, "1", f"save {whole}", mend)
    assert "Mend the files" in session.screens[3]
    assert len(session.moves) == 2
    assert len(rulec.load(folder).restore(whole.read_text("utf-8")).history) == 4


def test_a_save_beside_the_rules_is_no_change(tmp_path, folder):
    session = Session(tmp_path, folder, f"save {folder / 'mine.json'}", "1")
    assert (len(session.moves), "read again" in session.text) == (1, False)


def test_an_edit_is_made_told_undone_and_redone(tmp_path, folder):
    edit = "set player 1.purse to 9"
    session = Session(tmp_path, folder, f"edit {edit}", "undo", "redo", "edit set purse to")
    _, edited, undone, redone, refused, *_ = session.screens
    assert "The host changes the game by hand." in edited and "purse 9" in edited
    assert f"Taken back: The edit `{edit}`." in undone and "purse 7" in undone
    assert "purse 9" in redone and "Nothing was changed." in refused
    assert session.save["moves"] == [[rulec.HOST, edit]]


def test_undo_says_what_it_took_back_and_a_new_move_ends_the_redo(tmp_path, folder):
    words = ("--from", "A pear each")
    session = Session(tmp_path, folder, "fig", "undo", "pear", "/redo", words=words)
    assert "Taken back: Player 1: eat Fig." in session.screens[2]
    assert (session.moves, "nothing to redo" in session.text) == (["eat Pear"], True)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("explain luck", "luck: 5 2 +3 makes 5 clover: The first player has three more luck."),
        ("why luck", "+3 makes 5"),
        ("explain Player 2's luck", "luck: 2"),
        ("explain girth", "+2 makes 2 meals: A fruit scores its worth."),
        ("explain Pear worth", "Pear worth: 1"),
        ("explain luck(player 1) + 1", ": 6"),
        ("explain player 2 purse", "You cannot know that."),
        ("explain sofa", "no number called `sofa`"),
        ("explain", "meals: A fruit scores its worth."),
        ("explain 999", "no line 999"),
    ],
)
def test_a_number_or_a_line_is_explained(tmp_path, folder, typed, said):
    session = Session(tmp_path, folder, "fig", typed, words=("--from", "A pear each"))
    assert said in session.screens[2]


def test_a_line_of_the_log_is_explained_by_its_number(tmp_path, folder):
    out = Session(tmp_path, folder, "1", "log").outcome.out.split("> log")[1]
    number = next(line.split()[0] for line in out.splitlines() if "girth" in line)
    assert "A fruit scores its worth." in Session(tmp_path, folder, "1", f"explain {number}").text


def test_a_position_is_written_out_and_played_from(tmp_path, folder):
    session = Session(tmp_path, folder, "1", "example Lunch")
    written = session.outcome.out.split("> example Lunch")[1].partition("Paste this")[0]
    with (folder / "game.rules").open("a", encoding="utf-8") as file:
        file.write(written)
    again = Session(tmp_path, folder, words=("--from", "Lunch"))
    assert hand(again.screens[0]) == hand(session.screens[1]) != []
    assert "starts from the example “Lunch”." in again.screens[0]
    assert run("play", folder, "--from", "Lunsh").err.endswith("Did you mean `Lunch`?\n")


def cut_save(tmp_path, folder):
    """Of four moves, the rules now allow two. It gives the file, and a way to mend them."""
    rules, file = folder / "game.rules", tmp_path / "long.json"
    game = rulec.load(folder).start(seed=1)
    for seat in (0, 1, 0, 1):
        game.play(seat, game.moves(seat)[0])
    file.write_text(game.save(), "utf-8")
    ban = 'action wait\nrule fast "No.":\n    eat requires count(me.hand) == 4\n'
    changing(rules, "eat for p in players\n", f"eat, wait for p in players\n{ban}")()
    return file, changing(rules, "count(me.hand) == 4", "count(me.hand) <= 4")


def test_a_loaded_game_that_is_cut_waits_at_a_terminal(tmp_path, folder):
    file, mend = cut_save(tmp_path, folder)
    whole, words = file.read_text("utf-8"), ("--load", file)
    left = Session(tmp_path, folder, "wait", words=words, terminal=True, seed=None)
    assert "Mend the files" in left.screens[0] and left.save == json.loads(whole)
    mended = Session(tmp_path, folder, mend, words=words, terminal=True, seed=None)
    assert mended.save["moves"] == json.loads(whole)["moves"]


def test_saving_over_a_game_that_was_cut_keeps_the_whole_of_it(tmp_path, folder):
    file, _ = cut_save(tmp_path, folder)
    whole = file.read_text("utf-8")
    (tmp_path / "long-whole.json").write_text("mine", "utf-8")
    outcome = run("play", folder, "--load", file, "--save", file, typed=iter(["wait", "quit"]))
    assert json.loads(file.read_text("utf-8"))["moves"][2] == [0, "wait"]
    assert (tmp_path / "long-whole.json").read_text("utf-8") == "mine"
    assert (tmp_path / "long-whole-2.json").read_text("utf-8") == whole
    assert "long-whole-2.json" in outcome.out.replace("\n", "")


def test_a_change_that_alters_the_hands_is_not_called_kept(tmp_path, folder):
    session = Session(tmp_path, folder, changing(folder / "game.rules", "draw 4", "draw 3"))
    assert "results may differ" in session.text and "is kept" not in session.text


def test_an_edit_may_have_a_block(tmp_path, folder):
    lines = [
        "edit for p in players:",
        "if p.number == 2:",
        "score 4 for p",
        "",
        "score 1 for p",
        "",
    ]
    assert Session(tmp_path, folder, *lines).save["position"]["scores"] == [1, 5]


def test_an_edit_on_which_a_bot_fails_can_be_taken_back(tmp_path, folder):
    fails_when_poor = "girth by first(one in deck where me.purse > 0).worth"
    changing(folder / "game.rules", "girth by fruit.worth", fails_when_poor)()
    lines = ["edit set player 2.purse to 0", "1", "undo", "undo", "1"]
    session = Session(tmp_path, folder, *lines, words=("--bots", "random"), terminal=True)
    assert "The bots cannot go on." in session.screens[2]
    assert [seat for seat, _ in session.save["moves"]] == [0, 1]


def test_a_game_that_is_cut_at_its_start_is_still_offered_for_saving(tmp_path, folder):
    ban = 'eat, wait for p in players\naction wait\nrule fast "No.":\n    eat requires false\n'
    spoil = changing(folder / "game.rules", "eat for p in players\n", ban)
    file = tmp_path / "mine.json"
    lines = (line() if callable(line) else line for line in ["1", spoil, "quit", str(file)])
    with at_a_terminal(True):
        run("play", folder, "--seed", 1, typed=lines)
    assert len(json.loads(file.read_text("utf-8"))["moves"]) == 2
