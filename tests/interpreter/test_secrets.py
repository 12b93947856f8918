"""Hidden fields, picks, dice and counters: who learns them, and what a resample makes of them."""

from collections import Counter
from random import Random

import pytest

import rulec
from tests.support.games import load, play_on
from tests.support.small_games import played, small, told

REST = "action rest\n"


def each_view(game, read):
    """For seats 0, 1 and 2, and a spectator."""
    return [read(game.view(seat)) for seat in (0, 1, 2, None)]


@pytest.mark.parametrize(
    ("audience", "seen"),
    [("owner", [7, None, None, None]), ("others", [None, 7, 7, None]), ("nobody", [None] * 4)],
)
def test_a_field_is_seen_by_its_audience_alone(audience, seen):
    rules = f"""player:
    coins: int, seen by {audience}
phase main:
    set player 1.coins to 7
    player 1 acts: rest
{REST}"""
    game = small(rules, players=3).start()
    assert each_view(game, lambda view: view["players"][0]["coins"]) == seen
    assert [bool(told(game, seat)) for seat in (0, 1, 2, None)] == list(map(bool, seen))
    assert game.state()["players"][0]["coins"] == 7


def test_a_shown_field_is_known_until_it_is_set_again_even_to_the_same():
    rules = f"""enum Good: wool, ore
player:
    goods: int per Good, seen by owner
phase main:
    set player 1.goods[ore] to 4
    show player 1.goods to player 2
    player 1 acts: rest
    increase player 1.goods[ore] by 0
    player 1 acts: rest
{REST}"""
    game, hidden = small(rules, players=3).start(), {"wool": None, "ore": None}
    known = {"wool": 0, "ore": 4}
    assert each_view(game, lambda view: view["players"][0]["goods"]) == [known] * 2 + [hidden] * 2
    assert told(game, 1)[-1] == "Player 1's goods (ore): 4, shown to Player 2."
    assert played(game, "rest").view(1)["players"][0]["goods"] == {"wool": 0, "ore": None}
    assert told(game, 1)[-1] == "Player 1's goods (ore): secret again."
    assert told(game, 2) == ["Player 1: rest"]


@pytest.mark.parametrize(
    "asking", ["player 1 acts: bid", "all [player 1] secretly: bid", "first of [player 1] may: bid"]
)
def test_others_learn_a_moves_open_picks_and_not_its_secret_ones(asking):
    rules = f"""action bid(lot in 1 to 2, secret amount in 0 to 9)
phase main:
    {asking}
    player 1 chooses secret number in 1 to 9
    chance chooses secret face in 1 to 6
    player 1 acts: rest
{REST}"""
    game = played(small(rules).start(), "bid 2 7", "choose 5")
    assert told(game, 0) == ["Player 1: bid 2 7", "Player 1: choose 5", "Chance chooses in secret."]
    assert told(game, 1) == [
        "Player 1: bid 2 (secret)",
        "Player 1: choose (secret)",
        "Chance chooses in secret.",
    ]
    moves = [entry["args"] for entry in game.changes(1) if entry["type"] == "move"]
    assert moves == [[2, None], [None]]


def test_secret_is_still_a_name():
    rules = "action pick(secret in 1 to 2)\nphase main:\n    player 1 acts: pick\n"
    assert told(played(small(rules).start(), "pick 2"), 1)[0] == "Player 1: pick 2"


def test_a_value_is_shown_to_its_owner():
    rules = f"""shown to owner value total(p: Player): int = sum(c.rank for c in p.hand)
phase main:
    draw 2 from deck to player 1.hand
    player 1 acts: rest
{REST}"""
    game = small(rules, players=3).start()
    assert each_view(game, lambda view: view["players"][0]["total"]) == [3, None, None, None]


