"""What `game.changes` says of small games. The expected entries are read off their rules."""

import json
import re
from random import Random

import pytest

import rulec
from rulec.testing import leaks
from rulec.testing.inside import model_of, program_of
from rulec_interpreter.game import examples
from tests.support.cli import check_schema, schemas
from tests.support.games import ROOT, load, names_in, play_on
from tests.support.patches import Client, follow
from tests.support.yard import yard

# Unshuffled, the deck is Awl, Awl, Awl, Saw, Saw, Saw, Axe, Crate, Crate, Chest.
REST = "action rest\n"
# The view shows an unshuffled deck only from the first pause on.
LATER = "player 1 acts: rest"


def after(rules, *moves, seat=0, **more):
    """The entries of the last move, or of the setup, without the pause."""
    game, client = yard(rules + "\n" + REST, **more).start(2, 1), Client(seat)
    entries = client.check(game)[1:]
    for move in moves:
        game.play(*((0, move) if isinstance(move, str) else move))
        entries = client.check(game)
    assert game.rewound(len(moves)).changes(seat) == check_schema("changes", client.entries)
    assert entries[-1]["type"] == "pause"
    return entries[:-1]


def main(*lines):
    return "phase main:\n" + "".join(f"    {line}\n" for line in (*lines, "player 1 acts: rest"))


def steps(entry):
    """A card stands as its name."""

    def short(value):
        return value["name"] if isinstance(value, dict) else value

    return [tuple(map(short, step.values())) for step in entry["patch"]]


def test_the_very_copy_that_moves_is_moved():
    *_, entry = after(main("draw 3 from deck to pool", "move last(take(2, pool)) to tools"))
    assert entry == {
        "type": "cards",
        "rule": None,
        "from": {"pile": "pool"},
        "to": {"pile": "tools"},
        "cards": ["Awl"],
        "patch": [{"op": "move", "from": "/table/pool/1", "path": "/table/tools/0"}],
    }


def test_a_hidden_card_moves_as_null_and_is_revealed_where_it_arrives():
    rules = main(LATER, "shuffle deck", "draw 1 from deck to player 1.hand")
    (_, shuffle, mine), (*_, theirs) = after(rules, "rest"), after(rules, "rest", seat=1)
    assert steps(shuffle) == [("replace", f"/table/deck/{index}", None) for index in range(10)]
    moved = ("move", "/table/deck/0", "/players/0/hand/0")
    assert steps(mine) == [moved, ("replace", "/players/0/hand/0", mine["cards"][0])]
    assert (steps(theirs), theirs["cards"]) == ([moved], [None])
    assert theirs["to"] == {"pile": "hand", "seat": 0}


def test_a_card_that_is_searched_for_does_not_tell_where_it_lay():
    *_, entry = after(main("shuffle deck", 'move (c in deck where c is "Axe") to pool'))
    assert steps(entry)[0] == ("move", "/table/deck/0", "/table/pool/0")


def test_a_card_that_is_picked_by_its_place_leaves_that_place():
    rules = main("shuffle deck", "player 1 chooses card in deck", "move card to pool")
    for seat in (0, 1):
        move, entry = after(rules, "choose deck#4", seat=seat)
        assert (move["action"], move["args"]) == ("choose", ["deck#4"])
        assert steps(entry)[0] == ("move", "/table/deck/3", "/table/pool/0")


def test_a_card_goes_straight_to_its_place():
    rules = main(LATER, "draw 4 from deck to pool", "move last(deck) to top of pool")
    *_, entry = after(rules, "rest")
    assert steps(entry) == [("move", "/table/deck/5", "/table/pool/0")]


def test_a_card_goes_on_to_the_card_after_it():
    rules = main(
        LATER,
        "draw 8 from deck to player 2.bench",
        'for box in deck where box is Box and box is "Chest":',
        "    move first(deck) to box.inside",
    )
    *_, entry = after(rules, "rest")
    assert entry["to"] == {"pile": "inside", "card": "Chest"}
    assert steps(entry) == [
        ("move", "/table/deck/0", "/table/deck/1"),
        ("move", "/table/deck/1", "/table/deck/0/fields/inside/0"),
    ]


