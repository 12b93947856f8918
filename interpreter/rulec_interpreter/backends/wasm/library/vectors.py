"""The twins of `runtime/vectors.py`, which work on two floats at a time."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.library.instructions import (
    clear_bytes,
    inlined,
    stands_for,
    typed,
)
from rulec_interpreter.backends.wasm.library.memory import data_of
from rulec_interpreter.runtime import vectors
from rulec_interpreter.runtime.vectors import WIDTH

_OFFSETS = range(0, w.WORD * WIDTH, 2 * w.WORD)
_OWN, _OTHER = "{0} v128.load offset=@", "{1} v128.load offset=@"
_SCALED = f"{_OTHER} {{w[2]}} i64x2.splat f64x2.mul"
_ZEROS = "v128.const i64x2 0 0"


def _for_each_pair(code: str) -> str:
    return " ".join(code.replace("@", str(offset)) for offset in _OFFSETS)


def _storing(result: str) -> Any:
    return stands_for(_for_each_pair(f"{{0}} {result} v128.store offset=@"), "")


_add_scaled: Callable[[int, int, float], None] = _storing(f"{_OWN} {_SCALED} f64x2.add")
_where_positive: Callable[[int, int, float], None] = _storing(
    f"{_OWN} {_ZEROS} f64x2.gt {_SCALED} v128.and"
)
_rectify: Callable[[int], None] = _storing(f"{_OWN} {_ZEROS} f64x2.pmax")
# It leaves the two sums in the hash's state, which is free between draws.
_multiply: Callable[[int, int], None] = stands_for(
    f"i32.const {w.SPONGE} {_ZEROS} {_for_each_pair(f'{_OWN} {_OTHER} f64x2.mul f64x2.add')} "
    "v128.store",
    "",
)
_both_sums: Callable[[], int] = stands_for(
    f"i32.const {w.SPONGE} f64.load i32.const {w.SPONGE + w.WORD} f64.load f64.add "
    "i64.reinterpret_f64"
)


@inlined
def _row(numbers: list[float], at: int) -> int:
    return data_of(numbers) + w.WORD * at


def add_scaled(
    target: list[float], at: int, source: list[float], first: int, factor: float
) -> None:
    _add_scaled(_row(target, at), _row(source, first), factor)


def where_positive(
    target: list[float], at: int, source: list[float], first: int, factor: float
) -> None:
    _where_positive(_row(target, at), _row(source, first), factor)


def rectify(target: list[float], at: int) -> None:
    _rectify(_row(target, at))


def clear(target: list[float], at: int) -> None:
    clear_bytes(_row(target, at), w.WORD * WIDTH)


def dot(one: list[float], at: int, other: list[float], first: int) -> float:
    _multiply(_row(one, at), _row(other, first))
    total: float = typed(_both_sums())
    return total


VECTOR_TWINS: dict[Any, Callable[..., Any]] = {
    vectors.add_scaled: add_scaled,
    vectors.clear: clear,
    vectors.dot: dot,
    vectors.rectify: rectify,
    vectors.where_positive: where_positive,
}
