"""The permutation inside SHAKE128 (FIPS 202), on the state at `SPONGE`."""

from __future__ import annotations

from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.code import Function, Value

_ROUNDS = 24


def _round_constants() -> list[int]:
    constants, register = [], 1
    for _ in range(_ROUNDS):
        constant = 0
        for bit in range(7):
            constant |= (register & 1) << (2**bit - 1)
            register = (register << 1 ^ (register >> 7) * 0x71) % 256
        constants.append(constant - (constant >> 63 << 64))
    return constants


ROUND_CONSTANTS = tuple(_round_constants())


def _rotations() -> dict[tuple[int, int], int]:
    found, x, y = {(0, 0): 0}, 1, 0
    for turn in range(_ROUNDS):
        found[x, y] = (turn + 1) * (turn + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return found


def permutation(constants: Value) -> str:
    """The state stays in memory, since there are too few registers for it."""
    f, five = Function("$permute", 0), range(5)
    done, lines = f.local(held_as="i32"), ["loop $round"]

    def let(code: str) -> str:
        setting, local = f.copied(Value(code))
        lines.append(setting)
        return local.code

    def address(x: int, y: int) -> str:
        return f"i32.const {w.SPONGE + w.WORD * (x + 5 * y)}"

    lanes = {(x, y): let(f"{address(x, y)} i64.load") for x in five for y in five}
    columns = [let(" ".join(lanes[x, y] for y in five) + " i64.xor" * 4) for x in five]
    mixes = [let(f"{columns[x - 1]} {columns[x - 4]} i64.const 1 i64.rotl i64.xor") for x in five]
    turned = {
        (y, (2 * x + 3 * y) % 5): let(f"{lanes[x, y]} {mixes[x]} i64.xor i64.const {by} i64.rotl")
        for (x, y), by in _rotations().items()
    }
    for y in five:
        for x in five:
            one, two, three = (turned[(x + step) % 5, y] for step in range(3))
            lines.append(
                f"{address(x, y)} {one} {two} i64.const -1 i64.xor {three} i64.and i64.xor"
            )
            if x == y == 0:
                lines.append(f"{constants.small} {done.code} i32.add")
                lines.append(f"i64.load offset={w.HEADER} i64.xor")
            lines.append("i64.store")
    lines.append(f.set(done, Value(f"{done.code} i32.const {w.WORD} i32.add", held_as="i32")))
    lines.append(f"{done.code} i32.const {w.WORD * _ROUNDS} i32.lt_u br_if $round end")
    return f.text("\n".join(lines))
