"""Calls: of values and charts, and of the built-in functions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, cast

from rulec_dsl import model as m
from rulec_dsl.check.typing import comparisons, expressions, names
from rulec_dsl.check.typing.context import Scope, Signature, poison
from rulec_dsl.check.typing.conversions import as_list, coerce, mismatch, unite
from rulec_dsl.check.typing.narrowing import narrowed_type
from rulec_dsl.check.typing.types import NO_ITEM, PLAYERS, UNKNOWN, is_ordered, is_unknown, item_of
from rulec_dsl.diagnostics import Span
from rulec_dsl.model.built_ins import FUNCTIONS
from rulec_dsl.syntax import nodes as n
from rulec_dsl.words import listed_names

# Each built-in function, with the ways to write its arguments.
FORMS = {name: row.forms for name, row in FUNCTIONS.items() if row.reads != "host"}
EXAMPLE_FORMS = {name: row.forms for name, row in FUNCTIONS.items() if row.reads == "host"}
_CALLED_OTHERWISE = {
    "combinations": "subsets(xs, 2)",
    "adjacent": "neighbours(spot, grid)",
    "diagonals": "lines(grid, 3)",
}
_OTHER_WORDS = {
    "len": "count",
    "length": "count",
    "size": "count",
    "total": "sum",
    "top": "first",
    "bottom": "last",
    "unique": "distinct",
    "sort": "sorted",
    "minimum": "min",
    "maximum": "max",
}


def value_call(
    value: Signature, name: n.Name, nodes: Sequence[n.Expression], span: Span, scope: Scope
) -> m.Expr:
    scope.ctx.symbols.refer("value", value.name, name.span)
    passed = expressions.arguments(nodes, value, span, scope)
    return m.ValueCall(value.result, span, value.name, passed)


def call(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    ctx, name = scope.ctx, node.name.text
    forms = FORMS.get(name) or (EXAMPLE_FORMS.get(name) if scope.example else None)
    given = len(node.arguments)
    fitting = forms is not None and (
        any(form.count(",") + 1 == given for form in forms) or (given > 2 and "a, b" in forms)
    )
    own = ctx.signatures.get(name)
    # A game's value hides a built-in function, but not from the library, nor where only that fits.
    hidden = own and not (
        fitting and (len(own.given) != given or ctx.program.is_standard(node.span))
    )
    if own and own.role == "value" and hidden:
        return value_call(own, node.name, node.arguments, node.span, scope)
    if fitting and name not in ctx.program.broken_names:
        return _SIGNATURES[FUNCTIONS[name].signature](node, scope, hint)
    _report_call(node, forms, scope)
    for argument in node.arguments:
        is_rule = isinstance(argument, n.Name) and argument.text in ctx.rules
        if not isinstance(argument, n.Compare | n.Selection) and not forms and not is_rule:
            expressions.infer(argument, scope, UNKNOWN)
    return poison(node.span)


def _report_call(node: n.Call, forms: tuple[str, ...] | None, scope: Scope) -> None:
    ctx, name = scope.ctx, node.name.text
    message = f"There is no value or function called `{name}`."
    if ctx.program.may_declare(name):
        return
    if forms:
        written = listed_names((f"{name}({form})" for form in forms), "or")
        message = f"`{name}` cannot take {len(node.arguments)} arguments."
        if len(node.arguments) == 1:
            message = f"`{name}` needs more than one argument."
        ctx.report.error("wrong-arguments", message, node.span, f"Write {written}.")
    elif name in ctx.signatures:
        ctx.wrong_role(node.name, ctx.signatures[name], "a value")
    elif name in EXAMPLE_FORMS:
        message = f"`{name}` can only be read in an example."
        help = "To let a rule or a strategy use what players have learnt, keep it in a field."
        ctx.report.error("not-available", message, node.name.span, help if name == "knows" else "")
    elif word := _OTHER_WORDS.get(name):
        help = f"Did you mean `{word}`?"
        ctx.report.error("unknown-value", message, node.name.span, help, replacement=word)
    elif name in ("random", "roll", "rand", "dice"):
        help = "Chance is a statement: `chance chooses n in 1 to 6`, or `shuffle PILE`."
        ctx.report.error("unknown-value", message, node.name.span, help)
    elif any(name in fields for fields in ctx.fields.values()):
        help = f"`{name}` is a field. Read it as `x.{name}`, or by its name if it is the table's."
        ctx.report.error("unknown-value", message, node.name.span, help)
    else:
        values = (found.name for found in ctx.signatures.values() if found.role == "value")
        known = [*values, *FORMS, *(EXAMPLE_FORMS if scope.example else ())]
        help = f"Declare it with `value {name}(…)`."
        if name in _CALLED_OTHERWISE:
            help = f"There is `{_CALLED_OTHERWISE[name]}`. Or declare it with `value {name}(…)`."
        ctx.unknown("unknown-value", message, node.name, known, help)


def _built(node: n.Call, type: m.Type, *arguments: m.Expr) -> m.Expr:
    return m.Builtin(type, node.span, node.name.text, arguments)


def _binder(node: n.Expression) -> n.Binder | None:
    """Where a list is needed, `x in xs` cannot be a test, so it binds `x`."""
    if isinstance(node, n.Compare) and node.operator == "in" and isinstance(node.left, n.Name):
        return n.Binder(node.span, node.left, node.right, None)
    return node.binder if isinstance(node, n.Selection) else None


def _list(node: n.Expression, scope: Scope, hint: m.Type | None = None) -> tuple[m.Expr, m.Type]:
    if isinstance(node, n.Compare) and (binder := _binder(node)):
        _check_is_new(binder, scope)
        return as_list(expressions.selection(binder, scope, node.span), scope.ctx)
    return as_list(expressions.infer(node, scope, hint), scope.ctx)


def _check_is_new(binder: n.Binder, scope: Scope) -> None:
    """`count(Land in hand)` would count every card, and call each `Land`."""
    name, items = binder.name.text, binder.source.span.text
    if name in scope.ctx.kinds or name in scope.ctx.members:
        test = f"x is {name}" if name in scope.ctx.kinds else f"x.FIELD == {name}"
        message = f"This would take every item of `{items}`, and only call it `{name}`."
        help = f"To pick some, write `x in {items} where {test}`."
        scope.ctx.report.error("misplaced", message, binder.name.span, help)


def _of_list(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    items, item = _list(node.arguments[0], scope)
    results = {"number": m.INT, "item": item, "list": items.type}
    return _built(node, results[_result(node)], items)


def _result(node: n.Call) -> str:
    return FUNCTIONS[node.name.text].signature.rpartition(" ")[2]


def _sum(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    items, item = _list(node.arguments[0], scope)
    if not isinstance(item, m.IntType) and item is not NO_ITEM:
        help = "Say what to add up: `sum(c.rank for c in cards)`. `count(…)` gives how many."
        mismatch(items, "a list of numbers", scope.ctx, help)
    return _built(node, m.INT, items)


def _any_or_all(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    name = node.name.text
    items, item = _list(node.arguments[0], scope)
    if item in (m.BOOL, NO_ITEM, UNKNOWN):
        return _built(node, m.BOOL, items)
    if name == "any" and _binder(node.arguments[0]):
        return m.Not(m.BOOL, node.span, m.Builtin(m.BOOL, node.span, "empty", (items,)))
    help = f"Write the test first: `{name}(c.rank > 3 for c in cards)`."
    return mismatch(items, "a list of truths", scope.ctx, help)


def _extreme(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    ctx = scope.ctx
    if isinstance(first := node.arguments[0], n.Selection) and first.keys:
        meant = "highest" if node.name.text == "max" else "lowest"
        help = f"`{meant}` takes `by`, and gives the list of all that tie."
        ctx.report.error("misplaced", f"`{node.name.text}` takes no `by`.", node.name.span, help)
        return poison(node.span)
    if len(node.arguments) == 1:
        items, item = _list(first, scope)
    else:
        each = expressions.alike(node.arguments, scope, None)
        if not isinstance(each[0].type, m.EnumType | m.ListType):
            each = [coerce(one, m.INT, ctx) for one in each]
        each, item = unite(each, f"The arguments of `{node.name.text}`", ctx)
        items = m.ListOf(m.ListType(item), node.span, tuple(each))
    if not isinstance(item, m.IntType | m.EnumType) and item is not UNKNOWN:
        if isinstance(item, m.ListType) and is_ordered(item):
            return _built(node, item, items)
        help = "To find the best cards or players, write `highest(x in xs by …)` or `lowest(…)`."
        return mismatch(items, "a list of numbers", ctx, help)
    return _built(node, item, items)


def _ranked(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    function = cast(
        Literal["highest", "lowest", "sorted", "groups", "runs", "connected"], node.name.text
    )
    argument, inner = node.arguments[0], scope.child()
    if written := _binder(argument):
        binder = expressions.bind(written, inner)
    else:
        items, item = _list(argument, scope)
        binder = m.Binder(m.Local("item", item, argument.span), items)
    local = binder.local
    type = narrowed_type(local, inner)
    allowed = (m.TextType, m.NameType) if function in ("groups", "runs", "connected") else ()
    if isinstance(argument, n.Selection) and argument.keys:
        keys = tuple(sort_key(key, inner, allowed) for key in argument.keys)
    elif function == "connected":
        keys = (m.Literal(m.BOOL, node.span, True),)
    else:
        keys = (m.LocalRead(type, local.span, local),)
        if not (is_ordered(type) or isinstance(type, allowed) or is_unknown(type)):
            message = f"`{function}` needs to know what to compare."
            help = f"Write `{function}(x in xs by x.rank)`."
            scope.ctx.report.error("wrong-arguments", message, node.span, help)
    if function == "runs" and not isinstance(keys[-1].type, m.IntType | m.EnumType):
        help = "The last key is the one that goes up by one: `runs(c in hand by c.suit, c.rank)`."
        mismatch(keys[-1], "a number or an enum's member", scope.ctx, help)
    if function == "connected" and not isinstance(type, m.CardType):
        mismatch(binder.source, "a grid, or cards on one", scope.ctx)
    result = m.ListType(m.ListType(type) if function in ("groups", "runs", "connected") else type)
    return m.Ranked(result, node.span, function, binder, keys)


def sort_key(node: n.Expression, scope: Scope, allowed: tuple[type, ...] = ()) -> m.Expr:
    key = expressions.infer(node, scope)
    if is_ordered(key.type) or isinstance(key.type, allowed):
        return key
    return mismatch(key, "a number, a truth, an enum's member or a player", scope.ctx)


def _abs(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    return _built(node, m.INT, expressions.expect(node.arguments[0], scope, m.INT))


def _take(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    number = expressions.infer(node.arguments[0], scope)
    if item_of(number.type) and not is_unknown(number.type):
        return mismatch(number, "a number", scope.ctx, "The number comes first: `take(3, xs)`.")
    items, _ = _list(node.arguments[1], scope, hint)
    return _built(node, items.type, coerce(number, m.INT, scope.ctx), items)


def _subsets(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    items, _ = _list(node.arguments[0], scope)
    sizes = [expressions.infer(size, scope) for size in node.arguments[1:]]
    if sizes and isinstance(sizes[0].type, m.ListType):
        several = coerce(sizes[0], m.ListType(m.INT), scope.ctx)
        return m.Builtin(m.ListType(items.type), node.span, "sized_subsets", (items, several))
    size = [coerce(one, m.INT, scope.ctx) for one in sizes]
    return _built(node, m.ListType(items.type), items, *size)


def _space(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    return _built(node, m.SPACE, *(expressions.expect(x, scope, m.INT) for x in node.arguments))


def _of_grid(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    grid = names.as_grid(expressions.infer(node.arguments[0], scope), scope.ctx)
    size = [expressions.expect(one, scope, m.IntType(1)) for one in node.arguments[1:]]
    spaces = m.ListType(m.SPACE)
    return _built(node, spaces if _result(node) == "spaces" else m.ListType(spaces), grid, *size)


def _on_grid(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    """Spaces for a space, and cards for a card."""
    ctx, name = scope.ctx, "beside" if node.name.text == "neighbours" else node.name.text
    grid = names.as_grid(expressions.infer(node.arguments[1], scope), ctx)
    middle = expressions.infer(node.arguments[0], scope, ctx.any_card)
    if middle.type == m.SPACE:
        return m.Builtin(m.ListType(m.SPACE), node.span, name, (middle, grid))
    cards = m.ListType(item_of(grid.type) or UNKNOWN)
    return m.Builtin(cards, node.span, name, (coerce(middle, ctx.any_card, ctx), grid))


def _may_be_grid(node: n.Expression, scope: Scope) -> bool:
    name = node.name if isinstance(node, n.Attribute) else node
    if not isinstance(name, n.Name) or (name is node and scope.find(name.text)):
        return False
    own = scope.ctx.fields["table" if name is node else "player"]
    return name.text in own and own[name.text].grid is not None


def _search(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    *wanted, among = node.arguments
    if node.name.text == "neighbours" and _may_be_grid(among, scope):
        return _on_grid(node, scope, hint)
    one, items = comparisons.item_and_list(wanted[0], among, scope)
    more = [comparisons.item_in(other, items, scope) for other in wanted[1:]]
    type = items.type if _result(node) == "list" else m.INT
    return _built(node, type, one, *more, items)


def _of_player(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    type = m.ListType(m.TEXT) if _result(node) == "texts" else PLAYERS
    return _built(node, type, expressions.expect(node.arguments[0], scope, m.PLAYER))


def _effects(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    cards = expressions.expect(node.arguments[0], scope, m.ListType(scope.ctx.any_card))
    return _built(node, m.ListType(m.EFFECT), cards)


def _names(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    ctx, (kind,) = scope.ctx, node.arguments
    if not isinstance(kind, n.Name) or kind.text not in (*ctx.kinds, "Card"):
        if not (isinstance(kind, n.Name) and ctx.program.may_declare(kind.text)):
            message = "`names` takes a kind of card."
            help = "For the names of some cards, write `(c.name for c in PILE)`."
            ctx.report.error("wrong-arguments", message, kind.span, help)
        return poison(node.span)
    ctx.symbols.refer("kind", kind.text, kind.span)
    kinds = ctx.every_kind if kind.text == "Card" else frozenset({kind.text})
    return m.Builtin(m.ListType(m.NameType(kinds)), node.span, "names", ())


def _points(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    ctx, (who, source) = scope.ctx, node.arguments
    player = expressions.expect(who, scope, m.PLAYER)
    if not isinstance(source, n.Name | n.Text):
        message = "`points` needs the name of the rule, phase or action that gave them."
        ctx.report.error("wrong-arguments", message, source.span)
        return poison(node.span)
    if (
        isinstance(source, n.Name)
        and source.text not in ctx.rules
        and source.text in ctx.signatures
    ):
        ctx.signature(source, "phase", "action")
        name = source.text
    else:
        name = ctx.rule(source)
    return _built(node, m.INT, player, m.Literal(m.TEXT, source.span, name))


def _knows(node: n.Call, scope: Scope, hint: m.Type | None) -> m.Expr:
    player = expressions.expect(node.arguments[0], scope, m.PLAYER)
    card = expressions.expect(node.arguments[1], scope, scope.ctx.any_card)
    return _built(node, m.BOOL, player, card)


_SIGNATURES: dict[str, Callable[[n.Call, Scope, m.Type | None], m.Expr]] = {
    **dict.fromkeys(("list -> number", "list -> item", "list -> list"), _of_list),
    "numbers -> number": _sum,
    "truths -> truth": _any_or_all,
    "ordered items -> item": _extreme,
    "list by keys -> list": _ranked,
    **dict.fromkeys(("items, list -> number", "item, list -> list"), _search),
    "number -> number": _abs,
    "number, list -> list": _take,
    "list, size -> lists": _subsets,
    **dict.fromkeys(("player -> players", "player -> texts"), _of_player),
    "player, rule -> number": _points,
    "player, card -> truth": _knows,
    "cards -> effects": _effects,
    "kind -> names": _names,
    "numbers -> space": _space,
    **dict.fromkeys(("grid -> spaces", "grid -> lines", "grid, size -> lines"), _of_grid),
    "place, grid -> places": _on_grid,
}
