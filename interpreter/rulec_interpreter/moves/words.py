"""Turns the numbers that a game is made of into JSON data and into words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.sentences import fill, in_pieces
from rulec_dsl.speech import say, term
from rulec_dsl.telling import ability
from rulec_dsl.voice import VOICE, Said
from rulec_dsl.words import capital, player_name, spaced
from rulec_interpreter.layout.cards import Layout
from rulec_interpreter.layout.fields import Pile
from rulec_interpreter.layout.spaces import coordinates, space_text
from rulec_interpreter.lower.plan.hooks import Hooks
from rulec_interpreter.lower.questions import compared
from rulec_interpreter.moves.codecs import effect_suffixes
from rulec_interpreter.runtime.state import FORGOTTEN

# What to call a card, or None if the reader does not know it.
Naming: TypeAlias = Callable[[int], str | None]

# In a move's text, which is the same in every language.
HIDDEN_CARD = "a hidden card"
_TAGS = {
    **dict.fromkeys((m.CardType, m.TargetType, m.EffectType, m.NameType), "card"),
    m.EnumType: "member",
    m.SpaceType: "space",
    m.TextType: "text",
}


def gaps(template: m.Template) -> list[m.Expr]:
    return [part for part in template.parts if isinstance(part, m.Expr)]


def in_words(template: m.Template, values: Sequence[Said]) -> list[Said]:
    """The pieces of a sentence in the language that is being spoken, and the values in its gaps."""
    return in_pieces(term(template.text), dict(zip(template.written, values, strict=True)))


def _data_of(pile: Pile) -> dict[str, Any]:
    data = {"pile": pile.field.name, "seat": pile.seat, "member": pile.member}
    return {key: value for key, value in data.items() if value is not None}


def pile_words(pile: Mapping[str, Any]) -> str:
    """As data and moves' texts name it, in any language."""
    name = spaced(f"{pile['pile']} {pile['member']}" if "member" in pile else pile["pile"])
    if "card" in pile:
        return f"{pile['card'] or HIDDEN_CARD}'s {name}"
    if "seat" in pile:
        return f"{player_name(pile['seat'])}'s {name}"
    return name if "member" in pile else f"the {name}"


class Words:
    def __init__(self, layout: Layout, hooks: Hooks) -> None:
        self._layout = layout
        self._hooks = hooks
        self._stride = max(hooks.most_effects, 1)
        self._piles = list(map(_data_of, layout.slots.piles))
        # For the logs of all games: the text and the arguments of a move, by what is seen of it.
        self.moves_told: dict[tuple[Any, ...], tuple[str, list[Any]]] = {}

    def openly(self, values: list[Any]) -> Naming:
        """Every card by its name, in a game with these values."""
        names, faces = self._layout.names, self._layout.faces_in(values)
        return lambda card: names[faces[card]]

    def data(self, value: Any, type_: m.Type, naming: Naming) -> Any:
        """As views give it: a seat is its number, and a card its name."""
        if value is None:
            return None
        match type_:
            case m.MaybeType(item=item):
                return self.data(value, item, naming)
            case m.ListType(item=item):
                return [self.data(one, item, naming) for one in value]
            case m.EnumType(name=name):
                return self._layout.model.enums[name].members[value]
            case m.CardType() | m.TargetType():
                return None if value == FORGOTTEN else ~value if value < 0 else naming(value)
            case m.EffectType():
                return self._effect(value, naming)
            case m.PileType():
                return self.pile(value, naming)
            case m.SpaceType():
                return list(coordinates(value))
            case m.BoolType():
                return bool(value)
        return value

    def text(self, value: Any, type_: m.Type, naming: Naming) -> str:
        """For moves' texts and for designers. Players get what is `said`."""
        if value is None:
            return "nothing"
        match type_:
            case m.MaybeType(item=item):
                return self.text(value, item, naming)
            case m.ListType(item=m.ListType() | m.SpaceType() as item):
                around = "({})" if item == m.SPACE else "[{}]"
                parts = (around.format(self.text(one, item, naming)) for one in value)
                return ", ".join(parts) or "none"
            case m.ListType(item=item):
                return ", ".join(self.text(one, item, naming) for one in value) or "none"
            case m.SpaceType():
                return space_text(value)
            case m.PlayerType():
                return player_name(value)
            case m.TargetType() if FORGOTTEN < value < 0:
                return player_name(~value)
            case m.CardType() | m.TargetType() if value == FORGOTTEN:
                return "a card that has come back new"
            case m.BoolType():
                return "true" if value else "false"
        data = self.data(value, type_, naming)
        return HIDDEN_CARD if data is None else str(data)

    def _effect(self, effect: int, naming: Naming) -> str | None:
        card, number = divmod(effect, self._stride)
        name, faces = naming(card), self._layout.model.faces
        if name is None or name not in faces:
            return name
        return name + "".join(effect_suffixes(self._hooks, faces[name])[number : number + 1])

    def pile(self, pile: int, naming: Naming) -> str:
        return pile_words(self.pile_data(pile, naming))

    def pile_data(self, pile: int, naming: Naming) -> dict[str, Any]:
        """The caller must not change it."""
        if pile < len(self._piles):
            return self._piles[pile]
        host = self._layout.hosts[pile]
        assert host is not None
        return {"pile": self._layout.piles[pile].field.name, "card": naming(host)}

    def said(self, value: Any, type_: m.Type, naming: Naming) -> Said:
        """Like `data`, but each value says what it is, so that it can be put into words later."""
        if value is None:
            return None
        match type_:
            case m.MaybeType(item=item):
                return self.said(value, item, naming)
            case m.ListType(item=item):
                return [self.said(one, item, naming) for one in value]
            case m.PlayerType():
                return {"player": value}
            case m.CardType() | m.TargetType() if value < 0:
                return {"unknown": "new"} if value == FORGOTTEN else {"player": ~value}
            case m.PileType():
                return {"pile": dict(self.pile_data(value, naming))}
        data, tag = self.data(value, type_, naming), _TAGS.get(type(type_))
        return {tag: data} if tag else data

    def sentence(self, name: str, arguments: Sequence[Any]) -> str:
        """What a card's rule or an ability says, with these arguments."""
        rule = self._layout.model.rules[name]
        pairs = list(zip(arguments, rule.parameters, strict=False))
        if not rule.sentence:
            given = [self.data(value, local.type, str) for value, local in pairs]
            return say("{ability}.", ability=capital(ability(name, given, VOICE)))
        words = {
            local.name: VOICE.said(self.said(value, local.type, str)) for value, local in pairs
        }
        return fill(term(rule.sentence), words)

    def compared(
        self, test: m.Expr, notes: Iterable[tuple[int, Any]], naming: Naming
    ) -> dict[str, Any]:
        """What a failed test read, by its own words. Numbers and truths stay what they are."""
        parts, found = compared(test), {}
        for index, value in notes:
            part = parts[index]
            plain = isinstance(value, int) and isinstance(part.type, m.IntType | m.BoolType)
            convert = self.data if plain else self.text
            found[part.span.text] = convert(value, part.type, naming)
        return found

    def cards_in(self, value: Any, type_: m.Type) -> Iterator[int]:
        if value is None:
            return
        match type_:
            case m.MaybeType(item=item):
                yield from self.cards_in(value, item)
            case m.ListType(item=item) if not isinstance(item, m.IntType):
                for one in value:
                    yield from self.cards_in(one, item)
            case m.CardType() | m.TargetType() if value >= 0:
                yield value
            case m.EffectType():
                yield value // self._stride
