"""Hidden fields, secret picks and secret dice stay secret in all that a toolkit is given."""

from random import Random

import pytest

import rulec
from rulec.adapters import openspiel_game, pettingzoo_env
from tests.support import needs
from tests.support.embedding import load

needs.module("pettingzoo", "pettingzoo")
needs.module("pyspiel", "openspiel")

VAULT = """\
rulec 1

game "Vault":
    players 2

enum Metal: gold, tin

card Box:
    loot: int, seen by owner

table:
    code: 0 to 1, seen by nobody

player:
    coins: int, seen by owner
    ore: int per Metal, seen by owner
    curse: 0 to 1, seen by others
    shelf: pile of Box

cards Box from "boxes.csv" into each player's shelf

shown to owner value rich(p: Player): bool = p.coins > 0

action stash(secret amount in 0 to 1):
    set me.coins to amount
    set me.ore[tin] to amount
    set first(me.shelf).loot to amount

action wait

phase main:
    chance chooses secret digit in 0 to 1
    set code to digit
    player 1 acts: stash
    player 2 acts: wait
    show player 1.coins
    player 2 acts: wait
"""
ASKS = (
    "observation_string",
    "observation_tensor",
    "information_state_string",
    "information_state_tensor",
)


@pytest.fixture(scope="module")
def vault():
    return rulec.load_files({"vault.rules": VAULT, "boxes.csv": "name,loot\nChest,0\n"})


def after(game, *texts):
    state = game.new_initial_state()
    for text in texts:
        state.apply_action(state.string_to_action(text))
    return state


def nonzero(names, numbers):
    return {name: number for name, number in zip(names, numbers, strict=True) if number}


@pytest.mark.parametrize("ask", ASKS)
def test_twins_are_the_same_until_a_secret_is_shown(vault, ask):
    game = openspiel_game(vault, chance="lazy")

    def seen(seat, *moves):
        return getattr(after(game, *moves), ask)(seat)

    assert seen(1, "0", "stash 0") == seen(1, "1", "stash 1")
    assert seen(0, "0", "stash 0") == seen(0, "1", "stash 0") != seen(0, "0", "stash 1")
    assert seen(1, "0", "stash 0", "wait") != seen(1, "0", "stash 1", "wait")


def test_unknown_is_not_zero(vault):
    env = pettingzoo_env(vault)
    env.reset(seed=1)

    def unknown(numbers):
        names = nonzero(env.observation_names, numbers)
        return {name.removesuffix("/unknown") for name in names if name.endswith("/unknown")}

    env.step(*env.actions_of("stash 0"))
    hidden = {"table/code", "me/curse", "left 1/rich", "left 1/cards/Chest/loot"}
    hidden |= {"left 1/ore/gold", "left 1/ore/tin"}
    assert unknown(env.observe("player_1")["observation"]) == hidden | {"left 1/coins"}
    env.step(*env.actions_of("wait"))
    assert unknown(env.observe("player_1")["observation"]) == hidden
    assert unknown(env.state()) == set()


def test_a_cup_of_dice():
    game = openspiel_game(load("liars_dice"), options={"dice": 2}, chance="lazy")
    state = after(game, "4", "1", "6", "6")
    numbers = nonzero(game.observation_names, state.observation_tensor(0))
    assert {name: number for name, number in numbers.items() if "cup" in name} == {
        "me/cup/count": 2,
        "me/cup/holds": 5,
        "me/cup/holds/1": 1,
        "me/cup/holds/4": 1,
        "left 1/cup/unknown": 1,
    }


def test_a_resample_rolls_the_other_cup_again():
    state = after(openspiel_game(load("liars_dice"), chance="lazy"), "2", "5", "bid 1 3")
    sampler, cups = Random(0).random, set()
    for _ in range(40):
        guess = state.resample_from_infostate(1, sampler)
        assert all(getattr(guess, ask)(1) == getattr(state, ask)(1) for ask in ASKS)
        cups.add((*guess.game.state()["players"][0]["cup"], guess.information_state_string(0)))
    assert sorted(die for die, _ in cups) == [1, 2, 3, 4, 5, 6]


def test_a_resample_gives_no_suit_to_a_player_who_could_not_follow_it():
    game = openspiel_game(load("hearts"), options={"passing": "none"}, chance="lazy")
    state = game.new_initial_state()
    # Each is dealt one whole suit.
    for rank in "23456789TJQKA":
        for suit in "CDHS":
            state.apply_action(state.string_to_action(rank + suit))
    for move in ("play 2C", "play 2D"):
        state.apply_action(*state.actions_of(move))
    for seed in range(5):
        guess = state.resample_from_infostate(2, Random(seed).random)
        assert not any(card["name"][-1] == "C" for card in guess.game.state()["players"][1]["hand"])
