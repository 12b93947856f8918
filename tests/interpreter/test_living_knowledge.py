"""Created, transformed and face-down cards never leak, and survive clones, resamples and saves."""

from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import pytest

import rulec
from rulec.api.ruleset import from_files
from rulec.testing import leaks
from rulec_interpreter.game.imagining import search
from rulec_interpreter.knowledge.observer import Observer
from tests.reference.generator import seeded_case
from tests.support.checking import Memory
from tests.support.games import names_in, play_on, random_move

RULES = """rulec 1
game "Den":
    players 2 to 3
card Beast:
    power: int
    wounds: int = 0
    back: maybe name of Beast, other side
    pouch: pile of Beast, seen by owner
table:
    deck: pile of Beast, seen by nobody
    pit: pile of Beast
player:
    hand: pile of Beast, seen by owner
    row: pile of Beast, face down seen by owner, in play if this is face up, forgets
cards Beast from "beasts.csv" into deck
cards Beast from "tokens.csv"
ability swift "A keyword."
action rest
action play(card in me.hand):
    move card to me.row
action lay(card in me.hand):
    move card to me.row face down
action recall(card in me.row):
    move card to me.hand
action steal(card in me.left.hand + me.left.row):
    move card to me.hand
action bury(card in me.hand + me.row):
    move card to deck
    shuffle deck
action conjure:
    chance chooses what in ["Imp", "Toad", "Ant"]
    create what in me.hand
action summon:
    create "Toad" in me.row
action infest:
    create "Imp" in deck
    shuffle deck
action echo(card in me.hand + me.row):
    create a copy of card in me.hand
action mimic:
    create a copy of first(deck) in me.row face down
action hex(card in me.left.hand + me.left.row):
    transform card into "Toad"
action morph(card in me.hand):
    transform card into a copy of first(deck)
action mutate(card in me.row + me.hand):
    chance chooses what in names(Beast)
    transform card into what keeping its changes
action moon(card in me.hand + me.row where card.back is not nothing):
    flip card
action banish(card in me.hand + me.left.hand + me.left.row):
    remove card from the game
action mill:
    remove take(1, deck) from the game
action expose(card in me.left.row + me.left.hand):
    turn card face up
action hide(card in me.row + me.hand):
    turn card face down
action peek:
    turn first(deck) face up
action mix:
    shuffle me.row
action hurt(card in me.row + me.hand):
    increase card.wounds by 1
action train(card in me.row + me.hand):
    card gains swift
action heal(card in me.row + me.hand):
    reset card
action pack(card in me.hand, bag in me.row):
    move card to bag.pouch
action pass:
    move p.hand to p.left.hand for p in players
phase main:
    shuffle deck
    draw 1 from deck to player 1.hand
    repeat 4 times:
        for p in players:
            draw 1 from deck to p.hand
            p acts: rest, ACTIONS
"""
BEASTS = "name,copies,power,back\nAnt,9,1,\nBee,8,2,\nCub,9,1,Wolf\nWolf,1,4,\n"
TOKENS = "name,power\nImp,1\nToad,0\n"
GAMES = {
    "creating": "play, steal, bury, conjure, summon, infest, echo, mimic, pass",
    "changing": "play, lay, recall, steal, hex, morph, mutate, moon",
    "facing": "play, lay, recall, steal, bury, expose, hide, peek, mix, pass",
    "removing": "play, lay, banish, mill, conjure, pack, steal",
    "marking": "lay, recall, steal, hurt, train, heal, echo, mix",
}
every_game = pytest.mark.parametrize("name", GAMES)


@cache
def den(actions, rules=RULES):
    files = {"den.rules": rules.replace("ACTIONS", actions)}
    files |= {"beasts.csv": BEASTS, "tokens.csv": TOKENS}
    return from_files(Memory(files), "den.rules", "den")


def positions(name, games):
    for seed in range(games):
        random = Random(seed)
        game = den(GAMES[name]).start(2 + seed % 2, seed)
        yield play_on(game, random, random.randrange(2, 4 * game.players)), random


def shown_to(seat, game):
    return game.view(seat), game.log(seat), game.moves(seat) if seat in game.waiting else ()


def first_leak(name, games):
    for game, random in positions(name, games):
        leak, _ = leaks.look(game, random)
        if leak:
            twins = leaks.Twins(game, leak.seat, leak.twist)
            return game.seed, leak.seat, game.history, leak.twist, twins.first_difference()
    return None


@every_game
def test_twins_find_no_leak(name):
    assert first_leak(name, 30) is None


