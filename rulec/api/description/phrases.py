"""Expressions in words. Each phrase is a whole message, whose gaps hold other phrases."""

from __future__ import annotations

from functools import reduce

from rulec.api.description import lists, rankings, truths
from rulec.api.description.functions import function
from rulec.api.description.naming import is_list, is_name, plain, quoted
from rulec.api.description.phrase import NoWords, Phrase, Reach, Wording, bare, bracketed, is_read
from rulec_dsl import model as m
from rulec_dsl.model.walking import item_type
from rulec_dsl.sentences import fill
from rulec_dsl.speech import all_of, say, term
from rulec_dsl.voice import VOICE, as_place

# A truth that has a name, where any other would be "whether …".
_NAMED = (m.Literal, m.LocalRead)


class Phrases(Wording):
    def truth(self, node: m.Expr, *, negated: bool = False) -> Phrase:
        if isinstance(node := bare(node), m.Named):
            return self._with_names(node, negated=negated)
        return truths.truth(self, node, negated)

    def value(self, node: m.Expr) -> Phrase:
        node = bare(node)
        if node.type == m.BOOL and not isinstance(node, (*_NAMED, m.Conditional, m.Named)):
            return Phrase(say("whether {test}", test=self.test(node)), Reach.CLAUSE)
        return self._thing(node)

    def noun_phrase(self, node: m.Expr) -> str:
        text, reach = self._thing(node)
        return text if reach == Reach.NAME else bracketed(text)

    def amount(self, node: m.Expr) -> str:
        assert isinstance(node, m.FieldRead | m.ValueCall)
        return self._read(node, counted=True).text

    def each_of(self, node: m.Expr) -> list[str]:
        match node:
            case m.Literal(value=tuple(values)):
                return [self.constant(one, item_type(plain(node.type))) for one in values]
            case m.ListOf():
                return [self.part(item) for item in node.items]
        return []

    def constant(self, value: m.Constant, type_: m.Type) -> str:
        match value, plain(type_):
            case tuple(values), m.ListType(item=item):
                return all_of(self.constant(one, item) for one in values) or say("an empty list")
            case int(), m.EnumType(name=enum):
                member = self.names.member(value, enum)
                return quoted(member) if self.model.enums[enum].first is None else member
            case int(seat), m.PlayerType():
                return VOICE.player(seat)
            case str(text), _:
                return self.names.card(text) if text in self.model.faces else quoted(term(text))
            case bool(), _:
                return say("true") if value else say("false")
        return VOICE.said(value)

    def said(self, template: m.Template) -> str:
        gaps = (part for part in template.parts if isinstance(part, m.Expr))
        filled = {
            written.strip(): self.gap(gap)
            for written, gap in zip(template.written, gaps, strict=True)
        }
        return quoted(fill(term(template.text), filled))

    def gap(self, node: m.Expr) -> str:
        """What fills a gap of a designer's sentence. Unless it is fixed, it is in brackets."""
        match node:
            case m.Literal(value=int(index), type=m.EnumType(name=enum)):
                return self.names.member(index, enum)
            case m.Literal(value=str(text)):
                return term(text)
            case m.Literal():
                return self.of(node)
        return say("[{words}]", words=self.of(node))

    def _thing(self, node: m.Expr) -> Phrase:
        if cards := lists.piles(self, node):
            return Phrase(say("the cards in {pile}", pile=cards.text), cards.reach)
        match node:
            case m.Literal():
                is_several = isinstance(node.value, tuple) and len(node.value) > 1
                return Phrase(self.constant(node.value, node.type), Reach(is_several))
            case m.LocalRead():
                return Phrase(self.names.read(node.local))
            case m.OptionRead():
                return Phrase(self.option(node))
            case m.FieldRead() | m.ValueCall():
                return self._read(node, counted=isinstance(node, m.FieldRead) and not node.holder)
            case m.Printed():
                thing = self._entry(node, self.thing(node))
                return Phrase(
                    say("the {thing} printed on {card}", thing=thing, card=self.part(node.row))
                )
            case m.ListOf(items=[only]):
                return self.value(only)
            case m.ListOf():
                return Phrase(
                    all_of(self.each_of(node)) or say("an empty list"), Reach(bool(node.items))
                )
            case m.Binary() if is_list(node.type):
                parts = lists.joined(node)
                return Phrase(
                    all_of(x for one in parts for x in self.each_of(one) or [self.part(one)]),
                    Reach.SUM,
                )
            case m.Binary():
                return self._worked_out(node)
            case m.Conditional():
                return self._cases(node)
            case m.Named():
                return self._with_names(node)
            case m.Comprehension():
                if row := self._row(node):
                    return Phrase(self.whose(row.holder, self.names.called(row)))
                return lists.comprehension(self, node)
            case m.Ranked():
                return rankings.ranked(self, node)
            case m.Builtin():
                return function(self, node)
        raise NoWords(node)

    def _read(self, node: m.FieldRead | m.ValueCall, *, counted: bool) -> Phrase:
        thing = self.thing(node, counted=counted)
        if isinstance(node, m.ValueCall):
            holder, others = None, node.arguments
            if others and isinstance(others[0].type, m.PlayerType | m.CardType | m.ListType):
                holder, others = others[0], others[1:]
            text = self.whose(holder, thing)
            if others:
                text = say(
                    "{thing} for {things}", thing=text, things=all_of(map(self.part, others))
                )
            return Phrase(text, Reach(len(others) > 1))
        if isinstance(node.type, m.PileType):
            name = self.names.called(node)
            is_plain = not node.index and is_name(name)
            thing = as_place(name) if is_plain else say("{name} pile", name=quoted(name))
        return Phrase(self.whose(node.holder, self._entry(node, thing)))

    def _entry(self, node: m.FieldRead | m.Printed, thing: str) -> str:
        """One entry of a counter, or one pile of a row."""
        if node.index is None:
            return thing
        if node.name not in self.model.enums:
            return say("{thing} for {things}", thing=thing, things=self.part(node.index))
        if isinstance(node.index, m.Literal):
            return self.names.member(node.index.value, node.name)
        return say("amount of {thing}", thing=self.part(node.index))

    def _row(self, node: m.Comprehension) -> m.FieldRead | None:
        """Any one of its entries, if the list is all of a row of piles, or of a counter."""
        match node.element, node.binders:
            case m.FieldRead() as entry, [m.Binder(source=m.Literal(), condition=None) as binder]:
                is_written_as_one = entry.span == node.span and is_read(entry.index, binder.local)
                return entry if is_written_as_one else None
        return None

    def _worked_out(self, node: m.Binary) -> Phrase:
        left, sign = bare(node.left), node.operator
        second = self.part(node.right)
        if sign == "-" and isinstance(left, m.Literal) and left.value == 0:
            return Phrase(say("minus {number}", number=second), Reach.SUM)
        # Sums are read from left to right, and so are products.
        alike = ("+", "-") if sign in ("+", "-") else ("*",) if sign == "*" else ()
        goes_on = isinstance(left, m.Binary) and left.operator in alike
        gaps = {"first": self.of(left, Reach(goes_on)), "second": second}
        match sign:
            case "+":
                return Phrase(say("{first} plus {second}", **gaps), Reach.SUM)
            case "-":
                return Phrase(say("{first} minus {second}", **gaps), Reach.SUM)
            case "*":
                return Phrase(say("{first} times {second}", **gaps), Reach.SUM)
            case "divide_down":
                return Phrase(
                    say("{first} divided by {second}, rounded down", **gaps), Reach.CLAUSE
                )
            case "divide_up":
                return Phrase(say("{first} divided by {second}, rounded up", **gaps), Reach.CLAUSE)
        return Phrase(
            say("what is left over when {first} is divided by {second}", **gaps), Reach.CLAUSE
        )

    def _cases(self, node: m.Expr) -> Phrase:
        cases = []
        while isinstance(node, m.Conditional):
            value, test = self.of(node.then, Reach.NARROWED), self.test(node.condition)
            cases.append(say("{value} if {test}", value=value, test=test))
            node = bare(node.otherwise)
        first = reduce(lambda a, b: say("{case}; or else {next}", case=a, next=b), cases)
        last = self.of(node, Reach.NARROWED)
        return Phrase(say("{cases}; otherwise {value}", cases=first, value=last), Reach.CLAUSE)

    def _with_names(self, node: m.Expr, *, negated: bool | None = None) -> Phrase:
        """`negated` is given where it stands as a test."""
        meanings = []
        with self.names.scope():
            while isinstance(node, m.Named):
                value = self.of(node.value)
                meanings.append((self.names.bind_result(node.local).again, value))
                node = node.result
            result = self.of(node) if negated is None else self.test(node, negated=negated)
        for name, value in meanings:
            result = say(
                "{result}. Here {name} means {value}", result=result, name=name, value=value
            )
        return Phrase(result, Reach.CLAUSE)
