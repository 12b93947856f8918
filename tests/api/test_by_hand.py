"""`game.edit`, on a small game whose numbers can be worked out from its rules."""

from random import Random

import pytest

import rulec
from rulec.common import by_hand
from tests.support.meddling import BAZAAR, FILES, at_first_turn, dealt, meddle, numbers
from tests.support.patches import Client


def names(pile):
    return [card and card["name"] for card in pile]


def hand(game, seat):
    return names(game.state()["players"][seat]["hand"])


@pytest.fixture
def sealing():
    return dealt()


@pytest.fixture
def game():
    return at_first_turn()


def test_the_pending_choice_is_asked_afresh(game):
    assert "buy Rug" in game.moves(0)
    game.edit("set player 1.coins to 4")
    assert [move for move in game.moves(0) if move.action == "buy"] == ["buy Scales"]
    assert game.history[-1] == (rulec.HOST, "set player 1.coins to 4")
    assert "buy Rug" in game.rewound(len(game.history) - 1).moves(0)


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("set player 1.conis to 4", "unknown-field", "Did you mean `coins`?"),
        ("set player 3.coins to 4", "no-such-seat", "no player 3"),
        ('move "Rugg" to market', "unknown-card", 'Did you mean "Rug"?'),
        ("set player 1.purse to 10", "out-of-range", "0 to 9"),
        ("move deck[1] to yard", "needs-space", "grid"),
        ("  # nothing\n", "bad-edit", "empty"),
        ("score count(moves(player 1)) for player 1", "bad-edit", "not in an edit"),
        ("market[1] gains haggles(1)\nmove", "unfinished-line", ""),
        ('"Booth" gains haggles(1)', "bad-edit", "ever has `haggles`"),
        ("rest " * 3000, "file-too-large", "10,000"),
    ],
)
def test_a_mistake_is_named(game, text, code, words):
    with pytest.raises(rulec.InvalidEdit) as caught:
        game.edit(text)
    (found,) = caught.value.diagnostics
    assert (found.file, found.code) == ("edit", code)
    assert words in f"{found.message} {found.help}"


@pytest.mark.parametrize(
    "last", ["decrease player 2.coins by 6", "move deck[99] to market", "while true:\n  let x = 1"]
)
def test_an_edit_that_fails_leaves_nothing_behind(game, last):
    before = game.save(), game.state(), game.changes(0), game.moves(0)
    with pytest.raises(rulec.RuleFailure) as caught:
        game.edit(f"set player 1.coins to 9\nmove deck[1] to market\n{last}")
    assert caught.value.diagnostic.file == "edit"
    assert (game.save(), game.state(), game.changes(0), game.moves(0)) == before


def test_an_edit_may_not_leave_a_player_without_a_move(sealing):
    before = sealing.state()
    with pytest.raises(rulec.InvalidEdit, match="leave Player 2 with no legal move"):
        sealing.edit("move player 2.hand to deck")
    assert sealing.state() == before


def test_a_sealed_move_stands_while_all_that_was_on_offer_does(sealing):
    sealing.play(0, "offer Rug")
    sealing.edit("set player 1.coins to 9")
    sealing.edit('move first(c in deck where c is "Lamp") to top of player 1.hand')
    assert sealing.waiting == (1,)
    sealing.play(1, "offer Lamp")
    assert names(sealing.state()["table"]["market"]) == ["Booth", "Rug", "Lamp"]


def test_who_must_seal_again_does_not_tell_what_was_sealed(sealing):
    seen = []
    for sealed in ("offer Rug", "offer Vase"):
        game = sealing.clone()
        game.play(0, sealed)
        game.edit("move player 1.hand[2] to deck")
        assert game.waiting == (0, 1)
        assert set(game.moves(0)) == {"offer Vase", "offer Scales"}
        seen.append((game.view(1), game.changes(1), game.log(1)))
    assert seen[0] == seen[1]


def test_all_are_told_of_an_edit_but_not_of_a_hidden_card_or_number(game):
    seen = []
    for card, purse in (("Scales", 3), ("Lamp", 7)):
        twin = game.clone()
        twin.edit("shuffle deck")
        read = len(twin.changes(1))
        twin.edit(f'move first(c in deck where c is "{card}") to player 1.hand')
        twin.edit(f"set player 1.purse to {purse}")
        assert (hand(twin, 0)[-1], twin.view(0)["players"][0]["purse"]) == (card, purse)
        told = [entry["type"] for entry in twin.changes(1, read)]
        assert told == ["edit", "cards", "pause", "edit", "pause"]
        seen.append([(twin.changes(s), twin.log(s), twin.view(s)) for s in (1, None)])
        seen[-1].append(twin.resample(1, 5, infer=True).state())
    assert seen[0] == seen[1]


