"""What the steps call a ruleset's names, and the names that its code binds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count
from typing import NamedTuple

from rulec_dsl import model as m
from rulec_dsl.model.labels import label
from rulec_dsl.model.walking import all_fields, game_code, walk
from rulec_dsl.sentences import fill, gaps_in
from rulec_dsl.speech import is_english, say, say_as, term
from rulec_dsl.tables import show_fields
from rulec_dsl.voice import is_plural
from rulec_dsl.words import prose

# English that cannot follow "the", such as `to call`, `still in` and `needed`.
_SMALL = "after|at|before|beside|by|for|from|how|in|of|on|onto|out|to|up|what|which|who|with"
_NO_NAME = re.compile(rf"({_SMALL})( .*)?|.* ({_SMALL})|[a-z]")
_ADJECTIVE = re.compile("[a-z]+[^e]ed|best|current|least|most|next|other|previous")


class Noun(NamedTuple):
    one: str
    many: str


class Name(NamedTuple):
    """`bare` brings it in, as in "for each card", and `again` refers back to it."""

    bare: str
    again: str
    letter: str = ""


def quoted(words: str) -> str:
    return say("“{words}”", words=words)


def is_name(words: str) -> bool:
    """Whether it can stand before a noun, as in "the picked pile"."""
    return not _NO_NAME.fullmatch(words)


def is_noun(words: str) -> bool:
    return is_name(words) and not _ADJECTIVE.fullmatch(words)


def plain(type_: m.Type) -> m.Type:
    return type_.item if isinstance(type_, m.MaybeType) else type_


def is_list(type_: m.Type) -> bool:
    return isinstance(plain(type_), m.ListType)


class Naming:
    def __init__(self, model: m.Model) -> None:
        self._model = model
        self._called = {
            (line.about, line.name, line.value): line.called
            for line in reversed(model.wordings)
            if line.called
        }
        self._stacks = _stacks(model)
        self._unseen = {field.name for field in all_fields(model) if field.seen_by == "nobody"}
        self._bound: dict[m.Local, Name] = {}
        self._actors = {action.me for action in model.actions.values()}

    def label(self, name: str, owner: str | None = None) -> str:
        return label(self._model, name, owner)

    def called(self, node: m.FieldRead | m.ValueCall | m.Printed) -> str:
        if not isinstance(node, m.FieldRead):
            return self.label(node.name)
        if node.name in self._model.enums and isinstance(node.index, m.Literal):
            return self.member(node.index.value, node.name)
        held = plain(node.holder.type) if node.holder else None
        kinds = held.kinds if isinstance(held, m.CardType) else ()
        return self.label(node.name, min(kinds) if len(kinds) == 1 else node.scope)

    def member(self, index: m.Constant, enum: str) -> str:
        assert isinstance(index, int)
        return self.label(self._model.enums[enum].members[index])

    def card(self, name: str) -> str:
        """As the ruleset's `wording` calls it: "the queen of spades"."""
        face, called = self._model.faces[name], self._called.get
        template = called(("card", name, None)) or called(("kind", face.kind, None))
        if not template:
            return term(name)
        fields = show_fields(face, self._model.kinds[face.kind], self._model.enums)
        gaps = {
            key: term(called(("field", key, fields[key])) or "") or self.label(str(fields[key]))
            for key in gaps_in(template)
            if isinstance(fields.get(key), int | str)
        }
        return fill(term(template), gaps)

    def is_amount(self, node: m.Expr) -> bool:
        """Whether it is a number with a plural name, which cannot stand before "is"."""
        return (
            isinstance(node, m.FieldRead | m.ValueCall)
            and isinstance(node.type, m.IntType)
            and is_english()
            and is_plural(self.called(node))
        )

    def is_stack(self, pile: m.Expr) -> bool:
        """Whether cards are drawn from its top or laid there, so that its ends differ."""
        return isinstance(pile, m.FieldRead) and pile.name in self._stacks

    def has_top(self, pile: m.Expr) -> bool:
        """Whether its first card is its top one, and not its left one."""
        return self.is_stack(pile) or (isinstance(pile, m.FieldRead) and pile.name in self._unseen)

    def is_you(self, node: m.Expr | None) -> bool:
        return isinstance(node, m.LocalRead) and node.local in self._actors

    def noun(self, type_: m.Type) -> Noun:
        match plain(type_):
            case m.PlayerType():
                return Noun(say_as("noun", "player"), say_as("noun", "players"))
            case m.CardType():
                return Noun(say_as("noun", "card"), say_as("noun", "cards"))
            case m.TargetType():
                return Noun(say_as("noun", "target"), say_as("noun", "targets"))
            case m.NameType():
                return Noun(say_as("noun", "name"), say_as("noun", "names"))
            case m.IntType():
                return Noun(say_as("noun", "number"), say_as("noun", "numbers"))
            case m.SpaceType():
                return Noun(say_as("noun", "space"), say_as("noun", "spaces"))
            case m.PileType():
                return Noun(say_as("noun", "pile"), say_as("noun", "piles"))
            case m.EffectType():
                return Noun(say_as("noun", "effect"), say_as("noun", "effects"))
            case m.ListType(item=m.CardType()):
                return Noun(say_as("noun", "set of cards"), say_as("noun", "sets of cards"))
            case m.ListType(item=m.PlayerType()):
                return Noun(say_as("noun", "group of players"), say_as("noun", "groups of players"))
            case m.ListType():
                return Noun(say_as("noun", "list"), say_as("noun", "lists"))
            case m.EnumType(name=name):
                if self._model.enums[name].first is not None:
                    return self.noun(m.INT)
                words = self.label(name)
                return Noun(prose(name) if words == name else words, say_as("noun", "items"))
        return Noun(say_as("noun", "item"), say_as("noun", "items"))

    @contextmanager
    def scope(self, *, afresh: bool = False) -> Iterator[None]:
        """What is bound inside it frees its words at the end."""
        outer, self._bound = self._bound, {} if afresh else dict(self._bound)
        try:
            yield
        finally:
            self._bound = outer

    def read(self, local: m.Local) -> str:
        if local in self._actors:
            return say_as("who acts", "you")
        return (self._bound.get(local) or self.bind(local)).again

    def bind(self, local: m.Local, like: m.Local | None = None) -> Name:
        """A parameter, a pick or a loop's name. One that is no noun says less than its type."""
        name = (like or local).name
        if _is_telling(name, local.type) and is_noun(prose(name)):
            words = self.label(name)
            if self._is_free(words):
                return self._keep(local, Name(words, _the_same(words)))
        return self._by_type(local, is_inner=False)

    def bind_result(self, local: m.Local) -> Name:
        """A `let`, whose name can be any part of speech."""
        is_telling = _is_telling(local.name, local.type) or local.type == m.BOOL
        words = quoted(self.label(local.name)) if is_telling else ""
        if words and self._is_free(words):
            return self._keep(local, Name(words, words))
        return self._by_type(local, is_inner=False)

    def bind_item(self, local: m.Local) -> Name:
        """What runs through a list within one phrase."""
        return self._by_type(local, is_inner=True)

    def _by_type(self, local: m.Local, *, is_inner: bool) -> Name:
        noun = self.noun(local.type).one
        if self._is_free(noun):
            again = say("that {thing}", thing=noun) if is_inner else _the_same(noun)
            return self._keep(local, Name(noun, again))
        taken = {name.letter for name in self._bound.values()}
        letters = chain("BCDEFGHJK", (f"B{n}" for n in count(2)))
        letter = next(one for one in letters if one not in taken)
        words = say("{thing} {letter}", thing=noun, letter=letter)
        return self._keep(local, Name(words, words, letter))

    def _is_free(self, words: str) -> bool:
        return all(name.bare != words for name in self._bound.values())

    def _keep(self, local: m.Local, name: Name) -> Name:
        self._bound[local] = name
        return name


def _the_same(noun: str) -> str:
    return say_as("named earlier", "the {thing}", thing=noun)


def _is_telling(name: str, type_: m.Type) -> bool:
    """Whether a name says more than its type does."""
    is_letter = len(name) < 3 and name.isascii()
    says_type = {"card": m.CardType, "player": m.PlayerType, "cards": m.ListType}.get(name)
    return not (is_letter or (says_type and isinstance(plain(type_), says_type)))


def _stacks(model: m.Model) -> set[str]:
    piles = [
        node.source if isinstance(node, m.Draw) else node.target
        for node in walk(*game_code(model))
        if isinstance(node, m.Draw) or (isinstance(node, m.Move) and node.position == "top")
    ]
    return {pile.name for pile in piles if isinstance(pile, m.FieldRead)}