def test_a_refusal_and_a_prompt_name_no_secret():
    rules = """player:
    coins: int = 5, seen by owner
action outbid(least: int, amount in 1 to 9)
rule enough "Bid more.":
    outbid(least, n) requires n > least and n > me.left.coins + 1 or n > me.coins + 3
phase main:
    chance chooses secret face in [1, 4]
    player 1 may "Have {player 1.coins} against {player 2.coins}?":
        player 1 acts: outbid(face)
"""
    game = small(rules).start()
    assert game.view(0)["asking"]["text"] == "Have 5 against a secret?"
    played(game, "accept")
    values = {key for amount in "16" for key in game.why_not(0, f"outbid {amount}")[0].values}
    assert values == {"n", "me.coins + 3"}


PURSE = """shown value double(item: Item): int = 2 * item.money
phase main:
    draw 1 from deck to player 2.hand
    set first(player 2.hand).money to {money}
    player 1 acts: rest
    show player 2.hand
    player 1 acts: rest
action rest
"""


@pytest.mark.parametrize("money", [0, 7])
def test_a_known_card_that_is_set_unseen_has_an_unknown_counter_until_it_is_seen(money):
    game = small(PURSE.format(money=money), fields="    money: int = 0").start()

    def purse(seat):
        return game.view(seat)["players"][1]["hand"][0]["fields"]

    assert purse(0) == {"rank": 1, "money": None, "double": None}
    assert not any("money" in text for text in told(game, 0))
    assert purse(1) == {"rank": 1, "money": money, "double": 2 * money}
    played(game, "rest")
    assert purse(0) == purse(1)


def test_a_shuffle_hides_which_copy_has_the_counter():
    rules = f"""phase main:
    draw 2 from deck to pit
    set first(pit).money to 7
    move pit to deck
    shuffle deck
    player 1 acts: rest
{REST}"""
    game = small(rules, ranks=(1, 1), fields="    money: int = 0").start()
    assert game.view(0)["table"]["deck"] == [None, None]


def test_the_moves_on_offer_do_not_tell_whether_two_copies_hold_the_same_secret():
    rules = """action take(item in pit)
phase main:
    draw 2 from deck to pit
    chance chooses secret face in 0 to 1
    set last(pit).money to face
    player 1 acts: take
"""
    ruleset = small(rules, ranks=(1, 1), fields="    money: int = 0, seen by nobody")
    games = [ruleset.start(seed=seed) for seed in range(8)]
    assert {game.state()["table"]["pit"][1]["fields"]["money"] for game in games} == {0, 1}
    assert len({(game.moves(0), repr(game.view(0))) for game in games}) == 1


# Player 1 guesses a number from 1 to 5. Each game keeps it in another way.
GUESS = """action guess(n in 1 to 5):
    if n == {number}:
        score 2 for me
"""
KEEPERS = {
    "a counter": (
        "shuffle deck\n    draw 1 from deck to player 2.hand\n    shuffle deck\n"
        "    set first(player 2.hand).money to first(deck).rank mod 5 + 1",
        "first(player 2.hand).money",
    ),
    "a field": ("chance chooses secret face in 1 to 5\n    set number to face", "number"),
    "a pick": ("player 2 chooses secret pick in 1 to 5\n    set number to pick", "number"),
    "points": ("shuffle deck\n    score first(deck).rank mod 5 + 1 for player 2", "player 2.score"),
}


def guessing(keeper, seed):
    setting, number = KEEPERS[keeper]
    rules = f"phase main:\n    {setting}\n    player 1 acts: guess\n" + GUESS.format(number=number)
    rules += "table:\n    number: int, seen by nobody\n" * (number == "number")
    game = small(rules, ranks=range(10), fields="    money: int = 0").start(seed=seed)
    return played(game, f"choose {seed % 5 + 1}") if keeper == "a pick" else game


def right_guess(game):
    return next(move for move in game.moves(0) if played(game.clone(), move).scores[0])


