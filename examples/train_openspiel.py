"""Solves Kuhn poker with OpenSpiel's CFR. Needs the extra `openspiel`.

python examples/train_openspiel.py
"""

from open_spiel.python.algorithms import cfr, expected_game_score, exploitability

from rulec.adapters import openspiel_game

game = openspiel_game("kuhn_poker", players=2, zero_sum=True, chance="lazy")
solver = cfr.CFRPlusSolver(game)
for _ in range(100):
    solver.evaluate_and_update_policy()

policy = solver.average_policy()
value, _ = expected_game_score.policy_value(game.new_initial_state(), [policy, policy])
print(f"Value to the first player: {value:.4f} (in theory {-1 / 18:.4f})")
print(f"Exploitability: {exploitability.exploitability(game, policy):.4f}")
