"""Each function here gives natively what it gives in CPython, on seeded arguments."""

import subprocess
import sys
from collections.abc import Callable
from hashlib import shake_128
from math import sqrt
from random import Random
from typing import Any, NamedTuple

import pytest
from attrs import define

from rulec_interpreter.backends.wasm.kinds import Untranslatable
from rulec_interpreter.program.runner import Runner
from rulec_interpreter.runtime.faults import Fault
from rulec_interpreter.runtime.primitives import (
    bisect_left,
    bisect_right,
    combinations,
    key_for,
    memory_mark,
    random_below,
    release,
    shuffled,
    sorted_by,
    tidy,
)
from tests.support.native import natively
from tests.support.yard import yard


class Pair(NamedTuple):
    weight: float
    items: list[int]


@define
class Node:
    total: float
    children: dict[int, Any]
    seen: list[int]


def whole_numbers(a: list[int], x: int, y: int) -> list[int]:
    by = y or 7
    found = [x // by, x % by, x // 8, x % 8, x // -3, x % 10, abs(x), -x, x * y, x >> 2, x & y]
    return found + [min(x, y, 3), max(x, y), x and y, int(x < y <= 5), sum(a), x in a]  # noqa: RUF005


def floats(a: list[int], x: int, y: int) -> tuple[list[float], list[int], float | None]:
    reals = [one / 7 for one in a] + [x * 0.1, -0.0, 0.0]
    total, best = 0.0, min(reals)
    counts: dict[int, float] = {}
    for one in a:
        counts[one % 3] = counts.get(one % 3, 0) + 0.25
    for real in reals:
        total += sqrt(abs(real)) - real * y
    reals[0] += 1
    more = [total, best, max(reals), max(0, total), float(y), -total, counts.get(1, 1)]
    ranks = sorted_by(reals, list(range(len(reals))))
    return sorted(reals) + more, ranks + [int(total), total > y], counts.get(2)  # noqa: RUF005


def lists(a: list[int], x: int, y: int) -> list[list[int]]:
    own, spliced = a[:], list(a)
    own.insert(x, y)
    own += own
    own.remove(y)
    spliced[x:y] = [1, 2, 3]
    del spliced[: abs(y)]
    spliced.append(own.pop())
    ranges = [list(range(x, y)), list(range(y, x, -3)), [one for one in reversed(range(x, y))]]  # noqa: C416
    return [own, spliced, a[x:y], a[x:], a[1::3], [x, y] * y, list(reversed(a))] + ranges  # noqa: RUF005


def orders(a: list[int], x: int, y: int) -> tuple[Any, ...]:
    rows = [tuple(a[at : at + at % 3]) for at in range(len(a))] + [(x,), (y, x)]
    ranked = sorted(a)
    rows += [pair for pair in zip(a, ranked, strict=True) if pair[0] < pair[1]]
    return (
        tuple(sorted(rows)),
        tuple(sorted_by([one % 3 for one in a], a)),
        (min(rows), max(rows), rows[0] <= rows[1], rows[0] == rows[-1], rows.index((x,))),
        (bisect_left(ranked, x), bisect_right(ranked, x)),
        tuple(combinations(a[:7], abs(y) % 5)),
    )


def dicts(a: list[int], x: int, y: int) -> tuple[dict[tuple[int, int], list[int]], list[int], Any]:
    groups: dict[tuple[int, int], list[int]] = {}
    for one in a:
        groups.setdefault((one % 17, one % 2), []).append(one)
    groups.pop((x % 17, 0), None)
    groups[y, 5] = [x]
    places = {one * 70_001: at for at, one in enumerate(a)}
    found = [places.get(one * 70_001, -1) for one in range(-50, 50)]
    return groups, found + list(dict.fromkeys(a)), tuple(sorted(set(a) | {x, y}))


def objects(a: list[int], x: int, y: int) -> tuple[Pair, int]:
    """It makes several megabytes of clutter, while what it keeps grows."""
    root, chain = Node(0, {}, []), (0, None)
    mark = memory_mark()
    for turn in range(400):
        clutter = [turn] * 700
        child: Node = root.children.setdefault(turn % 43, Node(x, {}, a[:]))
        child.seen.append(clutter[-1])
        child.total += 0.5
        root.seen.append(len(child.seen))
        chain = tidy(mark, (root, (turn, chain)))[1]
    inner = memory_mark()
    root.seen[0] = len([y] * 1_000)
    release(inner)
    link: Any = chain
    depth = 0
    while link is not None:
        depth, link = depth + link[0], link[1]
    last: Node = root.children[42]
    return Pair(last.total, root.seen + last.seen), depth


def _risky(x: int) -> int:
    if x < 0:
        raise Fault(None)
    return x + 1


def failures(a: list[int], x: int, y: int) -> list[int]:
    found = []
    risky: Callable[[int], int] = _risky
    for one in a:
        try:
            found.append(risky(one))
        except Fault:
            found.append(x)
    return found


def chance(a: list[int], x: int, y: int) -> tuple[list[int], int]:
    key = key_for(key_for(key_for((), x * 10**12), y), 0)
    return shuffled(key, abs(y), a), random_below(key, x, 10**9 + 7)


ENTRIES = [whole_numbers, floats, lists, orders, dicts, objects, failures]


@pytest.fixture(scope="module")
def setup():
    return yard("phase main:\n    score 1 for player 1\n").start(2, 1, trace=False)._setup


@pytest.fixture(scope="module")
def runner(setup):
    return Runner(setup, [*ENTRIES, chance])


def arguments(count):
    random = Random(1)
    for _ in range(count):
        size = random.choice([1, 2, 8, 9, 13, 22, 33, 70, 200])
        items = [random.randrange(-40, 41) for _ in range(size)]
        yield items, random.randrange(-12, 13), random.randrange(-12, 13)


@pytest.mark.parametrize("entry", ENTRIES)
def test_it_agrees_with_cpython(runner, entry):
    for given in arguments(10 if entry is objects else 150):
        assert natively(runner, entry, *given) == entry(*given), given


def test_the_hash_is_shake128(runner):
    for items, x, y in arguments(60):
        key = b"%d%d0" % (x * 10**12, y)
        stream = shake_128(b"%b/%d" % (key, abs(y))).digest(8 * len(items))
        numbers = [int.from_bytes(stream[at : at + 8], "little") for at in range(0, len(stream), 8)]
        order = sorted(range(len(items)), key=numbers.__getitem__)
        roll = int.from_bytes(shake_128(b"%b/%d" % (key, x)).digest(8), "little") % (10**9 + 7)
        assert natively(runner, chance, items, x, y) == ([items[at] for at in order], roll)


def uncaught(x: int) -> int:
    return _risky(x)


def hungry(x: int) -> int:
    return sum([len([0] * 1_000_000) for _ in range(x)])


def test_what_native_code_gives_up_on_is_done_in_python(setup):
    runner = Runner(setup, [uncaught, hungry])
    with pytest.raises(Fault):
        runner.run(uncaught, -1)
    assert (runner.run(hungry, 40), runner.fallbacks) == (40_000_000, 2)
    assert natively(runner, hungry, 3) == 3_000_000


def outside(x: int) -> int:
    total = 0
    total += x / 2
    return total


def test_code_outside_the_subset_is_refused_with_its_line(setup):
    with pytest.raises(Untranslatable, match="`total` began as a whole number") as refusal:
        Runner(setup, [outside]).run(outside, 1)
    assert refusal.value.__notes__ == [f"{__file__}:{outside.__code__.co_firstlineno + 2}"]


def test_playing_does_not_import_wasmtime():
    code = "import rulec, sys; rulec.load('kuhn_poker').start(2).playout(); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "rulec_interpreter.game.game" in done.stdout and "wasm" not in done.stdout
