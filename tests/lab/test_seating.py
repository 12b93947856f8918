from collections import Counter
from itertools import combinations, permutations

import pytest

from rulec.lab.seating import Seating, seed_of


def games(players, bots, decks, count):
    seating = Seating(players, list(bots), list(decks))
    return [seating.of(seed_of(-7, number)) for number in range(count)]


def test_each_round_gives_every_bot_every_seat():
    played = games(4, "abcd", "", 24)
    for start in range(0, 24, 4):
        for seat in range(4):
            assert {one.bots[seat] for one in played[start : start + 4]} == set("abcd")
    assert {one.bots for one in played} == set(permutations("abcd"))


def test_fewer_bots_are_repeated():
    assert {"".join(one.bots) for one in games(3, "ab", "", 3)} == {"aab", "aba", "baa"}


@pytest.mark.parametrize(("players", "decks"), [(2, "wxyz"), (3, "vwxyz"), (3, "xyz")])
def test_every_bot_deck_and_seat_meet_equally_in_every_line_up(players, decks):
    line_ups = list(combinations(decks, players))
    met = Counter(
        (tuple(sorted(one.decks)), seat, one.bots[seat], one.decks[seat])
        for one in games(players, "abc"[:players], decks, players**2 * len(line_ups))
        for seat in range(players)
    )
    assert {key[0] for key in met} == set(line_ups)
    assert len(met) == len(line_ups) * players**3
    assert set(met.values()) == {1}


def test_bots_and_decks_come_in_every_order():
    assert len(set(games(3, "abc", "xyz", 36))) == 6 * 6