def test_each_change_of_a_field_has_its_own_patch():
    first, second = after(main("increase player 2.coins by 3", "decrease player 2.coins by 1"))
    assert steps(first) == [("replace", "/players/1/coins", 3)]
    patch = [{"op": "replace", "path": "/players/1/coins", "value": 2}]
    data = {"field": "coins", "seat": 1, "value": 2, "was": 3}
    assert second == {"type": "set", "rule": None, **data, "patch": patch}


def test_another_players_move_hides_what_stays_hidden():
    rules = main("shuffle deck", "draw 1 from deck to player 1.hand", "player 1 acts: bury")
    rules += "action bury(card in me.hand, depth in 1 to 2):\n    move card to deck"
    game = yard(rules + "\n" + REST).start(2, 1)
    move, _ = after(rules, game.moves(0)[1], seat=1)
    assert (move["move"], move["args"]) == ("bury a hidden card 2", [None, 2])


def test_a_tell_comes_in_its_pieces():
    (entry,) = after(main('tell "{player 2} takes {1 + 1} card(s)."'))
    assert entry["text"] == "Player 2 takes 2 cards."
    assert entry["parts"] == [None, " takes ", None, " card(s)."]
    assert entry["values"] == [1, 2]


def test_a_hidden_field_is_patched_only_while_the_seat_may_know_it():
    rules = "player:\n    purse: int, seen by owner\n" + main(
        "set player 1.purse to 4", "show player 1.purse to player 2", "set player 1.purse to 5"
    )
    for seat, values in ((0, [4, 5]), (1, [4, None]), (None, [])):
        patches = [steps(entry) for entry in after(rules, seat=seat)]
        assert patches == [[("replace", "/players/0/purse", value)] for value in values]


def test_an_example_starts_from_its_own_position():
    ruleset = load("hearts")
    game = examples._Run(program_of(ruleset), model_of(ruleset).examples[0]).game
    (client,) = follow(game, Random(1), 3, seats=[0])
    players = next(step for step in client.entries[0]["patch"] if step["path"] == "/players")
    assert [names_in(one["hand"]) for one in players["value"][:2]] == [
        ["2C", "3C", "4C"],
        [None, None, None],
    ]


def test_a_card_that_came_into_sight_is_not_mixed_with_those_that_leave_at_the_same_instant():
    rules = main(
        "shuffle deck",
        "draw 3 from deck to player 2.hand",
        "let cards = take(2, player 2.hand)",
        "move card to (if card == first(cards) then pool else deck) for card in cards",
    )
    game = yard(rules + REST).start(2, 1)
    Client(0).check(game)
    for seed in range(10):
        assert game.resample(0, seed).view(0) == game.view(0)


def causes(entries):
    return [(entry["value"], entry["rule"]) for entry in entries if entry["type"] == "set"]


def test_the_innermost_rule_is_the_cause_even_after_a_choice():
    rules = (
        main("player 1 acts: go", "set n to 5")
        + """
action go:
    set n to 1
event ring
phase help:
    set n to 2
    announce ring
rule outer "Outer.":
    when go:
        me may "Go on?":
            do help
        set n to 4
rule inner "Inner.":
    when ring:
        set n to 3
"""
    )
    assert causes(after(rules, "go")) == [(1, None)]
    expected = [(2, "outer"), (3, "inner"), (4, "outer"), (5, None)]
    assert causes(after(rules, "go", "accept")) == expected


def test_a_rule_that_ends_a_phase_has_ended_too():
    rules = (
        main("announce dawn", "set n to 3")
        + """
event dawn
event noon
phase day:
    announce noon
    set n to 99
rule starts "Starts.":
    when dawn:
        do day
        set n to 2
rule stops "Stops.":
    when noon:
        set n to 1
        end day
"""
    )
    assert causes(after(rules)) == [(1, "stops"), (2, "starts"), (3, None)]


