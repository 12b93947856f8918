"""Random games of the large rulesets, with their invariants on.

    python -m tests.rulesets.soak [GAMES]

GAMES is the number at each player count: 1,000 by default.
"""

import sys
import time

import rulec
from rulec.testing.inside import model_of

PLAYERS = {
    "gift_craft": (2, 3, 4, 5, 6),
    "carnival_of_monsters": (2, 3, 4, 5),
    "nightmare_tcg": (2, 3, 6),
    "duel": (2,),
}


def soak(ruleset, players, games):
    """Plays the games, and gives the names of the cards that somebody played or built."""
    model, played = model_of(ruleset), set()
    lowest, highest = model.score_range
    for seed in range(games):
        lists = ruleset.decks
        decks = [lists[(seed + s) % len(lists)] for s in range(players)] if lists else None
        game = ruleset.start(players=players, seed=seed, decks=decks)
        game.playout(seed)
        assert len(game.history) <= model.most_moves, seed
        assert all(lowest <= score <= highest for score in game.scores), seed
        moves = (text.partition(" ") for _, text in game.history)
        played.update(card for action, _, card in moves if action in ("play", "defend"))
        for player in game.state()["players"]:
            played.update(card["name"] for card in player.get("row", ()))
    return played


def main(games=1000):
    for name, counts in PLAYERS.items():
        ruleset, played = rulec.load(name), set()
        for players in counts:
            started = time.process_time()
            played |= soak(ruleset, players, games)
            seconds = time.process_time() - started
            print(f"{name}, {players} players: {games} games, {seconds:.0f} s", flush=True)
        if name == "nightmare_tcg":
            unplayed = {card["name"] for card in ruleset.cards} - played
            assert not unplayed, unplayed
            print(f"{name}: all {len(ruleset.cards)} cards were played")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
