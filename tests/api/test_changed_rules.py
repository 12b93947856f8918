"""What `reopen` makes of each kind of edit, in a game that is small enough to follow."""

import json
from functools import cache
from random import Random

import pytest

import rulec
from tests.support.cli import check_schema, run
from tests.support.games import play_on
from tests.support.table_edits import check_lives, piles

RULES = """rulec 1
game "Orchard" "Pick fruit and eat it.":
    players 2

option sides: 2 to 99 = 20 "The die."
option turns: 1 to 99 = 40 "How long it lasts."
option bonus: 0 to 9 = 0 "For each fruit."

card Fruit:
    worth: int
    bites: 0 or more = 0

table:
    deck: pile of Fruit, seen by nobody
    discard: pile of Fruit
    rolled: int

player:
    hand: pile of Fruit, seen by owner

cards Fruit from "fruit.csv" into deck

invariant "No fruit is lost.":
    count(deck) + count(discard) + sum(count(p.hand) for p in players) == TOTAL

phase main:
    shuffle deck
    for p in players:
        draw 1 from deck to p.hand
    repeat turns times:
        for p in players:
            if deck is empty:
                move discard to deck
                shuffle deck
            draw 1 from deck to p.hand
            chance chooses die in 1 to sides
            set rolled to die
            p acts: eat

action eat(fruit in me.hand, mouths in 1 to 2):
    move fruit to discard
    increase fruit.bites by mouths
    score fruit.worth + fruit.bites + bonus for me
"""
FRUIT = "Apple,2,1 Apple_Pie,1,2 Pear,2,3 Plum,1,4 2,1,5 Fig,1,6 Date,1,6 Lime,3,7"
DECK, HANDS = ("table", "deck"), [("players", seat, "hand") for seat in range(2)]


def files(fruit=FRUIT, *changes):
    rows = [row.replace("_", " ") for row in fruit.split()]
    rules = RULES.replace("TOTAL", str(sum(int(row.split(",")[1]) for row in rows)))
    for old, new in changes:
        assert old in rules
        rules = rules.replace(old, new)
    return {"orchard.rules": rules, "fruit.csv": "\n".join(["name,copies,worth", *rows])}


@cache
def orchard(*edits):
    return rulec.load_files(files(*edits))


def played(moves, seed=1, **settings):
    return play_on(orchard().start(seed=seed, **settings), Random(seed), moves)


def such_that(test, moves):
    return next(game for seed in range(200) if test(game := played(moves, seed)))


def reopened(game, *edits):
    opened = orchard(*edits).reopen(game.save())
    for note in opened.notes:
        check_schema("note", note)
    check_lives(orchard(*edits), opened.game)
    return opened


def said(opened, kind, *keys):
    return [tuple(note[key] for key in keys) for note in opened.notes if note["type"] == kind]


def public(opened):
    return [note for note in opened.notes if not note["secret"]]


def test_unchanged_rules_have_nothing_to_say():
    opened = reopened(played(5))
    assert (opened.rules_changed, opened.cut, opened.notes, opened.saved_moves) == (
        False,
        "",
        [],
        5,
    )


def test_an_untraced_game_and_one_saved_at_each_move_give_the_same_save():
    whole, stepwise, untraced = played(25), played(0), played(25, trace=False)
    for move in whole.history:
        stepwise.save()
        stepwise.clone().playout(1)
        stepwise.play(*move)
    assert stepwise.save() == untraced.save() == whole.save()


def test_reordered_rows_change_nothing_now_or_later():
    game = played(25)
    opened = reopened(game, " ".join(reversed(FRUIT.split())))
    assert [note["type"] for note in opened.notes] == ["reordered", "kept"]
    assert opened.game.state() == game.state()
    for seat, move in play_on(game, Random(1), 30).history[25:]:
        opened.game.play(seat, move)
    assert opened.game.state() == game.state()


