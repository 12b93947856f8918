"""Whether a move pays for cards that take no part in it."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path

import rulec
from benchmarks.playing import moves_alone
from benchmarks.report import Ratio, microseconds
from benchmarks.timing import Timer

# Every move draws from the deck, reads a value that cards change and sets off cards' reactions.
# The deck never runs out, so games are equally long whatever its size.
WORKSHOP = """rulec 1

game "Workshop":
    players 4

card Tool:
    price: int

table:
    deck: pile of Tool, seen by nobody
    box: pile of Tool
    discard: pile of Tool

player:
    hand: pile of Tool, seen by owner
    bench: pile of Tool, in play
    coins: int = 5

cards Tool from "tools.csv" into deck where this.price < 99
cards Tool from "tools.csv" into box where this.price == 99

value cost(p: Player, tool: Tool): int = tool.price

phase main:
    shuffle deck
    for p in players:
        draw 4 from deck to p.hand
    repeat 40 times:
        for p in players:
            draw 1 from deck to p.hand
            p acts: build, sell

action build(tool in me.hand):
    decrease me.coins by cost(me, tool)
    move tool to me.bench
    draw count(me.bench) - 3 from me.bench to discard
    score 1 for me

action sell(tool in me.hand):
    move tool to discard
    increase me.coins by 2

rule payment "You must pay for what you build.":
    build(tool) requires cost(me, tool) <= me.coins

ability discount(n: int) "Your tools cost {n} less.":
    cost(p, tool) decreases by n if p == owner

ability commission(n: int) "Take {n} whenever somebody sells.":
    when sell:
        increase owner.coins by n
"""

SPARE_RULE = """
card "Spare {number}" "Selling scores, and tools cost more.":
    cost(p, tool) increases by {number}
    when sell:
        score {number} for owner
"""


def write_workshop(folder: Path, copies: int = 10, spare_types: int = 0) -> Path:
    """Gives the main file."""
    abilities = ["discount(1)", "commission(1)", ""]
    rows = ["name,price,copies,abilities"]
    rows += [f"Tool {n},{2 + n % 5},{copies},{abilities[n % 3]}" for n in range(20)]
    rows += [f"Spare {n},99,1," for n in range(spare_types)]
    rules = WORKSHOP + "".join(SPARE_RULE.format(number=n) for n in range(spare_types))
    (folder / "tools.csv").write_text("\n".join(rows) + "\n", encoding="utf-8")
    (folder / "workshop.rules").write_text(rules, encoding="utf-8")
    return folder / "workshop.rules"


def _workshop(copies: int = 10, spare_types: int = 0) -> rulec.Ruleset:
    with tempfile.TemporaryDirectory() as folder:
        return rulec.load(write_workshop(Path(folder), copies, spare_types))


def scaling(timer: Timer) -> Iterator[Ratio]:
    """Time for a move with a larger deck, and with card types that are not in play."""
    rulesets = [_workshop(), _workshop(copies=100), _workshop(spare_types=1_000)]
    plain, *larger = timer.rates(*map(moves_alone, rulesets))
    changes = ["2,000 cards in the deck / 200", "1,000 idle card types with rules / none"]
    for change, rate in zip(changes, larger, strict=True):
        measured = microseconds(rate, plain, "move")
        yield Ratio(f"Time a move: {change}", plain / rate, measured, at_most=1.3)
