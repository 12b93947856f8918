import random
from pathlib import Path

import pytest

import rulec
from rulec.api.folder import bundled
from rulec_interpreter.game.scrubbing import holds_secrets
from tests.support.lab import write_duel

SEARCHES = ["greedy:2", "mcts:12"]
MECHANICS = sorted((Path(__file__).parents[2] / "examples/mechanics").glob("*/"))

# The bait scores at once, and lets the other player take much more if they find the one way.
TRAP = """\
rulec 1

game "Trap":
    players 2

table:
    baited: bool

phase main:
    player 1 acts: bait, modest
    player 2 acts: answer

action bait:
    set baited to true
    score 5 for me

action modest:
    score 1 for me

action answer(n in 1 to 6):
    if baited and n == 4:
        score 10 for me
"""


def choices(spec, ruleset, game, seat, seeds=4):
    return [rulec.make_bot(spec, ruleset, seed).choose(game, seat) for seed in range(seeds)]


def load_text(tmp_path, text):
    (tmp_path / "game.rules").write_text(text)
    return rulec.load(tmp_path)


@pytest.mark.parametrize("name", [*bundled(), *MECHANICS], ids=lambda name: Path(name).name)
def test_searches_play_every_game_and_ignore_what_their_seat_does_not_know(name):
    ruleset, chance = rulec.load(name), random.Random(1)
    game, tried = ruleset.start(seed=1), 0
    while not game.over and tried < 2:
        seat = chance.choice(game.waiting)
        if len(game.moves(seat)) > 1 and (chance.random() < 0.2 or not tried):
            tried += 1
            twin, saved = game.resample(seat, 99), game.save()
            # Secret numbers are drawn by playing the history again, and a resample has none.
            has_secrets = holds_secrets(game, game._observer(seat).settled())
            like = game.resample(seat, 98) if has_secrets else game
            for spec in ("greedy:1", "mcts:6"):
                (move,) = choices(spec, ruleset, like, seat, 1)
                assert move in game.moves(seat)
                assert [move] == choices(spec, ruleset, twin, seat, 1)
            assert game.save() == saved
        game.play(seat, chance.choice(game.moves(seat)))


@pytest.mark.parametrize("spec", SEARCHES)
def test_the_other_players_card_makes_no_difference(spec):
    ruleset, by_knowledge = rulec.load("leduc_poker"), {}
    for seed in range(25):
        game = ruleset.start(seed=seed)
        game.play(0, "raise")
        found = by_knowledge.setdefault(repr(game.log(1)), [])
        found.append((repr(game.state()), tuple(choices(spec, ruleset, game, 1))))
    assert any(len({state for state, _ in found}) > 2 for found in by_knowledge.values())
    assert all(len({moves for _, moves in found}) == 1 for found in by_knowledge.values())
    assert len({found[0][1] for found in by_knowledge.values()}) > 1


@pytest.mark.parametrize("spec", SEARCHES)
def test_a_sealed_move_makes_no_difference(spec):
    ruleset = rulec.load("goofspiel")
    start, answers = ruleset.start(seed=1, options={"cards": 4}), set()
    for sealed in start.moves(0):
        game = start.clone()
        game.play(0, sealed)
        answers.add(tuple(choices(spec, ruleset, game, 1, 8)))
    assert len(answers) == 1


@pytest.mark.parametrize("spec", ["greedy:8", "mcts:60"])
@pytest.mark.parametrize(("order", "best"), [("highest", "pick Club"), ("lowest", "pick Axe")])
def test_searches_learn_whether_high_or_low_scores_win(tmp_path, spec, order, best):
    ending = f"    winners are {order}(p in players by p.score)\n\nevent"
    folder = write_duel(tmp_path, "\nevent", ending)
    (folder / "tools.csv").write_text("name,power\nAxe,0\nBow,20\nClub,40\nDart,21\n")
    ruleset = rulec.load(folder)
    assert set(choices(spec, ruleset, ruleset.start(seed=1), 0)) == {best}


def test_the_tree_sees_an_answer_that_playouts_miss(tmp_path):
    ruleset = load_text(
        tmp_path, TRAP.replace("score 1 for", "score 2 for").replace("to 6", "to 12")
    )
    game = ruleset.start(seed=1)
    assert set(choices("greedy:200", ruleset, game, 0)) == {"bait"}
    assert set(choices("mcts:600", ruleset, game, 0)) == {"modest"}


def test_the_tree_does_not_let_others_answer_a_sealed_move(tmp_path):
    # Hiding at 2 is worth more, unless the seeker could see it. Then only `modest` would be safe.
    text = (
        TRAP.partition("table:")[0]
        + """\
table:
    place: 0 to 9

phase main:
    all players secretly: hide, modest, seek

action hide(n in 1 to 6):
    set place to n
    score 2 for me

action modest

action seek(n in 1 to 6):
    if place == n:
        score 3 for me

rule parts "One hides and one seeks.":
    hide(_) requires me == player 1
    modest requires me == player 1
    seek(_) requires me == player 2
"""
    )
    ruleset = load_text(tmp_path, text)
    assert "modest" not in choices("mcts:900", ruleset, ruleset.start(seed=1), 0)


@pytest.mark.parametrize("spec", SEARCHES)
def test_a_rule_that_fails_in_a_playout_does_not_stop_the_bot(tmp_path, spec):
    ruleset = rulec.load(write_duel(tmp_path, "score face", "score 1 / (face - 1) rounded down"))
    game = ruleset.start(seed=1)
    assert set(choices(spec, ruleset, game, 0)) <= set(game.moves(0))


@pytest.mark.parametrize("spec", SEARCHES)
def test_searches_play_with_manual_chance(tmp_path, spec):
    ruleset = rulec.load(write_duel(tmp_path, "Club,1", "Club,50"))
    assert set(choices(spec, ruleset, ruleset.start(chance="manual"), 0)) == {"pick Club"}


def test_mcts_beats_random_at_gift_craft():
    ruleset, won = rulec.load("gift_craft"), 0
    for seed in range(5):
        game = ruleset.start(seed=seed)
        bots = [rulec.make_bot(spec, ruleset, seed) for spec in ("mcts:60", "random")]
        while not game.over:
            game.play(game.waiting[0], bots[game.waiting[0]].choose(game, game.waiting[0]))
        won += game.winners == (0,)
    assert won >= 4


@pytest.mark.parametrize("spec", ["mcts:0", "mcts:", "mcts:1e3", "random:5", "bot.py:Bot", "wise"])
def test_a_bad_name_or_budget_is_refused(spec):
    with pytest.raises(rulec.InvalidSettings):
        rulec.make_bot(spec, rulec.load("kuhn_poker"), 1)
