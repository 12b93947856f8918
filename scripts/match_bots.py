"""Plays a bot against the bundled games' own strategies, two at a table, changing seats each game.

python scripts/match_bots.py --bot expert --games 400
"""

from __future__ import annotations

import argparse
from time import process_time

import rulec

RIVALS = {
    "gift_craft": "thrifty",
    "carnival_of_monsters": "showman",
    "nightmare_tcg": "town_planner",
    "deck_builder": "big_draw",
}


def play_match(name: str, bot: str, seeds: range, seconds: float) -> str:
    """A shared win counts as half. Each deal is played from both seats."""
    ruleset, began = rulec.load(name).edited(invariants=False), process_time()
    game = ruleset.start(2, 0)
    rulec.make_bot(bot, ruleset, 0).choose(game, game.waiting[0])
    ready, wins, lead, thought = process_time(), 0.0, 0, 0.0
    count = 0
    for seed in seeds:
        if process_time() - ready > seconds and seed % 2 == 0:
            break
        seat, game = seed % 2, ruleset.start(2, seed // 2)
        bots = [
            rulec.make_bot(bot if one == seat else RIVALS[name], ruleset, seed) for one in (0, 1)
        ]
        while not game.over:
            mover, asked = game.waiting[0], process_time()
            move = bots[mover].choose(game, mover)
            thought += (process_time() - asked) * (mover == seat)
            game.play(mover, move)
        count += 1
        wins += (seat in game.winners) / len(game.winners)
        lead += game.scores[seat] - game.scores[1 - seat]
    error = 1.96 * (wins * (count - wins) / count**3) ** 0.5
    return (
        f"| {name} | `{RIVALS[name]}` | {count} | {wins / count:.1%} ± {100 * error:.1f} "
        f"| {lead / count:+.1f} | {thought / count:.2f} s | {ready - began:.0f} s |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help=", ".join(RIVALS))
    parser.add_argument("--bot", default="expert")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--first", type=int, default=0, help="the first game's number")
    parser.add_argument("--seconds", type=float, default=1e9, help="of CPU, for each match")
    given = parser.parse_args()
    print("| Game | Against | Games | Won (95%) | Lead | CPU a game | Training, if not cached |")
    for name in given.names or RIVALS:
        seeds = range(given.first, given.first + given.games)
        print(play_match(name, given.bot, seeds, given.seconds), flush=True)


if __name__ == "__main__":
    main()
