"""Functions that stand for a few instructions, which take their arguments from the stack."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from rulec_interpreter.backends.wasm.words import NOTHING

_F = TypeVar("_F", bound=Callable[..., Any])

# Each has its arguments' low halves as {0} and on, and their whole words as {w[0]} and on.
INSTRUCTIONS: dict[Callable[..., Any], tuple[str, str]] = {}
INLINED: set[Callable[..., Any]] = set()
GLOBALS = ("$top", "$floor", "$stamp")


def inlined(function: _F) -> _F:
    """It is written out at each call, where an `Any` takes the type of what is given."""
    INLINED.add(function)
    return function


def stands_for(code: str, leaves: str = "i64") -> Any:
    def instruction(*arguments: Any) -> Any:
        raise NotImplementedError

    INSTRUCTIONS[instruction] = (code, leaves)
    return instruction


# An address may be given with its high half or without.
peek: Callable[[Any], Any] = stands_for("{0} i64.load")
poke: Callable[[Any, Any], None] = stands_for("{0} {w[1]} i64.store", "")
peek_half: Callable[[Any], int] = stands_for("{0} i32.load", "i32")
poke_half: Callable[[Any, Any], None] = stands_for("{0} {1} i32.store", "")
poke_byte: Callable[[int, int], None] = stands_for("{0} {1} i32.store8", "")
copy_bytes: Callable[[int, int, int], None] = stands_for("{0} {1} {2} memory.copy", "")
clear_bytes: Callable[[int, int], None] = stands_for("{0} i32.const 0 {1} memory.fill", "")
# The same word, to do sums with or to hand on.
raw: Callable[[Any], int] = stands_for("{w[0]}")
typed: Callable[[int], Any] = stands_for("{w[0]}")
is_address: Callable[[Any], bool] = stands_for(
    f"{{w[0]}} i64.const 32 i64.shr_u i64.const {NOTHING >> 32} i64.eq", "i32"
)
unsigned_remainder: Callable[[int, int], int] = stands_for("{w[0]} {w[1]} i64.rem_u")
quotient: Callable[[int, int], int] = stands_for("{w[0]} {w[1]} i64.div_s")
remainder: Callable[[int, int], int] = stands_for("{w[0]} {w[1]} i64.rem_s")
lowest_bit: Callable[[int], int] = stands_for("{0} i32.ctz", "i32")
# These two name their arguments several times, and go past the end of a short list.
bits_of_eight: Callable[[int, Any], int] = stands_for(
    " ".join(
        f"{{0}} v128.load offset={8 * at} {{w[1]}} i64x2.splat i64x2.eq i64x2.bitmask"
        f" i32.const {at} i32.shl"
        for at in range(0, 8, 2)
    )
    + " i32.or" * 3,
    "i32",
)
copy_eight: Callable[[int, int], None] = stands_for(
    " ".join(
        f"{{0}} {{1}} v128.load offset={at} v128.store offset={at}" for at in range(0, 64, 16)
    ),
    "",
)
# Where the next thing will be made, where the tables end, and the last stamp used.
top: Callable[[], int] = stands_for("global.get $top")
set_top: Callable[[int], None] = stands_for("{w[0]} global.set $top", "")
floor: Callable[[], int] = stands_for("global.get $floor")
stamp: Callable[[], int] = stands_for("global.get $stamp")
set_stamp: Callable[[int], None] = stands_for("{w[0]} global.set $stamp", "")
permute: Callable[[], None] = stands_for("call $permute drop", "")
# Leaves the whole call to Python.
give_up: Callable[[], None] = stands_for("unreachable", "")
