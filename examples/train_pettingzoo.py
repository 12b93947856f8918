"""Trains a linear policy against random players, by REINFORCE. Needs the extra `pettingzoo`.

python examples/train_pettingzoo.py [GAME]
"""

import sys

import numpy as np

from rulec.adapters import pettingzoo_env

LEARNER = "player_0"
ROUNDS, GAMES_A_ROUND, LEARNING_RATE = 3, 400, 0.01

env = pettingzoo_env(sys.argv[1] if sys.argv[1:] else "leduc_poker")
env.reset(seed=0)
luck = np.random.default_rng(0)
weights = np.zeros((env.action_space(LEARNER).n, len(env.observation_names)))


def episode(learning_rate):
    """Plays one game, and makes its choices likelier in proportion to its reward."""
    env.reset()
    choices, outcome = [], 0.0
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        legal = np.flatnonzero(seen["action_mask"])
        if terminated or truncated:
            outcome = reward if agent == LEARNER else outcome
            env.step(None)
        elif agent == LEARNER:
            features = np.tanh(seen["observation"])
            logits = weights[legal] @ features
            odds = np.exp(logits - logits.max())
            odds /= odds.sum()
            action = luck.choice(legal, p=odds)
            choices.append((legal, np.outer((legal == action) - odds, features)))
            env.step(action)
        else:
            env.step(luck.choice(legal))
    for legal, gradient in choices:
        weights[legal] += learning_rate * outcome * gradient
    return outcome


for number in range(ROUNDS):
    mean = np.mean([episode(LEARNING_RATE if number else 0) for _ in range(GAMES_A_ROUND)])
    print(f"{f'Round {number}' if number else 'Untrained'}: mean reward {mean:.2f}")
