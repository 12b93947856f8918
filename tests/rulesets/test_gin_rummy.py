"""Seeded OpenSpiel games of Gin Rummy, replayed move by move."""

import random
import re
from functools import cache

import rulec
from tests.support import needs

pyspiel = needs.module("pyspiel", "openspiel")

RANKS = "A23456789TJQK"
CARDS = [rank + suit for suit in "SCDH" for rank in RANKS]  # In the order of the peer's ids.
TAKE, DRAW, PASS, KNOCK = range(52, 56)
LONGEST_PEER_RUN = 5
MOST_PEER_TAKES = 49
TIED_SEED = 117

load = cache(rulec.load)


def cards_in(text):
    return re.findall(r"\b[A2-9TJQK][SCDH]\b", text)


def close_deal(rng):
    """The first cards are of a few neighbouring ranks, so that hands are full of melds."""
    low = rng.randrange(7)
    near = [card for card in CARDS if card[0] in RANKS[low : low + 7]]
    far = [card for card in CARDS if card not in near]
    return rng.sample(near, len(near)) + rng.sample(far, len(far))


def fair_deal(rng):
    return rng.sample(CARDS, len(CARDS))


def gin_deal(rng):
    """Seat 0 is dealt ten cards of three ranks."""
    hand = [rank + suit for rank in rng.sample(RANKS, 3) for suit in "SCDH"][:11]
    del hand[4]
    rest = [card for card in fair_deal(rng) if card not in hand]
    return [card for pair in zip(hand, rest[:10], strict=True) for card in pair] + rest[10:]


