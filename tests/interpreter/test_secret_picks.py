"""Secrets that point at cards, and counters that come into sight."""

from collections import Counter
from random import Random

import pytest

import rulec
from rulec_interpreter.game.imagining import search
from rulec_interpreter.game.imagining.replay import Replay
from rulec_interpreter.game.twins import OtherChoice, Twins
from tests.reference.generator import seeded_case
from tests.support.games import play_on
from tests.support.small_games import played, ranks, small

HEAD = """table:
    number: int, seen by nobody
    wanted: maybe Item, seen by nobody
action rest
action take(item in pit)
action count_out(secret items in subsets(me.hand)):
    set number to count(items)
phase main:
"""
# Player 1 learns nothing in any of these.
SECRETS = {
    "a set's size": "shuffle deck; draw 3 from deck to player 2.hand; player 2 acts: count_out",
    "an open card or a hidden one": (
        "draw 2 from deck to pit; chance chooses secret item in deck + pit; set number to item.rank"
    ),
    "which hidden pile": (
        "shuffle deck; draw 2 from deck to player 2.hand; "
        "player 2 looks and chooses secret item in player 2.hand + deck; set wanted to item"
    ),
    "where a card is dealt": (
        "shuffle deck; chance chooses item in deck; set wanted to item; "
        "draw 2 from deck to player 2.hand"
    ),
    "a place in a hand": (
        "draw 4 from deck to player 2.hand; player 2 chooses item in player 2.hand; "
        "player 1 acts: rest; score item.rank for player 2"
    ),
    "a copy that a field points at": (
        "draw 4 from deck to pit; player 2 chooses secret item in pit; set wanted to item; "
        "player 1 acts: take"
    ),
}


def game_of(lines, head=HEAD, **more):
    body = "".join(f"    {line}\n" for line in [*lines.split("; "), "player 1 acts: rest"])
    return small(head + body, ranks=(1, 1, 2, 3, 4), **more)


def up_to_player_1(ruleset, seed):
    game, random = ruleset.start(seed=seed), Random(seed)
    while game.waiting != (0,):
        game.play(1, random.choice(game.moves(1)))
    return game


def shown(game, seat):
    return game.view(seat), game.log(seat), game.shortlist(seat)


def ending(game):
    game = game.clone()
    while not game.over:
        game.play(0, game.moves(0)[0])
    return game.state()


@pytest.mark.parametrize("secret", SECRETS)
def test_neither_the_seat_nor_its_resamples_learn(secret):
    ruleset = game_of(SECRETS[secret])
    first, *others = [up_to_player_1(ruleset, seed) for seed in range(8)]
    assert any(ending(game) != ending(first) for game in others)
    for game in others:
        assert shown(game, 0) == shown(first, 0)
        for seed in range(3):
            copies = [one.resample(0, seed, infer=True) for one in (first, game)]
            assert shown(copies[1], 0) == shown(first, 0)
            assert ending(copies[0]) == ending(copies[1])


def test_copies_are_apart_whichever_a_paused_rule_holds_in_secret():
    lines = "draw 4 from deck to pit; player 2 chooses secret item in pit; player 1 acts: take"
    head = "action rest\naction take(item in pit)\nphase main:\n"
    ruleset = game_of(f"{lines}; move item to deck", head)
    assert len({played(ruleset.start(), f"choose R{rank}").moves(0) for rank in (2, 3)}) == 1
    game = ruleset.start()
    assert len({played(game.clone(), move).moves(0) for move in game.moves(1)}) == 1


@pytest.mark.parametrize(
    "lines",
    [
        "draw 4 from deck to pit; player 2 chooses secret item in pit; "
        "player 1 acts: rest; score item.rank for player 2",
        "chance chooses secret face in 1 to 9; let both = [face, face]; "
        "player 1 acts: rest; score sum(both) for player 2",
        "chance chooses secret face in 1 to 9; score face for player 1",
    ],
    ids=["a card", "a list", "the seat's own points"],
)
def test_with_no_history_a_resample_keeps_none_of_them(lines):
    game = up_to_player_1(game_of(lines), 0)
    bases = [game.resample(0, seed) for seed in range(8)]
    assert len({repr(ending(base)["result"]) for base in bases}) > 1
    assert len({repr(ending(base.resample(0, 1))["result"]) for base in bases}) == 1


def test_a_shuffle_of_copies_does_not_tell_whether_a_hidden_field_was_set():
    lines = (
        "draw 2 from deck to pit; move deck to player 1.hand; move pit to deck; "
        "player 2 chooses secret pick in 0 to 1; set item.money to 1 for item in take(pick, deck); "
        "shuffle deck"
    )
    ruleset = game_of(lines, fields="    money: int = 0, seen by nobody")
    one, other = (played(ruleset.start(), f"choose {pick}") for pick in (0, 1))
    assert shown(one, 0) == shown(other, 0)


TURNED_UP = (
    "draw 1 from deck to player 2.hand; player 2 chooses secret pick in 0 to 5; "
    "set number to pick; set first(player 2.hand).money to pick; player 2 acts: rest; "
    "move player 2.hand to pit; player 1 acts: rest; move pit to deck; shuffle deck"
)


def test_a_counter_that_comes_into_sight_with_its_card_is_no_leak():
    game = played(game_of(TURNED_UP, fields="    money: int = 0").start(), "choose 4", "rest")
    assert Twins(game, 0, OtherChoice(0, 1)).first_difference() is None


def test_and_a_resample_remembers_it_once_the_card_is_gone():
    ruleset = game_of(TURNED_UP, fields="    money: int = 0")
    game = played(ruleset.start(), "choose 4", "rest", "rest")
    assert {game.resample(0, seed).state()["table"]["number"] for seed in range(8)} == {4}


def test_a_card_that_a_hidden_field_points_at_may_have_been_dealt_anywhere():
    game = game_of(SECRETS["where a card is dealt"]).start(seed=1)
    states = [game.resample(0, seed).state() for seed in range(200)]
    in_hand = Counter(
        4 in ranks(state["players"][1]["hand"])
        for state in states
        if state["table"]["wanted"] == "R4"
    )
    assert in_hand[True] and in_hand[False]


def test_heavy_moves_use_up_the_effort_sooner(monkeypatch):
    lines = (
        "repeat 50000 times:;     increase number by 1; chance chooses secret face in 1 to 9999; "
        'tell "{face * 7 + 10000}"'
    )
    game, plays, play = game_of(lines).start(seed=1), [], Replay.play
    monkeypatch.setattr(search, "EFFORT", 400)
    monkeypatch.setattr(search, "_PILOT_EFFORT", 400)
    monkeypatch.setattr(Replay, "play", lambda *arguments: plays.append(1) or play(*arguments))
    assert shown(game.resample(0, 1), 0) == shown(game, 0)
    assert len(plays) < 12


def test_inference_keeps_what_the_seat_is_shown_in_generated_games(monkeypatch):
    monkeypatch.setattr(search, "EFFORT", 300)
    monkeypatch.setattr(search, "_PILOT_EFFORT", 200)
    cases = [(seed, seeded_case(seed)) for seed in range(70)]
    compared = 0
    for seed, case in cases:
        if "secret " not in case.files["game.rules"]:
            continue
        try:
            chance = ("seeded", "seeded", "manual")[seed % 3]
            game = case.load().start(case.players, seed, options=case.options, chance=chance)
            play_on(game, Random(seed), 6)
        except (rulec.InvalidRuleset, rulec.RuleFailure):
            continue
        for seat in range(2):
            assert shown(game.resample(seat, seed, infer=True), seat) == shown(game, seat), seed
            compared += 1
    assert compared > 20