def test_a_pile_that_is_not_shuffled_keeps_its_order_and_takes_new_rows_last():
    unshuffled = ("phase main:\n    shuffle deck", "phase main:")
    game = play_on(orchard(FRUIT, unshuffled).start(seed=1), Random(1), 2)
    now = piles(reopened(game, f"Kiwi,1,9 {FRUIT}", unshuffled).game)
    assert now == piles(game) | {DECK: [*piles(game)[DECK], "Kiwi"]}


@pytest.mark.parametrize("seed", range(3))
def test_a_new_card_joins_the_latest_shuffle_of_a_deck_that_has_run_out(seed):
    game = played(23, seed)
    opened = reopened(game, f"Kiwi,1,9 {FRUIT}")
    now = piles(opened.game)
    now[DECK].remove("Kiwi")
    assert (now, opened.game.scores) == (piles(game), game.scores)
    assert said(opened, "joined", "cards") == [(["Kiwi"],)]


def test_one_more_copy_waits_once_and_not_at_every_shuffle():
    game = played(43)
    opened = reopened(game, FRUIT.replace("Apple,2", "Apple,3"))
    assert opened.game.scores == game.scores
    assert len(opened.game.log(None)) == len(game.log(None)) + 2


def test_a_new_card_waits_for_the_next_shuffle_if_the_deck_has_just_run_out():
    game = played(19)
    assert piles(game)[DECK] == []
    opened = reopened(game, f"Kiwi,1,9 {FRUIT}")
    assert (piles(opened.game), said(opened, "waiting", "cards")) == (piles(game), [(["Kiwi"],)])
    assert rulec.Autoplay(orchard(f"Kiwi,1,9 {FRUIT}"), ["random"] * 2).finish(opened.game, 1).over
    assert "Kiwi" in str(piles(play_on(opened.game, Random(1), 1)))
    check_lives(orchard(f"Kiwi,1,9 {FRUIT}"), opened.game)


def test_a_new_card_joins_a_discard_pile_that_is_shuffled_before_it_becomes_the_deck():
    indent = "\n" + " " * 16
    swap = (
        f"move discard to deck{indent}shuffle deck",
        f"shuffle discard{indent}move discard to deck",
    )
    game = play_on(orchard(FRUIT, swap).start(seed=1), Random(1), 13)
    now = piles(reopened(game, f"Kiwi,1,9 {FRUIT}", swap).game)
    now[DECK].remove("Kiwi")
    assert now == piles(game)


def test_a_card_that_now_starts_in_the_deck_is_as_good_as_new():
    def starting_in(pile):
        lines = 'into deck where this is not "Plum"\ncards Fruit from "fruit.csv" into '
        box = ("rolled: int", "rolled: int\n    box: pile of Fruit")
        counted = ("    count(deck) +", "    count(box) + count(deck) +")
        return FRUIT, box, counted, ("into deck", f'{lines}{pile} where this is "Plum"')

    game = play_on(orchard(*starting_in("box")).start(seed=1), Random(1), 21)
    now = piles(reopened(game, *starting_in("deck")).game)
    now[DECK].remove("Plum")
    assert now == piles(game) | {("table", "box"): []}


def test_after_an_undo_the_kept_deal_comes_again_whoever_plays():
    game, ruleset = played(23), orchard(f"Kiwi,1,9 {FRUIT}")
    earlier = ruleset.restore(game.save()).rewound(2)
    assert piles(earlier) == piles(game.rewound(2))
    plain = earlier.clone()
    foreseen = list(rulec.Autoplay(ruleset, ["random"] * 2).play(earlier, 1))
    for move in foreseen:
        plain.play(*move)
    assert plain.over and plain.state() == earlier.state()
    check_lives(ruleset, earlier)


