"""What a seat knows and is told, in positions made by hand."""

import pytest

import rulec
from tests.support.games import load, write_game

CARDS = ["name,copies,rank", "Ant,2,1", "Bee,1,2", "Cat,1,3", "Dog,1,4", "Eel,1,5"]
RULES = """
game "Zoo":
    players 3
card Item:
    rank: int
    ticks: int = 0
table:
    deck: pile of Item, seen by nobody
    pit: pile of Item
    toys: pile of Item, seen by nobody
    marked: maybe Item
player:
    hand: pile of Item, seen by owner
    kept: pile of Item, seen by owner
    coins: int = 4
    ready: bool
cards Item from "items.csv" into deck
action lay(card in me.hand):
    move card to pit
action keep(card in me.hand):
    move card to me.kept
action mark(card in me.hand):
    set marked to card
action wait
phase main:
"""


@pytest.fixture
def start(tmp_path):
    def start(*lines, **settings):
        body = "".join(f"    {line}\n" for line in [*lines, "player 1 acts: wait"])
        return rulec.load(write_game(tmp_path, RULES + body, CARDS)).start(seed=1, **settings)

    return start


def names(pile):
    return [card and card["name"] for card in pile]


def hand(game, seat, owner, pile="hand"):
    return names(game.view(seat)["players"][owner][pile])


def texts(game, seat):
    return [entry["text"] for entry in game.log(seat)]


def test_cards_are_followed_until_a_shuffle(start):
    game = start("draw 2 from deck to toys", "shuffle deck", "draw 1 from deck to player 2.hand")
    assert names(game.view(0)["table"]["toys"]) == ["Ant", "Ant"]
    assert hand(game, 0, 1) == hand(game, None, 1) == [None]
    assert hand(game, 1, 1) == names(game.state()["players"][1]["hand"])


def test_a_hidden_choice_mixes_a_known_hand(start):
    game = start("draw 4 from deck to player 2.hand", "player 2 acts: keep")
    assert hand(game, 0, 1) == ["Ant", "Ant", "Bee", "Cat"]
    game.play(1, "keep Bee")
    assert (hand(game, 0, 1), hand(game, 0, 1, "kept")) == ([None] * 3, [None])
    assert texts(game, 0)[-2:] == [
        "Player 2: keep a hidden card",
        "A hidden card goes from Player 2's hand to their kept pile.",
    ]


def test_a_choice_among_identical_cards_hides_nothing(start):
    game = start("draw 2 from deck to player 2.hand", "player 2 acts: keep")
    game.play(1, "keep Ant")
    assert (hand(game, 0, 1), hand(game, 0, 1, "kept")) == (["Ant"], ["Ant"])


def test_a_card_played_face_up_leaves_the_rest_known(start):
    game = start("draw 4 from deck to player 2.hand", "player 2 acts: lay")
    game.play(1, "lay Bee")
    assert hand(game, 0, 1) == ["Ant", "Ant", "Cat"]


@pytest.mark.parametrize("drawn", ["Ant", "Bee"])
def test_a_known_copy_is_played_first(start, drawn):
    lines = ["draw 1 from deck to pit", "shuffle deck", "draw 1 from deck to player 2.hand"]
    game = start(*lines, "move pit to player 2.hand", "player 2 acts: lay", chance="manual")
    game.play(rulec.CHANCE, drawn)
    while game.waiting == (rulec.CHANCE,):
        game.play(rulec.CHANCE, game.moves(rulec.CHANCE)[0])
    assert hand(game, 0, 1) == ["Ant", None]
    game.play(1, "lay Ant")
    assert hand(game, 0, 1) == [None]


def test_a_field_does_not_name_a_card_that_was_chosen_unseen(start):
    game = start("draw 4 from deck to player 2.hand", "player 2 acts: mark")
    game.play(1, "mark Cat")
    assert [game.view(seat)["table"]["marked"] for seat in (0, 1)] == [None, "Cat"]
    assert texts(game, 0)[-1] == "Marked: a hidden card."


def test_picks_are_hidden_while_they_last_and_cost_no_knowledge_once_shown(start):
    lines = ["draw 4 from deck to player 2.hand", "player 2 chooses up to 3 some in player 2.hand"]
    game = start(*lines, "show some")
    game.play(1, "choose Cat")
    assert hand(game, 0, 1) == [None] * 4
    shown = set()
    for seed in range(30):
        copy = game.resample(0, seed)
        copy.play(1, "skip")
        shown.add(texts(copy, 0)[-1].split()[0])
    assert shown == {"Ant", "Bee", "Cat"}
    game.play(1, "skip")
    assert hand(game, 0, 1) == ["Ant", "Ant", "Bee", "Cat"]
    assert texts(game, 0)[-1] == "Cat in Player 2's hand is shown."


def test_show_and_tell_reach_only_their_audience(start):
    lines = ["shuffle deck", "show first(deck) to player 2", 'tell "Psst." to player 2']
    game = start(*lines, 'tell "Mind {deck[2]}."')
    top = game.state()["table"]["deck"][0]["name"]
    assert texts(game, 0) == texts(game, None) == ["The deck is shuffled.", "Mind deck#2."]
    assert texts(game, 1)[1:3] == [f"{top} in the deck is shown to Player 2.", "Psst."]


def test_sentences(start):
    game = start(
        "draw 4 from deck to toys",
        "shuffle toys",
        "draw 1 from deck to pit",
        "decrease player 2.coins by 3",
        "set player 3.ready to true",
        "set first(pit).ticks to 2",
        "score 2 for player 3",
    )
    game.play(0, "wait")
    assert texts(game, 0) == [
        "2x Ant, Bee and Cat go from the deck to the toys.",
        "The toys are shuffled.",
        "Dog goes from the deck to the pit pile.",
        "Player 2's coins: 1 (-3).",
        "Player 3's ready: yes.",
        "Dog's ticks: 2.",
        "Player 1: wait",
        "The game is over, with 0 for Player 1, 0 for Player 2 and 2 for Player 3. Player 3 wins.",
    ]


def scribble(data):
    for value in list(data.values() if isinstance(data, dict) else data):
        if isinstance(value, dict | list):
            scribble(value)
    data.clear()


@pytest.mark.parametrize("name", ["carnival_of_monsters", "nightmare_tcg"])
def test_a_caller_may_change_a_view_or_a_log(name):
    game = load(name).start(seed=1)
    before = repr((game.view(0), game.log(0)))
    scribble([game.view(0), game.log(0), game.state()])
    assert repr((game.view(0), game.log(0))) == before
