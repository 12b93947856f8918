"""Seeded OpenSpiel games of Oh Hell and Euchre, replayed move by move."""

import random

import pytest

import rulec
from tests.support import needs
from tests.support.games import load

pyspiel = needs.module("pyspiel", "openspiel")

EUCHRE_WORDS = {"Pass": "pass", "Alone": "alone", "Partner": "together"}


def peer_actions(peer):
    return {peer.action_to_string(action): action for action in peer.legal_actions()}


def deal_both(game, peer, rng):
    """The peer writes a card's suit first, and deals only the cards that are used."""
    while peer.is_chance_node():
        name, action = rng.choice(list(peer_actions(peer).items()))
        peer.apply_action(action)
        game.play(rulec.CHANCE, name[::-1])
    while game.waiting == (rulec.CHANCE,):
        game.play(rulec.CHANCE, game.moves(rulec.CHANCE)[0])


def play_both(game, peer, our_text, pick):
    while not peer.is_terminal():
        seat = peer.current_player()
        actions = {our_text(name): action for name, action in peer_actions(peer).items()}
        assert game.waiting == (seat,)
        assert sorted(move.text for move in game.moves(seat)) == sorted(actions)
        text = pick(seat, sorted(actions))
        peer.apply_action(actions[text])
        game.play(seat, text)
    assert game.over
    assert list(game.scores) == peer.returns()


def replay_oh_hell(players, tricks, seed):
    rng = random.Random(seed)
    peer = pyspiel.load_game("oh_hell", {"players": players}).new_initial_state()
    peer.apply_action(peer_actions(peer)[str(tricks)])
    peer.apply_action(peer_actions(peer)["0"])  # The dealer.
    game = load("oh_hell").start(
        players, options={"tricks": tricks}, chance="manual", trace=seed % 4 == 0
    )
    deal_both(game, peer, rng)
    play_both(
        game,
        peer,
        lambda name: f"bid {name}" if name.isdigit() else f"play {name[::-1]}",
        lambda _, texts: rng.choice(texts),
    )
    return any(score >= 10 for score in game.scores)


@pytest.mark.parametrize("players", range(3, 8))
def test_oh_hell_agrees(players):
    bids_made = [
        replay_oh_hell(players, tricks, seed=tricks) for tricks in range(1, 51 // players + 1)
    ]
    assert any(bids_made)


def replay_euchre(seed):
    rng = random.Random(seed)
    peer = pyspiel.load_game("euchre").new_initial_state()
    game = load("euchre").start(chance="manual", trace=seed % 4 == 0)
    dealer = rng.randrange(4)
    peer.apply_action(dealer)
    game.play(rulec.CHANCE, f"Player {dealer + 1}")
    deal_both(game, peer, rng)

    def our_text(name):
        made = [text for seat, text in game.history if seat != rulec.CHANCE]
        if name in EUCHRE_WORDS:
            return EUCHRE_WORDS[name]
        if len(name) > 2:
            return "order_up" if len(made) < 4 else f"call {name.lower()}"
        return f"{'discard' if made[-1] == 'order_up' else 'play'} {name[::-1]}"

    def pick(seat, texts):
        # Random makers seldom reach the second round of bidding, or take all five tricks.
        sensible = seed % 2 and "alone" not in texts
        return rng.choice(game.preferred(seat, "solid") if sensible else texts)

    play_both(game, peer, our_text, pick)
    moves = [text for _, text in game.history]
    return abs(game.scores[0]), moves.count("pass")


def test_euchre_agrees():
    points, passes = zip(*map(replay_euchre, range(160)), strict=True)
    assert set(points) == {1, 2, 4}, "the games must include a lone march"
    assert set(passes) == set(range(8)), "each seat must make trumps in each round"
