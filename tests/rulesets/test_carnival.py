"""What Carnival of Monsters' examples cannot check: its cards, its secrets, and whole games."""

import csv
import json
import random
from collections import Counter
from pathlib import Path

import pytest

import rulec
from rulec.testing.examples import run_examples

FOLDER = Path(__file__).parents[2] / "rulesets" / "carnival_of_monsters"
ORDINARY = ["deep_sea", "forest", "peaks", "caves", "darklands"]


@pytest.fixture(scope="module")
def ruleset():
    return rulec.load(FOLDER)


def figures(table, *columns):
    """How many cards of a table have each combination of these columns, joined by slashes."""
    counts = Counter()
    with (FOLDER / f"{table}.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            counts["/".join(row[column] for column in columns)] += int(row.get("copies", 1))
    return counts


def in_each_terrain(counts):
    return {f"{terrain}/{key}": n for terrain in ORDINARY for key, n in counts.items()}


def names(pile):
    return [card["name"] for card in pile]


def random_moves(game, seed):
    """Plays the game to its end, pausing after each move."""
    rng = random.Random(seed)
    while not game.over:
        seat = rng.choice(game.waiting)
        game.play(seat, rng.choice(game.moves(seat)))
        yield


def test_the_examples_pass_and_use_every_rule_and_ability(ruleset):
    report = run_examples(ruleset)
    assert [result.title for result in report.results if result.failure] == []
    assert {"remote_land", "dreamland_wildcard", "explorer"} <= report.rules.keys()
    assert [rule for rule, times in report.rules.items() if not times] == []


def test_a_view_gives_each_players_free_land_points_by_terrain(ruleset):
    for player in ruleset.start(players=5, seed=0).view(None)["players"]:
        held = Counter(land["fields"]["terrain"] for land in player["lands"])
        assert player["free_points"] == {t: held[t] for t in [*ORDINARY, "dreamland"]}


def test_the_deck_has_206_cards(ruleset):
    table = ruleset.start(players=2, seed=0).state()
    deck = table["table"]["deck"] + [card for p in table["players"] for card in p["hand"]]
    kinds = Counter(card["kind"] for card in deck)
    assert kinds == {"Land": 72, "Monster": 78, "Staff": 13, "Event": 22, "Goal": 21}
    assert table["table"]["deck_size"] == 206


def test_land_and_season_figures():
    columns = "terrain", "points", "remote"
    ordinary = in_each_terrain({"1/0": 10, "2/1": 2, "3/2": 1})
    assert figures("lands", *columns) == ordinary | {"dreamland/3/0": 7}
    assert figures("starting_lands", *columns) == in_each_terrain({"1/0": 2})
    assert figures("seasons", "terrain") == Counter([*ORDINARY, "dreamland", ""])


def test_monster_figures():
    singles = ["1/1/0/1", "1/5/1/0", "2/4/0/1", "2/8/1/0", "3/13/2/0", "4/16/2/0"]
    ordinary = Counter(singles) + Counter({"1/3/0/0": 4, "2/6/0/0": 2, "3/11/1/0": 2})
    dreams = ["3/4/0/0", "4/3/0/1", "5/6/0/0", "6/5/0/1"]
    dreams += ["7/10/1/0", "8/13/2/0", "9/10/2/2", "10/13/3/2"]
    expected = in_each_terrain(ordinary) | {f"dreamland/{dream}": 1 for dream in dreams}
    assert figures("monsters", "terrain", "level", "vp", "danger", "lore") == expected


def test_staff_event_and_goal_figures():
    staff = {"2/explorer(1)": 4, "2/hunter(1)": 2, "2/daredevil(1)": 1, "3/promoter(1)": 1}
    keepers = {f"3/keeper({terrain}, 2)": 1 for terrain in ORDINARY}
    assert figures("staff", "cost", "abilities") == staff | keepers
    events = {"gain_tokens(1)": 7, "gain_crowns(2)": 7, "preview": 2, "staff_show(2)": 1}
    assert figures("events", "abilities") == events | {f"tour({t})": 1 for t in ORDINARY}
    goals = figures("goals", "abilities")
    assert [goals[f"per_monster({t}, 2)"] for t in [*ORDINARY, "dreamland"]] == [1] * 6


@pytest.mark.parametrize("seed", range(2))
def test_a_seat_is_never_told_of_a_card_that_it_has_not_met(ruleset, seed):
    """Kept cards, goals and unused seasons: a name appears only once the seat could read it."""
    every_name = {card["name"] for card in ruleset.cards}
    game = ruleset.start(players=3, seed=seed)
    met, kept_secrets = set(), set()
    for step, _ in enumerate(random_moves(game, seed)):
        state = game.state()
        table, me = state["table"], state["players"][0]
        piles = [table["season"], table["discard"], me["hand"], me["picked"], me["drawn"]]
        piles += [p[pile] for p in state["players"] for pile in ("lands", "staff", "monsters")]
        met.update(name for pile in piles for name in names(pile))
        kept = [card for p in state["players"] for card in p["kept"]]
        # A preview shows the monsters that are chosen, and the end shows the goals.
        met.update(text.removeprefix("choose ") for _, text in game.history[-1:])
        met.update(card["name"] for card in kept if game.over and card["kind"] == "Goal")
        if step % 20 == 0 or game.over:
            told = json.dumps([game.view(0), game.log(0)])
            assert [name for name in every_name - met if name in told] == []
            kept_secrets.update(set(names(kept)) - met)
    assert kept_secrets
    unused = set(names(game.state()["table"]["seasons"]))
    assert len(unused) == 3
    assert not unused & met


def test_the_others_see_the_same_whichever_card_is_kept(ruleset):
    starts = (ruleset.start(players=3, seed=seed) for seed in range(100))
    deals = ((start, start.state()["players"][0]["hand"]) for start in starts)
    start, hand = next(deal for deal in deals if len({card["kind"] for card in deal[1]}) == 5)
    sights = set()
    for name in set(names(hand)):
        game = start.clone()
        game.play(0, f"pick {name}")
        for seat in (1, 2):
            game.play(seat, game.moves(seat)[0])
        game.play(0, f"keep {name}")
        sights.add(json.dumps([game.view(2), game.log(2), game.view(None), game.log(None)]))
    assert len(sights) == 1


def test_resampling_respects_a_hand_that_was_seen_and_passed_on(ruleset):
    game = ruleset.start(players=3, seed=2)

    def all_pick():
        for seat in range(3):
            game.play(seat, game.moves(seat)[0])

    def resampled_players(seed):
        return game.resample(0, seed).state()["players"]

    all_pick()
    passed = Counter(names(game.state()["players"][1]["hand"]))
    assert all(Counter(names(resampled_players(n)[1]["hand"])) == passed for n in range(10))

    while "pick_and_pass" not in game.view(0)["phase"]:
        seat = game.waiting[0]
        game.play(seat, next(m for m in game.moves(seat) if m.action in ("keep", "done")))
    all_pick()
    # The neighbour took one of those seven unseen, and passed on the other six.
    picks = set()
    for seed in range(20):
        _, neighbour, next_one = resampled_players(seed)
        assert Counter(names(neighbour["picked"] + next_one["hand"])) == passed
        picks.update(names(neighbour["picked"]))
    assert len(picks) > 1


@pytest.mark.parametrize(
    ("variant", "rule"),
    [("no_remote_lands", "remote_land"), ("strict_dreamland", "dreamland_wildcard")],
)
def test_dropping_a_showcase_rule_leaves_a_working_game(ruleset, variant, rule):
    changed = rulec.load(FOLDER, variants=[variant])
    decided = Counter()
    for rules in (ruleset, changed):
        for players in (2, 5):
            game = rules.start(players=players, seed=players)
            game.playout(players)
            assert game.over
            decided[rules] += game.rule_counts.get(rule, 0)
    assert decided[ruleset] > 0
    assert decided[changed] == 0


def test_showman_beats_random_play(ruleset):
    wins = 0
    for seed in range(10):
        game, rng = ruleset.start(players=2, seed=seed, trace=False), random.Random(seed)
        while not game.over:
            seat = game.waiting[0]
            moves = game.preferred(seat, "showman") if seat == seed % 2 else game.moves(seat)
            game.play(seat, rng.choice(moves))
        wins += list(game.winners) == [seed % 2]
    assert wins >= 9


def test_a_deck_too_short_for_four_drafts_is_shared_out_and_the_game_ends(tmp_path):
    lands = tmp_path / "lands.csv"
    lands.write_text("name,copies,terrain,points,remote\nCopse,2,forest,1,0\n")
    game = rulec.load(FOLDER, tables={"lands": lands}).start(players=5, seed=1)
    game.playout(1)
    assert game.over
    assert len(game.state()["table"]["deck"]) < 5
