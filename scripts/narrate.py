"""Prints a game between bots as its first seat is told it, to judge a ruleset's words."""

import argparse
import random

import rulec
from rulec.common.narration import Narrator

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")


def narrate(name: str, players: int | None, seed: int, moves: int, everything: bool) -> None:
    ruleset = rulec.load(name)
    game = ruleset.start(players or ruleset.describe()["players"][0], seed)
    narrator, luck, asked = Narrator(ruleset, 0), random.Random(seed), set[str]()
    strategy = ruleset.describe()["bot"]
    while True:
        kept = narrator.follow(game, NAMES)
        for line in narrator.lines[kept:]:
            if everything or not line.bookkeeping:
                print("*" if line.key else "-" if line.bookkeeping else " ", line.text)
        if game.over or len(game.history) >= moves:
            return
        seat = game.waiting[0]
        best = game.preferred(seat, strategy) if strategy and luck.random() < 0.9 else None
        move = luck.choice(best or game.shortlist(seat, 5))
        if seat == 0:
            reasons = [reason for offer in game.offers(0) for reason in offer.reasons]
            news = {f"{one.rule}": f"! {narrator.refusal(one)}" for one in reasons}
            prompt = narrator.prompt(game)
            news[prompt[:12] + move.action] = f"? {prompt} [{narrator.label(move)}]"
            print(
                *(f"{words}\n" for key, words in news.items() if key not in asked), sep="", end=""
            )
            asked |= news.keys()
        game.play(seat, move)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+")
    parser.add_argument("--players", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--moves", type=int, default=2000)
    parser.add_argument("--everything", action="store_true", help="Show the bookkeeping too.")
    given = parser.parse_args()
    for game_name in given.games:
        print(f"== {game_name}")
        narrate(game_name, given.players, given.seed, given.moves, given.everything)
