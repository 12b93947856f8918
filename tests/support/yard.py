"""A small game's state and cards, for tests that bring their own rules."""

from rulec.api.ruleset import from_files
from tests.support.checking import Memory

STATE = """rulec 1
game "Yard":
    players 2 to 4
enum Colour: red, green, blue
card Tool:
    size: int
    colour: Colour
card Box:
    wear: 0 to 3 = 0
    inside: pile of Card, in play
table:
    deck: pile of Card, seen by nobody
    pool: pile of Card
    tools: pile of Tool
    n: int
    trail: list of int
player:
    hand: pile of Card, seen by owner
    bench: pile of Card, in play
    coins: 0 or more
cards Tool from "tools.csv" into deck
cards Box from "boxes.csv" into deck
phase note(step: int):
    set trail to trail + [step]
include "case.rules"
"""
TOOLS = "name,copies,size,colour,abilities\nAwl,3,1,red,{awl}\nSaw,3,2,green,\nAxe,1,3,blue,\n"


def yard(rules, awl="", **settings):
    """`rules` must declare `phase main`. Its first line is line 2 of `case.rules`."""
    files = {
        "yard.rules": STATE,
        "case.rules": f"rulec 1\n{rules}",
        "tools.csv": TOOLS.format(awl=awl),
        "boxes.csv": "name,copies\nCrate,2\nChest,1\n",
    }
    return from_files(Memory(files), "yard.rules", "yard", **settings)
