"""Tests in words. A `not` goes into the verb, so that it is never in doubt what it denies."""

from __future__ import annotations

import re
from functools import reduce

from attrs import evolve

from rulec.api.description import lists
from rulec.api.description.naming import is_list, plain, quoted
from rulec.api.description.phrase import Phrase, Reach, Wording, bare, is_read
from rulec.api.description.relations import comparison, relation
from rulec_dsl import model as m
from rulec_dsl.model.walking import conjuncts, item_type
from rulec_dsl.speech import all_of, is_english, one_of, say, say_as

# An English name that is half a sentence already, such as `is red` or `must act`.
_PREDICATE = re.compile("(is|has|can|may|must) (.+)")


def truth(words: Wording, node: m.Expr, negated: bool) -> Phrase:
    match node := bare(node):
        case m.Not():
            return truth(words, node.operand, not negated)
        case m.Logic():
            is_and = (node.operator == "and") != negated
            tests = (words.test(one, Reach.NARROWED, negated=negated) for one in node.operands)
            return Phrase(reduce(_both if is_and else _either, tests), Reach.CLAUSE)
        case m.Conditional():
            then, otherwise = (
                words.test(one, Reach.NARROWED, negated=negated)
                for one in (node.then, node.otherwise)
            )
            text = say(
                "if {test}, then {first}; and if not, then {second}",
                test=words.test(node.condition),
                first=then,
                second=otherwise,
            )
            return Phrase(text, Reach.TANGLE)
        case m.Binary(operator="in"):
            return _is_among(words, node.left, node.right, negated)
        case m.Binary():
            return _compared(words, node, relation(node.operator, negated))
        case m.Builtin(name="empty", arguments=[items]):
            return _is_empty(words, items, negated)
        case m.Builtin(name="any" | "all", arguments=[items]):
            return _quantified(words, items, is_all=node.name == "all", negated=negated)
    return Phrase(_plain(words, node, negated))


def _both(first: str, second: str) -> str:
    return say_as("two tests", "{first} and {second}", first=first, second=second)


def _either(first: str, second: str) -> str:
    return say_as("two tests", "{first} or {second}", first=first, second=second)


def _is(thing: str, value: str, negated: bool) -> str:
    return comparison(relation("==", negated), thing, value)


def _plain(words: Wording, node: m.Expr, negated: bool) -> str:
    part, names = words.part, words.names
    match node:
        case m.Literal():
            is_so = bool(node.value) != negated
            return say("anything at all is the case") if is_so else say("the impossible happens")
        case m.IsNamed():
            is_effect = plain(node.card.type) == m.EFFECT
            name = quoted(names.label(node.name)) if is_effect else names.card(node.name)
            return _is(part(node.card), name, negated)
        case m.IsKind():
            kind = lists.of_kinds(words, node.kinds, names.noun(m.CardType(node.kinds)).one)
            if is_english() and kind[0].lower() in "aeio":
                return _is(part(node.card), say("an {thing}", thing=kind), negated)
            return _is(part(node.card), say("a {thing}", thing=kind), negated)
        case m.Has():
            card, ability = part(node.card), quoted(names.label(node.ability))
            if negated:
                return say("{card} does not have {ability}", card=card, ability=ability)
            return say("{card} has {ability}", card=card, ability=ability)
        case m.Builtin(name="face_up", arguments=[held]):
            if negated:
                return say("{card} is face down", card=part(held))
            return say("{card} is face up", card=part(held))
        case m.Builtin(name="token", arguments=[held]):
            return _is(part(held), say("a token"), negated)
        case m.Builtin(name="is_player", arguments=[held]):
            return _is(part(held), say("a player"), negated)
        case m.OptionRead():
            if negated:
                return say("{option} is off", option=words.option(node))
            return say("{option} is on", option=words.option(node))
        case m.FieldRead(index=None):
            return _is_marked(words, node, negated)
        case m.ValueCall():
            return _holds(words, node, negated)
    return _is_true(words.noun_phrase(node), negated)


def _is_true(thing: str, negated: bool) -> str:
    if negated:
        return say("{thing} is false", thing=thing)
    return say("{thing} is true", thing=thing)


def _is_marked(words: Wording, node: m.FieldRead, negated: bool) -> str:
    mark = quoted(words.names.called(node))
    if node.holder is None:
        return _is_true(mark, negated)
    if words.names.is_you(node.holder):
        if negated:
            return say("you are not marked {mark}", mark=mark)
        return say("you are marked {mark}", mark=mark)
    if negated:
        return say("{thing} is not marked {mark}", thing=words.part(node.holder), mark=mark)
    return say("{thing} is marked {mark}", thing=words.part(node.holder), mark=mark)


def _holds(words: Wording, node: m.ValueCall, negated: bool) -> str:
    name = words.names.called(node)
    if not node.arguments:
        return _is_true(quoted(name), negated)
    things, (first, *others) = all_of(map(words.part, node.arguments)), node.arguments
    is_one = not (others or is_list(first.type) or words.names.is_you(first))
    if is_one and not negated and is_english() and _PREDICATE.fullmatch(name):
        return say("{thing} {predicate}", thing=things, predicate=name)
    if negated:
        return say("{name} is false of {things}", name=quoted(name), things=things)
    return say("{name} is true of {things}", name=quoted(name), things=things)


