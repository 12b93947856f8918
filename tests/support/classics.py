"""The games with sets, places, amounts and claims, and a small one that has their corners."""

from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"

# Each with a seed that gives a short game, in which Player 1 makes at least these moves.
CLASSICS = {
    "cheat": ("cheat", 6, {"choose", "skip"}),
    "dou_dizhu": ("dou_dizhu", 3, {"play", "pass"}),
    "euchre": ("euchre", 9, {"play"}),
    "gin_rummy": ("gin_rummy", 6, {"discard", "meld"}),
    "klondike": ("klondike", 9, {"build", "home", "turn"}),
    "oh_hell": ("oh_hell", 1, {"bid", "play"}),
    "texas_holdem": ("texas_holdem", 1, {"raise_to", "call"}),
    "grid": (EXAMPLES / "mechanics" / "grid", 1, {"plant"}),
}

# There is no shuffle: the hand is 2, 3, 3, 3, 4, 5, 6, 7, and each heap has one card.
YARD = """\
rulec 1

game "Yard" "A little of everything.":
    players 1

card Token:
    rank: int

table:
    deck: pile of Token, seen by nobody
    heaps: pile of Token per 1 to 3
    used: pile of Token
    field: 3 by 2 grid of Token
    marked: maybe Space
    paid: int

player:
    hand: pile of Token, seen by owner

cards Token from "tokens.csv" into deck

phase main:
    draw 8 from deck to player 1.hand
    draw 1 from deck to heap for heap in heaps
    player 1 acts until stop: lay, shift, mark, put, pay, tip, grab

action lay(cards in subsets(me.hand) where count(cards) in [1, 2, 3]):
    move cards to used

action shift(source in heaps, target in heaps):
    move source to target

action mark(spot in spaces(field)):
    set marked to spot

action put(card in used, spot in free_spaces(field)):
    move card to field at spot

action pay(amount in 100 to 9000000 by 50):
    increase paid by amount

action tip(card in used, amount in 1 to 30):
    increase paid by amount

action grab:
    me chooses 2 to 3 cards in me.hand
    move cards to used

action stop

rule no_sevens "A seven lies alone.":
    lay(cards) requires count(cards) == 1 or all(c.rank != 7 for c in cards)

rule kings "Nothing goes onto a king.":
    shift(_, target) requires all(c.rank != 13 for c in target)

rule unlucky "Nobody tips thirteen.":
    tip(_, amount) requires amount != 13
"""


def write_yard(parent):
    folder = parent / "yard"
    folder.mkdir()
    (folder / "yard.rules").write_text(YARD, encoding="utf-8")
    rows = "name,rank,count 2,2,1 3,3,3 4,4,1 5,5,1 6,6,1 7,7,1 J,11,1 Q,12,1 K,13,1"
    (folder / "tokens.csv").write_text(rows.replace(" ", "\n") + "\n", encoding="utf-8")
    return folder
