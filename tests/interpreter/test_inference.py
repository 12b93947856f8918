"""`resample(infer=True)` agrees with what play has shown, and with nothing else."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest
from scipy.stats import chisquare

import rulec
from rulec_interpreter.game.imagining import search
from tests.support.games import ROOT, load, names_in, play_on, random_move
from tests.support.small_games import played, ranks, small


def hearts_with_voids(seed, moves, **settings):
    """Also gives each seat and suit that play has shown it not to hold."""
    game, random, voids, trick = (
        load("hearts").start(seed=seed, **settings),
        Random(seed),
        set(),
        [],
    )
    while moves:
        seat, move = random_move(game, random)
        game.play(seat, move)
        if move.action == "play":
            trick = [*trick[: len(trick) % 4], move[-1]]
            voids |= {(seat, trick[0])} if move[-1] != trick[0] else set()
            moves -= 1
    return game, voids


def broken(game, voids):
    hands = [names_in(player["hand"]) for player in game.state()["players"]]
    return any(name[-1] == suit for seat, suit in voids for name in hands[seat])


def test_hearts_never_deals_a_suit_to_a_player_who_has_shown_none():
    plainly_broken = 0
    for seed in range(20):
        game, voids = hearts_with_voids(seed, 22 + seed)
        seat = game.waiting[0]
        plainly_broken += broken(game.resample(seat, seed), voids)
        copies = [game.resample(seat, n, trace=n == 0, infer=True) for n in range(50)]
        assert not any(broken(copy, voids) for copy in copies)
        assert (copies[0].view(seat), copies[0].log(seat)) == (game.view(seat), game.log(seat))
        assert len({repr(copy.state()) for copy in copies[:10]}) > 8
    assert plainly_broken > 5


@pytest.mark.parametrize("chance", ["manual", "lazy"])
def test_so_it_is_when_the_host_plays_chance(chance):
    game, voids = hearts_with_voids(2, 40, chance=chance)
    seat = game.waiting[0]
    assert any(broken(game.resample(seat, seed), voids) for seed in range(5))
    assert not any(broken(game.resample(seat, seed, infer=True), voids) for seed in range(20))


def test_sky_lanterns_never_breaks_a_hint():
    ruleset, hinted = rulec.load(ROOT / "examples/games/sky_lanterns"), 0
    for seed in range(4):
        game, random = ruleset.start(2 + seed % 2, seed), Random(seed)
        # For each place in each hand: what was said of it, and whether that is true of it.
        hints = [[[] for _ in range(5)] for _ in range(game.players)]
        for _ in range(12 + 8 * seed):
            seat = game.waiting[0]
            move = random.choice([one for one in game.moves(seat) if one.action != "launch"])
            if move.action == "scrap":
                hints[seat].pop(int(move[-1]) - 1)
                hints[seat].append([])
            else:
                (friend, said), field = move.args, move.action.removeprefix("whisper_")
                for own, card in zip(
                    hints[friend], game.state()["players"][friend]["hand"], strict=True
                ):
                    own.append((field, said, card["fields"][field] == said))
            game.play(seat, move)
        seat = game.waiting[0]
        hinted += sum(map(len, hints[seat]))
        for number in range(25):
            hand = game.resample(seat, number, False, infer=True).state()["players"][seat]["hand"]
            for own, card in zip(hints[seat], hand, strict=True):
                assert all((card["fields"][field] == said) == is_so for field, said, is_so in own)
    assert hinted > 20


def assert_as_likely_as_they_should_be(game, world_of, expected, samples=1500):
    found = Counter(
        world_of(game.resample(0, seed, trace=False, infer=True).state()) for seed in range(samples)
    )
    assert set(found) == set(expected)
    shares = [samples * expected[world] / expected.total() for world in found]
    assert chisquare(list(found.values()), shares).pvalue > 1e-4


def hands(state):
    return tuple(tuple(sorted(ranks(player["hand"]))) for player in state["players"][1:])


def game_with(ruleset, *moves):
    """The first deal in which the moves can be made."""
    for seed in range(10_000):
        try:
            return played(ruleset.start(seed=seed), *moves)
        except rulec.IllegalMove:
            continue
    raise AssertionError(moves)


LOW_FIRST = """action play(card in me.hand):
    move card to pit
action rest
rule low_first "Play a card below 4 if you can.":
    play(card) requires card.rank < 4 if able
"""


def test_each_deal_that_fits_is_as_likely():
    rules = """phase main:
    shuffle deck
    draw 3 from deck to p.hand for p in others(player 1)
    player 2 acts: play
    player 1 acts: rest
