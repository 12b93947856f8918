"""Bounds on the numbers that a choice can offer, so that its moves can be numbered."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from typing import TypeAlias

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_interpreter.layout import Layout
from rulec_interpreter.lowering.hooks import Hooks
from rulec_interpreter.walking import item_type

Range: TypeAlias = tuple[float, float]
_MOST_VALUES_FOLLOWED = 4


def _declared(number: m.Type) -> Range:
    while isinstance(number, m.ListType | m.MaybeType):
        number = number.item
    if not isinstance(number, m.IntType):
        return (-inf, inf)
    return (-inf if number.low is None else number.low, inf if number.high is None else number.high)


def _covering(ranges: list[Range]) -> Range:
    return (min((r[0] for r in ranges), default=0), max((r[1] for r in ranges), default=0))


def _numbers(constant: m.Constant) -> list[Range]:
    if isinstance(constant, tuple):
        return [found for item in constant for found in _numbers(item)]
    return [(constant, constant)] if isinstance(constant, int) else []


class Ranges:
    def __init__(self, layout: Layout, hooks: Hooks) -> None:
        self._layout = layout
        self._hooks = hooks

    def offered(self, items: m.Expr) -> range:
        """Every number that the list can hold. An end that cannot be told is the limit."""
        low, high = self._of(items, {}, 0)
        if high - low > limits.LIST_LENGTH:
            low, high = max(low, -limits.CHOSEN_NUMBER), min(high, limits.CHOSEN_NUMBER)
        return range(int(low), int(high) + 1) if low <= high else range(0)

    def _of(self, number: m.Expr, known: Mapping[m.Local, Range], depth: int) -> Range:
        """The bounds of a number, or of a list's items."""

        def of(part: m.Expr) -> Range:
            return self._of(part, known, depth)

        layout = self._layout
        match number:
            case m.Literal(value=value):
                return _covering(_numbers(value))
            case m.OptionRead(name=name):
                return _covering(_numbers(layout.options[name]))
            case m.LocalRead(local=local) if local in known:
                return known[local]
            case m.FieldRead(scope=scope, name=name):
                field = layout.slots.field(scope, name)
                if scope != "card":
                    return _declared(field.type)
                if not field.changes:
                    return _covering(_numbers(tuple(f.fields.get(name) for f in layout.faces)))
                kinds = layout.model.kinds.values()
                return _covering(
                    [_declared(k.fields[name].type) for k in kinds if name in k.fields]
                )
            case m.ListOf(items=items):
                return _covering([of(item) for item in items])
            case (
                m.Conditional(then=left, otherwise=right)
                | m.Binary(left=left, right=right, type=m.ListType())
            ):
                return _covering([of(left), of(right)])
            case m.Binary(operator="+", left=left, right=right):
                (low, high), (least, most) = of(left), of(right)
                return (low + least, high + most)
            case m.Binary(operator="-", left=left, right=right):
                (low, high), (least, most) = of(left), of(right)
                return (low - most, high - least)
            case m.Comprehension(element=element, binders=binders):
                inner = dict(known)
                for binder in binders:
                    inner[binder.local] = self._of(binder.source, inner, depth)
                return self._of(element, inner, depth)
            case m.Builtin(name="range", arguments=(first, last)):
                return (of(first)[0], of(last)[1])
            case m.Builtin(name="min" | "max" as name, arguments=(m.ListOf(items=items),)) if items:
                best = min if name == "min" else max
                ranges = [of(item) for item in items]
                return (best(r[0] for r in ranges), best(r[1] for r in ranges))
            case m.Builtin(name="count", arguments=(m.Contents(),)):
                return (0, len(layout.face_of))
            case m.Builtin(name="count", arguments=(counted,)):
                is_players = isinstance(counted, m.Builtin) and item_type(counted.type) == m.PLAYER
                return (0, layout.players if is_players else inf)
            case m.Builtin(name="distinct" | "reversed" | "take", arguments=arguments):
                return of(arguments[-1])
            case m.ValueCall(name=name, arguments=arguments):
                called = layout.model.values[name]
                if depth == _MOST_VALUES_FOLLOWED or self._hooks.stages("change", name):
                    return _declared(called.type)
                given = dict(zip(called.parameters, map(of, arguments), strict=True))
                low, high = self._of(called.base, given, depth + 1)
                least, most = _declared(called.type)
                return (max(low, least), min(high, most))
        return (-inf, inf)
