"""Seeded OpenSpiel games of Hearts and Goofspiel, replayed move by move."""

import random
from functools import cache

import pytest

import rulec
from tests.support import needs

pyspiel = needs.module("pyspiel", "openspiel")

PEER_PASSING = {"none": "No Pass", "left": "Left", "across": "Across", "right": "Right"}
PASSES = 12

load = cache(rulec.load)


def stack_the_deck(game, names):
    for name in names:
        if game.waiting == (rulec.CHANCE,):
            game.play(rulec.CHANCE, name)


def texts(moves):
    return sorted(move.text for move in moves)


def peer_actions(peer):
    return {peer.action_to_string(action): action for action in peer.legal_actions()}


def shuffled_deal(names, rng):
    return rng.sample(names, len(names))


def lopsided_deal(names, rng):
    """Hands of nearly one suit each, which force the rare rules: voids, only hearts, the moon."""
    suits = rng.sample("CDHS", 4)
    by_suit = [[name for name in names if name[1] == suit] for suit in suits]
    deal = [name for cards in zip(*by_suit, strict=True) for name in cards]
    for _ in range(rng.randrange(6)):
        one, other = rng.sample(range(len(deal)), 2)
        deal[one], deal[other] = deal[other], deal[one]
    return deal


def replay_hearts(ruleset, passing, deal_cards, seed):
    rng = random.Random(seed)
    peer = pyspiel.load_game("hearts").new_initial_state()
    peer.apply_action(peer_actions(peer)[PEER_PASSING[passing]])
    cards = peer_actions(peer)
    deal = deal_cards(list(cards), rng)
    for name in deal:
        peer.apply_action(cards[name])
    game = ruleset.start(options={"passing": passing}, chance="manual", trace=seed % 4 == 0)
    stack_the_deck(game, deal)

    passes_left = 0 if passing == "none" else PASSES
    while not peer.is_terminal():
        seat = peer.current_player()
        verb = "pass" if passes_left else "play"
        # The peer's seats pass one after another, and ours all at once.
        assert game.waiting == (tuple(range(seat, 4)) if passes_left else (seat,))
        names = sorted(peer_actions(peer))
        assert texts(game.moves(seat)) == [f"{verb} {name}" for name in names]
        name = rng.choice(names)
        peer.apply_action(cards[name])
        game.play(seat, f"{verb} {name}")
        passes_left = max(0, passes_left - 1)

    assert game.over
    # The peer gives 26 less the penalty.
    assert list(game.scores) == [points - 26 for points in peer.returns()]
    return game.scores


@pytest.mark.parametrize("passing", PEER_PASSING)
def test_hearts_agrees(passing):
    ruleset = load("hearts")
    totals = {
        sum(replay_hearts(ruleset, passing, deal_cards, seed))
        for deal_cards in (shuffled_deal, lopsided_deal)
        for seed in range(25)
    }
    assert totals == {-26, -78}, "the games must include plain hands and shot moons"


def replay_goofspiel(ruleset, players, cards, seed):
    rng = random.Random(seed)
    settings = {"players": players, "num_cards": cards, "returns_type": "total_points"}
    peer = pyspiel.load_game("goofspiel", settings).new_initial_state()
    prizes = rng.sample(range(cards), cards)
    game = ruleset.start(players, options={"cards": cards}, chance="manual", trace=seed % 4 == 0)
    stack_the_deck(game, [str(prize + 1) for prize in prizes])

    for prize in prizes[:-1]:
        peer.apply_action(prize)
        assert game.waiting == tuple(range(players))
        bids = [rng.choice(peer.legal_actions(seat)) for seat in range(players)]
        for seat in rng.sample(range(players), players):
            legal = sorted(f"bid {action + 1}" for action in peer.legal_actions(seat))
            assert texts(game.moves(seat)) == legal
            game.play(seat, f"bid {bids[seat] + 1}")
        peer.apply_actions(bids)

    # The peer plays the forced last round by itself.
    assert peer.is_terminal()
    for seat in range(players):
        (forced,) = game.moves(seat)
        game.play(seat, forced)
    assert game.over
    assert list(game.scores) == peer.returns()


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("cards", [2, 5, 13])
def test_goofspiel_agrees(players, cards):
    ruleset = load("goofspiel")
    for seed in range(12):
        replay_goofspiel(ruleset, players, cards, seed)
