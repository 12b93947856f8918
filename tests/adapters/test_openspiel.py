import copy
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import rulec
from rulec.adapters import openspiel_game
from rulec.api.folder import bundled
from tests.support import needs
from tests.support.cli import write_market
from tests.support.embedding import BUNDLED, MECHANICS, NO_FAINTING, load, write_fair

pyspiel = needs.module("pyspiel", "openspiel")

from open_spiel.python import observation, policy, rl_environment  # noqa: E402
from open_spiel.python.algorithms import expected_game_score  # noqa: E402


def after(game, *texts):
    state = game.new_initial_state()
    for text in texts:
        state.apply_action(state.string_to_action(text))
    return state


@pytest.mark.parametrize("name", BUNDLED + MECHANICS, ids=lambda name: name.split("/")[-1])
def test_openspiels_own_test(name):
    pyspiel.random_sim_test(openspiel_game(load(name)), 1, serialize=True, verbose=False)


def test_a_state_that_the_first_release_stored_still_opens():
    openspiel_game("gift_craft")
    released = json.loads(Path(__file__).with_name("released_gift_craft.json").read_text("utf-8"))
    _, state = pyspiel.deserialize_game_and_state(released["stored"])
    assert [text for seat, text in state.game.history if seat >= 0] == released["moves"]
    assert state.returns() == released["returns"]


def test_cfr_solves_kuhn_poker():
    game = openspiel_game("kuhn_poker", 2, zero_sum=True)
    solver = pyspiel.CFRSolver(game)
    for _ in range(150):
        solver.evaluate_and_update_policy()
    solution = solver.average_policy()
    values = pyspiel.expected_returns(game.new_initial_state(), solution, -1, True)
    assert values == pytest.approx([-1 / 18, 1 / 18], abs=1e-3)
    assert pyspiel.exploitability(game, solution) < 0.01


def test_kuhn_poker_has_the_peers_information_sets_and_value():
    ours, theirs = openspiel_game("kuhn_poker", 3), pyspiel.load_game("kuhn_poker(players=3)")
    found = []
    for game in (ours, theirs):
        uniform = policy.TabularPolicy(game)
        values = expected_game_score.policy_value(game.new_initial_state(), [uniform] * 3)
        found.append([len(uniform.state_lookup), *values])
    assert found[0] == pytest.approx(found[1])


def test_declared_bounds():
    game = openspiel_game(load("hearts"))
    assert (game.min_utility(), game.max_utility(), game.max_game_length()) == (-26, 0, 64)
    assert (game.num_distinct_actions(), game.max_chance_outcomes()) == (104, 52)
    game = openspiel_game(load("hearts"), reward="win", zero_sum=True)
    assert (game.min_utility(), game.max_utility(), game.utility_sum()) == (0, 1, 1)


def test_a_ruleset_that_declares_no_bounds(tmp_path):
    game = openspiel_game(write_fair(tmp_path, NO_FAINTING), 2)
    assert (game.max_utility(), game.max_game_length()) == (10**9, 100_000)
    pyspiel.random_sim_test(game, 5, serialize=True, verbose=False)
    state = after(game)
    odds = {state.action_to_string(outcome): odds for outcome, odds in state.chance_outcomes()}
    assert odds == pytest.approx({"Gold": 1 / 6, "Tin": 1 / 2, "Lead": 1 / 3})
    state = after(game, "Gold", "Lead", "Tin", "Tin", "Tin", "Lead", "stake Gold", "stake Tin")
    assert (state.game.scores, state.returns()) == ((3, 1), [0, 0])


def test_a_sealed_move_is_not_in_the_next_players_information():
    game = openspiel_game("goofspiel", 2, options={"cards": 2})
    start = game.new_initial_state()
    while start.is_chance_node():
        start.apply_action(start.legal_actions()[0])
    low, high = (start.child(action) for action in start.legal_actions())
    assert low.current_player() == 1
    for ask in ("information_state_string", "observation_string", "observation_tensor"):
        assert getattr(low, ask)(1) == getattr(high, ask)(1)
    assert low.information_state_string(0) != high.information_state_string(0)


