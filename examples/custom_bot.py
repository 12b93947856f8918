"""A bot for any game. It guesses the hidden cards, and plays each move out at random.

python examples/custom_bot.py
rulec simulate hearts --games 20 --bots examples/custom_bot.py:Guesser,random
"""

import random

import rulec

GUESSES = 8


class Guesser:
    def __init__(self, ruleset: rulec.Ruleset, seed: int) -> None:
        self.random = random.Random(seed)

    def choose(self, game: rulec.Game, seat: int) -> rulec.Move:
        moves = game.moves(seat)
        if len(moves) == 1:
            return moves[0]
        totals = dict.fromkeys(moves, 0)
        for _ in range(GUESSES):
            # `game` holds the real cards. A resample holds only what this seat could know.
            guess = game.resample(seat, self.random.getrandbits(64), trace=False)
            for move in moves:
                future = guess.clone()
                future.play(seat, move)
                future.playout(self.random.getrandbits(64))
                totals[move] += future.scores[seat]
        return max(moves, key=totals.__getitem__)


def main(games: int = 8) -> None:
    hearts, luck = rulec.load("hearts"), random.Random(0)
    own = others = 0
    for seed in range(games):
        game, bot = hearts.start(seed=seed), Guesser(hearts, seed)
        while not game.over:
            seat = game.waiting[0]
            game.play(seat, bot.choose(game, seat) if seat == 0 else luck.choice(game.moves(seat)))
        own += game.scores[0]
        others += sum(game.scores[1:])
    print(f"Mean score of the bot: {own / games:.1f}")
    print(f"Mean score of random play: {others / games / 3:.1f}")


if __name__ == "__main__":
    main()
