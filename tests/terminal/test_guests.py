"""What somebody who has never seen the game is shown in the terminal."""

import re
from gettext import NullTranslations
from unittest.mock import patch

import pytest

from rulec.api.languages import Languages
from rulec_dsl.speech import Language
from tests.support.classics import EXAMPLES
from tests.support.sessions import Session, write_game

TOLL = """\
enum Coin: gold, silver, tin

player:
    purse: 0 or more per Coin = 3
    steps: int

phase main:
    player 1 acts: walk
    player 1 acts: walk
    player 1 acts: cross, swim
    player 1 acts: walk

action walk:
    increase me.steps by 1

action swim

action cross:
    me pays 4 from coin in Coin up to me.purse[coin] as amount:
        decrease me.purse[coin] by amount
    score 2 for me

rule tired "The last step costs two points.":
    when walk if me.steps == 3:
        score -2 for me
"""
PASS = ("qc 4d 5d", "")


@pytest.fixture
def toll(tmp_path):
    return write_game(tmp_path, TOLL)


@pytest.fixture(scope="module")
def hearts(tmp_path_factory):
    lines = ("qc 4d", "qc 4d 5d", "no", "1 2 3", "", "look hand", "6d", "log")
    return Session(tmp_path_factory.mktemp("hearts"), "hearts", *lines, words=("--bots", "random"))


def test_a_pass_is_typed_at_once_and_made_when_it_is_confirmed(hearts):
    first, short, withdrawn, *_ = hearts.screens
    assert "Pass 3 cards to Player 2." in first and "Name 3 cards" in short
    assert "Nothing was played." in withdrawn
    assert hearts.moves == ["pass QC", "pass 4D", "pass 5D"]


def test_the_news_is_in_the_games_words_and_the_log_has_its_bookkeeping(hearts):
    news, log = hearts.screens[3], hearts.screens[6]
    assert "Player 3 plays the 2 of clubs." in news
    assert ("passed pile" in news, "passed pile" in log) == (False, True)


def test_remembered_cards_are_labelled_and_shown_on_request(hearts):
    assert "hand [13, 3 remembered]" in hearts.screens[3]
    assert re.search("remembered, not seen: (QC|4D|5D), (QC|4D|5D), (QC|4D|5D)", hearts.screens[4])


def test_no_code_is_shown(hearts):
    assert "You must follow the suit" in hearts.screens[5]
    assert not re.search(r"\w_\w|[a-z]\.[a-z]+ |\w\(", hearts.text.partition("Saved to")[0])


@pytest.mark.parametrize("script", [["swim"], ["", "walk", "swim"], ["1", "1", "2"]])
def test_a_script_may_answer_a_step_with_nothing_to_choose_or_not(tmp_path, toll, script):
    assert Session(tmp_path, toll, *script).moves == ["walk", "walk", "swim"]


def test_at_a_terminal_a_step_with_nothing_to_choose_is_taken(tmp_path, toll):
    session = Session(tmp_path, toll, "2", terminal=True)
    assert (session.moves, len(session.screens)) == (["walk", "walk", "swim", "walk"], 2)


@pytest.mark.parametrize(
    ("typed", "paid", "said"),
    [
        (["3 tin, 1 gold", ""], ["pay 1 gold", "pay 0 silver", "pay 3 tin"], "Pay 1 gold, 3 tin?"),
        (["pay 2 gold 2 silver", "yes"], ["pay 2 gold", "pay 2 silver"], "You have 3 gold,"),
        (["3 tin 1 gold", "no"], [], "Nothing was played."),
        (["2 tin 1 gold"], [], "That makes 3, and 4 is due."),
        (["4 tin"], [], "at most 3 tin"),
        (["pay 3 gold"], ["pay 3 gold"], "Pay 1 more"),
    ],
)
def test_a_payment_is_typed_at_once_and_confirmed(tmp_path, toll, typed, paid, said):
    session = Session(tmp_path, toll, "cross", *typed)
    assert (session.moves[3:], said in session.text) == (paid, True)


STALLS = """\
card Stall:
    price: int

table:
    market: pile of Stall

player:
    purse: int = 3
    stalls: pile of Stall

cards Stall from "stalls.csv" into market

shown value active(stall: Stall): bool = any(stall in p.stalls for p in players)

phase main:
    repeat 2 times:
        player 1 acts: work, buy

action work "Gain a coin.":
    increase me.purse by 1

action buy(stall in market) "Pay for a stall and take it.":
    me pays stall.price from n in 1 to 2 up to 2 as amount "Pay {due} more for {stall}.":
        decrease me.purse by amount
    move stall to me.stalls
"""


@pytest.fixture(scope="module")
def stalls(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stalls")
    game = write_game(folder, STALLS, stalls="name,price\nBakery,3\nForge,2\n")
    return Session(folder, game, "buy Bakery", "1", "")


def test_an_actions_sentence_stands_apart_from_the_move_before(stalls):
    assert re.search(
        r"1\. Work.*\n *\n +Pay for a stall and take it.\n 2\. Buy", stalls.outcome.out
    )


def test_a_payment_says_what_it_is_for(stalls):
    assert "Pay 3 more for Bakery." in stalls.screens[1]


def test_a_card_that_becomes_active_is_announced(stalls):
    assert "Bakery is now active." in stalls.text and "Forge is now" not in stalls.text


def test_a_score_of_0_has_its_reason(tmp_path, toll):
    session = Session(tmp_path, toll, "cross", "3 gold 1 tin", "", "")
    assert "Total 0 Player 1 gained 2 and lost as many." in session.text


def test_a_cost_is_labelled(tmp_path):
    assert re.search(r"cost \(cotton \d, cloth \d", Session(tmp_path, "gift_craft").screens[0])


class _Veiled(NullTranslations):
    """Turns every letter outside a gap into a mark, so that what was not looked up stands out."""

    def gettext(self, message):
        return re.sub(
            r"\{\w+\}|[A-Za-z]",
            lambda one: one[0] if one[0][1:] else chr(ord(one[0]) + 0x3D0),
            message,
        )

    def ngettext(self, one, many, n):
        return self.gettext(many)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.mark.parametrize("game", ["gift_craft", "klondike", "texas_holdem"])
def test_all_that_is_shown_is_spoken(tmp_path, game):
    typed = ("help", "look", "why not", "rules", "1.", "log", "explain", "explain score", "undo")
    veiled = Language("xx", _Veiled(), _Veiled())
    with patch.object(Languages, "__call__", return_value=veiled):
        out = Session(
            tmp_path, game, *typed, words=("--bots", "random") * (game != "klondike")
        ).outcome.out
    shown = [line for line in out.splitlines() if not line.startswith("> ")][:-4]
    words = set(re.findall("[A-Za-z]{2,}", " ".join(shown)))
    assert words <= {"score"}


def test_a_hint_lies_on_its_card(tmp_path):
    game = EXAMPLES / "games" / "sky_lanterns"
    session = Session(tmp_path, game, "9", "look hand", words=("--bots", "random"))
    assert re.search(r"Player 2 \(random\):.* \w+ \d <[^>]+>", session.text)
