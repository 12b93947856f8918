"""Lists and built-in functions. A filter inside `count`, `sum` or `any` becomes one plain loop."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from rulec_dsl import model as m
from rulec_interpreter.generate import hoisting
from rulec_interpreter.generate.expressions import holds_lists, plus, weighed
from rulec_interpreter.generate.values import usable_effects
from rulec_interpreter.generate.writer import Writer, packed, write_expression
from rulec_interpreter.lowering.domains import selects
from rulec_interpreter.runtime import asking, lists, piles
from rulec_interpreter.runtime.samples import Samples
from rulec_interpreter.walking import kinds_in

_RUNTIME: dict[str, Callable[..., Any]] = {
    "ends": lists.ends,
    "item": lists.item,
    "take": lists.take,
    "subsets": lists.subsets,
    "position": lists.position,
    "neighbours": lists.neighbours,
    "distance": lists.distance,
    "range": lists.numbers,
    "owner": piles.owner,
    "holder": piles.holder,
    **asking.FUNCTIONS,
}
_PASSES = {"take", "subsets", "position", "neighbours", "distance"}


def each(
    binders: Sequence[m.Binder],
    used: Sequence[m.Expr],
    turn: Callable[[], None],
    f: Writer,
    stop: str = "",
) -> None:
    """Writes loops over the binders round `turn`, which reads `used`. `stop` ends them early."""
    binder, inner = binders[0], binders[1:]
    with f.scope():
        source = f.expr(binder.source)
        varying = {one.local for one in binders}
        early = []
        if binder.condition:
            early += hoisting.invariants(binder.condition, varying, True, f)
        for node in used:
            early += hoisting.invariants(node, varying, not (binder.condition or inner), f)
        if early:
            source = f.atom(source)
        with f.only_if(source if early else ""):
            hoisting.hoist(early, f)
            (name,) = f.declare([binder.local])
            with f.loop(f"for {name} in {source}", over=binder.source), f.guarded(binder.condition):
                if not inner:
                    turn()
                    return
                each(inner, used, turn, f, stop)
                if stop:
                    f.line(f"if {stop}: break")


def _as_loop(node: m.Expr, f: Writer) -> m.Comprehension | None:
    if isinstance(node, m.Comprehension) and node not in f.known and len(node.binders) <= 2:
        return node
    return None


@write_expression.register
def _comprehension(node: m.Comprehension, f: Writer) -> str:
    result = f.temp("[]")
    binders = node.binders
    if len(binders) > 2:
        # Two loops at most in one go, as Python limits how deep they nest.
        half = len(binders) // 2
        inner = m.Comprehension(node.type, node.span, node.element, binders[half:])
        outer = m.Comprehension(m.ListType(node.type), node.span, inner, binders[:half])
        part = f.fresh()
        with f.loop(f"for {part} in {f.expr(outer)}"):
            f.line(f"{result} += {part}")
            f.line(f.call(lists.allow, f"len({result})"))
        return result

    can_swell = holds_lists(node) and not (len(binders) == 1 and selects(node))
    weight = f.temp("0") if can_swell else ""

    def add() -> None:
        f.line(f"{result}.append({f.kept(node.element)})")
        if weight:
            f.line(f"{weight} = {f.call(lists.weigh, f'{result}[-1:]', weight)}")
        if len(binders) > 1:
            with f.block(f"if len({result}) > {lists.ITEMS_A_STEP}"):
                f.line(f.call(lists.allow, f"len({result})"))

    each(binders, [node.element], add, f)
    return result


@write_expression.register
def _ranked(node: m.Ranked, f: Writer) -> str:
    def key() -> str:
        keys = [f.expr(one) for one in node.keys]
        return keys[0] if len(keys) == 1 else packed(keys)

    def item() -> str:
        return f.name(node.binder.local)

    if node.function in ("highest", "lowest"):
        result, best = f.temp("()"), f.fresh()

        def compare() -> None:
            own = f.atom(key())
            better = ">" if node.function == "highest" else "<"
            with f.block(f"if not {result} or {own} {better} {best}"):
                f.line(f"{result} = [{item()}]")
                f.line(f"{best} = {own}")
            with f.block(f"elif {own} == {best}"):
                f.line(f"{result}.append({item()})")

        each([node.binder], node.keys, compare, f)
        return result
    pairs = f.temp("[]")
    each([node.binder], node.keys, lambda: f.line(f"{pairs}.append(({key()}, {item()}))"), f)
    return f.temp(f.call(lists.in_order if node.function == "sorted" else lists.grouped, pairs))


def _total(name: str, loop: m.Comprehension, f: Writer) -> str:
    total = f.temp("0")

    def add() -> None:
        f.line(f"{total} += {f.expr(loop.element) if name == 'sum' else 1}")

    each(loop.binders, [loop.element] if name == "sum" else [], add, f)
    return total


def _search(name: str, loop: m.Comprehension, f: Writer) -> str:
    found = f.temp("False")

    def look() -> None:
        test = "" if name == "empty" else f.expr(loop.element)
        with f.only_if(f"not {test}" if name == "all" else test):
            f.line(f"{found} = True")
            f.line("break")

    each(loop.binders, [] if name == "empty" else [loop.element], look, f, found)
    return found if name == "any" else f"(not {found})"


def by_name(method: str, pile: m.Contents, f: Writer, *arguments: str) -> str:
    """A call of a method of `Samples`."""
    kinds = kinds_in(pile.type)
    function = f.module.bound(
        method.upper(), kinds, lambda game: getattr(Samples(game.layout, kinds), method)
    )
    f.note_pass()
    return f"{function}({', '.join(['g', f.expr(pile.pile), *arguments])})"


def _holds_name(loop: m.Comprehension, f: Writer) -> str | None:
    """The code for `any(c.name == card.name for c in pile)`, if that is what the loop asks."""
    match loop:
        case m.Comprehension(
            binders=(m.Binder(local=item, source=m.Contents() as pile, condition=None),),
            element=m.Binary(
                operator="==",
                left=m.Builtin(name="name", arguments=(m.LocalRead() as one,)),
                right=m.Builtin(name="name", arguments=(m.LocalRead() as other,)),
            ),
        ) if (one.local is item) != (other.local is item):
            samples = f.module.bound("SAMPLES", 0, lambda game: game.layout.samples)
            card = f.expr(other if one.local is item else one)
            return by_name("holds", pile, f, f"{samples}[{card}]")
    return None


def seat_table(name: str, f: Writer) -> str:
    count = f.module.slots.players
    around = [tuple((seat + step) % count for step in range(count)) for seat in range(count)]
    tables: dict[str, Any] = {
        "players": around[0],
        "left": tuple(seats[1 % count] for seats in around),
        "right": tuple(seats[-1] for seats in around),
        "clockwise": tuple(around),
        "others": tuple(seats[1:] for seats in around),
        # Chance is seat -1, and so the last.
        "only": (*((seat,) for seat in range(count)), (-1,)),
    }
    return f.module.bound(name.upper(), name, lambda _: tables[name])


@write_expression.register
def _builtin(node: m.Builtin, f: Writer) -> str:
    name, arguments = node.name, node.arguments
    if name == "players":
        return seat_table(name, f)
    if name in _RUNTIME:
        if name in _PASSES:
            f.note_pass()
        sought = 0 if name in ("position", "neighbours", "distance") else len(arguments)
        given = [
            f.kept(one) if sought <= index < len(arguments) - 1 else f.expr(one)
            for index, one in enumerate(arguments)
        ]
        made = f.temp(f.call(_RUNTIME[name], *given), node.span)
        return weighed(node, made, f) if name == "subsets" and holds_lists(arguments[0]) else made
    subject = arguments[0]
    loop = _as_loop(subject, f)
    if loop and name in ("count", "sum"):
        return _total(name, loop, f)
    if loop and name in ("any", "all", "empty"):
        return (name == "any" and _holds_name(loop, f)) or _search(name, loop, f)
    if name in ("min", "max") and isinstance(subject, m.ListOf) and len(subject.items) == 2:
        one, other = map(f.value, subject.items)
        return f"({one} if {one} {'<' if name == 'min' else '>'} {other} else {other})"
    if name == "otherwise":
        result = f.temp(f.expr(subject))
        with f.block(f"if {result} is None"):
            f.line(f"{result} = {f.expr(arguments[1])}")
        return result
    return _of_one(node, f.expr(subject), f)


def _of_one(node: m.Builtin, subject: str, f: Writer) -> str:
    name, module = node.name, f.module
    if name in ("sum", "any", "all", "min", "max", "distinct", "reversed"):
        f.note_pass()
    match name:
        case "count":
            return f"len({subject})"
        case "empty":
            return f"(not {subject})"
        case "sum" | "any" | "all" | "abs":
            return f"{name}({subject})"
        case "first" | "last" | "min" | "max":
            code = {"first": f"{subject}[0]", "last": f"{subject}[-1]"}.get(name)
            why = f"There is no `{name}` of an empty list."
            return f.temp(code or f"{name}({subject})", node.span, why)
        case "distinct":
            return f"tuple(dict.fromkeys({subject}))"
        case "reversed":
            return f"{subject}[::-1]"
        case "sole":
            subject = f.atom(subject)
            return f"({subject} if len({subject}) == 1 else ())"
        case "left" | "right" | "clockwise" | "others":
            return f"{seat_table(name, f)}[{subject}]"
        case "number":
            return f"({subject} + 1)"
        case "score":
            return f"s[{plus(module.slots.scores, subject)}]"
        case "name":
            return f"{module.bound('NAMES', 0, lambda game: game.layout.names)}[{subject}]"
        case "card":
            return f"({subject} // {max(module.hooks.most_effects, 1)})"
        case "effects":
            return usable_effects(subject, f)
    raise NotImplementedError(name)
