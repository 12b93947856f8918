"""Dou Dizhu's plays beside RLCard's, and its whole games beside OpenSpiel's."""

import random
from collections import Counter
from functools import cache
from types import SimpleNamespace

import rulec
from tests.support import needs

pyspiel = needs.module("pyspiel", "openspiel")
needs.module("rlcard", "dev")

from rlcard.games.base import Card  # noqa: E402
from rlcard.games.doudizhu.judger import DoudizhuJudger  # noqa: E402
from rlcard.games.doudizhu.utils import CARD_TYPE, get_gt_cards  # noqa: E402

RANKS = "3456789TJQKA2BR"
JOKERS = {"B": "Black Joker", "R": "Red Joker"}
PACK = [*RANKS[:13] * 4, "B", "R"]  # In the order of OpenSpiel's ids.
FIRST_DEAL_ACTION = 51
RLCARD_KINDS = {play: kinds[0][0] for play, kinds in CARD_TYPE[0].items()}
RARE_HANDS = [
    "33445566778899TTJJQQ",
    "3456789TJQKA2222AABR",
    "333444555666777888BR",
    "333344455566688TTQQ2",
    "555666777888TTQQAA22",
    "999TTTJJJQQQKKKAAA22",
    "333444555666888TTTT2",
    "333444555666777999KB",
]

load = cache(rulec.load)


def spelled(ranks):
    return "".join(sorted(ranks, key=RANKS.index))


def our_moves(game):
    """By RLCard's spelling, such as `3334`."""
    moves = {}
    for move in game.moves(game.waiting[0]):
        verb, _, cards = move.text.partition(" ")
        key = spelled(name[0] for name in cards.split(", ")) if verb == "play" else move.text
        assert key not in moves
        moves[key] = move
    return moves


def start(deal, trace):
    game = load("dou_dizhu").start(chance="manual", trace=trace)
    for card in deal:
        if game.waiting == (rulec.CHANCE,):
            game.play(rulec.CHANCE, JOKERS.get(PACK[card], PACK[card]))
    return game


def some_deal(rng, hand=None):
    """Seat 0 gets the first seventeen cards of `hand`, and its last three are the landlord's."""
    rest = rng.sample(range(len(PACK)), len(PACK))
    own = []
    for rank in hand or "":
        own.append(next(card for card in rest if PACK[card] == rank))
        rest.remove(own[-1])
    if hand or rng.random() < 0.5:
        # Clumped hands hold the aeroplanes and bombs that a fair deal seldom gives.
        order = rng.sample(RANKS, len(RANKS))
        rest.sort(key=lambda card: order.index(PACK[card]) + rng.gauss(0, 2))
    cards = own + rest
    hands = cards[:17], cards[20:37], cards[37:]
    return [card for one_each in zip(*hands, strict=True) for card in one_each] + cards[17:20]


def rlcard_plays(hand, to_beat):
    if to_beat is None:
        return DoudizhuJudger.playable_cards_from_hand(spelled(hand.elements()))
    cards = [Card(r + "J", "") if r in JOKERS else Card("S", r) for r in spelled(hand.elements())]
    player, rival = SimpleNamespace(current_hand=cards), SimpleNamespace(played_cards=to_beat)
    return set(get_gt_cards(player, rival))


def pick(plays, rng):
    """Each size of play is as likely, or nearly all would be small ones."""
    size = rng.choice(sorted({len(play) for play in plays}))
    return rng.choice(sorted(play for play in plays if len(play) == size))


