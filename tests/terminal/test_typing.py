"""What is typed makes the move that was meant, or none."""

import pytest

import rulec
from tests.support.sessions import Session, write_game

CARDS = "include standard deck\n\nplayer:\n    hand: pile of PlayingCard, seen by owner\n\n"


def choice(*actions):
    names = ", ".join(action.partition("(")[0] for action in actions)
    declared = "".join(f"action {action}\n" for action in actions)
    return f"{declared}phase main:\n    player 1 acts: {names}\n"


BARRED = 'rule no_two "Not two.":\n    bid(n) requires n != 2\n'


@pytest.mark.parametrize(
    ("rules", "typed", "made"),
    [
        (choice("bid(n in 5 to 20)"), ["10"], ["bid 10"]),
        (choice("bid(n in 5 to 12)"), ["6"], ["bid 6"]),
        (choice("bid(n in 5 to 12)"), ["3"], []),
        (choice("bid(n in 0 to 3)"), ["1"], ["bid 1"]),
        (choice("bid(n in 1 to 4)") + BARRED, ["2"], []),
        (choice("bid(n in 1 to 4)") + BARRED, ["3"], ["bid 3"]),
        (choice("fold", "bid(n in 1 to 4)"), ["2"], []),
        (choice("fold", "bid(n in 1 to 4)"), ["2", "2"], ["bid 2"]),
        (choice("fold", "bid(n in 1 to 4)"), ["2", "2."], ["bid 1"]),
        (choice("fold", "call", "bid(n in 2 to 90)"), ["2"], []),
        (choice("fold", "call", "bid(n in 4 to 90)"), ["2"], ["call"]),
        (choice("rob(p in others(me))"), ["2"], []),
        (choice("rob(p in others(me))"), ["2", "2"], ["rob Player 2"]),
        (choice("rob(p in others(me))"), ["1"], ["rob Player 2"]),
    ],
)
def test_a_number_never_makes_another_move(tmp_path, rules, typed, made):
    assert Session(tmp_path, write_game(tmp_path, rules, 3), *typed).moves == made


def test_a_card_that_is_called_by_a_number_is_played_by_it(tmp_path):
    rules = 'card Number\ntable:\n    row: pile of Number\ncards Number from "n.csv" into row\n'
    folder = write_game(tmp_path, rules + choice("take(card in row)"), n="name\n2\n3\n9\n")
    assert Session(tmp_path, folder, "2").moves == ["take 2"]


def test_a_large_hand_is_listed_in_order(tmp_path):
    deal = "    draw 30 from deck to player 1.hand\n    shuffle player 1.hand\n"
    rules = CARDS + choice("stop", "go").replace("main:\n", f"main:\n{deal}")
    folder = write_game(tmp_path, rules)
    names = [card["name"] for card in rulec.load(folder).cards]
    assert f"hand: {', '.join(names[:30])} " in Session(tmp_path, folder).screens[0]


@pytest.fixture
def laying(tmp_path):
    rules = CARDS + choice("lay(a in me.hand, b in me.hand)", "drop(some in subsets(me.hand, 2))")
    rules = rules.replace("main:\n", "main:\n    draw 3 from deck to player 1.hand\n")
    rules += 'rule rising "Lay the lower first.":\n    lay(a, b) requires a.rank < b.rank\n'
    return write_game(tmp_path, rules)


@pytest.mark.parametrize(
    ("text", "move"),
    [("lay 2C 3C", "lay 2C, 3C"), ("lay 2C,3C", "lay 2C, 3C"), ("drop 4C 2C", "drop 2C, 4C")],
)
def test_a_comma_may_be_left_out(tmp_path, laying, text, move):
    game = rulec.load(laying).start()
    game.play(0, text)
    assert game.history == ((0, move),)
    assert Session(tmp_path, laying, text).moves == [move]


def test_a_barred_move_is_refused_by_its_rule_with_or_without_its_comma(laying):
    game = rulec.load(laying).start()
    assert [reason.rule for reason in game.why_not(0, "lay 3C 2C")] == ["rising"]


def test_a_comma_is_not_moved_to_make_another_move(tmp_path):
    rules = 'card Word\ntable:\n    row: pile of Word\ncards Word from "w.csv" into row\n'
    rules += choice("say(a in row, b in row)")
    rules += 'rule quiet "No.":\n    say(a, b) requires a is not "Red Sea"\n'
    folder = write_game(tmp_path, rules, w="name\nRed\nRed Sea\nSea Lion\nLion\n")
    with pytest.raises(rulec.IllegalMove):
        rulec.load(folder).start().play(0, "say Red Sea, Lion")


def test_a_move_is_typed_as_it_is_shown(tmp_path):
    session = Session(tmp_path, "hearts", "pass the queen of clubs")
    assert "1. Pass the queen of clubs" in session.screens[0]
    assert session.moves == ["pass QC"]
