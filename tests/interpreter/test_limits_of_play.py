"""Limits count real work and memory, name the true cause, and are the same in every build."""

import subprocess
import sys
from random import Random

import pytest

import rulec
from rulec.api.folder import bundled
from rulec.api.ruleset import from_files
from rulec.testing.inside import with_passes_off
from rulec_interpreter.optimise.pipeline import PASSES
from tests.reference.generator import seeded_case
from tests.support.checking import Memory

HEAD = """rulec 1
game "Limits":
    players 2
card C:
    rank: int
table:
    deck: pile of C
    n: int
player:
    hand: pile of C
cards C from "c.csv" into deck
action go
"""
FIRST_LINE = HEAD.count("\n") + 1
CARDS = "name,rank\n" + "".join(f"C{card},{card % 13 + 1}\n" for card in range(52))
both_builds = pytest.mark.parametrize("trace", [True, False])


def load(rules):
    return from_files(Memory({"g.rules": HEAD + rules, "c.csv": CARDS}), "g.rules", "g")


def failure_of(rules, trace):
    with pytest.raises(rulec.RuleFailure) as raised:
        load(rules).start(2, 1, trace=trace)
    return raised.value.diagnostic


@both_builds
@pytest.mark.parametrize("turn", ['tell "The deck is {deck}."', "shuffle deck", "show deck"])
def test_an_endless_loop_is_blamed_whatever_it_does(turn, trace):
    found = failure_of(f"phase main:\n    while count(player 1.hand) < 5:\n        {turn}\n", trace)
    assert (found.code, found.line) == ("too-many-steps", FIRST_LINE + 1)
    assert "never ends" in found.help


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the peak of memory from /proc.")
def test_an_endless_tell_takes_bounded_memory(tmp_path):
    rules = 'phase main:\n    while n == 0:\n        tell "The deck is {deck}."\n'
    (tmp_path / "g.rules").write_text(HEAD + rules)
    (tmp_path / "c.csv").write_text(CARDS)
    program = """import rulec
try:
    rulec.load(".").start()
except rulec.RuleFailure:
    print(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0])
"""
    kilobytes = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)
    assert int(kilobytes) < 300_000


def test_much_work_with_no_endless_loop_is_not_called_one():
    rules = (
        "phase main:\n    set n to count(a in 1 to 90000 where any(b > 0 for b in a to 90000))\n"
    )
    found = failure_of(rules, False)
    assert found.code == "too-many-steps"
    assert "too many items" in found.help and "never ends" not in found.help


@both_builds
def test_a_few_legal_moves_among_many_candidates_are_offered(trace):
    game = load("""
action meld(a in me.hand, b in me.hand, c in me.hand, d in me.hand, e in me.hand)
rule run "Five in a row.":
    meld(a, b, c, d, e) requires b.rank == a.rank + 1 and c.rank == b.rank + 1
        and d.rank == c.rank + 1 and e.rank == d.rank + 1
phase main:
    draw 11 from deck to player 1.hand
    player 1 acts: meld, go
""").start(2, 1, trace=trace)
    melds = [f"meld {', '.join(f'C{low + n}' for n in range(5))}" for low in range(7)]
    assert sorted(game.moves(0)) == ["go", *melds]
    if trace:
        assert [reason.rule for reason in game.why_not(0, "meld C0, C0, C0, C0, C0")] == ["run"]
        assert game.why_not(0, "meld C9, C9, C9, C9, C9")


@both_builds
def test_every_subset_of_a_hand_can_be_scored(trace):
    game = load("""phase main:
    draw 13 from deck to player 1.hand
    score count(s in subsets(player 1.hand) where sum(c.rank for c in s) == 15) for player 1
""").start(2, 1, trace=trace)
    # There are 27 ways to write 15 as a sum of different numbers. Two need a 14 or a 15.
    assert game.scores == (25, 0)


