"""Primitives for rows of `WIDTH` floats that lie in longer lists. Every back end rounds alike."""

from __future__ import annotations

from functools import reduce
from operator import add, mul

WIDTH = 32


def add_scaled(
    target: list[float], at: int, source: list[float], first: int, factor: float
) -> None:
    pairs = zip(target[at : at + WIDTH], source[first : first + WIDTH], strict=True)
    target[at : at + WIDTH] = [own + other * factor for own, other in pairs]


def where_positive(
    target: list[float], at: int, source: list[float], first: int, factor: float
) -> None:
    """Each positive number becomes the source's times the factor, and every other 0."""
    pairs = zip(target[at : at + WIDTH], source[first : first + WIDTH], strict=True)
    target[at : at + WIDTH] = [other * factor if own > 0 else 0.0 for own, other in pairs]


def rectify(target: list[float], at: int) -> None:
    """Each negative number becomes 0."""
    target[at : at + WIDTH] = [0.0 if own < 0 else own for own in target[at : at + WIDTH]]


def clear(target: list[float], at: int) -> None:
    target[at : at + WIDTH] = [0.0] * WIDTH


def dot(one: list[float], at: int, other: list[float], first: int) -> float:
    """The even places are summed apart from the odd ones, as a processor does two at a time."""
    products = list(map(mul, one[at : at + WIDTH], other[first : first + WIDTH]))
    total: float = reduce(add, products[::2], 0.0) + reduce(add, products[1::2], 0.0)
    return total
