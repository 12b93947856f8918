"""Plays seeded games through the Python API, and prints as JSON what suite.js must see too.

python recorded.py GAME...
"""

import io
import json
import sys
from base64 import b64encode

import openpyxl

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
    changes = game.changes(0)
    ends = [{"scores": end.scores, "winners": end.winners} for end in game.playouts(2, 5)]
    game.playout(5)
    end = {"history": game.history, "scores": game.scores, "winners": game.winners}
    played = {"turns": turns, "midway": midway, "changes": changes, "ends": ends, "end": end}
    return {"title": ruleset.title, "seed": str(SEED), **played}


def tables():
    """One card table in each form that takes a library to read."""
    rows = [("name", "worth"), ("青森のりんご", 3), ("温州みかん", 2)]
    book, workbook = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(workbook)
    files = {
        "a.xlsx": workbook.getvalue(),
        "a.csv": "".join(f"{name},{worth}\n" for name, worth in rows).encode("cp932"),
        "a.yaml": "".join(f"- name: {n}\n  worth: {worth}\n" for n, worth in rows[1:]).encode(),
    }
    return {name: b64encode(data).decode() for name, data in files.items()}


games = {name: recorded(name) for name in sys.argv[1:]}
json.dump({"games": games, "tables": tables()}, sys.stdout)
