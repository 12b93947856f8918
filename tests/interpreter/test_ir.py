"""The IR's verifier, each pass on a small ruleset, and the tables that must be whole."""

import re

import pytest

from rulec.api.ruleset import from_files
from rulec.testing.inside import generated_code, with_passes_off
from rulec_dsl.diagnostics import Source, Span
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_interpreter.backends.python import source
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir import operations as op
from rulec_interpreter.ir import types as t
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.ir.verifier import InvalidIR, verify
from rulec_interpreter.lower.functions import OPERATIONS
from rulec_interpreter.optimise.pipeline import PASSES
from rulec_interpreter.runtime import functions, grids, host
from rulec_interpreter.runtime.routine import ROUTINES
from tests.support.checking import Memory
from tests.support.games import ROOT
from tests.support.yard import yard

PLACE = ir.Place(Span(Source("x.rules", ""), 1, 1, 1, 1))
SITE = ir.Site(PLACE, (b.NOTHING,))
X = ir.Var(t.INT, "x")
PILE = b.typed(t.List(t.INT, fixed=False), op.PILE, b.ZERO)
GIVES_ONE = ir.Function("one", (), t.INT, PLACE, [ir.Return((), (b.ONE,))])

MALFORMED = {
    "is read before it is set": [
        ir.If((), (b.TRUE,), ([ir.Assign((X,), (b.ONE,))], [])),
        ir.Do((), (b.ZERO, X), subject=op.STORE),
    ],
    "is nothing, not int": [ir.Assign((X,), (b.add(b.ONE, b.NOTHING),))],
    "is int, not bool": [ir.If((), (b.ONE,), ([], []))],
    "keeps a list that is not fixed": [ir.Do((), (b.ZERO, PILE), subject=op.STORE)],
    "outside a loop": [ir.Break()],
    "has no place": [ir.Fail(subject=Failure.NO_OWNER)],
    "has 1 arguments": [ir.Call((X,), (b.ONE,), (), SITE, GIVES_ONE)],
    "tracing would change the game": [
        ir.Traced(blocks=([ir.Spend((), (b.ONE,), (), SITE, op.WORK)],))
    ],
}


@pytest.mark.parametrize(("complaint", "body"), MALFORMED.items(), ids=MALFORMED)
def test_the_verifier_refuses(complaint, body):
    with pytest.raises(InvalidIR, match=complaint):
        verify(ir.Module(exports={0: ir.Function("bad", (), None, PLACE, body)}))


# For each pass: rules, and what the IR shows with the pass and not without it, or the other way.
SHOWN = {
    "simplify": ("phase main:\n    set n to 2 + 3\n", r"store\(\d+, 5\)", True),
    "inline": ("value two: int = 2\nphase main:\n    set n to two\n", "call value two", False),
    "hoist": (
        "phase main:\n    set n to count(c in tools where c.size == count(pool))\n",
        r"= length\(pile\(\d+\)\)\n +for ",
        True,
    ),
    "thread": (
        "action go\nphase turn:\n    player 1 acts: go\nphase main:\n    do turn\n",
        r"function begin main.*\n(    .*\n)*    game.paused",
        True,
    ),
    "by_name": (
        """phase main:
    for card in tools where any(other.name == card.name for other in pool):
        increase n by 1
""",
        "runtime holds_any",
        True,
    ),
    "owner_shortcut": (
        """value tax(p: Player): int = 0
card "Awl" "":
    tax(p) increases by 1 if p == owner
phase main:
    set n to tax(player 2)
""",
        "for %seat",
        False,
    ),
}


@pytest.mark.parametrize("name", PASSES)
def test_a_pass_does_its_job_and_can_be_switched_off(name):
    rules, pattern, is_added = SHOWN[name]
    # Passes that copy code also simplify it.
    off = PASSES if name == "simplify" else [name]
    on, off = (
        generated_code(with_passes_off(yard(rules), one), 2, False, True) for one in ([], off)
    )
    assert (bool(re.search(pattern, on)), bool(re.search(pattern, off))) == (is_added, not is_added)


def test_a_rule_inside_a_card_holds_for_the_players_that_its_pile_names():
    rules = """rulec 1
game "Plague":
    players 2
card Town:
    curses: pile of Curse, in play for players
card Curse
table:
    box: pile of Curse
player:
    towns: pile of Town, in play
cards Town from "towns.csv" into each player's towns
cards Curse from "curses.csv" into box
value tax(p: Player): int = 0
card "Plague" "Everybody pays one more.":
    tax(p) increases by 1 if p == owner
phase main:
    move box to first(player 1.towns).curses
    score tax(player 2) for player 2
"""
    files = {"g.rules": rules, "towns.csv": "name\nMill\n", "curses.csv": "name\nPlague\n"}
    assert from_files(Memory(files), "g.rules", "g").start().scores == (0, 1)


def test_the_python_back_end_has_every_operation():
    written = {*source.EXPRESSIONS, *source.COMPOUND, *source.EFFECTS, *source.REGISTERS}
    kinds = (op.Operation, op.Effect, op.Register)
    assert written == {one for one in vars(op).values() if isinstance(one, kinds)}


@pytest.mark.parametrize("row", BUILT_INS.values(), ids=BUILT_INS)
def test_a_built_in_is_all_that_its_row_says(row):
    if row.lowering == "routine":
        (routine,) = (
            ROUTINES[getattr(home, row.name)]
            for home in ([host] if row.reads == "host" else [functions, grids])
            if hasattr(home, row.name)
        )
        assert bool(routine.effects & ir.FAILS) == bool(
            row.failure or routine.effects & ir.SPENDS_WORK
        )
    else:
        assert row.name in OPERATIONS or row.signature == "list by keys -> list"
    errors = "".join(page.read_text("utf-8") for page in (ROOT / "docs/errors").glob("*.md"))
    assert not row.failure or f"### {row.failure}\n" in errors
    manual = (ROOT / "docs/language.md").read_text("utf-8")
    assert not row.forms or f"`{row.name}(" in manual


def test_what_a_pick_shows_to_be_there_is_passed_as_there():
    rules = """
action greet(guest: maybe Player, n in 1 to 2 where guest == me)
card "Saw" "Listens.":
    greet(guest, _) requires guest == owner
    when greet(guest, _):
        guest may "Again?":
            increase guest.coins by 1
phase main:
    move (c in deck where c is "Saw") to player 1.bench
    player 1 acts: greet(player 1)
"""
    game = with_passes_off(yard(rules), list(PASSES)).start(2, 1)
    game.play(0, "greet 1")
    assert game.moves(0) == ("accept", "skip")
