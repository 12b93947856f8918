"""Plays each deal twice: with the searches' resamples drawn by `infer=True`, and without.

python scripts/match_inference.py hearts mcts:30,cautious,cautious,cautious --deals 200
"""

import argparse
from functools import partialmethod
from statistics import mean, stdev
from time import process_time

import rulec

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("game")
parser.add_argument("bots", help="one for each seat. The first seat's points are counted")
parser.add_argument("--deals", type=int, default=100)
given = parser.parse_args()

ruleset, bots = rulec.load(given.game).edited(invariants=False), given.bots.split(",")
autoplay = rulec.Autoplay(ruleset, bots)
autoplay.finish(ruleset.start(len(bots), 0), 0)
resample = rulec.Game.resample
points, seconds = {False: [], True: []}, {False: 0.0, True: 0.0}
for seed in range(given.deals):
    for infers in (False, True):
        rulec.Game.resample = partialmethod(resample, infer=infers)
        began = process_time()
        points[infers].append(autoplay.finish(ruleset.start(len(bots), seed), seed).scores[0])
        seconds[infers] += process_time() - began
for infers in (False, True):
    print(
        f"infer={infers}: {mean(points[infers]):.2f} points, {seconds[infers] / given.deals:.2f} s"
    )
gains = [with_it - plain for with_it, plain in zip(points[True], points[False], strict=True)]
print(f"gain: {mean(gains):+.2f} ± {1.96 * stdev(gains) / len(gains) ** 0.5:.2f} (95%)")
