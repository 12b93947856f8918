"""Expressions other than lists and values."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from typing import Any

from rulec_dsl import limits
from rulec_dsl import model as m
from rulec_interpreter.generate.writer import Writer, packed, write_expression
from rulec_interpreter.runtime import faults, lists
from rulec_interpreter.slots import is_pile
from rulec_interpreter.walking import item_type


def constant(value: m.Constant, f: Writer) -> str:
    if isinstance(value, str | tuple):
        return f.module.constant(value)
    return f"({value})" if isinstance(value, int) and value < 0 else str(value)


def plus(offset: int | str, *terms: str) -> str:
    """A sum, with its plain numbers added up."""
    parts = [str(offset), *terms]
    total = sum(int(part) for part in parts if part.isdigit())
    rest = [part for part in parts if not part.isdigit()]
    return " + ".join([str(total), *rest] if total or not rest else rest)


def slot(place: m.FieldRead, holder: str, index: str, f: Writer) -> str:
    """The index in `s` of a field that can change."""
    slots, name = f.module.slots, place.name
    width = slots.width(slots.field(place.scope, name))
    if width > 1:
        holder = str(int(holder) * width) if holder.isdigit() else f"{holder} * {width}"
    if place.scope == "card":
        offset = f.module.bound("OFFSET", name, lambda game: game.layout.card_offsets[name])
        return plus(offset, holder, index)
    return plus(slots.offsets[place.scope, name], holder, index)


def holds_lists(node: m.Expr) -> bool:
    item = item_type(node.type)
    return isinstance(item.item if isinstance(item, m.MaybeType) else item, m.ListType)


def weighed(node: m.Expr, code: str, f: Writer) -> str:
    """Lists of lists could otherwise multiply their sizes without limit."""
    if holds_lists(node):
        code = f.atom(code)
        f.note_pass()
        f.line(f.call(lists.weigh, code))
    return code


def card_pile_column(name: str, f: Writer) -> str:
    return f.module.bound("PILE", name, lambda game: game.layout.card_piles[name])


def check_range(value: str, declared: m.Type, name: str, f: Writer, grows: int = 0) -> None:
    """`grows` is 1 or -1 where the value is known to have only risen or only fallen."""
    if isinstance(declared, m.MaybeType):
        if isinstance(declared.item, m.IntType):
            with f.block(f"if {value} is not None"):
                check_range(value, declared.item, name, f)
    elif isinstance(declared, m.IntType):
        low = -limits.NUMBER if declared.low is None else declared.low
        high = limits.NUMBER if declared.high is None else declared.high
        if value.isdigit() and low <= int(value) <= high:
            return
        tests = [f"{value} < {low}"] * (grows <= 0) + [f"{value} > {high}"] * (grows >= 0)
        with f.block(f"if {' or '.join(tests)}"):
            f.fail(faults.out_of_range, f.module.constant(name), value, str(low), str(high))


@write_expression.register
def _literal(node: m.Literal, f: Writer) -> str:
    return constant(node.value, f)


@write_expression.register
def _local(node: m.LocalRead, f: Writer) -> str:
    return f.name(node.local)


@write_expression.register
def _option(node: m.OptionRead, f: Writer) -> str:
    return f.module.bound("OPTION", node.name, lambda game: game.layout.options[node.name])


@write_expression.register
def _field(node: m.FieldRead, f: Writer) -> str:
    module, name = f.module, node.name
    field = module.slots.field(node.scope, name)
    holder = f.expr(node.holder) if node.holder else "0"
    if is_pile(field):
        if node.scope == "card":
            return f"{card_pile_column(name, f)}[{holder}]"
        pile = plus(module.slots.offsets[node.scope, name], holder)
        return pile if pile.isdigit() else f"({pile})"
    index = f.expr(node.index) if node.index else "0"
    if node.scope != "card" or field.changes:
        return f"s[{slot(node, holder, index, f)}]"
    if node.index and index.isdigit():

        def entry(face: m.Face) -> Any:
            counter: Any = face.fields.get(name)
            return counter and counter[int(index)]

        return f"{module.column((name, index), entry)}[{holder}]"
    column = module.column(name, lambda face: face.fields.get(name))
    return f"{column}[{holder}]" + (f"[{index}]" if node.index else "")


@write_expression.register
def _contents(node: m.Contents, f: Writer) -> str:
    return f"P[{f.expr(node.pile)}]"


def _absent(words: str) -> faults.Fault:
    return faults.Fault("nothing", f"`{words}` is nothing here.", "Test it again after it changes.")


def _other_kind(words: str) -> faults.Fault:
    message = f"`{words}` is another kind of card than when it was tested."
    return faults.Fault(
        "nothing", message, "Test it again after it changes, or keep it with `let`."
    )


@write_expression.register
def _present(node: m.Present, f: Writer) -> str:
    value = f.value(node.operand)
    words = f.module.constant(node.span.text)
    shown, declared = (
        one.item if isinstance(one, m.MaybeType) else one for one in (node.type, node.operand.type)
    )
    if shown is node.type:
        with f.block(f"if {value} is None"):
            f.fail(_absent, words)
    if isinstance(shown, m.CardType) and shown != declared:
        with f.block(f"if {value} is not None and not {kind_column(shown.kinds, f)}[{value}]"):
            f.fail(_other_kind, words)
    return value


@write_expression.register
def _chart(node: m.Chart, f: Writer) -> str:
    key = f.value(node.key)
    rows = sorted(node.rows, key=lambda row: -2 * limits.NUMBER if row.low is None else row.low)
    lows = tuple(float("-inf") if row.low is None else row.low for row in rows)
    highs = tuple(float("inf") if row.high is None else row.high for row in rows)
    module = f.module
    index = f.temp(f"{module.helper(bisect_right)}({module.constant(lows)}, {key}) - 1")
    with f.block(f"if {index} < 0 or {key} > {module.constant(highs)}[{index}]"):
        f.line(f"raise {module.helper(faults.not_in_chart)}({key})", node.span)
    results = [row.result for row in rows]
    constants = tuple(result.value for result in results if isinstance(result, m.Literal))
    if len(constants) == len(results):
        return f"{module.constant(constants)}[{index}]"
    value = f.fresh()
    for number, result in enumerate(results):
        with f.block(f"if {index} == {number}"):
            f.line(f"{value} = {f.expr(result)}")
    return value


@write_expression.register
def _binary(node: m.Binary, f: Writer) -> str:
    operator = node.operator
    is_list = isinstance(node.left.type, m.ListType)
    if operator == "in":
        f.note_pass()
        return f"({f.kept(node.left)} in {f.expr(node.right)})"
    if is_list != isinstance(node.right.type, m.ListType) or isinstance(
        node.left.type, m.MaybeType
    ):
        # One side may be `nothing`, and the other a list.
        return f"({f.kept(node.left)} {operator} {f.kept(node.right)})"
    left, right = f.expr(node.left), f.expr(node.right)
    if "None" in (left, right):
        return f"({left} {operator} {right})"
    if is_list:
        f.note_pass()
        if operator == "+":
            return weighed(node, f.call(lists.joined, left, right), f)
        return f"(tuple({left}) {operator} tuple({right}))"
    if operator == "*":
        product = f.temp(f"{left} * {right}")
        check_range(product, m.INT, f"`{node.span.text}`", f)
        return product
    if operator in ("divide_down", "divide_up", "mod"):
        pattern = {"divide_down": "{} // {}", "divide_up": "-(-{} // {})", "mod": "{} % {}"}
        code = pattern[operator].format(left, right)
        return f"({code})" if right.isdigit() and int(right) else f.temp(code, node.span)
    return f"({left} {operator} {right})"


@write_expression.register
def _logic(node: m.Logic, f: Writer) -> str:
    joiner = f" {node.operator} "
    run = [f.expr(node.operands[0])]
    result = ""

    def settle(lines: list[Any]) -> None:
        nonlocal result
        if not result:
            result = f.temp(joiner.join(run))
            return
        with f.block(f"if {result}" if node.operator == "and" else f"if not {result}"):
            f.replay(lines)
            f.line(f"{result} = {joiner.join(run)}")

    waiting: list[Any] = []
    for operand in node.operands[1:]:
        lines, code = f.aside(operand)
        if lines:
            settle(waiting)
            run, waiting = [], lines
        run.append(code)
    if not result:
        return f"({joiner.join(run)})"
    settle(waiting)
    return result


@write_expression.register
def _not(node: m.Not, f: Writer) -> str:
    operand = f.expr(node.operand)
    return f"(not {operand})"


@write_expression.register
def _conditional(node: m.Conditional, f: Writer) -> str:
    test = f.expr(node.condition)
    (then_lines, then), (else_lines, otherwise) = f.aside(node.then), f.aside(node.otherwise)
    if not then_lines and not else_lines:
        return f"({then} if {test} else {otherwise})"
    result = f.fresh()
    for head, lines, code in ((f"if {test}", then_lines, then), ("else", else_lines, otherwise)):
        with f.block(head):
            f.replay(lines)
            f.line(f"{result} = {code}")
    return result


def _test_card(card: m.Expr, test: Callable[[str], str], f: Writer) -> str:
    if not isinstance(card.type, m.MaybeType | m.NothingType):
        return test(f.expr(card))
    value = f.temp(f.expr(card))
    return f"({value} is not None and {test(value)})"


def kind_column(kinds: frozenset[str], f: Writer) -> str:
    return f.module.column(kinds, lambda face: face.kind in kinds)


@write_expression.register
def _is_kind(node: m.IsKind, f: Writer) -> str:
    return _test_card(node.card, lambda card: f"{kind_column(node.kinds, f)}[{card}]", f)


@write_expression.register
def _is_named(node: m.IsNamed, f: Writer) -> str:
    module, name = f.module, node.name
    if node.card.type not in (m.EFFECT, m.MaybeType(m.EFFECT)):
        column = module.column(("named", name), lambda face: face.name == name)
        return _test_card(node.card, lambda card: f"{column}[{card}]", f)
    hooks = module.hooks

    def numbers(face: m.Face) -> list[int]:
        return [
            number
            for number, (listener, use) in enumerate(hooks.effects_of(face))
            if isinstance(listener.clause, m.Effect) and name in (listener.clause.label, use.rule)
        ]

    named = module.bound(
        "EFFECTS",
        name,
        lambda game: {
            card * hooks.most_effects + number
            for card, own in enumerate(game.layout.column(numbers))
            for number in own
        },
    )
    return f"({f.expr(node.card)} in {named})"


@write_expression.register
def _list_of(node: m.ListOf, f: Writer) -> str:
    return weighed(node, packed([f.kept(item) for item in node.items]), f)
