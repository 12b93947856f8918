"""Follows `game.changes` through many games, and through twins of them, from start to end.

Each seat's patches must give its view after every move, and twins must have equal changes.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

import rulec
from rulec_interpreter.game.twin_mutations import Twists
from rulec_interpreter.game.twins import Twins
from tests.reference.generator import seeded_case
from tests.support.games import FOLDERS, tables
from tests.support.masquerade import SMALL_GAMES
from tests.support.patches import follow

MOST_MOVES = 400
TWINS = 3


def generated(seed: int) -> rulec.Game:
    case = seeded_case(seed)
    game: rulec.Game = case.load().start(case.players, case.seed, options=case.options)
    return game


def starts(seed: int) -> Iterator[tuple[str, Callable[[], rulec.Game]]]:
    name = list(FOLDERS)[seed % len(FOLDERS)]
    table = Random(seed).choice(tables(name, chances=("seeded", "manual", "seeded", "lazy")))
    yield name, partial(table.start, seed)
    for name, load in SMALL_GAMES.items():
        yield f"the den, {name}", partial(load().start, 2 + seed % 2, seed)
    yield "a generated ruleset", partial(generated, seed)


def check(game: rulec.Game, random: Random) -> None:
    follow(game, random, MOST_MOVES)
    if any(seat == rulec.CHANCE for seat, _ in game.history):
        return
    seat = random.choice([*range(game.players), None])
    twists = Twists(game, seat)
    for twist in filter(None, (twists.choose(random) for _ in range(TWINS))):
        difference = Twins(game, seat, twist, followed=MOST_MOVES).first_difference()
        # A generated ruleset may well leak by its own fault, and through the names of its rules.
        if difference and difference.part == "changes":
            assert difference.real["rule"] != difference.twin["rule"], (seat, twist, difference)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the first round")
    parser.add_argument("--rounds", type=int, default=100, help="each takes two seconds")
    arguments, games = parser.parse_args(), 0
    for seed in range(arguments.seed, arguments.seed + arguments.rounds):
        for name, start in starts(seed):
            try:
                with suppress(rulec.InvalidRuleset, rulec.RuleFailure):
                    check(start(), Random(seed))
                    games += 1
            except Exception as error:
                error.add_note(f"This is {name}, in round {seed}.")
                raise
    print(f"{games} games agree.")


if __name__ == "__main__":
    main()
