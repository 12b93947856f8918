"""A piece of a sentence, and when it needs brackets to stand inside another."""

from __future__ import annotations

from abc import ABC, abstractmethod
from enum import IntEnum
from typing import NamedTuple

from rulec.api.description.naming import Naming, is_noun, plain, quoted
from rulec_dsl import model as m
from rulec_dsl.model.walking import walk
from rulec_dsl.speech import say

# Beyond these, words are harder to follow than none.
_MOST_BRACKETS = 3
_MOST_NODES = 120


class Reach(IntEnum):
    """How readily a phrase would take in the words that stand beside it."""

    NAME = 0  # the player's hand
    SUM = 1  # 2 plus 3; the deck and the discards
    NARROWED = 2  # the cards whose cost is 3
    CLAUSE = 3  # 2 if it rains; otherwise 3
    TANGLE = 4  # it rains exactly when it is cold


class Phrase(NamedTuple):
    text: str
    reach: Reach = Reach.NAME


class NoWords(Exception):
    """Words for this would mislead."""

    def __init__(self, node: m.Expr) -> None:
        self.node = node


class Wording(ABC):
    """What the words for each sort of expression need of those for the others."""

    def __init__(self, model: m.Model) -> None:
        self.model, self.names = model, Naming(model)
        self._brackets = 0

    @abstractmethod
    def value(self, node: m.Expr) -> Phrase: ...

    @abstractmethod
    def truth(self, node: m.Expr, *, negated: bool = False) -> Phrase: ...

    @abstractmethod
    def noun_phrase(self, node: m.Expr) -> str:
        """Even for a truth, which `value` would give as "whether …"."""

    @abstractmethod
    def amount(self, node: m.Expr) -> str:
        """As in "the player's number of crowns"."""

    @abstractmethod
    def each_of(self, node: m.Expr) -> list[str]:
        """The items of a list that is written out. Any other has none."""

    def option(self, node: m.OptionRead) -> str:
        return say("the option {name}", name=quoted(self.names.label(node.name)))

    def of(self, node: m.Expr, loosest: Reach = Reach.CLAUSE) -> str:
        """A thing or a number, in brackets if it reaches further than `loosest`."""
        outer = self._enter(node)
        return self._leave(node, self.value(node), loosest, outer)

    def part(self, node: m.Expr) -> str:
        return self.of(node, Reach.NAME)

    def test(self, node: m.Expr, loosest: Reach = Reach.CLAUSE, *, negated: bool = False) -> str:
        outer = self._enter(node)
        return self._leave(node, self.truth(node, negated=negated), loosest, outer)

    def whose(self, holder: m.Expr | None, thing: str) -> str:
        if holder is None:
            return say("the {thing}", thing=thing)
        if self.names.is_you(holder):
            return say("your {thing}", thing=thing)
        owner, inner = self.part(holder), bare(holder)
        if _is_short(holder) and not owner.endswith("”"):
            return say("{owner}'s {thing}", owner=owner, thing=thing)
        if isinstance(inner, m.ValueCall) and len(inner.arguments) == 2:
            # Or else a "for" that follows would seem to be the owner's.
            owner = bracketed(owner)
        return say("the {thing} of {owner}", thing=thing, owner=owner)

    def thing(self, node: m.FieldRead | m.ValueCall | m.Printed, *, counted: bool = False) -> str:
        """Its name as a noun. With `counted`, "crowns" is "number of crowns"."""
        words = self.names.called(node)
        if counted and self.names.is_amount(node) and is_noun(words):
            return say("number of {things}", things=words)
        # `locales_of(p)` is "the player's locales".
        words = words.removesuffix(" of").removesuffix(" for")
        if is_noun(words):
            return words
        type_ = plain(node.type)
        is_many = isinstance(type_, m.ListType)
        noun = self.names.noun(type_.item if isinstance(type_, m.ListType) else type_)
        return say("{noun} {name}", noun=noun.many if is_many else noun.one, name=quoted(words))

    def _enter(self, node: m.Expr) -> int:
        if any(at == _MOST_NODES for at, _ in enumerate(walk(node))):
            raise NoWords(node)
        outer, self._brackets = self._brackets, 0
        return outer

    def _leave(self, node: m.Expr, phrase: Phrase, loosest: Reach, outer: int) -> str:
        depth = self._brackets + (phrase.reach > loosest)
        if depth > _MOST_BRACKETS:
            raise NoWords(node)
        self._brackets = max(outer, depth)
        return bracketed(phrase.text) if phrase.reach > loosest else phrase.text


def bracketed(words: str) -> str:
    return say("({words})", words=words)


def bare(node: m.Expr) -> m.Expr:
    """Without the conversions that nobody wrote."""
    match node:
        case m.Present() | m.AsItWas():
            return bare(node.operand)
        case m.Builtin(name="target" | "entry", arguments=[inner]):
            return bare(inner)
        case m.Comprehension(element=m.Builtin(name="target"), binders=[m.Binder() as binder]):
            if binder.condition is None and is_read(node.element, binder.local):
                return bare(binder.source)
    return node


def is_read(node: m.Expr | None, local: m.Local) -> bool:
    inner = node and bare(node)
    return isinstance(inner, m.LocalRead) and inner.local is local


def _is_short(node: m.Expr) -> bool:
    """Whether it can take an apostrophe."""
    match bare(node):
        case m.LocalRead(type=m.ListType()):
            return False
        case m.LocalRead() | m.Literal():
            return True
        case m.FieldRead(index=None, holder=None | m.LocalRead()):
            return True
    return False
