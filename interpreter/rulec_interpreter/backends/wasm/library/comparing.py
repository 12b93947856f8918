"""Equality, order and division, as Python has them."""

from __future__ import annotations

from typing import Any

from rulec_interpreter.backends.wasm import words as w
from rulec_interpreter.backends.wasm.library.instructions import (
    inlined,
    is_address,
    peek_half,
    quotient,
    raw,
    remainder,
)

_ODD = 0x2545F4914F6CDD1D


@inlined
def is_true(value: Any) -> bool:
    return len(value) > 0 if is_address(value) else raw(value) != 0


@inlined
def equal(one: Any, other: Any) -> bool:
    return raw(one) == raw(other) or (is_address(one) and _have_equal_items(one, other))


def _have_equal_items(one: Any, other: Any) -> bool:
    return has_same_items(one, other)


@inlined
def has_same_items(one: Any, other: Any) -> bool:
    """For an address, and another word."""
    if not is_address(other) or one is None or other is None or len(one) != len(other):
        return False
    for index in range(len(one)):  # noqa: SIM110
        if not equal(one[index], other[index]):
            return False
    return True


@inlined
def is_less(one: Any, other: Any) -> bool:
    return _order(one, other) < 0 if is_address(one) else raw(one) < raw(other)


def _order(one: Any, other: Any) -> int:
    for index in range(min(len(one), len(other))):
        left, right = one[index], other[index]
        if raw(left) != raw(right):
            order = _order(left, right) if is_address(left) else 1 - 2 * (raw(left) < raw(right))
            if order:
                return order
    return len(one) - len(other)


@inlined
def hash_of(key: Any) -> int:
    return (_hash_of_items(key) if is_address(key) else raw(key)) * _ODD >> 32


def _hash_of_items(items: Any) -> int:
    total = len(items)
    for item in items:
        total = total * 1_000_003 + hash_of(item)
    return total


@inlined
def divided(number: int, by: int) -> int:
    whole = quotient(number, by)
    return whole - ((number ^ by) < 0 and whole * by != number)


@inlined
def modulo(number: int, by: int) -> int:
    left = remainder(number, by)
    return left + by if (left ^ by) < 0 and left != 0 else left


@inlined
def absolute(number: Any) -> Any:
    return 0 - number if number <= 0 else number


@inlined
def lesser(one: Any, other: Any) -> Any:
    return other if other < one else one


@inlined
def greater(one: Any, other: Any) -> Any:
    return other if other > one else one


def ranks_of(reals: list[float]) -> list[int]:
    """Whole numbers in the same order."""
    return [raw(real + 0.0) if real >= 0 else -1 - raw(0 - real) for real in reals]


@inlined
def is_instance(thing: Any, sort: int) -> bool:
    return peek_half(raw(thing) + w.SORT) == sort