def test_a_failed_move_leaves_the_kept_deal():
    game, limit = played(4), ("rolled: int", "rolled: int\n    spat: 0 to 0")
    spit = ("p acts: eat", "p acts: eat, spit")
    action = ("action eat", "action spit:\n    increase spat by rolled\n\naction eat")
    carried = reopened(game, f"Kiwi,1,9 {FRUIT}", limit, spit, action).game
    before = carried.state()
    with pytest.raises(rulec.RuleFailure):
        carried.play(0, "spit")
    assert carried.state() == before


def test_fewer_copies_leave_the_undealt_first():
    game = such_that(lambda game: piles(game)[DECK].count("Lime") == 2, 2)
    opened = reopened(game, FRUIT.replace("Lime,3", "Lime,1"))
    deck = [name for name in piles(game)[DECK] if name != "Lime"]
    assert piles(opened.game) == piles(game) | {DECK: deck}
    assert said(opened, "copies", "card", "was", "value") == [("Lime", 3, 1)]


def test_of_two_dealt_copies_the_one_that_was_not_played_goes():
    def holds_one_and_the_other_ate_one(game):
        return piles(game)[HANDS[0]][0] == "Pear" and "Pear" in game.history[1][1]

    game = such_that(holds_one_and_the_other_ate_one, 2)
    opened = reopened(game, FRUIT.replace("Pear,2", "Pear,1"))
    assert (opened.game.history, said(opened, "replaced", "was")) == (game.history, [("Pear",)])


def test_a_dealt_card_that_is_gone_is_replaced_and_no_guest_can_tell():
    without = FRUIT.replace("Plum,1,4 ", "")
    game = such_that(lambda game: "Plum" in piles(game)[HANDS[1]], 2)
    opened = reopened(game, without)
    [(was, now, secret)] = said(opened, "replaced", "was", "value", "secret")
    assert (was, secret, now in piles(game)[DECK]) == ("Plum", True, True)
    assert piles(opened.game) | {DECK: []} == piles(game, {"Plum": now}) | {DECK: []}
    undealt = such_that(lambda game: "Plum" in piles(game)[DECK], 2)
    assert public(opened) == public(reopened(undealt, without))


def test_a_move_that_names_a_removed_card_cuts_the_game_there():
    game = such_that(lambda game: "Plum" in game.history[2][1], 4)
    opened = reopened(game, FRUIT.replace("Plum,1,4 ", ""))
    assert opened.game.history == game.history[:2]
    assert "Move 3, `eat Plum" in opened.cut
    assert said(opened, "cut", "moves", "saved_moves", "secret") == [(2, 4, False)]
    assert not said(opened, "kept")


@pytest.mark.parametrize(
    ("old", "new"), [("Apple", "Quince"), ("2", "Twin"), ("Pear", "Pear_Tree")]
)
def test_a_renamed_card_is_followed_and_nothing_else_with_its_name(old, new):
    game = such_that(
        lambda game: {"eat 2 2", "eat Apple Pie 2"} <= {m for _, m in game.history}, 25
    )
    opened = reopened(game, f" {FRUIT}".replace(f" {old},", f" {new},"))
    new = new.replace("_", " ")
    assert said(opened, "renamed", "was", "card", "guessed") == [(old, new, False)]
    assert (piles(opened.game), opened.game.scores) == (piles(game, {old: new}), game.scores)
    assert opened.game.history != game.history


def test_renames_that_could_be_otherwise_are_called_guesses():
    alike = reopened(played(9), FRUIT.replace("Fig", "Yuzu").replace("Date", "Sloe"))
    guesses = [("Fig", "Yuzu", True), ("Date", "Sloe", True)]
    assert said(alike, "renamed", "was", "card", "guessed") == guesses
    reworked = reopened(played(9), FRUIT.replace("Plum,1,4", "Sloe,1,8"))
    assert said(reworked, "renamed", "text") == [
        ("Sloe is taken to be Plum under a new name. That is a guess.",)
    ]
    assert said(reworked, "changed", "cards") == [(["Sloe"],)]
    elsewhere = reopened(played(0), FRUIT.replace("Plum,1,4 ", "") + " Sloe,1,8")
    assert [note["type"] for note in public(elsewhere)] == ["added", "removed"]


