"""The words for players, cards, piles and values, in the language that is being spoken."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from rulec_dsl.speech import all_of, in_a_row, is_english, say, say_n, term
from rulec_dsl.words import capital, spaced

# A value that says what it is, as JSON data: `said` in schemas/view.json.
Said: TypeAlias = Any
Pile: TypeAlias = Mapping[str, Any]

# Words that name a place by themselves. After any other, as in "their kept", "pile" is added.
_PLACE = re.compile(
    r"(.* )?(area|bag|bank|battlefield|bench|board|box|collection|crib|deck|display|field"
    r"|graveyard|grid|hand|heap|kitty|library|market|menagerie|middle|path|pile|pool|pot|reserve"
    r"|river|row|shop|sky|stack|stock|supply|table|tableau|talon|trash|trick|waste|zone)|.*\d"
)


def is_plural(name: str) -> bool:
    return name.endswith("s") and not name.endswith("ss")


def as_place(name: str) -> str:
    """A pile's name, as it can follow "the"."""
    if is_english() and not (is_plural(name) or _PLACE.fullmatch(name)):
        return say("{name} pile", name=name)
    return name


class Voice:
    """A front end that knows the players' names, or more of the game's words, overrides some."""

    def player(self, seat: int) -> str:
        return say("Player {n}", n=seat + 1) if seat >= 0 else say("Chance")

    def card(self, name: str) -> str:
        return term(name)

    def hidden(self, count: int) -> str:
        return (
            say("a hidden card")
            if count == 1
            else say_n("{n} hidden card", "{n} hidden cards", count)
        )

    def blind(self, pile: str, position: int) -> str:
        """A card that is known only by its place."""
        return f"{pile}#{position}"

    def name(self, name: str) -> str:
        """Of a field, a pile, a phase or an enum's member."""
        return term(spaced(name))

    def several(self, items: Iterable[str]) -> str:
        return in_a_row(items)

    def cards(self, names: Sequence[str | None]) -> str:
        words = [
            say("{n}x {card}", n=count, card=self.card(name)) if count > 1 else self.card(name)
            for name, count in Counter(filter(None, names)).items()
        ]
        hidden = names.count(None)
        return all_of([*words, self.hidden(hidden)] if hidden else words)

    def subject(self, names: Sequence[str | None]) -> str:
        """Cards, at the start of a sentence. A name is never changed."""
        return self.cards(names) if any(names) else capital(self.cards(names))

    def pile(self, pile: Pile, after: int | None = None) -> str:
        """`after` is a seat that the sentence has just named."""
        name = self.name(pile["pile"])
        if "member" in pile:
            name = self.one_of_a_row(pile["pile"], pile["member"])
        name = as_place(name)
        if "card" in pile:
            return self.whose(self.cards([pile["card"]]), name)
        if "seat" not in pile:
            return name if "member" in pile else say("the {pile}", pile=name)
        if pile["seat"] == after:
            return say("their {pile}", pile=name)
        return self.whose(self.player(pile["seat"]), name)

    def one_of_a_row(self, pile: str, member: str) -> str:
        return say("{pile} {member}", pile=self.name(pile), member=self.name(member))

    def whose(self, owner: str, thing: str) -> str:
        return say("{owner}'s {thing}", owner=owner, thing=thing)

    def said(self, value: Said) -> str:
        match value:
            case None:
                return say("nothing")
            case bool():
                return say("yes") if value else say("no")
            case list():
                return self.several(map(self._item, value)) if value else say("none")
            case {"player": seat}:
                return self.player(seat)
            case {"card": None, "in": pile, "position": position}:
                return self.blind(pile, position)
            case {"pile": pile}:
                return self.pile(pile)
            case {"card": name}:
                return self.cards([name])
            case {"member": member}:
                return self.name(member)
            case {"space": [x, y]}:
                return f"{x},{y}"
            case {"text": text}:
                return term(text)
            case {"unknown": "secret"}:
                return say("a secret")
            case {"unknown": _}:
                return say("a card that has come back new")
        return str(value)

    def _item(self, value: Said) -> str:
        is_nested = isinstance(value, list) or (isinstance(value, dict) and "space" in value)
        return f"({self.said(value)})" if is_nested else self.said(value)


VOICE = Voice()