def test_points_by_hand_are_told_and_in_the_ledger(game):
    game.play(0, "buy Rug")
    game.edit(by_hand.set_number(game, 1, ("result", "scores", 0), -1))
    assert game.scores == (-1, 0)
    assert game.ledger[-1] == rulec.Points(0, "the host", -3)
    assert game.changes(1)[-2]["points"] == [-3, 0]
    assert "-3 points for Player 1" in game.log(1)[-1]["text"]


def test_invariants_give_way_and_edits_outlast_a_failed_move(game):
    game.edit("set player 1.coins to 1000000000")
    with pytest.raises(rulec.RuleFailure):
        game.play(0, "rest")
    game.play(0, "buy Rug")
    assert game.view(1)["players"][0]["coins"] == 10**9 - 5


def test_nothing_is_edited_after_the_end_or_while_chance_is_awaited(game):
    game.edit("winners are player 2")
    assert (game.over, game.winners) == (True, (1,))
    for stopped in (game, BAZAAR.start(chance="manual")):
        with pytest.raises(rulec.InvalidEdit, match=r"is over|waiting for chance"):
            stopped.edit("score 1 for player 1")


def test_edits_that_add_to_the_rules(game):
    client, moves = Client(1), len(game.history)
    client.check(game)
    game.edit(
        'shuffle deck\nset player 1.hand[1].price to 1\ncreate "Lamp" in market\n'
        "turn deck[1] face up\n"
        "remove market[2] from the game\nuntil end of turn:\n    cost(p, w) increases by 1"
    )
    table = game.view(1)["table"]
    assert names(table["market"]) == ["Booth", "Vase", "Lamp"]
    assert [card is not None for card in table["deck"]] == [True, False, False, False]
    client.check(game)
    game.play(0, "buy Rug")
    assert game.view(0)["players"][0]["coins"] == 5 - (1 + 1 + 1)
    assert game.explain("cost(player 2, player 2.hand[1])")["value"] == 3 + 1
    client.check(game)
    assert BAZAAR.restore(game.save()).changes(1) == client.entries
    assert len(game.rewound(moves).all_moves) == len(BAZAAR.start().all_moves)
    assert len(game.playouts(3, 1)) == 3
    assert rulec.make_bot("learned:1", BAZAAR, 1).choose(game, 1) in game.moves(1)

    cheaper = FILES | {"wares.csv": FILES["wares.csv"].replace("Lamp,2,3", "Lamp,3,2")}
    kept = rulec.load_files(cheaper).restore(game.save())
    assert [hand(kept, seat) for seat in (0, 1)] == [["Scales"], ["Lamp", "Rug"]]


def test_an_edit_may_ask_a_player_and_then_the_game_goes_on(game):
    offered, client = game.moves(0), Client(0)
    game.edit('resolve "Lamp" for player 2')
    assert (game.waiting, game.view(1)["phase"]) == ((1,), ["main", "turn"])
    client.check(game)
    assert game.resample(0, 1).waiting == (1,)
    assert len(game.playouts(2, 1)) == 2
    game.play(1, "choose Rug")
    assert (game.waiting, game.moves(0), hand(game, 1)) == ((0,), offered, ["Lamp"])
    client.check(game)
    with pytest.raises(rulec.InvalidEdit, match="Several players are choosing"):
        BAZAAR.start(seed=1).edit('resolve "Lamp" for player 2')


def test_an_edited_position_is_written_as_an_example(game):
    game.edit('create "Lamp" in market\nset player 2.coins to 1')
    text = FILES["bazaar.rules"] + BAZAAR.write_example(game, "Here")
    again = rulec.load_files(FILES | {"bazaar.rules": text}).start(example="Here")
    assert names(again.state()["table"]["market"]) == ["Booth", "Vase", "Vase", "Lamp"]
    assert again.state()["players"][1]["coins"] == 1


