"""Writes positions of random games out as examples, and starts from each again."""

import argparse
import random
import time
from collections import Counter

import rulec


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(rulec.bundled()))
    parser.add_argument("--positions", type=int, default=10, help="for each game")
    parser.add_argument("--show", action="store_true", help="print each example")
    settings = parser.parse_args()
    for name in settings.games:
        ruleset, found, began = rulec.load(name), Counter[str](), time.process_time()
        for seed in range(settings.positions):
            chance = random.Random(seed)
            game = ruleset.start(chance.choice(ruleset.players), seed)
            game.playout(seed)
            game = game.rewound(chance.randint(0, min(len(game.history), 300)))
            try:
                text = ruleset.write_example(game)
            except rulec.InvalidSettings as error:
                found[f"seed {seed}: {error}"] += 1
                continue
            phase = text.partition(" in ")[2].split("\n")[0].split("(")[0].rstrip(":")
            found[phase + " with moves" * (" plays " in text)] += 1
            if settings.show:
                print(text)
        print(f"{name}, {time.process_time() - began:.0f} s: {dict(found)}", flush=True)


if __name__ == "__main__":
    main()
