"""Lists that are ranked, sorted or grouped by keys, in words."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from rulec.api.description.lists import enclosed, items, own_property, property_name
from rulec.api.description.naming import is_list
from rulec.api.description.phrase import Phrase, Reach, Wording, bare, is_read
from rulec_dsl import model as m
from rulec_dsl.model.walking import item_type
from rulec_dsl.speech import all_of, say
from rulec_dsl.voice import as_place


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
        case m.Builtin(name="count", arguments=[m.Contents(pile=m.FieldRead(index=None) as pile)]):
            if is_read(pile.holder, local):
                cards = words.names.noun(item_type(key.arguments[0].type)).many
                name = say("their {pile}", pile=as_place(words.names.called(pile)))
                if local.type == m.PLAYER:
                    return _most(
                        say("{things} in {pile}", things=cards, pile=name), is_high=is_high
                    )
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
    is_plain = all(one or is_read(key, local) for one, key in zip(own, node.keys, strict=True))
    with words.names.scope():
        found = items(words, node.binder, is_read_later=not is_plain)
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
            property_name(words, one, counted=True)
            if one
            else say("value")
            if is_read(key, local)
            else words.part(key)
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
