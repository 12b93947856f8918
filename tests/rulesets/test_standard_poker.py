"""The standard library's `poker_hands` and `betting`, adjusted as Texas Hold'em does not."""

import rulec
from rulec.testing.examples import run_examples

SHORT_STUD = """rulec 1

game "Short Stud":
    players 2 to 4

include standard poker_hands
include standard betting

replace value lowest_rank: 2 to 14 = 6
replace value least_bet: 1 or more = 4
replace value wager_limit(p: Player): int = least_wager(p)

player:
    hand: pile of PlayingCard

value hand_strength(p: Player): list of int = poker_strength(p.hand)

phase main:
    do ante(2)
    do betting_round(first(highest(p in players by hand_strength(p))))
    do award_pots(player 1)

example "A short pack's ace is low beneath the six":
    given 2 players in main:
        player 1.hand: "AS", "6C", "7C", "8C", "9D", "9H"
        player 2.hand: "TS", "6D", "7D", "8D", "9C"
    expect poker_hand(player 1.hand) == straight
    expect hand_strength(player 1) < hand_strength(player 2)

example "Four cards make no straight or flush":
    given 2 players in main:
        player 1.hand: "6C", "7C", "8C", "9C"
        player 2.hand: "6D", "6H"
    expect poker_hand(player 1.hand) == high_card and poker_hand(player 2.hand) == one_pair

example "Bets have a fixed size, and a short ante wins only as much from each":
    given 3 players in main:
        player 1.chips: 1
        player 2.chips: 20
        player 3.chips: 20
        player 1.hand: "AS"
        player 2.hand: "QS"
        player 3.hand: "KS"
    expect count(moves(player 2)) == 2
    player 2 plays "bet 4"
    expect count(moves(player 3)) == 3
    player 3 plays "raise_to 8"
    player 2 plays "call"
    expect (p.chips for p in players) == [3, 10, 28]

example "Two short all-ins that add up to a raise reopen the betting":
    given 4 players in main:
        player 1.chips: 30
        player 2.chips: 8
        player 3.chips: 10
        player 4.chips: 30
    player 1 plays "bet 4"
    player 2 plays "raise_to 6"
    player 3 plays "raise_to 8"
    player 4 plays "call"
    expect player 1 can "raise_to 12"
"""


def test_a_short_pack_antes_and_a_fixed_limit(tmp_path):
    main = tmp_path / "short_stud.rules"
    main.write_text(SHORT_STUD, encoding="utf-8")

    results = run_examples(rulec.load(main)).results

    assert len(results) == SHORT_STUD.count("\nexample ")
    assert [(result.title, result.failure) for result in results if result.failure] == []