def test_each_stretch_of_at_once_has_its_own_causes():
    rules = main(
        "for p in players at once:",
        "    increase n by 1",
        "    announce visit(p)",
        "    p acts: rest",
        "    increase n by 1",
    )
    rules += """
event visit(p: Player)
rule toll "Toll.":
    when visit(p) if p == player 1:
        p may "Pay?":
            increase n by 1
"""
    assert causes(after(rules)) == [(1, None), (2, None)]
    assert causes(after(rules, (1, "rest"))) == [(3, None)]
    assert causes(after(rules, (1, "rest"), "accept")) == [(4, "toll")]


HUMS = """
player:
    sleeve: pile of Card, seen by owner, in play
ability hums "Hums.":
    when rest:
        increase n by 1
"""


def test_a_hidden_cards_rule_is_named_only_to_those_who_see_the_card():
    rules = main("shuffle deck", 'move take(1, (c in deck where c is "Awl")) to player 1.sleeve')
    for seat, rule in ((0, "hums"), (1, None), (None, None)):
        assert causes(after(rules + HUMS, "rest", seat=seat, awl="hums")) == [(1, rule)]


def test_a_rule_that_tests_hidden_cards_is_not_named():
    rules = main("draw 1 from deck to player 1.hand")
    for name, test in (("open", "count(me.hand) == 1"), ("sly", 'first(me.hand) is "Awl"')):
        rules += f'rule {name} "Counts.":\n    when rest if {test}:\n        increase n by 1\n'
    assert causes(after(rules, "rest", seat=1)) == [(1, "open"), (2, None)]


def test_twins_find_a_rule_whose_name_tells_a_hidden_card():
    rules = main("shuffle deck", "announce dealt(first(deck))") + "event dealt(card: Card)\n"
    for name, test in (("tool", "is"), ("box", "is not")):
        rules += f'rule {name} "Counts.":\n    when dealt(card) if card {test} Tool:\n'
        rules += "        increase n by 1\n"
    ruleset = yard(rules + REST)
    found = (leaks.look(ruleset.start(2, seed), Random(seed))[0] for seed in range(200))
    diagnostic = next(filter(None, found)).finding(None).diagnostic
    assert "a `set` entry of the changes has the `rule`" in diagnostic.help
    assert diagnostic.span.text in ("tool", "box")


def test_a_grids_spaces_move_with_its_cards():
    rules = "table:\n    land: grid of Card\n" + main(
        "draw 1 from deck to land at space(1, 1)",
        "draw 1 from deck to land at space(2, 1)",
        "move first(land) to land at space(3, 5)",
    )
    *_, vacated, moved, laid = after(rules)
    assert (vacated["space"], laid["space"], laid["card"]) == ([1, 1], [3, 5], "Awl")
    assert steps(moved) == [
        ("remove", "/table/land.spaces/0"),
        ("move", "/table/land/0", "/table/land/1"),
        ("add", "/table/land.spaces/1", [3, 5]),
    ]


@pytest.mark.parametrize(
    ("lines", "moves", "expected"),
    [
        ([], [], {"kind": "act"}),
        (["all players secretly: rest"], [], {"kind": "seal"}),
        (["first of players may: rest"], [], {"kind": "claim"}),
        (['player 1 may "Well?":', "    set n to 1"], [], {"kind": "may", "words": ["Well?"]}),
        (["player 1 chooses x in 1 to 3"], [], {"kind": "choose", "least": 1, "most": 1}),
        (
            ["player 1 may choose x in 1 to 3:", "    set n to x"],
            [],
            {"kind": "choose", "least": 0, "most": 1},
        ),
        *(
            (
                [f"player 1 chooses {count} xs in 1 to 9"],
                ["choose 4"],
                {"kind": "choose_many", "least": least, "most": 3},
            )
            for count, least in (("up to 3", 0), ("2 to 3", 2), ("exactly 3", 3))
        ),
        (
            ["player 1 pays 5 from c in Colour up to 3 as x:", "    increase n by x"],
            ["pay 2 red"],
            {"kind": "pay", "due": 3},
        ),
    ],
)
def test_a_prompt_says_its_kind_and_bounds(lines, moves, expected):
    game = yard(main(*lines) + REST).start(2, 1)
    for move in moves:
        game.play(0, move)
    asking = check_schema("view", game.view(0))["asking"]
    assert {key: asking[key] for key in asking.keys() - {"text", "chosen"}} == expected


