"""Piles and lists in words, and the names that run through them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from attrs import evolve

from rulec.api.description.naming import Name, is_list, plain, quoted
from rulec.api.description.phrase import Phrase, Reach, Wording, bare, is_read
from rulec.api.description.relations import relation, whose_clause
from rulec_dsl import model as m
from rulec_dsl.model.walking import conjuncts, free_locals
from rulec_dsl.speech import all_of, one_of, say


def joined(node: m.Expr) -> list[m.Expr]:
    """The lists that `+` has put together."""
    node = bare(node)
    if isinstance(node, m.Binary) and node.operator == "+" and is_list(node.type):
        return joined(node.left) + joined(node.right)
    return [node]


def piles(words: Wording, node: m.Expr) -> Phrase | None:
    """The piles whose cards a list is, if it is nothing else."""
    parts = joined(node)
    found = [part.pile for part in parts if isinstance(part, m.Contents)]
    if len(found) < len(parts):
        return None
    return Phrase(all_of(map(words.part, found)), Reach.SUM if found[1:] else Reach.NAME)


def kinds_of(words: Wording, kinds: frozenset[str]) -> str:
    return one_of(words.names.label(kind) for kind in sorted(kinds))


def own_property(words: Wording, node: m.Expr, local: m.Local) -> m.Expr | None:
    """The node, if it is a plain field or value of the local, such as `card.cost`."""
    match node := bare(node):
        case m.FieldRead(holder=holder, index=None) if not isinstance(node.type, m.PileType):
            pass
        case m.FieldRead(holder=holder, index=m.Literal()) if node.name in words.model.enums:
            pass
        case m.ValueCall(arguments=[holder]) | m.Builtin(name="score" | "name", arguments=[holder]):
            pass
        case _:
            return None
    return node if is_read(holder, local) and node.type != m.BOOL else None


def property_name(words: Wording, node: m.Expr, *, counted: bool = False) -> str:
    if isinstance(node, m.FieldRead | m.ValueCall):
        return words.thing(node, counted=counted)
    assert isinstance(node, m.Builtin)
    return say("score") if node.name == "score" else words.names.noun(m.NameType(frozenset())).one


def ranging(
    words: Wording,
    binder: m.Binder,
    bind: Callable[[m.Local], Name],
    *,
    many: bool = False,
    is_read_later: bool = True,
    is_pick: bool = False,
) -> Phrase:
    """As in "card in the deck whose cost is 3", or with `many`, "cards". It binds the name."""
    local, tests = binder.local, list(conjuncts(binder.condition))
    place = _place(words, binder.source, is_pick=is_pick)
    kinds = next((t for t in tests if isinstance(t, m.IsKind) and is_read(t.card, local)), None)
    tests = [test for test in tests if test is not kinds]
    clause = _clause(words, tests[0], local) if len(tests) == 1 else None
    name, noun = bind(local), words.names.noun(local.type)
    is_named = is_read_later or (bool(tests) and not clause)
    text = name.bare if is_named or not name.letter else noun.one
    if many:
        has_letter = is_named and name.letter
        text = (
            say("{thing} {letter}", thing=noun.many, letter=name.letter)
            if has_letter
            else noun.many
        )
    if kinds and isinstance(local.type, m.CardType) and text.startswith(noun.one):
        text = say("{kind} {cards}", kind=kinds_of(words, kinds.kinds), cards=text)
    elif kinds:
        tests, clause = [kinds, *tests], None
    text, reach = place(text)
    if clause:
        return Phrase(say("{things} {clause}", things=text, clause=clause), Reach.NARROWED)
    if tests:
        test = words.test(all_hold(tests))
        return Phrase(say("{things} where {test}", things=text, test=test), Reach.CLAUSE)
    return Phrase(text, reach)


def enclosed(phrase: Phrase) -> str:
    return phrase.text if phrase.reach < Reach.CLAUSE else say("({words})", words=phrase.text)


def all_hold(tests: Sequence[m.Expr]) -> m.Expr:
    return m.Logic(m.BOOL, tests[0].span, "and", tuple(tests)) if tests[1:] else tests[0]


def _place(words: Wording, source: m.Expr, *, is_pick: bool) -> Callable[[str], Phrase]:
    """Says where some things are. The source is worded first, as it cannot read their name."""
    source = bare(source)
    if where := piles(words, source):
        return lambda x: Phrase(say("{things} in {pile}", things=x, pile=where.text), where.reach)
    match source:
        case m.Builtin(name="players"):
            return Phrase
        case m.Builtin(name="others", arguments=[player]):
            who = words.part(player)
            return lambda x: Phrase(say("{players} other than {player}", players=x, player=who))
        case m.Builtin(name="clockwise", arguments=[player]):
            who = words.part(player)
            return lambda x: Phrase(
                say("{players} clockwise from {player}", players=x, player=who), Reach.SUM
            )
        case m.Builtin(name="range", arguments=ends):
            low, high = map(words.part, ends)
            return lambda x: Phrase(
                say("{numbers} from {low} to {high}", numbers=x, low=low, high=high), Reach.SUM
            )
    items = words.of(source, Reach.SUM)
    reach = Reach.SUM if isinstance(source, m.Binary | m.ListOf | m.Literal) else Reach.NAME
    enum = None if is_pick else _whole_enum(words, source)
    return lambda x: (
        Phrase(x)
        if x == enum
        else Phrase(say("{things} among {list}", things=x, list=items), reach)
    )


def _whole_enum(words: Wording, source: m.Expr) -> str | None:
    match source:
        case m.Literal(type=m.ListType(item=m.EnumType() as enum), value=indexes):
            declared = words.model.enums[enum.name]
            if declared.first is None and indexes == tuple(range(len(declared.members))):
                return words.names.noun(enum).one
    return None


def _clause(words: Wording, test: m.Expr, local: m.Local) -> str | None:
    """As in "whose cost is 3", where the test is as plain as that."""
    negated = isinstance(test, m.Not)
    match bare(test.operand if isinstance(test, m.Not) else test):
        case m.FieldRead(holder=holder, index=None) as flag if is_read(holder, local):
            mark = quoted(words.names.called(flag))
            if negated:
                return say("not marked {mark}", mark=mark)
            return say("marked {mark}", mark=mark)
        case m.IsNamed() as named if is_read(named.card, local) and not negated:
            return say("named {name}", name=words.part(m.CardName(m.TEXT, test.span, named.name)))
        case m.Binary(left=left, right=right) as compared if compared.operator != "in":
            own = own_property(words, left, local)
            if own and local not in free_locals(right) and not is_list(plain(own.type)):
                name, value = property_name(words, own, counted=True), words.of(right, Reach.SUM)
                return whose_clause(relation(compared.operator, negated), name, value)
    return None


def items(words: Wording, binder: m.Binder, *, is_read_later: bool = False) -> Phrase:
    """The items that a binder lets through. It binds their name."""
    found = ranging(words, binder, words.names.bind_item, many=True, is_read_later=is_read_later)
    return Phrase(say("the {thing}", thing=found.text), found.reach)


def as_binder(node: m.Expr) -> m.Binder | None:
    """That of a list which is only filtered."""
    match bare(node):
        case m.Comprehension(element=element, binders=[binder]) if is_read(element, binder.local):
            return binder
    return None


def for_each(words: Wording, binders: Sequence[m.Binder], what: Callable[[], str]) -> Phrase:
    with words.names.scope():
        ranges = [ranging(words, binder, words.names.bind_item).text for binder in binders]
        each = reduce(lambda a, b: say("{outer}, and each {inner}", outer=a, inner=b), ranges)
        return Phrase(say("{value}, for each {item}", value=what(), item=each), Reach.CLAUSE)


def comprehension(words: Wording, node: m.Comprehension) -> Phrase:
    *outer, last = node.binders
    if not is_read(node.element, last.local):
        return for_each(words, node.binders, lambda: words.of(node.element, Reach.NARROWED))
    if outer:
        inner = evolve(node, binders=(last,)) if last.condition else last.source
        return for_each(words, outer, lambda: words.of(inner, Reach.NARROWED))
    with words.names.scope():
        return items(words, last)


def criterion(words: Wording, key: m.Expr, local: m.Local, *, is_high: bool) -> str:
    """As in "the fewest cards"."""
    match key := bare(key):
        case m.Binary(operator="-", left=m.Literal(value=0)):
            return criterion(words, key.right, local, is_high=not is_high)
        case m.Expr(type=m.BoolType()):
            return say("a yes to whether {test}", test=words.test(key, negated=not is_high))
        case m.Builtin(name="count", arguments=[m.ValueCall() as call]):
            if own_property(words, call, local):
                return _most(words.thing(call), is_high=is_high)
    own = [own_property(words, one, local) for one in _added(key)]
    if all(own):
        name = all_of(property_name(words, one) for one in own if one)
        if own[1:]:
            name = say("total of {things}", things=name)
        elif words.names.is_amount(key):
            return _most(name, is_high=is_high)
    elif is_read(key, local):
        name = say("value")
    else:
        name = say("value of {number}", number=words.part(key))
    return (
        say("the highest {thing}", thing=name) if is_high else say("the lowest {thing}", thing=name)
    )


def _most(things: str, *, is_high: bool) -> str:
    return (
        say("the most {things}", things=things)
        if is_high
        else say("the fewest {things}", things=things)
    )


def _added(node: m.Expr) -> list[m.Expr]:
    is_sum = isinstance(node, m.Binary) and node.operator == "+" and not is_list(node.type)
    return [*_added(node.left), node.right] if is_sum and isinstance(node, m.Binary) else [node]


def one_then_another(criteria: Sequence[str]) -> str:
    return reduce(lambda a, b: say("{first}, and then {next}", first=a, next=b), criteria)


def ranked(words: Wording, node: m.Ranked) -> Phrase:
    local = node.binder.local
    own = [own_property(words, key, local) for key in node.keys]
    with words.names.scope():
        found = items(words, node.binder, is_read_later=not all(own))
        things = enclosed(found)
        if node.function in ("highest", "lowest", "sorted"):
            is_high = node.function == "highest"
            by = one_then_another([criterion(words, k, local, is_high=is_high) for k in node.keys])
            if node.function == "sorted":
                text = say("{things}, in order, starting from {best}", things=things, best=by)
                return Phrase(text, Reach.CLAUSE)
            text = say("{things} with {best}", things=things, best=by)
            return Phrase(text, Reach.CLAUSE if node.keys[1:] else Reach.NARROWED)
        keys = [
            property_name(words, one, counted=True) if one else words.part(key)
            for one, key in zip(own, node.keys, strict=True)
        ]
    if node.function == "groups":
        text = say("{things}, in groups that agree in {keys}", things=things, keys=all_of(keys))
    elif node.function == "connected":
        text = say(
            "{things}, in groups that touch at their sides and agree in {keys}",
            things=things,
            keys=all_of(keys),
        )
    elif keys[1:]:
        text = say(
            "every run of two or more of {things} that agree in {keys} and go up by one in {key}",
            things=things,
            keys=all_of(keys[:-1]),
            key=keys[-1],
        )
    else:
        text = say(
            "every run of two or more of {things} that go up by one in {key}",
            things=things,
            key=keys[0],
        )
    return Phrase(text, Reach.CLAUSE)