class Replay:
    """One deal in both engines. The peer takes two steps to knock, and two to finish after one."""

    def __init__(self, deal, rng):
        self.rng = rng
        self.peer = pyspiel.load_game("gin_rummy").new_initial_state()
        self.game = load("gin_rummy").start(chance="manual", trace=rng.random() < 0.2)
        for card in deal:
            if self.game.waiting == (rulec.CHANCE,):
                self.game.play(rulec.CHANCE, card)
        for card in deal[0:20:2] + deal[1:20:2] + [deal[20]]:
            self.peer.apply_action(CARDS.index(card))
        self.stock = deal[21:]
        self.upcard = None
        self.seen = set()

    def moves(self, verb=""):
        (seat,) = self.game.waiting
        return [move.text for move in self.game.moves(seat) if move.text.startswith(verb)]

    def play(self, text, *actions):
        self.game.play(self.peer.current_player(), text)
        for action in actions:
            self.peer.apply_action(action)
        if self.peer.is_chance_node():
            self.peer.apply_action(CARDS.index(self.stock.pop(0)))

    def peer_cards(self, state):
        return sorted(CARDS[action] for action in state.legal_actions() if action < TAKE)

    def peer_meld(self, action):
        return frozenset(re.findall("..", self.peer.action_to_string(action).split()[-1].upper()))

    def our_cards(self, verb):
        return sorted({cards_in(text)[0] for text in self.moves(verb)})

    def run(self):
        eagerness = self.rng.choice([0, 0.3, 1, 1])
        while not self.peer.is_terminal():
            legal = self.peer.legal_actions()
            if legal[0] < TAKE:
                self.discard_or_knock(eagerness)
            elif len(self.stock) == 2:
                self.last_discard()
            else:
                words = {TAKE: "take", DRAW: "draw", PASS: "pass"}
                assert sorted(self.moves()) == sorted(words[action] for action in legal)
                spent = self.peer.history().count(TAKE) >= MOST_PEER_TAKES
                action = DRAW if spent else self.rng.choice(legal)
                self.play(words[action], action)
        assert self.game.over
        assert list(self.game.scores) == self.peer.returns()
        return self.seen

    def discard_or_knock(self, eagerness):
        hand = self.peer_cards(self.peer)
        assert self.our_cards("discard") == hand
        can_knock = KNOCK in self.peer.legal_actions()
        knocks = self.peer_cards(self.peer.child(KNOCK)) if can_knock else []
        assert self.our_cards("knock") == knocks
        if knocks and self.rng.random() < eagerness:
            self.peer.apply_action(KNOCK)
            self.knock()
            return
        # Throwing back the last discard twice running would end the peer's game.
        choices = [card for card in hand if card != self.upcard]
        self.upcard = min(choices, key=lambda card: (friends(card, hand), self.rng.random()))
        self.play(f"discard {self.upcard}", CARDS.index(self.upcard))

    def last_discard(self):
        can_knock = KNOCK in self.peer.legal_actions()
        assert self.moves() == (["take", "pass"] if can_knock else ["pass"])
        if can_knock:
            self.seen.add("knock with the last discard")
            self.play("take", KNOCK)
            assert self.our_cards("knock") == self.peer_cards(self.peer)
            self.knock()
        else:
            self.seen.add("no knock")
            self.play("pass", PASS)

    def knock(self):
        knocker = self.peer.current_player()
        cards = self.peer_cards(self.peer)
        card = min(cards, key=lambda card: friends(card, cards) * self.rng.random())
        self.play(f"knock {card}", CARDS.index(card))
        melds = self.meld()
        self.lay_off(melds)
        self.meld()
        won = self.peer.returns()[knocker]
        gin = sum(map(len, melds)) == 10
        self.seen.add("gin" if gin else "undercut" if won < 0 else "knock" if won else "tie")

    def meld(self):
        laid = []
        while True:
            legal = self.peer.legal_actions()
            theirs = {self.peer_meld(action): action for action in legal if action > KNOCK}
            ours = [frozenset(cards_in(text)) for text in self.moves("meld")]
            assert {meld for meld in ours if len(meld) <= LONGEST_PEER_RUN} == set(theirs)
            assert bool(self.moves("done")) == (PASS in legal)
            if not theirs:
                self.play("done", PASS)
                return laid
            laid.append(max(theirs, key=lambda meld: len(meld) + 2 * self.rng.random()))
            self.play("meld " + ", ".join(sorted(laid[-1])), theirs[laid[-1]])

    def lay_off(self, melds):
        if sum(map(len, melds)) == 10:
            assert not self.moves("lay_off")
            return
        is_run = [len({card[1] for card in meld}) == 1 for meld in melds]
        laid = []
        while True:
            ours, theirs = set(self.our_cards("lay_off")), self.peer_cards(self.peer)
            assert ours >= set(theirs)
            assert all(is_third_in_line(card, laid) for card in ours - set(theirs))
            if not theirs:
                break
            card = self.rng.choice(theirs)
            # The peer counts a card that fits both a set and a run as part of the run.
            text = max(self.moves(f"lay_off {card}"), key=lambda text: is_run[int(text[-1]) - 1])
            self.play(text, CARDS.index(card))
            laid.append(card)
            self.seen.add("lay-off")
        self.peer.apply_action(PASS)


def is_third_in_line(card, laid):
    """The peer lets a run grow by only two cards at each end."""
    place, places = CARDS.index(card), {CARDS.index(other) for other in laid}
    return any({place + step, place + 2 * step} <= places for step in (-1, 1))


def friends(card, hand):
    """How many cards of the hand could share a meld with this one."""
    return sum(
        other[0] == card[0]
        or (other[1] == card[1] and abs(CARDS.index(other) - CARDS.index(card)) < 3)
        for other in hand
    )


def replay(seed):
    rng = random.Random(seed)
    return Replay([fair_deal, close_deal, close_deal, gin_deal][seed % 4](rng), rng).run()


def test_gin_rummy_agrees_with_openspiel():
    seen = {what for seed in [*range(40), TIED_SEED] for what in replay(seed)}
    assert seen == {
        "no knock",
        "knock",
        "knock with the last discard",
        "lay-off",
        "tie",
        "undercut",
        "gin",
    }


def test_learning_toolkits_get_few_actions():
    assert len(load("gin_rummy").start().all_moves) < 1000