@every_game
def test_twins_would_find_one(monkeypatch, name):
    monkeypatch.setattr(Observer, "_mix", lambda self, *cards: None)
    assert first_leak(name, 30)


@every_game
def test_a_resample_looks_the_same_to_its_seat_and_plays_to_the_end(name):
    differing = 0
    for game, random in positions(name, 25):
        for seat in range(game.players):
            guess = game.resample(seat, random.randrange(100))
            assert shown_to(seat, guess) == shown_to(seat, game), game.history
            differing += guess.state() != game.state()
            assert play_on(guess, random, 20).over
            assert guess.view(seat)["result"]
    assert differing > 25


def resamples_of(seed):
    """What each seat is shown of a generated game and of a resample, until its rules fail."""
    case, random, pairs = seeded_case(seed), Random(seed), []
    if "tokens.csv" in case.files:
        with suppress(rulec.InvalidRuleset, rulec.RuleFailure):
            game = case.load().start(case.players, case.seed, options=case.options)
            for _ in range(4):
                if not play_on(game, random, 2).over:
                    seat = random.randrange(game.players)
                    pairs.append((shown_to(seat, game), shown_to(seat, game.resample(seat, 1))))
    return pairs


def test_resamples_of_generated_games_look_the_same_to_their_seats(monkeypatch):
    monkeypatch.setattr(search, "EFFORT", 300)
    monkeypatch.setattr(search, "_PILOT_EFFORT", 200)
    pairs = [pair for seed in range(24) for pair in resamples_of(seed)]
    assert len(pairs) > 12
    for real, guess in pairs:
        assert guess == real


@every_game
def test_a_resample_depends_only_on_what_its_seat_knows(name):
    compared = 0
    for game, random in positions(name, 12):
        for seat in range(game.players):
            twists = leaks.Twists(game, seat)
            if twist := twists.choose(random):
                twins = leaks.Twins(game, seat, twist)
                for _ in twins.steps():
                    one, other = (side.game.resample(seat, 1) for side in (twins.real, twins.twin))
                    assert one.state() == other.state(), (seat, twins.real.game.history, twist)
                    compared += 1
    assert compared > 20


@pytest.mark.parametrize(
    "secret",
    [
        "create what in player 2.hand",
        "create what in player 2.row face down",
        "create what in deck",
        "transform first(player 2.hand) into what",
        "transform first(deck) into what keeping its changes",
        "create what in player 2.hand as made\n    remove made from the game",
        "create what in player 2.hand as made\n    create a copy of made in deck",
    ],
)
def test_what_a_card_secretly_became_does_not_reach_a_resample(secret):
    main = f"""phase main:
    shuffle deck
    draw 2 from deck to player 2.hand
    player 2 chooses model in player 2.hand
    {secret.replace("what", "model.name")}
    player 1 acts: rest, ACTIONS
"""
    ruleset = den("steal", RULES[: RULES.index("phase main")] + main)
    games = []
    for seed in range(8):
        game = ruleset.start(2, seed)
        game.play(1, game.moves(1)[-1])
        games.append(game)
    assert len({game.history for game in games}) > 1
    assert all(shown_to(0, game) == shown_to(0, games[0]) for game in games)
    for seed in range(5):
        guesses = [game.resample(0, seed).state() for game in games]
        assert all(guess == guesses[0] for guess in guesses)


def test_a_card_made_unseen_is_drawn_afresh_among_those_that_can_be_made():
    game = den("conjure").start(2, 1)
    game.play(0, "conjure")
    made = Counter()
    for seed in range(60):
        made.update(names_in(game.resample(1, seed, trace=False).state()))
    assert made["Imp"] and made["Toad"] and made.total() == 60 * len(names_in(game.state()))


@every_game
def test_a_clone_plays_on_alone(name):
    for game, random in positions(name, 10):
        before = game.state(), [shown_to(seat, game) for seat in range(game.players)]
        copy = play_on(game.clone(), random, 20)
        assert (game.state(), [shown_to(seat, game) for seat in range(game.players)]) == before
        for seat, move in copy.history[len(game.history) :]:
            game.play(seat, move)
        assert (game.state(), shown_to(0, game)) == (copy.state(), shown_to(0, copy))


@every_game
def test_a_save_comes_back_as_it_was(name):
    for game, random in positions(name, 10):
        copy = den(GAMES[name]).restore(game.save())
        while not game.over:
            assert copy.state() == game.state()
            assert all(shown_to(s, copy) == shown_to(s, game) for s in range(game.players))
            move = random_move(game, random)
            game.play(*move)
            copy.play(*move)
