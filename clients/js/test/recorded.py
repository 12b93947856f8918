"""Plays seeded games through the Python API, and prints what suite.js must see too.

python recorded.py GAME...
"""

import json
import sys

import rulec

# Beyond what a JavaScript number holds.
SEED = 2**200 + 1
MOST_MOVES = 60


def recorded(name):
    ruleset = rulec.load(name)
    game, turns = ruleset.start(seed=SEED), []
    while not game.over and len(turns) < MOST_MOVES:
        seat = game.waiting[-1]
        moves = list(game.moves(seat))
        turns.append({"seat": seat, "moves": moves, "move": moves[len(turns) * 7 % len(moves)]})
        game.play(seat, turns[-1]["move"])
    midway = {"view": game.view(0), "log": game.log(0), "save": game.save()}
    game.playout(5)
    end = {"history": game.history, "scores": game.scores, "winners": game.winners}
    return {"title": ruleset.title, "seed": str(SEED), "turns": turns, "midway": midway, "end": end}


json.dump({name: recorded(name) for name in sys.argv[1:]}, sys.stdout)
