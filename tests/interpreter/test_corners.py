"""Rulesets that lean on the generated code's shortcuts."""

import pytest

import rulec
from tests.support.yard import yard

SWELLING = {
    "ranges": ("let xs = (1 to 90000 for i in 1 to 90000)", "list-too-long"),
    "shared": (
        "let a = 1 to 100\n    let b = (a for i in a)\n    let c = (b for i in a)",
        "list-too-long",
    ),
    "doubled": (
        "let a = [1 to 900]\n    repeat 9 times:\n        set a to a + a",
        "list-too-long",
    ),
    "written out": ("let a = 1 to 60000\n    let b = [a, a]", "list-too-long"),
    "subsets": ("let a = subsets((1 to 900 for i in 1 to 8))", "list-too-long"),
    "copied": ("let a = 1 to 90000\n    for i in a:\n        let xs = 1 to 9000", "too-many-steps"),
    "lasting": (
        "for i in 1 to 90000:\n        until end of main:\n            v increases by 1",
        "too-many-steps",
    ),
}
OWNERLESS = {
    "an effect's test": """
card "Awl" "":
    effect if owner.coins > 0:
        increase n by 1
phase main:
    draw 1 from deck to pool
    set n to count(effects(pool))
""",
    "inside a card": """
table:
    shrine: pile of Card, in play for players
event rang
card "Awl" "":
    when rang:
        increase owner.coins by 1
phase main:
    for box in take(1, (b in deck where b is Box)):
        move box to shrine
        draw 1 from deck to box.inside
    announce rang
""",
}


def failure_of(rules):
    with pytest.raises(rulec.RuleFailure) as raised:
        yard(rules).start(2, 1)
    return raised.value.diagnostic.code


@pytest.mark.parametrize(("body", "code"), SWELLING.values(), ids=SWELLING)
def test_lists_cannot_outgrow_the_limits(body, code):
    assert failure_of(f"value v: int = 1\nphase main:\n    {body}\n") == code


@pytest.mark.parametrize("rules", OWNERLESS.values(), ids=OWNERLESS)
def test_a_card_on_the_table_has_no_owner(rules):
    assert failure_of(rules) == "no-owner"


def test_a_playout_works_out_no_list_that_a_listing_would_not():
    game = yard("""
action carve(tool in tools, depth in 1 to first(tools).size)
action wait
phase main:
    player 1 acts: carve, wait
""").start(2, 1)
    game.playout(1)
    assert game.history == ((0, "wait"),)


def test_picks_that_count_on_a_rule_to_bar_them_do_not_spoil_a_refusal():
    game = yard("""
action go
action give(k in 1 to 6 / n rounded down)
rule some "There must be something to give.":
    give requires n > 0
phase main:
    player 1 acts: give, go
""").start(2, 1)
    assert [offer.move for offer in game.offers(0)] == ["go"]
    with pytest.raises(rulec.IllegalMove, match="The choice is between: go"):
        game.play(0, "og")


def test_an_invariant_stops_at_the_first_item_as_any_other_test_does():
    game = yard("""
invariant "Somebody holds a card.":
    (p in players where first(p.hand) in p.hand) is not empty
phase main:
    draw 1 from deck to player 1.hand
    score 1 for player 1
""").start(2, 1)
    assert game.scores == (1, 0)


@pytest.mark.filterwarnings("error")
def test_compiling_a_test_of_what_is_surely_there_warns_of_nothing():
    game = yard("""
value has(xs: maybe list of int): bool = xs is not nothing
value lacks(x: maybe int): bool = x is nothing
phase main:
    let a = 1
    if has([a, a]) and not lacks(abs(a)) and not lacks(4 / 2 rounded down):
        score 1 for player 1
""").start(2, 1)
    assert game.scores == (1, 0)
