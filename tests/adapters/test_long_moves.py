"""Moves that have no id, and so take several actions."""

import pickle

import pytest

import rulec
from rulec.adapters import openspiel_game, pettingzoo_env
from rulec_dsl import limits
from tests.support import needs
from tests.support.coven import write_coven
from tests.support.fairground import write_fairground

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


def reached(actions, game, seat):
    """The move that each path through the masks makes."""
    made, waiting = {}, [()]
    for prefix in waiting:
        following = actions.following(game, seat, prefix)
        assert following and following[0] >= 0 and following[-1] < actions.count
        for action in following:
            trial = game.clone(trace=False)
            if longer := actions.take(trial, seat, prefix, action):
                waiting.append(longer)
            else:
                made[*prefix, action] = trial.history[-1][1]
    assert max(map(len, made)) <= actions.longest
    return made


def at_the_fairground(folder, stage):
    env = pettingzoo_env(write_fairground(folder), options={"stage": stage})
    env.reset(seed=1)
    return env


def play(env, move):
    for action in env.actions_of(move):
        assert env.observe(env.agent_selection)["action_mask"][action]
        env.step(action)
    assert env.game.history[-1][1] == move


def test_the_masks_lead_to_every_legal_move_and_to_nothing_else(tmp_path):
    env = after(write_coven(tmp_path), *SWARMS)
    made = reached(env._task.actions, env.game, 1)
    assert sorted(made.values()) == sorted(env.game.moves(1))
    assert max(map(len, made)) == 4
    assert all(made[move.id,] == move for move in env.game.moves(1) if move.id >= 0)


@pytest.mark.parametrize("stage", ["selling", "bidding", "laying", "stacking"])
def test_the_masks_lead_to_every_set_amount_and_space(tmp_path, stage, monkeypatch):
    # So that the bids are not listed: a long run, and after the gap a few single moves.
    monkeypatch.setattr(limits, "LEGAL_MOVES", 2_100)
    env = at_the_fairground(tmp_path, stage)
    made = reached(env._task.actions, env.game, 0)
    assert sorted(made.values()) == sorted(env.game.moves(0))
    assert bool(env.game.amounts(0)) == (stage == "bidding")
    assert any(len(actions) > 1 for actions in made)
    for actions, move in list(made.items())[:: len(made) // 40 + 1]:
        assert env.actions_of(move) == actions


def test_a_set_is_put_together_a_piece_at_a_time(tmp_path):
    env = at_the_fairground(tmp_path, "selling")
    actions = env.actions_of("sell [Saw, Awl, Awl], stalls 2")
    names = [env.game.all_moves[action].partition("… ")[2] for action in actions]
    assert names == ["lot: Awl", "lot: Awl", "lot: Saw", "lot: no more", "stall: stalls 2"]
    with pytest.raises(rulec.IllegalMove, match="no more`, begins no move"):
        env.step(actions[3])
    for action in actions[:3]:
        env.step(action)
    pending = {name: n for name, n in numbers(env, "player_0").items() if "pending" in name}
    assert pending == {f"pending/holds/{actions[0]}": 2, f"pending/holds/{actions[2]}": 1}
    env.step(actions[3])
    env.step(actions[4])
    assert numbers(env, "player_1")["table/stalls/2/holds/Awl"] == 2


def test_an_amount_is_spelt_by_its_digits_and_never_listed(tmp_path):
    env = at_the_fairground(tmp_path, "bidding")
    play(env, "bid 0")
    beyond, nearest, *digits = env.actions_of("buy 899999995")
    assert env.game.all_moves[nearest] == "buy 999"
    assert [digit - beyond - 1 for digit in digits] == [8, 8, 9, 9, 9, 9, 9, 9, 9, 5]
    for wrong in (-1, nearest, beyond + 1, env.action_space("player_0").n):
        with pytest.raises(rulec.IllegalMove):
            env.step(wrong)
    play(env, "buy 899999995")


def test_an_observation_has_each_space_of_a_grid(tmp_path):
    env = at_the_fairground(tmp_path, "laying")
    play(env, "lay 11,0")
    seen = numbers(env, "player_1")
    assert {name: n for name, n in seen.items() if "board/at" in name or "marked" in name} == {
        "table/board/at/2,1/count": 1,
        "table/board/at/2,1/holds/Nail": 1,
        "table/board/at/1,2/count": 1,
        "table/marked/known": 1,
        "table/marked/is/x": 11,
    }
    assert (seen["table/land/count"], seen["table/land/at/10,0/holds/Nail"]) == (12, 1)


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
