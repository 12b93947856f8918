"""Moves that have no id, and so take several actions."""

import pickle

import pytest

import rulec
from rulec.adapters import openspiel_game, pettingzoo_env
from tests.support import needs
from tests.support.coven import write_coven

needs.module("pettingzoo", "pettingzoo")

import numpy as np  # noqa: E402

# Player 1 then has eighteen rats that all differ, and Player 2 is to move.
SWARMS = ["swarm Rat", "rest", "swarm Rat", "rest", "swarm Rat"]
LAST_RAT = "strike Rat (Player 1's yard, copy 18)"


def after(folder, *moves):
    env = pettingzoo_env(folder, max_moves=len(SWARMS) + 1)
    env.reset(seed=1)
    for move in moves:
        for action in env.actions_of(move):
            env.step(action)
    return env


def numbers(env, agent):
    seen = env.observe(agent)
    assert env.observation_space(agent).contains(seen)
    return {k: n for k, n in zip(env.observation_names, seen["observation"], strict=True) if n}


def test_the_masks_lead_to_every_legal_move_and_to_nothing_else(tmp_path):
    env = after(write_coven(tmp_path), *SWARMS)
    actions, game = env._task.actions, env.game
    made, waiting = {}, [()]
    for prefix in waiting:
        following = actions.following(game, 1, prefix)
        assert following
        for action in following:
            trial = game.clone()
            if longer := actions.take(trial, 1, prefix, action):
                waiting.append(longer)
            else:
                made[*prefix, action] = trial.history[-1][1]
    assert sorted(made.values()) == sorted(game.moves(1))
    assert max(map(len, made)) == 4
    assert all(made[move.id,] == move for move in game.moves(1) if move.id >= 0)


def test_a_begun_move_is_seen_by_its_agent_alone_and_counts_once(tmp_path):
    env = after(write_coven(tmp_path), *SWARMS)
    beyond, nearest, *digits = env.actions_of(LAST_RAT)
    assert env.game.all_moves[nearest] == "strike Rat (Player 1's yard, copy 4)"
    # Copy 5 is the first beyond, so copy 18 is number 13.
    assert digits == [beyond + 2, beyond + 4]
    others = numbers(env, "player_0")
    env.step(beyond)
    env.step(nearest)
    with pytest.raises(rulec.IllegalMove, match="cannot follow `beyond > strike Rat"):
        env.step(nearest)
    env = pickle.loads(pickle.dumps(env))
    assert numbers(env, "player_0") == others
    mine = numbers(env, "player_1")
    assert (mine["pending/1"], mine["pending/2"]) == (beyond + 1, nearest + 1)
    assert list(np.flatnonzero(env.observe("player_1")["action_mask"])) == [beyond + 1, beyond + 2]
    env.step(digits[0])
    assert not any(env.truncations.values())
    env.step(digits[1])
    assert env.game.history[-1] == (1, LAST_RAT)
    assert all(env.truncations.values())


def test_openspiel_clones_stores_and_recalls_a_begun_move(tmp_path):
    pyspiel = needs.module("pyspiel", "openspiel")
    game = openspiel_game(write_coven(tmp_path, "players 2", "players 2\n    moves up to 20"))
    assert game.max_game_length() == 20 * 7
    state = game.new_initial_state()
    for move in SWARMS:
        state.apply_action(*state.actions_of(move))
    others, known = state.information_state_string(0), {state.information_state_string(1)}
    actions = state.actions_of(LAST_RAT)
    for action in actions[:-1]:
        state = state.child(action)
        known.add(state.information_state_string(1))
        assert state.information_state_string(0) == others
    assert len(known) == len(actions)
    _, again = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    assert again.legal_actions() == state.legal_actions()
    assert again.observation_tensor(1) == state.observation_tensor(1)
    assert again.child(actions[-1]).game.history[-1] == (1, LAST_RAT)


def test_an_observation_has_what_became_of_cards(tmp_path):
    moves = ["summon Owl", "hush Owl", "hide Spider", "swarm Toad", "bless Owl", "strike Player 1"]
    env = after(write_coven(tmp_path), *moves)
    mine, theirs = numbers(env, "player_0"), numbers(env, "player_1")
    assert mine.items() >= {
        ("me/cards/Owl/lost/flying", 1),
        ("me/cards/Owl/gained/flying", 1),
        ("me/cards/Spider/facing/down", 1),
        ("left 1/cards/Toad/token", 6),
        ("table/wish/is/Toad", 1),
        ("table/marked/is/player/me", 1),
    }
    assert theirs["left 1/yard/unknown"] == theirs["table/marked/is/player/left 1"] == 1
    assert not any(name.startswith("left 1/") and "Spider" in name for name in theirs)
