"""Runs `rulec` as a user would, and checks its JSON against the published schemas."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from unittest.mock import patch

from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from rulec.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class _Typist(io.StringIO):
    def __init__(self, lines):
        super().__init__()
        self.readline = lambda: f"{next(lines)}\n"


def run(*words, typed=""):
    """Run a command in this process. `typed` is its standard input: text, or lines as asked."""
    out, err = io.StringIO(), io.StringIO()
    with (
        redirect_stdout(out),
        redirect_stderr(err),
        patch("sys.stdin", io.StringIO(typed) if isinstance(typed, str) else _Typist(typed)),
        patch.dict("os.environ", COLUMNS="80"),
    ):
        status = main([str(word) for word in words])
    return Outcome(status, out.getvalue(), err.getvalue())


@cache
def schemas():
    found = (file for file in files("rulec_schemas").iterdir() if file.name.endswith(".json"))
    return {file.name: json.loads(file.read_text(encoding="utf-8")) for file in found}


@cache
def _validator(name):
    resources = [(file, Resource.from_contents(schema)) for file, schema in schemas().items()]
    registry = Registry().with_resources(resources)
    return Draft202012Validator(schemas()[f"{name}.json"], registry=registry)


def check_schema(name, data):
    """Raise unless the data fits `schemas/NAME.json`. Gives the data back."""
    _validator(name).validate(data)
    return data


MARKET = """\
rulec 1

game "Market" "Sell two goods.":
    players 2 to 3
    bot dear

option bonus: 0 to 9 = 0 "Extra points for each sale."

enum Colour: red, blue

card Good:
    colour: Colour
    price: int = 0

card Stall:
    goods: pile of Good

table:
    opener: Player
    stalls: pile of Stall

player:
    hand: pile of Good, seen by owner
    coins: 0 or more = 3

cards Good from "goods.csv" into each player's hand
cards Stall from "stalls.csv" into stalls

phase main:
    for p in players:
        shuffle p.hand
    repeat 2 times:
        for p in clockwise(opener):
            do selling(p)

phase selling(p: Player):
    p acts: sell

action sell(good in me.hand):
    move good to first(stalls).goods

rule affordable "You need as many coins as a good's price.":
    sell(good) requires me.coins >= good.price

rule sales "A good scores its price.":
    when sell(good):
        score good.price + bonus for me

rule blue_tax "A blue good costs a point.":
    when sell(good) if good.colour == blue:
        score -1 for me

strategy dear "Sell the dearest good.":
    prefer sell(good) by good.price

variant credit "Anything can be sold.":
    drop rule affordable

example "A crown is too dear":
    given 2 players in selling(player 1):
        player 1.hand: "Gold Crown", "Apple"
    expect player 1 cannot "sell Gold Crown" because affordable
    player 1 plays "sell Apple"
    expect player 1.score == 1
"""

GOODS = """\
name,copies,colour,price,text
Apple,2,red,1,
ワタ,1,blue,3,“Soft and white.”
Gold Crown,1,red,7,
[red]Ink[/red] :smile:,1,blue,0,
"""


def write_market(parent, old="", new=""):
    """A small game in `parent/market`, with `old` replaced by `new` in its rules and goods."""
    assert old in MARKET + GOODS
    folder = parent / "market"
    folder.mkdir(exist_ok=True, parents=True)
    texts = {"market.rules": MARKET, "goods.csv": GOODS, "stalls.csv": "name\nFront\nBack\n"}
    for name, text in texts.items():
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")
    return folder
