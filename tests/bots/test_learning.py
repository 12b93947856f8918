import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import rulec
from rulec.api.folder import bundled
from rulec.bots import default_bot
from rulec.bots.learning import store, training
from rulec.bots.learning.policy import worth_weighing
from rulec.bots.learning.senses import look, look_at_move, new_eye
from rulec.bots.learning.wiring import wiring_of
from rulec_interpreter.program.runner import Runner
from rulec_interpreter.runtime.simultaneous import paused_frame

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*/*/"))

# Player 1 guesses the other's die. A rule reads it through a value, which a bot might use.
GUESS = """\
rulec 1

game "Guess":
    players 2

player:
    die: 0 to 4, seen by {audience}

value rivals_die(p: Player): int = p.left.die

phase main:
    chance chooses secret face in 1 to 4
    set player 2.die to face
    player 1 acts: guess

action guess(n in 1 to 4):
    winners are (if n == rivals_die(me) then me else me.left)
"""

# Nobody ever wins, so only a `standing` can tell that climbing is good.
HILL = """\
rulec 1

game "Hill":
    players 1
    standing {standing}

player:
    height: int

value standing(p: Player): int = p.height
value depth(p: Player): int = -p.height

phase main:
    repeat 3 times:
        player 1 acts: climb, dig
    winners are []

action climb:
    increase me.height by 1

action dig:
    decrease me.height by 1
"""

GOLF = """\
rulec 1

game "Golf":
    players 2

card Club:
    strokes: int

table:
    bag: pile of Club

cards Club from "clubs.csv" into bag

phase main:
    all players secretly: swing
    winners are lowest(p in players by p.score)

action swing(club in bag):
    score club.strokes for me
"""

# One number in 8 is right. Only a search can tell which, as the senses leave out lists.
LOCK = """\
rulec 1

game "Lock":
    players 1

table:
    code: list of int

phase main:
    chance chooses digit in 1 to 8
    set code to [digit]
    player 1 acts: turn_to

action turn_to(n in 1 to 8):
    winners are (if n in code then players else [])
"""


def load(text):
    return rulec.load_files({"game.rules": text, "clubs.csv": "name,strokes\nA,5\nB,2\nC,7\n"})


def wins(ruleset, bot, games):
    autoplay = rulec.Autoplay(ruleset, [bot, "random"][: ruleset.players[0]])
    return sum(0 in record.winners for record in autoplay.games(range(games)))


@pytest.fixture
def afresh(monkeypatch, tmp_path):
    """Nothing has been learnt. It gives a list of the games that are then practised."""
    practised, train = [], training._trained
    monkeypatch.setattr(training, "_known", {})
    monkeypatch.setattr(store, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setattr(training, "_trained", lambda *a: practised.append(a[0]) or train(*a))
    return practised


def sensed(game, seat, moves):
    def summed(inputs):
        totals = Counter()
        for row, value in zip(inputs.rows, inputs.values, strict=True):
            totals[wiring.names[row]] += value
        return totals

    wiring = wiring_of(game._setup.components)
    eye, frame = new_eye(wiring.senses), paused_frame(game, seat)
    seen = look(game, seat, moves, wiring.senses, eye)
    each = [look_at_move(game, seat, frame, move, wiring.senses, eye, seen) for move in moves]
    return list(map(summed, [seen, *each]))


@pytest.mark.parametrize("name", [*bundled(), *EXAMPLES], ids=lambda name: Path(name).name)
def test_a_bot_senses_the_same_in_every_game_that_its_seat_cannot_tell_apart(name):
    game, chance, tried = rulec.load(name).start(seed=2), random.Random(2), 0
    while not game.over and tried < 6:
        seat = chance.choice(game.waiting)
        if chance.random() < 0.15 or not tried:
            tried += 1
            moves = worth_weighing(game, game.moves(seat))[:8]
            twin = game.resample(seat, tried, trace=False)
            assert sensed(game, seat, moves) == sensed(twin, seat, moves)
        game.play(seat, chance.choice(game.moves(seat)))


@pytest.mark.parametrize("bot", ["learned", "expert"])
def test_a_die_is_guessed_only_if_it_can_be_seen(bot):
    # A quarter of 60 is 15, with a standard deviation of 3.4.
    assert wins(load(GUESS.format(audience="owner")), bot, 60) <= 26
    assert wins(load(GUESS.format(audience="others")), bot, 60) >= 57


def test_search_finds_what_practice_cannot():
    ruleset = load(LOCK)
    assert wins(ruleset, "learned", 24) <= 9
    assert wins(ruleset, "expert", 24) == 24


@pytest.mark.parametrize(("standing", "move"), [("standing", "climb"), ("depth", "dig")])
def test_a_standing_says_what_to_aim_for(standing, move):
    ruleset = load(HILL.format(standing=standing))
    game = ruleset.start(seed=0)
    assert [made for _, made in rulec.Autoplay(ruleset, ["learned"]).play(game, 0)] == [move] * 3


def test_it_learns_that_low_scores_win_and_keeps_to_the_moves_that_it_is_given():
    ruleset = load(GOLF)
    game = ruleset.start(seed=0)
    for name in ("learned", "expert"):
        bot = rulec.make_bot(name, ruleset, 0)
        assert bot.choose(game, 1) == "swing B"
        assert bot.choose(game, 1, [move for move in game.moves(1) if move != "swing B"]) in (
            "swing A",
            "swing C",
        )


def test_both_back_ends_learn_and_play_alike(monkeypatch):
    ruleset, found, runners = rulec.load("leduc_poker"), [], []
    monkeypatch.setattr(Runner, "run_thriftily", lambda *a: runners.append(a[0]) or Runner.run(*a))
    monkeypatch.setattr(training, "_WORK_TO_COMPILE", 10**9)
    monkeypatch.setattr(training, "_MOST_WORK", 500_000)
    for back_end in ("native", "python"):
        monkeypatch.setenv("RULEC_BACKEND", back_end)
        settings = ruleset.start(seed=0)._setup.components.settings
        learnt = training._trained(ruleset, [settings], 100)
        found.append((learnt, rulec.Autoplay(ruleset, ["learned", "learned"]).games(range(8))))
        found.append(rulec.Autoplay(ruleset, ["expert:5", "learned"]).games(range(2)))
    assert len(found[0][0].policy) > 10 and found[:2] == found[2:]
    assert runners[0]._instance and not any(runner.fallbacks for runner in runners)


def test_what_is_learnt_is_kept_for_the_same_rules_and_their_edits(afresh, tmp_path):
    def choose(ruleset):
        training._known.clear()
        return rulec.make_bot("learned:1", ruleset, 0).choose(ruleset.start(seed=0), 0)

    choose(load(GOLF))
    choose(load(GOLF + "# A comment.\n"))
    choose(load(GOLF).edited(cells={("A", "strokes"): 1}))
    assert len(afresh) == 1
    (file,) = tmp_path.glob("bots/*.json")
    whole = file.read_text()
    for damaged in (whole[:50], '[{"bias/": [1]}, {}, 0.5]', "[1, 2, 3]"):
        file.write_text(damaged)
        choose(load(GOLF))
        assert file.read_text() == whole
    choose(load(GOLF.replace("lowest", "highest")))
    assert len(afresh) == 5


def test_without_the_native_back_end_long_practice_is_refused(afresh, monkeypatch):
    ruleset = rulec.load("goofspiel")
    monkeypatch.setenv("RULEC_BACKEND", "python")
    monkeypatch.setattr(training, "_MOST_WORK", 10**9)
    game = ruleset.start(seed=0)
    with pytest.raises(rulec.InvalidSettings, match=r"native back end.*`learned:\d+`.*`mcts`"):
        rulec.make_bot("learned", ruleset, 0).choose(game, game.waiting[0])
    assert default_bot(ruleset) == "mcts"


def test_people_play_the_expert_in_a_game_without_a_strategy(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "game.rules").write_text(GUESS.format(audience="others"))
    words = [sys.executable, "-m", "rulec", "play", tmp_path, "--seat", "2"]
    told = subprocess.run(words, input="", capture_output=True, text=True, check=True).stdout
    assert "Player 1 (expert:25) wins" in told


@pytest.mark.parametrize("spec", ["learned:0", "expert:x", "expert:", "learned:10001"])
def test_a_bad_effort_is_refused(spec):
    with pytest.raises(rulec.InvalidSettings, match="percentage"):
        rulec.make_bot(spec, load(GOLF), 0)
