"""The whole trees of Kuhn and Leduc poker, walked in step with OpenSpiel's."""

from fractions import Fraction

import pytest

import rulec
from tests.support import needs

pyspiel = needs.module("pyspiel", "openspiel")

KUHN_CARDS = ["Jack", "Queen", "King", "Ace"]
KUHN_MOVES = {"check": "Pass", "fold": "Pass", "bet": "Bet", "call": "Bet"}
LEDUC_CARDS = ["Red Jack", "Black Jack", "Red Queen", "Black Queen", "Red King", "Black King"]
LEDUC_MOVES = {"fold": "Fold", "call": "Call", "raise": "Raise"}


class Walk:
    """Visits every position, and collects each as our log beside the peer's information state."""

    def __init__(self, peer_game, cards, peer_moves):
        self.peer_game = peer_game
        self.cards = cards
        self.peer_moves = peer_moves
        self.information = set()

    def shuffle(self, game, deck=()):
        """What uniform play is worth to seat 0."""
        if game.waiting != (rulec.CHANCE,):
            return self.bet(game, self.peer_game.new_initial_state(), deck)
        outcomes = game.moves(rulec.CHANCE)
        # Nothing below the hands and the board is ever drawn, so one order of the rest will do.
        if len(deck) > game.players:
            outcomes = outcomes[:1]
        total = Fraction(0)
        for outcome in outcomes:
            child = game.clone()
            child.play(rulec.CHANCE, outcome)
            total += outcome.weight * self.shuffle(child, (*deck, self.cards.index(outcome.text)))
        return total / sum(outcome.weight for outcome in outcomes)

    def bet(self, game, peer, deck):
        while peer.is_chance_node():
            peer.apply_action(deck[0])
            deck = deck[1:]
        assert game.over == peer.is_terminal()
        if game.over:
            assert list(game.scores) == peer.returns()
            return Fraction(game.scores[0])

        seat = peer.current_player()
        assert game.waiting == (seat,)
        self.information.add((seat, repr(game.log(seat)), peer.information_state_string(seat)))
        actions = {peer.action_to_string(action): action for action in peer.legal_actions()}
        moves = game.moves(seat)
        assert sorted(self.peer_moves[move.text] for move in moves) == sorted(actions)

        total = Fraction(0)
        for move in moves:
            child = game.clone()
            child.play(seat, move)
            total += self.bet(child, peer.child(actions[self.peer_moves[move.text]]), deck)
        return total / len(moves)


@pytest.mark.parametrize(
    ("name", "players", "cards", "peer_moves", "value", "information_sets"),
    [
        ("kuhn_poker", 2, KUHN_CARDS, KUHN_MOVES, Fraction(1, 8), 12),
        ("kuhn_poker", 3, KUHN_CARDS, KUHN_MOVES, Fraction(15, 64), 48),
        ("leduc_poker", 2, LEDUC_CARDS, LEDUC_MOVES, Fraction(-5, 64), 936),
    ],
    ids=["kuhn-2", "kuhn-3", "leduc"],
)
def test_the_whole_tree_agrees(name, players, cards, peer_moves, value, information_sets):
    walk = Walk(pyspiel.load_game(name, {"players": players}), cards, peer_moves)

    assert walk.shuffle(rulec.load(name).start(players=players, chance="manual")) == value

    ours = {(seat, log) for seat, log, _ in walk.information}
    theirs = {(seat, state) for seat, _, state in walk.information}
    assert len(ours) == information_sets
    # As many pairs as sets on either side: the sets are the same, not only as many.
    assert len(walk.information) == len(theirs) == information_sets
