"""Sets, places, amounts and claims in `rulec play`."""

import json
import random

import pytest
from rich.cells import cell_len

import rulec
from rulec.bots import default_bot
from rulec.common.places import is_set
from tests.support.classics import CLASSICS, EXAMPLES, write_yard
from tests.support.cli import run


@pytest.fixture
def play(tmp_path):
    """Gives the moves that the typing made, and what was printed after each line of it."""
    yard, file = write_yard(tmp_path), tmp_path / "game.json"

    def play_(*lines, game=yard):
        typed = "".join(f"{line}\n" for line in lines)
        status, out, err = run("play", game, "--seed", 1, "--save", file, typed=typed)
        assert (status, err) == (0, "")
        moves = json.loads(file.read_text(encoding="utf-8"))["moves"]
        return [move for seat, move in moves if seat == 0], out.split("\n> ")

    return play_


def rows(screen):
    return [line.split() for line in screen.splitlines()]


@pytest.mark.parametrize(("name", "seed", "actions"), CLASSICS.values(), ids=CLASSICS)
def test_a_person_plays_to_the_end(name, seed, actions, tmp_path):
    ruleset, file, meant = rulec.load(name), tmp_path / "game.json", []
    bot, chance = rulec.make_bot(default_bot(ruleset), ruleset, seed), random.Random(seed)

    def person():
        while True:
            yield f"/save {file}"
            move = bot.choose(ruleset.restore(file.read_text(encoding="utf-8")), 0)
            meant.append(move)
            if move.args and is_set(move.args[0]):
                yield " ".join([move.action, *chance.sample(move.args[0], len(move.args[0]))])
            else:
                yield move.replace(", ", " ").lower()

    status, out, err = run("play", name, "--seed", seed, "--save", file, typed=person())
    assert (status, err) == (0, "")
    game = ruleset.restore(file.read_text(encoding="utf-8"))
    assert game.over and ("Final scores" in out) == (name != "cheat")
    assert [move for seat, move in game.history if seat == 0] == meant
    assert {move.action for move in meant} >= actions
    assert max(map(cell_len, out.splitlines())) <= 80
    assert max(screen.count("\n") for screen in out.split("\n> ")[:-1]) < 60


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        (["5 3 3"], "lay 3, 3, 5"),
        (["LAY [5,3, 3]"], "lay 3, 3, 5"),
        (["lay", "4 2"], "lay 2, 4"),
        (["shift 2 1"], "shift heaps 2, heaps 1"),
        (["heaps 1, heaps 2"], "shift heaps 1, heaps 2"),
        (["mark 3,2"], "mark 3,2"),
        (["pay 12,350"], "pay 12350"),
        (["pa 9000000"], "pay 9000000"),
        (["pay", "150"], "pay 150"),
    ],
)
def test_a_move_is_typed_as_a_person_would(play, typed, move):
    # The game gives a set's cards in an order of its own.
    ((made,), _) = play(*typed)
    order = sorted if move.startswith("lay") else list
    assert order(made.replace(",", "").split()) == order(move.replace(",", "").split())


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (["7 2"], "A seven lies alone."),
        (["why not 7 2"], "A seven lies alone."),
        (["2 3 4 5"], "No move that you can make has 2, 3, 4 and 5."),
        (["shift 1 3"], "Shift: heap 1, heap 3:\nNothing goes onto a king."),
        (["pay 125"], "takes 100 to 9000000, in steps of 50."),
        (["pay", "lots"], "takes 100 to 9000000"),
        (["pay", ""], "How much? (100 to 9000000 by 50)"),
        # These could be numbers of moves too: one that is listed, and one that is not.
        (["2"], "`lay 2`."),
        (["30"], "Type a number from 1 to"),
    ],
)
def test_what_is_no_move_is_answered(play, typed, said):
    made, screens = play(*typed)
    assert made == []
    assert said in screens[1]


def test_sets_and_amounts_take_a_line_each(play):
    _, (first, threes, *_) = play("moves 3 3")
    assert (first.count(". Lay "), first.count(". Pay ")) == (1, 1)
    # Two threes go alone, or with a 2, 3, 4, 5 or 6.
    assert threes.count(". Lay") == 6


def test_a_listed_set_is_made_by_its_number(play):
    _, (_, listed, _) = play("moves 3 3 3")
    assert play("moves 3 3 3", rows(listed)[1][0])[0] == ["lay 3, 3, 3"]


def test_an_amount_may_follow_a_card_and_have_gaps(play):
    made, screens = play("lay 7", "tip 7 13", "tip 7 14")
    assert "1 to 12 or 14 to 30" in screens[1]
    assert "Nobody tips thirteen." in screens[2]
    assert made == ["lay 7", "tip 7 14"]


@pytest.mark.parametrize("stack", [200, 5000, 50000])
def test_a_stack_of_any_size_is_one_run_of_amounts(stack):
    out = run("play", "texas_holdem", "--seed", 1, "--option", f"stack={stack}").out
    # The least raise is to twice the big blind.
    assert f"for the round. 4 to {stack} Barred: Check, Bet AMOUNT." in " ".join(out.split())


def test_several_cards_are_chosen_on_one_line(play):
    made, screens = play("grab", "2 3 4 5", "3 3")
    assert "at most 3" in screens[2]
    assert made == ["grab", "choose 3", "choose 3", "skip"]


def test_a_row_is_drawn_as_columns_and_a_grid_as_a_grid(play):
    _, screens = play("lay 7", "put 7 3,2", "shift 2 1", "mark 1,2", "look heaps", "look field")
    drawn = rows(screens[4])
    at = drawn.index(["heaps:"])
    assert drawn[at + 1 : at + 4] == [["1", "2", "3"], ["J", ".", "K"], ["Q"]]
    at = drawn.index(["field:"])
    assert drawn[at + 1 : at + 4] == [["1", "2", "3"], ["1", "+", "+", "+"], ["2", "+", "+", "7"]]
    assert "marked 1,2" in screens[4]
    assert ["J", ".", "K"] in rows(screens[5])
    assert ["2", ".", ".", "7"] in rows(screens[6])


def test_a_tableau_counts_its_hidden_cards(play):
    drawn = rows(play(game="klondike")[1][0])
    assert drawn[drawn.index(["columns:"]) + 2][1:] == [f"[{n}]" for n in range(1, 7)]


def test_a_space_is_asked_for(play):
    made, _ = play("1", "1", "-1 0", game=EXAMPLES / "mechanics" / "grid")
    assert [move.split()[-1] for move in made] == ["0,0", "-1,0"]
