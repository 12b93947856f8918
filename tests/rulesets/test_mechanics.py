"""The small games of examples/mechanics."""

import random
from pathlib import Path

import pytest

import rulec
from rulec.testing.examples import run_examples
from rulec.testing.inside import model_of

MECHANICS = Path(__file__).parents[2] / "examples" / "mechanics"
FOLDERS = sorted(path for path in MECHANICS.iterdir() if path.is_dir())


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def ruleset(request):
    return rulec.load(request.param)


def test_examples_pass_and_use_every_rule(ruleset):
    report = run_examples(ruleset)

    assert report.results
    assert [result.failure for result in report.results if result.failure] == []
    assert [rule for rule in model_of(ruleset).rules if not report.rules.get(rule)] == []


def test_random_games_keep_the_invariants_and_the_declared_bounds(ruleset):
    model = model_of(ruleset)
    for players in ruleset.players:
        for seed in range(10):
            game = ruleset.start(players=players, seed=seed)
            game.playout(seed)
            assert len(game.history) <= model.most_moves
            if model.score_range:
                lowest, highest = model.score_range
                assert all(lowest <= score <= highest for score in game.scores)


def test_a_hint_gives_places_to_its_holder_and_names_to_the_others():
    game = rulec.load(MECHANICS / "hints").start(players=2, seed=1)
    hand = game.view(0)["players"][1]["hand"]
    colour = hand[0]["fields"]["colour"]

    game.play(0, f"hint_colour Player 2 {colour}")

    giver, holder = (
        next(entry["text"] for entry in game.log(seat) if entry["type"] == "tell")
        for seat in (0, 1)
    )
    for place, card in enumerate(game.state()["players"][1]["hand"], start=1):
        matches = card["fields"]["colour"] == colour
        assert (card["name"] in giver) == matches
        assert (f"#{place}" in holder) == matches
        assert card["name"] not in holder
    assert game.view(1)["players"][1]["hand"] == [None] * 3


def test_the_cooperative_game_is_won_or_lost_by_all():
    ruleset = rulec.load(MECHANICS / "cooperation")
    outcomes = set()
    for seed in range(40):
        rng = random.Random(seed)
        game = ruleset.start(players=2, seed=seed, trace=False)
        while not game.over:
            seat = game.waiting[0]
            careful = seed % 2
            moves = game.preferred(seat, "small_steps") if careful else game.moves(seat)
            game.play(seat, rng.choice(moves))
        outcomes.add(tuple(game.winners))
    assert outcomes == {(), (0, 1)}
