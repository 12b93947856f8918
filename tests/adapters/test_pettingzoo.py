import copy
import pickle
import subprocess
import sys
import warnings

import pytest

import rulec
from rulec.adapters import pettingzoo_env
from tests.support import needs
from tests.support.embedding import BUNDLED, MECHANICS, NO_FAINTING, load, write_fair

needs.module("pettingzoo", "pettingzoo")

import numpy as np  # noqa: E402
from pettingzoo.test import api_test, seed_test  # noqa: E402
from pettingzoo.test.state_test import test_state as check_state  # noqa: E402
from pettingzoo.utils import TerminateIllegalWrapper  # noqa: E402

# What `api_test` says of every environment with a mask that is not on its own list, and of the
# empty mask of an agent that has finished.
ADVICE = ".*(is not a NumPy array|probably should be gymnasium|mask numpy array is all zeros)"


def action(env, text):
    return next(move.id for move in env.game.moves(env.game.waiting[0]) if move == text)


def finish(env):
    """Each agent's last reward, termination and truncation, after always the first action."""
    endings = {}
    for agent in env.agent_iter():
        seen, *ending, _ = env.last()
        endings[agent] = tuple(ending)
        env.step(None if any(ending[1:]) else seen["action_mask"].argmax())
    return endings


@pytest.mark.parametrize("name", BUNDLED + MECHANICS, ids=lambda name: name.split("/")[-1])
def test_pettingzoos_own_tests(name):
    env = pettingzoo_env(load(name))
    env.reset(seed=1)
    for agent in env.agents:
        env.action_space(agent).seed(1)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", ADVICE)
        api_test(env)
    assert env.state_space.contains(env.state())
    seed_test(lambda: pettingzoo_env(load(name)), num_cycles=50)


def test_a_hand_of_kuhn_poker():
    env = pettingzoo_env("kuhn_poker", 2, render_mode="ansi")
    env.reset(seed=3)
    assert env.game.state() == load("kuhn_poker").start(2, 3).state()
    assert env.action_space("player_0").n == 4
    offered = np.flatnonzero(env.observe("player_0")["action_mask"])
    assert {env.game.all_moves[number] for number in offered} == {"check", "bet"}
    assert not env.observe("player_1")["action_mask"].any()
    env.step(action(env, "bet"))
    assert (env.agent_selection, env.rewards) == ("player_1", {"player_0": 0, "player_1": 0})
    env.step(np.int32(action(env, "fold")))
    assert finish(env) == {"player_0": (1, True, False), "player_1": (-1, True, False)}
    assert "Player 2: fold" in env.render()
    with pytest.raises(rulec.InvalidSettings, match="reset"):
        env.step(0)


def test_the_state_has_every_hidden_card():
    env = pettingzoo_env("kuhn_poker", 2)
    # That test pays no heed to masks.
    check_state(TerminateIllegalWrapper(env, illegal_reward=-1), 10)
    env.reset(seed=3)
    hands = [player["hand"][0]["name"] for player in env.game.state()["players"]]
    (last,) = {"Jack", "Queen", "King"}.difference(hands)
    numbers = dict(zip(env.observation_names, env.state(), strict=True))
    assert {name for name, number in numbers.items() if number and "/holds/" in name} == {
        f"me/hand/holds/{hands[0]}",
        f"left 1/hand/holds/{hands[1]}",
        f"table/deck/holds/{last}",
    }
    assert not any(number for name, number in numbers.items() if name.endswith("unknown"))


def test_one_seed_decides_every_later_episode():
    def deals(seed):
        env, found = pettingzoo_env(load("hearts")), []
        for given in (seed, None, None):
            env.reset(seed=given)
            found.append(repr(env.game.state()))
        return found

    assert deals(1) == deals(np.int64(1))
    assert len({*deals(1), *deals(2), *deals(None), *deals(None)}) == 12


def test_a_refused_action_says_why_and_changes_nothing():
    env = pettingzoo_env(load("hearts"), options={"passing": "none"})
    with pytest.raises(rulec.InvalidSettings, match="reset"):
        env.step(0)
    env.reset(seed=1)
    seat = env.game.waiting[0]
    other = next(
        c["name"] for c in env.game.view(seat)["players"][seat]["hand"] if c["name"] != "2C"
    )
    with pytest.raises(rulec.IllegalMove, match=f"play {other}") as caught:
        env.step(env.game.all_moves.index(f"play {other}"))
    assert caught.value.reasons[0].rule
    for mistake in (-1, 10**6, None, "play 2C", 1.0):
        with pytest.raises(rulec.IllegalMove):
            env.step(mistake)
    assert env.game.history == ()