@pytest.fixture
def game():
    return play_on(load("gift_craft").start(3, 5), Random(5), 8)


def test_undo_gives_the_entries_that_there_were_then(game):
    then = game.changes(1)
    play_on(game, Random(1), 5)
    assert game.changes(1)[: len(then)] == then == game.rewound(8).changes(1)


def test_a_restored_game_has_the_same_entries(game):
    assert load("gift_craft").restore(game.save()).changes(None) == game.changes(None)
    assert game.clone(trace=False).clone(trace=True).changes(2) == game.changes(2)


def test_copies_go_their_own_ways(game):
    game.changes(0)
    for seed, one in enumerate([game.clone(), game, game.clone()]):
        (client,) = follow(one, Random(seed), 4, seats=[0])
        assert client.entries == one.rewound(len(one.history)).changes(0)


def test_a_resample_goes_on_from_the_seats_entries(game):
    guess, spectated, mine = game.resample(1, 7), game.changes(None), game.changes(1)
    play_on(game, Random(2), 3)
    assert guess.changes(1) == mine
    assert guess.changes(0)[:-1] == spectated == guess.changes(None)
    follow(guess, Random(3), 5)
    follow(guess.resample(0, 1), Random(4), 3)


def test_the_caller_may_change_what_it_gets(game):
    def scribble(data):
        if isinstance(data, dict | list):
            for item in data.values() if isinstance(data, dict) else data:
                scribble(item)
            data.clear()

    client = Client(0)
    for _ in range(6):
        scribble(game.changes(0))
        client.check(play_on(game, Random(1), 1))
    assert json.dumps(game.changes(0)) == json.dumps(client.entries)


def test_a_move_that_fails_leaves_no_entry():
    rules = main("player 1 acts: rest, fall") + REST
    game = yard(rules + "action fall:\n    set n to 1\n    decrease me.coins by n\n").start(2, 1)
    client = Client(0)
    client.check(game)
    with pytest.raises(rulec.RuleFailure):
        game.play(0, "fall")
    assert client.check(game) == []
    game.play(0, "rest")
    assert [entry["type"] for entry in client.check(game)] == ["move", "pause"]


def test_since_counts_entries(game):
    entries = game.changes(0)
    for since in range(len(entries) + 2):
        assert game.changes(0, since) == entries[since:]


@pytest.mark.parametrize(("seat", "since"), [(3, 0), (-1, 0), ("0", 0), (0, -1), (0, 1.0)])
def test_bad_arguments_are_refused(game, seat, since):
    with pytest.raises(rulec.InvalidSettings):
        game.changes(seat, since)


def test_an_untraced_game_has_no_changes(game):
    with pytest.raises(rulec.InvalidSettings, match="`changes` needs a traced game"):
        game.clone(trace=False).changes(0)


def test_the_manual():
    text = (ROOT / "docs/changes.md").read_text(encoding="utf-8")
    (code,), (entry,) = (
        re.findall(f"```{one}\n(.*?)```", text, re.S) for one in ("python", "json")
    )
    names = {}
    exec(code, names)
    assert json.loads(entry) in names["game"].changes(1)
    types = [
        one["$ref"].split("/")[-1] for one in schemas()["changes.json"]["$defs"]["change"]["oneOf"]
    ]
    assert set(types) <= set(re.findall(r"^\| `(\w+)` \|", text, re.M))