"""
    game = game_with(small(rules + LOW_FIRST, range(1, 9), players=3), "play R8")
    worlds = Counter(
        (tuple(sorted(order[:2])), tuple(sorted(order[2:5])))
        for order in permutations(range(1, 8))
        if min(order[:2]) >= 4
    )
    assert_as_likely_as_they_should_be(game, hands, worlds)


def test_a_void_counts_only_for_the_cards_that_were_held_at_the_time():
    rules = """action play_any(card in me.hand):
    move card to pit
phase main:
    shuffle deck
    draw 3 from deck to player 2.hand
    player 2 acts: play
    draw 2 from deck to player 2.hand
    player 2 acts: play_any
    player 1 acts: rest
"""
    game = game_with(small(rules + LOW_FIRST, range(1, 9)), "play R8", "play_any R7")
    worlds = Counter(
        (tuple(sorted(set(order[:4]) - {7})),)
        for order in permutations(range(1, 8))
        if min(order[:2]) >= 4 and 7 in order[:4]
    )
    assert_as_likely_as_they_should_be(game, hands, worlds)


def test_a_tell_about_several_cards_together_points_to_no_one_of_them():
    rules = """action ask:
    tell "They add up to {sum(c.rank for c in take(2, deck))}."
phase main:
    shuffle deck
    player 1 acts: ask
    player 1 acts: ask
"""
    ruleset = small(rules, range(1, 7))
    games = (played(ruleset.start(seed=seed), "ask") for seed in range(100))
    game = next(one for one in games if one.log(0)[-1]["text"] == "They add up to 7.")
    worlds = Counter((one, 7 - one) for one in range(1, 7))
    assert_as_likely_as_they_should_be(
        game, lambda state: ranks(state["table"]["deck"][:2]), worlds, 300
    )


def test_a_known_card_that_was_mixed_into_a_hand_never_goes_back_to_the_deck():
    rules = """table:
    bin: pile of Item, seen by nobody
action drop(card in me.hand):
    move card to bin
phase main:
    draw 1 from deck to player 2.hand
    shuffle deck
    draw 2 from deck to player 2.hand
    player 2 acts: drop
    player 2 acts: drop
"""
    game = played(small(rules, range(1, 7)).start(seed=1), "drop R1")

    def place(state):
        return "bin" if 1 in ranks(state["table"]["bin"]) else 1 in hands(state)[0] and "hand"

    assert_as_likely_as_they_should_be(game, place, Counter(hand=2, bin=1), 300)


def test_secret_dice_agree_with_a_tell():
    rules = """player:
    die: int, seen by owner
action rest
phase main:
    for p in others(player 1):
        chance chooses secret face in [1, 2, 3, 3]
        set p.die to face
    tell "The dice add up to {if player 2.die + player 3.die > 3 then 4 else 0} or more."
    player 1 acts: rest
"""
    ruleset = small(rules, players=3)
    games = (ruleset.start(seed=seed) for seed in range(100))
    game = next(one for one in games if "4" in one.log(0)[-1]["text"])
    faces = [1, 2, 3, 3]
    worlds = Counter((one, other) for one in faces for other in faces if one + other > 3)
    assert_as_likely_as_they_should_be(
        game, lambda state: tuple(p["die"] for p in state["players"][1:]), worlds, 600
    )


def test_when_nothing_fits_in_time_it_is_a_plain_resample(monkeypatch):
    monkeypatch.setattr(search, "EFFORT", 300)
    monkeypatch.setattr(search, "_PILOT_EFFORT", 300)
    rules = """action rest
phase main:
    shuffle deck
    tell "{sum(position(c, deck) * c.rank * c.rank * c.rank for c in deck)}"
    player 1 acts: rest
"""
    game = small(rules, range(1, 21)).start(seed=1)
    assert game.resample(0, 5, infer=True).state() == game.resample(0, 5).state() != game.state()


def test_a_position_that_only_the_true_deal_fits_does_not_give_it_away():
    rules = """action rest
shown value sign: int = sum(position(c, deck) * c.rank * c.rank * c.rank for c in deck)
phase main:
    shuffle deck
    player 1 acts: rest
"""
    game = small(rules, range(1, 21)).start(seed=1)
    copy = game.resample(0, 5)
    assert copy.moves(0) == game.moves(0)
    assert copy.state()["table"]["deck"] != game.state()["table"]["deck"]


def test_the_result_does_not_depend_on_which_positions_were_asked_before():
    asked, _ = hearts_with_voids(1, 20)
    asked.resample(0, 1, infer=True)
    branch = play_on(asked.clone(), Random(1), 9)
    branch.resample(0, 1, infer=True)
    play_on(asked, Random(2), 9)
    fresh = asked.rewound(len(asked.history))
    assert asked.resample(0, 2, infer=True).state() == fresh.resample(0, 2, infer=True).state()
