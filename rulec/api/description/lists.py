"""Piles and lists in words, and the names that run through them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from attrs import evolve

from rulec.api.description.naming import Name, is_list, quoted
from rulec.api.description.phrase import Phrase, Reach, Wording, bare, bracketed, is_read
from rulec.api.description.relations import relation, whose_clause
from rulec_dsl import model as m
from rulec_dsl.model.walking import conjuncts, free_locals
from rulec_dsl.speech import all_of, one_of, say, say_as


def joined(node: m.Expr) -> list[m.Expr]:
    """The lists that `+` has put together."""
    node = bare(node)
    if isinstance(node, m.Binary) and node.operator == "+" and is_list(node.type):
        return joined(node.left) + joined(node.right)
    return [node]


def piles(
    words: Wording, node: m.Expr, join: Callable[[Iterable[str]], str] = all_of
) -> Phrase | None:
    """The piles whose cards a list is, if it is nothing else."""
    parts = joined(node)
    found = [part.pile for part in parts if isinstance(part, m.Contents)]
    if len(found) < len(parts):
        return None
    return Phrase(join(map(words.part, found)), Reach.SUM if found[1:] else Reach.NAME)


def of_kinds(words: Wording, kinds: frozenset[str], cards: str) -> str:
    """As in "land or monster cards"."""
    kind = one_of(words.names.label(one).removesuffix(" card") for one in sorted(kinds))
    return say("{kind} {cards}", kind=kind, cards=cards)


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
    is_loop: bool = False,
) -> Phrase:
    """As in "card in the deck whose cost is 3", or with `many`, "cards". It binds the name."""
    local, tests = binder.local, list(conjuncts(binder.condition))
    source, noun = bare(binder.source), words.names.noun(local.type)
    place = _place(words, source, many=many, is_pick=is_pick, is_narrowed=bool(tests))
    kinds = next((t for t in tests if isinstance(t, m.IsKind) and is_read(t.card, local)), None)
    tests = [test for test in tests if test is not kinds]
    mark = _mark(words, tests[0], local) if len(tests) == 1 else None
    clause = mark or (_clause(words, tests[0], local) if len(tests) == 1 else None)
    name = bind(local)
    letter = name.letter if is_read_later or (tests and not clause) else ""
    text = noun.many if many else noun.one if name.letter else name.bare
    if kinds and isinstance(local.type, m.CardType) and text in noun:
        text = of_kinds(words, kinds.kinds, text)
    elif kinds:
        tests, clause, letter = [kinds, *tests], None, name.letter
    if letter:
        text = say("{thing} {letter}", thing=text, letter=letter)
    if clause:
        # After "clockwise from the dealer", it would seem to be about the dealer.
        if mark or (isinstance(source, m.Builtin) and source.name in ("others", "clockwise")):
            text = place(say("{things} {clause}", things=text, clause=clause)).text
        else:
            text = say_as(
                "with their place", "{things} {clause}", things=place(text).text, clause=clause
            )
        return Phrase(text, Reach.NARROWED)
    if not tests:
        return place(text)
    gaps = {"things": place(text).text, "test": words.test(all_hold(tests))}
    if is_loop:
        return Phrase(say("{things}, if {test}", **gaps), Reach.CLAUSE)
    if local not in free_locals(*tests):
        return Phrase(say("{things}, provided that {test}", **gaps), Reach.CLAUSE)
    return Phrase(say("{things} where {test}", **gaps), Reach.CLAUSE)


def enclosed(phrase: Phrase) -> str:
    return phrase.text if phrase.reach < Reach.CLAUSE else bracketed(phrase.text)


def all_hold(tests: Sequence[m.Expr]) -> m.Expr:
    return m.Logic(m.BOOL, tests[0].span, "and", tuple(tests)) if tests[1:] else tests[0]


def _place(
    words: Wording, source: m.Expr, *, many: bool, is_pick: bool, is_narrowed: bool
) -> Callable[[str], Phrase]:
    """Says where some things are. The source is worded first, as it cannot read their name."""
    if where := piles(words, source, all_of if many else one_of):
        if is_pick:
            return lambda x: Phrase(say("{things} from {pile}", things=x, pile=where.text))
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
                say("{players}, clockwise from {player}", players=x, player=who), Reach.SUM
            )
        case m.Builtin(name="range", arguments=ends):
            low, high = map(words.part, ends)
            return lambda x: Phrase(
                say("{numbers} from {low} to {high}", numbers=x, low=low, high=high), Reach.SUM
            )
        case m.Builtin(name="steps", arguments=numbers):
            gaps = dict(zip(("low", "high", "step"), map(words.part, numbers), strict=True))
            return lambda x: Phrase(
                say("{numbers} from {low} to {high} in steps of {step}", numbers=x, **gaps),
                Reach.SUM,
            )
    is_several = isinstance(source, m.Binary | m.ListOf | m.Literal)
    items = words.of(source, Reach(is_several))
    if is_narrowed and isinstance(source, m.Builtin) and source.name in ("take", "ends", "subsets"):
        items = bracketed(items)
    enum = None if is_pick else _whole_enum(words, source)
    return lambda x: Phrase(
        x if x == enum else say("{things} among {list}", things=x, list=items), Reach(is_several)
    )


def _whole_enum(words: Wording, source: m.Expr) -> str | None:
    match source:
        case m.Literal(type=m.ListType(item=m.EnumType() as enum), value=indexes):
            declared = words.model.enums[enum.name]
            if declared.first is None and indexes == tuple(range(len(declared.members))):
                return words.names.noun(enum).one
    return None


def _mark(words: Wording, test: m.Expr, local: m.Local) -> str | None:
    """As in "marked “out”", where the test is as plain as that."""
    match bare(test.operand if isinstance(test, m.Not) else test):
        case m.FieldRead(holder=holder, index=None) as flag if is_read(holder, local):
            mark = quoted(words.names.called(flag))
            if isinstance(test, m.Not):
                return say("not marked {mark}", mark=mark)
            return say("marked {mark}", mark=mark)
    return None


def _clause(words: Wording, test: m.Expr, local: m.Local) -> str | None:
    """As in "whose cost is 3"."""
    compared = bare(test.operand if isinstance(test, m.Not) else test)
    if not isinstance(compared, m.Binary) or compared.operator == "in":
        return None
    own, right = own_property(words, compared.left, local), bare(compared.right)
    if not own or local in free_locals(right) or is_list(own.type):
        return None
    operator = relation(compared.operator, isinstance(test, m.Not))
    name = property_name(words, own, counted=True)
    if not (isinstance(right, m.Literal) and right.value is None):
        return whose_clause(operator, name, words.of(right, Reach.SUM))
    if operator == "==":
        return say("with no {thing}", thing=name)
    return say("with some {thing}", thing=name)


def items(words: Wording, binder: m.Binder, *, is_read_later: bool = False) -> Phrase:
    """The items that a binder lets through. It binds their name."""
    is_named = isinstance(bare(binder.source), m.LocalRead | m.ValueCall)
    if is_named and not (binder.condition or is_read_later):
        source = words.part(binder.source)
        words.names.bind_item(binder.local)
        return Phrase(source)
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
