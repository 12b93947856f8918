"""Turns the numbers that a game is made of into JSON data and into words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from rulec_dsl import model as m
from rulec_dsl.model.walking import innermost
from rulec_dsl.sentences import agree, fill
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

HIDDEN_CARD = "a hidden card"


def gaps(template: m.Template) -> list[m.Expr]:
    return [part for part in template.parts if isinstance(part, m.Expr)]


def _data_of(pile: Pile) -> dict[str, Any]:
    data = {"pile": pile.field.name, "seat": pile.seat, "member": pile.member}
    return {key: value for key, value in data.items() if value is not None}


def pile_words(pile: Mapping[str, Any]) -> str:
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

    def ability(self, name: str, arguments: Sequence[Any]) -> str:
        """As a card table would name it."""
        rule = self._layout.model.rules.get(name)
        pairs = zip(arguments, rule.parameters if rule else (), strict=False)
        given = ", ".join(self.text(value, local.type, str) for value, local in pairs)
        return spaced(name) + f" ({given})" * bool(given)

    def sentence(self, name: str, arguments: Sequence[Any]) -> str:
        """What a card's rule or an ability says, with these arguments."""
        rule = self._layout.model.rules[name]
        pairs = zip(arguments, rule.parameters, strict=False)
        words = {local.name: spaced(self.text(value, local.type, str)) for value, local in pairs}
        return fill(rule.sentence, words) or f"{capital(self.ability(name, arguments))}."

    def fill(self, template: m.Template, values: Sequence[Any], naming: Naming) -> str:
        given = iter(values)

        def gap(type_: m.Type) -> str:
            text = self.text(next(given), type_, naming)
            return spaced(text) if isinstance(innermost(type_), m.EnumType) else text

        parts = (part if isinstance(part, str) else gap(part.type) for part in template.parts)
        return agree("".join(parts))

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