def test_pettingzoos_wrapper_can_punish_an_illegal_action():
    env = TerminateIllegalWrapper(pettingzoo_env("kuhn_poker"), illegal_reward=-5)
    env.reset()
    env.last()
    env.step(env.unwrapped.game.all_moves.index("fold"))
    assert finish(env)["player_0"][:2] == (-5, True)


def test_rewards(tmp_path):
    def rewards(*changes, **settings):
        folder = write_fair(tmp_path, ("gamble, rest, faint", "rest"), *changes)
        (folder / "tokens.csv").write_text("name,copies,worth\nTin,4,3\n")
        env = pettingzoo_env(folder, 2, **settings)
        env.reset()
        return [ending[0] for _, ending in sorted(finish(env).items())]

    assert rewards() == [3, 3]
    assert rewards(reward="win") == [0.5, 0.5]
    # A game in which nothing scores would otherwise reward nothing.
    unscored = [(f"score {what} for me", "shuffle bag") for what in ("token.worth", "face", "100")]
    for winners, expected in [("player 2", [0, 1]), ("[]", [0, 0])]:
        ending = ("\naction stake", f"    winners are {winners}\n\naction stake")
        assert rewards(*unscored, ending) == expected


def test_a_long_game_is_truncated(tmp_path):
    endless = write_fair(tmp_path, NO_FAINTING, ("repeat rounds times", "while rounds > 0"))
    env = pettingzoo_env(endless, 2, max_moves=9)
    env.reset()
    assert set(finish(env).values()) == {(0, False, True)}
    assert len(env.game.history) == 9


def test_a_game_that_is_over_at_its_start(tmp_path):
    change = (
        "    shuffle bag\n",
        "    score 2 for player 1\n    if rounds > 0:\n        end main\n",
    )
    env = pettingzoo_env(write_fair(tmp_path, change), 2)
    env.reset()
    assert finish(env) == {"player_0": (2, True, False), "player_1": (0, True, False)}


def test_copies_go_on_alike(capsys):
    env = pettingzoo_env(load("goofspiel"), options={"cards": 4}, render_mode="human")
    fresh = pickle.loads(pickle.dumps(env))
    env.reset(seed=1)
    assert capsys.readouterr().out.count("shuffled") == 1
    env.step(action(env, env.game.moves(0)[-1]))
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    ending = finish(env)
    assert [finish(twin) for twin in twins] == [ending] * 2
    assert "shuffled" not in capsys.readouterr().out
    fresh.reset(seed=1)
    assert fresh.game.seed == 1


def test_an_environment_that_the_first_release_pickled_goes_on():
    env = pettingzoo_env(load("kuhn_poker"))
    env.reset(seed=3)
    stored = copy.deepcopy(env.__getstate__()) | {"observation_spaces": "of another layout"}
    del stored["_pending"], stored["state_space"]
    twin = object.__new__(type(env))
    twin.__setstate__(stored)
    assert twin.observation_space("player_0").contains(twin.observe("player_0"))
    assert finish(twin) == finish(env)


@pytest.mark.parametrize(
    "settings",
    [{"players": 9}, {"reward": "points"}, {"max_moves": 0}, {"render_mode": "rgb_array"}],
    ids=str,
)
def test_a_wrong_setting_is_refused_at_once(settings):
    with pytest.raises(rulec.InvalidSettings, match=next(iter(settings))):
        pettingzoo_env(load("kuhn_poker"), **settings)


@pytest.mark.parametrize("count", [3, 7])
def test_an_action_space_too_large_for_a_mask(tmp_path, count):
    numbers = ", ".join(f"n{index} in 0 to me.score" for index in range(count))
    with pytest.raises(rulec.InvalidSettings, match="narrow ranges"):
        pettingzoo_env(write_fair(tmp_path, ("action rest", f"action rest({numbers})")))


def test_a_missing_toolkit_names_its_extra():
    code = """
import sys
sys.modules.update(gymnasium=None, pyspiel=None)
from rulec.adapters import openspiel_game, pettingzoo_env
for make in (openspiel_game, pettingzoo_env):
    try:
        make("kuhn_poker")
    except ImportError as error:
        print(error)
"""
    out = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60)
    assert 'pip install ".[openspiel]"' in out
    assert 'pip install ".[pettingzoo]"' in out
