"""Games for the tests of the API, the engine and the adapters."""

import random
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator
from referencing import Registry, Resource

import rulec
from rulec.api.folder import bundled
from tests.support.cli import schemas

BUNDLED = list(bundled())
MECHANICS = sorted(
    file.parent.as_posix()
    for file in Path(__file__).parents[2].glob("examples/mechanics/*/*.rules")
)
MONEY = next(path for path in MECHANICS if path.endswith("/money"))
load = cache(rulec.load)

# It declares no bounds for toolkits.
FAIR = """\
rulec 1

game "Fair" "Seal a stake, then gamble or rest.":
    players 1 to 3

enum Mood: calm, wild

option rounds: 1 to 9 = 1 "How long the game is."
option mood: Mood = calm "Nothing hangs on it."
option loud: bool = false "Nor on this."

card Token:
    worth: int

table:
    bag: pile of Token, seen by nobody

player:
    hand: pile of Token, seen by owner
    staked: pile of Token
    nerve: 0 to 1 = 1

cards Token from "tokens.csv" into bag

phase main:
    shuffle bag
    for p in players:
        draw 2 from bag to p.hand
    all players secretly: stake
    repeat rounds times:
        for p in players:
            p acts: gamble, rest, faint

action stake(token in me.hand):
    move token to me.staked
    score token.worth for me

action gamble:
    chance chooses face in [0, 0, 1, 5]
    score face for me

action rest

action faint "This breaks the range of `nerve`.":
    score 100 for me
    decrease me.nerve by 2

rule no_lead "Lead cannot be staked while you hold anything else.":
    stake(token) requires token.worth > 0 if able
"""

TOKENS = "name,copies,worth\nGold,1,3\nTin,3,1\nLead,2,0\n"
FILES = {"fair.rules": FAIR, "tokens.csv": TOKENS}
PICTURE = b"\x89PNG\r\n\x1a\n\xff\x00"
WITH_ART = FILES | {
    "fair.rules": FAIR + '\nlook:\n    "Gold": image "art/gold.png", icon "G"\n',
    "art/gold.png": PICTURE,
}


def write_fair(parent, *changes):
    """`FAIR` in `parent/fair`. Each change is an old text and its new one."""
    folder = parent / "fair"
    folder.mkdir(exist_ok=True, parents=True)
    assert all(old in FAIR + TOKENS for old, _ in changes)
    for name, text in {"fair.rules": FAIR, "tokens.csv": TOKENS}.items():
        for old, new in changes:
            text = text.replace(old, new)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


NO_FAINTING = ("gamble, rest, faint", "gamble, rest")


def dealt(ruleset, *cards, **settings):
    """A game with manual chance, in which the bag has been shuffled into this order."""
    game = ruleset.start(2, chance="manual", **settings)
    for card in cards or ("Gold", "Lead", "Tin", "Tin", "Tin", "Lead"):
        game.play(rulec.CHANCE, card)
    return game


def positions(game, seed=0):
    """Plays at random, and yields each seat that is about to move."""
    rng = random.Random(seed)
    while not game.over:
        seat = rng.choice(game.waiting)
        yield seat
        game.play(seat, rng.choice(game.moves(seat)))


def advanced(game, moves, seed=0):
    for _ in zip(range(moves + 1), positions(game, seed), strict=False):
        pass
    return game


def check_definition(name, data):
    """Raise unless the data fits a definition of `schemas/engine.json`. Gives the data back."""
    resources = [(file, Resource.from_contents(schema)) for file, schema in schemas().items()]
    registry = Registry().with_resources(resources)
    Draft202012Validator({"$ref": f"engine.json#/$defs/{name}"}, registry=registry).validate(data)
    return data
