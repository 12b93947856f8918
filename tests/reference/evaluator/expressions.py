"""Expressions. Their parts are worked out from left to right, and they change nothing."""

from rulec_dsl import model as m
from tests.reference.evaluator import living, rules
from tests.reference.evaluator.functions import OF_THE_WORLD, OF_VALUES, OPERATORS, RANKINGS
from tests.reference.evaluator.state import Card, Effect, Failure, check_length


def evaluate(node, names, world):
    world.reached.add(type(node))
    return EXPRESSIONS[type(node)](node, names, world)


def evaluate_all(nodes, names, world):
    return tuple([evaluate(node, names, world) for node in nodes])


def passes(test, names, world):
    """For a test that may be left out."""
    return test is None or evaluate(test, names, world)


def each(binder, names, world, is_picked=False):
    """Gives the binder's name each item in turn that passes its test."""
    for item in evaluate(binder.source, names, world):
        if is_picked and isinstance(binder.local.type, m.ListType):
            world.reached.add("sets")
            item = tuple(dict.fromkeys(item))
        names[binder.local] = item
        if passes(binder.condition, names, world):
            yield item


def each_combination(binders, names, world, is_picked=False):
    if not binders:
        yield ()
        return
    for item in each(binders[0], names, world, is_picked):
        for rest in each_combination(binders[1:], names, world, is_picked):
            yield (item, *rest)


def _field(node, names, world):
    holder = evaluate(node.holder, names, world) if node.holder else None
    value = world.fields_of(holder)[node.name]
    return value[evaluate(node.index, names, world)] if node.index else value


def _present(node, names, world):
    value = evaluate(node.operand, names, world)
    wanted = node.type.item if isinstance(node.type, m.MaybeType) else node.type
    is_missing = value is None and wanted is node.type
    if isinstance(value, Card):
        is_missing = value.face.kind not in getattr(wanted, "kinds", ())
    if is_missing or (isinstance(value, int) and isinstance(wanted, m.CardType)):
        is_of_owner = isinstance(node.operand, m.Builtin) and node.operand.name == "first_owner"
        raise Failure("no-owner" if is_of_owner else "nothing")
    return value


def _has(node, names, world):
    card = evaluate(node.card, names, world)
    return any(use.rule == node.ability for use in living.uses_of(card, world))


def _printed(node, names, world):
    value = world.model.faces[evaluate(node.row, names, world)].fields[node.name]
    return value[evaluate(node.index, names, world)] if node.index else value


def _as_it_was(node, names, world):
    past = evaluate(node.past, names, world)
    for card in evaluate_all(node.cards, names, world):
        if card.pile is not past.pile_of[card] and not rules.is_in_play(card, world):
            world.reached.add("the past")
            with past.visited():
                return evaluate(node.operand, names, world)
    return evaluate(node.operand, names, world)


def _chart(node, names, world):
    key = evaluate(node.key, names, world)
    for row in node.rows:
        if (row.low is None or row.low <= key) and (row.high is None or key <= row.high):
            return evaluate(row.result, names, world)
    raise Failure("not-in-chart")


def _binary(node, names, world):
    world.reached.add(node.operator)
    return OPERATORS[node.operator](*evaluate_all((node.left, node.right), names, world))


def _logic(node, names, world):
    settle = all if node.operator == "and" else any
    return settle(evaluate(operand, names, world) for operand in node.operands)


def _conditional(node, names, world):
    taken = node.then if evaluate(node.condition, names, world) else node.otherwise
    return evaluate(taken, names, world)


def _is_kind(node, names, world):
    card = evaluate(node.card, names, world)
    return isinstance(card, Card) and card.face.kind in node.kinds


def _is_named(node, names, world):
    subject = evaluate(node.card, names, world)
    if isinstance(subject, Effect):
        return node.name in (subject.clause.label, subject.use.rule)
    return isinstance(subject, Card) and subject.face.name == node.name


def _comprehension(node, names, world):
    items = tuple(_items(node, names, world))
    check_length(len(items))
    return items


def _items(node, names, world):
    """A list's items. Those of a `for` or a `where` are worked out only as they are asked for."""
    if isinstance(node, m.Comprehension):
        places = each_combination(node.binders, names, world)
        return (evaluate(node.element, names, world) for _ in places)
    return evaluate(node, names, world)


def _places(node, names, world):
    """One truth for each item of a list, without working out what stands before a `for`."""
    if isinstance(node, m.Comprehension):
        return (True for _ in each_combination(node.binders, names, world))
    return (True for _ in evaluate(node, names, world))


def _ranked(node, names, world):
    world.reached.add(node.function)
    keyed = []
    for item in list(each(node.binder, names, world)):
        names[node.binder.local] = item
        keyed.append((evaluate_all(node.keys, names, world), item))
    return RANKINGS[node.function](keyed)


def _otherwise(value, fallback, names, world):
    found = evaluate(value, names, world)
    return evaluate(fallback, names, world) if found is None else found


def _effects(cards, names, world):
    return tuple(
        effect
        for card in evaluate(cards, names, world)
        for effect in rules.effects_of(card, world)
        if rules.allows(effect, card.owner, world)
    )


# These take their arguments unevaluated.
OF_EXPRESSIONS = {
    "any": lambda items, names, world: any(_items(items, names, world)),
    "all": lambda items, names, world: all(_items(items, names, world)),
    "count": lambda items, names, world: sum(_places(items, names, world)),
    "empty": lambda items, names, world: not any(_places(items, names, world)),
    "otherwise": _otherwise,
    "effects": _effects,
}


def _entry(number, enum):
    if str(number) not in enum.members:
        raise Failure("no-such-item")
    return enum.members.index(str(number))


def _builtin(node, names, world):
    world.reached.add(node.name)
    if node.name == "names":
        kinds = node.type.item.kinds
        return tuple(name for name, face in world.model.faces.items() if face.kind in kinds)
    if node.name == "entry":
        return _entry(evaluate(*node.arguments, names, world), world.model.enums[node.type.name])
    if node.name in OF_EXPRESSIONS:
        return OF_EXPRESSIONS[node.name](*node.arguments, names, world)
    arguments = evaluate_all(node.arguments, names, world)
    if node.name in OF_THE_WORLD:
        return OF_THE_WORLD[node.name](world, *arguments)
    return OF_VALUES[node.name](*arguments)


def _named(node, names, world):
    names[node.local] = evaluate(node.value, names, world)
    return evaluate(node.result, names, world)


def _value(node, names, world):
    return rules.value_of(node.name, evaluate_all(node.arguments, names, world), world)


EXPRESSIONS = {
    m.Literal: lambda node, names, world: node.value,
    m.CardName: lambda node, names, world: node.value,
    m.LocalRead: lambda node, names, world: names[node.local],
    m.OptionRead: lambda node, names, world: world.options[node.name],
    m.FieldRead: _field,
    m.Contents: lambda node, names, world: tuple(evaluate(node.pile, names, world).cards),
    m.Present: _present,
    m.ValueCall: _value,
    m.Named: _named,
    m.Chart: _chart,
    m.Binary: _binary,
    m.Logic: _logic,
    m.Not: lambda node, names, world: not evaluate(node.operand, names, world),
    m.Conditional: _conditional,
    m.IsKind: _is_kind,
    m.IsNamed: _is_named,
    m.Has: _has,
    m.Printed: _printed,
    m.AsItWas: _as_it_was,
    m.ListOf: lambda node, names, world: evaluate_all(node.items, names, world),
    m.Comprehension: _comprehension,
    m.Ranked: _ranked,
    m.Builtin: _builtin,
}
