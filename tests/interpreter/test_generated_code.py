"""The generator's shortcuts change no result, and a ruleset's text never becomes code."""

import random

import pytest

from rulec.testing.inside import generated_code
from rulec_dsl import limits
from tests.support.yard import yard

TRAIL = (3, 0, 2)


def made_up(rng, depth, names):
    """A number's expression, in the language and in Python."""
    if not depth:
        return (rng.choice([*names, *names, "n", "0", "1", "2"]),) * 2
    x = f"x{depth}"
    (a, pa), (b, pb), (c, pc) = (made_up(rng, rng.randrange(depth), names) for _ in range(3))
    (d, pd), (e, pe) = (made_up(rng, rng.randrange(depth), [*names, x]) for _ in range(2))
    xs, pxs = rng.choice([("trail", "trail"), (f"({a} to 2)", f"range({pa}, 3)")])
    return rng.choice([
        (f"({a} - {b})", f"({pa} - {pb})"),
        (f"({a} / ({b} + n) rounded down)", f"({pa} // {pb})"),
        (f"min({a}, {b})", f"min({pa}, {pb})"),
        (f"twice({a})", f"(2 * {pa})"),
        (f"(if {a} > 0 and {b} > 0 then {c} else 1)", f"({pc} if {pa} > 0 and {pb} > 0 else 1)"),
        (f"(if {a} > 0 or {b} > 0 then 2 else {c})", f"(2 if {pa} > 0 or {pb} > 0 else {pc})"),
        (f"sum({d} for {x} in {xs} where {e} > 0)", f"sum({pd} for {x} in {pxs} if {pe} > 0)"),
        (f"max({d} for {x} in {xs})", f"max([{pd} for {x} in {pxs}])"),
        (f"count({x} in {xs} where {x} > 2 and {d} > {e})",
         f"len([1 for {x} in {pxs} if {x} > 2 and {pd} > {pe}])"),
        (f"(if any({d} > {e} for {x} in {xs}) then 1 else 0)",
         f"int(any({pd} > {pe} for {x} in {pxs}))"),
    ])  # fmt: skip


def test_made_up_expressions_give_what_python_gives():
    rng, lines, expected = random.Random(0), [], []
    for number in range(250):
        ours, theirs = made_up(rng, 4, [])
        lines.append(f"shown value v{number}: int = {ours}\n")
        try:
            expected.append(eval(theirs, {"n": 0, "trail": TRAIL}))
        except (ZeroDivisionError, ValueError):
            expected.append(None)  # A shown value that fails shows as nothing.
    rules = f"value twice(x: int): int = x + x\nphase main:\n    set trail to {list(TRAIL)}\n"
    table = yard(rules + "".join(lines)).start(2, 1).state()["table"]
    assert [table[f"v{number}"] for number in range(250)] == expected
    assert 20 < expected.count(None) < 200


@pytest.mark.parametrize("pauses", [False, True])
def test_the_deepest_blocks_and_a_long_chain_of_phases_run(pauses):
    depth = limits.BLOCK_DEPTH - 2
    loops = "".join(f"{'    ' * (i + 1)}for x{i} in 1 to 1:\n" for i in range(depth))
    inner = "    " * (depth + 1)
    deepest = "sum(" * 12 + "1" + "".join(f" for y{i} in 1 to 1)" for i in range(12))
    rules = f"phase p0:\n{loops}{inner}increase n by {deepest}\n"
    rules += f"{inner}player 1 chooses y in 1 to 1\n" * pauses
    rules += "".join(f"phase p{i + 1}:\n    do p{i}\n    increase n by 1\n" for i in range(1_200))
    game = yard(rules + "phase main:\n    do p1200\n").start(2, 1, trace=False)
    game.playout(1)
    assert game.state()["table"]["n"] == 1_201


def test_hundreds_of_branches_that_pause_run():
    branches = "".join(
        f"    else if n == {i}:\n        player 1 chooses x in {i} to {i}\n" for i in range(1, 400)
    )
    rules = f"phase main:\n    set n to 399\n    if n == 0:\n        set n to 0\n{branches}"
    assert yard(rules).start(2, 1).moves(0) == ("choose 399",)


def test_names_and_text_stay_out_of_the_code():
    rules = """
action __import__(exec in 1 to 2):
    tell "\\"); raise SystemExit  # {exec}"
phase main:
    player 1 acts: __import__
"""
    ruleset = yard(rules)
    code = generated_code(ruleset, 2, trace=True)
    assert not [word for word in ("__import__", "exec", "SystemExit", '"') if word in code]
    game = ruleset.start(2, 1)
    game.play(0, "__import__ 2")
    assert '"); raise SystemExit  # 2' in [entry["text"] for entry in game.log(1)]