def rolls(game):
    return [game.rewound(at).state()["table"]["rolled"] for at in range(len(game.history) + 1)]


def test_dice_keep_their_results_while_they_can():
    game = played(8)
    extra = ("set rolled to die", "set rolled to die\n            chance chooses coin in 0 to 1")
    assert rolls(reopened(game, FRUIT, ("= 20", "= 30"), extra).game) == rolls(game)
    opened = reopened(
        game, FRUIT, ("= 20", "= 10"), ("chooses die", "chooses d"), ("to die", "to d")
    )
    pairs = list(zip(rolls(game), rolls(opened.game), strict=True))
    assert all(old == new if old <= 10 else new <= 10 for old, new in pairs)
    assert set(said(opened, "replaced", "was", "value")) == {one for one in pairs if one[0] > 10}


def test_a_changed_default_is_followed_unless_it_was_chosen():
    more = ("9 = 0", "9 = 2")
    game = played(4)
    opened = reopened(game, FRUIT, more)
    assert said(opened, "option", "option", "value", "followed") == [("bonus", 2, True)]
    assert said(opened, "score", "value") == [(score + 4,) for score in game.scores]
    opened = reopened(played(4, options={"bonus": 0}), FRUIT, more)
    assert said(opened, "option", "option", "value", "followed") == [("bonus", 0, False)]
    assert opened.game.scores == game.scores


def test_a_default_that_would_cut_the_game_is_not_followed_but_the_others_are():
    opened = reopened(played(9), FRUIT, ("9 = 0", "9 = 2"), ("= 40", "= 2"))
    expected = [("turns", 40, False), ("bonus", 2, True)]
    assert (opened.cut, said(opened, "option", "option", "value", "followed")) == ("", expected)


def test_a_rule_that_deals_otherwise_is_told_by_its_piles():
    game = played(0)
    opened = reopened(
        game,
        FRUIT,
        ("draw 1 from deck to p.hand\n    repeat", "draw 2 from deck to p.hand\n    repeat"),
    )
    assert {seat for (seat,) in said(opened, "pile", "seat")} == {None, 0, 1}
    assert public(opened) == []


@pytest.mark.parametrize("chance", ["manual", "lazy"])
def test_a_rename_is_followed_where_the_host_supplies_chance(chance):
    game = played(40, chance=chance)
    carried = orchard(FRUIT.replace("Lime", "Yuzu")).restore(game.save())
    assert piles(carried) == piles(game, {"Lime": "Yuzu"})


def test_the_hosts_edits_keep_their_cards_and_their_chance():
    game = played(2)
    game.edit('move "Plum" to player 2.hand')
    game.edit("shuffle deck")
    game.edit("chance chooses n in 1 to 1000\nset rolled to n")
    game.edit('create "Plum" in discard')
    play_on(game, Random(1), 3)
    opened = reopened(game, "Kiwi,1,9 " + FRUIT.replace("Plum", "Sloe"))
    now = piles(opened.game)
    now[DECK].remove("Kiwi")
    assert now == piles(game, {"Plum": "Sloe"})
    assert opened.game.rewound(5).state()["table"]["rolled"] == rolls(game)[5]


EXAMPLE = """example "Ripe":
    given 2 players in main:
        {}
    expect rolled > 0

action eat"""


@pytest.mark.parametrize(
    ("given", "joins"),
    [('chance: "Plum", "Fig"', True), ('deck: "Fig", "Date", "Pear", "Apple", "Lime"', False)],
)
def test_a_game_from_an_example_keeps_its_deal(given, joins):
    change = ("action eat", EXAMPLE.format(given))
    game = play_on(orchard(FRUIT, change).start(seed=1, example="Ripe"), Random(1), 12)
    opened = reopened(game, f"Kiwi,1,9 {FRUIT}", change)
    now = piles(opened.game)
    assert now[DECK].count("Kiwi") == len(said(opened, "joined")) == joins
    assert now | {DECK: [name for name in now[DECK] if name != "Kiwi"]} == piles(game)


