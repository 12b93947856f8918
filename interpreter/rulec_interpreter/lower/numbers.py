"""Keeps every number within its range, testing only the ends that it could pass."""

from __future__ import annotations

from typing import TypeAlias

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_interpreter.ir import build as b
from rulec_interpreter.ir import nodes as ir
from rulec_interpreter.ir.failures import Failure
from rulec_interpreter.lower.writer import Writer

Bounds: TypeAlias = tuple[int, int]

ANY_NUMBER = (-limits.NUMBER, limits.NUMBER)
UNCHECKED = (-limits.NUMBER - 1, limits.NUMBER + 1)


def declared(type_: m.Type) -> Bounds:
    if not isinstance(type_, m.IntType):
        return ANY_NUMBER
    low, high = ANY_NUMBER
    return (low if type_.low is None else type_.low, high if type_.high is None else type_.high)


def combined(operator: str, left: Bounds, right: Bounds) -> Bounds:
    """What a sum, a difference or a product can come to."""
    if operator == "*":
        products = [one * other for one in left for other in right]
        return min(products), max(products)
    if operator == "+":
        return left[0] + right[0], left[1] + right[1]
    return left[0] - right[1], left[1] - right[0]


def bounds(node: m.Expr, model: m.Model) -> Bounds:
    """What a number is sure to lie within. A parameter's range is never checked, so is no use."""
    match node:
        case m.Literal(value=int(value)):
            return value, value
        case m.FieldRead(scope="table", name=name):
            return declared(model.table[name].type)
        case m.FieldRead(scope="player", name=name):
            return declared(model.player[name].type)
        case m.OptionRead(name=name):
            return declared(model.options[name].type)
        case m.ValueCall(name=name):
            return declared(model.values[name].type)
        case m.Builtin(name="count" | "abs"):
            is_plain = isinstance(node.arguments[0], m.Contents | m.LocalRead | m.Builtin)
            return 0, limits.LIST_LENGTH if is_plain and node.name == "count" else limits.NUMBER
        case m.Builtin(name="position" | "distance" | "number"):
            return 0, limits.LIST_LENGTH
        case m.Conditional(then=then, otherwise=otherwise):
            (low, high), (least, most) = bounds(then, model), bounds(otherwise, model)
            return min(low, least), max(high, most)
        case m.Binary(operator="+" | "-" | "*" as operator, left=left, right=right):
            low, high = combined(operator, bounds(left, model), bounds(right, model))
            return max(low, -limits.NUMBER), min(high, limits.NUMBER)
    return ANY_NUMBER


def checked(value: ir.Expr, known: Bounds, allowed: m.Type, words: str, f: Writer) -> ir.Expr:
    """The value, after failing if it is a number that the type does not allow."""
    if isinstance(allowed, m.MaybeType) and declared(allowed.item) != ANY_NUMBER:
        value = f.atom(value)
        with f.when(b.not_(b.is_nothing(value))):
            checked(b.present(value), ANY_NUMBER, allowed.item, words, f)
    low, high = declared(allowed)
    if not isinstance(allowed, m.IntType) or (low <= known[0] and known[1] <= high):
        return value
    value = f.atom(value)
    tests = [b.less(value, b.number(low))] * (known[0] < low)
    tests += [b.greater(value, b.number(high))] * (known[1] > high)
    details = f.text(words), value, b.number(low), b.number(high)
    f.fail_if(b.either(*tests), Failure.OUT_OF_RANGE, *details)
    return value
