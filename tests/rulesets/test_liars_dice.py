"""The whole tree of Liar's Dice, walked in step with OpenSpiel's."""

from fractions import Fraction

import pytest

import rulec
from tests.support import needs

pyspiel = needs.module("pyspiel", "openspiel")


def worth(game, peer, information):
    """To seat 0, when both play uniformly. It collects our logs beside the peer's states."""
    assert game.over == peer.is_terminal()
    if game.over:
        assert list(game.scores) == peer.returns()
        return Fraction(game.scores[0])
    (seat,) = game.waiting
    assert seat == peer.current_player()
    if seat != rulec.CHANCE:
        information.add((seat, repr(game.log(seat)), peer.information_state_string(seat)))
    actions = {peer.action_to_string(action): action for action in peer.legal_actions()}
    moves = {peer_text(move): move for move in game.moves(seat)}
    assert moves.keys() == actions.keys()
    total = Fraction(0)
    for text, move in moves.items():
        child = game.clone()
        child.play(seat, move)
        total += worth(child, peer.child(actions[text]), information)
    return total / len(moves)


def peer_text(move):
    if move.action == "bid":
        return "{}-{}".format(*move.args)
    return "Liar" if move.action == "liar" else f"Roll {move}"


@pytest.mark.parametrize(
    ("sides", "value", "information_sets"), [(3, Fraction(1, 54), 192), (4, Fraction(-1, 64), 1024)]
)
def test_the_tree_is_openspiels(sides, value, information_sets):
    game = rulec.load("liars_dice").start(options={"sides": sides}, chance="manual")
    peer = pyspiel.load_game("liars_dice", {"dice_sides": sides}).new_initial_state()
    information = set()
    assert worth(game, peer, information) == value
    assert len(information) == information_sets
    assert len({(seat, log) for seat, log, _ in information}) == information_sets
    assert len({(seat, state) for seat, _, state in information}) == information_sets
