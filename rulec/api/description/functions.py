"""The built-in functions that give a thing or a number, in words. `truths.py` has the others."""

from __future__ import annotations

from rulec.api.description import lists
from rulec.api.description.naming import is_list, plain
from rulec.api.description.phrase import NoWords, Phrase, Reach, Wording, bare, bracketed
from rulec_dsl import model as m
from rulec_dsl.model.walking import innermost, item_type
from rulec_dsl.speech import all_of, is_english, say


def function(words: Wording, node: m.Builtin) -> Phrase:
    for sort in (_of_a_whole_list, _of_players, _of_cards, _of_grids, _of_lists, _of_numbers):
        if phrase := sort(words, node):
            return Phrase(phrase) if isinstance(phrase, str) else phrase
    raise NoWords(node)


def _of_a_whole_list(words: Wording, node: m.Builtin) -> Phrase | None:
    match node.name, [bare(one) for one in node.arguments]:
        case "count", [items]:
            return _count(words, items)
        case "sum" | "min" | "max", [items]:
            return _summed_up(words, node.name, items)
        case "first" | "last", [m.Contents(pile=pile)]:
            return Phrase(_end_of_pile(words, pile, is_first=node.name == "first"))
        case "first" | "last", [items]:
            things, reach = _trailing(words, items)
            if node.name == "first":
                return Phrase(say("the first of {things}", things=things), reach)
            return Phrase(say("the last of {things}", things=things), reach)
    return None


def _trailing(words: Wording, items: m.Expr) -> Phrase:
    """A list that ends a phrase, which then reaches as far as it does."""
    is_narrowed = isinstance(items, m.Ranked) or lists.as_binder(items)
    if is_narrowed:
        return Phrase(words.of(items, Reach.NARROWED), Reach.NARROWED)
    return Phrase(words.part(items))


def _count(words: Wording, items: m.Expr) -> Phrase:
    if isinstance(items, m.ValueCall) and not items.arguments:
        name = words.thing(items)
        if is_english() and name.endswith(("s", "”")):
            return Phrase(say("the number of {things}", things=name))
    local = m.Local("_", item_type(plain(items.type)), items.span)
    with words.names.scope():
        binder = lists.as_binder(items) or m.Binder(local, items)
        found = lists.ranging(words, binder, words.names.bind_item, many=True, is_read_later=False)
    if isinstance(binder.local.type, m.IntType):
        return Phrase(say("the count of {numbers}", numbers=found.text), found.reach)
    return Phrase(say("the number of {things}", things=found.text), found.reach)


def _summed_up(words: Wording, how: str, items: m.Expr) -> Phrase:
    match items:
        case m.Comprehension(element=element, binders=[binder]):
            if own := lists.own_property(words, element, binder.local):
                with words.names.scope():
                    things, reach = lists.items(words, binder)
                name = lists.property_name(words, own, counted=how != "sum")
                if how == "sum":
                    text = say("the total {thing} of {things}", thing=name, things=things)
                elif how == "max":
                    text = say("the highest {thing} among {things}", thing=name, things=things)
                else:
                    text = say("the lowest {thing} among {things}", thing=name, things=things)
                return Phrase(text, reach)
    if isinstance(items, m.Comprehension):
        things, reach = words.of(items), Reach.CLAUSE
    else:
        things, reach = words.of(items, Reach.SUM), Reach.SUM
    if how == "sum":
        return Phrase(say("the total of {things}", things=things), reach)
    is_pair = len(words.each_of(items)) == 2
    if how == "max":
        if is_pair:
            return Phrase(say("the higher of {things}", things=things), Reach.NARROWED)
        return Phrase(say("the highest of {things}", things=things), max(reach, Reach.NARROWED))
    if is_pair:
        return Phrase(say("the lower of {things}", things=things), Reach.NARROWED)
    return Phrase(say("the lowest of {things}", things=things), max(reach, Reach.NARROWED))


def _end_of_pile(words: Wording, node: m.Expr, *, is_first: bool) -> str:
    pile = words.part(node)
    if words.names.has_top(node):
        if is_first:
            return say("the top card of {pile}", pile=pile)
        return say("the bottom card of {pile}", pile=pile)
    if is_first:
        return say("the first card in {pile}", pile=pile)
    return say("the last card in {pile}", pile=pile)


def _of_players(words: Wording, node: m.Builtin) -> Phrase | str | None:
    part = words.part
    match node.name, node.arguments:
        case "players", _:
            return say("all the players")
        case "clockwise", [who]:
            return Phrase(say("the players, clockwise from {player}", player=part(who)), Reach.SUM)
        case "others", [who]:
            return say("the players other than {player}", player=part(who))
        case "left", [who]:
            if words.names.is_you(who):
                return say("the player to your left")
            return say("the player to the left of {player}", player=part(who))
        case "right", [who]:
            if words.names.is_you(who):
                return say("the player to your right")
            return say("the player to the right of {player}", player=part(who))
        case "number", [who]:
            return words.whose(who, say("seat number"))
        case "score" | "name", [holder]:
            return words.whose(holder, lists.property_name(words, node))
    return None


def _of_cards(words: Wording, node: m.Builtin) -> str | None:
    match node.name, node.arguments:
        case "owner", [card]:
            return words.whose(card, say("owner"))
        case "first_owner", [card]:
            return words.whose(card, say("first owner"))
        case "holder", [card]:
            return say("the card that holds {card}", card=words.part(card))
        case "card", [effect]:
            return say("the card that has {effect}", effect=words.part(effect))
        case "effects", [cards]:
            return say("the usable effects of {cards}", cards=words.part(cards))
        case "names", _:
            wanted = innermost(node.type)
            assert isinstance(wanted, m.NameType)
            kinds = all_of(words.names.label(kind) for kind in sorted(wanted.kinds))
            return say("the names of all {kind} cards", kind=kinds)
    return None


