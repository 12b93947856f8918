"""Faults planted in copies of the bundled games, to see what examples and search each catch.

`python -m tests.testing.planted` prints the table of `docs/testing.md`. Words after it pick faults.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import rulec
from rulec.testing.examples import run_examples
from rulec.testing.plans import Pinned, Planner
from rulec.testing.search import search
from tests.support.games import FOLDERS

GIFT, CARNIVAL, NIGHTMARE = "gift_craft", "carnival_of_monsters", "nightmare_tcg"
DICE, MONEY = "liars_dice", "money"


class Fault(NamedTuple):
    game: str
    what: str
    old: str
    new: str

    def plant(self, parent):
        folder = shutil.copytree(FOLDERS[self.game], Path(parent) / self.game)
        texts = {file: file.read_text(encoding="utf-8") for file in folder.glob("*.rules")}
        (file,) = (file for file, text in texts.items() if self.old in text)
        assert texts[file].count(self.old) == 1, self.old
        file.write_text(texts[file].replace(self.old, self.new), encoding="utf-8")
        return folder


FAULTS = [
    Fault(GIFT, "A wrong number in the surplus chart", "3: -6", "3: -7"),
    Fault(GIFT, "Mice compared with the wrong neighbour", "p.right.mice", "p.left.mice"),
    Fault(GIFT, "Three face-down cards", "me.laid_face_down < 2", "me.laid_face_down <= 2"),
    Fault(GIFT, "One card too few is dealt", "do deal(7)", "do deal(5)"),
    Fault(
        GIFT,
        "Both sides of a plush can be displayed",
        "face in box where all(other.card != face.card for other in display)",
        "face in box",
    ),
    Fault(GIFT, "A material is lost that is not held", " and owner[material] > 0:", ":"),
    Fault(
        GIFT,
        "A face-down card adds its own mice",
        "then 1 else 0) if side == face_down",
        "then 1 else 0) if side == face_down and resource != mice",
    ),
    Fault(CARNIVAL, "One loan, however large the debt", "while amount >", "if amount >"),
    Fault(
        CARNIVAL,
        "Goals can be played",
        "play(card) requires card is not Goal",
        "play(card) requires card is not Goal or count(me.kept) > 3",
    ),
    Fault(
        CARNIVAL,
        "A remote land needs one land too few",
        "land.terrain) >= land.remote",
        "land.terrain) + 1 >= land.remote",
    ),
    Fault(
        CARNIVAL,
        "No way to stop playing kept cards",
        'until done "Play any',
        'until keep "Play any',
    ),
    Fault(
        CARNIVAL,
        "The shown danger counts kept monsters",
        "sum(monster.danger for monster in p.monsters)",
        "sum(m.danger for m in p.monsters + p.kept where m is Monster)",
    ),
    Fault(
        CARNIVAL,
        "A player who keeps only goals is not asked",
        "if p.kept is not empty:",
        "if any(card is not Goal for card in p.kept):",
    ),
    Fault(NIGHTMARE, "The pumpkin cap is seven", "is at most 6", "is at most 7"),
    Fault(NIGHTMARE, "A thirteenth round", "while round < 12", "while round <= 12"),
    Fault(
        NIGHTMARE,
        "Two cards of a name can be in play",
        "all(c.name != card.name for c in in_play(me))",
        "all(c != card for c in in_play(me))",
    ),
    Fault(
        NIGHTMARE,
        "A player must discard from an empty hand",
        "repeat min(n, count(p.hand)) times",
        "repeat n times",
    ),
    Fault(
        NIGHTMARE,
        "Only those who hold a defence are asked",
        "before aimed(attack, victim):\n        victim acts",
        "before aimed(attack, victim) if any(c is Surprise and c.timing == defensive"
        " for c in victim.hand):\n        victim acts",
    ),
    Fault(
        NIGHTMARE,
        "A search first offers the places of the cards that fit",
        "p looks and may choose wanted in p.deck where kind_of(wanted) == kind",
        "p may choose spot in p.deck where kind_of(spot) == kind:\n        show spot\n"
        "    p looks and may choose wanted in p.deck where kind_of(wanted) == kind",
    ),
    Fault("deck_builder", "Shopping never begins", "set actions to 0", "set coins to 0"),
    Fault("deck_builder", "A turn cannot be ended", ": buy, end_turn", ": buy"),
    Fault(
        "deck_builder",
        "The turn loop tests the wrong thing",
        "while not palaces_gone and empty_stacks < 3 and",
        "while not palaces_gone or empty_stacks < 3 or",
    ),
    Fault(
        "deck_builder",
        "A card can cost one coin too many",
        "requires card.cost <= coins",
        "requires card.cost <= coins + 1",
    ),
    Fault(
        "hearts",
        "Hearts cannot be led even if nothing else is left",
        "card.suit != hearts if able and trick",
        "card.suit != hearts if trick",
    ),
    Fault("hearts", "The queen of spades costs 14", "then 13 else", "then 14 else"),
    Fault(
        "hearts",
        "The two of clubs leads without being shown",
        '        show (card in p.hand where card is "2C")\n',
        "",
    ),
    Fault("leduc_poker", "A third raise", "requires raises < 2", "requires raises <= 2"),
    Fault("leduc_poker", "Hand strength is shown", "\nvalue strength(", "\nshown value strength("),
    Fault("kuhn_poker", "Too few cards for three", "<= count(players) + 1", "<= 2"),
    Fault(
        "goofspiel",
        "A tie has a winner",
        "sole(highest(q in players by first(q.bids).rank))",
        "highest(q in players by first(q.bids).rank)",
    ),
    Fault(
        "goofspiel",
        "A rule peeks at the next prize",
        "event bids_shown",
        'rule thrift "Save your 13.":\n    bid(card) requires card.rank < 13 if able'
        " and any(c.rank == 13 for c in take(1, prizes))\n\nevent bids_shown",
    ),
    Fault(
        DICE,
        "The higher die begins",
        "    while true:",
        "    if player 2.cup > player 1.cup:\n        player 2 acts: bid\n    while true:",
    ),
    Fault(
        DICE,
        "The dice are summed in the open",
        "phase main",
        "shown value pips: int = sum(n for p in players for n in p.cup)\n\nphase main",
    ),
    Fault(
        DICE,
        "A roll is copied to an open field",
        "            set rolls to",
        "            set bid_face to roll\n            set rolls to",
    ),
    Fault(
        DICE,
        "Only a bid that could stand can be made",
        "    liar requires",
        "    bid(number, face) requires face in me.left.cup if able\n    liar requires",
    ),
    Fault(
        DICE,
        "A six is rolled again",
        "            set rolls to",
        "            if roll == sides:\n"
        "                chance chooses secret again in 1 to sides\n            set rolls to",
    ),
    Fault(MONEY, "Wealth is shown to all", "shown to owner value", "shown value"),
    Fault(
        MONEY,
        "The lowest bidder is the next auctioneer",
        "    move lot to buyer.curios",
        "    move lot to buyer.curios\n"
        "    set auctioneer to first(lowest(p in players by p.envelope))",
    ),
    Fault(MONEY, "The winning bid is not shown", "    show buyer.envelope\n", ""),
    Fault(
        MONEY,
        "Only an auctioneer with coins is asked",
        "        auctioneer acts:",
        "        if auctioneer.coins > 9:\n            auctioneer acts:",
    ),
    Fault(
        MONEY,
        "A price is bounded by the seller's coins",
        "price in 1 to me.coins",
        "price in 1 to min(me.coins, seller.coins)",
    ),
    Fault(
        MONEY,
        "A question names a losing bid",
        '"Sell your {curio} for {price}?"',
        '"Sell your {curio} for {price}, or {me.envelope + 1}?"',
    ),
    Fault(
        MONEY,
        "A dear curio is laid on top",
        "        move curio to me.curios",
        "        move curio to me.curios\n        if price > 5:\n"
        "            move curio to top of me.curios",
    ),
    Fault(
        MONEY,
        "The seller is asked the price, but not told",
        '    tell "{me} offers {price} for the {curio}." to seller\n',
        "",
    ),
]


def caught(fault, parent):
    """Whether an example fails, and what a default search finds."""
    ruleset = rulec.load(fault.plant(parent))
    by_examples = any(result.failure for result in run_examples(ruleset).results)
    return by_examples, search(Planner(ruleset, Pinned()), None, 0).findings


def main(words):
    print("| Game | Fault | Examples | Search | Moves |\n|---|---|---|---|---|")
    outcomes = []
    for fault in FAULTS:
        if all(word in f"{fault.game} {fault.what}" for word in words):
            with tempfile.TemporaryDirectory() as parent:
                by_examples, findings = caught(fault, parent)
            outcomes.append((by_examples, bool(findings)))
            found = " | "
            if findings:
                found = f"`{findings[0].diagnostic.code}` | {len(findings[0].moves)}"
            row = f"| `{fault.game}` | {fault.what} | {'caught' * by_examples} | {found} |"
            print(row, flush=True)
    examples, searches = map(sum, zip(*outcomes, strict=True))
    either = sum(map(any, outcomes))
    print(f"\nOf {len(outcomes)} faults, examples catch {examples}, search {searches}, ", end="")
    print(f"and the two together {either}.")


if __name__ == "__main__":
    main(sys.argv[1:])