def test_any_card_is_dragged_to_any_pile(game):
    def drag(card, pile, **how):
        game.edit(by_hand.move(game, 0, card, pile, **how))
        return game.state()["table"]

    deck, market = names(game.state()["table"]["deck"]), ("table", "market")
    table = drag(("table", "deck", 2), ("table", "shelves", "2"))
    assert names(table["shelves"]["2"]) == [deck[2]]
    table = drag(("players", 0, "hand", 1), ("table", "yard"), space=(2, 1))
    assert (names(table["yard"]), table["yard.spaces"]) == (["Scales"], [[2, 1]])
    table = drag(("table", "yard", 0), (*market, 0, "fields", "goods"))
    assert names(table["market"][0]["fields"]["goods"]) == ["Scales"]
    table = drag((*market, 0, "fields", "goods", 0), market, index=2)
    assert names(table["market"]) == ["Booth", "Vase", "Scales", "Vase"]
    # A view puts what it knows of a rival's hand first.
    drag((*market, 2), ("players", 1, "hand"))
    assert hand(game, 1)[-1] == "Scales"
    at = names(game.view(0)["players"][1]["hand"]).index("Scales")
    game.edit("shuffle player 1.hand")
    assert names(drag(("players", 1, "hand", at), market, index=0)["market"])[0] == "Scales"


@pytest.mark.parametrize(
    "path",
    [
        ("players", 1, "stock", "pepper"),
        ("players", 1, "spare", "salt"),
        ("table", "market", 2, "fields", "price"),
    ],
)
def test_any_number_is_set(game, path):
    before = dict(numbers(game.view(0)))
    game.edit(by_hand.set_number(game, 0, path, 7))
    changed = dict(set(numbers(game.view(0))) - set(before.items()))
    assert changed == {path: 7} | (
        {("players", 1, "spare", "pepper"): 8} if "stock" in path else {}
    )


@pytest.mark.parametrize(
    "path", [(), ("table",), ("table", "deck", -1), ("players", 5, "hand", 0), ("table", "x\ny", 0)]
)
def test_a_path_that_leads_nowhere(game, path):
    with pytest.raises(rulec.InvalidSettings):
        by_hand.move(game, 0, path, ("table", "market"))


def test_a_pile_that_lazy_chance_has_not_ordered_is_not_read():
    game = BAZAAR.start(chance="lazy")
    while rulec.CHANCE in game.waiting:
        game.play(rulec.CHANCE, game.moves(rulec.CHANCE)[0])
    assert game.explain("count(deck)")["value"] == 4
    for ask, text in ((game.explain, "first(deck)"), (game.edit, "move deck[1] to market")):
        with pytest.raises(rulec.InvalidEdit, match="not yet put `deck` in order"):
            ask(text)


@pytest.mark.parametrize("name", ["gift_craft", "carnival_of_monsters"])
def test_a_game_goes_on_whatever_is_dragged(name):
    ruleset = rulec.load(name)
    assert len(meddle(ruleset, ruleset.start(seed=2), Random(2), 6)) > 1


@pytest.mark.parametrize(
    "edit",
    [
        "for p in players:\n    increase p.coins by 2",
        "let n = 3\nif n > 4:\n    score 1 for player 1\nelse:\n    score n for player 2",
    ],
)
def test_an_edit_of_several_lines_is_written_into_an_example_whole(game, edit):
    # No `given` can lay out what this leaves, so the example needs the moves.
    game.play(0, "plot 2")
    game.edit(edit)
    text = FILES["bazaar.rules"] + BAZAAR.write_example(game, "Here")
    again = rulec.load_files(FILES | {"bazaar.rules": text}).start(example="Here")
    assert (again.state(), again.scores) == (game.state(), game.scores)


def test_a_position_with_a_changed_print_is_written_as_an_example(game):
    game.edit("set player 1.hand[1].price to 0")
    assert ".price: 0" in BAZAAR.write_example(game)


def test_a_change_by_hand_stays_with_its_card_when_the_tables_change():
    files = {
        "bazaar.rules": FILES["bazaar.rules"] + 'cards Ware from "wares.csv" into market\n',
        "wares.csv": 'name,copies,price\nRug,3,4\n"The ""Best"" Pot",2,2\nLamp,2,3\n',
    }
    game = rulec.load_files(FILES | files).start(seed=1)
    market = ("table", "market")
    assert names(game.state()["table"]["market"])[4:7] == ['The "Best" Pot'] * 2 + ["Lamp"]
    game.edit(by_hand.set_number(game, 0, (*market, 4, "fields", "price"), 9))
    game.edit(by_hand.move(game, 0, (*market, 6), ("players", 0, "owned")))
    files["wares.csv"] = files["wares.csv"].replace("Rug,3", "Rug,5").replace("Pot", "Jug")
    state = rulec.load_files(FILES | files).restore(game.save()).state()
    dear = [card for card in state["table"]["market"] if card["fields"].get("price") == 9]
    assert (names(dear), names(state["players"][0]["owned"])) == (['The "Best" Jug'], ["Lamp"])
