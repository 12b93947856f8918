"""OpenSpiel with lazy chance: information sets, their tensors, and searching from them."""

import pickle
from collections import Counter
from random import Random

import pytest

import rulec
from rulec.adapters import openspiel_game
from tests.support import needs
from tests.support.embedding import FAIR, NO_FAINTING, TOKENS, load

pyspiel = needs.module("pyspiel", "openspiel")

import numpy as np  # noqa: E402
from open_spiel.python import observation, rl_environment  # noqa: E402
from open_spiel.python.algorithms import ismcts, mcts  # noqa: E402


def lazy(name, *players, **settings):
    return openspiel_game(load(name), *players, chance="lazy", **settings)


def fair():
    """In memory. Its die leaves nothing in a view."""
    return rulec.load_files({"fair.rules": FAIR.replace(*NO_FAINTING), "tokens.csv": TOKENS})


def after(game, *texts):
    state = game.new_initial_state()
    for text in texts:
        state.apply_action(state.string_to_action(text))
    return state


def decisions(state):
    if state.is_player_node():
        yield state
    for action in state.legal_actions():
        yield from decisions(state.child(action))


def tensors(game):
    """By information set. Each must have just one."""
    found = {}
    for state in decisions(game.new_initial_state()):
        tensor = tuple(state.information_state_tensor())
        assert found.setdefault(state.information_state_string(), tensor) == tensor
    return list(found.values())


@pytest.mark.parametrize(
    ("name", "settings", "peer"),
    [
        ("leduc_poker", {}, "leduc_poker"),
        ("kuhn_poker", {"players": 3}, "kuhn_poker(players=3)"),
        ("goofspiel", {"options": {"cards": 3}}, None),
        ("liars_dice", {"options": {"sides": 3}}, "liars_dice(dice_sides=3)"),
    ],
)
def test_tensors_tell_information_sets_apart_even_without_their_digest(name, settings, peer):
    game = lazy(name, **settings)
    found = tensors(game)
    assert game.information_state_names[-4:] == [f"digest/{number}" for number in (1, 2, 3, 4)]
    assert len({tensor[:-4] for tensor in found}) == len(found) > 40
    if peer:
        states = decisions(pyspiel.load_game(peer).new_initial_state())
        assert len({state.information_state_string() for state in states}) == len(found)


def test_the_digest_tells_apart_what_the_rest_leaves_out():
    found = tensors(openspiel_game(fair(), 1, options={"rounds": 2}, chance="lazy"))
    assert len({tensor[:-4] for tensor in found}) < len(set(found)) == len(found)


def test_what_an_information_state_recalls():
    game = lazy("leduc_poker")
    state = after(game, "Red King", "Red Jack", "raise", "call", "Black Queen")
    numbers = dict(
        zip(game.information_state_names, state.information_state_tensor(1), strict=True)
    )
    assert {name: n for name, n in numbers.items() if n and name.startswith("recall")} == {
        "recall/1/by/left 1": 1,
        "recall/1/action/raise": 1,
        "recall/2/by/me": 1,
        "recall/2/action/call": 1,
        "recall/seen/Red Jack": 1,
        "recall/seen/Black Queen": 3,
    }
    assert list(numbers.values())[: len(game.observation_names)] == state.observation_tensor(1)


def test_our_own_methods_give_what_openspiels_would():
    game = lazy("leduc_poker")
    state, theirs = game.new_initial_state(), pyspiel.State
    observer = observation.make_observation(game, observation.INFO_STATE_OBS_TYPE)
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[-1])
        assert state.is_chance_node() == theirs.is_chance_node(state)
        assert state.legal_actions() == theirs.legal_actions(state)
        for seat in (0, 1):
            for name in ("legal_actions", "observation_tensor", "information_state_tensor"):
                assert getattr(state, name)(seat) == getattr(theirs, name)(state, seat)
            observer.set_from(state, seat)
            assert observer.tensor.tolist() == state.information_state_tensor(seat)
    for mistake in (lambda: state.observation_tensor(), lambda: state.observation_tensor(2)):
        with pytest.raises(pyspiel.SpielError):
            mistake()


@pytest.mark.parametrize("name", ["leduc_poker", "gift_craft", "euchre"])
def test_openspiels_own_test(name):
    pyspiel.random_sim_test(lazy(name), 1, serialize=True, verbose=False)


def test_the_learning_environment_takes_the_information_state():
    game = lazy("kuhn_poker")
    step = rl_environment.Environment(game).reset()
    assert len(step.observations["info_state"][0]) == len(game.information_state_names)


def test_the_mode_of_chance_is_part_of_a_games_name():
    game = pyspiel.load_game(str(lazy("kuhn_poker")))
    assert after(game, "King", "Jack").current_player() == 0
    assert "chance" not in str(openspiel_game("kuhn_poker"))
    with pytest.raises(rulec.InvalidSettings, match='"manual" or "lazy" here'):
        openspiel_game("kuhn_poker", chance="seeded")


def test_a_ruleset_in_memory_is_pickled_with_its_files():
    stored = pickle.dumps(after(openspiel_game(fair(), 1, chance="lazy"), "Gold", "Tin"))
    assert b"Seal a stake" in stored
    assert pickle.loads(stored).game.moves(0) == ("stake Gold", "stake Tin")


def test_a_resample_is_the_same_to_its_player_and_tells_the_others_their_cards():
    state = after(lazy("leduc_poker"), "Red King", "Red Jack", "raise", "call", "Black Queen")
    sampler, strings, tensors, held = Random(0).random, set(), set(), Counter()
    for _ in range(100):
        guess = state.resample_from_infostate(0, sampler)
        assert guess.information_state_string(0) == state.information_state_string(0)
        assert guess.information_state_tensor(0) == state.information_state_tensor(0)
        assert (guess.legal_actions(), guess.history()) == (state.legal_actions(), [])
        held[guess.game.state()["players"][1]["hand"][0]["name"]] += 1
        guess = guess.child(guess.string_to_action("call"))
        strings.add(guess.information_state_string())
        tensors.add(tuple(guess.information_state_tensor()))
        again = guess.resample_from_infostate(1, sampler)
        assert again.information_state_string() == guess.information_state_string()
        assert again.information_state_tensor() == guess.information_state_tensor()
    assert set(held) == {"Red Jack", "Black Jack", "Red Queen", "Black King"}
    assert min(held.values()) > 12
    assert len(strings) == len(tensors) == 4
    for store in (pickle.dumps, pyspiel.State.serialize):
        with pytest.raises(rulec.InvalidSettings, match="resampled"):
            store(guess)


def searcher(game, simulations):
    random = np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, random)
    bot = ismcts.ISMCTSBot(game, evaluator, 4, simulations, random_state=random)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, random.uniform))
    return bot


def test_is_mcts_folds_a_sure_loss_and_calls_a_sure_win():
    game = lazy("kuhn_poker")
    for card, best in [("Jack", "fold"), ("King", "call")]:
        state = after(game, "Queen", card, "bet")
        assert state.action_to_string(searcher(game, 30).step(state)) == best


@pytest.mark.parametrize("name", ["hearts", "goofspiel", "gin_rummy"])
def test_is_mcts_searches_sealed_moves_races_and_sets(name):
    game, random = lazy(name), Random(1)
    state, searches = game.new_initial_state(), 0
    while searches < 3:
        if state.is_chance_node():
            state.apply_action(random.choice(state.legal_actions()))
        else:
            state.apply_action(searcher(game, 6).step(state))
            searches += 1
