"""Undo takes back what a person thinks of as one move, and redo brings it back."""

import pytest

import rulec
from rulec.common.undoing import Redo, last_step, undone

STALL = """\
rulec 1

game "Stall" "Everybody shops at once.":
    players 2

enum Coin: tin, brass, gold

card Ware:
    price: int

table:
    shelf: pile of Ware

player:
    basket: pile of Ware
    spent: 0 or more = 0

cards Ware from "wares.csv" into shelf

phase main:
    for p in players at once:
        p pays 3 from coin in Coin up to 2 as n:
            increase p.spent by n
        p pays 1 from coin in Coin up to 2 as n:
            increase p.spent by n
    for p in players:
        p chooses up to 3 wares in shelf
        move ware to p.basket for ware in wares
    for p in players:
        p acts: wave
    player 1 acts: wave, bow

action wave "Wave."
action bow "Bow."
"""
WARES = "name,price\nJug,1\nMat,1\nPot,1\nRug,1\nTub,1\n"
PAID = [(seat, move) for move in ("pay 2 tin", "pay 1 brass", "pay 1 tin") for seat in (0, 1)]
PICKED = [(0, "choose Jug"), (0, "choose Mat"), (0, "skip"), (1, "choose Pot"), (1, "skip")]


@pytest.fixture(scope="module")
def after():
    ruleset = rulec.load_files({"stall.rules": STALL, "wares.csv": WARES})

    def play(*entries):
        game = ruleset.start(seed=1)
        for entry in entries:
            game.play(*entry)
        return game

    return play


def first(seat):
    return seat == 0


def both(seat):
    return True


def test_there_is_nothing_to_take_back_until_a_person_has_moved(after):
    assert last_step(after((1, "pay 2 tin")), first) is None


def test_a_payment_goes_whole_and_another_persons_stays(after):
    game = after(*PAID[:4])
    step = last_step(game, both)
    assert (step.seat, step.moves) == (1, ("pay 2 tin", "pay 1 brass"))
    assert undone(game, step).history == ((0, "pay 2 tin"), (0, "pay 1 brass"))


def test_a_second_payment_after_another_seats_move_is_a_step_of_its_own(after):
    assert last_step(after(*PAID), first).moves == ("pay 1 tin",)


def test_a_choice_of_several_goes_whole_with_the_bots_answers(after):
    game = after(*PAID, *PICKED)
    step = last_step(game, first)
    assert step.moves == ("choose Jug", "choose Mat", "skip")
    assert list(undone(game, step).history) == PAID


def test_undo_goes_back_past_steps_with_nothing_to_choose(after):
    step = last_step(after(*PAID, *PICKED, (0, "wave"), (1, "wave")), both)
    assert (step.seat, step.moves) == (1, ("choose Pot", "skip"))


def test_a_pass_of_three_cards_is_one_step_and_a_card_played_is_another():
    game = rulec.load("hearts").start(seed=1)
    for seat in range(4):
        for _ in range(3):
            game.play(seat, game.moves(seat)[0])
    assert last_step(game, first).moves == tuple(move for _, move in game.history[:3])
    while len(game.history) < 14 or len(game.moves(game.waiting[0])) == 1:
        game.play(game.waiting[0], game.moves(game.waiting[0])[0])
    game.play(game.waiting[0], game.moves(game.waiting[0])[0])
    assert last_step(game, both).start == len(game.history) - 1


def test_an_edit_is_a_step(after):
    game = after(*PAID[:2])
    game.edit("set player 1.spent to 9")
    step = last_step(game, first)
    assert (step.seat, list(undone(game, step).history)) == (rulec.HOST, PAID[:2])


def test_redo_reverses_each_undo_until_a_person_moves(after):
    games, redo = [after(*PAID, *PICKED)], Redo()
    for _ in range(2):
        step = last_step(games[-1], first)
        games.append(undone(games[-1], step))
        redo = redo.noting(step, *games[-2:])
    game = games.pop()
    game.play(1, "pay 0 tin")
    other = game.clone()
    other.play(0, "pay 0 tin")
    assert redo.next(other, first) is None
    while games:
        assert redo.next(game, first)
        game, redo = redo.redone(game)
        assert game.history == games.pop().history
    assert redo.next(game, first) is None
