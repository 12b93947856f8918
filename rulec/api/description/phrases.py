"""Expressions in words. One that has no plain wording is quoted as it is written."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import TypeAlias

from rulec.api.description.types import Json
from rulec.common.text import player_name, prose
from rulec_dsl import model as m
from rulec_dsl.model.built_ins import BUILT_INS
from rulec_dsl.model.walking import innermost

# Text, a phase's name or code.
Run: TypeAlias = str | Json

_SIGNS = {"+": "plus", "-": "minus", "*": "times"}
_NOUNS = {
    m.PlayerType: "player",
    m.CardType: "card",
    m.TargetType: "target",
    m.NameType: "name",
    m.SpaceType: "space",
    m.PileType: "pile",
}
_OF_GRIDS = {
    "card_at": "the card on {0} at {1}",
    "beside": "those beside {} on {}",
    "around": "those round {} on {}",
    "lines": "the lines of {1} spaces on {0}",
}
_POSSESSIVES = {"you": "your", "them": "their"}
_RELATIONS = {
    "==": ("is", "is not"),
    "!=": ("is not", "is"),
    "<": ("is less than", "is at least"),
    "<=": ("is at most", "is more than"),
    ">": ("is more than", "is at most"),
    ">=": ("is at least", "is less than"),
    "in": ("is among", "is not among"),
}


class _NoWords(Exception):
    pass


def code(node: m.Expr | m.Stmt) -> Json:
    return {"text": node.span.text, "code": True}


def as_words(runs: Iterable[Run]) -> list[Run]:
    """With the texts that stand side by side joined."""
    words: list[Run] = []
    for is_text, group in groupby(runs, lambda run: isinstance(run, str)):
        same = list(group)
        words += ["".join(map(str, same))] if is_text else same
    return words


class Phrases:
    def __init__(self, model: m.Model) -> None:
        self._model = model
        self._names: dict[m.Local, str] = {}
        self._letters: dict[str, str] = {}

    def start_afresh(self) -> None:
        """Within one passage `p` is "the player", and a `q` after it is "player Q"."""
        self._letters.clear()

    def call(self, local: m.Local, words: str) -> None:
        self._names[local] = words

    def of(self, expression: m.Expr) -> Run:
        try:
            return self._words(expression)
        except _NoWords:
            return code(expression)

    def test(self, expression: m.Expr) -> Run:
        try:
            return self._test(expression, negated=False)
        except _NoWords:
            return code(expression)

    def noun(self, local: m.Local) -> str:
        """What a local is called. A letter says less than its type."""
        if len(local.name) > 2 or not local.name.isascii():
            return prose(local.name)
        noun = _NOUNS.get(type(local.type))
        if local.name == "_":
            return noun or ("number" if isinstance(local.type, m.IntType) else "one")
        if noun is None:
            return local.name
        is_first = self._letters.setdefault(noun, local.name) == local.name
        return noun if is_first else f"{noun} {local.name.upper()}"

    def constant(self, value: m.Constant, type: m.Type) -> str:
        while isinstance(type, m.MaybeType):
            type = type.item
        if isinstance(value, tuple):
            item = type.item if isinstance(type, m.ListType) else type
            return ", ".join(self.constant(one, item) for one in value) or "none"
        if value is None or isinstance(value, bool):
            return {None: "nothing", True: "yes", False: "no"}[value]
        if isinstance(type, m.EnumType) and isinstance(value, int):
            return prose(self._model.enums[type.name].members[value])
        return player_name(int(value)) if type == m.PLAYER else str(value)

    def _words(self, node: m.Expr) -> str:
        match node:
            case m.Literal():
                return self.constant(node.value, node.type)
            case m.LocalRead(local=local):
                noun = self.noun(local)
                is_letter = noun.isascii() and len(noun.split()[-1]) < 3
                return self._names.get(local) or (noun if is_letter else f"the {noun}")
            case m.Contents(pile=inner) | m.Present(operand=inner) | m.AsItWas(operand=inner):
                return self._words(inner)
            case m.Printed(index=None):
                return f"the {prose(node.name)} printed on {self._words(node.row)}"
            case m.Builtin(name="names"):
                wanted = innermost(node.type)
                kinds = sorted(wanted.kinds) if isinstance(wanted, m.NameType) else []
                return f"the names of all {' and '.join(map(prose, kinds))} cards"
            case m.Builtin(name="otherwise", arguments=[m.FieldRead() as first, second]):
                return f"{self._words(first)}, or else {self._words(second)}"
            case m.OptionRead():
                return f"the {prose(node.name)} option"
            case m.FieldRead(holder=None, index=None, type=m.IntType()) if node.name[-1] == "s":
                return f"the number of {prose(node.name)}"
            case m.FieldRead(index=None):
                return self._whose(node.holder, node.name)
            case m.FieldRead(index=m.Literal() as index) if node.name in self._model.enums:
                return self._whose(node.holder, self._words(index))
            case m.FieldRead(index=m.Expr() as index, type=m.PileType()):
                return f"{self._whose(node.holder, node.name)} pile for {self._words(index)}"
            case m.Builtin(name="subsets" | "sized_subsets", arguments=[items, *sizes]):
                size = "".join(f"{self._words(one)} " for one in sizes)
                return f"the sets of {size}cards from {self._cards(items)}"
            case m.Builtin(name="space") if not all(type(x) is m.Literal for x in node.arguments):
                return f"the space for {self._all(node.arguments, ' and ')}"
            case m.Expr(type=m.ListType(item=m.PileType())) if node.span.text.isidentifier():
                return f"the {prose(node.span.text)}"
            case m.Builtin() if node.name in _OF_GRIDS:
                return _OF_GRIDS[node.name].format(*map(self._words, node.arguments))
            case m.ValueCall(arguments=[] | [m.LocalRead()]):
                return self._whose(next(iter(node.arguments), None), node.name)
            case m.Builtin(name="score" | "name" | "owner" | "number"):
                return self._whose(node.arguments[0], node.name)
            case m.Builtin(name="count", arguments=[inner]):
                return self._count(inner)
            case m.Builtin(name="first", arguments=[m.Contents() as pile]):
                return f"the top card of {self._words(pile)}"
            case m.Builtin() if BUILT_INS[node.name].phrase:
                return BUILT_INS[node.name].phrase.format(*map(self._words, node.arguments))
            case m.Comprehension(element=m.Builtin(name="target"), binders=[binder]):
                if binder.condition is None:
                    return self._words(binder.source)
            case m.ListOf(items=[_, *_]):
                return self._all(node.items, ", ")
            case m.Binary(operator="-", left=m.Literal(value=0)) if _is_flat(node.right, ""):
                return f"minus {self._words(node.right)}"
            case m.Binary(operator="+" | "-" | "*" as sign):
                if _is_flat(node.left, sign) and _is_flat(node.right, ""):
                    word = "and" if isinstance(node.type, m.ListType) else _SIGNS[sign]
                    return self._all((node.left, node.right), f" {word} ")
        raise _NoWords

    def _cards(self, node: m.Expr) -> str:
        if not isinstance(innermost(node.type), m.CardType):
            raise _NoWords
        return self._words(node)

    def _all(self, nodes: Iterable[m.Expr], between: str) -> str:
        return between.join(map(self._words, nodes))

    def _whose(self, holder: m.Expr | None, name: str) -> str:
        if holder is None:
            return f"the {prose(name)}"
        words = self._words(holder)
        if not isinstance(holder, m.LocalRead | m.Literal | m.FieldRead):
            return f"the {prose(name)} of {words}"
        return _POSSESSIVES.get(words, f"{words}'s") + f" {prose(name)}"

    def _count(self, items: m.Expr) -> str:
        words = self._words(items)
        if isinstance(items, m.Contents):
            return f"the number of cards in {words}"
        if _is_named_list(items) and items.type == m.ListType(m.PLAYER) and words[-1] != "s":
            return f"the number of players “{words.removeprefix('the ')}”"
        return f"the number of {words.removeprefix('the ')}"

    def _test(self, node: m.Expr, *, negated: bool) -> str:
        be = "is not" if negated else "is"
        match node:
            case m.Not():
                return self._test(node.operand, negated=not negated)
            case m.Logic() if not negated:
                if not any(isinstance(operand, m.Logic) for operand in node.operands):
                    tests = (self._test(operand, negated=False) for operand in node.operands)
                    return f" {node.operator} ".join(tests)
            case m.Binary(left=m.FieldRead(index=None) as field, right=m.Literal(value=None)):
                amount = "some" if (node.operator == "!=") != negated else "no"
                whose = f"{self._words(field.holder)} has" if field.holder else "there is"
                return f"{whose} {amount} {prose(field.name)}".replace("you has", "you have", 1)
            case m.Binary() if node.operator in _RELATIONS:
                relation = _RELATIONS[node.operator][negated]
                return self._all((node.left, node.right), f" {relation} ")
            case m.Builtin(name="empty", arguments=[items]) if _is_named_list(items):
                words = self._words(items)
                if words.endswith("s"):
                    return f"there are {'some' if negated else 'no'} {words.removeprefix('the ')}"
                return f"{words} {be} empty"
            case m.Builtin(name="empty"):
                return f"{self._words(node.arguments[0])} {be} empty"
            case m.AsItWas():
                return self._test(node.operand, negated=negated)
            case m.Has():
                has = "does not have" if negated else "has"
                return f"{self._words(node.card)} {has} {prose(node.ability)}"
            case m.Builtin(name="face_up", arguments=[card]):
                return f"{self._words(card)} is face {'down' if negated else 'up'}"
            case m.Builtin(name="token" | "is_player", arguments=[card]):
                return f"{self._words(card)} {be} a {node.name.removeprefix('is_')}"
            case m.IsNamed():
                return f"{self._words(node.card)} {be} {node.name}"
            case m.IsKind():
                kinds = " or ".join(sorted(map(prose, node.kinds)))
                return f"{self._words(node.card)} {be} of the {kinds} kind"
            case m.OptionRead():
                return f"{self._words(node)} is {'off' if negated else 'on'}"
            case m.FieldRead(holder=None, index=None) | m.ValueCall(arguments=[]):
                return f"“{prose(node.name)}” {be} so"
            case m.FieldRead(holder=m.Expr() as holder, index=None):
                return f"{self._words(holder)} {be} “{prose(node.name)}”"
        raise _NoWords


def _is_named_list(node: m.Expr) -> bool:
    return isinstance(node, m.ValueCall) and not node.arguments


def _is_flat(node: m.Expr, sign: str) -> bool:
    """Whether words can hold it beside this sign with no brackets."""
    return not isinstance(node, m.Binary) or (sign == "+" and node.operator == "+")
