"""A front end for Hearts. It draws views and passes moves on, and knows none of the rules.

python examples/terminal_hearts.py [SEED]
"""

import random
import sys
from typing import Any

import rulec

YOU = 0
NAMES = ["You", "West", "North", "East"]


def names(cards: list[dict[str, Any]]) -> str:
    return " ".join(card["name"] for card in cards) or "-"


def draw(view: dict[str, Any]) -> None:
    hand = view["players"][YOU]["hand"]
    hand.sort(key=lambda card: (card["fields"]["suit"], card["fields"]["rank"]))
    penalties = (
        f"{name} {one['penalty']}" for name, one in zip(NAMES, view["players"], strict=True)
    )
    print(f"\nPenalties: {', '.join(penalties)}")
    print(f"Trick: {names(view['table']['trick'])}")
    print(f"Hand:  {names(hand)}")


def your_turn(game: rulec.Game) -> None:
    draw(game.view(YOU))
    first = game.moves(YOU)[0]
    while True:
        card = input(f"Card to {first.action} [{first.args[0]}]: ").strip().upper()
        try:
            game.play(YOU, f"{first.action} {card}" if card else first)
        except rulec.IllegalMove as refusal:
            print(*(reason.text for reason in refusal.reasons))
        else:
            return


def main(seed: int | None) -> None:
    game, luck, told = rulec.load("hearts").start(seed=seed), random.Random(seed), 0
    while not game.over:
        seat = game.waiting[0]
        if seat == YOU:
            your_turn(game)
        else:
            game.play(seat, luck.choice(game.preferred(seat, "cautious")))
        log = game.log(YOU)
        for entry in log[told:]:
            if entry["type"] == "move" and entry["seat"] != YOU:
                print(f"{NAMES[entry['seat']]}: {entry['move']}")
        told = len(log)
    print("\nScores:", ", ".join(f"{n} {s}" for n, s in zip(NAMES, game.scores, strict=True)))


if __name__ == "__main__":
    try:
        main(int(sys.argv[1]) if sys.argv[1:] else None)
    except (EOFError, KeyboardInterrupt):
        print()