def with_lists(fruit, listed):
    """Both players bring this list to the one deck."""
    lists = 'decks:\n    main into basket\n    list "mixed.txt"\n\n'
    lists += 'rule size "Six each.":\n    decks require count(main) == 6'
    changes = [
        ('" into deck', f'"\n\n{lists}'),
        ("seen by owner", "seen by owner\n    basket: pile of Fruit, seen by nobody"),
        ("phase main:", "phase main:\n    move p.basket to deck for p in players"),
    ]
    return files(fruit, *changes) | {"mixed.txt": listed.replace(", ", "\n")}


def test_deck_lists_follow_a_rename_and_the_rulesets_own_list():
    ruleset = rulec.load_files(with_lists(FRUIT, "3 Pear, 3 Lime") | {"own.txt": "6 Lime"})
    game = ruleset.start(seed=1, decks=["mixed", "own.txt"])
    edited = rulec.load_files(with_lists(FRUIT.replace("Lime", "Yuzu"), "2 Yuzu, 3 Pear, 1 Fig"))
    opened = edited.reopen(play_on(game, Random(1), 3).save())
    assert [deck["entries"] for deck in json.loads(opened.game.save())["decks"]] == [
        [["main", "Pear", 3], ["main", "Yuzu", 2], ["main", "Fig", 1]],
        [["main", "Yuzu", 6]],
    ]
    assert piles(opened.game) | {DECK: []} == piles(game, {"Lime": "Yuzu"}) | {DECK: []}
    assert said(opened, "deck", "seat", "followed") == [(0, True)]
    assert [note["type"] for note in public(opened)] == ["renamed"]
    check_lives(edited, opened.game)


def test_a_deck_that_has_lost_a_card_plays_on():
    ruleset = rulec.load_files(with_lists(FRUIT, "6 Pear") | {"own.txt": "5 Lime\n1 Plum"})
    game = ruleset.start(seed=1, decks=["mixed", "own.txt"])
    edited = rulec.load_files(with_lists(FRUIT.replace("Plum,1,4", "Kiwi,0,9 Sloe,1,8"), "6 Pear"))
    opened = edited.reopen(game.save(), trace=False)
    assert said(opened, "illegal_deck", "seat") == [(1,)]
    assert edited.restore(opened.game.save(), trace=False).state() == opened.game.state()


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("outcomes", [{"move": 0}], "`outcomes`"),
        ("outcomes", [{"move": 0, "shuffle": "deck", "cards": ["Fig"], "dealt": ""}], "outcome 1"),
        ("cards", [["Fig"]], "`cards`"),
        ("position", None, "`position`"),
    ],
)
def test_a_damaged_deal_is_named(key, value, words):
    save = json.dumps(json.loads(played(2).save()) | {key: value})
    with pytest.raises(rulec.InvalidSave, match=f"damaged.*{words}"):
        orchard(f"Kiwi,1,9 {FRUIT}").reopen(save)


def test_replay_and_play_say_what_changed_and_keep_a_seat_from_the_secrets(tmp_path):
    game = such_that(lambda game: "Plum" in piles(game)[HANDS[1]], 2)
    (save := tmp_path / "game.json").write_text(game.save())
    (tmp_path / "orchard").mkdir()
    for name, text in files(FRUIT.replace("Plum,1,4 ", "")).items():
        (tmp_path / "orchard" / name).write_text(text)
    assert "Plum had been dealt" in run("replay", save).out
    for words in (["replay", save, "--seat", "1"], ["play", "--load", save]):
        out = run(*words, typed="quit\n").out
        assert "Plum is gone." in out and "had been dealt" not in out
    data = check_schema("replay", run("replay", save, "--seat", "1", "--format", "json").json)
    assert [note["type"] for note in data["notes"]] == ["removed"]
