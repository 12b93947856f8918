"""Seeded games of Texas Hold'em against OpenSpiel's bets and pots, and RLCard's ranking."""

import random
from collections import Counter

import pytest

import rulec
from tests.support import needs
from tests.support.games import load

pyspiel = needs.module("pyspiel", "openspiel")
rlcard_hands = needs.module("rlcard.games.limitholdem.utils", "dev")

FOLD, CALL = 0, 1
RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "CDHS"]
# RLCard numbers them from 1.
KINDS = [
    *("high_card", "one_pair", "two_pair", "three_of_a_kind", "straight"),
    *("flush", "full_house", "four_of_a_kind", "straight_flush"),
]


def names(pile):
    return [card["name"] for card in pile]


class PeerHand:
    """OpenSpiel's copy of the hand that has just been dealt, with the button as its last seat."""

    def __init__(self, game, small_blind):
        state = game.state()
        self.button, players = state["table"]["button"], state["players"]
        clockwise = [(self.button + step + 1) % game.players for step in range(game.players)]
        self.seats = [seat for seat in clockwise if not players[seat]["out"]]
        self.stacks = [players[seat]["chips"] + players[seat]["stake"] for seat in self.seats]
        self.cards = [name for seat in self.seats for name in names(players[seat]["hand"])]
        self.cards += names(state["table"]["deck"])
        blinds, first = [small_blind, 2 * small_blind] + [0] * (len(self.seats) - 2), 3
        if len(self.seats) == 2:
            blinds, first = blinds[::-1], 2
        settings = {
            "betting": "nolimit",
            "bettingAbstraction": "fullgame",
            "numPlayers": len(self.seats),
            "stack": " ".join(map(str, self.stacks)),
            "blind": " ".join(map(str, blinds)),
            "firstPlayer": f"{first} 1 1 1",
            "numRounds": 4,
            "numSuits": 4,
            "numRanks": 13,
            "numHoleCards": 2,
            "numBoardCards": "0 3 1 1",
        }
        self.state = pyspiel.load_game("universal_poker", settings).new_initial_state()
        self.deal()

    def deal(self):
        while self.state.is_chance_node():
            self.state.apply_action(DECK.index(self.cards.pop(0)))

    def play(self, action):
        self.state.apply_action(action)
        self.deal()


def as_peer_actions(game, seat):
    """OpenSpiel names a raise by all that the player will have staked in the hand."""
    me = game.state()["players"][seat]
    plain = {"fold": FOLD, "check": CALL, "call": CALL}
    return {
        me["stake"] - me["wager"] + move.args[0] if move.args else plain[move.action]: move
        for move in game.moves(seat)
    }


def pick(actions, rng):
    raises = sorted(action for action in actions if action > CALL)
    choices = [CALL] * 8 + [FOLD] * 2 * (FOLD in actions)
    if raises:
        choices += [raises[0], rng.choice(raises[:12]), rng.choice(raises[:12])]
        choices += [rng.choice([raises[-1], rng.choice(raises)])]
    return rng.choice(choices)


def replay_hand(game, peer, rng, seen):
    short_all_in, board = False, []
    while not peer.state.is_terminal():
        seat, table = peer.seats[peer.state.current_player()], game.state()["table"]
        assert game.waiting == (seat,)
        short_all_in &= board == table["board"]
        board = table["board"]
        ours, theirs = as_peer_actions(game, seat), peer.state.legal_actions()
        if sorted(ours) != theirs:
            # The README lists this: OpenSpiel allows more raises, from the smallest up.
            assert short_all_in
            raises = sorted(action for action in ours if action > CALL)
            assert sorted(ours) == [FOLD, CALL, *theirs[len(theirs) - len(raises) :]]
            seen["fewer raises"] += 1
        action = pick(ours, rng)
        if action > CALL:
            full_raise = max(table["last_raise"], 2)
            short_all_in |= ours[action].args[0] - table["current_bet"] < full_raise
        game.play(seat, ours[action])
        peer.play(action)


def compare_winnings(game, peer, seen):
    players = game.state()["players"]
    won = [
        players[seat]["chips"] + players[seat]["stake"] - stack
        for seat, stack in zip(peer.seats, peer.stacks, strict=True)
    ]
    theirs = peer.state.returns()
    assert sum(won) == 0
    if all(amount == int(amount) for amount in theirs):
        assert won == theirs
    else:
        assert won == pytest.approx(theirs, abs=1.99)
    seen["unequal winners"] += len({amount for amount in won if amount > 0}) > 1


def replay_game(players, stack, seed, seen):
    game = load("texas_holdem").start(players, seed, options={"stack": stack, "hands": 100})
    rng = random.Random(seed)
    for _ in range(6):
        if game.over:
            break
        peer = PeerHand(game, small_blind=1)
        replay_hand(game, peer, rng, seen)
        # OpenSpiel cannot start a hand with a stack that the blinds take whole.
        ends = [sum(pair) for pair in zip(peer.stacks, peer.state.returns(), strict=True)]
        if any(0 < chips < 4 for chips in ends):
            break
        compare_winnings(game, peer, seen)
        seen["hands"] += 1


def test_bets_and_pots_agree_with_openspiel():
    seen = Counter()
    for seed in range(48):
        replay_game(2 + seed % 8, (25, 60, 200)[seed % 3], seed, seen)
    assert seen["hands"] > 120
    assert seen["fewer raises"] and seen["unequal winners"]


def test_a_stack_of_50000_agrees_with_openspiel():
    game = load("texas_holdem").start(2, 1, options={"stack": 50_000, "hands": 1})
    peer = PeerHand(game, small_blind=1)
    assert sorted(as_peer_actions(game, 0)) == peer.state.legal_actions()
    for seat, move, action in [(0, "raise_to 31234", 31_234), (1, "raise_to 50000", 50_000)]:
        game.play(seat, move)
        peer.play(action)
    game.play(0, "call")
    peer.play(CALL)
    assert [game.scores[seat] for seat in peer.seats] == peer.state.returns()


def close_deal(rng):
    """Two hands and a board from few ranks or suits, where the rare hands and ties are."""
    low = rng.randrange(-1, 9)
    ranks = {RANKS[index % 13] for index in range(low, low + rng.choice([5, 6, 7, 13]))}
    suits = rng.sample("CDHS", rng.choice([2, 3, 4]))
    return rng.sample([name for name in DECK if name[0] in ranks and name[1] in suits], 9)


def showdown(deal):
    game = load("texas_holdem").start(2, options={"hands": 1, "stack": 2}, chance="manual")
    for name in deal + [name for name in DECK if name not in deal]:
        if game.waiting == (rulec.CHANCE,):
            game.play(rulec.CHANCE, name)
    game.play(0, "call")
    return game


def test_the_ranking_agrees_with_rlcard():
    rng, seen = random.Random(1), Counter()
    for _ in range(400):
        deal = close_deal(rng)
        hands = [[name[::-1] for name in cards + deal[4:]] for cards in (deal[1:4:2], deal[0:4:2])]
        game = showdown(deal)
        wins = rlcard_hands.compare_hands([list(hand) for hand in hands])
        assert [int(seat in game.winners) for seat in (0, 1)] == wins, hands
        log = " ".join(entry["text"] for entry in game.log(None))
        for seat, cards in enumerate(hands):
            hand = rlcard_hands.Hand(cards)
            hand.evaluateHand()
            kind = KINDS[hand.category - 1]
            assert f"Player {seat + 1} has {kind.replace('_', ' ')}:" in log, hands
            seen[kind] += 1
    assert set(seen) == set(KINDS)
