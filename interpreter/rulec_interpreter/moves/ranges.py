"""Bounds on the numbers that a choice can offer, so that its moves can be numbered."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import inf
from typing import TypeAlias

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.walking import walk
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.lower.plan.hooks import Hooks

Range: TypeAlias = tuple[float, float]
_ANY: Range = (-inf, inf)
_MOST_VALUES_FOLLOWED = 4
_MOST_NAMES_FOLLOWED = 8


def _declared(number: m.Type) -> Range:
    """A list's items are not held to their range, so that tells nothing."""
    if isinstance(number, m.MaybeType):
        number = number.item
    if not isinstance(number, m.IntType):
        return _ANY
    return (-inf if number.low is None else number.low, inf if number.high is None else number.high)


def _covering(ranges: Sequence[Range]) -> Range:
    return (min((r[0] for r in ranges), default=0), max((r[1] for r in ranges), default=0))


def _numbers(constant: m.Constant) -> list[Range]:
    if isinstance(constant, tuple):
        return [found for item in constant for found in _numbers(item)]
    return [(constant, constant)] if isinstance(constant, int) else []


def _product(left: Range, right: Range) -> Range:
    products = [one * other if one and other else 0 for one in left for other in right]
    return min(products), max(products)


def _arithmetic(operator: str, left: Range, right: Range) -> Range:
    if operator == "+":
        return left[0] + right[0], left[1] + right[1]
    if operator == "-":
        return left[0] - right[1], left[1] - right[0]
    if operator == "*":
        return _product(left, right)
    if operator == "mod":
        return _covering([(0, 0), right])
    return _covering([(0, 0), left, left if right[0] >= 0 else (-left[1], -left[0])])