@pytest.mark.parametrize("infer", [False, True])
@pytest.mark.parametrize("keeper", KEEPERS)
def test_a_resample_draws_a_secret_number_afresh_whatever_it_really_is(keeper, infer):
    games = [guessing(keeper, seed) for seed in range(6)]
    assert len(set(map(right_guess, games))) > 2
    drawn = [
        [right_guess(game.resample(0, seed, infer=infer)) for seed in range(200 if at else 8)]
        for at, game in zip((1, 0, 0, 0, 0, 0), games, strict=True)
    ]
    assert all(one == drawn[0][:8] for one in drawn[1:])
    # Four standard deviations are 23.
    assert sorted(Counter(drawn[0])) == list(games[0].moves(0))
    assert all(abs(count - 40) < 23 for count in Counter(drawn[0]).values())


def test_a_paused_rule_does_not_keep_what_it_read_in_hidden_cards():
    rules = """action guess(n in 1 to 3)
phase main:
    shuffle deck
    let top = first(deck).rank
    player 1 acts: guess
    score top for player 1
"""
    game = small(rules).start(seed=1)
    for seed in range(20):
        copy = played(game.resample(0, seed), "guess 1")
        assert copy.scores[0] == copy.state()["table"]["deck"][0]["fields"]["rank"]


@pytest.mark.parametrize("keeper", KEEPERS)
def test_with_no_history_to_play_again_the_true_number_is_still_not_kept(keeper):
    """A resample has none."""
    bases = [guessing(keeper, 0).resample(0, seed) for seed in range(6)]
    assert len(set(map(right_guess, bases))) > 2
    again = [base.resample(0, 1).state() for base in bases]
    assert all(state == again[0] for state in again)


@pytest.mark.parametrize("bot", ["greedy", "mcts:30"])
def test_no_bot_beats_chance_at_a_number_on_a_hidden_card(bot):
    """With one seed for the bot, a fair one always says the same."""
    games = [guessing("a counter", seed) for seed in range(6)]
    ruleset = small("phase main:\n    shuffle deck\n")
    assert len({rulec.make_bot(bot, ruleset, 1).choose(game, 0) for game in games}) == 1


def test_resampled_bids_and_prices_fit_all_that_the_seat_has_heard():
    random, others = Random(0), set()
    game = play_on(load("money").start(3, seed=3), random, 17)
    for seed in range(12):
        copy = game.resample(0, seed)
        assert (copy.view(0), copy.log(0)) == (game.view(0), game.log(0))
        players = copy.state()["players"]
        # Trades only move coins, and every winning bid was shown.
        assert sum(p["coins"] for p in players) == sum(p["coins"] for p in game.state()["players"])
        others.add(repr(players))
    assert len(others) > 1


def test_many_dice_are_found_one_by_one():
    game = load("liars_dice").start(seed=2, options={"dice": 5})
    cups = [[p["cup"] for p in game.resample(1, seed).state()["players"]] for seed in range(40)]
    assert all(own == game.view(1)["players"][1]["cup"] for _, own in cups)
    faces = Counter(face for other, _ in cups for face in other)
    # Four standard deviations are 21.
    assert all(abs(faces[face] - 200 / 6) < 21 for face in range(1, 7))


def test_a_counter_is_unknown_whether_or_not_a_secret_had_it_set():
    rules = f"""phase main:
    draw 1 from deck to player 2.hand
    shuffle deck
    if first(deck).rank == 2:
        set first(player 2.hand).money to 7
    player 1 acts: rest
{REST}"""
    games = [small(rules, fields="    money: int = 0").start(seed=seed) for seed in range(8)]

    def money(view):
        return view["players"][1]["hand"][0]["fields"]["money"]

    assert {money(game.state()) for game in games} == {0, 7}
    assert {money(game.view(0)) for game in games} == {None}
    assert len({repr(game.changes(0)) for game in games}) == 1
    drawn = {tuple(money(game.resample(0, seed).state()) for seed in range(8)) for game in games}
    assert [set(one) for one in drawn] == [{0, 7}]
