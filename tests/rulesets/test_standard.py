"""The standard library, apart from the games that use it."""

import re
from importlib.resources import files
from pathlib import Path

import pytest

import rulec
from rulec.testing.examples import run_examples

ROOT = Path(__file__).parents[2]
NAMES = sorted(
    entry.name.removesuffix(".rules")
    for entry in (files("rulec_dsl") / "standard").iterdir()
    if entry.name.endswith(".rules")
)


def source_of(name):
    return (files("rulec_dsl") / "standard" / f"{name}.rules").read_text(encoding="utf-8")


EVERYTHING = """rulec 1

game "Everything":
    players 2 to 4

{includes}

table:
    discard: pile of PlayingCard

value hand_strength(p: Player): int = count(p.hand)

player:
    discard: pile of Card

action wait

phase main:
    do deal(2)
    do pause

phase pause:
    player 1 acts: wait

phase turn(p: Player):
    p acts: wait

phase respond(p: Player):
    p acts: wait

phase draw_three:
    do draw_reshuffling(3, deck, player 1.hand, discard)

example "A deal goes round one card at a time, and stops when the deck is empty":
    given 3 players in main:
        deck: "2C", "3C", "4C", "5C", "6C"
    expect (card.name for card in player 1.hand) == ["2C", "5C"]
    expect (card.name for card in player 3.hand) == ["4C"]

example "Hands pass left":
    given 3 players in pass_hands_left:
        player 1.hand: "2C"
        player 3.hand: "3C", "4C"
    expect first(player 2.hand) is "2C"
    expect count(player 1.hand) == 2

example "Hands pass right":
    given 3 players in pass_hands_right:
        player 1.hand: "2C"
    expect first(player 3.hand) is "2C"

example "A deck that is just enough is not refilled":
    given 2 players in draw_three:
        deck: "2C", "3C", "4C"
        discard: "5C"
    expect count(discard) == 1

example "A short deck is drawn before the discards":
    given 2 players in draw_three:
        deck: "2C"
        discard: "5C", "6C", "7C"
        chance: "7C", "5C"
    expect (card.name for card in player 1.hand) == ["2C", "7C", "5C"]

example "When both piles run out, fewer cards are drawn":
    given 2 players in draw_three:
        deck: "2C"
        discard: "5C"
    expect count(player 1.hand) == 2

example "Ties share a place and use up the next":
    given 2 players in pause
    expect (finishing_place(n, [5, 3, 3, 1]) for n in [5, 3, 1]) == [1, 2, 4]
    expect (is_tied(n, [5, 3, 3, 1]) for n in [5, 3, 1]) == [false, true, false]

example "Turns pass over those who are out":
    given 4 players in pause:
        player 1.out: true
        player 4.out: true
    expect next_in(player 3) == player 2
    expect next_in(player 1) == player 2

example "The last one in follows themselves":
    given 2 players in pause:
        player 1.out: true
    expect next_in(player 2) == player 2

example "A trick goes to the highest of the suit led, counting from the leader":
    given 3 players in play_trick:
        leader: player 3
        player 1.hand: "9C", "AD"
        player 2.hand: "AS"
        player 3.hand: "2C"
    player 3 plays "play 2C"
    expect player 1 cannot "play AD" because follow_suit
    player 1 plays "play 9C"
    player 2 plays "play AS"
    expect leader == player 1
    expect count(player 1.taken) == 3
"""


ON_THE_PACK = """rulec 1

game "On the Pack":
    players 2 to 6

{includes}

replace value packs: 1 or more = 2
replace value lowest_rank: 2 to 14 = 7
replace value aces_high: bool = false
replace shown value trumps: maybe Suit = called

table:
    called: maybe Suit

phase main:
    do deal_from(dealer.left, 1)

example "Two short packs keep their aces, and have four jokers":
    given 2 players in main
    expect count(deck) + 2 == 2 * (4 * 8 + 2)
    expect rank_of("AS") == 1 and rank_of("KS") == 13
    expect is_red("AD") and is_red("AH") and not is_red("AC") and not is_red("AS")

example "A deal starts where it is told to":
    given 3 players in main:
        dealer: player 2
        deck: "7C", "8C", "9C"
    expect (first(p.hand).name for p in players) == ["8C", "9C", "7C"]

example "Six players sit opposite their partners":
    given 6 players in main:
        player 2.tricks: 1
        player 5.tricks: 2
    expect team(player 5) == [player 5, player 2] and team_tricks(player 2) == 3

example "A low ace loses, the first of equal cards wins, and who is out is passed over":
    given 4 players in play_hand:
        player 2.out: true
        player 3.hand: "AC"
        player 4.hand: "7C"
        player 1.hand: "7C"
    player 3 plays "play AC"
    player 4 plays "play 7C"
    player 1 plays "play 7C"
    expect (p.tricks for p in players) == [0, 0, 0, 1]

example "A joker follows trumps, and beats them":
    given 2 players in play_trick:
        called: hearts
        player 1.hand: "KH"
        player 2.hand: "Black Joker", "9S"
    player 1 plays "play KH"
    expect player 2 cannot "play 9S" because follow_suit
    player 2 plays "play Black Joker"
    expect leader == player 2

example "With no trumps a joker still wins":
    given 3 players in play_trick:
        player 1.hand: "KH"
        player 2.hand: "Black Joker"
        player 3.hand: "QH"
    player 1 plays "play KH"
    player 2 plays "play Black Joker"
    player 3 plays "play QH"
    expect leader == player 2
"""
# `deck` and `pack` declare the same names, so each has its own family of files.
PACK_FILES = [name for name in NAMES if name == "pack" or "standard pack" in source_of(name)]


@pytest.mark.parametrize(
    ("rules", "names"),
    [
        (EVERYTHING, [name for name in NAMES if name not in PACK_FILES]),
        (ON_THE_PACK, ["jokers", "trick_taking"]),
    ],
    ids=["deck", "pack"],
)
def test_the_files_work_together(rules, names, tmp_path):
    includes = "\n".join(f"include standard {name}" for name in names)
    main = tmp_path / "everything.rules"
    main.write_text(rules.format(includes=includes), encoding="utf-8")

    results = run_examples(rulec.load(main)).results

    assert len(results) == rules.count("\nexample ")
    assert [(result.title, result.failure) for result in results if result.failure] == []


def test_the_deck_has_every_rank_of_every_suit():
    cards = {card["name"]: card["fields"] for card in rulec.load("hearts").cards}

    assert cards == {
        letter + suit[0].upper(): {"suit": suit, "rank": rank}
        for rank, letter in enumerate("23456789TJQKA", start=2)
        for suit in ["clubs", "diamonds", "hearts", "spades"]
    }


@pytest.mark.parametrize("name", NAMES)
def test_each_file_is_documented_and_used(name):
    assert f"\n## {name}\n" in (ROOT / "docs" / "standard-library.md").read_text(encoding="utf-8")
    games = [*ROOT.glob("rulesets/**/*.rules"), *ROOT.glob("examples/**/*.rules")]
    games.append(ROOT / "docs" / "standard-library.md")
    include = re.compile(rf"^include standard {name}$", re.MULTILINE)
    assert any(include.search(path.read_text(encoding="utf-8")) for path in games)
