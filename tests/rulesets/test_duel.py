"""The duel's examples, bounds and balance, and what it keeps secret."""

import random
import shutil
from collections import Counter

import pytest

import rulec
from rulec.api.folder import bundled
from rulec.testing.examples import run_examples
from tests.rulesets.soak import soak

FOLDER = bundled()["duel"]


@pytest.fixture(scope="module")
def ruleset():
    return rulec.load("duel")


def test_the_examples_pass_and_name_every_card(ruleset):
    report = run_examples(ruleset)
    examples = "".join(path.read_text(encoding="utf-8") for path in FOLDER.glob("examples/*"))

    assert [result.failure for result in report.results if result.failure] == []
    assert len(ruleset.cards) >= 40
    assert [card["name"] for card in ruleset.cards if f'"{card["name"]}"' not in examples] == []


def test_random_duels_keep_the_invariants_and_the_declared_bounds(ruleset):
    soak(ruleset, players=2, games=40)


def test_neither_deck_nor_seat_wins_much_more_under_the_strategy(ruleset):
    games, wins = 200, Counter()
    for seed in range(games):
        decks = ["forge", "fen"] if seed % 2 else ["fen", "forge"]
        game, rng = ruleset.start(seed=seed, decks=decks, trace=False), random.Random(seed)
        while not game.over:
            seat = game.waiting[0]
            game.play(seat, rng.choice(game.preferred(seat, "tactician")))
        for seat in game.winners:
            wins.update([seat, decks[seat]])

    for side in (0, 1, "forge", "fen"):
        assert wins[side] / games == pytest.approx(0.5, abs=0.12), side


def test_a_laid_trap_is_named_only_to_its_owner(ruleset):
    game, rng = ruleset.start(seed=1), random.Random(1)
    while not (lays := [m for m in game.moves(game.waiting[0]) if str(m).startswith("lay ")]):
        game.play(game.waiting[0], rng.choice(game.moves(game.waiting[0])))
    seat, trap = game.waiting[0], str(lays[0]).removeprefix("lay ")

    game.play(seat, lays[0])

    for viewer in (0, 1):
        assert (trap in str(game.view(viewer)["players"][seat]["traps"])) == (viewer == seat)
        assert (f"lay {trap}" in str(game.log(viewer))) == (viewer == seat)


def test_the_action_space_is_smaller_than_the_nightmare_tcgs(ruleset):
    nightmare = rulec.load("nightmare_tcg").start(players=2)

    assert len(ruleset.start().all_moves) < len(nightmare.all_moves)


def test_the_readmes_new_card_takes_a_row_and_a_few_lines(tmp_path):
    folder = shutil.copytree(FOLDER, tmp_path / "game")
    readme = (FOLDER / "README.md").read_text(encoding="utf-8")
    additions = {
        "cards/creatures.csv": readme.partition("```csv\n")[2].splitlines()[1],
        "cards.rules": readme.partition("```rules-part")[2].partition("```")[0],
    }
    for name, text in additions.items():
        with (folder / name).open("a", encoding="utf-8") as file:
            file.write(text + "\n")

    [owl] = [card for card in rulec.load(folder).cards if card["name"] == "Bog Owl"]

    assert "gain 3 life" in owl["text"]
    assert "Flying" in owl["text"]
