"""Nothing that plays by itself lists a run of amounts: with 90 million, it would never finish."""

import pytest

import rulec
from rulec.bots.mcts import TreeSearch
from tests.support.cli import run
from tests.support.fairground import fairground, write_fairground
from tests.support.games import load
from tests.support.lab import simulate


@pytest.mark.parametrize("bot", ["greedy", "mcts"])
def test_a_search_finds_the_best_amount_at_the_end_of_a_run(tmp_path, bot):
    game = fairground(tmp_path, "bidding")
    chooser = rulec.make_bot(bot, rulec.load(tmp_path), 1)
    game.play(0, chooser.choose(game, 0))
    assert chooser.choose(game, 0) == "buy 899999995"


@pytest.mark.parametrize("stack", [1_000, 50_000])
def test_amounts_do_not_crowd_out_the_other_moves(stack, monkeypatch):
    ruleset, tried = load("texas_holdem"), set()
    game = ruleset.start(2, 1, options={"stack": stack, "hands": 1})
    attempt = TreeSearch._try

    def noting(self, world, roots, seat, move, record):
        tried.add(move)
        attempt(self, world, roots, seat, move, record)

    monkeypatch.setattr(TreeSearch, "_try", noting)
    seat = game.waiting[0]
    assert rulec.make_bot("mcts:30", ruleset, 1).choose(game, seat) in game.moves(seat)
    assert tried >= {"fold", "call", "raise_to 4", f"raise_to {stack}"}


def test_the_search_for_faults_and_the_lab(tmp_path):
    folder = write_fairground(tmp_path)
    outcome = run("test", folder, "--games", "12", "--option", "stage=bidding")
    assert outcome.status == 0, outcome.out
    result = simulate(folder, "--games", 4, "--option", "stage=bidding")
    assert result["finished"] == 4 and result["game"]["choices"] > 40_000_000


def test_the_lab_counts_the_cards_of_a_set(tmp_path):
    result = simulate(write_fairground(tmp_path), "--games", 20)
    assert {card["name"] for card in result["cards"]} == {"Awl", "Saw", "Axe"}