class Ranges:
    def __init__(self, layout: Layout, hooks: Hooks) -> None:
        self._layout = layout
        self._hooks = hooks
        self._of_names: dict[m.Local, Range] = {}
        self._names_open = 0

    def offered(self, items: m.Expr) -> range:
        """Every number that the list can hold, or only some if an end cannot be told."""
        (low, high), most = self._of(items, {}, 0), limits.CHOSEN_NUMBER
        if high - low > limits.LIST_LENGTH:
            is_far = (low < -limits.LIST_LENGTH, high > limits.LIST_LENGTH)
            low, high = (
                (high if high < -most else 0) - most if is_far[0] else low,
                (low if low > most else 0) + most if is_far[1] else high,
            )
        if high - low > limits.LIST_LENGTH:
            low, high = max(low, -most), min(high, most)
        return range(int(low), int(high) + 1) if low <= high else range(0)

    def is_whole(self, items: m.Expr) -> bool:
        """Whether `offered` leaves nothing out."""
        low, high = self._of(items, {}, 0)
        return high - low <= limits.LIST_LENGTH

    @cached_property
    def _sources(self) -> dict[m.Local, m.Expr]:
        """What each name that never changes was given, or the list that it is an item of."""
        model, found = self._layout.model, dict[m.Local, m.Expr]()
        for node in walk(*model.phases.values(), *model.actions.values(), *model.rules.values()):
            if isinstance(node, m.Let | m.Binder):
                found[node.local] = node.value if isinstance(node, m.Let) else node.source
            elif isinstance(node, m.Assign) and isinstance(node.place, m.LocalRead):
                found.pop(node.place.local, None)
        return found

    def _of_name(self, local: m.Local) -> Range:
        if local not in self._of_names:
            if local not in self._sources or self._names_open == _MOST_NAMES_FOLLOWED:
                return _ANY
            self._names_open += 1
            self._of_names[local] = self._of(self._sources[local], {}, 0)
            self._names_open -= 1
        return self._of_names[local]

    def _of(self, number: m.Expr, known: Mapping[m.Local, Range], depth: int) -> Range:
        """The bounds of a number, or of a list's items."""

        def of(part: m.Expr) -> Range:
            return self._of(part, known, depth)

        match number:
            case m.Literal(value=value):
                return _covering(_numbers(value))
            case m.OptionRead(name=name):
                return _covering(_numbers(self._layout.options[name]))
            case m.LocalRead(local=local):
                return known[local] if local in known else self._of_name(local)
            case m.FieldRead():
                return self._of_field(number)
            case m.Printed(name=name):
                return _covering(_numbers(tuple(f.fields.get(name) for f in self._layout.faces)))
            case m.Named(local=local, value=named, result=result):
                return self._of(result, {**known, local: of(named)}, depth)
            case m.AsItWas(operand=operand):
                return of(operand)
            case m.Present(operand=operand) | m.Ranked(binder=m.Binder(source=operand)):
                return of(operand)
            case m.ListOf(items=items):
                return _covering([of(item) for item in items])
            case m.Chart(rows=rows):
                return _covering([of(row.result) for row in rows])
            case (
                m.Conditional(then=left, otherwise=right)
                | m.Binary(left=left, right=right, type=m.ListType())
                | m.Builtin(name="otherwise", arguments=(left, right))
            ):
                return _covering([of(left), of(right)])
            case m.Binary(operator=operator, left=left, right=right, type=m.IntType()):
                return _arithmetic(operator, of(left), of(right))
            case m.Comprehension(element=element, binders=binders):
                inner = dict(known)
                for binder in binders:
                    inner[binder.local] = self._of(binder.source, inner, depth)
                return self._of(element, inner, depth)
            case m.Builtin(name="min" | "max" as name, arguments=(m.ListOf(items=items),)) if items:
                best, ranges = min if name == "min" else max, [of(item) for item in items]
                return (best(r[0] for r in ranges), best(r[1] for r in ranges))
            case m.Builtin(arguments=arguments):
                return self._of_built_in(number, [of(argument) for argument in arguments])
            case m.ValueCall(name=name, arguments=arguments):
                called = self._layout.model.values[name]
                least, most = _declared(called.type)
                is_open = name in self._layout.model.recursive or self._hooks.stages("change", name)
                if depth == _MOST_VALUES_FOLLOWED or is_open:
                    return least, most
                given = dict(zip(called.parameters, map(of, arguments), strict=True))
                low, high = self._of(called.base, given, depth + 1)
                return (max(low, least), min(high, most))
        return _ANY

    def _of_field(self, read: m.FieldRead) -> Range:
        layout, name = self._layout, read.name
        field = layout.slots.field(read.scope, name)
        if read.scope != "card":
            return _declared(field.type)
        if not field.changes:
            return _covering(_numbers(tuple(face.fields.get(name) for face in layout.faces)))
        kinds = layout.model.kinds.values()
        return _covering([_declared(k.fields[name].type) for k in kinds if name in k.fields])

    def _of_built_in(self, call: m.Builtin, given: list[Range]) -> Range:
        match call.name:
            case "range" | "steps":
                return given[0][0], given[1][1]
            case "count" | "position" | "distance":
                return 0, self._longest(call.arguments[-1])
            case "sum":
                return _product((0, self._longest(call.arguments[0])), given[0])
            case "abs":
                return 0, max(map(abs, given[0]))
            case "number":
                return 1, limits.PLAYERS
        selected = BUILT_INS[call.name].selects
        return _ANY if selected is None else given[selected]

    def _longest(self, items: m.Expr) -> float:
        match items:
            case m.Contents():
                return inf if self._layout.living.creates else len(self._layout.face_of)
            case m.Builtin(name="players" | "clockwise" | "others"):
                return self._layout.players
            case m.Literal(value=tuple(values)) | m.ListOf(items=values):
                return len(values)
            case m.Comprehension(binders=(binder,)) | m.Ranked(binder=binder):
                return self._longest(binder.source)
            case m.Binary(left=left, right=right):
                return self._longest(left) + self._longest(right)
            case m.Builtin(name="reversed" | "distinct" | "take" | "sole", arguments=arguments):
                return self._longest(arguments[-1])
        return inf
