"""Leaks planted in the engine must make twins differ."""

from random import Random

import pytest

import rulec
from rulec_interpreter.game.twin_mutations import Twists
from rulec_interpreter.game.twins import Twins
from rulec_interpreter.knowledge import refusals
from rulec_interpreter.knowledge.log import Log
from rulec_interpreter.knowledge.observer import KNOWN, Observer
from rulec_interpreter.knowledge.patching import PATCHERS, Patcher
from rulec_interpreter.knowledge.views import View
from rulec_interpreter.runtime import events
from rulec_interpreter.runtime.state import Sealing
from tests.support.games import load, play_on, write_game


def first_difference(ruleset, games=40, followed=0):
    random = Random(1)
    for seed in range(games):
        game = play_on(ruleset.start(random.choice(ruleset.players), seed), random, 60)
        seat = random.randrange(game.players)
        twists = Twists(game, seat)
        for twist in filter(None, (twists.choose(random) for _ in range(3))):
            if difference := Twins(game, seat, twist, followed=followed).first_difference():
                return difference
    return None


def never_forgets(patch):
    patch.setattr(Observer, "_mix", lambda self, cards: None)


def follows_hidden_choices(patch):
    mix = Observer._mix

    def shuffles_only(self, cards):
        if not any(self._hands[self._spots[card]] for card in cards):
            mix(self, cards)

    patch.setattr(Observer, "_mix", shuffles_only)


def tells_which_copy_was_played(patch):
    def reveal(self, cards):
        for card in cards:
            self._pools[card] = KNOWN

    patch.setattr(Observer, "_reveal", reveal)


def names_hidden_picks(patch):
    move = Log.move
    patch.setattr(Log, "move", lambda self, *a: move(self, *a[:-1], self._words.openly))


def shows_the_bottom_card(patch):
    pile = View._pile
    patch.setattr(
        View, "_pile", lambda self, n: pile(self, n)[:-1] + self._cards(self._game._P[n][-1:])
    )


def shows_sealed_moves(patch):
    data = View.data

    def with_sealed(self):
        together = self._game._together
        return data(self) | {"in": dict(together.sealed) if isinstance(together, Sealing) else {}}

    patch.setattr(View, "data", with_sealed)


def tells_of_private_looks(patch):
    other = Observer._other

    def aloud(self, event, *more):
        other(self, (*event[:2], None) if event[0] == events.SHOW else event, *more)

    patch.setattr(Observer, "_other", aloud)


def moves_a_card_from_its_true_place(patch):
    cards = Patcher._move_with_care

    def pinned(self, entry, detail, at):
        self._pinned = frozenset(detail[0])
        cards(self, entry, detail, at)

    patch.setitem(PATCHERS, "cards", pinned)


@pytest.mark.parametrize(
    ("plant", "name", "part"),
    [
        (never_forgets, "kuhn_poker", "log"),
        (follows_hidden_choices, "gift_craft", "log"),
        (tells_which_copy_was_played, "lay, take", "view"),
        (names_hidden_picks, "hearts", "log"),
        (shows_the_bottom_card, "leduc_poker", "view"),
        (shows_sealed_moves, "goofspiel", "view"),
        (tells_of_private_looks, "lay, peek", "log"),
        (moves_a_card_from_its_true_place, "lay, keep", "changes"),
    ],
)
def test_a_leak_in_the_engine_makes_twins_differ(monkeypatch, tmp_path, plant, name, part):
    ruleset = copies(tmp_path, name) if "," in name else load(name)
    assert first_difference(ruleset, games=5) is None
    plant(monkeypatch)
    assert first_difference(ruleset, games=200, followed=9 * (part == "changes")).part == part


ACTIONS = "lay, keep, take, steal, drop, peek, flash, search, pass"
COPIES = f"""
game "Copies" "Identical cards, known and unknown, in hands that change owners.":
    players 2 to 3
card Item:
    rank: int
table:
    deck: pile of Item, seen by nobody
    pit: pile of Item
player:
    hand: pile of Item, seen by owner
    kept: pile of Item, seen by owner
cards Item from "items.csv" into deck
action lay(card in me.hand + me.kept):
    move card to pit
action keep(card in me.hand):
    move card to me.kept
action take(card in pit):
    move card to me.hand
action steal(card in me.left.hand):
    move card to me.hand
action drop:
    chance chooses card in me.hand
    move card to me.kept
action peek:
    show take(1, deck) to me
action flash:
    me chooses up to 2 some in me.hand
    show some
action search:
    me looks and may choose card in deck where card.rank > 1:
        move card to me.hand
    shuffle deck
action pass:
    move p.hand to p.left.hand for p in players
rule held "You need a card to drop.":
    drop requires me.hand is not empty
rule shy "Only low cards are kept.":
    keep(card) requires card.rank < 3
phase main:
    shuffle deck
    repeat 5 times:
        for p in players:
            draw 1 from deck to p.hand
            p acts: {ACTIONS}
"""


def copies(folder, actions=ACTIONS):
    cards = ["name,copies,rank", "Ant,7,1", "Bee,6,2", "Cat,4,3"]
    return rulec.load(write_game(folder, COPIES.replace(ACTIONS, actions), cards))


def test_identical_copies_and_every_kind_of_choice_leak_nothing(tmp_path):
    assert first_difference(copies(tmp_path), games=60, followed=9) is None


def test_a_refusal_that_quotes_hidden_cards_makes_twins_differ(monkeypatch, tmp_path):
    rules = COPIES.replace("rank < 3", "rank < 3 or sum(c.rank for c in take(1, deck)) > 9")
    ruleset = rulec.load(write_game(tmp_path, rules, ["name,copies,rank", "Ant,9,1", "Cat,9,3"]))
    assert first_difference(ruleset, games=10) is None
    monkeypatch.setattr(refusals, "reads_hidden", lambda *arguments: False)
    assert first_difference(ruleset).part == "refusal"