def _of_grids(words: Wording, node: m.Builtin) -> Phrase | str | None:
    part = words.part
    match node.name, node.arguments:
        case "space", [x, y]:
            return Phrase(
                say("column {x}, row {y}", x=_ordinal(words, x), y=_ordinal(words, y)), Reach.SUM
            )
        case "spaces", [grid]:
            return say("the spaces of {grid}", grid=part(grid))
        case "free_spaces", [grid]:
            return say("the free spaces of {grid}", grid=part(grid))
        case "rows", [grid]:
            return say("the rows of {grid}", grid=part(grid))
        case "columns", [grid]:
            return say("the columns of {grid}", grid=part(grid))
        case "lines", [grid, size]:
            return say(
                "the straight lines of length {size} on {grid}", size=part(size), grid=part(grid)
            )
        case "beside" | "around", [middle, grid]:
            things = words.names.noun(item_type(node.type)).many
            gaps = {"things": things, "middle": part(middle), "grid": part(grid)}
            if node.name == "beside":
                return say("the {things} at the four sides of {middle} on {grid}", **gaps)
            return say("the {things} at the sides and corners of {middle} on {grid}", **gaps)
        case "card_at", [grid, space]:
            return say("the card on {grid} at {space}", grid=part(grid), space=part(space))
        case "place", [card]:
            return say("the space that {card} lies on", card=part(card))
        case "x", [space]:
            return say("the column of {space}", space=part(space))
        case "y", [space]:
            return say("the row of {space}", space=part(space))
    return None


def _ordinal(words: Wording, number: m.Expr) -> str:
    """What can follow "column" or "place"."""
    return words.of(number) if isinstance(number, m.Literal) else bracketed(words.of(number))


def _of_lists(words: Wording, node: m.Builtin) -> Phrase | str | None:
    part = words.part
    match node.name, node.arguments:
        case "reversed", [items]:
            return Phrase(say("{things} in reverse order", things=part(items)), Reach.SUM)
        case "distinct", [items]:
            return Phrase(say("{things} without repeats", things=part(items)), Reach.SUM)
        case "sole", [items]:
            things = words.of(items, Reach.NARROWED)
            return Phrase(say("{things}, unless there are several", things=things), Reach.CLAUSE)
        case "ends", [items]:
            return say("the first and the last of {things}", things=part(items))
        case "position", [item, items]:
            return say("the place of {item} among {things}", item=part(item), things=part(items))
        case "neighbours", [item, items]:
            return say("those next to {item} among {things}", item=part(item), things=part(items))
        case "distance", [a, b, items]:
            gaps = {"first": part(a), "second": part(b), "things": part(items)}
            return say("the number of steps from {first} to {second} among {things}", **gaps)
        case "take", [m.Literal() as count, items]:
            return say("the first {count} of {things}", count=part(count), things=part(items))
        case "take", [count, items]:
            gaps = {"things": part(items), "count": words.of(count, Reach.SUM)}
            return Phrase(
                say("the first few of {things}, as many as {count}", **gaps), Reach.CLAUSE
            )
        case "item", [items, m.Builtin(name="position", arguments=[item, others])]:
            gaps = {"things": part(items), "item": part(item), "others": part(others)}
            text = say(
                "the one with the same place among {things} as {item} has among {others}", **gaps
            )
            return Phrase(text, Reach.NARROWED)
        case "item", [items, place]:
            n = _ordinal(words, place)
            return say("the one in place {n} among {things}", n=n, things=part(items))
        case "subsets", [items]:
            return say("all the selections from {things}", things=part(items))
        case "sized_subsets", [items, m.Builtin(name="range", arguments=[low, high])]:
            gaps = {"things": part(items), "low": part(low), "high": part(high)}
            return say("all the selections of {low} to {high} from {things}", **gaps)
        case "subsets" | "sized_subsets", [items, size]:
            gaps = {"things": part(items), "size": part(size)}
            if is_list(size.type):
                return say("the selections from {things} whose size is among {size}", **gaps)
            return say("all the selections of {size} from {things}", **gaps)
        case "without", [items, gone]:
            return Phrase(
                say("{things} without {others}", things=part(items), others=part(gone)), Reach.SUM
            )
        case "otherwise", [value, fallback]:
            gaps = {"value": words.of(value, Reach.SUM), "fallback": words.of(fallback, Reach.SUM)}
            return Phrase(say("{value}, or {fallback} if there is none", **gaps), Reach.CLAUSE)
    return None


def _of_numbers(words: Wording, node: m.Builtin) -> Phrase | str | None:
    part = words.part
    match node.name, node.arguments:
        case "abs", [m.Binary(operator="-", left=a, right=b)]:
            return Phrase(
                say("the difference between {first} and {second}", first=part(a), second=part(b)),
                Reach.SUM,
            )
        case "abs", [number]:
            return Phrase(say("{number} without its sign", number=part(number)), Reach.SUM)
        case "range", [low, high]:
            return Phrase(
                say("the numbers from {low} to {high}", low=part(low), high=part(high)), Reach.SUM
            )
        case "steps", [low, high, step]:
            gaps = {"low": part(low), "high": part(high), "step": part(step)}
            return Phrase(
                say("the numbers from {low} to {high} in steps of {step}", **gaps), Reach.SUM
            )
    return None