def _compared(words: Wording, node: m.Binary, operator: str) -> Phrase:
    left, right = bare(node.left), bare(node.right)
    if operator in ("==", "!="):
        if words.names.is_you(left) or isinstance(left, m.Literal):
            left, right = right, left
        if isinstance(right, m.Literal) and right.value is None:
            return Phrase(_is_absent(words, left, negated=operator == "!="))
        if left.type == right.type == m.BOOL:
            negated = operator == "!="
            if isinstance(right, m.Literal):
                return words.truth(left, negated=negated == right.value)
            fact = words.test(left, Reach.NARROWED)
            test = words.test(right, Reach.NARROWED, negated=negated)
            return Phrase(say("{fact} exactly when {test}", fact=fact, test=test), Reach.TANGLE)
    if words.names.is_you(left):
        return Phrase(comparison(operator, say("your seat"), words.of(right, Reach.SUM)))
    subject = words.amount(left) if words.names.is_amount(left) else words.of(left, Reach.SUM)
    if not is_list(left.type):
        return Phrase(comparison(operator, subject, words.of(right, Reach.SUM)))
    first, second = (say("the list of {things}", things=words.part(one)) for one in (left, right))
    text = comparison(operator, first, second)
    if operator in ("==", "!="):
        return Phrase(text)
    return Phrase(
        say("{test}, going by the first place where they differ", test=text), Reach.CLAUSE
    )


def _is_absent(words: Wording, node: m.Expr, *, negated: bool) -> str:
    match node:
        case m.FieldRead(holder=None, index=None) | m.ValueCall(arguments=[]):
            if negated:
                return say("there is some {thing}", thing=words.thing(node))
            return say("there is no {thing}", thing=words.thing(node))
        case m.FieldRead(holder=m.Expr() as holder, index=None) if not words.names.is_you(holder):
            gaps = {"owner": words.part(holder), "thing": words.thing(node)}
            if negated:
                return say("{owner} has some {thing}", **gaps)
            return say("{owner} has no {thing}", **gaps)
    return _is(words.of(node, Reach.SUM), say("nothing"), negated)


def _is_among(words: Wording, item: m.Expr, items: m.Expr, negated: bool) -> Phrase:
    is_you, thing = words.names.is_you(item), words.of(item, Reach.SUM)
    parts = lists.joined(items)
    if all(isinstance(part, m.Contents) for part in parts):
        pile = one_of(words.part(part.pile) for part in parts if isinstance(part, m.Contents))
        if negated:
            return Phrase(say("{card} is not in {pile}", card=thing, pile=pile))
        return Phrase(say("{card} is in {pile}", card=thing, pile=pile))
    if (few := words.each_of(bare(items))) and not (is_you or negated):
        return Phrase(comparison("==", thing, one_of(few)))
    among = words.of(items, Reach.SUM)
    if is_you:
        if negated:
            return Phrase(say("you are not among {list}", list=among))
        return Phrase(say("you are among {list}", list=among))
    if negated:
        return Phrase(say("{thing} is not among {list}", thing=thing, list=among))
    return Phrase(say("{thing} is among {list}", thing=thing, list=among))


def _is_empty(words: Wording, items: m.Expr, negated: bool) -> Phrase:
    items = bare(items)
    if isinstance(items, m.Comprehension):
        return _exists(words, items.binders, negated=not negated)
    if isinstance(items, m.Contents):
        if negated:
            return Phrase(say("there are cards in {pile}", pile=words.part(items.pile)))
        return Phrase(say("there are no cards in {pile}", pile=words.part(items.pile)))
    binder = m.Binder(m.Local("_", item_type(plain(items.type)), items.span), items)
    return _exists(words, (binder,), negated=not negated)


def _exists(words: Wording, binders: tuple[m.Binder, ...], *, negated: bool) -> Phrase:
    first, *inner = binders
    if inner:
        rest = m.Comprehension(m.ListType(m.BOOL), first.source.span, first.source, tuple(inner))
        first = _narrowed(
            first, m.Not(m.BOOL, rest.span, m.Builtin(m.BOOL, rest.span, "empty", (rest,)))
        )
    with words.names.scope():
        bind = words.names.bind_item
        found, reach = lists.ranging(words, first, bind, is_read_later=False)
    if negated:
        return Phrase(say("there is no {thing}", thing=found), reach)
    return Phrase(say("there is at least one {thing}", thing=found), reach)


def _narrowed(binder: m.Binder, test: m.Expr) -> m.Binder:
    return evolve(
        binder, condition=lists.all_hold([*conjuncts(binder.condition), *conjuncts(test)])
    )


def _quantified(words: Wording, items: m.Expr, *, is_all: bool, negated: bool) -> Phrase:
    items = bare(items)
    if not isinstance(items, m.Comprehension):
        local = m.Local("_", m.BOOL, items.span)
        read = m.LocalRead(m.BOOL, items.span, local)
        items = m.Comprehension(items.type, items.span, read, (m.Binder(local, items),))
    *outer, last = items.binders
    match bare(items.element), bare(last.source):
        case m.IsNamed() as named, m.Contents() as pile if is_read(named.card, last.local):
            if not (is_all or outer or last.condition):
                return _is_among(words, m.CardName(m.TEXT, named.span, named.name), pile, negated)
    if is_all and not negated and not outer:
        with words.names.scope():
            every = lists.ranging(words, last, words.names.bind_item).text
            text = say("for every {item}, {test}", item=every, test=words.test(items.element))
        return Phrase(text, Reach.CLAUSE)
    test = m.Not(m.BOOL, items.span, items.element) if is_all else items.element
    return _exists(words, (*outer, _narrowed(last, test)), negated=negated != is_all)