def test_a_public_observation_holds_no_hand():
    game = openspiel_game("kuhn_poker")
    kind = pyspiel.IIGObservationType(
        perfect_recall=True, public_info=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    state = after(game, "King", "Jack", "Queen", "bet")
    public = observation.make_observation(game, kind).string_from(state, 0)
    assert "bet" in public and "King" not in public
    assert "King" in state.information_state_string(0)


def test_it_runs_in_openspiels_learning_environment():
    game = openspiel_game("leduc_poker")
    env = rl_environment.Environment(
        game, chance_event_sampler=rl_environment.ChanceEventSampler(seed=1)
    )
    step = env.reset()
    assert len(step.observations["info_state"][0]) == len(game.observation_names)
    while not step.last():
        step = env.step(step.observations["legal_actions"][step.current_player()][:1])
    assert step.rewards == list(env.get_state.game.scores) != [0, 0]


def test_mistakes():
    state = after(openspiel_game("kuhn_poker"), "King", "Jack", "Queen")
    with pytest.raises(rulec.IllegalMove, match="fold"):
        state.apply_action(state.game.all_moves.index("fold"))
    assert len(state.history()) == 3
    unfair = openspiel_game("goofspiel", options={"cards": 2}, zero_sum=True).new_initial_state()
    while not unfair.is_terminal():
        unfair.apply_action(
            unfair.legal_actions()[-unfair.current_player() if unfair.is_player_node() else 0]
        )
    with pytest.raises(rulec.InvalidSettings, match="zero_sum"):
        unfair.returns()


def test_copies_of_a_state_are_independent():
    state = after(openspiel_game("kuhn_poker"), "King", "Jack", "Queen", "bet")
    for twin in (copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        twin.apply_action(twin.string_to_action("call"))
        assert (twin.returns(), twin.history()[:-1]) == ([2, -2], state.history())
    assert not state.is_terminal()


def test_a_game_is_loaded_by_name():
    game = pyspiel.load_game("rulec(game=goofspiel,players=3,options=cards:4,reward=win)")
    assert (game.num_players(), game.num_distinct_actions(), game.max_utility()) == (3, 4, 1)
    with pytest.raises(rulec.InvalidSettings, match="Name a ruleset"):
        pyspiel.load_game("rulec")


def test_decks_are_part_of_a_games_name(tmp_path):
    mine = tmp_path / "a,b=(c).txt"
    mine.write_bytes((bundled()["nightmare_tcg"] / "decks" / "halloween.txt").read_bytes())
    game = openspiel_game(load("nightmare_tcg"), decks=[mine, "christmas", mine])
    twin = pyspiel.load_game(str(game))
    assert twin.new_initial_state().game.save() == game.new_initial_state().game.save()
    assert twin.num_players() == 3


def test_a_state_is_sent_to_another_process_unless_the_rules_change(tmp_path):
    folder = write_market(tmp_path / "odd (name), a=b; 100%: ワタ")
    table = folder.parent / "mine.csv"
    table.write_text("name,copies,colour,price\nRuby,2,red,9\n")
    ruleset = rulec.load(folder, ["credit"], {"goods": table})
    state = openspiel_game(ruleset, options={"bonus": 1}).new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    code = """
import pathlib, pickle, sys, rulec
stored = sys.stdin.buffer.read()
print(pickle.loads(stored).returns())
pathlib.Path(sys.argv[1]).write_text("name,copies,colour,price\\nRuby,2,red,8\\n")
import gc; gc.collect()
try:
    pickle.loads(stored)
except rulec.InvalidSettings as error:
    print(error)
"""
    done = subprocess.run(
        [sys.executable, "-c", code, table],
        input=pickle.dumps(state),
        capture_output=True,
        timeout=60,
    )
    # The status also shows that Python survives OpenSpiel's own exit.
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"[20.0, 20.0]")
    assert b"have changed" in done.stdout
