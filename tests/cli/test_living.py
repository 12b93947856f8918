"""The commands on a game whose cards are made, changed and given abilities."""

from random import Random

import pytest

import rulec
from tests.support.cli import check_schema, run
from tests.support.coven import RULES, played, write_coven


@pytest.fixture
def coven(tmp_path):
    return write_coven(tmp_path)


def shown(coven, *moves, typed=""):
    """The terminal, for the player who is to move after these moves, without its spacing."""
    game, save = played(coven, *moves), coven.parent / "game.json"
    save.write_text(game.save(), "utf-8")
    status, out, err = run(
        "play", coven, "--load", save, "--seat", game.waiting[0] + 1, typed=typed
    )
    assert (status, err) == (0, "")
    return " ".join(out.split())


def test_views_and_logs_fit_their_schemas(coven):
    moves = ["summon Owl", "hush Owl", "hide Cub", "swarm Toad", "reveal Cub", "hex Cub"]
    game = played(coven, *moves, "bless Owl", "strike Player 1")
    log = check_schema("log", game.log(0))
    assert {"create", "turn", "transform", "ability"} <= {entry["type"] for entry in log}
    assert {"gained", "lost"} <= check_schema("view", game.view(0))["players"][0]["yard"][0].keys()
    game = played(coven, "hide Cub", "swarm Toad", "banish Toad (Player 2's yard)")
    assert "remove" in [entry["type"] for entry in check_schema("log", game.log(1))]
    check_schema("view", game.state())


def test_the_terminal_shows_what_became_of_cards(coven):
    moves = ["summon Owl", "hush Owl", "hide Cub", "hide Spider", "strike Player 2"]
    assert "Owl (lost flying)" in shown(coven, *moves)
    out = shown(coven, *moves[:-1], "bless Owl", "strike Player 1")
    assert "gained flying" in out
    assert "back Bear, face down" in out
    assert "yard [1 face down]" in out
    assert "marked Player 1" in out


def test_the_terminal_says_which_copy_a_move_picks(coven):
    out = shown(coven, "swarm Rat")
    assert "Strike Rat (Player 1's yard pile, copy 5) Rat 5 of 6: wounds -5, token" in out


def test_a_duel_is_played_to_its_end_in_the_terminal(tmp_path):
    random = Random(1)
    typed = "".join(f"{random.choice([1, 1, 2, 3, 5])}\n" for _ in range(2000))
    status, out, err = run("play", "duel", "--seed", 3, "--save", tmp_path / "s.json", typed=typed)
    assert (status, err) == (0, "")
    assert "Final scores" in out
    assert rulec.load("duel").restore((tmp_path / "s.json").read_text("utf-8")).over


def test_cards_counts_two_sides_once_and_tokens_apart(coven):
    assert "4 cards and 2 tokens in all." in run("cards", coven).out
    cards = check_schema("cards", run("cards", coven, "--format", "json").json)["cards"]
    assert [card["name"] for card in cards if card.get("token")] == ["Rat", "Toad"]
    assert [card["other_side"] for card in cards if "other_side" in card] == ["Bear", "Cub"]


def test_the_rulebook_has_words_for_everything(coven):
    book = run("rulebook", coven).out
    assert "`" not in book
    for words in [
        "[Beast cards](#beast-cards-1): 8",
        "as many as are needed: Rat, Toad",
        "| **Bear** | other side |",
        "Only its owner may look at its face-down cards.",
        "Move the beast to your yard pile, face down.",
        "“When it dies, your rival loses 2 life.”, until “turn” next starts for you",
        "the beast does not have “flying”",
        "Create a copy of the beast in your hand.",
        "Cards react as they were just before",
        "all at once",
    ]:
        assert words in book


def test_the_lab_does_not_count_a_target_as_taken(coven):
    report = run("simulate", coven, "--games", 30, "--jobs", 1, "--seed", 1, "--format", "json")
    rows = check_schema("simulate", report.json)["cards"]
    assert {row["action"] for row in rows} >= {"summon", "swarm", "bless"}
    assert not {"strike", "banish"} & {row["action"] for row in rows}


def test_a_keyword_is_covered_by_an_example_in_which_it_decides(tmp_path):
    def unchecked(folder):
        return run("test", folder, "--games", 1).out

    assert "No example checks flying" in unchecked(write_coven(tmp_path))
    example = """example "Once":
    given 2 players in turn(player 1):
        player 1.yard: "Owl"
    expect player 1 cannot "bless Owl"
"""
    folder = write_coven(tmp_path, 'example "A spider', f'{example}\nexample "A spider')
    assert "No example checks flying" not in unchecked(folder)


def test_the_formatter_spaces_the_new_words(coven):
    main = coven / "coven.rules"
    main.write_text(RULES.replace(" face ", "  face  ").replace(", ", " ,").replace("s(2", "s (2"))
    assert run("fmt", coven).status == 0
    assert main.read_text().replace(" ,", ", ") == RULES