def replay_rlcard(seed, hand=None):
    """Gives the kinds of play that were offered, each with whether it was a lead."""
    rng = random.Random(seed)
    deal = some_deal(rng, hand)
    game = start(deal, trace=seed % 8 == 0)
    game.play(0, "bid 3")
    hands = [Counter(PACK[card] for card in deal[seat:51:3]) for seat in range(3)]
    hands[0].update(PACK[card] for card in deal[51:])
    seat, leader, to_beat, offered = 0, 0, None, set()
    while all(hands):
        if seat == leader:
            to_beat = None
        moves = our_moves(game)
        assert set(moves) == rlcard_plays(hands[seat], to_beat)
        offered |= {(RLCARD_KINDS[play], to_beat is None) for play in moves if play != "pass"}
        play = pick(moves, rng)
        game.play(seat, moves[play])
        if play != "pass":
            hands[seat] -= Counter(play)
            leader, to_beat = seat, play
        seat = (seat + 1) % 3
    assert game.over
    return offered


def test_plays_agree_with_rlcard():
    deals = enumerate(RARE_HANDS + [None] * 40)
    offered = set().union(*(replay_rlcard(seed, hand) for seed, hand in deals))
    assert {kind for kind, lead in offered if lead} == set(RLCARD_KINDS.values())
    answers = {kind for kind, lead in offered if not lead}
    assert answers >= {"solo_chain_5", "pair_chain_3", "trio_solo", "trio_pair", "four_two_solo"}


def openspiel_moves(peer):
    moves = {}
    for action in peer.legal_actions():
        text = peer.action_to_string(action)
        if text.startswith(("Pass", "Bid")):
            moves[text.lower()] = action
        else:
            ranks = text.replace("(BWJ)", "B").replace("(CJ)", "R").replace("-", "")
            # Four trios in a row are listed twice, first as a plain chain.
            moves.setdefault(spelled(ranks), action)
    return moves


def replay_openspiel(seed):
    rng = random.Random(seed)
    deal = some_deal(rng)
    game = start(deal, trace=seed % 8 == 0)
    peer = pyspiel.load_game("dou_dizhu").new_initial_state()
    peer.apply_action(0)  # The first card is face up, so seat 0 bids first.
    for card in deal[:51]:
        peer.apply_action(FIRST_DEAL_ACTION + card)
    last_play = None
    while not peer.is_terminal():
        seat = peer.current_player()
        assert game.waiting == (seat,)
        ours, theirs = our_moves(game), openspiel_moves(peer)
        for play in ours.keys() - theirs:
            assert RLCARD_KINDS[play].startswith("four_two") or is_chain_from_a_bomb(play, ours)
        for play in theirs.keys() - ours:
            assert kickers_lengthen_chain(play) or (last_play == "BR" and len(set(play)) == 1)
        play = pick(ours.keys() & theirs, rng)
        game.play(seat, ours[play])
        peer.apply_action(theirs[play])
        last_play = last_play if play == "pass" else play
    assert game.over
    assert list(game.scores) == peer.returns()
    return max(game.scores, key=abs)


def is_chain_from_a_bomb(play, legal):
    """OpenSpiel misses a plain chain if the hand has all four of its lowest rank."""
    plain = RLCARD_KINDS[play].startswith(("solo_chain", "pair_chain", "trio_chain"))
    return plain and play[0] * 4 in legal


def kickers_lengthen_chain(play):
    """Whether a trio among the kickers lengthens the chain, which only OpenSpiel allows."""
    trios = "".join(rank for rank, n in Counter(play).items() if n == 3)
    return len(play) >= 12 and len(trios) == len(play) // 4 + 1 and trios in RANKS[:12]


def test_bids_and_scores_agree_with_openspiel():
    results = {replay_openspiel(seed) for seed in range(50)}
    assert results >= {0, 6, -6, 12, -12, 24}, "the games must include doubled stakes"


def test_a_strategy_ranks_hundreds_of_sets_within_a_moves_budget():
    game = rulec.load("dou_dizhu").start(3, seed=3122)
    for seat, move in enumerate(["bid 1", "pass", "pass"]):
        game.play(seat, move)
    assert len(game.moves(0)) > 300
    # The hand has 777, 888, 999 and TTT. With four kickers that sheds the most: 16 cards.
    assert {len(move.args[0]) for move in game.preferred(0, "shedder")} == {16}
