"""What Gift Craft's examples cannot check: its cards, an edited copy, and whole games."""

import csv
import json
import random
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

import rulec
from rulec.testing.examples import run_examples
from tests.support import recordings

FOLDER = Path(__file__).parents[2] / "rulesets" / "gift_craft"


@pytest.fixture(scope="module")
def ruleset():
    return rulec.load(FOLDER)


def names(pile):
    return [card["name"] for card in pile]


def test_the_examples_pass_and_use_every_rule_and_effect(ruleset):
    report = run_examples(ruleset)
    assert [result.title for result in report.results if result.failure] == []
    assert {"surplus_penalty", "fussy"} <= report.rules.keys()
    assert [rule for rule, times in report.rules.items() if not times] == []


def test_there_are_49_resource_cards_and_25_plush_cards_of_two_faces(ruleset):
    assert sum(card["copies"] for card in ruleset.cards if card["kind"] == "ResourceCard") == 49
    faces = [card["fields"] for card in ruleset.cards if card["kind"] == "Plush"]
    assert list(Counter(face["card"] for face in faces).values()) == [2] * 25
    starred = [face["card"] for face in faces if face["starred"]]
    assert len(starred) == len(set(starred)) == 6


def test_at_least_30_faces_have_effects_of_at_least_12_kinds():
    with (FOLDER / "plush.csv").open(encoding="utf-8") as table:
        effects = [row["abilities"] for row in csv.DictReader(table) if row["abilities"]]
    assert len(effects) >= 30
    assert len({re.match(r"\w+", effect)[0] for effect in effects}) >= 12


def test_every_face_can_be_displayed_but_never_with_its_back(ruleset):
    seen = set()
    for seed in range(100):
        display = ruleset.start(players=2, seed=seed).view(None)["table"]["display"]
        assert len({face["fields"]["card"] for face in display}) == 6
        seen.update(names(display))
    assert len(seen) == 50


def test_a_harsher_surplus_chart_costs_five_more_points(ruleset, tmp_path):
    main = shutil.copytree(FOLDER, tmp_path / "harsher") / "gift_craft.rules"
    text = main.read_text(encoding="utf-8")
    main.write_text(text.replace("5 or more: -15", "5 or more: -20"), encoding="utf-8")
    harsher = rulec.load(main)
    losses = Counter()
    for seed in range(20):
        before, after = (rules.start(players=6, seed=seed) for rules in (ruleset, harsher))
        before.playout(seed)
        after.playout(seed)
        worst = {
            entry.seat
            for entry in before.ledger
            if (entry.rule, entry.points) == ("surplus_penalty", -15)
        }
        for seat in range(6):
            loss = before.scores[seat] - after.scores[seat]
            assert loss == (5 if seat in worst else 0)
            losses[loss] += 1
    assert losses[5] > 0


def test_the_first_cards_laid_face_down_stay_unknown_to_the_end(ruleset):
    game = ruleset.start(players=4, seed=3)
    hands = [names(player["hand"]) for player in game.state()["players"]]
    dealt = Counter(name for hand in hands for name in hand)
    secrets = [next(name for name in hand if dealt[name] == 1) for hand in hands]
    for seat, name in enumerate(secrets):
        game.play(seat, f"lay {name} face_down")
    game.playout(0)
    for seat in range(4):
        told = json.dumps([game.view(seat), game.log(seat)])
        assert [name for name in secrets if name in told] == [secrets[seat]]


def test_face_down_cards_lie_among_the_drafted_unseen(ruleset):
    game = ruleset.start(players=3, seed=1)
    while "draft" in game.view(0)["phase"]:
        seat = game.waiting[0]
        game.play(seat, min(game.moves(seat), key=lambda move: move.args[1] != "face_down"))
    for seat, player in enumerate(game.view(0)["players"]):
        assert len(player["drafted"]) == 6
        assert player["drafted"].count(None) == (2 if seat else 0)
    assert game.view(None)["table"]["discard"] == [None] * 3


def test_a_view_says_which_cards_lie_face_up(ruleset):
    game = ruleset.start(players=2, seed=1)
    for seat, side in enumerate(["face_up", "face_down"]):
        game.play(seat, next(move for move in game.moves(seat) if move.args[1] == side))
    laid = [player["drafted"][0] for player in game.view(1)["players"]]
    assert [card.get("facing") == "up" for card in laid] == [True, False]


def unprompted(view):
    """Sentences may change from one release to the next."""
    view.get("asking", {}).pop("words", None)
    return recordings.wordless_view(view)


def without_facing(data):
    if isinstance(data, dict):
        return {key: without_facing(value) for key, value in data.items() if key != "facing"}
    return [without_facing(item) for item in data] if isinstance(data, list) else data


@pytest.mark.parametrize("seed", range(10))
def test_every_seat_sees_and_does_what_it_did_under_the_released_rules(ruleset, seed):
    released = rulec.load(recordings.FROZEN / "format_1" / "gift_craft")
    now, then = (rules.start(players=2 + seed % 5, seed=seed) for rules in (ruleset, released))
    rng = random.Random(seed)
    while True:
        assert without_facing(now.state()) == then.state()
        for seat in recordings.watchers(now):
            assert unprompted(without_facing(now.view(seat))) == unprompted(then.view(seat))
        if now.over:
            break
        seat = rng.choice(now.waiting)
        assert now.moves(seat) == then.moves(seat)
        move = str(rng.choice(now.moves(seat)))
        now.play(seat, move)
        then.play(seat, move)


def test_a_table_stored_under_the_released_rules_resumes_whole(tmp_path):
    from tests.support.web import Server

    folder = recordings.FROZEN / "format_1" / "gift_craft"
    save = recordings.read(folder / "save.json")
    table = recordings.read(recordings.FROZEN / "release_0_1" / "table" / "store" / "table.json")
    moves, people = save["moves"][:-1], save["players"]
    stored = {
        **table,
        "command": {"seed": save["seed"], "people": people},
        "seats": [{"name": "", "bot": None}] * people,
        "save": {**save, "moves": moves},
    }
    store = tmp_path / "store"
    store.mkdir()
    (store / "table.json").write_text(json.dumps(stored), encoding="utf-8")
    server = Server(store, "gift_craft", "--people", people, "--seed", save["seed"])
    try:
        assert f"Resumed after move {len(moves)}." in server.greeting
        seat, move = save["moves"][-1]
        server.connect(f"Player {seat + 1}").play(move)
        assert server.stored_moves == save["moves"]
    finally:
        server.kill()


def test_thrifty_beats_random_play(ruleset):
    wins = 0
    for seed in range(20):
        game, rng = ruleset.start(players=2, seed=seed, trace=False), random.Random(seed)
        while not game.over:
            seat = game.waiting[0]
            moves = game.preferred(seat, "thrifty") if seat == seed % 2 else game.moves(seat)
            game.play(seat, rng.choice(moves))
        wins += list(game.winners) == [seed % 2]
    assert wins >= 16
