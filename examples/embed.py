import random

import rulec

game = rulec.load("gift_craft").start(players=4, seed=1)
while not game.over:
    seat = game.waiting[0]
    game.play(seat, random.choice(game.moves(seat)))
print("Scores:", game.scores)
print("Winning seats:", game.winners)