@both_builds
def test_a_long_list_costs_nothing_once_it_has_been_gone_through(trace):
    game = load("""phase main:
    score count(s in subsets(take(16, deck)) where count(s) == 2) for player 1
    let xs = 1 to 20000
    for i in 1 to 4000:
        show [] to (p in players where p.number > 5)
    for a in deck:
        for b in deck:
            score count(c in deck where c.rank == a.rank + b.rank + 26) + 1 for player 2
""").start(2, 1, trace=trace)
    assert game.scores == (16 * 15 // 2, 52 * 52)


def test_nearly_a_million_turns_fit_in_each_move():
    game = load("""phase main:
    repeat 2 times:
        player 1 acts: go
        repeat 990000 times:
            if first(deck) in player 1.hand or any(p.hand is not empty for p in players):
                increase n by 1
""").start(2, 1, trace=False)
    game.playout(1)
    assert len(game.history) == 2


@both_builds
def test_a_trace_cannot_hoard_long_lists_and_an_untraced_game_stops_there_too(trace):
    game = load("""action recite:
    repeat 100 times:
        tell "{1 to 90000}"
phase main:
    while true:
        player 1 acts: recite
""").start(2, 1, trace=trace)
    game.play(0, "recite")
    with pytest.raises(rulec.RuleFailure, match="over 2,000,000 changes"):
        game.play(0, "recite")


@both_builds
def test_a_rule_may_count_on_an_earlier_one_to_keep_it_from_an_absent_seat(trace):
    rules = """action give(c in deck)
rule five "Only five players may give.":
    give(c) requires c.rank > 0 and count(players) >= 5
rule beats "It must beat the fifth player's hand.":
    give(c) requires c.rank > count(player 5.hand)
phase main:
    player 1 acts: give, go
"""
    files = Memory({"g.rules": HEAD.replace("players 2", "players 2 to 5") + rules, "c.csv": CARDS})
    assert from_files(files, "g.rules", "g").start(2, 1, trace=trace).moves(0) == ("go",)


def budgets(ruleset, trace, moves):
    """What is left of each budget after each move."""
    rng, found = Random(1), []
    try:
        game = ruleset.start(seed=1, trace=trace)
        while not game.over and len(found) < moves:
            found.append((game._steps, game._work, game._changes))
            seat = game.waiting[0]
            game.play(seat, rng.choice(game.moves(seat)))
    except rulec.RuleFailure as failure:
        found.append(failure.diagnostic.code)
    return found


def assert_charged_alike(ruleset, moves):
    plain = budgets(with_passes_off(ruleset, PASSES), False, moves)
    assert budgets(ruleset, False, moves) == plain
    traced = budgets(ruleset, True, moves)
    assert traced == plain or traced[-1] == "broken-invariant"


@pytest.mark.parametrize("name", bundled())
def test_the_bundled_games_are_charged_alike_in_every_build(name):
    assert_charged_alike(rulec.load(name), 300)


def test_generated_rulesets_are_charged_alike_in_every_build():
    for seed in range(12):
        assert_charged_alike(seeded_case(seed).load(), 30)


def test_the_invariants_of_one_move_share_a_budget():
    rules = """event tick
invariant "The sum is never negative." when tick:
    count(subsets(take(16, deck))) > n
phase main:
    while n == 0:
        announce tick
"""
    found = failure_of(rules, True)
    assert (found.code, found.line) == ("too-many-steps", FIRST_LINE + 2)


def test_a_long_chain_of_holders_costs_more_than_a_short_one():
    head = HEAD.replace("    rank: int\n", "    rank: int\n    under: pile of C\n")
    rules = """phase main:
    let inner = first(deck)
    for c in take({}, deck) where c != inner:
        move c to inner.under
        set inner to c
    player 1 acts: go
    set n to count(i in 1 to 100 where inner.owner is nothing)
"""

    def work_left(length):
        files = Memory({"g.rules": head + rules.format(length), "c.csv": CARDS})
        game = from_files(files, "g.rules", "g").start(2, 1)
        game.play(0, "go")
        return game._work

    assert work_left(2) - work_left(52) >= 100 * 50


def test_a_short_loop_is_not_blamed_for_what_earlier_moves_changed():
    game = load("""phase main:
    while true:
        player 1 acts: go
        repeat 1701 times:
            increase n by 1
""").start(2, 1, trace=False)
    with pytest.raises(rulec.RuleFailure, match="over 2,000,000 changes"):
        game.playout(1)
    assert len(game.history) == 2_000_000 // 1701


def test_a_loop_that_has_ended_is_not_blamed():
    rules = """phase main:
    repeat 1200 times:
        increase n by 1
    set n to count(a in 1 to 90000 where any(b > 0 for b in a to 90000))
"""
    assert "too many items" in failure_of(rules, False).help


def test_a_search_pays_only_for_the_cards_that_it_looks_at():
    game = load("""phase main:
    for a in deck:
        for b in deck:
            for c in deck:
                if any(d.rank in take(4, [1, a.rank, b.rank, c.rank]) for d in deck):
                    increase n by 1
    score n for player 1
""").start(2, 1, trace=False)
    assert game.scores == (52**3, 0)


def test_too_many_picks_to_compare_are_not_called_legal_moves():
    rules = """action meld(a in deck, b in deck, c in deck)
rule same "One card three times, if you can.":
    meld(a, b, c) requires b == a and c == a if able
phase main:
    player 1 acts: meld
"""
    assert "100,000 picks" in failure_of(rules, False).message
