"""Looking ahead through a run of picks, a payment and a forced step."""

from itertools import product

import pytest

import rulec
from rulec.common import runs
from rulec.common.payments import payment
from rulec.common.steps import has_secrets
from tests.support.bazaar import bazaar


def start(seed=1, **options):
    return rulec.load_files(bazaar()).start(2, seed, options=options)


def test_a_payment_has_each_purse_and_allows_just_the_ways_that_the_game_does():
    game = start()
    game.play(0, "buy Lamp")
    found = payment(game, 0)
    assert (found.due, [(one.word, one.most) for one in found.sources]) == (
        4,
        [("tin", 3), ("silver", 1), ("gold", 4)],
    )

    def ways(game):
        if game.view(0).get("asking", {}).get("kind") != "pay":
            yield ()
            return
        for move in game.moves(0):
            after = game.clone()
            after.play(0, move)
            yield from ((move.args[0], *rest) for rest in ways(after))

    allowed = {way for way in product(range(4), range(2), range(5)) if sum(way) == 4}
    assert {(*way, 0, 0)[:3] for way in ways(game)} == allowed


def test_a_pick_is_held_until_the_last_of_its_run():
    game = start()
    run = runs.pick(game, 0, (), "buy Lamp")
    assert run.ahead.view(0)["asking"]["due"] == 4 and game.history == ()
    run = runs.pick(game, 0, run.moves, ["pay 3 tin", "pay 1 silver"])
    assert run.ahead is None
    runs.make(game, 0, run.moves)
    assert [move for _, move in game.history] == ["buy Lamp", "pay 3 tin", "pay 1 silver"]


def test_steps_with_nothing_to_choose_join_a_hurried_run():
    run = runs.pick(start(), 0, (), "buy Carpet", hurried=True)
    assert run == runs.Run(("buy Carpet", "pay 3 tin", "pay 1 silver", "pay 5 gold"), None)


@pytest.mark.parametrize("move", ["rummage", "gamble"])
def test_a_pick_that_shows_a_card_or_rolls_a_die_is_made_at_once(move):
    assert runs.pick(start(), 0, (), move) == runs.Run((move,), None)


def test_looking_ahead_does_not_tell_whether_a_hidden_trap_is_set():
    ruleset, games = rulec.load_files(bazaar()), {}
    for seed in range(400):
        game = ruleset.start(2, seed, options={"traps": True})
        games.setdefault(game.state()["table"]["omens"][0]["name"], game)
    safe, trapped = games["Calm"], games["Thief"]
    looks = [runs.pick(game, 0, (), "buy Lamp") for game in (safe, trapped)]
    assert looks[0].ahead.view(0) == looks[1].ahead.view(0)

    # Once it is sprung the player cannot go back, and pays in the light of it.
    for game in (safe, trapped):
        runs.make(game, 0, ["buy Lamp", "pay 3 tin", "pay 1 silver"])
    assert (len(safe.history), len(trapped.history)) == (3, 1)


def test_a_pass_is_three_picks_and_a_trick_is_one():
    game = rulec.load("hearts").start(4, 1)
    assert runs.times_asked(game, 0) == 3
    while len(game.history) < 40:
        seat = game.waiting[0]
        move = game.moves(seat)[0]
        if move.action == "play":
            assert runs.times_asked(game, seat) == 1
            assert runs.pick(game, seat, (), move).ahead is None
        game.play(seat, move)


def test_a_seat_has_secrets_only_while_it_knows_more_than_a_spectator():
    game = start()
    assert not has_secrets(game, 0)
    game.play(0, "rummage")
    assert has_secrets(game, 0) and not has_secrets(game, 1)


def test_going_alone_is_told_at_once_though_the_lead_is_the_same_players():
    game = rulec.load("euchre").start(4, 1)
    leader = game.waiting[0]
    game.play(leader, "order_up")
    game.play(dealer := game.waiting[0], game.moves(dealer)[0])
    assert runs.pick(game, leader, (), "alone") == runs.Run(("alone",), None)
    game.play(leader, "alone")
    assert game.waiting == (leader,)
